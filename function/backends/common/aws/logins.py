"""Whether the function or RDS generates the administrator's password."""

from dataclasses import replace

from function.backend_api.backend import LoginRules
from function.backend_api.objects import Fields, Observed
from function.backends.common import sql_users
from function.backends.common.aws.resources import AwsInput
from function.backends.common.aws.settings import AwsSettings

_FIELD = "manageMasterUserPassword"
_OURS = replace(sql_users.LOGINS, sent_with_server=True)
_MANAGED = replace(_OURS, provider_makes_password=True)
_IN_SECRETS_MANAGER = (
    "RDS generates and replaces the administrator's password in Secrets Manager. Change the server to a self-managed "
    "password where that was turned on, and enter the published one"
)


def rules(section: AwsSettings | None, server: Observed | None) -> LoginRules:
    is_managed = section.managed_password if section else server is not None and rds_manages(server.at("spec"))
    return _MANAGED if is_managed else _OURS


def rds_manages(spec: Fields) -> bool:
    return spec.get("forProvider", _FIELD) is True or spec.get("initProvider", _FIELD) is True


def superseded(status: Fields) -> str:
    """Terraform does not read `manageMasterUserPassword` back, so only the secret shows that someone turned it on."""
    return _IN_SECRETS_MANAGER if status.each("masterUserSecret") else ""


def let_rds_manage(given: AwsInput) -> bool:
    """Return whether to ask RDS to manage the password now.

    For a restored server, Terraform sets this in a second request. If that request fails, Terraform still records the
    field as set and never retries. So the field is set only once the restored server is available, and is removed again
    whenever Terraform shows it as set but RDS has no managed secret.
    """
    if not given.section.managed_password or not given.spec.restore_from:
        return given.section.managed_password
    if given.server is None:
        return False
    status = given.server.at("status", "atProvider")
    if not status.has("engine"):
        return rds_manages(given.server.at("spec"))
    return bool(status.each("masterUserSecret")) or (given.was_available and status.get(_FIELD) is not True)

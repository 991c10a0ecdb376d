"""PostgreSQL in the cluster, run by Zalando's postgres-operator."""

from function.api.status import Evidence
from function.backend_api.backend import Backend, LoginRules, SecretLayout, plain_password_secret
from function.backend_api.names import Names
from function.backend_api.objects import Observed
from function.backends.common.sql_users import extensions as sql_extensions
from function.backends.zalando import build, decide, read, restarts, settings
from function.backends.zalando.kinds import POSTGRESQL
from function.backends.zalando.settings import ZalandoSettings

_DEFAULTS = ZalandoSettings()


def _logins(section: ZalandoSettings | None, server: Observed | None) -> LoginRules:
    section = section or _DEFAULTS

    def secret(names: Names, username: str, is_administrator: bool) -> SecretLayout:
        """If a Secret already has the name that the operator would use, the operator takes the password from it."""
        if section.provider_sql and not is_administrator:
            return plain_password_secret(names, username, is_administrator)
        return SecretLayout(section.secret_name(names.object, username))

    return LoginRules(
        secret=secret,
        deletes_password_secrets=True,
        read_user=read.user,
        user_evidence=Evidence.ACKNOWLEDGED if section.provider_sql else Evidence.UNCONFIRMED,
        needs_admin_secret=section.provider_sql,
    )


BACKEND = Backend(
    reader=read.READER,
    settings=settings.RULES,
    spec=decide.RULES,
    logins=_logins,
    resources=build.RESOURCES,
    server_kind=lambda *_: POSTGRESQL,
    build=build.build,
    health=read.health,
    read_extension=sql_extensions.read,
    describe=read.describe,
    restarting_edits=restarts.edits,
    in_cluster=True,
)

"""The section zalando of Settings."""

from collections.abc import Iterator
from typing import Annotated

from function.api.problems import Problem
from function.api.scalars import text_like
from function.backend_api.build import BuildInput
from function.backend_api.features import Feature
from function.backends.common import operators
from function.backends.common.operators import OperatorSettings

_TEMPLATE = r"^([a-z0-9.-]|\{(username|cluster|tprkind|tprgroup)\})+$"


class ZalandoSettings(OperatorSettings):
    """For the back end zalando."""

    team_id: Annotated[str, *text_like(r"^[A-Za-z0-9][A-Za-z0-9_-]*$", 63, "a team's name")] | None = None
    """The operator's teamId. Default: the database's namespace."""
    secret_name_template: Annotated[str, *text_like(_TEMPLATE, 120, "a Secret's name with the operator's {fields}")] = (
        "{username}.{cluster}.credentials.{tprkind}.{tprgroup}"
    )
    """The operator's secret_name_template, if you changed it.

    The two must match, or the operator never sees the function's passwords.
    """

    provider_sql: bool = False
    """Use provider-sql to create spec.users, spec.databases and extensions, because the operator cannot grant rights.

    Cannot change for an existing database.
    """

    def secret_name(self, cluster: str, username: str) -> str:
        return self.secret_name_template.format(
            username=username.replace("_", "-"), cluster=cluster, tprkind="postgresql", tprgroup="acid.zalan.do"
        )


Given = BuildInput[ZalandoSettings]


def _problems(section: ZalandoSettings) -> Iterator[Problem]:
    if not all(field in section.secret_name_template for field in ("{username}", "{cluster}")):
        yield Problem("Settings.zalando.secretNameTemplate", "must have both {username} and {cluster}")


def _in_operator(setting: str, instead: str = "") -> str:
    return f"it belongs in the OperatorConfiguration, as {setting}, for all clusters{instead and f'; {instead}'}"


_NO_EXTENSIONS = (
    "the operator creates extensions only together with its own roles and schema, and never reports the result; ask "
    "your platform team to set Settings.zalando.providerSql"
)
_FOR_BACKUPS = "for WAL-G backups, Settings.zalando.backup and spec.backup are enough"
_IAM_ROLE = _in_operator("aws_or_gcp.irsa_role_arn (or aws_or_gcp.kube_iam_role)")

RULES = operators.settings_rules(
    "zalando",
    ZalandoSettings,
    problems=_problems,
    rules_out=lambda section: {} if section.provider_sql else {Feature.EXTENSIONS: _NO_EXTENSIONS},
    immutable=("secret_name_template", "provider_sql"),
    misplaced={
        "podEnvironmentConfigMap": _in_operator("kubernetes.pod_environment_configmap", _FOR_BACKUPS),
        "podEnvironmentSecret": _in_operator("kubernetes.pod_environment_secret", _FOR_BACKUPS),
        "serviceAccountName": _in_operator(
            "kubernetes.pod_service_account_name", "the pods' IAM role is aws_or_gcp.irsa_role_arn there"
        ),
        "serviceAccountAnnotations": _IAM_ROLE,
        "iamRole": _IAM_ROLE,
        "roleArn": _IAM_ROLE,
        "persistentVolumeClaimRetentionPolicy": _in_operator("kubernetes.persistent_volume_claim_retention_policy"),
    },
)

"""The section cloudNativePG of Settings."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import Field

from function.api.problems import Problem
from function.api.scalars import Version
from function.backend_api.build import BuildInput
from function.backend_api.rules import NameRule
from function.backends.cloudnative_pg.kinds import major_of
from function.backends.common import operators
from function.backends.common.operators import OperatorSettings

BackupMethod = Literal["plugin", "barmanObjectStore"]


class CloudNativePGSettings(OperatorSettings):
    """For the back end cloudnative-pg."""

    images: dict[Version, str] = Field(default_factory=dict)
    """The image for each major version. Default: CloudNativePG's image of the newest minor version."""
    backup_method: BackupMethod | None = None
    """How backups are taken.

    Default: the Barman Cloud plugin if it is installed when backups start, otherwise the operator's built-in support.
    """
    service_account_annotations: dict[str, str] = Field(default_factory=dict)
    """Annotations for each cluster's service account, such as the IAM role that may write to the bucket."""

    def image(self, version: str | None) -> str:
        # The system flavour has the Barman tools, which the operator's own backup support needs.
        return self.images.get(version or "") or f"ghcr.io/cloudnative-pg/postgresql:{version}-system-trixie"


Given = BuildInput[CloudNativePGSettings]


def _problems(section: CloudNativePGSettings) -> Iterator[Problem]:
    for version, image in sorted(section.images.items()):
        if major_of(image) != version:
            fix = "the key must be a major version, and the image's tag must start with it"
            yield Problem(f"Settings.cloudNativePG.images.{version}", fix)


_LABEL_KEY = NameRule(
    r"([a-z0-9]([-a-z0-9.]{0,251}[a-z0-9])?/)?[A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?",
    "a Kubernetes label's name, such as team or example.org/team",
    # The operator uses these labels to find and describe its pods.
    frozenset({"postgresql", "role"}),
    ("app.kubernetes.io/", "cnpg.io/"),
)
_SHARED_RULES = operators.settings_rules(
    "cloudNativePG",
    CloudNativePGSettings,
    problems=_problems,
    misplaced={
        "podEnvironmentConfigMap": "that is a Zalando setting; for backups, set Settings.cloudNativePG.backup",
        "persistentVolumeClaimRetentionPolicy": "the operator uses no StatefulSet; volumes belong to the Cluster",
        "storageClassName": "use Settings.cloudNativePG.storageClass",
    },
)
RULES = replace(_SHARED_RULES, tag_key=_LABEL_KEY)

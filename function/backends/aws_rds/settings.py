"""Validates Settings for aws-rds."""

from collections.abc import Mapping

from function.api.settings import Settings
from function.backend_api.backend import SettingsRules
from function.backend_api.features import Feature
from function.backends.common import managed
from function.backends.common.aws import settings as shared
from function.backends.common.aws.settings import AwsSettings

_NO_REPLICAS = {
    Feature.READ_REPLICAS: "RDS cannot create replicas while Settings.aws.managedPassword is on; remove the field"
}


def _rules_out(settings: Settings, section: AwsSettings) -> Mapping[Feature, str]:
    return {**shared.rules_out(settings, section), **_NO_REPLICAS} if section.managed_password else {}


RULES = SettingsRules(
    section="aws",
    model=AwsSettings,
    size_problem=lambda size: managed.class_only(size, "db.t4g.small"),
    problems=shared.problems,
    rules_out=_rules_out,
    immutable=shared.IMMUTABLE,
    misplaced=shared.MISPLACED,
    tag_key=shared.TAG_KEY,
)

"""Validates Settings for aws-aurora."""

from collections.abc import Iterator

from function.api.problems import Problem
from function.api.settings import Settings, Size
from function.backend_api.backend import SettingsRules
from function.backends.aws_aurora.decide import NO_DISK, SERVERLESS
from function.backends.common.aws import settings as shared
from function.backends.common.aws.settings import AwsSettings


def _size_problem(size: Size) -> str | None:
    least, most = size.min_capacity, size.max_capacity
    fields = size.model_dump(exclude_none=True).keys()
    if fields == {"instanceClass"} and SERVERLESS not in (size.class_for("postgres"), size.class_for("mysql")):
        return None
    if least is None or most is None or fields != {"minCapacity", "maxCapacity"}:
        return "must have either instanceClass, such as db.r7g.large, or minCapacity and maxCapacity for Serverless v2"
    if least > most or least % 0.5 or most % 0.5:
        return "must have capacities in steps of 0.5, with minCapacity no higher than maxCapacity"
    return None


def _problems(settings: Settings, section: AwsSettings) -> Iterator[Problem]:
    yield from shared.problems(settings, section)
    if section.autoscale_storage_to_gb:
        yield Problem("Settings.aws.autoscaleStorageToGB", NO_DISK)


RULES = SettingsRules(
    section="aws",
    model=AwsSettings,
    size_problem=_size_problem,
    problems=_problems,
    rules_out=shared.rules_out,
    immutable=shared.IMMUTABLE,
    misplaced=shared.MISPLACED,
    tag_key=shared.TAG_KEY,
)

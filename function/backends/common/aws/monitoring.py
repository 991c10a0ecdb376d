"""Settings.monitoring on RDS: logs in CloudWatch, and Performance Insights."""

import re
from collections.abc import Iterator

from function.backend_api.backend import Carried
from function.backend_api.issues import Issue, remark
from function.backend_api.objects import Observed
from function.backends.common import companions
from function.backends.common.aws.resources import AwsInput

LOGS, INSIGHTS = "enabledCloudwatchLogsExports", "performanceInsightsEnabled"
OF_LOGS = {f"spec.forProvider.{LOGS}": Carried("Settings.monitoring.logs", f"status.atProvider.{LOGS}")}
OF_INSIGHTS = {
    f"spec.forProvider.{INSIGHTS}": Carried("Settings.monitoring.queryInsights", f"status.atProvider.{INSIGHTS}")
}

# These tables are keyed by RDS's engine name.
_LOG_TYPES = {"postgres": ("postgresql", "upgrade"), "aurora-postgresql": ("postgresql",)}
_MYSQL_LOG_TYPES = ("error", "slowquery")
# RDS exports only logs that are written to a file. That is Aurora's default, and Aurora must not be sent a default.
_TO_FILE = {"log_output": "FILE", "slow_query_log": "1"}
_PARAMETERS = {"mysql": _TO_FILE, "mariadb": _TO_FILE, "aurora-mysql": {"slow_query_log": "1"}}
_SMALLEST = re.compile(r"db\.t[0-9]g?\.(micro|small)")
_WITHOUT_INSIGHTS = {"mysql": _SMALLEST, "mariadb": _SMALLEST, "aurora-mysql": re.compile(r"db\.t[23]\..*")}


def log_types(given: AwsInput, engine: str) -> tuple[str, ...] | None:
    return _LOG_TYPES.get(engine, _MYSQL_LOG_TYPES) if _exports_logs(given) else None


def parameters(given: AwsInput, engine: str) -> dict[str, str]:
    return _PARAMETERS.get(engine, {}) if _exports_logs(given) else {}


def insights(given: AwsInput, engine: str, instance: Observed | None) -> bool | None:
    """Turn Performance Insights on only once the instance has a class that supports it.

    Turning it off takes an explicit False: if the field is left out, Aurora keeps the current value.
    """
    if _wants_insights(given):
        classes = (_wanted_class(given), companions.known(instance, "instanceClass"))
        if all(_offers_insights(engine, each) for each in classes):
            return True
    return False if instance and instance.has("spec", "forProvider", INSIGHTS) else None


def remarks(given: AwsInput, engine: str) -> Iterator[Issue]:
    if _wants_insights(given) and not _offers_insights(engine, _wanted_class(given)):
        why = f"RDS has no Performance Insights for {given.spec.engine} on {_wanted_class(given)}"
        yield remark("Settings.monitoring.queryInsights", f"has no effect here; {why}")


def _exports_logs(given: AwsInput) -> bool:
    return given.settings.monitoring.logs and not given.spec.adopt


def _wants_insights(given: AwsInput) -> bool:
    return given.settings.monitoring.query_insights and not given.spec.adopt


def _wanted_class(given: AwsInput) -> str:
    return (given.size and given.size.class_for(given.spec.engine)) or ""


def _offers_insights(engine: str, instance_class: str) -> bool:
    return not (engine in _WITHOUT_INSIGHTS and _WITHOUT_INSIGHTS[engine].fullmatch(instance_class))

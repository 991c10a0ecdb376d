"""An instance's backups and logs."""

from collections.abc import Iterator
from typing import Any

from function.backend_api import issues
from function.backend_api.issues import Issue
from function.backends.common import daily_backups
from function.backends.gcp_cloudsql import kinds
from function.backends.gcp_cloudsql.decide import maintenance
from function.backends.gcp_cloudsql.kinds import GcpInput
from function.backends.gcp_cloudsql.present import Present

_BLOCK = "backupConfiguration"
_COUNT = (_BLOCK, "backupRetentionSettings", "retainedBackups")
_LOG_DAYS = (_BLOCK, "transactionLogRetentionDays")
_MANAGED_ELSEWHERE = "ENHANCED"
_USUAL_LOG_DAYS = 7
_MOST_LOG_DAYS = {"ENTERPRISE": 7, kinds.PLUS: 35}


def configuration(given: GcpInput, present: Present, edition: str | None) -> dict[str, Any]:
    """Return the requested backup settings. None requests nothing."""
    edition = edition or present.text("edition")
    most_log_days = _MOST_LOG_DAYS.get(edition, _USUAL_LOG_DAYS)
    # The provider resends the instance's current value, which the new edition may not allow.
    too_many = present.number(*_LOG_DAYS) > most_log_days
    fields: dict[str, Any] = {"transactionLogRetentionDays": most_log_days if too_many else None}
    backup = given.spec.backup
    if backup is None or present.text(_BLOCK, "backupTier") == _MANAGED_ELSEWHERE:
        return fields
    logs = "pointInTimeRecoveryEnabled" if given.spec.engine == "postgres" else "binaryLogEnabled"
    fields |= {"enabled": backup.enabled, logs: backup.enabled}
    if backup.enabled:
        fields["startTime"] = daily_backups.time(backup) or maintenance.moved_backup(given, present)
    if kinds.is_clone(given):
        fields["location"] = present.kept(_BLOCK).text(_BLOCK, "location") or None
    # An adopted instance has no default. Its backup count is checked against the log retention when logs are turned on.
    days = backup.retention_days or (0 if present.keeps_logs else present.number(*_COUNT))
    if backup.enabled and days:
        count, log_days = _retention(days, present, most_log_days, edition)
        fields |= {"backupRetentionSettings": {"retainedBackups": count}, "transactionLogRetentionDays": log_days}
    return fields


def final_backup(given: GcpInput, present: Present) -> dict[str, Any] | None:
    days = given.section.final_backup_days
    if not days:
        return {"enabled": False} if "finalBackupConfig" in present.settings else None
    return {"enabled": True, "retentionDays": days} if _can_take_final_backup(given) else None


def obstacles(given: GcpInput, present: Present) -> Iterator[Issue]:
    section = given.section
    if section.final_backup_days and not (given.spec.adopt or _can_take_final_backup(given)):
        why = "the installed provider cannot take a final backup; upgrade it to v3 or later, or set this to 0"
        issue = issues.unsupported if "final_backup_days" in section.model_fields_set else issues.remark
        yield issue("Settings.gcp.finalBackupDays", why)
    if given.spec.backup and present.text(_BLOCK, "backupTier") == _MANAGED_ELSEWHERE:
        why = "the Backup and DR service manages this instance's backups, so the provider ignores this field"
        if given.spec.adopt:
            yield issues.held_back("spec.backup", f"{why}; remove it")
        else:
            yield issues.remark("spec.backup", why)


def _retention(days: int, present: Present, most_log_days: int, edition: str) -> tuple[int, int]:
    """Return how many backups and how many days of logs to keep."""
    count_now = present.number(*_COUNT)
    log_days_now = present.number(*_LOG_DAYS)
    log_days = min(days, most_log_days)
    if log_days > _USUAL_LOG_DAYS:
        log_days = min(log_days, max(present.kept(_BLOCK).number(*_LOG_DAYS) or log_days_now, _USUAL_LOG_DAYS))
    has_both = present.keeps_logs and (count_now, log_days_now, present.text("edition")) == (days, log_days, edition)
    if has_both and present.kept(_BLOCK).number(*_COUNT) in (0, days):
        return days, log_days
    # The oldest log needs an earlier backup, and the API may reject a request that does not keep one.
    return max(days, log_days + 1), log_days


def _can_take_final_backup(given: GcpInput) -> bool:
    kind = kinds.kind(kinds.INSTANCE, legacy=given.legacy)
    return given.installed.has(kind, "spec", "forProvider", "settings", "finalBackupConfig", since="3.0.0")

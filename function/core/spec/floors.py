"""Enforces the minimums in Settings.floors. As with limits, raising one does not change existing databases."""

from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase

from function.api.platform_rules import Floors
from function.api.problems import Problem
from function.api.spec import Backup, DatabaseSpec
from function.backend_api.names import Names
from function.core.platform import Platform
from function.core.state.effective_spec import FirstDefaults


def raised(first: FirstDefaults, spec: DatabaseSpec, names: Names, platform: Platform) -> FirstDefaults:
    """Raise the defaults to the minimums. For an adopted server only deletion protection is raised."""
    floors = _of(names, platform)
    if floors is None:
        return first
    first = replace(first, deletion_protection=first.deletion_protection or floors.deletion_protection)
    if spec.adopt:
        return first
    if least := floors.backup_retention_days:
        backup = first.backup or Backup()
        days = max(least, backup.retention_days or 0)
        first = replace(first, backup=backup.model_copy(update={"enabled": True, "retention_days": days}))
    return replace(first, high_availability=first.high_availability or floors.high_availability)


def shortfalls(spec: DatabaseSpec, names: Names, platform: Platform) -> Iterator[Problem]:
    floors = _of(names, platform)
    if floors is None:
        return
    if least := floors.backup_retention_days:
        days = spec.backup.retention_days if spec.backup else None
        if spec.backup and not spec.backup.enabled:
            yield _below("spec.backup.enabled", "backupRetentionDays", "false", "true")
        elif (days or 0) < least:
            yield _below("spec.backup.retentionDays", "backupRetentionDays", str(days or "unset"), f"{least} or more")
    if floors.high_availability and not spec.high_availability:
        present = "unset" if spec.high_availability is None else "false"
        yield _below("spec.highAvailability", "highAvailability", present, "true")
    if floors.deletion_protection and not spec.deletion_protection:
        yield _below("spec.deletionProtection", "deletionProtection", "false", "true")


def _of(names: Names, platform: Platform) -> Floors | None:
    floors = platform.settings.floors
    is_exempt = floors and any(fnmatchcase(names.owner.partition("/")[2], each) for each in floors.exempt)
    return None if is_exempt else floors


def _below(field: str, floor: str, present: str, least: str) -> Problem:
    fix = f"set it to {least}, or ask the platform team for an entry in Settings.floors.exempt"
    return Problem(field, f"is {present}, which is below the minimum in Settings.floors.{floor}; {fix}")

"""Times of day, for keeping a cloud's maintenance clear of its daily backup."""

import re
from collections.abc import Iterator

from function.api.maintenance import DAY_MINUTES, MaintenanceWindow
from function.api.problems import Problem
from function.api.spec import DatabaseSpec
from function.backends.common import daily_backups

BACKUP_MINUTES = 30
_TIME = re.compile(r"([0-9]{2}):([0-9]{2})")


def clock(minute: int) -> str:
    return "{:02}:{:02}".format(*divmod(minute % DAY_MINUTES, 60))


def minute_of(time: str) -> int | None:
    found = _TIME.fullmatch(time)
    return int(found[1]) * 60 + int(found[2]) if found else None


def meets(window: MaintenanceWindow, start: str, minutes: int) -> bool:
    """Whether a daily task that starts at HH:MM overlaps the window."""
    if (first := minute_of(start)) is None:
        return False
    after = (first - window.first_minute) % DAY_MINUTES
    return after < window.minutes or after + minutes > DAY_MINUTES


def problems(spec: DatabaseSpec) -> Iterator[Problem]:
    window, backup = spec.maintenance_window, spec.backup
    start = daily_backups.time(backup) if backup and backup.enabled else None
    if window and start and meets(window, start, BACKUP_MINUTES):
        why = (
            f"{window.start} for {window.duration} overlaps the backup, which spec.backup.schedule puts in the half "
            f"hour from {start}"
        )
        yield Problem("spec.maintenanceWindow", f"{why}; move one of the two")

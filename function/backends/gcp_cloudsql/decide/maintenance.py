"""Cloud SQL's maintenance window, which is one hour and starts on the hour. Replicas follow their primary's."""

from function.api.maintenance import DAY_MINUTES, WEEK_MINUTES, MaintenanceWindow
from function.backends.common import windows
from function.backends.gcp_cloudsql.kinds import GcpInput
from function.backends.gcp_cloudsql.present import Present

_BACKUP_STARTS_WITHIN = 4 * 60
_START_TIME = ("backupConfiguration", "startTime")


def window(given: GcpInput) -> dict[str, int] | None:
    asked = given.spec.maintenance_window
    if asked is None:
        return None
    day, minute = divmod(_first_minute(asked), DAY_MINUTES)
    return {"day": day + 1, "hour": minute // 60}


def moved_backup(given: GcpInput, present: Present) -> str | None:
    """Return a new backup time if the one that Cloud SQL chose overlaps the maintenance window."""
    asked = given.spec.maintenance_window
    if asked is None:
        return None
    moved = windows.clock((asked.first_minute + asked.minutes + 59) // 60 * 60)
    sent = given.server.text("spec", "forProvider", "settings", *_START_TIME) if given.server else ""
    return moved if sent == moved or windows.meets(asked, present.text(*_START_TIME), _BACKUP_STARTS_WITHIN) else None


def _first_minute(asked: MaintenanceWindow) -> int:
    """Take the first whole hour within the window or, where it has none, the hour in which it begins."""
    wait = -asked.first_minute % 60
    return (asked.first_minute + (wait if wait + 60 <= asked.minutes else 0)) % WEEK_MINUTES

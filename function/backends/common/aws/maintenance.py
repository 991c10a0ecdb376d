"""The RDS maintenance window. RDS rejects any request that would make it overlap the backup window."""

from collections.abc import Sequence
from typing import NamedTuple

from function.api.maintenance import DAY_MINUTES, DAYS, WEEK_MINUTES, MaintenanceWindow
from function.backend_api import issues
from function.backend_api.backend import Carried
from function.backend_api.issues import Issue
from function.backend_api.objects import Observed
from function.backends.common import windows
from function.backends.common.aws.resources import AwsInput

_FIELD = "spec.maintenanceWindow"
_MARGIN_MINUTES = 15


class Windows(NamedTuple):
    maintenance: str | None = None
    backup: str | None = None
    issues: Sequence[Issue] = ()


class WindowFields(NamedTuple):
    backup: str
    maintenance: str

    @property
    def carried(self) -> dict[str, Carried]:
        return {f"spec.forProvider.{self.maintenance}": Carried(_FIELD, f"status.atProvider.{self.maintenance}")}


INSTANCE = WindowFields("backupWindow", "maintenanceWindow")
CLUSTER = WindowFields("preferredBackupWindow", "preferredMaintenanceWindow")


def spelled(window: MaintenanceWindow) -> str:
    ends = (window.first_minute, (window.first_minute + window.minutes) % WEEK_MINUTES)
    return "-".join(f"{DAYS[minute // DAY_MINUTES]}:{windows.clock(minute)}" for minute in ends)


def with_backups_moved(given: AwsInput, server: Observed | None, fields: WindowFields, *, is_empty: bool) -> Windows:
    """Return the windows of a server whose backup window RDS chose, moving that window if they overlap.

    RDS avoids our maintenance window only when it picks the backup window of a new, empty server.
    """
    window = given.spec.maintenance_window
    if window is None:
        return Windows()
    reported = server.text("status", "atProvider", fields.backup) if server else ""
    sent_backup, sent = (server.text("spec", "forProvider", each) if server else "" for each in fields)
    end = window.first_minute + window.minutes + _MARGIN_MINUTES
    moved = f"{windows.clock(end)}-{windows.clock(end + windows.BACKUP_MINUTES)}"
    if not (reported or is_empty or sent == spelled(window)):
        waiting = issues.applying(_FIELD, "waits until the server's backup window is known")
        return Windows(sent or None, sent_backup or None, [waiting])
    must_move = sent_backup == moved or any(_meets(window, each) for each in (reported, sent_backup))
    return Windows(spelled(window), moved if must_move else None)


def of_cluster_instance(given: AwsInput, instance: Observed | None) -> str | None:
    """An instance shares its cluster's backup window, so it gets the maintenance window after the cluster does."""
    window = given.spec.maintenance_window
    if window is None:
        return None
    if given.server and given.server.text("status", "atProvider", CLUSTER.maintenance) == spelled(window):
        return spelled(window)
    return (instance and instance.text("spec", "forProvider", CLUSTER.maintenance)) or None


def _meets(window: MaintenanceWindow, backup: str) -> bool:
    start, _, end = backup.partition("-")
    first, last = windows.minute_of(start), windows.minute_of(end)
    if first is None or last is None:
        return False
    # A backup window that only touches the maintenance window is moved too.
    return windows.meets(window, windows.clock(first - 1), (last - first) % DAY_MINUTES + 2)

"""Backups of an RDS server, and restores from them."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from function.backend_api import issues
from function.backend_api.build import RETENTION_DAYS
from function.backend_api.issues import Issue
from function.backend_api.names import SERVER
from function.backends.common import daily_backups, managed
from function.backends.common.aws.maintenance import WindowFields, spelled, with_backups_moved
from function.backends.common.aws.resources import AwsInput
from function.backends.common.aws.spec import ENGINES

_WINDOW_MINUTES = 30
_DAY = 24 * 60
_NOT_FOUND = re.compile(r"DB(Instance|Cluster)NotFound")
_TIME = re.compile(r"([0-9]{2}):([0-9]{2})")


class Backups(NamedTuple):
    retention_days: int | None = None
    window: str | None = None
    issues: Sequence[Issue] = ()
    maintenance_window: str | None = None


def decide(given: AwsInput, fields: WindowFields) -> Backups:
    backups = _scheduled(given, *fields)
    if (window := given.spec.maintenance_window) is None:
        return backups
    if backups.window:
        return backups._replace(maintenance_window=spelled(window))
    moved = with_backups_moved(given, given.server, fields, is_empty=not (given.origin or given.was_available))
    return Backups(backups.retention_days, moved.backup, [*backups.issues, *moved.issues], moved.maintenance)


def _scheduled(given: AwsInput, window_field: str, maintenance_field: str) -> Backups:
    backup, server = given.spec.backup, given.server
    if backup is None:
        return Backups()
    if not backup.enabled:
        return Backups(0)
    # An adopted server keeps its retention period, unless that is 0, which turns backups off.
    days = backup.retention_days or (RETENTION_DAYS if are_off(given) else None)
    start = daily_backups.time(backup)
    if start is None:
        return Backups(days)

    window = f"{start}-{daily_backups.time(backup, minutes_later=_WINDOW_MINUTES)}"
    maintenance = server.text("status", "atProvider", maintenance_field) if server else ""
    if given.spec.maintenance_window:
        maintenance = spelled(given.spec.maintenance_window)
    last_sent = (server and server.text("spec", "forProvider", window_field)) or None
    if not maintenance and (given.origin or given.was_available) and window != last_sent:
        waiting = issues.applying("spec.backup.schedule", "waits until the server's maintenance window is known")
        return Backups(days, last_sent, [waiting])
    if _overlap(window, maintenance):
        why = f"RDS cannot take backups during the server's maintenance window, {maintenance} UTC; choose another time"
        kept = None if _overlap(last_sent or "", maintenance) else last_sent
        return Backups(days, kept, [issues.held_back("spec.backup.schedule", why)])
    return Backups(days, window)


def are_off(given: AwsInput) -> bool:
    status = given.server and given.server.at("status", "atProvider")
    return status is not None and status.has("engine") and not status.number("backupRetentionPeriod")


def final_snapshot(given: AwsInput) -> str:
    return f"{given.names.cloud}-final-{given.incarnation}"


def snapshot(given: AwsInput) -> str | None:
    wish = given.spec.restore_from
    return (wish.snapshot or given.origin.snapshot or None) if wish and given.origin else None


def point_in_time(given: AwsInput, source_field: str, backups_field: str, time_field: str) -> dict[str, Any] | None:
    wish, origin = given.spec.restore_from, given.origin
    if wish is None or origin is None or snapshot(given):
        return None
    source = {backups_field: origin.backups} if origin.backups else {source_field: origin.cloud.lower()}
    return source | ({time_field: wish.time} if wish.time else {"useLatestRestorableTime": True})


def _missing_source(given: AwsInput) -> Iterator[Issue]:
    """RDS finds a server by name only while the server exists."""
    wish, server = given.spec.restore_from, given.resources.get(SERVER)
    if wish and given.origin and server and not wish.snapshot and _NOT_FOUND.search(managed.health(server).error):
        fix = (
            f"set snapshot to its final snapshot, {given.origin.cloud}-final-…, or ask your platform team to enable "
            "Settings.lookup, which finds it"
        )
        yield issues.held_back("spec.restoreFrom", f"the source is not in this region. If it was deleted, {fix}")


def inherited(given: AwsInput, engine: str) -> Iterator[Issue]:
    """Report where a restored or adopted server differs from the spec in a way that cannot be changed."""
    yield from _missing_source(given)
    if given.origin is None or given.server is None:
        return
    status, spec, section = given.server.at("status", "atProvider"), given.spec, given.section
    runs = status.text("engine")
    # The core reports a mismatch among postgres, mysql and mariadb. This covers RDS's other engines.
    if runs not in ("", engine) and ENGINES.get(runs) in (None, spec.engine):
        why = f"the server runs {runs}, not {engine}"
        yield issues.held_back("spec.engine", f"{why}; create a new resource with the right engine")
    if spec.restore_from and section.storage_encrypted and status.get("storageEncrypted") is False:
        why = "the source is not encrypted, so the restored server is not encrypted either"
        yield issues.held_back("Settings.aws.storageEncrypted", f"{why}; restore an encrypted copy of a snapshot")
    if spec.restore_from and section.kms_key_id and status.text("kmsKeyId") not in ("", section.kms_key_id):
        why = "the restored server uses its source's key"
        yield issues.held_back(
            "Settings.aws.kmsKeyId", f"{why}; copy a snapshot with the key in Settings, and restore that"
        )


def _overlap(window: str, other: str) -> bool:
    """Backups are daily, so only the times of day count."""
    return not _minutes(window).isdisjoint(_minutes(other))


def _minutes(window: str) -> set[int]:
    times = [int(hour) * 60 + int(minute) for hour, minute in _TIME.findall(window)]
    return {(times[0] + passed) % _DAY for passed in range((times[-1] - times[0]) % _DAY)} if times else set()

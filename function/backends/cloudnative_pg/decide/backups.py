"""Where a Cluster archives to and recovers from, by which method, and whether archiving works."""

from collections.abc import Iterator
from typing import NamedTuple

from function.api.scalars import is_lower
from function.backend_api import issues
from function.backend_api.issues import HOUR, Issue
from function.backend_api.names import digest
from function.backend_api.objects import Observed
from function.backends.cloudnative_pg import read
from function.backends.cloudnative_pg.kinds import (
    ARCHIVE,
    BACKED_UP,
    BACKUP_METHOD,
    CLUSTER,
    OBJECT_STORE,
    SCHEDULE_PREFIX,
    major_of,
)
from function.backends.cloudnative_pg.settings import BackupMethod, Given
from function.backends.common import operators
from function.backends.common.operators import BackupStore


class Schedule(NamedTuple):
    """Only a new ScheduledBackup takes a backup at once, so each archive gets its own."""

    suffix: str
    method: str
    has_backed_up: bool


class Archives(NamedTuple):
    store: BackupStore
    method: BackupMethod
    destination: str | None
    source: str | None
    schedule: Schedule | None
    before_upgrade: Schedule | None = None
    """Takes one backup, which a major upgrade waits for."""


def archives(given: Given) -> tuple[Archives | None, list[Issue]]:
    store, wanted, source = given.section.backup, operators.archive_url(given), operators.source_url(given)
    if store is None or not (wanted or source):
        return None, []
    method, found = _method(given)
    destination, schedule, before_upgrade = wanted, None, None
    if wanted and (server := given.server):
        in_use = server.annotation(ARCHIVE) or None
        is_upgrading = read.running_version(server) not in ("", given.spec.version)
        if is_upgrading and not read.is_stopped_for_upgrade(server):
            # The old version archives its last commits as it stops.
            destination = in_use
        if in_use and given.was_available:
            schedule = _schedule(given, server, digest(in_use, 8))
            # A Cluster that is restored from a control plane backup can name an earlier version than its data has. It
            # cannot take a backup in that state.
            is_there = read.running_version(server) == given.spec.version
            if not is_there and is_lower(major_of(server.text("spec", "imageName")), given.spec.version or ""):
                before_upgrade = _schedule(given, server, f"before-{given.spec.version}")
            found += _failures(server)
        if not (found or is_upgrading or (schedule and schedule.has_backed_up and in_use == wanted)):
            found.append(issues.applying("spec.backup", f"waiting for the first backup in {wanted}", 12 * HOUR))
    return Archives(store, method, destination, source, schedule, before_upgrade), found


def _schedule(given: Given, server: Observed, suffix: str) -> Schedule:
    last = server.condition("LastBackupSucceeded")
    has_backed_up = False
    if observed := given.resources.get(SCHEDULE_PREFIX + suffix):
        # The condition may still be about an earlier archive, and turns false again during each backup.
        is_recent = last.text("lastTransitionTime") >= observed.metadata.text("creationTimestamp")
        has_backed_up = bool(observed.annotation(BACKED_UP)) or (last.text("status") == "True" and is_recent)
    return Schedule(suffix, server.annotation(BACKUP_METHOD), has_backed_up)


def _method(given: Given) -> tuple[BackupMethod, list[Issue]]:
    wanted = given.section.backup_method
    in_use = given.server.annotation(BACKUP_METHOD) if given.server else ""
    if (wanted or in_use) == "barmanObjectStore":
        return "barmanObjectStore", []
    if in_use == "plugin" or (
        given.installed.has(CLUSTER, "spec", "plugins", "isWALArchiver", since="1.26")
        and given.installed.has(OBJECT_STORE, "spec", "configuration", since="1.26")
    ):
        return "plugin", []
    why = "the Barman Cloud plugin is not installed, so the operator's built-in backup support is used"
    lacking = issues.unsupported(
        "Settings.cloudNativePG.backupMethod", f"{why}; install the plugin, which needs CloudNativePG 1.26 or later"
    )
    return "barmanObjectStore", [lacking] if wanted else []


def _failures(server: Observed) -> Iterator[Issue]:
    """A Cluster is Ready whether or not its backups work."""
    archiving, last = server.condition("ContinuousArchiving"), server.condition("LastBackupSucceeded")
    if archiving.text("status") == "False":
        fix = "check access to the bucket or, if an earlier database of this name left backups, raise backup.generation"
        yield issues.held_back("spec.backup", f"nothing is being archived ({archiving.text('message')}); {fix}")
    elif last.text("reason") == "LastBackupFailed":
        message = f"the last backup failed ({last.text('message')}); look at the Cluster's Backup objects"
        yield issues.held_back("spec.backup", message)

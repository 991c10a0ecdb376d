"""Which specs RDS accepts for an instance, and in which order changes must be sent."""

from collections.abc import Iterator, Sequence

from function.api.problems import Problem
from function.api.scalars import Engine, is_lower
from function.api.spec import DatabaseSpec
from function.backend_api import issues
from function.backend_api.backend import SpecRules
from function.backend_api.features import SUPPORTED, Feature
from function.backend_api.issues import Issue
from function.backend_api.objects import Observed
from function.backend_api.rules import major_version
from function.backends.aws_rds import read
from function.backends.common import companions, managed
from function.backends.common.aws import backups, maintenance, versions
from function.backends.common.aws import spec as shared
from function.backends.common.aws.backups import Backups
from function.backends.common.aws.parameter_groups import ParameterGroups, Release
from function.backends.common.aws.resources import AwsInput, AwsKind
from function.backends.common.aws.settings import AwsSettings
from function.backends.common.aws.upgrade_snapshots import UpgradeSnapshots

SNAPSHOTS = UpgradeSnapshots(AwsKind("rds", "Snapshot"), "dbInstanceIdentifier")
GROUPS = ParameterGroups(AwsKind("rds", "ParameterGroup"), "parameterGroupName", upgrade_applies_group=True)

_NO_FINAL_SNAPSHOT = ("failed", "incompatible-network", "incompatible-restore")


def _problems(spec: DatabaseSpec, section: AwsSettings) -> Iterator[Problem]:
    yield from shared.problems(spec, "aws-rds")
    if spec.read_replicas and spec.backup and not spec.backup.enabled:
        yield Problem("spec.readReplicas", "RDS creates replicas from backups; set spec.backup.enabled to true")


RULES = SpecRules(
    engines={
        "postgres": shared.engine_rules(
            "postgres", ("13", "14", "15", "16", "17", "18"), default="17", longest_password=128
        ),
        "mysql": shared.engine_rules("mysql", ("8.0", "8.4", "9.7"), default="8.4"),
        "mariadb": shared.engine_rules("mariadb", ("10.6", "10.11", "11.4", "11.8", "12.3"), default="11.4"),
    },
    features={
        Feature.FIRST_DATABASE: SUPPORTED,
        Feature.STORAGE: SUPPORTED,
        Feature.HIGH_AVAILABILITY: SUPPORTED,
        Feature.SERVER_PARAMETERS: SUPPORTED,
        Feature.OWN_PASSWORD: SUPPORTED,
        Feature.ROTATION: SUPPORTED,
        Feature.BACKUP: SUPPORTED,
        Feature.BACKUP_SCHEDULE: SUPPORTED,
        Feature.BACKUP_GENERATION: shared.NO_GENERATIONS,
        Feature.TAGS: SUPPORTED,
        Feature.LOG_EXPORT: SUPPORTED,
        Feature.QUERY_INSIGHTS: SUPPORTED,
        Feature.POOLER: shared.NO_POOLER,
        Feature.READ_REPLICAS: SUPPORTED,
        Feature.MAINTENANCE_WINDOW: SUPPORTED,
        Feature.RESTORE: SUPPORTED,
        Feature.RESTORE_SNAPSHOT: SUPPORTED,
        Feature.ADOPT: SUPPORTED,
        Feature.DATABASES: SUPPORTED,
        Feature.EXTENSIONS: SUPPORTED,
        Feature.USERS: SUPPORTED,
        Feature.ALTERNATING_LOGINS: SUPPORTED,
        Feature.ORPHAN: SUPPORTED,
        Feature.LOOKUP: SUPPORTED,
    },
    problems=_problems,
    snapshots_are_global=True,
)


def server_release(given: AwsInput, release: Release) -> tuple[Release, Sequence[Issue]]:
    """For MySQL and MariaDB, RDS rejects the whole update if it upgrades the source before the replicas."""
    engine, server = given.spec.engine, given.server
    if engine != "postgres" and release.version:
        for key, replica in companions.replicas(given).items():
            runs = versions.running(replica)
            if runs and is_lower(runs, release.version):
                waiting = issues.applying("spec.version", f"waits for {key}, as replicas are upgraded first")
                return GROUPS.requested(server), [waiting]
    return _without_reached_minor(engine, release, server, exists=given.was_available), ()


def replica_release(given: AwsInput, release: Release, replica: Observed | None) -> Release:
    engine = given.spec.engine
    if engine == "postgres":
        # RDS upgrades PostgreSQL replicas together with their source.
        return Release(None, release.group and companions.known(given.server, GROUPS.field))
    runs = versions.running(replica)
    if not runs:
        # Until it exists, a replica must match its source, which may be upgraded meanwhile.
        return GROUPS.requested(replica if replica and not managed.was_never_made(replica) else given.server)
    if release.version and is_lower(major_version(engine, release.version), runs):
        # The replica was upgraded first, and spec.version was then reverted.
        return _not_below(engine, runs, replica)
    return _without_reached_minor(engine, release, replica, exists=True)


def _not_below(engine: Engine, runs: str, replica: Observed | None) -> Release:
    """A restored control plane may have the replica's request from before its upgrade, which RDS now rejects."""
    version, group = requested = GROUPS.requested(replica)
    if version and not is_lower(major_version(engine, version), runs):
        return requested
    return Release(version and major_version(engine, runs), group and companions.known(replica, GROUPS.field))


def replicas_ahead(given: AwsInput, keys: Sequence[str]) -> Iterator[Issue]:
    """MySQL and MariaDB replicas are upgraded first, so an upgrade that is taken back can leave one upgraded."""
    engine, wanted = given.spec.engine, given.spec.version
    if engine == "postgres" or not wanted:
        return
    if is_lower(wanted, source := versions.running(given.server)):
        wanted = source
    for key in keys:
        runs = versions.running(given.resources.get(key))
        if runs and is_lower(wanted, major := major_version(engine, runs)):
            fix = f'set spec.version to "{major}", or remove the replica and add it again'
            yield issues.held_back("spec.readReplicas", f"{key} runs {major}, which cannot be lowered; {fix}")


def replicas_on_other_ports(given: AwsInput, keys: Sequence[str]) -> Iterator[Issue]:
    """The function does not send the port, as that would restart the replica."""
    for key in keys:
        if given.server and (replica := given.resources.get(key)) and (port := read.other_port(replica, given.server)):
            fix = "change its port in RDS to the server's"
            yield issues.held_back("spec.readReplicas", f"{key} has the port {port}, which the Secret lacks; {fix}")


def server_backups(given: AwsInput) -> Backups:
    """RDS does not turn backups off while there is a replica, even one that is being deleted."""
    wanted = backups.decide(given, maintenance.INSTANCE)
    if wanted.retention_days == 0 and given.server and given.server.get("status", "atProvider", "replicas"):
        sent, field = managed.enforced(given.server), "backupRetentionPeriod"
        days = (sent and sent.number(field)) or given.server.number("status", "atProvider", field)
        waiting = issues.applying("spec.backup.enabled", "waits until the server has no replica")
        return wanted._replace(retention_days=days, issues=[*wanted.issues, waiting])
    return wanted


def replica_keys(given: AwsInput) -> tuple[list[str], Sequence[Issue]]:
    """Return the replicas to compose now. RDS creates a replica from the backups of an available server."""
    keys = [f"{companions.REPLICA}{number}" for number in range(1, given.spec.read_replicas + 1)]
    if not keys or (given.server and given.was_available and not backups.are_off(given)):
        return keys, ()
    existing = [key for key in keys if given.server and given.was_available and given.resources.get(key)]
    if not given.was_available or given.spec.backup:
        return existing, [issues.applying("spec.readReplicas", "waits until the server is available and has backups")]
    why = "RDS creates replicas from backups, and this server has none; set spec.backup.retentionDays"
    return existing, [issues.held_back("spec.readReplicas", why)]


def can_take_final_snapshot(server: Observed | None) -> bool:
    """RDS deletes a failed instance only if no final snapshot is requested. Its automatic backups are kept."""
    return server is None or server.text("status", "atProvider", "status") not in _NO_FINAL_SNAPSHOT


def _without_reached_minor(engine: Engine, release: Release, instance: Observed | None, *, exists: bool) -> Release:
    """Send only the major version once the server has reached the minimum minor version.

    The provider sorts 8.0.41 above 8.0.46-rds.20260624, and would send it as an upgrade with every change.
    """
    wanted = release.version
    if not wanted or (major := major_version(engine, wanted)) == wanted:
        return release
    runs = versions.running(instance)
    reached = not is_lower(runs, wanted) if runs else exists and GROUPS.requested(instance).version == major
    return release._replace(version=major) if reached else release

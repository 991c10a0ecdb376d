"""Which specs Aurora accepts, and in which order changes must be sent."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from function.api.problems import Problem
from function.api.scalars import is_lower
from function.api.spec import DatabaseSpec
from function.backend_api import issues, manifests
from function.backend_api.backend import SpecRules
from function.backend_api.features import SUPPORTED, Feature
from function.backend_api.issues import Issue
from function.backend_api.names import digest
from function.backend_api.rules import major_version
from function.backends.aws_aurora.read import ADOPTED_PREFIX
from function.backends.common import managed
from function.backends.common.aws import backups, versions
from function.backends.common.aws import spec as shared
from function.backends.common.aws.parameter_groups import ParameterGroups, Release
from function.backends.common.aws.resources import AwsInput, AwsKind
from function.backends.common.aws.settings import AwsSettings
from function.backends.common.aws.upgrade_snapshots import UpgradeSnapshots

SNAPSHOTS = UpgradeSnapshots(AwsKind("rds", "ClusterSnapshot"), "dbClusterIdentifier", "dbClusterSnapshotIdentifier")
GROUPS = ParameterGroups(
    AwsKind("rds", "ClusterParameterGroup"), "dbClusterParameterGroupName", upgrade_applies_group=False
)
READER_NUMBERS = range(2, 7)
SCALING = "serverlessv2ScalingConfiguration"
SERVERLESS = "db.serverless"
NO_DISK = "Aurora's storage grows and shrinks automatically; remove the field"

# Aurora's storage has no checkpoints, log files or flushing to tune.
_LACKING_PARAMETERS = frozenset(
    {
        *("archive_timeout", "bgwriter_delay", "bgwriter_flush_after", "bgwriter_lru_maxpages"),
        *("bgwriter_lru_multiplier", "checkpoint_completion_target", "checkpoint_flush_after", "checkpoint_timeout"),
        *("checkpoint_warning", "commit_delay", "commit_siblings", "fsync", "full_page_writes", "log_checkpoints"),
        *("max_standby_archive_delay", "max_wal_size", "min_wal_size", "wal_compression", "wal_keep_size"),
        *("wal_writer_delay", "wal_writer_flush_after"),
        *("innodb_adaptive_flushing_lwm", "innodb_buffer_pool_chunk_size", "innodb_buffer_pool_instances"),
        *("innodb_dedicated_server", "innodb_doublewrite", "innodb_flush_neighbors", "innodb_io_capacity"),
        *("innodb_io_capacity_max", "innodb_log_file_size", "innodb_log_files_in_group", "innodb_redo_log_capacity"),
    }
)


def _problems(spec: DatabaseSpec, section: AwsSettings) -> Iterator[Problem]:
    yield from shared.problems(spec, "aws-aurora")
    if spec.backup and not spec.backup.enabled:
        yield Problem(
            "spec.backup.enabled", "Aurora always takes backups; to keep as few as possible, set retentionDays to 1"
        )


RULES = SpecRules(
    engines={
        "postgres": shared.engine_rules("postgres", ("13", "14", "15", "16", "17", "18"), default="17"),
        "mysql": shared.engine_rules("mysql", ("8.0", "8.4"), default="8.0", minor=False),
    },
    features={
        Feature.FIRST_DATABASE: SUPPORTED,
        Feature.STORAGE: NO_DISK,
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


def engine_name(spec: DatabaseSpec) -> str:
    return "aurora-postgresql" if spec.engine == "postgres" else "aurora-mysql"


def parameters(spec: DatabaseSpec) -> tuple[Mapping[str, str], Sequence[Issue]]:
    """Leave out parameters that Aurora does not have. One of them would make RDS reject all the others too."""
    lacking = sorted(_LACKING_PARAMETERS.intersection(spec.server_parameters))
    why = "Aurora has no such parameter; remove it"
    kept = {name: value for name, value in spec.server_parameters.items() if name not in lacking}
    return kept, [issues.unsupported(f"spec.serverParameters.{name}", why) for name in lacking]


def exact_release(given: AwsInput, wanted: Release) -> Release:
    """Return the exact running version, unless an upgrade is wanted.

    Terraform adds the last version it was given to every request, even after the field is removed. RDS reads a major
    version as its default minor version, and rejects the request if the cluster already runs a later one.
    """
    if versions.starts_afresh(given) or not (given.origin or (given.server and given.was_available)):
        return wanted
    actual = given.server.text("status", "atProvider", "engineVersionActual") if given.server else ""
    last_sent = GROUPS.requested(given.server)
    if not actual:
        return last_sent
    if wanted.version and is_lower(versions.numbers(actual), wanted.version):
        # A restored cluster is upgraded once it has an instance.
        return wanted if given.was_available else last_sent
    is_ahead = wanted.version and is_lower(wanted.version, major_version(given.spec.engine, versions.numbers(actual)))
    if is_ahead and given.server and given.server.text("status", "atProvider", "engineVersion") == actual:
        # Terraform knows the exact version, and ignores a lower one. The running one would upgrade an older cluster.
        return wanted
    return wanted._replace(version=actual if wanted.version or last_sent.version else None)


def scaling(given: AwsInput) -> Any:
    if given.size and given.size.max_capacity:
        return {"minCapacity": given.size.min_capacity, "maxCapacity": given.size.max_capacity}
    # RDS never removes a capacity range.
    return given.server and given.server.get("spec", "forProvider", SCALING)


def point_in_time(given: AwsInput) -> dict[str, Any] | None:
    """Return the restoreToPointInTime field.

    restoreType is set because Terraform sends a missing one as an empty string. The field is immutable, so a cluster
    that was restored without restoreType must stay without it.
    """
    moment = backups.point_in_time(given, "sourceClusterIdentifier", "sourceClusterResourceId", "restoreToTime")
    if moment is None:
        return None
    restore_type = "full-copy"
    if given.server and not managed.was_never_made(given.server):
        for place in (("status", "atProvider"), ("spec", "forProvider")):
            if given.server.has(*place, "restoreToPointInTime"):
                restore_type = given.server.text(*place, "restoreToPointInTime", "restoreType")
                break
    return moment | {"restoreType": restore_type or None}


def instance_class(given: AwsInput, key: str) -> str | None:
    """Return the class that an instance can have now, or None if an adopted cluster keeps its existing class."""
    size = given.size
    if size is None or not size.max_capacity:
        return size.class_for(given.spec.engine) if size else None
    if given.server and given.server.number("status", "atProvider", SCALING, "maxCapacity"):
        return SERVERLESS
    # An instance can become serverless only after its cluster has a capacity range.
    return class_among(given, [key]) or SERVERLESS


def class_among(given: AwsInput, keys: Iterable[str]) -> str:
    """Return the class of the first of these instances that exists. One that RDS rejected has no class to keep."""
    instances = (each for each in map(given.resources.get, keys) if each and not managed.was_never_made(each))
    parts = ("forProvider", "initProvider")
    return next(filter(None, (each.text("spec", part, "instanceClass") for each in instances for part in parts)), "")


def adopted_members(given: AwsInput) -> dict[str, str]:
    """Return the names of an adopted cluster's existing instances, by resource key."""
    listed = manifests.as_list(given.server and given.server.get("status", "atProvider", "clusterMembers"), str)
    if not listed:
        known = ((key, given.resources.get(key)) for key in given.resources.listed(ADOPTED_PREFIX))
        return {key: member.annotation(managed.EXTERNAL_NAME) for key, member in known if member}
    ours = {f"{given.names.cloud}-{number}" for number in READER_NUMBERS}
    return {ADOPTED_PREFIX + digest(name, 8): name for name in listed if name not in ours}


def readers(given: AwsInput, *, has_standby: bool) -> tuple[Sequence[int], Sequence[Issue]]:
    """Return the numbers of the readers to compose now. Every reader is a standby too."""
    spec, found = given.spec, []
    if has_standby and spec.high_availability is False:
        why = "the adopted cluster already has readers, which take over when the writer fails"
        found.append(issues.held_back("spec.highAvailability", f"{why}; remove the field"))
    count = spec.read_replicas or int(bool(spec.high_availability) and not has_standby)
    if count and not given.was_available:
        return (), [*found, reader_waits(spec, "the cluster is available")]
    return READER_NUMBERS[:count], found


def reader_waits(spec: DatabaseSpec, until: str) -> Issue:
    field = "spec.readReplicas" if spec.read_replicas else "spec.highAvailability"
    return issues.applying(field, f"waits until {until}")

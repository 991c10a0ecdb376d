"""Reads the DBInstance and DBCluster of crossplane-contrib's provider-aws.

At every observation the provider publishes the desired password, whether or not it has sent it.
"""

from function.api.status import Evidence
from function.backend_api.backend import Reader
from function.backend_api.objects import Fields, Observed, ObservedResources
from function.backend_api.observation import LoginObservation, ServerObservation
from function.backends.common import companions, managed
from function.backends.common.aws.spec import ENGINES
from function.frozen import copy_with

_GROUP = "rds.aws.crossplane.io"
_PARENTS = tuple(
    field + suffix
    for field in ("dbClusterIdentifier", "sourceDBInstanceID", "sourceDBClusterID")
    for suffix in ("", "Ref", "Selector")
)
_SOURCES = ("readReplicaSourceDBInstanceIdentifier", "readReplicaSourceDBClusterIdentifier")
_NO_PASSWORD = "the provider reports no password; set masterUserPasswordSecretRef or autogeneratePassword"


def _common(server: Observed, database_field: str) -> ServerObservation:
    wanted = server.at("spec", "forProvider")
    ready, reason, error = managed.health(server)
    engine = ENGINES.get(wanted.text("engine").lower())
    # These restores take no password. The provider sends it afterwards, and reports it from the start.
    restored = wanted.text("restoreFrom", "source") in ("Snapshot", "PointInTime")
    return ServerObservation(
        engine=engine,
        available=ready,
        state=reason,
        error=error,
        provider={key: server.detail(key) for key in ("endpoint", "port", "username")},
        requested={"username": wanted.text("masterUsername")},
        database=wanted.text(database_field) or ("postgres" if engine == "postgres" else None),
        login=LoginObservation(server.detail("password"), found_existing=restored, gone=_NO_PASSWORD),
    )


def _read_instance(server: Observed, resources: ObservedResources) -> ServerObservation:
    seen, status = _common(server, "dbName"), server.at("status", "atProvider")
    return copy_with(
        seen,
        state=status.text("dbInstanceStatus") or seen.state,
        identity=status.text("dbiResourceID"),
        observed={"endpoint": status.text("endpoint", "address"), "port": status.text("endpoint", "port")},
    )


def _read_cluster(server: Observed, resources: ObservedResources) -> ServerObservation:
    seen, status = _common(server, "databaseName"), server.at("status", "atProvider")
    is_empty = seen.available and not _has_instance(server, resources)
    return copy_with(
        seen,
        available=seen.available and not is_empty,
        state="the cluster has no ready instance" if is_empty else status.text("status") or seen.state,
        identity=status.text("dbClusterResourceID"),
        observed={"endpoint": status.text("endpoint"), "port": status.text("port")},
        extras={"reader-endpoint": status.text("readerEndpoint") or server.detail("readerEndpoint")},
    )


def _has_instance(cluster: Observed, resources: ObservedResources) -> bool:
    """An Aurora cluster is Ready before it accepts connections. Serverless and Multi-AZ clusters need no instance."""
    wanted = cluster.at("spec", "forProvider")
    if wanted.text("engineMode") == "serverless" or not wanted.text("engine").startswith("aurora"):
        return True
    name = companions.external_name(cluster).lower()
    members = [
        each
        for kind in ("DBInstance", "RDSInstance")
        for each in resources.of_kind(kind)
        if each.text("spec", "forProvider", "dbClusterIdentifier").lower() == name
    ]
    if members:
        return any(map(companions.is_ready, members))
    return bool(cluster.each("status", "atProvider", "dbClusterMembers"))


def _is_replica_or_member(instance: Observed) -> bool:
    wanted, status = instance.at("spec", "forProvider"), instance.at("status", "atProvider")
    return any(_is_given(wanted, field) for field in _PARENTS) or any(map(status.text, _SOURCES))


def _is_given(wanted: Fields, field: str) -> bool:
    return wanted.get(field) not in (None, "")


def _is_secondary(cluster: Observed) -> bool:
    """The provider requires a password even for a global database's secondary, but RDS rejects a username for it."""
    wanted = cluster.at("spec", "forProvider")
    has_data = wanted.text("masterUsername") or wanted.has("restoreFrom")
    joins = wanted.text("globalClusterIdentifier") and (wanted.text("sourceRegion") or not has_data)
    return bool(joins or wanted.text("replicationSourceIdentifier"))


INSTANCE_READER = Reader(
    name="aws-rds",
    server_kinds=frozenset({(_GROUP, "DBInstance")}),
    evidence=Evidence.ECHOED,
    read=_read_instance,
    is_replica=_is_replica_or_member,
    gives_way=True,
)
CLUSTER_READER = Reader(
    name="aws-aurora",
    server_kinds=frozenset({(_GROUP, "DBCluster")}),
    evidence=Evidence.ECHOED,
    read=_read_cluster,
    is_replica=_is_secondary,
    gives_way=True,
)

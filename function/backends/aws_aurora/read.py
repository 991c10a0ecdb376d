"""Reads an Aurora Cluster, whoever composed it. A Cluster is Ready and has endpoints before it accepts connections."""

from function.api.status import Evidence
from function.backend_api import manifests
from function.backend_api.backend import Reader
from function.backend_api.description import Description
from function.backend_api.names import OWNER
from function.backend_api.objects import Observed, ObservedResources
from function.backend_api.observation import Capacity, CloudTarget, LoginObservation, ServerObservation
from function.backends.common import companions, managed
from function.backends.common.aws import description, logins, resources, versions
from function.backends.common.aws.resources import AwsKind
from function.backends.common.aws.spec import ENGINES
from function.frozen import copy_with

CLUSTER = AwsKind("rds", "Cluster", "v1beta2")
INSTANCE = AwsKind("rds", "ClusterInstance")
INSTANCE_PREFIX = "instance-"
ADOPTED_PREFIX = f"{INSTANCE_PREFIX}adopted-"


def _read(server: Observed, composed: ObservedResources) -> ServerObservation:
    status, spec = server.at("status", "atProvider"), server.at("spec")
    wanted = spec.at("forProvider")
    ready, state, error = resources.health(server)
    identifier, region = server.annotation(managed.EXTERNAL_NAME) or status.text("id"), wanted.text("region")
    if ready:
        ready, complaint = _can_serve(server, identifier, composed)
        state, error = state if ready else "the cluster has no ready instance", error or complaint
    runs, identity, database = status.text("engine"), status.text("clusterResourceId"), status.text("databaseName")
    engine = ENGINES.get(runs or wanted.text("engine"))
    target = CloudTarget("rds-cluster", region, identifier, logins.rds_manages(spec))
    return ServerObservation(
        engine=engine,
        available=ready,
        state=state,
        error=error,
        absent=not identity and managed.was_never_made(server),
        identity=identity,
        running=Capacity(versions.numbers(status.text("engineVersionActual"))),
        sent=Capacity(versions.numbers(wanted.text("engineVersion"))),
        observed={
            "endpoint": status.text("endpoint"),
            "port": status.text("port"),
            "username": status.text("masterUsername"),
        },
        provider={
            "endpoint": server.detail("endpoint"),
            "port": server.detail("port"),
            "username": server.detail("master_username"),
        },
        requested={"port": wanted.text("port"), "username": wanted.text("masterUsername")},
        database=database or wanted.text("databaseName") or ("postgres" if runs and engine == "postgres" else None),
        created_with_database=database,
        known_databases=description.databases(engine, database) if runs else None,
        extras={"reader-endpoint": status.text("readerEndpoint") or server.detail("reader_endpoint")},
        login=LoginObservation(
            server.detail("attribute.master_password"),
            usable=ready,
            found_existing=managed.found_existing(server),
            superseded=logins.superseded(status),
        ),
        cloud=target if region and identifier else None,
    )


def _can_serve(cluster: Observed, identifier: str, composed: ObservedResources) -> tuple[bool, str]:
    """Return whether one of the cluster's instances is up and, if none is, the provider's error for them."""
    ours, error, any_composed = bool(cluster.annotation(OWNER)), "", False
    for instance in companions.of(cluster, composed, INSTANCE.kind, INSTANCE_PREFIX):
        any_composed, status = True, instance.at("status", "atProvider")
        if ours or status.text("clusterIdentifier").lower() in ("", identifier.lower()):
            is_ready, _, complaint = resources.health(instance)
            if is_ready and status.text("endpoint") and not _has_left(instance, cluster):
                return True, ""
            error = error or complaint
    # If the instances are composed elsewhere, the cluster's member list is the only evidence of them.
    return not ours and not any_composed and bool(cluster.get("status", "atProvider", "clusterMembers")), error


def _has_left(instance: Observed, cluster: Observed) -> bool:
    """An adopted instance stays Ready once it is deleted. Our own are listed late, so the list says nothing of them."""
    status = cluster.at("status", "atProvider")
    if not (instance.annotation(companions.RESOURCE_NAME).startswith(ADOPTED_PREFIX) and cluster.annotation(OWNER)):
        return False
    members = manifests.as_list(status.get("clusterMembers"), str)
    return status.has("clusterResourceId") and instance.annotation(managed.EXTERNAL_NAME) not in members


def describe(server: Observed, composed: ObservedResources) -> Description:
    """Describe the cluster. Its size is the size of its writer."""
    status = server.at("status", "atProvider")
    members = [each.at("status", "atProvider") for each in composed.of_kind(INSTANCE.kind)]
    writers_first = sorted(members, key=lambda each: each.get("writer") is not True)
    machine = writers_first[0].text("instanceClass") if members else ""
    described = Description(status.text("id"), machine, None, description.final_snapshot(server))
    scaling = status.at("serverlessv2ScalingConfiguration")
    least, most = scaling.get("minCapacity") or 0, scaling.get("maxCapacity")
    if machine != "db.serverless" or not (isinstance(least, int | float) and isinstance(most, int | float)):
        return described
    return copy_with(
        described,
        machine=f"{machine}, {least:g} to {most:g} ACU",
        is_of_size=lambda size: (size.min_capacity or 0, size.max_capacity) == (least, most),
    )


READER = Reader(
    name="aws-aurora",
    server_kinds=CLUSTER.in_both_scopes(),
    evidence=Evidence.ECHOED,
    read=_read,
    is_replica=lambda server: bool(server.text("spec", "forProvider", "replicationSourceIdentifier")),
)

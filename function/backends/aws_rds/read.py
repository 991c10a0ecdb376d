"""Reads an RDS Instance, whoever composed it."""

from function.api.status import Evidence
from function.backend_api.backend import Reader
from function.backend_api.description import Description
from function.backend_api.objects import Observed, ObservedResources
from function.backend_api.observation import Capacity, CloudTarget, Health, LoginObservation, ServerObservation
from function.backends.common import companions, managed, promoted
from function.backends.common.aws import description, logins, resources, versions
from function.backends.common.aws.resources import AwsKind
from function.backends.common.aws.spec import ENGINES

INSTANCE = AwsKind("rds", "Instance", "v1beta3")

# The provider reports an instance as Ready in any state.
_BROKEN = ("failed", "inaccessible", "incompatible", "insufficient", "restore-error", "storage-full")
_DOWN = (*_BROKEN, "creating", "delet", "rebooting", "starting", "stop", "upgrading")


def health(observed: Observed) -> Health:
    seen = resources.health(observed)
    state = observed.text("status", "atProvider", "status")
    if not state.startswith(_DOWN):
        return seen
    broken = f"RDS reports the state {state}" if state.startswith(_BROKEN) else ""
    return Health(ready=False, state=state, error=seen.error or broken)


def _read(server: Observed, composed: ObservedResources) -> ServerObservation:
    status, spec = server.at("status", "atProvider"), server.at("spec")
    wanted = spec.at("forProvider")
    ready, reason, error = resources.health(server)
    state, identifier = status.text("status"), status.text("identifier") or wanted.text("identifier")
    engine = ENGINES.get(status.text("engine") or wanted.text("engine").lower())
    identity, region, database = status.text("resourceId"), wanted.text("region"), status.text("dbName")
    target = CloudTarget("rds-instance", region, identifier, logins.rds_manages(spec))
    return ServerObservation(
        engine=engine,
        available=ready and not state.startswith(_DOWN),
        state=state or reason,
        error=error,
        absent=not identity and managed.was_never_made(server),
        identity=identity,
        running=Capacity(versions.numbers(status.text("engineVersionActual")), status.number("allocatedStorage")),
        sent=Capacity(versions.numbers(wanted.text("engineVersion")), wanted.number("allocatedStorage")),
        observed={
            "endpoint": status.text("address") or status.text("endpoint"),
            "port": status.text("port"),
            "username": status.text("username"),
        },
        provider={
            # The connection detail `endpoint` is host:port.
            "endpoint": server.detail("address") or server.detail("endpoint"),
            "port": server.detail("port"),
            "username": server.detail("username"),
        },
        requested={"port": wanted.text("port"), "username": wanted.text("username")},
        database=database or wanted.text("dbName") or ("postgres" if state and engine == "postgres" else None),
        created_with_database=database,
        known_databases=description.databases(engine, database) if state else None,
        extras={"reader-endpoint": _reader_endpoint(server, identifier, composed)},
        login=LoginObservation(
            server.detail("password") or server.detail("attribute.password"),
            found_existing=managed.found_existing(server),
            superseded=logins.superseded(status),
        ),
        cloud=target if region and identifier else None,
    )


def _is_replica(server: Observed) -> bool:
    wanted = server.at("spec", "forProvider")
    return bool(_source_of(server)) or wanted.has("replicateSourceDbRef") or wanted.has("replicateSourceDbSelector")


def _source_of(instance: Observed) -> str:
    """Return the identifier of the instance that this one replicates, which may be given as an ARN."""
    return companions.known(instance, "replicateSourceDb").rpartition(":")[2].lower()


def shows_promotion(replica: Observed) -> bool:
    return not replica.text("status", "atProvider", "replicateSourceDb")


def other_port(replica: Observed, server: Observed) -> str:
    """Return the replica's port if it differs from the server's, which is the only one in the Secret."""
    own, published = (each.text("status", "atProvider", "port") for each in (replica, server))
    return own if published not in ("", own) else ""


def _reader_endpoint(server: Observed, identifier: str, composed: ObservedResources) -> str:
    """RDS has no shared address for replicas, so return the address of the first replica that is up."""
    for replica in companions.of(server, composed, INSTANCE.kind, companions.REPLICA):
        address = replica.text("status", "atProvider", "address")
        is_up = address and health(replica).ready and _source_of(replica) == identifier.lower() != ""
        if is_up and not (promoted.is_promoted(replica, shows_promotion) or other_port(replica, server)):
            return address
    return ""


def describe(server: Observed, _: ObservedResources) -> Description:
    status = server.at("status", "atProvider")
    return Description(
        status.text("identifier"), status.text("instanceClass"), None, description.final_snapshot(server)
    )


READER = Reader(
    name="aws-rds",
    server_kinds=INSTANCE.in_both_scopes(),
    evidence=Evidence.ECHOED,
    read=_read,
    is_replica=_is_replica,
)

"""Reads the operator's objects, whoever composed them."""

from function.api.status import Evidence
from function.backend_api import manifests
from function.backend_api.backend import Reader
from function.backend_api.description import Description
from function.backend_api.extensions import Extension
from function.backend_api.names import OWNER
from function.backend_api.objects import Observed, ObservedResources
from function.backend_api.observation import Capacity, Health, LoginObservation, SecretValue, ServerObservation
from function.backends.cloudnative_pg import contents
from function.backends.cloudnative_pg.contents import application, bootstrap_of, login
from function.backends.cloudnative_pg.kinds import (
    CLUSTER,
    DATABASE,
    DATABASE_PREFIX,
    OWNER_ROLE_PREFIX,
    OWNERSHIP,
    POOLER,
    POOLER_KEY,
    SCHEDULED_BACKUP,
    major_of,
)
from function.backends.common import operator_pods, operators
from function.frozen import copy_with

_HEALTHY = "Cluster in healthy state"
_UPGRADING = "Upgrading Postgres major version"
_FENCED, _HIBERNATION = "cnpg.io/fencedInstances", "cnpg.io/hibernation"
_FAILED_PHASES = ("Cluster cannot", "Cluster has incomplete", "Cluster is unrecoverable", "Invalid", "Unable")


def health(resource: Observed) -> Health:
    kind, status = resource.text("kind"), resource.at("status")
    if kind == CLUSTER.kind:
        return _cluster_health(resource)
    if kind == DATABASE.kind:
        return contents.applied_health(resource)
    if kind == POOLER.kind:
        phase = status.text("phase")
        error = status.text("error") or ((status.text("phaseReason") or phase) if phase in ("failed", "paused") else "")
        return Health(status.number("instances") > 0 and phase != "inactive", phase, error)
    if kind == SCHEDULED_BACKUP.kind and resource.get("spec", "suspend") is True:
        return Health(ready=True, error="it is suspended, so no backup is taken; remove its spec.suspend")
    return Health(ready=True, error=status.text("error"))


def _cluster_health(server: Observed) -> Health:
    status = server.at("status")
    phase = status.text("phase")
    error = f"{phase}: {status.text('phaseReason')}".removesuffix(": ") if phase.startswith(_FAILED_PHASES) else ""
    if _never_started(server):
        error += " No data exists yet: fix the cause, then delete the Cluster so that it is created again"
    if phase == _HEALTHY and (stopped := _why_stopped(server)):
        return Health(False, stopped, error)
    return Health(phase == _HEALTHY, phase, error)


def _why_stopped(server: Observed) -> str:
    """Hibernation and fencing stop PostgreSQL and leave the phase as it was."""
    status, fenced = server.at("status"), server.annotation(_FENCED)
    if fenced and ('"*"' in fenced or f'"{status.text("currentPrimary")}"' in fenced):
        return f"the primary is fenced by the annotation {_FENCED}"
    if status.number("instances") and not status.number("readyInstances"):
        is_hibernated = server.annotation(_HIBERNATION) == "on"
        return (
            f"the cluster is hibernated by the annotation {_HIBERNATION}" if is_hibernated else "no instance is ready"
        )
    return ""


def user(server: Observed, resources: ObservedResources, username: str) -> LoginObservation:
    """A user also needs its database, which is the one that its rule in pg_hba names."""
    rules = (rule.split('"') for rule in manifests.as_list(server.get("spec", "postgresql", "pg_hba"), str))
    name = next((parts[1] for parts in rules if parts[3:4] == [username]), "")
    seen, database = login(server, username), resources.get(DATABASE_PREFIX + name)
    role = next((each for each in contents.memberships(server).get(username, ()) if OWNER_ROLE_PREFIX in each), "")
    if role and not (database and database.text("spec", "owner") == role):
        return copy_with(seen, usable=False)
    if not (role or (database and server.annotation(OWNERSHIP))) and name == application(bootstrap_of(server))[0]:
        return seen
    return _once_applied(seen, database)


def extension(resources: ObservedResources, wanted: Extension) -> Health:
    database = resources.get(DATABASE_PREFIX + wanted.database)
    entries = database.each("status", "extensions") if database else ()
    entry = next((each for each in entries if each.text("name") == wanted.name), None)
    return Health(entry.get("applied") is True, error=entry.text("message")) if entry else Health(ready=False)


def _read(server: Observed, resources: ObservedResources) -> ServerObservation:
    name, namespace = server.metadata.text("name"), server.metadata.text("namespace")
    spec, status = server.at("spec"), server.at("status")
    ready, phase, error = health(server)
    database, owner = application(bootstrap_of(server))
    # The operator renews its certificate authority, and only the expiry date shows that it has.
    authority = status.text("certificates", "serverCASecret")
    expiry = status.text("certificates", "expirations", authority)
    # Its webhook never lets the size go down again.
    storage_gb = operators.gibibytes(spec.text("storage", "size"))
    return ServerObservation(
        engine="postgres",
        available=ready,
        state=phase,
        error=error,
        absent=_never_started(server),
        running=Capacity(running_version(server), storage_gb),
        sent=Capacity(major_of(spec.text("imageName")), storage_gb),
        observed={"endpoint": operators.host(status.text("writeService"), namespace)},
        requested={"endpoint": operators.host(f"{name}-rw", namespace), "port": operators.PORT, "username": owner},
        database=database,
        extras={
            "ca.crt": SecretValue(authority, "ca.crt", expiry and f"{authority} {expiry}"),
            "reader-endpoint": operators.host(f"{name}-ro", namespace) if spec.number("instances") > 1 else "",
            "pooler-endpoint": operators.host(_pooler(server, name, resources), namespace),
        },
        login=_administrator(server, owner, resources),
    )


def running_version(server: Observed) -> str:
    """status.image changes as soon as an upgrade starts, so it is used only before 1.26, which cannot upgrade."""
    return server.text("status", "pgDataImageInfo", "majorVersion") or major_of(server.text("status", "image"))


def is_stopped_for_upgrade(server: Observed) -> bool:
    """The operator starts the Job that runs pg_upgrade once every instance has gone."""
    return server.text("status", "phase") == _UPGRADING and server.number("status", "jobCount") > 0


def _never_started(server: Observed) -> bool:
    """The Job that creates the first instance has failed, and the operator does not start another."""
    gave_up = server.text("status", "phaseReason").startswith("Instance creation failed")
    return gave_up and not server.text("status", "currentPrimary")


def _administrator(server: Observed, owner: str, resources: ObservedResources) -> LoginObservation:
    seen, key = login(server, owner), server.annotation(OWNERSHIP)
    return _once_applied(seen, resources.get(key)) if key else seen


def _once_applied(seen: LoginObservation, database: Observed | None) -> LoginObservation:
    if database and contents.extension_errors(database):
        return seen
    applied, _, error = health(database) if database else Health(ready=False)
    return copy_with(seen, usable=seen.usable and applied, error=seen.error or error)


def _is_replica(server: Observed) -> bool:
    replica = server.at("spec", "replica")
    if replica.has("enabled"):
        return replica.get("enabled") is True
    return replica.text("primary") not in ("", replica.text("self") or server.metadata.text("name"))


def _pooler(server: Observed, name: str, resources: ObservedResources) -> str:
    for pooler in (resources.get(POOLER_KEY),) if server.annotation(OWNER) else resources.of_kind(POOLER.kind):
        if pooler and pooler.text("spec", "cluster", "name") == name and pooler.text("spec", "type") in ("", "rw"):
            return pooler.metadata.text("name")
    return ""


def describe(server: Observed, _: ObservedResources) -> Description:
    return operator_pods.describe(server, has_rolled_out=health(server).ready)


READER = Reader(
    name="cloudnative-pg",
    server_kinds=frozenset({("postgresql.cnpg.io", CLUSTER.kind)}),
    evidence=Evidence.ACKNOWLEDGED,
    read=_read,
    is_replica=_is_replica,
    contents=contents.read,
    writes_connection_secret=False,
)

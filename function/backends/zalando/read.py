"""Reads a postgresql resource, whoever composed it. Its status has only one field."""

from function.api.status import Evidence
from function.backend_api.backend import Reader
from function.backend_api.description import Description
from function.backend_api.objects import Observed, ObservedResources
from function.backend_api.observation import Capacity, Health, LoginObservation, ServerObservation
from function.backends.common import managed, operator_pods, operators, sql_users
from function.backends.zalando import contents, kinds


def health(resource: Observed) -> Health:
    if resource.text("kind") != kinds.POSTGRESQL.kind:
        return managed.health(resource)
    state, name = resource.text("status", "PostgresClusterStatus"), resource.metadata.text("name")
    failed = state.endswith("Failed") or state == "Invalid"
    error = f"{state}; the reason is in the events of postgresql/{name} and the operator's log" if failed else ""
    if resource.annotation(kinds.UPGRADE_FAILED) and (running := running_version(resource)) != sent_version(resource):
        error = (
            f"the upgrade failed, and {running} still runs; the events of postgresql/{name} say why. Revert "
            f"spec.version, or remove that object's annotation {kinds.UPGRADE_FAILED} to try again"
        )
    if resource.get("spec", "numberOfInstances") == 0:
        return Health(False, "numberOfInstances is 0", error)  # The operator calls that Running too.
    return Health(state == "Running", state, error)


def sent_version(server: Observed) -> str:
    return server.text("spec", "postgresql", "version")


def running_version(server: Observed) -> str:
    before, _, succeeded_then = server.annotation(kinds.UPGRADING_FROM).partition("/")
    return before if before and server.annotation(kinds.UPGRADE_SUCCEEDED) == succeeded_then else sent_version(server)


def user(server: Observed, resources: ObservedResources, username: str) -> LoginObservation:
    if not server.has("spec", "users", username):
        return sql_users.LOGINS.read_user(server, resources, username)
    return LoginObservation(usable=health(server).ready)


def _read(server: Observed, resources: ObservedResources) -> ServerObservation:
    name, namespace, spec = server.metadata.text("name"), server.metadata.text("namespace"), server.at("spec")
    ready, state, error = health(server)
    database, _, owner = server.annotation(kinds.APPLICATION).partition("/")
    pooled = spec.get("enableConnectionPooler") if spec.has("enableConnectionPooler") else spec.has("connectionPooler")
    # The operator never shrinks a volume.
    storage_gb = operators.gibibytes(spec.text("volume", "size"))
    return ServerObservation(
        engine="postgres",
        # Every edit shows as Updating, even one of an annotation, or of a cluster that never started.
        available=ready or (state == "Updating" and bool(server.annotation(kinds.HAS_SERVED))),
        state=state,
        error=error,
        running=Capacity(running_version(server), storage_gb),
        sent=Capacity(sent_version(server), storage_gb),
        requested={"endpoint": operators.host(name, namespace), "port": operators.PORT, "username": owner},
        database=database or None,
        extras={
            "reader-endpoint": operators.host(f"{name}-repl", namespace)
            if spec.number("numberOfInstances") > 1
            else "",
            "pooler-endpoint": operators.host(f"{name}-pooler", namespace) if pooled else "",
        },
    )


def describe(server: Observed, _: ObservedResources) -> Description:
    return operator_pods.describe(server, has_rolled_out=health(server).ready)


READER = Reader(
    name="zalando",
    server_kinds=frozenset({("acid.zalan.do", kinds.POSTGRESQL.kind)}),
    evidence=Evidence.UNCONFIRMED,
    read=_read,
    is_replica=lambda server: server.has("spec", "standby"),
    contents=contents.read,
    writes_connection_secret=False,
)

"""Reads an RDSInstance, whoever composed it."""

from function.api.scalars import Engine
from function.api.status import Evidence
from function.backend_api.backend import Reader
from function.backend_api.description import Description
from function.backend_api.objects import Observed, ObservedResources
from function.backend_api.observation import Capacity, Health, LoginObservation, ServerObservation
from function.backends.alibaba_rds import errors
from function.backends.common import managed


def health(instance: Observed) -> Health:
    ready, reason, error = managed.health(instance)
    return Health(ready, reason, errors.readable(error))


def _was_never_made(server: Observed) -> bool:
    return managed.was_never_made(server) and not errors.may_hide_an_instance(managed.health(server).error)


def _read(server: Observed, resources: ObservedResources) -> ServerObservation:
    status, wanted = server.at("status", "atProvider"), server.at("spec", "forProvider")
    ready, reason, error = health(server)
    engine: Engine = "mysql" if wanted.text("engine").lower() == "mysql" else "postgres"
    made = status.get("accountReady")
    gone = "delete the account in the Alibaba Cloud console, and the provider creates a new one"
    return ServerObservation(
        engine=engine,
        available=ready,
        state=status.text("dbInstanceStatus") or reason,
        error=error,
        absent=not status.text("dbInstanceID") and _was_never_made(server),
        identity=status.text("dbInstanceID"),
        provider={key: server.detail(key) for key in ("endpoint", "port", "username")},
        requested={"username": wanted.text("masterUsername")},
        never={
            "endpoint": "the provider reports the address only once, at creation; look it up in the Alibaba Cloud "
            "console and add the key endpoint to the provider's connection Secret",
            "port": "the provider reports the port only at creation, and did not report it; look it up in the Alibaba "
            "Cloud console and set fallback.port in the Composition's input",
        },
        database="postgres" if engine == "postgres" else None,
        # TLS is off until it is switched on in the console.
        sslmode="prefer",
        login=LoginObservation(server.detail("password"), to_be_made=made is False, gone=gone if made is True else ""),
    )


def describe(server: Observed, _: ObservedResources) -> Description:
    """The status has no version, class or disk size, but an instance keeps those that it was created with."""
    identifier, wanted = server.text("status", "atProvider", "dbInstanceID"), server.at("spec", "forProvider")
    if not identifier:
        return Description()
    version = wanted.text("engineVersion")
    capacity = Capacity(
        version if wanted.text("engine").lower() == "mysql" else version.removesuffix(".0"),
        wanted.number("dbInstanceStorageInGB"),
    )
    return Description(identifier, wanted.text("dbInstanceClass"), capacity=capacity)


READER = Reader(
    name="alibaba-rds",
    server_kinds=frozenset({("database.alibaba.crossplane.io", "RDSInstance")}),
    evidence=Evidence.ACKNOWLEDGED,
    read=_read,
)

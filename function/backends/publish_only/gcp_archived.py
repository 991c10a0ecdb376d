"""Reads Cloud SQL under its two earlier providers: provider-gcp's CloudSQLInstance, and provider-jet-gcp's kinds."""

from dataclasses import replace

from function.api.scalars import Engine
from function.api.status import Evidence
from function.backend_api.backend import Reader
from function.backend_api.contents import Contents
from function.backend_api.objects import Observed, ObservedResources
from function.backend_api.observation import LoginObservation, ServerObservation
from function.backend_api.rules import DEFAULT_PORTS
from function.backends.common import managed
from function.frozen import copy_with

_ENGINES: dict[str, Engine] = {"POSTGRES": "postgres", "MYSQL": "mysql"}
_ADMINISTRATORS: dict[Engine, str] = {"postgres": "postgres", "mysql": "root"}
_GONE = (
    "the provider reports the password only when it creates the instance; set a new one with gcloud sql users "
    "set-password, and name a Secret that holds it under Publish.mapping.password"
)
_NO_USER = "no User of this instance has a passwordSecretRef; compose one"


def _read(server: Observed, resources: ObservedResources) -> ServerObservation:
    status, wanted = server.at("status", "atProvider"), server.at("spec", "forProvider")
    ready, reason, error = managed.health(server)
    engine = _ENGINES.get(wanted.text("databaseVersion").partition("_")[0])
    addresses = {each.text("type"): each.text("ipAddress") for each in status.each("ipAddresses")}
    is_private = wanted.text("settings", "ipConfiguration", "privateNetwork") or "PRIVATE" in addresses
    return ServerObservation(
        engine=engine,
        available=ready,
        state=status.text("state") or reason,
        error=error,
        identity=status.text("serviceAccountEmailAddress"),
        observed={"endpoint": addresses.get("PRIVATE" if is_private else "PRIMARY", "")},
        # The provider publishes the username root even for SQL Server, which has no such login.
        requested={"port": str(DEFAULT_PORTS[engine]), "username": _ADMINISTRATORS[engine]} if engine else {},
        never={"username": "the engine is not known; give the sources of username and port under Publish.mapping"},
        extras={"ca.crt": server.detail("serverCACertificateCert"), "connection-name": status.text("connectionName")},
        login=LoginObservation(server.detail("password"), gone=_GONE),
    )


READER = Reader(
    name="gcp-cloudsql",
    server_kinds=frozenset({("database.gcp.crossplane.io", "CloudSQLInstance")}),
    evidence=Evidence.UNCONFIRMED,
    read=_read,
    is_replica=lambda server: server.text("spec", "forProvider", "masterInstanceName") != "",
    gives_way=True,
)


def jet_reader(upjet: Reader) -> Reader:
    """provider-jet-gcp has the upjet provider's kinds, but publishes a root password that only SQL Server gets."""

    def read(server: Observed, resources: ObservedResources) -> ServerObservation:
        seen = upjet.read(server, resources)
        return copy_with(seen, login=copy_with(seen.login, error=_NO_USER)) if seen.login.error else seen

    def contents(server: Observed, resources: ObservedResources) -> Contents:
        found = upjet.contents(server, resources) if upjet.contents else Contents()
        return copy_with(found, logins=found.logins and [each for each in found.logins if not each.built_in])

    kinds = frozenset({("sql.gcp.jet.crossplane.io", "DatabaseInstance")})
    return replace(upjet, server_kinds=kinds, read=read, contents=contents, gives_way=True)

"""Reads a flexible server.

The status has no port. MySQL's connection details hold only the password. PostgreSQL's have the username as
`login@server`, which a flexible server rejects.
"""

from typing import Any

from function.api.scalars import Engine
from function.api.status import Evidence
from function.backend_api.backend import Reader
from function.backend_api.contents import Contents
from function.backend_api.description import Description
from function.backend_api.names import CREATE_PENDING, OWNER, RELEASED
from function.backend_api.objects import Fields, Observed, ObservedResources
from function.backend_api.observation import Capacity, LoginObservation, ServerObservation
from function.backend_api.rules import DEFAULT_PORTS, major_version
from function.backends.azure import kinds
from function.backends.azure.decide import pooler
from function.backends.common import cloud_pooler, companions, managed, promoted

_ENTRA_ONLY = (
    "The server accepts only Microsoft Entra logins. Turn PostgreSQL authentication on for it in Azure or, if the "
    "Composition sets authentication.passwordAuthEnabled, there"
)


def _read(server: Observed, resources: ObservedResources) -> ServerObservation:
    status = server.at("status", "atProvider")
    ready, reason, error = managed.health(server)
    engine = _engine(server)
    databases = [
        each
        for each in companions.of(server, resources, kinds.DATABASE_KINDS[engine], companions.DATABASE)
        if _names(each, server, "serverId", "serverName")
    ]
    login = LoginObservation(
        server.detail("attribute.administrator_password") or server.detail("password"),
        found_existing=managed.found_existing(server),
        barred=_ENTRA_ONLY if status.get("authentication", "passwordAuthEnabled") is False else "",
    )
    if server.annotation(companions.AWAITS_DATABASE):
        login = companions.awaiting_database(login, databases)
    readers = (
        each.text("status", "atProvider", "fqdn")
        for each in companions.of(server, resources, kinds.SERVER_KIND, companions.REPLICA)
        if _is_replica(each) and companions.is_ready(each) and _names(each, server, "sourceServerId")
        if not promoted.is_promoted(each, shows_promotion)
    )
    return ServerObservation(
        engine=engine,
        available=ready,
        state=reason,
        error=error,
        absent=managed.was_never_made(server),
        identity=status.text("id").lower(),
        created_at=server.annotation(CREATE_PENDING),
        running=_capacity(status, engine),
        sent=_capacity(server.at("spec", "forProvider"), engine),
        observed={"endpoint": status.text("fqdn"), "username": status.text("administratorLogin")},
        provider={"endpoint": server.detail("endpoint"), "port": server.detail("port")},
        requested={
            "port": str(DEFAULT_PORTS[engine]),
            "username": _asked(server, "administratorLogin") if _asked(server, "createMode") in ("", "Default") else "",
        },
        database=companions.external_name(databases[0]) if len(databases) == 1 else None,
        extras={"reader-endpoint": next(readers, ""), **_pooler(server, resources)},
        login=login,
    )


def _pooler(server: Observed, resources: ObservedResources) -> dict[str, str]:
    is_on = pooler.is_on(resources) and server.annotation(OWNER)
    return cloud_pooler.keys(server.text("status", "atProvider", "fqdn"), pooler.PORT) if is_on else {}


def identifiers(server: Observed, resources: ObservedResources) -> dict[str, Any]:
    listed = ((key, resources.get(key)) for key in resources.listed(companions.REPLICA))
    replicas = ((key, each) for key, each in listed if each and not each.annotation(RELEASED))
    return {
        "id": server.text("status", "atProvider", "id"),
        "resourceGroup": server.text("spec", "forProvider", "resourceGroupName"),
        "replicaIds": {key: id_ for key, each in replicas if (id_ := each.text("status", "atProvider", "id"))},
    }


def _contents(server: Observed, resources: ObservedResources) -> Contents:
    """Include databases whose reference is not resolved yet, so that the order of resolution does not matter."""
    fields = ("serverId", "serverName")
    return Contents(
        databases=[
            companions.database(each)
            for each in companions.of(server, resources, kinds.DATABASE_KINDS[_engine(server)], "")
            if _names(each, server, *fields) or not any(_asked(each, field) for field in fields)
        ]
    )


def _engine(server: Observed) -> Engine:
    return "mysql" if server.text("apiVersion").startswith("dbformysql.") else "postgres"


def _is_replica(server: Observed) -> bool:
    return _asked(server, "createMode") == "Replica" and _asked(server, "replicationRole") != "None"


def shows_promotion(replica: Observed) -> bool:
    """The provider reads the role only for MySQL. For PostgreSQL it repeats what the spec asked for."""
    return replica.text("status", "atProvider", "replicationRole") in ("None", "Source")


def _capacity(fields: Fields, engine: Engine) -> Capacity:
    disk = fields.number(*kinds.DISK_FIELDS[engine]) // kinds.DISK_UNITS_PER_GB[engine]
    return Capacity(major_version(engine, fields.text("version")), disk)


def _asked(resource: Observed, field: str) -> str:
    return resource.text("spec", "forProvider", field) or resource.text("spec", "initProvider", field)


def _names(companion: Observed, server: Observed, *fields: str) -> bool:
    """Whether one of the fields has the server's name or resource ID."""
    name = companions.external_name(server).lower()
    return any(_asked(companion, field).rpartition("/")[2].lower() == name for field in fields)


def describe(server: Observed, _: ObservedResources) -> Description:
    status = server.at("status", "atProvider")
    return Description(status.text("id"), status.text("skuName"))


READER = Reader(
    name="azure",
    server_kinds=frozenset((group, kinds.SERVER_KIND) for group in kinds.GROUPS),
    evidence=Evidence.ECHOED,
    read=_read,
    is_replica=_is_replica,
    contents=_contents,
)

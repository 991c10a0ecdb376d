"""Reads Azure's single Server, the kind before FlexibleServer. Its gateway needs the username as login@server."""

from function.api.scalars import Engine
from function.api.status import Evidence
from function.backend_api.backend import Reader
from function.backend_api.contents import Contents
from function.backend_api.objects import Observed, ObservedResources
from function.backend_api.observation import LoginObservation, ServerObservation
from function.backend_api.rules import DEFAULT_PORTS
from function.backends.common import companions, managed

_ENGINES: dict[str, Engine] = {"dbforpostgresql": "postgres", "dbformysql": "mysql", "dbformariadb": "mariadb"}


def _read(server: Observed, resources: ObservedResources) -> ServerObservation:
    status = server.at("status", "atProvider")
    ready, reason, error = managed.health(server)
    engine = _ENGINES[server.text("apiVersion").partition(".")[0]]
    login, host = status.text("administratorLogin"), status.text("fqdn")
    return ServerObservation(
        engine=engine,
        available=ready,
        state=reason,
        error=error,
        identity=status.text("id").lower(),
        observed={"endpoint": host, "username": f"{login}@{host.partition('.')[0]}" if login and host else ""},
        provider={key: server.detail(key) for key in ("endpoint", "port", "username")},
        requested={"port": str(DEFAULT_PORTS[engine])},
        login=LoginObservation(
            server.detail("attribute.administrator_login_password") or server.detail("password"),
            found_existing=managed.found_existing(server),
        ),
    )


def _contents(server: Observed, resources: ObservedResources) -> Contents:
    names = ("", companions.external_name(server))
    databases = companions.of(server, resources, "Database", "")
    return Contents(
        databases=[companions.database(each) for each in databases if companions.known(each, "serverName") in names]
    )


READER = Reader(
    name="azure",
    server_kinds=frozenset(
        (f"{service}.azure.{scope}upbound.io", "Server") for service in _ENGINES for scope in ("", "m.")
    ),
    evidence=Evidence.ECHOED,
    read=_read,
    contents=_contents,
    is_replica=lambda server: companions.known(server, "createMode") == "Replica",
    gives_way=True,
)

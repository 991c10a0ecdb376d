"""Reads the Instance of provider-upjet-alibabacloud. It has no login of its own, and no connection details."""

from function.api.scalars import Engine
from function.api.status import Evidence
from function.backend_api.backend import Reader
from function.backend_api.contents import Contents, Login
from function.backend_api.objects import Observed, ObservedResources
from function.backend_api.observation import LoginObservation, ServerObservation
from function.backends.common import companions, managed
from function.frozen import copy_with

_ENGINES: dict[str, Engine] = {"postgresql": "postgres", "mysql": "mysql", "mariadb": "mariadb"}
_NO_ACCOUNT = "no Account of this instance is composed; compose one with an accountPasswordSecretRef"
_GROUPS = ("rds.alibabacloud.crossplane.io", "rds.alibabacloud.m.crossplane.io")


def _read(server: Observed, resources: ObservedResources) -> ServerObservation:
    status = server.at("status", "atProvider")
    ready, reason, error = managed.health(server)
    engine = _ENGINES.get(companions.known(server, "engine").lower())
    # An Account's reference to its instance is resolved only once that is ready.
    login = LoginObservation(usable=False, error=_NO_ACCOUNT if ready else "")
    return ServerObservation(
        engine=engine,
        available=ready,
        state=status.text("status") or reason,
        error=error,
        identity=status.text("id"),
        observed={"endpoint": status.text("connectionString"), "port": status.text("port")},
        never={"endpoint": "the instance has no private address; compose a Connection, and map its connectionString"},
        sslmode="require" if companions.known(server, "sslAction") in ("Open", "Update") else "prefer",
        login=login,
    )


def _contents(server: Observed, resources: ObservedResources) -> Contents:
    databases = _inside(server, resources, "Database", "instanceId")
    return Contents(
        [_login(each) for each in _inside(server, resources, "Account", "dbInstanceId")],
        [copy_with(companions.database(each), name=companions.known(each, "dataBaseName")) for each in databases],
    )


def _login(account: Observed) -> Login:
    ready, _, error = managed.health(account)
    seen = LoginObservation(
        account.detail("attribute.account_password"),
        usable=ready and not error,
        found_existing=managed.found_existing(account),
        error=error,
    )
    return Login(companions.known(account, "accountName"), seen, resource=account.annotation(companions.RESOURCE_NAME))


def _inside(server: Observed, resources: ObservedResources, kind: str, field: str) -> list[Observed]:
    """Include resources whose reference is not resolved yet, so that the order of resolution does not matter."""
    ours = ("", server.text("status", "atProvider", "id") or server.annotation(managed.EXTERNAL_NAME))
    return [each for each in companions.of(server, resources, kind, "") if companions.known(each, field) in ours]


READER = Reader(
    name="alibaba-rds",
    server_kinds=frozenset((group, "Instance") for group in _GROUPS),
    evidence=Evidence.ECHOED,
    read=_read,
    contents=_contents,
    gives_way=True,
)

"""Reads a nested XR from its connection details, accepting the usual names for each key."""

from function.api.scalars import Engine
from function.api.status import Evidence
from function.backend_api import composites
from function.backend_api.backend import Reader
from function.backend_api.objects import Observed, ObservedResources
from function.backend_api.observation import LoginObservation, ServerObservation
from function.backend_api.rules import DEFAULT_PORTS
from function.backends.common import managed

_SPELLINGS = {
    "endpoint": ("endpoint", "host", "address"),
    "port": ("port",),
    "username": ("username", "user"),
    "password": ("password",),
}
_ENGINES: dict[str, Engine] = {
    **dict.fromkeys(("postgres", "postgresql", "aurora-postgresql"), "postgres"),
    **dict.fromkeys(("mysql", "aurora-mysql"), "mysql"),
    "mariadb": "mariadb",
}
# Keyed by the start of the API group of one of the nested XR's resources.
_GROUP_ENGINES: dict[str, Engine] = {
    **dict.fromkeys(("dbforpostgresql.", "postgresql.cnpg.io", "acid.zalan.do"), "postgres"),
    "dbformysql.": "mysql",
}
_FIXED_PORT = ("dbforpostgresql.", "dbformysql.", "sql.gcp.", "postgresql.cnpg.io", "acid.zalan.do")
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")


def _read(xr: Observed, resources: ObservedResources) -> ServerObservation:
    ready, reason, error = managed.health(xr)
    kinds = composites.composed_kinds(xr)
    groups = sorted(group for group, _ in kinds)
    engine = _engine(xr, groups)
    values = {key: next(filter(None, map(xr.detail, names)), "") for key, names in _SPELLINGS.items()}
    if any(kind == "FlexibleServer" for _, kind in kinds):
        # Its provider publishes login@server, which a flexible server rejects.
        values["username"] = values["username"].partition("@")[0]
    has = ", ".join(sorted(xr.detail_keys())) or "none"
    never = {
        key: f"the nested XR has no connection detail {' or '.join(names)} (it has {has}); have its Composition "
        f"publish one, or give the source under Publish.mapping.{key}"
        for key, names in _SPELLINGS.items()
    }
    has_fixed_port = any(group.startswith(_FIXED_PORT) for group in groups)
    return ServerObservation(
        engine=engine,
        available=ready,
        state=reason,
        error=error,
        provider={key: text for key, text in values.items() if key != "password"},
        requested={"port": str(DEFAULT_PORTS[engine]) if engine and has_fixed_port else ""},
        never=never,
        database=xr.detail("database") or xr.detail("dbname") or ("postgres" if engine == "postgres" else None),
        sslmode=xr.detail("sslmode") if xr.detail("sslmode") in _SSL_MODES else "prefer",
        extras={key: xr.detail(key) for key in ("ca.crt", "reader-endpoint", "pooler-endpoint")},
        login=LoginObservation(values["password"]),
    )


def _engine(xr: Observed, groups: list[str]) -> Engine | None:
    stated = (
        xr.detail("type"),
        xr.detail("engine"),
        xr.text("spec", "engine"),
        xr.text("spec", "parameters", "engine"),
    )
    engines = [_ENGINES[word.lower()] for word in stated if word.lower() in _ENGINES]
    engines += [engine for start, engine in _GROUP_ENGINES.items() if any(each.startswith(start) for each in groups)]
    return next(iter(engines), None)


READER = Reader(
    name="custom",
    server_kinds=frozenset({composites.ANY_COMPOSITE}),
    evidence=Evidence.UNCONFIRMED,
    read=_read,
    gives_way=True,
)

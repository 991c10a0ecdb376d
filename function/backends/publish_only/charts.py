"""Derives the Service, the logins and their Secret from the values of the known Helm charts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from function.api.scalars import Engine
from function.backend_api.objects import Fields

_FROM_ELSEWHERE = "{{"
_LONGEST_NAME = 63


class UnreadableError(Exception):
    """The Release has a value that may change the Service or the login in a way that the function cannot predict."""


class Values:
    """A Release's `values`, overridden by its `set`."""

    def __init__(self, for_provider: Fields) -> None:
        self._for_provider = for_provider
        self._set = {each.text("name"): _as_set(each) for each in for_provider.each("set")}

    def text(self, path: str, default: str = "") -> str:
        value = self._set.get(path, self._for_provider.get("values", *path.split(".")))
        if value is None:
            return default
        text = str(value).lower() if isinstance(value, bool) else str(value)
        if _FROM_ELSEWHERE in text:
            raise UnreadableError(f"takes {path} from a template or another object")
        return text

    def refuse(self, *paths: str) -> None:
        """Reject anything that may hide a value, and these paths, which only some versions of the chart respect."""
        for field in filter(self._for_provider.each, ("valuesFrom", "patchesFrom")):
            raise UnreadableError(f"has {field}")
        if listed := [name for name, text in self._set.items() if "," in text and "=" in text]:
            raise UnreadableError(f"sets several values at once under {listed[0]}")
        for path in paths:
            if self.text(path) not in ("", "false"):
                raise UnreadableError(f"sets {path}")


def _as_set(entry: Fields) -> str:
    return _FROM_ELSEWHERE if entry.has("valueFrom") else entry.text("value")


class Installed(NamedTuple):
    service: str
    port: str
    secret: str
    """The chart's own Secret, which it does not create if it is given an existing one."""
    existing_secret: str
    administrator: tuple[str, str] | None
    """A username, and the Secret's key for its password."""
    user: tuple[str, str] | None
    database: str
    is_standby: bool = False


class Chart(NamedTuple):
    publishers: Sequence[str]
    """The last part of the repository's address, which is the same on a mirror."""
    name: str
    since: tuple[int, int]
    """The minimum version. Earlier versions name their values differently."""
    engine: Engine
    read: Callable[[Values, str], Installed]
    """Takes the values, and the name from which the chart derives the names of its objects."""

    def installed(self, values: Values, release: str) -> Installed:
        values.refuse("namespaceOverride")
        name = values.text("nameOverride") or self.name
        full_name = values.text("fullnameOverride") or (release if name in release else f"{release}-{name}")
        return self.read(values, _shortened(full_name))


def _shortened(name: str) -> str:
    return name[:_LONGEST_NAME].removesuffix("-")


def _primary(values: Values, name: str) -> str:
    values.refuse("primary.name")
    return _shortened(f"{name}-primary") if values.text("architecture") == "replication" else name


def _bitnami_postgresql(values: Values, name: str) -> Installed:
    def auth(path: str) -> str:
        return values.text(f"global.postgresql.auth.{path}") or values.text(f"auth.{path}")

    values.refuse("global.postgresql.fullnameOverride", "ldap.enabled")
    if values.text("primary.service.enabled") == "false":
        raise UnreadableError("turns off primary.service")
    existing, username = auth("existingSecret"), auth("username")
    administrator = "postgres", (existing and auth("secretKeys.adminPasswordKey")) or "postgres-password"
    user = username, (existing and auth("secretKeys.userPasswordKey")) or "password"
    port = values.text("global.postgresql.service.ports.postgresql") or values.text("primary.service.ports.postgresql")
    return Installed(
        _primary(values, name),
        port or "5432",
        name,
        existing,
        None if values.text("auth.enablePostgresUser") == "false" else administrator,
        None if username in ("", "postgres") else user,
        auth("database"),
        is_standby=values.text("primary.standby.enabled") == "true",
    )


def _bitnami_mysql_family(prefix: str) -> Callable[[Values, str], Installed]:
    def read(values: Values, name: str) -> Installed:
        values.refuse("primary.service.port")
        username = values.text("auth.username")
        has_database = prefix == "mariadb" or values.text("auth.createDatabase") != "false"
        return Installed(
            _primary(values, name),
            values.text("primary.service.ports.mysql") or "3306",
            name,
            values.text("auth.existingSecret"),
            ("root", f"{prefix}-root-password"),
            None if username in ("", "root") else (username, f"{prefix}-password"),
            values.text("auth.database", "my_database") if has_database else "",
        )

    return read


def _cloudpirates_postgres(values: Values, name: str) -> Installed:
    """Its `auth.username` renames the superuser, whose database has the same name unless one is given."""
    values.refuse("customUser.name", "customUser.existingSecret")
    existing, username = values.text("auth.existingSecret"), values.text("auth.username") or "postgres"
    return Installed(
        name,
        values.text("service.port") or "5432",
        name,
        existing,
        (username, (existing and values.text("auth.secretKeys.adminPasswordKey")) or "postgres-password"),
        None,
        values.text("auth.database") or username,
        is_standby=values.text("replication.enabled") == "true" and values.text("replication.primary.host") != "",
    )


_BITNAMI = ("bitnami", "bitnamicharts")
CHARTS = (
    Chart(_BITNAMI, "postgresql", (11, 3), "postgres", _bitnami_postgresql),
    Chart(_BITNAMI, "mysql", (9, 0), "mysql", _bitnami_mysql_family("mysql")),
    Chart(_BITNAMI, "mariadb", (11, 0), "mariadb", _bitnami_mysql_family("mariadb")),
    Chart(("cloudpirates",), "postgres", (0, 13), "postgres", _cloudpirates_postgres),
)

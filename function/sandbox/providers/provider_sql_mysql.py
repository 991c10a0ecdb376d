"""provider-sql's MySQL kinds. A simulated server knows a login by its name alone, whatever its host."""

import re
from weakref import WeakKeyDictionary

from function.sandbox.kube import Object
from function.sandbox.providers.catalog import Catalog
from function.sandbox.providers.provider_sql_client import (
    Connection,
    SqlClient,
    generate_password,
    required,
    wanted_password,
)
from function.sandbox.providers.resource import Details, Observation, Reference, Resource
from function.sandbox.sql import SqlError, SqlServer

_ESCAPES = {"0": "\0", "b": "\b", "n": "\n", "r": "\r", "t": "\t", "Z": "\x1a", "%": "\\%", "_": "\\_"}
_DATABASE_SETTINGS = {"defaultCharacterSet": "utf8mb4", "defaultCollation": "utf8mb4_0900_ai_ci"}
_PLUGINS: WeakKeyDictionary[SqlServer, dict[str, Object]] = WeakKeyDictionary()
"""The logins that were given a plugin in place of a password."""


class MySqlClient(SqlClient):
    postgres = False


class UserClient(MySqlClient):
    def look(self, resource: Resource, connection: Connection) -> Observation:
        if _username(resource.external_name) not in connection.server.logins():
            return Observation(exists=False)
        plugin = resource.for_provider.get("authenticationPlugin")
        # The real provider also shows a password plugin once the spec names one, with its hash.
        present = self._plugins(connection).get(_username(resource.external_name)) if plugin else None
        resource.at_provider = {"authenticationPlugin": present} if present else {}
        return Observation(True, up_to_date=present == plugin if plugin else not wanted_password(resource)[1])

    def add(self, resource: Resource, connection: Connection) -> Details:
        if len(_username(resource.external_name)) > (80 if connection.server.engine == "mariadb" else 32):
            raise SqlError("Error 1470 (HY000): String is too long for user name")
        if resource.for_provider.get("authenticationPlugin"):
            return self._identify_with_plugin("CREATE", resource, connection)
        return self._identify("CREATE", resource, connection, wanted_password(resource)[0] or generate_password())

    def change(self, resource: Resource, connection: Connection) -> Details | None:
        if resource.for_provider.get("authenticationPlugin"):
            return self._identify_with_plugin("ALTER", resource, connection)
        password = self.changed_password(resource)
        return self._identify("ALTER", resource, connection, password) if password else None

    def remove(self, resource: Resource, connection: Connection) -> None:
        username, catalog = _username(resource.external_name), Catalog.of(connection.server)
        _run(connection, f"DROP USER IF EXISTS {_account(resource.external_name)}")
        connection.server.drop_login(username)
        catalog.privileges = {key: held for key, held in catalog.privileges.items() if key[0] != username}

    @staticmethod
    def _plugins(connection: Connection) -> dict[str, Object]:
        return _PLUGINS.setdefault(connection.server, {})

    def _identify_with_plugin(self, verb: str, resource: Resource, connection: Connection) -> Details:
        username, plugin = _username(resource.external_name), resource.for_provider["authenticationPlugin"]
        hashed = f" AS {_string(plugin['authString'])}" if plugin.get("authString") else ""
        statement = f"USER {_account(resource.external_name)} IDENTIFIED WITH {_name(plugin['name'])}{hashed}"
        _run(connection, f"{verb} {statement}")
        if username not in connection.server.logins() or connection.server.accepts(
            username, connection.server.logins()[username]
        ):
            # A server in memory has merely recorded the statement.
            connection.server.set_login(username, generate_password())
        self._plugins(connection)[username] = dict(plugin)
        resource.at_provider = {"authenticationPlugin": dict(plugin)}
        return connection.details(username, "")

    def _identify(self, verb: str, resource: Resource, connection: Connection, password: str) -> Details:
        username, stored = _username(resource.external_name), _as_the_server_reads(password)
        _run(connection, f"{verb} USER {_account(resource.external_name)} IDENTIFIED BY {_string(stored)}")
        connection.server.set_login(username, stored)
        self._plugins(connection).pop(username, None)
        return connection.details(username, password)


class DatabaseClient(MySqlClient):
    def look(self, resource: Resource, connection: Connection) -> Observation:
        if resource.external_name not in connection.server.databases():
            return Observation(exists=False)
        unset = {key: value for key, value in _DATABASE_SETTINGS.items() if key not in resource.for_provider}
        return Observation(True, late_initialized={"spec": {"forProvider": unset}} if unset else None)

    def add(self, resource: Resource, connection: Connection) -> None:
        spec, statement = resource.for_provider, f"CREATE DATABASE {_name(resource.external_name)}"
        for field, clause in (("defaultCharacterSet", "CHARACTER SET"), ("defaultCollation", "COLLATE")):
            if spec.get(field):
                statement += f" {clause} {_string(spec[field])}"
        _run(connection, statement)
        connection.server.create_database(resource.external_name, None)

    def remove(self, resource: Resource, connection: Connection) -> None:
        _run(connection, f"DROP DATABASE IF EXISTS {_name(resource.external_name)}")
        connection.server.drop_database(resource.external_name)


class GrantClient(MySqlClient):
    references = (Reference("user", "User"), Reference("database", "Database"))

    def look(self, resource: Resource, connection: Connection) -> Observation:
        held = Catalog.of(connection.server).privileges.get(_key(resource))
        if not held:
            return Observation(exists=False)
        resource.at_provider = {"privileges": sorted("ALL PRIVILEGES" if each == "ALL" else each for each in held)}
        return Observation(True, up_to_date=held == _privileges(resource))

    def add(self, resource: Resource, connection: Connection) -> None:
        if _key(resource)[0] not in connection.server.logins():
            raise SqlError("Error 1410 (42000): You are not allowed to create a user with GRANT")
        self._hold(resource, connection, _privileges(resource))

    def remove(self, resource: Resource, connection: Connection) -> None:
        held = Catalog.of(connection.server).privileges[_key(resource)]
        self._hold(resource, connection, held - _privileges(resource))

    @staticmethod
    def _hold(resource: Resource, connection: Connection, wanted: frozenset[str]) -> None:
        privileges, key = Catalog.of(connection.server).privileges, _key(resource)
        target = ".".join(part if part == "*" else _name(part) for part in key[1:])
        account, held = _account(resource.for_provider["user"]), privileges.get(key, frozenset())
        if surplus := held - wanted:
            _run(connection, f"REVOKE {', '.join(sorted(surplus))} ON {target} FROM {account}")
            privileges[key] = held & wanted
        if missing := wanted - held:
            listed = ", ".join(sorted(missing - {"GRANT OPTION"})) or "USAGE"
            option = " WITH GRANT OPTION" if "GRANT OPTION" in missing else ""
            _run(connection, f"GRANT {listed} ON {target} TO {account}{option}")
        privileges[key] = wanted


def _run(connection: Connection, statement: str) -> None:
    connection.server.execute(statement, username=connection.username)


def _name(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def _string(text: str) -> str:
    return "'" + text.replace("\\", "\\\\").replace("'", "''") + "'"


def _username(account: str) -> str:
    return account.partition("@")[0]


def _account(account: str) -> str:
    username, _, host = account.partition("@")
    return f"{_string(username)}@{_string(host or '%')}"


def _as_the_server_reads(password: str) -> str:
    """The real provider does not escape backslashes, so the server reads them as escapes."""

    def unescape(match: re.Match[str]) -> str:
        if match[1] in ("", "'"):
            raise SqlError("Error 1064 (42000): You have an error in your SQL syntax")
        return _ESCAPES.get(match[1], match[1])

    return re.sub(r"\\(.?)", unescape, password, flags=re.DOTALL)


def _key(resource: Resource) -> tuple[str, str, str]:
    spec = resource.for_provider
    return _username(required(resource, "user")), spec.get("database") or "*", spec.get("table") or "*"


def _privileges(resource: Resource) -> frozenset[str]:
    given = resource.for_provider.get("privileges") or ()
    if not given or not all(re.fullmatch(r"[A-Z_ ]+", each) for each in given):
        raise SqlError("Error 1064 (42000): privileges must be upper-case names, without a list of columns")
    return frozenset("ALL" if each == "ALL PRIVILEGES" else each for each in given)

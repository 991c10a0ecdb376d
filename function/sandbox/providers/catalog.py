"""Administers a PostgreSQL server through `SqlServer`, which can run statements but cannot query.

Each change runs as SQL, so that a real server checks and obeys it, and is then entered in the server's `Catalog`,
which answers what a provider would select. A server in memory checks nothing, so the refusals that decide the order
of work are repeated here.
"""

import copy
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from function.sandbox.sql import SqlError, SqlServer

ATTRIBUTES = ("SUPERUSER", "INHERIT", "CREATEDB", "CREATEROLE", "LOGIN", "REPLICATION", "BYPASSRLS")
_PREDEFINED_ROLES = frozenset(
    {"pg_read_all_data", "pg_write_all_data", "pg_monitor", "pg_read_all_stats", "pg_signal_backend", "pg_maintain"}
)
_REQUIRED_EXTENSION = {"earthdistance": "cube", "postgis_raster": "postgis", "postgis_topology": "postgis"}


@dataclass
class Role:
    attributes: dict[str, bool] = field(default_factory=lambda: {each: each == "INHERIT" for each in ATTRIBUTES})
    password: str = field(default="", repr=False)
    connection_limit: int = -1
    member_of: dict[str, bool] = field(default_factory=dict)
    """Each role that it belongs to, and whether with the admin option."""
    settings: dict[str, str] = field(default_factory=dict)


@dataclass
class Catalog:
    """What a server holds besides its logins and databases."""

    roles: dict[str, Role] = field(default_factory=dict)
    schemas: set[tuple[str, str]] = field(default_factory=set)
    privileges: dict[tuple[str, str, str], frozenset[str]] = field(default_factory=dict)
    """By grantee, database and object."""
    extensions: set[tuple[str, str]] = field(default_factory=set)
    """As database and name."""
    extension_refusal: Callable[[str], str] = lambda _: ""
    """Returns the reason why the server's cloud would reject an extension, or an empty string."""

    @staticmethod
    def of(server: SqlServer) -> "Catalog":
        if server not in _CATALOGS:
            _CATALOGS[server] = Catalog()
        return _CATALOGS[server]


_CATALOGS: WeakKeyDictionary[SqlServer, Catalog] = WeakKeyDictionary()


@dataclass(frozen=True)
class Backup:
    """The roles and the databases' names and owners. Tables are not copied."""

    roles: dict[str, Role] = field(default_factory=dict)
    databases: dict[str, str | None] = field(default_factory=dict)


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    return "E'" + text.replace("\\", "\\\\").replace("'", "''") + "'"


def clauses(attributes: dict[str, bool]) -> list[str]:
    return [each if attributes[each] else f"NO{each}" for each in ATTRIBUTES if each in attributes]


class Postgres:
    """A session of one login. Any method may raise `SqlError`."""

    def __init__(self, server: SqlServer, username: str) -> None:
        self.server = server
        self.username = username
        self.catalog = Catalog.of(server)

    @classmethod
    def as_superuser(cls, server: SqlServer) -> "Postgres":
        """Take charge of a new server as `postgres`.

        `SqlServer` can make only an admin. Joining each role that it creates lets it do a superuser's work, except
        for granting predefined roles and superuser attributes: for those a real server needs the superuser already.
        """
        server.set_login("postgres", secrets.token_hex(16), admin=True)
        session = cls(server, "postgres")
        session.run("ALTER ROLE postgres SET createrole_self_grant = 'set, inherit'")
        session._existing("postgres").attributes["SUPERUSER"] = True
        return session

    def run(self, statement: str, database: str | None = None) -> None:
        self.server.execute(statement, username=self.username, database=database)

    def databases(self) -> dict[str, str | None]:
        return self.server.databases()

    def role_names(self) -> set[str]:
        owners = {owner for owner in self.databases().values() if owner}
        return {*self.catalog.roles, *self.server.logins(), *owners}

    def role(self, name: str) -> Role | None:
        """Return the role, also if it was made by other means or came with a cloud's snapshot."""
        if name not in self.catalog.roles and name in self.role_names():
            password = self.server.logins().get(name)
            role = self.catalog.roles[name] = Role(password=password or "")
            role.attributes["LOGIN"] = password is not None
        return self.catalog.roles.get(name)

    def create_role(self, name: str, attributes: dict[str, bool]) -> None:
        if name in ("public", "none") or name.startswith("pg_"):
            raise SqlError(f'role name "{name}" is reserved')
        self.run(f"CREATE ROLE {identifier(name)} {' '.join(clauses(attributes))}")
        self.catalog.roles[name] = Role()
        self.catalog.roles[name].attributes |= attributes

    def ensure_role(self, name: str, attributes: dict[str, bool]) -> bool:
        """Create the role or alter the attributes that differ. Returns whether anything changed."""
        role = self.role(name)
        if role is None:
            self.create_role(name, attributes)
            return True
        changed = {key: value for key, value in attributes.items() if role.attributes[key] != value}
        if changed:
            self.run(f"ALTER ROLE {identifier(name)} {' '.join(clauses(changed))}")
            role.attributes |= changed
        if "LOGIN" in changed:
            self._show_login(name, role)
        return bool(changed)

    def set_password(self, name: str, password: str) -> bool:
        """Set the password, or remove it if empty. Returns whether it differed."""
        role = self._existing(name)
        shown = not (password and role.attributes["LOGIN"]) or self.server.logins().get(name) == password
        if role.password == password and shown:
            return False
        self.run(f"ALTER ROLE {identifier(name)} PASSWORD {literal(password) if password else 'NULL'}")
        role.password = password
        self._show_login(name, role)
        return True

    def limit_connections(self, name: str, limit: int) -> None:
        role = self._existing(name)
        if role.connection_limit != limit:
            self.run(f"ALTER ROLE {identifier(name)} CONNECTION LIMIT {int(limit)}")
            role.connection_limit = limit

    def configure(self, name: str, settings: dict[str, str]) -> None:
        """Replace the role's configuration parameters. Commas separate the items of a list."""
        role = self._existing(name)
        if role.settings != settings:
            statements = [f"ALTER ROLE {identifier(name)} RESET ALL"]
            for key, value in settings.items():
                items = ", ".join(literal(item.strip()) for item in value.split(","))
                statements.append(f"ALTER ROLE {identifier(name)} SET {identifier(key)} = {items}")
            self.run("; ".join(statements))
            role.settings = dict(settings)

    def drop_role(self, name: str) -> None:
        if not self.role(name):
            return
        if name in self.databases().values() or any(grantee == name for grantee, _, _ in self.catalog.privileges):
            raise SqlError(f'role "{name}" cannot be dropped because some objects depend on it')
        self.run(f"DROP ROLE IF EXISTS {identifier(name)}")
        self.server.drop_login(name)
        del self.catalog.roles[name]
        for role in self.catalog.roles.values():
            role.member_of.pop(name, None)

    def join(self, name: str, group: str, *, admin: bool = False, inherit: bool | None = None) -> None:
        role = self._existing(name)
        if group not in _PREDEFINED_ROLES:
            self._existing(group)
        options = ["ADMIN OPTION"] * admin + [f"INHERIT {inherit}".upper()] * (inherit is not None)
        self.run(f"GRANT {identifier(group)} TO {identifier(name)}{' WITH ' * bool(options)}{', '.join(options)}")
        role.member_of[group] = admin

    def leave(self, name: str, group: str) -> None:
        self.run(f"REVOKE {identifier(group)} FROM {identifier(name)}")
        self._existing(name).member_of.pop(group, None)

    def create_database(self, name: str, owner: str) -> None:
        self._check_acts_as(owner, f'must be able to SET ROLE "{owner}"')
        self.run(f"CREATE DATABASE {identifier(name)} OWNER {identifier(owner)}")
        self.server.create_database(name, owner)

    def set_owner(self, name: str, owner: str) -> None:
        """Hand over the database. The objects in it keep their owners."""
        if (present := self.databases()[name]) == owner:
            return
        self._check_acts_as(present or self.username, f"must be owner of database {name}")
        self._check_acts_as(owner, f'must be able to SET ROLE "{owner}"')
        self.run(f"ALTER DATABASE {identifier(name)} OWNER TO {identifier(owner)}")
        if self.databases()[name] != owner:
            # Only a server in memory gets here. It has merely recorded the statement, and has no data to lose.
            self.server.drop_database(name)
            self.server.create_database(name, owner)

    def drop_database(self, name: str) -> None:
        self._check_acts_as(self.databases().get(name) or self.username, f"must be owner of database {name}")
        self.run(f"DROP DATABASE IF EXISTS {identifier(name)}")
        self.server.drop_database(name)
        self.catalog.schemas = {schema for schema in self.catalog.schemas if schema[0] != name}
        self.catalog.extensions = {each for each in self.catalog.extensions if each[0] != name}
        self.catalog.privileges = {key: held for key, held in self.catalog.privileges.items() if key[1] != name}

    def create_extension(self, name: str, database: str) -> None:
        if database not in self.databases():
            raise SqlError(f'database "{database}" does not exist')
        if refusal := self.catalog.extension_refusal(name):
            raise SqlError(refusal)
        if (required := _REQUIRED_EXTENSION.get(name)) and (database, required) not in self.catalog.extensions:
            raise SqlError(f'required extension "{required}" is not installed')
        self.run(f"CREATE EXTENSION IF NOT EXISTS {identifier(name)}", database)
        self.catalog.extensions.add((database, name))

    def drop_extension(self, name: str, database: str) -> None:
        self.run(f"DROP EXTENSION IF EXISTS {identifier(name)}", database)
        self.catalog.extensions.discard((database, name))

    def backup(self) -> Backup:
        roles = {name: copy.deepcopy(self._existing(name)) for name in sorted(self.role_names() - {self.username})}
        for name, password in self.server.logins().items():
            if name in roles and roles[name].password and roles[name].attributes["LOGIN"]:
                roles[name].password = password
        return Backup(roles, self.databases())

    def restore(self, backup: Backup) -> None:
        for name, role in backup.roles.items():
            self.ensure_role(name, role.attributes)
            self.set_password(name, role.password)
        for name, role in backup.roles.items():
            for group, admin in role.member_of.items():
                self.join(name, group, admin=admin)
            self.configure(name, role.settings)
        for name, owner in backup.databases.items():
            self.server.create_database(name, owner)

    def _existing(self, name: str) -> Role:
        if role := self.role(name):
            return role
        raise SqlError(f'role "{name}" does not exist')

    def _check_acts_as(self, name: str, refusal: str) -> None:
        self._existing(name)
        reached = [self.username]
        for member in reached:
            if role := self.role(member):
                reached += role.member_of.keys() - set(reached)
        if name not in reached and not self._existing(self.username).attributes["SUPERUSER"]:
            raise SqlError(refusal)

    def _show_login(self, name: str, role: Role) -> None:
        """Make `logins` and `accepts` agree with the role. One that was locked out gets a password nobody knows."""
        if role.attributes["LOGIN"] and role.password:
            self.server.set_login(name, role.password)
        elif name in self.server.logins():
            self.server.set_login(name, secrets.token_hex(16))
            if not role.attributes["LOGIN"]:
                self.run(f"ALTER ROLE {identifier(name)} NOLOGIN")

"""The roles, databases and schemas that the Zalando operator makes from a manifest."""

import re
from dataclasses import dataclass, field

from function.sandbox.kube import Object
from function.sandbox.providers.catalog import ATTRIBUTES, Postgres, identifier
from function.sandbox.providers.operator import new_password
from function.sandbox.providers.resource import ProviderError

_PROTECTED = frozenset({"admin", "cron_admin", "postgres", "standby"})
_USER_PART = r"[a-z0-9]([-_a-z0-9]*[a-z0-9])?"
_USER_NAME = re.compile(rf"{_USER_PART}(\.{_USER_PART})*")
_DATABASE_NAME = re.compile(r"[a-zA-Z_][a-zA-Z0-9_]*")
_DEFAULT_PRIVILEGES = (
    ("SELECT ON TABLES", "reader"),
    ("SELECT ON SEQUENCES", "reader"),
    ("EXECUTE ON FUNCTIONS", "reader"),
    ("USAGE ON TYPES", "reader"),
    ("INSERT, UPDATE, DELETE ON TABLES", "writer"),
    ("USAGE, UPDATE ON SEQUENCES", "writer"),
)


@dataclass
class User:
    """A role as the operator holds it in memory."""

    flags: dict[str, bool]
    member_of: tuple[str, ...] = ()
    search_path: tuple[str, ...] = ()
    password: str = field(default_factory=new_password, repr=False)


def wants_pooler(spec: Object) -> bool:
    return bool(spec.get("enableConnectionPooler", spec.get("connectionPooler") is not None))


def skipped_users(spec: Object) -> list[str]:
    return sorted(_PROTECTED.intersection(spec.get("users") or ()))


def users(cluster: str, spec: Object) -> dict[str, User]:
    """Return every role, each with a new random password that its Secret may then replace."""
    found = {"postgres": User({"LOGIN": True}), "standby": User({"LOGIN": True})}
    if wants_pooler(spec) or spec.get("enableReplicaConnectionPooler"):
        found["pooler"] = User({"LOGIN": True})
    for database, prepared in _prepared(cluster, spec).items():
        schemas = _schemas(prepared)
        with_roles = {name: schema for name, schema in schemas.items() if schema.get("defaultRoles", True)}
        found |= _default_roles(database, prepared, tuple(schemas))
        for name, schema in with_roles.items():
            found |= _default_roles(f"{database}_{name}", schema, (name,))
            found[f"{database}_owner"].member_of += (f"{database}_{name}_owner",)
    for name, flags in (spec.get("users") or {}).items():
        if not _USER_NAME.fullmatch(name):
            raise ProviderError(f'invalid username: "{name}"')
        if name not in _PROTECTED:
            # A role of a prepared database outranks a manifest user of the same name.
            found.setdefault(name, User(_flags(name, flags or [])))
    return found


def sync_roles(postgres: Postgres, wanted: dict[str, User]) -> None:
    """Add what is missing. No role, flag or membership is ever taken away."""
    for name, user in wanted.items():
        postgres.ensure_role(name, user.flags)
        if user.flags.get("LOGIN"):
            postgres.set_password(name, user.password)
        if user.search_path:
            postgres.configure(name, {"search_path": ",".join(("$user", *user.search_path))})
    for name, user in wanted.items():
        role = postgres.role(name)
        for group in user.member_of:
            if role and group not in role.member_of:
                postgres.join(name, group)


def sync_databases(postgres: Postgres, cluster: str, spec: Object, known: dict[str, User]) -> list[str]:
    """Create the databases and correct their owners. Returns those skipped, which the operator only logs."""
    prepared, existing = _prepared(cluster, spec), postgres.databases()
    owners = {name: f"{name}_owner" for name in prepared if name not in existing} | (spec.get("databases") or {})
    skipped = [name for name, owner in owners.items() if owner not in known or not _DATABASE_NAME.fullmatch(name)]
    for name, owner in owners.items():
        if name in skipped:
            continue
        if name in existing:
            postgres.set_owner(name, owner)
            continue
        postgres.create_database(name, owner)
        if name in prepared:
            for creator in _owner_roles(name, prepared[name]):
                _grant_by_default(postgres, name, creator, name, "")
    for name in prepared.keys() - set(skipped):
        _create_schemas(postgres, name, prepared[name])
    return skipped


def _flags(user: str, given: list[str]) -> dict[str, bool]:
    flags: dict[str, bool] = {}
    for flag in map(str.upper, given):
        attribute, holds = flag.removeprefix("NO"), not flag.startswith("NO")
        if attribute not in ATTRIBUTES or flags.setdefault(attribute, holds) != holds:
            raise ProviderError(f'invalid flags for user "{user}": "{flag}" is not valid or conflicts with another')
    # NOLOGIN is dropped from the list, so it keeps a new role out but does not lock an existing one.
    return {key: value for key, value in ({"LOGIN": True} | flags).items() if value or key != "LOGIN"}


def _prepared(cluster: str, spec: Object) -> dict[str, Object]:
    prepared = spec.get("preparedDatabases")
    if prepared == {}:
        return {cluster.replace("-", "_"): {}}
    return {name: settings or {} for name, settings in (prepared or {}).items()}


def _schemas(prepared: Object) -> dict[str, Object]:
    return {name: schema or {} for name, schema in (prepared.get("schemas") or {"data": {}}).items()}


def _default_roles(prefix: str, settings: Object, search_path: tuple[str, ...]) -> dict[str, User]:
    reader, writer, owner = (f"{prefix}_{level}" for level in ("reader", "writer", "owner"))
    groups = {reader: (), writer: (reader,), owner: (reader, writer)}
    roles = {name: User({}, member_of, search_path) for name, member_of in groups.items()}
    if settings.get("defaultUsers"):
        roles |= {f"{name}_user": User({"LOGIN": True}, (name,), search_path) for name in groups}
    return roles


def _owner_roles(prefix: str, settings: Object) -> list[str]:
    return [f"{prefix}_owner", *([f"{prefix}_owner_user"] if settings.get("defaultUsers") else [])]


def _grant_by_default(postgres: Postgres, database: str, creator: str, prefix: str, schema: str) -> None:
    scope = f"IN SCHEMA {identifier(schema)} " if schema else ""
    for privileges, level in _DEFAULT_PRIVILEGES + (() if schema else (("USAGE ON SCHEMAS", "reader"),)):
        grant = f"GRANT {privileges} TO {identifier(f'{prefix}_{level}')}"
        postgres.run(f"ALTER DEFAULT PRIVILEGES FOR ROLE {identifier(creator)} {scope}{grant}", database)


def _create_schemas(postgres: Postgres, database: str, prepared: Object) -> None:
    for name, schema in _schemas(prepared).items():
        if name == "public" or (database, name) in postgres.catalog.schemas:
            continue
        prefix = f"{database}_{name}" if schema.get("defaultRoles", True) else database
        postgres.run(f"CREATE SCHEMA {identifier(name)} AUTHORIZATION {identifier(f'{prefix}_owner')}", database)
        postgres.catalog.schemas.add((database, name))
        creators = {*_owner_roles(database, prepared), *(_owner_roles(prefix, schema) if prefix != database else ())}
        for grantees in {database, prefix}:
            postgres.run(f"GRANT USAGE ON SCHEMA {identifier(name)} TO {identifier(f'{grantees}_reader')}", database)
            for creator in sorted(creators):
                _grant_by_default(postgres, database, creator, grantees, name)

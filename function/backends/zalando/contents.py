"""The users and databases of a cluster that another step composed."""

import re

from function.backend_api import manifests
from function.backend_api.contents import Contents, Database, Login
from function.backend_api.objects import Observed, ObservedResources
from function.backends.zalando import kinds
from function.backends.zalando.settings import ZalandoSettings
from function.frozen import copy_with

# Rotation makes a new role, named with the date.
_ROTATED = "[0-9]{6}"


def read(server: Observed, resources: ObservedResources) -> Contents:
    users, owners, prepared = (
        manifests.as_dict(server.get("spec", name)) for name in ("users", "databases", "preparedDatabases")
    )
    names = [name for name, flags in users.items() if name not in kinds.PROTECTED_ROLES and _may_log_in(flags)]
    for database in prepared:
        has_users = server.get("spec", "preparedDatabases", database, "defaultUsers")
        owners.setdefault(database, f"{database}_owner_user" if has_users else "")
        if has_users:
            names += (f"{database}_{role}_user" for role in ("owner", "reader", "writer"))
    secret_name, cluster = ZalandoSettings().secret_name, server.metadata.text("name")
    logins = [Login(name, secret=secret_name(cluster, name), suffix=_ROTATED) for name in sorted(set(names))]
    return Contents(
        logins or [Login("postgres", secret=secret_name(cluster, "postgres"), built_in=True)],
        [_database(server, name, str(owner), has_users=bool(logins)) for name, owner in sorted(owners.items())],
    )


def _database(server: Observed, name: str, owner: str, *, has_users: bool) -> Database:
    database = Database(name, owner if has_users else "")
    may_exist_already = name in kinds.DATABASE_NAME.reserved or server.has("spec", "clone")
    if may_exist_already:
        return database
    if why := _why_skipped(name, owner):
        return copy_with(database, exists=False, error=why)
    return copy_with(database, error=_doubt_owner(server, owner))


def _why_skipped(name: str, owner: str) -> str:
    """The operator skips a database that it cannot create, and still reports Running."""
    if not re.fullmatch(kinds.DATABASE_NAME.pattern, name):
        return f"the operator skips it unless its name is {kinds.DATABASE_NAME.expected}; rename it"
    if owner in kinds.PROTECTED_ROLES:
        return f"the operator skips it, because its owner {owner} is a protected role; choose another owner"
    return ""


def _doubt_owner(server: Observed, owner: str) -> str:
    """The operator's configuration can define more roles, and the function cannot read that."""
    prepared = manifests.as_dict(server.get("spec", "preparedDatabases"))
    if not owner or server.has("spec", "users", owner) or owner.startswith(tuple(f"{each}_" for each in prepared)):
        return ""
    return f"its owner {owner} is not in spec.users, so the operator skips it unless its configuration has that role"


def _may_log_in(flags: object) -> bool:
    return not (isinstance(flags, list) and "nologin" in (str(flag).lower() for flag in flags))

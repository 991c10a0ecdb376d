"""Which role a user with `access: owner` joins.

On a server with one database, the user joins the administrator's role. With several databases, that would give the user
all of them. So the user's database gets a separate owner role, which the user and the administrator both join. A user
stays in the role that it first joined.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from function.backend_api import issues, manifests
from function.backend_api.issues import Issue
from function.backend_api.names import digest
from function.backends.cloudnative_pg import contents
from function.backends.cloudnative_pg.kinds import DATABASE, DATABASE_PREFIX, OWNER_ROLE_PREFIX
from function.backends.cloudnative_pg.settings import Given

_NAME_BYTES = 63


class OwnerRoles(NamedTuple):
    by_user: Mapping[str, str]
    """The users that join a database's owner role instead of the administrator's."""
    by_database: Mapping[str, str]
    every: list[str]
    """Includes roles whose user or database entry was removed, or the administrator would lose that database."""


def has_database_kind(given: Given) -> bool:
    return given.installed.has(DATABASE, "spec", "owner", since="1.25")


def roles(given: Given) -> OwnerRoles:
    spec, joined = given.spec, contents.memberships(given.server) if given.server else {}
    owners = [user for user in spec.users if user.access == "owner" and user.database]
    every = {name for name in joined if name.startswith(OWNER_ROLE_PREFIX)}
    if not (every or (owners and spec.databases and has_database_kind(given))):
        return OwnerRoles({}, {}, [])
    apart = [user for user in owners if spec.credentials.username not in joined.get(user.name, ())]
    by_user = {user.name: _role_of(user.database or "") for user in apart}
    every.update(by_user.values())
    names = (spec.database or "", *(each.name for each in spec.databases))
    return OwnerRoles(by_user, {name: _role_of(name) for name in names if _role_of(name) in every}, sorted(every))


def of_database(given: Given, owner_roles: OwnerRoles, database: str) -> str | None:
    """The administrator owns a database until it is reported as a member of the role, so it never loses access."""
    admin, role, server = given.spec.credentials.username, owner_roles.by_database.get(database), given.server
    if role is None or server is None:
        return admin
    observed = given.resources.get(DATABASE_PREFIX + database)
    reconciled = manifests.as_list(server.get("status", "managedRolesStatus", "byStatus", "reconciled"), str)
    is_joined = {admin, role}.issubset(reconciled)
    return role if is_joined or (observed and observed.text("spec", "owner") == role) else admin


def remarks(given: Given, owner_roles: OwnerRoles) -> Iterator[Issue]:
    spec = given.spec
    for index, user in enumerate(spec.users):
        if user.access == "owner" and spec.databases and user.name not in owner_roles.by_user:
            yield issues.remark(
                f"spec.users[{index}].access",
                f"{user.name} keeps the role {spec.credentials.username}, so it could also drop the other databases; "
                "an owner that you add now gets only its own database",
            )


def _role_of(database: str) -> str:
    """The name cannot clash with a username, which has no colon."""
    name = OWNER_ROLE_PREFIX + database
    return name if len(name) <= _NAME_BYTES else f"{name[: _NAME_BYTES - 9]}:{digest(database, 8)}"

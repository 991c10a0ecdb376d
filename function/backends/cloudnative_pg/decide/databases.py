"""Which databases get a Database object, and with which owner and extensions."""

from typing import NamedTuple

from function.backend_api import extensions, issues
from function.backend_api.issues import Issue
from function.backends.cloudnative_pg.decide import owners
from function.backends.cloudnative_pg.kinds import DATABASE
from function.backends.cloudnative_pg.settings import Given


class Declared(NamedTuple):
    owner: str | None
    drop: bool
    extensions: list[str]


def declared(given: Given, owner_roles: owners.OwnerRoles) -> tuple[dict[str, Declared], list[Issue]]:
    spec, listed, found = given.spec, extensions.listed(given.spec), []
    if listed and not given.installed.has(DATABASE, "spec", "extensions", since="1.26"):
        why = "the installed operator cannot create extensions; it needs CloudNativePG 1.26 or later"
        found += [issues.unsupported(field, why) for field in dict.fromkeys(each.field for each in listed)]
        listed = []

    drops = {each.name: each.drop for each in spec.databases}
    has_extensions = any(each.database == spec.database for each in listed)
    # A recovery does not change the owner of an existing database, so a Database object must.
    if spec.database and (spec.restore_from or has_extensions or spec.database in owner_roles.by_database):
        drops[spec.database] = False
    if drops and not owners.has_database_kind(given):
        return {}, [*found, *_without_database_kind(given)]
    return {
        name: Declared(
            owners.of_database(given, owner_roles, name), drop, [each.name for each in listed if each.database == name]
        )
        for name, drop in drops.items()
    }, found


def _without_database_kind(given: Given) -> list[Issue]:
    lacks = "the installed operator has no Database kind, which was added in CloudNativePG 1.25"
    found = []
    if given.spec.databases:
        found.append(
            issues.unsupported("spec.databases", f"{lacks}, so the databases are not created; upgrade the operator")
        )
    if given.spec.restore_from:
        why = f"{lacks}, so a restored database keeps its owner; upgrade the operator"
        found.append(issues.unsupported("spec.database", why))
    return found

"""The roles and databases of a Cluster."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from function.backend_api import manifests
from function.backend_api.contents import Contents, Database, Login, SecretLayout
from function.backend_api.objects import Fields, Observed, ObservedResources
from function.backend_api.observation import Expiry, Health, LoginObservation
from function.backends.cloudnative_pg.kinds import DATABASE
from function.backends.common import companions
from function.frozen import copy_with

_AN_OBJECT_FAILED = "database object reconciliation failed"
_OWNERS_SECRET = SecretLayout(reload_label="cnpg.io/reload")
_WAITS_FOR_CLUSTER = "cluster resource has been deleted"


def bootstrap_of(server: Observed) -> Fields:
    methods = server.at("spec", "bootstrap")
    return methods.at(next((each for each in ("recovery", "pg_basebackup") if methods.has(each)), "initdb"))


def application(bootstrap: Fields) -> tuple[str, str]:
    database = bootstrap.text("database") or "app"
    return database, bootstrap.text("owner") or database


def login(server: Observed, username: str) -> LoginObservation:
    """Read what the primary has applied. status.secretsResourceVersion says only what the operator has seen."""
    roles = server.at("status", "managedRolesStatus")
    return LoginObservation(
        applied_version=roles.text("passwordStatus", username, "resourceVersion"),
        # An existing role gets its password in one reconcile, and its memberships in the next.
        usable=username not in pending_roles(server),
        error="; ".join(manifests.as_list(roles.get("cannotReconcile", username), str)),
    )


def pending_roles(server: Observed) -> list[str]:
    return manifests.as_list(server.get("status", "managedRolesStatus", "byStatus", "pending-reconciliation"), str)


def memberships(server: Observed) -> dict[str, list[str]]:
    """Return the roles that each managed role was last asked to join."""
    roles = server.each("spec", "managed", "roles")
    return {each.text("name"): manifests.as_list(each.get("inRoles"), str) for each in roles}


def extension_errors(database: Observed) -> dict[str, str]:
    """The operator handles extensions only once the database itself matches its spec."""
    if database.text("status", "message") != _AN_OBJECT_FAILED:
        return {}
    failed = (each for each in database.each("status", "extensions") if each.get("applied") is not True)
    return {each.text("name"): each.text("message") for each in failed}


def applied_health(resource: Observed) -> Health:
    """Read the status of a Database or DatabaseRole."""
    status = resource.at("status")
    is_current = status.number("observedGeneration") >= resource.metadata.number("generation")
    message = status.text("message")
    error = "" if message.startswith(_WAITS_FOR_CLUSTER) else message
    if failed := extension_errors(resource):
        error = "; ".join(failed.values())
    return Health(status.get("applied") is True and is_current, error=error)


def read(server: Observed, resources: ObservedResources) -> Contents:
    """List the logins and databases that another step declared."""
    bootstrap = bootstrap_of(server)
    name, owner = application(bootstrap)
    own_secret = bootstrap.text("secret", "name")
    # The operator's webhook writes its defaults into the spec.
    built_in = name == owner == "app" and not own_secret
    secret = own_secret or f"{server.metadata.text('name')}-app"
    roles = _declared_roles(server, resources)
    # No status says what the primary has set for the owner. This one shows only that the operator missed a change,
    # which cannot happen to a Secret that it made or that has the reload label.
    noticed = server.text("status", "secretsResourceVersion", "applicationSecretVersion")
    again = roles[owner].seen if owner in roles else LoginObservation()
    of_owner = LoginObservation(applied_version=noticed if own_secret else "", barred=again.barred, expiry=again.expiry)
    # If the owner is declared again, that declaration supplies its password.
    logins = {owner: Login(owner, of_owner, secret, built_in=built_in, layout=_OWNERS_SECRET)} | {
        username: Login(username, role.seen, role.spec.text("passwordSecret", "name"), resource=role.resource)
        for username, role in roles.items()
        if _logs_in_by_password(role.spec)
    }
    databases = {name: Database(name, owner, built_in)}
    for each in _beside(server, resources, DATABASE.kind):
        applied, _, error = applied_health(each)
        declared = each.text("spec", "name")
        exists = applied or declared == name
        databases[declared] = Database(declared, each.text("spec", "owner"), exists=exists, error=error)
    return Contents(list(logins.values()), list(databases.values()))


class _Role(NamedTuple):
    spec: Fields
    seen: LoginObservation
    resource: str = ""


def _declared_roles(server: Observed, resources: ObservedResources) -> dict[str, _Role]:
    """The operator ignores a DatabaseRole whose role the Cluster declares too."""
    roles = [*_role_objects(server, resources), *_managed_roles(server)]
    return {each.spec.text("name"): each for each in roles if each.spec.text("ensure") != "absent"}


def _managed_roles(server: Observed) -> Iterator[_Role]:
    for role in server.each("spec", "managed", "roles"):
        seen = login(server, role.text("name"))
        seen = copy_with(seen, usable=seen.usable and seen.applied_version != "")
        yield _Role(role, _restricted(seen, role, "the Cluster's spec.managed.roles"))


def _role_objects(server: Observed, resources: ObservedResources) -> Iterator[_Role]:
    """Of several for one role, the operator follows the one that it has applied before, so yield that last."""
    objects = _beside(server, resources, "DatabaseRole")
    for role in sorted(objects, key=lambda each: each.number("status", "observedGeneration") > 0):
        applied, _, error = applied_health(role)
        spec, version = role.at("spec"), role.text("status", "secretResourceVersion")
        seen = LoginObservation(applied_version=version, usable=applied, error=error)
        seen = _restricted(seen, spec, "its DatabaseRole") if applied else seen
        yield _Role(spec, seen, role.annotation(companions.RESOURCE_NAME))


def _restricted(seen: LoginObservation, role: Fields, declared_in: str) -> LoginObservation:
    return copy_with(seen, barred=_obstacle(role, declared_in), expiry=_expiry(role, declared_in))


def _expiry(role: Fields, declared_in: str) -> Expiry | None:
    try:
        at = datetime.fromisoformat(role.text("validUntil"))
    except ValueError:
        return None
    fix = f"extend or remove validUntil for it in {declared_in}"
    return Expiry(at.timestamp(), f"The password of the role {role.text('name')} expired at {at.isoformat()}; {fix}")


def _obstacle(role: Fields, declared_in: str) -> str:
    """The operator resets each attribute that a declared role omits, and the default for `login` is false."""
    if role.get("login") is not True:
        fix = "set login: true"
    elif role.get("disablePassword") is True:
        fix = "remove disablePassword"
    elif role.get("connectionLimit") == 0 and role.get("superuser") is not True:
        fix = "raise connectionLimit"
    else:
        return ""
    return f"The role {role.text('name')} cannot log in; {fix} for it in {declared_in}"


def _logs_in_by_password(role: Fields) -> bool:
    has_password = role.text("passwordSecret", "name") != "" and role.get("disablePassword") is not True
    return has_password and role.get("login") is True


def _beside(server: Observed, resources: ObservedResources, kind: str) -> Iterator[Observed]:
    for each in companions.of(server, resources, kind, ""):
        is_ours = each.text("spec", "cluster", "name") in ("", server.metadata.text("name"))
        if is_ours and each.text("spec", "ensure") != "absent":
            yield each

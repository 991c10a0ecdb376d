"""The roles and databases of a Cluster."""

from collections.abc import Iterator

from function.backend_api import manifests
from function.backend_api.contents import Contents, Database, Login
from function.backend_api.objects import Fields, Observed, ObservedResources
from function.backend_api.observation import Health, LoginObservation
from function.backends.cloudnative_pg.kinds import DATABASE
from function.backends.common import companions
from function.frozen import copy_with

_AN_OBJECT_FAILED = "database object reconciliation failed"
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


def database_health(database: Observed) -> Health:
    status = database.at("status")
    is_current = status.number("observedGeneration") >= database.metadata.number("generation")
    message = status.text("message")
    error = "" if message.startswith(_WAITS_FOR_CLUSTER) else message
    if failed := extension_errors(database):
        error = "; ".join(failed.values())
    return Health(status.get("applied") is True and is_current, error=error)


def read(server: Observed, resources: ObservedResources) -> Contents:
    """List the logins and databases that another step declared."""
    bootstrap = bootstrap_of(server)
    name, owner = application(bootstrap)
    # The operator's webhook writes its defaults into the spec.
    built_in = name == owner == "app" and not bootstrap.text("secret", "name")
    secret = bootstrap.text("secret", "name") or f"{server.metadata.text('name')}-app"
    # If a role is declared again, the later declaration supplies its password.
    logins = [
        Login(owner, LoginObservation(barred=_obstacle(server, owner)), secret, built_in=built_in),
        *_managed_roles(server),
        *_role_objects(server, resources),
    ]
    databases = {name: Database(name, owner, built_in)}
    for each in _beside(server, resources, DATABASE.kind):
        applied, _, error = database_health(each)
        declared = each.text("spec", "name")
        exists = applied or declared == name
        databases[declared] = Database(declared, each.text("spec", "owner"), exists=exists, error=error)
    return Contents(list({each.username: each for each in logins}.values()), list(databases.values()))


def _obstacle(server: Observed, owner: str) -> str:
    """The operator resets each attribute that a managed role omits, and the default for `login` is false."""
    declared = (each for each in server.each("spec", "managed", "roles") if each.text("name") == owner)
    if any(each.get("login") is not True and each.text("ensure") != "absent" for each in declared):
        return f"The role {owner} cannot log in; set login: true for it in the Cluster's spec.managed.roles"
    return ""


def _managed_roles(server: Observed) -> Iterator[Login]:
    for role in filter(_logs_in_by_password, server.each("spec", "managed", "roles")):
        seen = login(server, role.text("name"))
        seen = copy_with(seen, usable=seen.usable and seen.applied_version != "")
        yield Login(role.text("name"), seen, role.text("passwordSecret", "name"))


def _role_objects(server: Observed, resources: ObservedResources) -> Iterator[Login]:
    for role in _beside(server, resources, "DatabaseRole"):
        if _logs_in_by_password(spec := role.at("spec")):
            applied = role.get("status", "applied") is True
            seen = LoginObservation(usable=applied, error="" if applied else role.text("status", "message"))
            secret, key = spec.text("passwordSecret", "name"), role.annotation(companions.RESOURCE_NAME)
            yield Login(spec.text("name"), seen, secret, resource=key)


def _logs_in_by_password(role: Fields) -> bool:
    has_password = role.text("passwordSecret", "name") != "" and role.get("disablePassword") is not True
    return has_password and role.get("login") is True and role.text("ensure") != "absent"


def _beside(server: Observed, resources: ObservedResources, kind: str) -> Iterator[Observed]:
    for each in companions.of(server, resources, kind, ""):
        is_ours = each.text("spec", "cluster", "name") in ("", server.metadata.text("name"))
        if is_ours and each.text("spec", "ensure") != "absent":
            yield each

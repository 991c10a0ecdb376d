"""The users and databases that another step composed for an instance."""

from collections.abc import Iterator

from function.backend_api.contents import Contents, Login
from function.backend_api.objects import Observed, ObservedResources
from function.backend_api.observation import LoginObservation
from function.backends.common import companions, managed
from function.backends.gcp_cloudsql import kinds
from function.frozen import copy_with

_PLACES = ("forProvider", "initProvider")
_LOCKED = "The Secret's user is locked after too many failed logins. Unlock that user in Cloud SQL"
_DROPPED = "The Secret's user no longer exists. Create that user in Cloud SQL again, with the published password"
_WRITE_ONLY = "a write-only password is never reported; name the Secret that holds it under Publish.mapping.password"


def read(server: Observed, resources: ObservedResources) -> Contents:
    users = list(_inside(server, resources, kinds.USER))
    logins = [_login(user) for user in users if _has_password(user)]
    is_postgres = any(
        server.text(*place, "databaseVersion").startswith("POSTGRES")
        for place in (("status", "atProvider"), ("spec", "forProvider"), ("spec", "initProvider"))
    )
    if is_postgres and _asks(server, "rootPasswordSecretRef"):
        password = server.detail("password") or server.detail("attribute.root_password")
        seen = LoginObservation(password, found_existing=managed.found_existing(server))
        logins.append(Login("postgres", seen, built_in=True))
    # A User that sets no password may have been given one elsewhere.
    is_unknown = not logins and any(companions.known(each, "type") in ("", "BUILT_IN") for each in users)
    databases = [companions.database(each) for each in _inside(server, resources, kinds.DATABASE)]
    return Contents(None if is_unknown else logins, databases)


def user_login(user: Observed) -> LoginObservation:
    ready, _, error = managed.health(user)
    password = user.detail("password") or user.detail("attribute.password")
    # While an instance is being recreated, its User fails to find it, but stays Ready and keeps its connection details.
    return LoginObservation(
        password,
        usable=ready and not error,
        found_existing=managed.found_existing(user),
        error=error,
        barred=_obstacle(user),
    )


def _obstacle(user: Observed) -> str:
    if managed.is_not_found(user) and found_name(user):
        return _DROPPED
    is_locked = any(each.get("locked") for each in user.each("status", "atProvider", "passwordPolicy", "status"))
    return _LOCKED if is_locked else ""


def found_name(user: Observed | None) -> str:
    """Read it from the ID, name/host/instance. After a change of external name, Ready is still about that user."""
    return user.text("status", "atProvider", "id").partition("/")[0] if user and companions.is_ready(user) else ""


def _login(user: Observed) -> Login:
    seen = user_login(user)
    if not _asks(user, "passwordSecretRef"):
        seen = copy_with(seen, password="", gone=_WRITE_ONLY)
    return Login(companions.external_name(user), seen, resource=user.annotation(companions.RESOURCE_NAME))


def _has_password(user: Observed) -> bool:
    return any(_asks(user, field) for field in ("passwordSecretRef", "passwordWoSecretRef", "passwordWo"))


def _asks(resource: Observed, field: str) -> bool:
    return any(resource.has("spec", place, field) for place in _PLACES)


def _inside(server: Observed, resources: ObservedResources, kind: str) -> Iterator[Observed]:
    """Include resources whose reference is not resolved yet, so that the order of resolution does not matter."""
    for each in companions.of(server, resources, kind, ""):
        instance = each.text("spec", "forProvider", "instance") or each.text("spec", "initProvider", "instance")
        if instance.rpartition(":")[2] in ("", companions.external_name(server)):
            yield each

"""Creates and removes the logins of spec.users and their rights.

A removed login is locked rather than dropped, because a server does not drop a login that still owns anything.
"""

import re
from collections.abc import Collection

from function.api import GROUP
from function.backend_api import manifests
from function.backend_api.build import Handover, UserLogin
from function.backend_api.objects import Observed, ObservedResources
from function.backend_api.observation import LoginObservation
from function.backends.common import managed
from function.backends.common.sql_users import steps
from function.backends.common.sql_users.dialect import RIGHTS, Dialect, Rights
from function.backends.common.sql_users.site import Site
from function.backends.common.sql_users.steps import Step
from function.frozen import copy_with

_LOGIN = "sql-login-"
_RIGHTS_KEY = f"{GROUP}/rights"
"""Annotation on a login that is in use: the key of its Grant."""
_HAD_PASSWORD = "had-password"
"""The note that lists the logins that got our password from a resource that is gone."""
_NOT_ALLOWED = re.compile(r"permission denied|must be superuser|Error 1227")


def read(resources: ObservedResources, username: str) -> LoginObservation:
    login = resources.get(_LOGIN + username)
    if login is None or not _in_use(login):
        return LoginObservation(usable=False)
    exists, _, error = managed.health(login)
    is_missing = not exists and managed.failed_to_create(login)
    barred = f"The login {username} does not exist. The provider says: {error}" if is_missing else ""
    seen = LoginObservation(login.detail("password"), usable=False, error=error, barred=barred)
    grant = resources.get(login.annotation(_RIGHTS_KEY))
    if grant is None or steps.is_leaving(grant) or steps.server_of(grant) != steps.server_of(login):
        return seen
    granted, _, refusal = managed.health(grant)
    return copy_with(seen, usable=granted, error=error or (refusal if exists else ""))


def build(site: Site, dialect: Dialect, needs: dict[str, tuple[str, ...]]) -> None:
    wanted = {
        Rights(login.username, login.user.access, login.user.database or ""): login
        for login in site.given.logins
        if not _is_still_locked(site, login)
    }
    usernames = {rights.login for rights in wanted}
    known = {key.removeprefix(_LOGIN) for key in _known(site, _LOGIN)}
    locking = _lock(site, dialect, known - usernames)
    former = _revoke(site, dialect, set(map(Rights.from_key, _known(site, RIGHTS))) - wanted.keys())
    encumbered = {rights.login for rights in former}
    for rights, login in wanted.items():
        _admit(site, dialect, login, rights, needs.get(rights.database, ()), is_clean=rights.login not in encumbered)
    site.note("logins", [*(_LOGIN + name for name in (*locking, *usernames)), *(r.key for r in (*wanted, *former))])
    site.note(_HAD_PASSWORD, [name for name in (*locking, *usernames) if _had_password(site, name)])


def _admit(
    site: Site, dialect: Dialect, login: UserLogin, rights: Rights, needs: tuple[str, ...], *, is_clean: bool
) -> None:
    """The Grant comes last, so a ready Grant proves that the login has our password and only these rights."""
    key, password = _LOGIN + rights.login, login.password
    parameters = dialect.login(rights) | {"passwordSecretRef": managed.password_reference(site.given, password)}
    after = dialect.before_login(rights)
    step = Step(key, dialect.login_kind, parameters, rights.login, after, password=password, is_login=True)
    if manifest := site.take(step, may_begin=password.handover is Handover.GIVEN):
        manifests.annotate(manifest, {_RIGHTS_KEY: rights.key})

    # The provider publishes a password only once the server has accepted it.
    observed = site.composed(key)
    has_password = observed is not None and _in_use(observed) and bool(observed.detail("password"))
    site.take(_grant(dialect, rights)._replace(after=(*needs, key), parent=key), may_begin=has_password and is_clean)
    site.report_waiting([key, rights.key], "spec.users", f"giving {rights.login} its password and rights")


def _grant(dialect: Dialect, rights: Rights) -> Step:
    return Step(rights.key, "Grant", dialect.grant(rights))


def _known(site: Site, prefix: str) -> set[str]:
    """List the observed keys, and the remembered keys that a stale XR may hide."""
    return {key for key in (*site.listed, *site.recall("logins")) if key.startswith(prefix)}


def _in_use(login: Observed) -> bool:
    return bool(login.annotation(_RIGHTS_KEY)) and not steps.is_leaving(login)


def _is_still_locked(site: Site, login: UserLogin) -> bool:
    """A user that is added again stays locked until its new password is stored, or it would get its old one back."""
    if login.password.handover is not Handover.NOT_STORED:
        return False
    observed = site.given.resources.get(_LOGIN + login.username)
    return observed is not None and not _in_use(observed)


def _unseen_partner(site: Site, username: str, resource: Observed | None) -> str | None:
    """Return a removed user's second login if the first already existed on the server, as the second may too."""
    partner = f"{username}_b"
    return partner if resource and managed.found_existing(resource) and partner in site.given.ended_logins else None


def _lock(site: Site, dialect: Dialect, usernames: Collection[str]) -> set[str]:
    """Continue locking these logins. Return those that are not locked yet."""

    def step(username: str) -> Step:
        return Step(_LOGIN + username, dialect.login_kind, dialect.locked_login(), username, is_login=True)

    def is_locked(username: str) -> bool:
        login = site.given.resources.get(_LOGIN + username) if _LOGIN + username in site.listed else None
        if login is None or _in_use(login) or site.is_undone(step(username), login):
            return False
        return dialect.is_locked(login)

    locking: set[str] = set()
    for username in usernames:
        login = site.find(_LOGIN + username, dialect.login_kind)
        partner = _unseen_partner(site, username, login)
        if partner and login and _was_never_ours(site, username, login):
            continue
        together = [username, partner] if partner else [username]
        if not all(map(is_locked, together)):
            locking.update(together)
    for username in sorted(locking):
        site.take(step(username))
        if not is_locked(username):
            site.report_ending(site.composed(_LOGIN + username), "spec.users", f"locking the login {username}")
    return locking


def _had_password(site: Site, username: str) -> bool:
    """Whether only a resource that is deleted, or about to be, has shown that this login got our password."""
    login = site.given.resources.get(_LOGIN + username)
    if login and login.detail("password"):
        return site.composed(_LOGIN + username) is None
    return username in site.recall(_HAD_PASSWORD)


def _was_never_ours(site: Site, username: str, login: Observed) -> bool:
    """If the administrator may not alter the login, it never got our password or rights, and cannot be locked."""
    if login.detail("password") or username in site.recall(_HAD_PASSWORD):
        return False
    return bool(_NOT_ALLOWED.search(managed.health(login).error))


def _revoke(site: Site, dialect: Dialect, former: Collection[Rights]) -> list[Rights]:
    """Continue revoking these rights. Return those that may not be revoked yet."""
    held = []
    for rights in sorted(former):
        step = _grant(dialect, rights)
        grant = site.find(step.key, step.kind)
        if grant is None:
            continue
        held.append(rights)
        if rights.login in site.given.ended_logins and dialect.outlives_login(rights):
            site.take(step)
            continue
        site.remove(step)
        site.report_ending(grant, "spec.users", f"revoking the rights of {rights.login}")
        partner = _unseen_partner(site, rights.login, grant)
        if partner and not steps.may_delete(grant) and (theirs := rights._replace(login=partner)) not in former:
            site.permit_deletion(_grant(dialect, theirs))
            held.append(theirs)
    return held

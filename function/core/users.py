"""The entries of spec.users, each with a Secret of its own.

Where the back end can, an entry has two logins that take turns. A rotation gives the idle one a new password and then
publishes it; the other keeps working for a grace period, after which it gets a password that is never published.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from function.api.problems import Problem
from function.api.scalars import seconds
from function.api.spec import User
from function.api.status import Evidence, Reason
from function.core import rotation
from function.core.blueprint import UserLogin
from function.core.database import Database
from function.core.formats import Connection
from function.core.login import Login
from function.core.memory import AccountMemory
from function.core.observed import Observed
from function.core.plan import WAITING_SECONDS, Verdict
from function.core.publication import ComposedSecret, account_owner, default_secret_name
from function.core.reading import LoginReading

_GRACE_SECONDS = 3600
_IN_GRACE = Verdict(False, Reason.ROTATING, "The next rotation waits for the last one's grace period to end")


@dataclass(slots=True)
class Users:
    logins: list[UserLogin] = field(default_factory=list)
    statuses: list[dict[str, Any]] = field(default_factory=list)
    verdicts: list[Verdict] = field(default_factory=list)


def serve(
    database: Database,
    connection: Connection | None,
    published: dict[str, dict[str, Observed]],
    reserved: dict[str, str],
) -> Users:
    """`connection` is the administrator's, if it is whole and of the present server."""
    wanted = {"", *(user.name for user in database.applied.spec.users)}
    for accounts in (database.memory.accounts, database.vault.passwords):
        for name in accounts.keys() - wanted:
            del accounts[name]

    users = Users()
    for index, user in enumerate(database.applied.spec.users):
        account = database.memory.accounts.get(user.name) or rotation.baseline(user.rotation, database.call.now)
        database.memory.accounts[user.name] = account
        secret = _secret(database, user, account, published, reserved)
        reserved.setdefault(secret.name, f"the Secret of the user {user.name}")
        if secret.obstacle:
            message = f"{secret.name} is not written, as {secret.obstacle}; choose another name"
            database.notices.add(Reason.SECRET_NAME_TAKEN, Problem(f"spec.users[{index}].secretName", message))
        _serve(database, user, f"spec.users[{index}]", account, secret, connection, users)
    return users


def _secret(
    database: Database,
    user: User,
    account: AccountMemory,
    published: dict[str, dict[str, Observed]],
    reserved: Mapping[str, str],
) -> ComposedSecret:
    owner = account_owner(database.applied.names.owner, user.name)
    name = user.secret_name or default_secret_name(database.owner, user.name)
    existing = published.get(owner, {})
    return ComposedSecret.find(
        database.call, database.stock, name, database.owner.namespace, owner, existing, account, reserved
    )


def _serve(
    database: Database,
    user: User,
    path: str,
    account: AccountMemory,
    secret: ComposedSecret,
    connection: Connection | None,
    users: Users,
) -> None:
    usernames = database.backend.logins_of(user.name)
    shown = secret.previous("username"), secret.previous("password")
    if shown[0] in usernames[1:] and not account.logins:
        account.active = 1
    account.active = account.active if len(usernames) > 1 else 0
    in_use = max(len(account.logins), account.active + 1)
    logins = [_recover(database, user, account, slot, name, shown) for slot, name in enumerate(usernames[:in_use])]
    if logins[account.active].outdated:
        rotation.mark_served(user.rotation, account, database.call.now)

    trouble = _rotate(database, user, path, account, logins, shown)
    for login in logins:
        probe = database.probe(login.username, user.database)
        login.confirm(database.backend.user_evidence, probe, ready=database.available)
        users.logins.append(UserLogin(user, login.username, database.hand_over(user.name, login)))
    if account.switching and len(logins) > 1:
        _switch(account, logins[1 - account.active], shown)

    active = logins[account.active]
    password = active.passwords.current
    status: dict[str, Any] = {"name": user.name}
    if connection and password:
        own = replace(connection, username=active.username, password=password, database=user.database)
        name = secret.publish(own, database.applied.spec.secret, account)
        status |= {"secretName": name or None, "username": active.username, "evidence": active.memory.evidence}
    else:
        secret.keep()
        database.call.plan.again_in(WAITING_SECONDS)
    users.statuses.append(status)

    verdict = trouble or _progress(account, logins)
    if not verdict.ok:
        users.verdicts.append(verdict._replace(message=f"User {user.name}: {verdict.message}"))


def _recover(
    database: Database, user: User, account: AccountMemory, slot: int, username: str, shown: tuple[str, str]
) -> Login:
    server = database.server
    reading = database.backend.read_login(server, database.stock, username) if server else LoginReading(usable=False)
    published = shown[1] if shown[0] == username and not database.memory.replaced else ""
    return database.login(user.name, account, slot, username, reading, published)


def _rotate(
    database: Database, user: User, path: str, account: AccountMemory, logins: list[Login], shown: tuple[str, str]
) -> Verdict | None:
    call, active = database.call, logins[account.active]
    if call.observation.awaiting:
        return None
    for login in logins:
        # Nobody holds an idle login's password once its grace period is over.
        in_use = login.memory.exposed and (login is active or account.previous_is_valid)
        if not login.passwords.wanted and not in_use:
            login.generate()
    if account.previous_is_valid and len(logins) > 1:
        _end_grace(database, user, account, logins, shown)

    scheduled = active.settled and not account.switching and rotation.is_due(user.rotation, account, call)
    if rotation.token_changed(user.rotation, account) or scheduled:
        silent = database.backend.user_evidence is Evidence.UNCONFIRMED and not database.settings.verify_login.enabled
        if silent and active.memory.given:
            return rotation.unsupported(f"{path}.rotation", database.backend.name)
        if account.previous_is_valid:
            return _IN_GRACE
        usernames = database.backend.logins_of(user.name)
        account.switching = len(usernames) > 1 and active.memory.evidence is not None
        if account.switching and len(logins) == 1:
            logins.append(_recover(database, user, account, 1, usernames[1], shown))
            if call.observation.awaiting:
                return None
        logins[1 - account.active if account.switching else account.active].generate()
        rotation.mark_served(user.rotation, account, call.now)
    if not active.passwords.wanted and not account.switching:
        return rotation.lost(f"change {path}.rotation.token")
    return None


def _switch(account: AccountMemory, idle: Login, shown: tuple[str, str]) -> None:
    if idle.settled and (idle.reading.usable or shown[0] == idle.username):
        account.active = 0 if account.active else 1
        account.switching, account.previous_is_valid, account.previous_ends_at = False, True, 0


def _end_grace(
    database: Database, user: User, account: AccountMemory, logins: list[Login], shown: tuple[str, str]
) -> None:
    call = database.call
    if not account.previous_ends_at:
        if shown[0] != logins[account.active].username:
            return  # The period starts when applications can see the new login.
        grace = user.rotation.grace_period
        account.previous_ends_at = call.now + (seconds(grace) if grace else _GRACE_SECONDS)
    if call.now < account.previous_ends_at:
        call.plan.again_in(account.previous_ends_at - call.now)
        return
    logins[1 - account.active].generate()
    account.previous_is_valid, account.previous_ends_at = False, 0


def _progress(account: AccountMemory, logins: list[Login]) -> Verdict:
    for login in sorted(logins, key=lambda login: login is not logins[account.active]):
        if login.passwords.wanted and not (verdict := rotation.progress(login, login.reading.error)).ok:
            if login.reading.error and not verdict.warn:
                return verdict._replace(message=f"The provider says: {login.reading.error}", warn=True)
            return verdict
    if account.switching:
        logins[0].call.plan.again_in(WAITING_SECONDS)
        return Verdict(False, Reason.ROTATING, "Waiting for the other login to get its rights")
    return rotation.SYNCED

"""Reconciles the logins of one entry of spec.users."""

from dataclasses import replace

from function.api.scalars import seconds
from function.api.spec import User
from function.api.status import Reason, Source
from function.backend_api.observation import LoginObservation
from function.core.connection.merge import Value
from function.core.connection.secret_target import ComposedSecret
from function.core.connection.secrets import Confirmed
from function.core.credentials import progress, rotation
from function.core.credentials.alternating import AlternatingLogins
from function.core.credentials.confirm import Checked, confirm
from function.core.credentials.handover import hand_over
from function.core.credentials.login import Phase
from function.core.credentials.recovery import Recovered
from function.core.credentials.situation import Account, Situation, next_check
from function.core.credentials.transitions import Overtaken, step
from function.core.response import CONVERGED_SECONDS, WAITING_SECONDS, Condition, Effects
from function.core.spec import features
from function.core.state.record import AccountState
from function.frozen import Struct, copy_with

_GRACE_SECONDS = 3600
_IN_GRACE = Condition(False, Reason.ROTATING, "The next rotation waits for the last one's grace period to end")
_NO_SERVER = LoginObservation(usable=False)


class _Entry(Struct, frozen=True):
    situation: Situation
    user: User
    path: str
    target: ComposedSecret
    usernames: list[str]
    shown: str
    """The username in the published Secret."""


def advance_user(situation: Situation, user: User, path: str, target: ComposedSecret, *, ready: bool) -> Account:
    """`ready` means that the provider or operator that creates the logins can reach the current server."""
    world, now = situation.world, situation.now
    entry = _Entry(
        situation, user, path, target, features.logins_of(user.name, world.backend), target.previous("username")
    )
    turns, trouble = _rotate(entry, _read(entry))

    checked, due_in = [], min(rotation.due_in(user.rotation, turns.account, now), CONVERGED_SECONDS)
    for login in turns.logins:
        witnesses = situation.witnesses(
            login.username, user.database, situation.spec.login_rules.user_evidence, ready=ready
        )
        checked.append(confirm(step(login, Overtaken()) if login.superseded else login, witnesses))
        due_in = min(due_in, next_check(checked[-1].login, witnesses))
    turns = copy_with(turns, logins=tuple(each.login for each in checked)).keeping_what_arrived()
    handed = [hand_over(each, situation.slot(user.name, each.username), world.names) for each in turns.logins]
    turns = copy_with(turns, logins=tuple(each.login for each in handed))
    if turns.can_switch and turns.idle.seen.report.usable:
        turns = turns.switched()
    if turns.account.in_grace:
        left = turns.account.grace_ends_at - now
        due_in = min(due_in, left if left > 0 else WAITING_SECONDS)

    condition = _progress(entry, turns, checked)
    if trouble and (trouble.warn or not condition.warn or condition.ok):
        condition = trouble
    active = turns.active
    return Account(
        Confirmed(
            turns.account, active.username, Value(active.confirmed, Source.REQUESTED) if active.confirmed else None
        ),
        active,
        turns.logins,
        handed,
        [condition._replace(message=f"User {user.name}: {condition.message}") if condition.message else condition],
        Effects(due_in=due_in),
    )


def _read(entry: _Entry) -> AlternatingLogins:
    situation, user = entry.situation, entry.user
    account = rotation.account_at(situation.world.record.state.accounts.get(user.name), user.rotation, situation.now)
    if len(entry.usernames) == 1:
        account = replace(account, active=0, switching=False, in_grace=False)
    elif entry.shown == entry.usernames[1] and not account.logins:
        # With no record, assume that the first login's grace period has not ended.
        account = replace(account, active=1, in_grace=True)
    has_two = len(account.logins) > 1 or account.active or account.switching or account.in_grace
    recovered = [_recover(entry, account, index) for index in range(len(entry.usernames) if has_two else 1)]
    turns = AlternatingLogins(account, tuple(each.login for each in recovered))
    if turns.can_switch and entry.shown == turns.idle.username:
        turns = turns.switched()  # The reconcile that published it stopped before it wrote the record.
    if recovered[turns.account.active].outdated:
        turns = copy_with(turns, account=rotation.served(user.rotation, turns.account, situation.now))
    return turns


def _recover(entry: _Entry, account: AccountState, index: int) -> Recovered:
    situation, user, username = entry.situation, entry.user.name, entry.usernames[index]
    world = situation.world
    report = (
        situation.spec.login_rules.read_user(world.server, world.resources, username) if world.server else _NO_SERVER
    )
    published = entry.target.previous("password") if entry.shown == username else ""
    return situation.read(
        username, situation.stored(user, account, index), situation.slot(user, username), published, report
    )


def _rotate(entry: _Entry, turns: AlternatingLogins) -> tuple[AlternatingLogins, Condition | None]:
    situation, wish, now = entry.situation, entry.user.rotation, entry.situation.now
    turns = turns.with_missing_passwords(situation.generate)
    # The grace period starts when applications can see the new login, and never ends the login that they see.
    has_no_secret = entry.target.obstacle and not entry.target.existing
    has_begun = turns.account.grace_ends_at or entry.shown == turns.active.username or has_no_secret
    if turns.account.in_grace and has_begun and entry.shown != turns.idle.username:
        grace = seconds(wish.grace_period) if wish.grace_period else _GRACE_SECONDS
        turns = turns.counting_grace(grace, now, situation.generate)

    account = turns.account
    is_due = turns.active.phase is Phase.ACTIVE and not account.switching and rotation.is_due(wish, account, now)
    if is_due or (situation.spec.follows_xr and rotation.token_changed(wish, account)):
        if turns.active.given and not situation.can_confirm_a_change(situation.spec.login_rules.user_evidence):
            return turns, rotation.unsupported(f"{entry.path}.rotation", situation.world.backend.name)
        # If the password is lost there is no Secret, so there is no reason to wait.
        if account.in_grace and turns.active.desired:
            return turns, _IN_GRACE
        turns = _begin(entry, copy_with(turns, account=rotation.served(wish, account, now)))
    is_lost = not turns.active.desired and not turns.account.switching
    return turns, rotation.lost(f"change {entry.path}.rotation.token") if is_lost else None


def _begin(entry: _Entry, turns: AlternatingLogins) -> AlternatingLogins:
    generate = entry.situation.generate
    if turns.account.switching:
        return turns  # The pending password is not published yet, so it satisfies this request too.
    if len(entry.usernames) == 1 or not (turns.active.evidence or turns.active.confirmed):
        return turns.rotated_in_place(generate)
    if len(turns.logins) == 1:
        turns = copy_with(turns, logins=(*turns.logins, _recover(entry, turns.account, 1).login))
    return turns.preparing(generate)


def _progress(entry: _Entry, turns: AlternatingLogins, checked: list[Checked]) -> Condition:
    now, remedy, active = entry.situation.now, f"change {entry.path}.rotation.token", turns.account.active
    settled = progress.SYNCED
    for index in sorted(range(len(checked)), key=lambda index: index != active):
        login = checked[index].login
        if not login.desired:
            continue
        error = login.seen.report.error
        condition = progress.describe(checked[index], error, now, remedy)
        if condition.ok and index == active and (obstacle := login.seen.report.obstacle(now)):
            return Condition(False, Reason.LOGIN_REFUSED, obstacle, warn=True)
        if condition.ok:
            settled = condition if index == active else settled
            continue
        if error and not condition.warn:
            condition = condition._replace(message=f"The provider says: {error}", warn=True)
        if index == active or turns.account.switching or turns.account.in_grace:
            return condition
        why = f": {error}" if error else ""
        return condition._replace(message=f"The previous login, {login.username}, has not been revoked yet{why}")
    if turns.account.switching:
        return Condition(False, Reason.ROTATING, f"Waiting for {turns.idle.username} to be granted its privileges")
    return settled

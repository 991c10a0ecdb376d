"""The administrator's password, when the function generates it or reads it from secretRef."""

from dataclasses import replace

from function.api.status import Reason, Source
from function.backend_api.build import Handover
from function.backend_api.issues import unsupported
from function.core.connection.merge import Value
from function.core.connection.secrets import Confirmed
from function.core.credentials import progress, rotation
from function.core.credentials.confirm import Checked, confirm
from function.core.credentials.handover import Handed, Slot, hand_over
from function.core.credentials.login import Login, Phase
from function.core.credentials.situation import Account, Situation, next_check
from function.core.credentials.transitions import ManagedByCloud, Supplied, TakenOver, step
from function.core.response import CONVERGED_SECONDS, USER_SECRET_SECONDS, Condition, Effects
from function.core.spec.supplied_login import SuppliedLogin
from function.core.state.keys import ADMINISTRATOR
from function.core.state.record import AccountState, Doubt, LoginState, Passwords
from function.frozen import Struct, copy_with

_FIELD = "spec.credentials"
_REMEDY = f"change {_FIELD}.rotation.token or set {_FIELD}.secretRef"
_UNKNOWN = Condition(
    False,
    Reason.PASSWORD_UNKNOWN,
    f"The function does not know the adopted server's password. Supply it in {_FIELD}.secretRef, or change "
    f"{_FIELD}.rotation.token to set a new one",
    warn=True,
)
_TOKEN_WITHOUT_EFFECT = (
    Reason.ROTATION_UNSUPPORTED,
    f"{_FIELD}.rotation.token changed, but the password comes from secretRef; change that Secret to rotate",
)


class _Wish(Struct, frozen=True):
    """The login and its account, updated with the password that the XR asks for."""

    login: Login
    account: AccountState
    trouble: Condition | None = None
    warnings: tuple[tuple[Reason, str], ...] = ()


def account_of(situation: Situation) -> AccountState:
    world, spec = situation.world, situation.spec.effective.spec
    account = rotation.account_at(
        world.record.state.accounts.get(ADMINISTRATOR), spec.credentials.rotation, situation.now
    )
    if account.logins:
        return account
    # A server with no record may already be in use.
    in_use = world.server_is_with_provider and not spec.adopt
    return replace(account, logins=(LoginState(given=in_use, ever_published=in_use, untouched=bool(spec.adopt)),))


def function_managed(situation: Situation, username: str, published: str) -> Account:
    world, spec, seen = situation.world, situation.spec, situation.server.seen
    wish, rules, supplied = spec.effective.spec.credentials.rotation, spec.login_rules, spec.supplied
    account, slot = account_of(situation), situation.slot(ADMINISTRATOR, username)
    # A server can refuse a password as soon as it exists, which may be long before it is available.
    exists = situation.server.was_available or seen.identity
    refusal = (seen.error if rules.sent_with_server else seen.login.error) if exists else ""
    stored = _as_corrected(situation, *situation.stored(ADMINISTRATOR, account, 0))
    login, outdated = situation.read(username, stored, slot, published, seen.login, refusal)
    if outdated:
        account = rotation.served(wish, account, situation.now)

    wanted = _Wish(login, account)
    wanted = _from_secret(situation, wanted, supplied) if supplied else _generated(situation, wanted)
    login, account, trouble = wanted.login, wanted.account, wanted.trouble
    witnesses = situation.witnesses(
        username, situation.address.database, world.backend.reader.evidence, ready=_is_ready(situation)
    )
    witnesses = copy_with(witnesses, made_with_server=rules.sent_with_server and not _inherits_password(situation))
    if login.untouched and not login.confirmed and (objection := _why_not_trusted(login, supplied)):
        checked, trouble = Checked(login), objection
    elif seen.login.superseded and login.phase in (Phase.ACTIVE, Phase.LOST):
        checked = Checked(step(login, ManagedByCloud()))  # The cloud would reject a resend, so no login is tried.
    else:
        checked = confirm(login, witnesses)

    if not trouble and (obstacle := seen.login.obstacle(situation.now) or seen.login.superseded):
        trouble = Condition(False, Reason.LOGIN_REFUSED, obstacle, warn=True)
    handed = _hand_over(situation, checked.login, slot)
    login, error = handed.login, seen.login.error or seen.error
    remedy = "change the password in the Secret that secretRef names" if supplied else f"change {_FIELD}.rotation.token"
    due_in = USER_SECRET_SECONDS if supplied else rotation.due_in(wish, account, situation.now)
    why = "cannot rotate a password that comes from secretRef; change that Secret instead"
    return Account(
        Confirmed(account, username, Value(login.confirmed, Source.REQUESTED) if login.confirmed else None),
        login,
        [login],
        [handed],
        [trouble or progress.describe(checked, error, situation.now, remedy)],
        Effects(
            issues=[unsupported(f"{_FIELD}.rotation.every", why)] if supplied and wish.every else (),
            due_in=min(due_in, next_check(login, witnesses), CONVERGED_SECONDS),
        ),
        wanted.warnings,
    )


def _why_not_trusted(login: Login, supplied: SuppliedLogin | None) -> Condition | None:
    """No password has been sent to an adopted server, so only secretRef shows whose password the stored one is."""
    if supplied is None:
        return None if login.ever_published else _UNKNOWN
    if supplied.trouble:
        return None if login.ever_published else supplied.trouble
    if supplied.username == login.username:
        return None
    message = f"{_FIELD}.secretRef: the adopted server's administrator is {login.username}; supply that user's login"
    return Condition(False, Reason.USER_SECRET_INVALID, message, warn=True)


def _is_ready(situation: Situation) -> bool:
    """Where only waiting confirms a password, the time that an update takes does not count."""
    backend, server = situation.world.backend, situation.world.server
    if not (situation.server.seen.available and server):
        return False
    return situation.can_confirm_a_change(backend.reader.evidence) or backend.health(server).ready


def _as_corrected(situation: Situation, passwords: Passwords, state: LoginState) -> tuple[Passwords, LoginState]:
    """Until a server exists, restoreFrom and adopt can be added or removed. Reset the state to match."""
    spec = situation.spec.effective.spec
    if not situation.world.never_made:
        return passwords, state
    if spec.adopt and state.untouched and situation.spec.supplied:
        return passwords, state
    if spec.adopt:
        return Passwords(), LoginState(untouched=True, given_late=True, revision=state.revision)
    if _inherits_password(situation):
        return passwords, replace(state, untouched=False, given=False)
    return passwords, replace(state, untouched=False, given_late=False)


def _generated(situation: Situation, wanted: _Wish) -> _Wish:
    login, account, now = wanted.login, wanted.account, situation.now
    wish = situation.spec.effective.spec.credentials.rotation
    if login.untouched and situation.world.never_made:
        return _Wish(login, account, _UNKNOWN)  # A changed token waits until there is a server.
    is_due = login.phase is Phase.ACTIVE and not login.untouched and rotation.is_due(wish, account, now)
    if is_due or _token_changed(situation, account):
        if refusal := _cannot_confirm(situation, login, f"{_FIELD}.rotation"):
            return _Wish(login, account, refusal)
        login, account = step(login, TakenOver()), rotation.served(wish, account, now)
    elif login.desired:
        return wanted
    elif login.phase is not Phase.NONE:
        return _Wish(login, account, _UNKNOWN if login.phase is Phase.ADOPTED else rotation.lost(_REMEDY))
    # A requested object that has not arrived yet may hold a password.
    return _Wish(
        login if situation.world.request.awaiting else step(login, situation.generate(login.username)), account
    )


def _from_secret(situation: Situation, wanted: _Wish, supplied: SuppliedLogin) -> _Wish:
    login, account = wanted.login, wanted.account
    if supplied.trouble:
        kept = ". The database and its password stay as they are" if login.confirmed else ""
        return _Wish(login, account, supplied.trouble._replace(message=supplied.trouble.message + kept))
    changed = supplied.password != login.desired
    is_first = login.phase is Phase.NONE
    if changed and not is_first and (refusal := _cannot_confirm(situation, login, f"{_FIELD}.secretRef")):
        return _Wish(login, account, refusal)
    token_changed = _token_changed(situation, account) and not situation.world.never_made
    warnings = (_TOKEN_WITHOUT_EFFECT,) if token_changed and not changed and not login.untouched else ()
    # An adopted server is taken to have the first password supplied, and any that corrects a rejected one.
    follows_a_working_one = login.confirmed or (login.desired and login.evidence)
    if token_changed or (changed and follows_a_working_one and login.doubt is not Doubt.REJECTED):
        login = step(login, TakenOver())
    if token_changed or (changed and not situation.world.never_made):
        account = rotation.served(situation.spec.effective.spec.credentials.rotation, account, situation.now)
    return _Wish(step(login, Supplied(supplied.password, situation.now)), account, None, warnings)


def _token_changed(situation: Situation, account: AccountState) -> bool:
    # While the XR is invalid, the last valid spec is used. It comes from a cache, so its token may be stale.
    spec = situation.spec
    return spec.follows_xr and rotation.token_changed(spec.effective.spec.credentials.rotation, account)


def _cannot_confirm(situation: Situation, login: Login, field: str) -> Condition | None:
    backend, has_server = situation.world.backend, situation.world.server is not None or situation.server.was_available
    can = situation.can_confirm_a_change(backend.reader.evidence) or not (login.given and has_server)
    return None if can else rotation.unsupported(field, backend.name)


def _inherits_password(situation: Situation) -> bool:
    spec = situation.spec.effective.spec
    return bool(spec.adopt or spec.restore_from) and not situation.world.backend.in_cluster


def _hand_over(situation: Situation, login: Login, slot: Slot) -> Handed:
    world, seen = situation.world, situation.server.seen
    can_take_it = seen.available and (seen.login.usable or seen.login.to_be_made)
    vanished = world.server is None and situation.server.was_available and login.given
    if slot.is_outdated:
        login = copy_with(login, given=False)
    handed = hand_over(
        login, slot, world.names, withhold=login.untouched or (_inherits_password(situation) and not can_take_it)
    )
    if vanished and situation.spec.login_rules.deletes_password_secrets:
        # The provider is about to delete this Secret. The next server must wait until it is recreated.
        reference = handed.reference._replace(handover=Handover.NOT_STORED)
        return copy_with(handed, login=copy_with(handed.login, given=False), reference=reference)
    return handed

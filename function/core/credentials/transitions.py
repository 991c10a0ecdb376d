"""The state machine of a login, as one table. The administrator and every user follow it.

The Secret always has `confirmed`, so only `Proven` changes what applications read. An event that has no row for the
login's phase changes nothing.
"""

from collections.abc import Callable, Mapping
from typing import Any

from function.api.status import Evidence
from function.backend_api.names import digest
from function.core.credentials.login import Login, Phase
from function.core.state.record import Doubt
from function.core.state.waiting import count_reconcile
from function.frozen import Struct, copy_with

MAX_RESENDS = 3
_MAX_SUPERSEDED = 3
ON_ANOTHER_SERVER = (Doubt.REPLACED, Doubt.REPLACED_AND_REFUSED)
_REFUSED = (Doubt.REFUSED, Doubt.REPLACED_AND_REFUSED)


class Generated(Struct, frozen=True):
    """The function has generated a password."""

    password: str
    now: int

    def __repr__(self) -> str:
        return f"Generated(now={self.now})"


class Supplied(Struct, frozen=True):
    """A password comes from secretRef, or from a provider that generated it."""

    password: str
    now: int

    def __repr__(self) -> str:
        return f"Supplied(now={self.now})"


class TakenOver(Struct, frozen=True):
    """A user asks the function to set an adopted server's password."""


class Withdrawn(Struct, frozen=True):
    """The pending password is no longer wanted, because applications must keep the confirmed one."""


class Overtaken(Struct, frozen=True):
    """A user's password was replaced on its way to the server. If it was the first, it is never published.

    It would stop working moments later, with no grace period. The administrator has none in any case.
    """


class Proven(Struct, frozen=True):
    """There is evidence that this server has the password."""

    password: str
    evidence: Evidence
    verified_at: int = 0

    def __repr__(self) -> str:
        return f"Proven(evidence={self.evidence})"


class Waited(Struct, frozen=True):
    """One reconcile has gone by, on a back end that reports nothing and can only be waited for."""

    now: int


class Refused(Struct, frozen=True):
    """The provider says that it could not send the password."""


class Disbelieved(Struct, frozen=True):
    """The provider reports the password as set, but there is reason to doubt that."""

    temporary: str

    def __repr__(self) -> str:
        return "Disbelieved(...)"


class TemporaryApplied(Struct, frozen=True):
    pass


class Rejected(Struct, frozen=True):
    """A login with the confirmed password has failed."""

    now: int


class ServerReplaced(Struct, frozen=True):
    pass


class ControlPlaneRestored(Struct, frozen=True):
    pass


class ManagedByCloud(Struct, frozen=True):
    """The cloud sets the password itself. Whoever turns that off enters a password, and nothing reports which."""


Event = (
    Generated
    | Supplied
    | TakenOver
    | Withdrawn
    | Overtaken
    | Proven
    | Waited
    | Refused
    | Disbelieved
    | TemporaryApplied
    | Rejected
    | ServerReplaced
    | ControlPlaneRestored
    | ManagedByCloud
)


def _generate(login: Login, event: Generated) -> Login:
    return copy_with(_want(login, event), fingerprint=digest(event.password))


def _want(login: Login, event: Generated | Supplied) -> Login:
    if event.password == login.desired:
        return copy_with(login, fingerprint="") if login.fingerprint else login
    # Drop a doubted password, or a report of it would be trusted once the doubt is cleared.
    none_to_follow = login.desired == login.confirmed or login.doubt in (*_REFUSED, Doubt.RESTORED)
    on_their_way = () if none_to_follow else (login.desired, *login.superseded)
    # These two doubts concern the earlier password. With no record, a supplied password may be that same one.
    may_be_the_same = isinstance(event, Supplied) and not login.seen.recorded
    doubt_ends = login.doubt in (Doubt.REFUSED, Doubt.RESTORED) and not may_be_the_same
    return copy_with(
        login,
        desired=event.password,
        superseded=tuple(each for each in on_their_way if each not in ("", event.password))[:_MAX_SUPERSEDED],
        temporary="",
        fingerprint="",
        pending_since=event.now,
        resends=0,
        passes_waited=0,
        doubt=None if doubt_ends else login.doubt,
    )


def _withdraw(login: Login, _: Withdrawn) -> Login:
    if login.confirmed in ("", login.desired):
        return login
    return _generate(login, Generated(login.confirmed, login.pending_since))


def _skip_first_passwords(login: Login, _: Overtaken) -> Login:
    return login if login.ever_published else copy_with(login, superseded=())


def _confirm(login: Login, event: Proven) -> Login:
    is_desired = event.password == login.desired
    # A resend uses the server's current password as the temporary one, so that nothing changes on the server.
    temporary = event.password if login.temporary == login.confirmed != "" else login.temporary
    return copy_with(
        login,
        confirmed=event.password,
        temporary="" if is_desired else temporary,
        evidence=event.evidence,
        verified_at=event.verified_at,
        ever_published=True,
        doubt=Doubt.REFUSED if login.doubt in _REFUSED and not is_desired else None,
    )


def _wait(login: Login, event: Waited) -> Login:
    count, counted_at = count_reconcile(login.passes_waited, login.waited_at, event.now)
    return copy_with(login, passes_waited=count, waited_at=counted_at)


def _doubt_the_echo(login: Login, _: Refused) -> Login:
    handed = login.seen.handed
    if login.phase is Phase.RESENDING:
        # After the record is lost, the temporary password also counts as superseded, and a report would confirm it.
        others = tuple(each for each in login.superseded if each != handed)
        return copy_with(login, superseded=others) if handed == login.temporary else login
    # Once the provider's Secret is deleted, the error may be about any password that it could have held.
    login = copy_with(login, superseded=tuple(each for each in login.superseded if handed and each != handed))
    if login.phase is Phase.STORING or (login.phase is Phase.WITHHELD and handed):
        return login  # The provider still has an earlier password.
    doubt = Doubt.REPLACED_AND_REFUSED if login.doubt is Doubt.REPLACED else login.doubt or Doubt.REFUSED
    return copy_with(login, doubt=doubt, resends=0)


def _resend(login: Login, event: Disbelieved) -> Login:
    if login.resends >= MAX_RESENDS:
        return login
    return copy_with(login, temporary=event.temporary, resends=login.resends + 1)


def _reject(login: Login, event: Rejected) -> Login:
    return copy_with(login, evidence=None, doubt=Doubt.REJECTED, resends=0, superseded=(), pending_since=event.now)


def _forget_evidence(login: Login, _: ServerReplaced) -> Login:
    # While a password is pending, the new server may have been created with any that the provider held.
    # After a restore, it may have been given any password since the backup.
    may_have_another = login.pending_since or login.doubt is Doubt.RESTORED
    doubt = Doubt.REPLACED_AND_REFUSED if may_have_another else Doubt.REPLACED
    return copy_with(login, confirmed="", superseded=(), temporary="", evidence=None, doubt=doubt, resends=0)


def _weaken_evidence(login: Login, _: ControlPlaneRestored | ManagedByCloud) -> Login:
    if login.doubt in ON_ANOTHER_SERVER:  # A restored provider reports what it is given, as it does after a refusal.
        return copy_with(login, doubt=Doubt.REPLACED_AND_REFUSED, resends=0)
    if login.doubt is Doubt.REJECTED:
        return copy_with(login, resends=0)
    if login.phase is Phase.LOST:  # `recover` judges copies by the evidence, and weakens it when one comes back.
        return copy_with(login, doubt=Doubt.RESTORED)
    evidence = Evidence.UNCONFIRMED if login.evidence or login.confirmed else None
    return copy_with(login, evidence=evidence, doubt=Doubt.RESTORED, resends=0)


_ANY = frozenset(Phase)
_WITH_PASSWORD = _ANY - {Phase.NONE, Phase.LOST}

TRANSITIONS: Mapping[type, tuple[frozenset[Phase], Callable[[Login, Any], Login]]] = {
    Generated: (_ANY - {Phase.ADOPTED}, _generate),
    Supplied: (_ANY, _want),
    TakenOver: (frozenset({Phase.ADOPTED, Phase.ACTIVE}), lambda login, _: copy_with(login, untouched=False)),
    Withdrawn: (_WITH_PASSWORD, _withdraw),
    Overtaken: (_ANY, _skip_first_passwords),
    Proven: (_WITH_PASSWORD, _confirm),
    Waited: (frozenset({Phase.APPLYING}), _wait),
    Refused: (frozenset({Phase.STORING, Phase.WITHHELD, Phase.APPLYING, Phase.RESENDING}), _doubt_the_echo),
    Disbelieved: (frozenset({Phase.STORING, Phase.WITHHELD, Phase.APPLYING}), _resend),
    TemporaryApplied: (frozenset({Phase.RESENDING}), lambda login, _: copy_with(login, temporary="")),
    Rejected: (frozenset({Phase.ACTIVE}), _reject),
    ServerReplaced: (_ANY, _forget_evidence),
    ControlPlaneRestored: (_ANY - {Phase.NONE}, _weaken_evidence),
    ManagedByCloud: (frozenset({Phase.ACTIVE, Phase.LOST}), _weaken_evidence),
}


def step(login: Login, *events: Event) -> Login:
    for event in events:
        phases, change = TRANSITIONS[type(event)]
        if login.phase in phases:
            login = change(login, event)
    return login

"""Picks the surviving copy of a password. A reconcile can stop halfway, and any Secret can be lost or edited."""

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from function.api.status import Evidence
from function.backend_api.names import digest
from function.backend_api.rules import as_text
from function.core.credentials.login import Login
from function.core.credentials.transitions import ON_ANOTHER_SERVER, ControlPlaneRestored, Generated, step
from function.core.state.record import Doubt
from function.frozen import copy_with


class Recovered(NamedTuple):
    login: Login
    outdated: bool = False
    """The recovered password is newer than the stored state, so the rotation that asked for it has already happened."""


def recover(login: Login, generate: Callable[[], Generated]) -> Recovered:
    """A published password counts as confirmed, unless the server has been replaced since."""
    published = login.seen.published
    proven = "" if login.doubt in ON_ANOTHER_SERVER else published
    if published and not login.ever_published:
        login = copy_with(login, ever_published=True)
    return Recovered(_catch_up(login, proven)) if login.desired else _rebuild(login, proven, generate)


def _catch_up(login: Login, proven: str) -> Login:
    """The record is there, but it is not always the newest copy."""
    if not proven or proven == login.confirmed:
        return login
    # The provider's Secret also holds the published password when that has been given back during a rotation.
    is_rewritten = proven == login.seen.handed and login.seen.revision > login.revision
    is_newer = is_rewritten and proven not in (*login.superseded, login.temporary)
    if proven == login.desired and login.doubt is Doubt.RESTORED:  # That Secret may be from the backup too.
        return copy_with(login, confirmed=proven, evidence=Evidence.UNCONFIRMED)
    if proven == login.desired or is_newer:
        return copy_with(login, desired=proven, confirmed=proven, doubt=None)
    # The reconcile that published a superseded password stopped before it wrote the record.
    newest_first = (login.desired, *login.superseded)
    if proven in takewhile(lambda each: each != login.confirmed, newest_first):
        return copy_with(login, confirmed=proven)
    return login


def _rebuild(login: Login, proven: str, generate: Callable[[], Generated]) -> Recovered:
    seen = login.seen
    ranked = (seen.handed, as_text(seen.report.password), seen.published)
    copies = [copy for copy in dict.fromkeys(ranked) if copy]
    if not copies:
        return Recovered(login)
    vouched = [copy for copy in copies if digest(copy) == login.fingerprint]
    desired = (vouched or copies)[0]
    others = tuple(copy for copy in copies if copy != desired)
    was_settled = login.evidence and not login.pending_since and not others and (vouched or not _may_be_another(login))
    confirmed = proven or (desired if was_settled else "")
    # The temporary password was lost with the record, so nothing shows that a resend was completed.
    rebuilt = copy_with(login, desired=desired, superseded=others, confirmed=confirmed, resends=0)
    if login.doubt is Doubt.RESTORED:
        rebuilt = step(rebuilt, ControlPlaneRestored())
    if vouched or not login.fingerprint:
        return Recovered(rebuilt)
    # A first password in the provider's Secret may be newer than the state. Any other copy is older.
    if login.pending_since and (login.evidence or login.doubt or not seen.handed):
        # A rotation's new password was lost before it was confirmed, but may still reach the server. Rotate again.
        return Recovered(step(rebuilt, generate()))
    if _report_may_lag(login) and not seen.published:
        return Recovered(login)  # Sending that earlier password again would lock out whoever has the lost one.
    # The published password alone may also be older than the state, whose evidence is then about another one.
    evidence = rebuilt.evidence if seen.handed else None
    return Recovered(copy_with(rebuilt, fingerprint=digest(desired), evidence=evidence), outdated=True)


def _may_be_another(login: Login) -> bool:
    """Whether a copy that matches no fingerprint may differ from the confirmed password."""
    # A reconcile can give the provider a new password from secretRef and stop before it records that. A login with
    # unconfirmed evidence never rotates.
    rewritten = login.seen.revision > login.revision and login.evidence is not Evidence.UNCONFIRMED
    return bool(login.fingerprint) or rewritten or _report_may_lag(login)


def _report_may_lag(login: Login) -> bool:
    """A login can succeed before the provider reports the password."""
    return not login.seen.handed and login.evidence is Evidence.VERIFIED

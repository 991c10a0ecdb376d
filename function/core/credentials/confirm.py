"""What counts as evidence that a server has a password. Only this module creates a `Proven`.

a login works                      verified
the provider reports the password  the back end's level of evidence, unless the report is in doubt
nothing reports anything           unconfirmed, and only for a login that has never had another password
"""

from collections.abc import Callable
from itertools import takewhile
from typing import NamedTuple

from function.api.status import Evidence
from function.core.credentials.login import Login, Phase
from function.core.credentials.transitions import (
    Disbelieved,
    Proven,
    Refused,
    Rejected,
    TemporaryApplied,
    Waited,
    step,
)
from function.core.questions import LoginAnswer, LoginOutcome
from function.core.state.record import Doubt
from function.frozen import Struct, copy_with

_PASSES_TO_CATCH_UP = 5

Probe = Callable[[str], LoginAnswer | None]
"""Tries a password. None means that it could not be tried in this round."""


class Witnesses(Struct, frozen=True):
    """The ways in which one login can be confirmed."""

    now: int
    ready: bool
    """The current server can accept a login."""
    worth: Evidence
    """The level of evidence that a report by the provider gives."""
    probe: Probe | None = None
    verify_every: int = 0
    new_password: Callable[[], str] | None = None
    """None if the function cannot send a password."""
    made_with_server: bool = False
    """A new server is created with the password, so a report of it is not left over from the old server."""


class Checked(NamedTuple):
    login: Login
    failure: LoginAnswer | None = None
    """Why the desired password could not be verified."""


def confirm(login: Login, witnesses: Witnesses) -> Checked:
    """Move `confirmed` to whichever password the server now has, as far as the evidence shows."""
    seen = login.seen
    # If the provider reports a first password along with an error, the error is about something else: the server was
    # created with that password.
    if (
        seen.refusal
        and witnesses.worth is Evidence.ECHOED
        and (login.confirmed or not _is_reported(login, login.temporary or login.desired))
    ):
        login = step(login, Refused())
    if previous := _on_its_way_back(login, witnesses):
        checked = Checked(step(login, Disbelieved(previous)))
    elif not (login.desired and seen.report.usable and (login.confirmed or witnesses.ready)):
        checked = Checked(login)
    elif login.temporary:
        checked = Checked(_while_resending(login, witnesses))
    elif login.phase is Phase.ACTIVE and _needs_another_look(login, witnesses):
        checked = _look_again(login, witnesses)
    else:
        checked = _try_each(login, witnesses)
    return checked._replace(login=_with_clock(checked.login, witnesses.now))


def next_check_in(login: Login, witnesses: Witnesses) -> int | None:
    if not witnesses.verify_every or login.phase is not Phase.ACTIVE:
        return None
    age = witnesses.now - login.verified_at
    return witnesses.verify_every - age if age >= 0 else 0


def _try_each(login: Login, witnesses: Witnesses) -> Checked:
    was_active, failure = login.phase is Phase.ACTIVE, None
    for candidate in login.superseded if was_active else (login.desired, *login.superseded):
        if candidate == login.confirmed and candidate != login.desired:
            continue
        if witnesses.probe:
            login, answer = _by_login(login, candidate, witnesses, witnesses.probe)
            failure = failure or answer
        else:
            login = _by_report(login, candidate, witnesses)
        if login.confirmed == candidate and login.doubt is not Doubt.REJECTED:
            return Checked(login)
    return Checked(login, failure)


def _by_login(login: Login, candidate: str, witnesses: Witnesses, probe: Probe) -> Checked:
    is_desired, is_reported = candidate == login.desired, _is_reported(login, candidate)
    may_have_it = _may_have_been_sent(login) if is_desired else login.phase is not Phase.ACTIVE
    answer = probe(candidate) if is_reported or may_have_it or login.untouched else None
    if answer and answer.outcome is LoginOutcome.ACCEPTED:
        return Checked(step(login, _verified(candidate, witnesses)))
    if answer is None or not is_desired:
        return Checked(login)
    if answer.outcome is LoginOutcome.UNREACHABLE or login.untouched:
        return Checked(login, answer)
    # The server is expected to reject the password until the provider has applied it.
    return Checked(_resend(login, witnesses), answer) if is_reported else Checked(login)


def _may_have_been_sent(login: Login) -> bool:
    """Once the provider's Secret is deleted, nothing shows whether it had the desired password."""
    seen = login.seen
    return login.desired == seen.handed if seen.handed else login.given and login.desired in seen.recorded


def _by_report(login: Login, candidate: str, witnesses: Witnesses) -> Login:
    report = login.seen.report
    if not (report.password or report.applied_version):
        return _on_trust(login, candidate, witnesses)
    if not _is_reported(login, candidate):
        return login
    if _is_mere_echo(login, witnesses):
        return _resend(login, witnesses) if candidate == login.desired else login
    return step(login, Proven(candidate, Evidence.UNCONFIRMED if login.untouched else witnesses.worth))


def _on_trust(login: Login, candidate: str, witnesses: Witnesses) -> Login:
    # An adopted server's password was never confirmed, so it is enough that secretRef supplies it again.
    if (login.evidence and not login.untouched) or login.confirmed or candidate != login.desired:
        return login
    if not login.untouched:
        if witnesses.worth is not Evidence.UNCONFIRMED or candidate != login.seen.handed:
            return login
        # If the Secret was rewritten during creation, the server started with another password and needs more time.
        if login.seen.revision > 1 and login.passes_waited < _PASSES_TO_CATCH_UP:
            login = step(login, Waited(witnesses.now))
        if login.passes_waited not in (0, _PASSES_TO_CATCH_UP):
            return login
    return step(login, Proven(candidate, Evidence.UNCONFIRMED))


def _is_reported(login: Login, candidate: str) -> bool:
    report, secret = login.seen.report, login.seen.secret
    if report.password:
        return candidate == report.password
    is_applied = secret is not None and report.applied_version == secret.text("metadata", "resourceVersion") != ""
    return is_applied and candidate == login.seen.handed


def _is_mere_echo(login: Login, witnesses: Witnesses) -> bool:
    """Whether the provider may report the password without having sent it to this server. A resend settles it."""
    report = login.seen.report
    if not report.password or login.resends or witnesses.new_password is None or login.untouched:
        return False
    if login.doubt and not (login.doubt is Doubt.REPLACED and witnesses.made_with_server):
        return True
    never_sent = not (login.evidence or login.confirmed or login.given_late)
    return witnesses.worth is Evidence.ECHOED and report.found_existing and never_sent


def _on_its_way_back(login: Login, witnesses: Witnesses) -> str:
    """Return the previous password if the provider reports the new one but may since have been given the previous."""
    seen = login.seen
    previous = login.confirmed or seen.published or seen.handed
    if login.temporary or not login.desired or seen.report.password != login.desired or previous == login.desired:
        return ""
    # Such a provider works asynchronously, so once its Secret is deleted nothing shows which password it is sending.
    is_unknown = not seen.handed and witnesses.worth is Evidence.ECHOED
    if is_unknown and not previous and login.ever_published and login.pending_since and witnesses.new_password:
        return witnesses.new_password()  # Every copy of the previous password is gone, so another stands in for it.
    return previous if seen.handed == previous or is_unknown else ""


def _resend(login: Login, witnesses: Witnesses) -> Login:
    if witnesses.new_password is None:
        return login
    harmless = login.confirmed if login.confirmed != login.desired else ""
    return step(login, Disbelieved(harmless or witnesses.new_password()))


def _while_resending(login: Login, witnesses: Witnesses) -> Login:
    if _has_temporary(login, witnesses):
        return step(login, TemporaryApplied())
    # A refusal can last, and an update from before the resend may have set an earlier password meanwhile.
    if login.seen.refusal and witnesses.probe:
        for candidate in takewhile(lambda each: each != login.confirmed, login.superseded):
            tried = _by_login(login, candidate, witnesses, witnesses.probe).login
            if tried.confirmed == candidate:
                return tried
    return login


def _has_temporary(login: Login, witnesses: Witnesses) -> bool:
    report = login.seen.report
    if report.password or report.applied_version:
        return _is_reported(login, login.temporary)
    answer = witnesses.probe(login.temporary) if witnesses.probe and login.seen.handed == login.temporary else None
    return answer is not None and answer.outcome is LoginOutcome.ACCEPTED


def _needs_another_look(login: Login, witnesses: Witnesses) -> bool:
    """Whether a published password's evidence is invalid, was lost with the record, or is due to be verified again."""
    left = next_check_in(login, witnesses)
    return witnesses.ready and (not login.evidence or login.doubt is Doubt.RESTORED or (left is not None and left <= 0))


def _look_again(login: Login, witnesses: Witnesses) -> Checked:
    if witnesses.probe is None:
        is_fresh = _is_reported(login, login.confirmed) and not _is_mere_echo(login, witnesses)
        if is_fresh or login.untouched or witnesses.worth is Evidence.UNCONFIRMED:
            return Checked(step(login, Proven(login.confirmed, witnesses.worth if is_fresh else Evidence.UNCONFIRMED)))
        return Checked(login)
    answer = witnesses.probe(login.confirmed)
    if answer and answer.outcome is LoginOutcome.ACCEPTED:
        return Checked(step(login, _verified(login.confirmed, witnesses)))
    if answer and answer.outcome is LoginOutcome.REFUSED:
        login = _resend(step(login, Rejected(witnesses.now)), witnesses)
    return Checked(login, answer)


def _verified(password: str, witnesses: Witnesses) -> Proven:
    return Proven(password, Evidence.VERIFIED, witnesses.now if witnesses.verify_every else 0)


def _with_clock(login: Login, now: int) -> Login:
    """Track since when the password is pending. A time in the future comes from a wrong clock, and is reset."""
    since = 0 if login.phase is Phase.ACTIVE else min(login.pending_since or now, now)
    return copy_with(login, pending_since=since) if login.desired and since != login.pending_since else login

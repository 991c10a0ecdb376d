"""When a password is due to be replaced, and how a rotation is going."""

from function.api.scalars import seconds
from function.api.spec import Rotation
from function.api.status import Reason
from function.core.database import Database
from function.core.login import MAX_REDRIVES, Login
from function.core.memory import AccountMemory
from function.core.plan import BLOCKED_SECONDS, WAITING_SECONDS, Call, Verdict
from function.core.questions import LoginOutcome

SYNCED = Verdict(True, Reason.SYNCED)

_STALLED_SECONDS = 900
_ROTATING_SECONDS = 3


def baseline(rotation: Rotation, now: int) -> AccountMemory:
    """A missing record is never a request to rotate."""
    return AccountMemory(token=rotation.token, rotated_at=now)


def token_changed(rotation: Rotation, memory: AccountMemory, database: Database) -> bool:
    # A spec that stands in for an invalid one comes from a cache, and its token may be an earlier one.
    return database.follows_xr and bool(rotation.token) and rotation.token != memory.token


def is_due(rotation: Rotation, memory: AccountMemory, call: Call) -> bool:
    """Whether the schedule asks for a new password. If not yet, come back in time."""
    if rotation.every is None:
        return False
    left = memory.rotated_at + seconds(rotation.every) - call.now
    if left > 0:
        call.plan.again_before(left)
    return left <= 0


def mark_served(rotation: Rotation, memory: AccountMemory, now: int) -> None:
    memory.token, memory.rotated_at = rotation.token or memory.token, now


def unsupported(field: str, backend: str) -> Verdict:
    why = f"{backend} never reports that a password was applied, so only a login can show it"
    message = f"{field}: the password stays as it is: {why}; set Settings.verifyLogin.enabled"
    return Verdict(False, Reason.ROTATION_UNSUPPORTED, message, warn=True)


def lost(remedy: str, *, exposed: bool = True) -> Verdict:
    held = " Running applications may still hold it." if exposed else ""
    message = f"Every copy of the password is lost.{held} To set a new one, {remedy}"
    return Verdict(False, Reason.PASSWORD_LOST, message, warn=True)


def progress(login: Login, error: str) -> Verdict:
    """Describe a login that has a wanted password."""
    if login.settled:
        return SYNCED
    plan, answer = login.call.plan, login.answer
    rotating = bool(login.passwords.current)
    keeps = " The previous password stays published." if rotating else ""
    overdue = login.call.now - login.memory.pending_since >= _STALLED_SECONDS
    plan.again_in(BLOCKED_SECONDS if overdue else _ROTATING_SECONDS if rotating else WAITING_SECONDS)
    if answer and answer.outcome is LoginOutcome.UNREACHABLE:
        message = f"The login could not be verified, as the server cannot be reached: {answer.detail}.{keeps}"
        return Verdict(False, Reason.SERVER_UNREACHABLE, message, warn=True)
    if answer or (login.passwords.detour and rotating):
        return Verdict(
            False, Reason.LOGIN_REFUSED, f"The server refuses the password. {_next(login)}{keeps}", warn=True
        )
    if not rotating:
        return Verdict(False, Reason.WAITING_FOR_PASSWORD, "The provider has not applied the password yet")
    if error:
        message = f"The provider has not applied the new password: {error}.{keeps}"
        return Verdict(False, Reason.ROTATION_REFUSED, message, warn=True)
    if overdue:
        message = f"The provider has not applied the new password in {_STALLED_SECONDS // 60} minutes; check it.{keeps}"
        return Verdict(False, Reason.ROTATION_STALLED, message, warn=True)
    return Verdict(False, Reason.ROTATING, f"Waiting for the provider to apply the new password.{keeps}")


def _next(login: Login) -> str:
    if login.memory.untouched:
        return "Correct the Secret, or change rotation.token to set that password on the server."
    if login.passwords.detour:
        return "The provider reported it without having sent it, so it is being sent again."
    if login.memory.redrives >= MAX_REDRIVES:
        return "Sending it again has not helped; check the provider and the server's access rules."
    return "It will be tried again."

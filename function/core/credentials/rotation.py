"""When a password is due to be replaced."""

from dataclasses import replace

from function.api.scalars import seconds
from function.api.spec import Rotation
from function.api.status import Reason
from function.core.response import CONVERGED_SECONDS, Condition
from function.core.state.record import AccountState


def account_at(stored: AccountState | None, wish: Rotation, now: int) -> AccountState:
    """A missing record never triggers a rotation. A time in the future comes from a wrong clock, and is reset."""
    if stored is None or not stored.logins:
        return AccountState(token=wish.token, rotated_at=now)
    return replace(stored, rotated_at=now) if stored.rotated_at > now else stored


def token_changed(wish: Rotation, account: AccountState) -> bool:
    return bool(wish.token) and wish.token != account.token


def is_due(wish: Rotation, account: AccountState, now: int) -> bool:
    return wish.every is not None and account.rotated_at + seconds(wish.every) <= now


def due_in(wish: Rotation, account: AccountState, now: int) -> int:
    """Return a little less than the time left, because Crossplane adds up to 10% of jitter."""
    left = account.rotated_at + seconds(wish.every) - now if wish.every else 0
    return left * 9 // 10 if left > 0 else CONVERGED_SECONDS


def served(wish: Rotation, account: AccountState, now: int) -> AccountState:
    return replace(account, token=wish.token or account.token, rotated_at=now)


def unsupported(field: str, backend: str) -> Condition:
    why = f"{backend} never reports that a password was applied, so the function must log in to confirm it"
    message = f"{field}: the password is not rotated: {why}; set Settings.verifyLogin.enabled"
    return Condition(False, Reason.ROTATION_UNSUPPORTED, message, warn=True)


def lost(remedy: str, *, ever_published: bool = True) -> Condition:
    held = " Running applications may still hold it." if ever_published else ""
    message = f"Every copy of the password is lost.{held} To set a new one, {remedy}"
    return Condition(False, Reason.PASSWORD_LOST, message, warn=True)

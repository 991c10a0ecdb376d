"""Builds the CredentialsSynced condition for a login that has a desired password."""

from function.api.status import Evidence, Reason
from function.core.credentials.confirm import Checked
from function.core.credentials.login import Login, Phase
from function.core.credentials.transitions import MAX_RESENDS
from function.core.questions import LoginOutcome
from function.core.response import Condition
from function.core.state.record import Doubt

SYNCED = Condition(True, Reason.SYNCED)
KEEPS = "The previous password stays published."

_STALLED_MINUTES = 15


def describe(checked: Checked, error: str, now: int, remedy: str) -> Condition:
    """`remedy` says how to ask for a new password."""
    login, failure = checked
    is_rotation = login.confirmed not in ("", login.desired)
    keeps = f" {KEEPS}" if is_rotation else ""
    if failure and failure.outcome is LoginOutcome.UNREACHABLE:
        message = f"The login could not be verified, as the server cannot be reached: {failure.detail}.{keeps}"
        return Condition(False, Reason.SERVER_UNREACHABLE, message, warn=True)
    if login.phase is Phase.ACTIVE and not login.evidence:
        message = "The published password has no record; waiting for evidence that the server has it"
        return Condition(False, Reason.WAITING_FOR_PASSWORD, message)
    # A provider that restarts reports a resend's temporary password early, and the cloud may still be setting it.
    if login.phase is Phase.ACTIVE and login.resends and login.seen.report.password not in ("", login.desired):
        message = "The login works, but the provider still reports the temporary password that it was given"
        return Condition(False, Reason.WAITING_FOR_PASSWORD, message)
    if login.phase is Phase.ACTIVE:
        return (
            _may_be_outdated(remedy)
            if login.doubt is Doubt.RESTORED and login.evidence is Evidence.UNCONFIRMED
            else SYNCED
        )
    if error and login.confirmed and not failure:
        message = f"The provider has not applied the new password: {error}.{keeps}"
        return Condition(False, Reason.ROTATION_REFUSED, message, warn=True)
    was_tried = login.doubt is Doubt.REJECTED or (
        login.temporary and is_rotation and login.evidence is Evidence.VERIFIED
    )
    if failure or was_tried:
        message = f"{_rejection(login, remedy)}{keeps}"
        return Condition(False, Reason.LOGIN_REFUSED, message, warn=True)
    if not login.confirmed:
        return Condition(False, Reason.WAITING_FOR_PASSWORD, "The provider has not applied the password yet")
    if now - login.pending_since >= _STALLED_MINUTES * 60:
        message = (
            f"The provider has not applied the new password in {_STALLED_MINUTES} minutes; check that it is "
            f"running.{keeps}"
        )
        return Condition(False, Reason.ROTATION_STALLED, message, warn=True)
    if login.temporary:
        message = (
            "The provider says that the new password is set, but may not have sent it. Sending it again (attempt "
            f"{login.resends or 1} of {MAX_RESENDS}).{keeps}"
        )
        return Condition(False, Reason.ROTATING, message)
    return Condition(False, Reason.ROTATING, f"Waiting for the provider to apply the new password.{keeps}")


def _may_be_outdated(remedy: str) -> Condition:
    why = (
        "The control plane was restored from a backup, the server's managed resource was recreated, or the cloud "
        "managed the password for a time, so the published password may be out of date"
    )
    return Condition(
        True, Reason.PASSWORD_UNCONFIRMED, f"{why}. To be sure, {remedy}, or set Settings.verifyLogin", True
    )


def _rejection(login: Login, remedy: str) -> str:
    rejects = "The server rejects the password."
    if login.untouched:
        return f"{rejects} Correct the Secret, or change rotation.token to set that password on the server."
    if login.resends >= MAX_RESENDS and not login.temporary:
        return (
            f"{rejects} Sending it again has not helped; check the provider and the server's access rules, then "
            f"{remedy}."
        )
    if login.resends:
        return (
            "The provider says that the new password is set, but the server rejects it. Sending it again (attempt "
            f"{login.resends} of {MAX_RESENDS})."
        )
    return f"{rejects} The login will be tried again."

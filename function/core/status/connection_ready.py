"""The conditions ConnectionReady and DatabaseAvailable, for both Settings and Publish."""

from function.api.status import Reason, Source
from function.backend_api.issues import Issue
from function.backend_api.observation import ServerObservation
from function.core.connection.awaited import Awaited
from function.core.connection.whole_set import WholeSet
from function.core.response import Condition

_PUBLISHED = Condition(True, Reason.PUBLISHED)
_AVAILABLE = Condition(True, Reason.AVAILABLE)
_ADDRESS_DOUBTED = Condition(
    True,
    Reason.PREVIOUS_VALUES_STAND,
    "The provider reports a new address. The Secret briefly keeps its previous values, in case the server was replaced",
    warn=True,
)


def blocked_by(issue: Issue) -> Condition:
    return Condition(False, issue.reason, str(issue), warn=True)


def of_secret(
    whole: WholeSet, seen: ServerObservation | None, why_no_password: Condition | None, *, doubted: bool
) -> Condition:
    """Say whether the Secret is published and, if not, which keys are missing and why."""
    if whole.connection and not whole.missing:
        if doubted:
            return _ADDRESS_DOUBTED
        assumed = [f"{key} {value.text}" for key, value in whole.values.items() if value.source is Source.ASSUMED]
        if not assumed:
            return _PUBLISHED
        message = (
            f"The Secret assumes {' and '.join(assumed)}, the fallback in the Composition's input, because nothing "
            "has reported a value"
        )
        return Condition(True, Reason.PUBLISHED_WITH_ASSUMED_VALUE, message, warn=True)
    waiting = _waiting(whole.missing, seen, why_no_password)
    if whole.connection:
        message = f"The Secret keeps its previous values until all the new ones are known. {waiting.message}"
        return Condition(True, Reason.PREVIOUS_VALUES_STAND, message, warn=True)
    return waiting


def of_withheld(awaited: Awaited) -> Condition:
    names = ", ".join(dict.fromkeys(each.name for each in awaited))
    message = f"The Secret is not published until these extensions exist: {names}"
    if error := next((health.error for health in awaited.values() if health.error), ""):
        fix = "to publish without one, remove it from the spec"
        return Condition(False, Reason.WAITING_FOR_EXTENSIONS, f"{message}; {fix}. The server says: {error}", warn=True)
    return Condition(False, Reason.WAITING_FOR_EXTENSIONS, f"{message}; the condition SpecApplied shows their progress")


def of_server(seen: ServerObservation | None, *, was_available: bool) -> Condition:
    """The server's current state, as the provider reports it."""
    if seen and seen.error:
        return Condition(seen.available, Reason.PROVIDER_ERROR, f"The provider says: {seen.error}", warn=True)
    if seen and seen.available:
        return _AVAILABLE
    message = f"The provider says: {seen.state}" if seen and seen.state else "The provider has not reported a state yet"
    return Condition(False, Reason.UNAVAILABLE if was_available else Reason.CREATING, message)


def _waiting(missing: tuple[str, ...], seen: ServerObservation | None, why_no_password: Condition | None) -> Condition:
    message = f"Waiting for {', '.join(missing)}"
    if why_no_password and "password" in missing and why_no_password.warn and not why_no_password.ok:
        return why_no_password._replace(message=f"{message}: {why_no_password.message}")
    if seen is None:
        return Condition(False, Reason.WAITING_FOR_KEYS, f"{message}: the server is being created")
    never = [seen.never[key] for key in missing if key in seen.never]
    if never and seen.available:
        return Condition(False, Reason.KEY_NEVER_REPORTED, f"{message}: {'; '.join(never)}", warn=True)
    if error := seen.error or seen.login.error:
        return Condition(False, Reason.WAITING_FOR_KEYS, f"{message}: the provider says: {error}", warn=True)
    whom = "the provider has not reported them yet" if seen.available else "the server is not available yet"
    return Condition(False, Reason.WAITING_FOR_KEYS, f"{message}: {whom}")

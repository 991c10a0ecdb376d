"""Picks each condition's reason, and the time until the next reconcile, from two tables."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from function.api.status import ConditionType, Reason
from function.backend_api.issues import Issue
from function.core.request import Request
from function.core.response import BLOCKED_SECONDS, CONVERGED_SECONDS, NEXT_STEP_SECONDS, WAITING_SECONDS, Condition

_GRAVEST_FIRST = (
    # Someone must act.
    Reason.INVALID_SPEC,
    Reason.SERVER_IN_USE,
    Reason.SECRET_NAME_TAKEN,
    Reason.PAUSED,
    Reason.EDIT_HELD_BACK,
    Reason.UNSUPPORTED,
    Reason.UNKNOWN_FIELD,
    Reason.WAITING_FOR_USER_SECRET,
    Reason.USER_SECRET_INVALID,
    Reason.PASSWORD_LOST,
    Reason.PASSWORD_UNKNOWN,
    Reason.ROTATION_UNSUPPORTED,
    Reason.LOGIN_REFUSED,
    Reason.SERVER_UNREACHABLE,
    Reason.ROTATION_REFUSED,
    Reason.ROTATION_STALLED,
    # These resolve without help.
    Reason.WAITING_FOR_DELETION,
    Reason.ROTATION_WAITING,
    Reason.WAITING_FOR_PASSWORD,
    Reason.ROTATING,
    Reason.APPLYING,
    Reason.DATABASE_UNCONFIRMED,
    # Nothing is wrong.
    Reason.PASSWORD_UNCONFIRMED,
    Reason.SYNCED,
    Reason.APPLIED,
)
_RANK = {reason: rank for rank, reason in enumerate(_GRAVEST_FIRST)}

_SECONDS_TO_NEXT_PASS: Mapping[Reason, int] = {
    Reason.ROTATING: 3,
    Reason.ROTATION_REFUSED: WAITING_SECONDS,
    Reason.LOGIN_REFUSED: WAITING_SECONDS,
    Reason.SERVER_UNREACHABLE: WAITING_SECONDS,
    Reason.WAITING_FOR_USER_SECRET: WAITING_SECONDS,
    Reason.PREVIOUS_VALUES_STAND: WAITING_SECONDS,
    Reason.PROVIDER_ERROR: BLOCKED_SECONDS,
    # Only an edit fixes these, and an edit triggers a reconcile.
    Reason.UNSUPPORTED: CONVERGED_SECONDS,
    Reason.UNKNOWN_FIELD: CONVERGED_SECONDS,
}

MAX_MESSAGE = 2000
_MAX_SHOWN = 20
_APPLIED = Condition(True, Reason.APPLIED)
_STALLED = "This change is taking longer than expected; check the provider and the cloud's console. "


def gravest(conditions: Iterable[Condition]) -> Condition:
    """Return the most severe condition: not true before true, then warnings first, then by reason, then in order."""
    return min(conditions, key=lambda each: (each.ok is True, not each.warn, _RANK[each.reason]))


def spec_applied(issues: Sequence[Issue], request: Request) -> Condition:
    if not issues:
        return _APPLIED
    ranked = sorted(set(issues), key=lambda issue: (_RANK[issue.reason], issue.field, issue.message))
    reason = ranked[0].reason
    if reason is Reason.APPLIED:
        return Condition(True, reason, _listed(ranked))
    if reason is Reason.DATABASE_UNCONFIRMED:
        return Condition(None, reason, _listed(ranked), warn=True, is_idle=True)
    if reason is not Reason.APPLYING:
        blocking = [issue for issue in ranked if _RANK[issue.reason] < _RANK[Reason.APPLYING]]
        # The providers' errors come last, since they can fill the message.
        blocking.sort(key=lambda issue: bool(issue.resource))
        return Condition(False, reason, _listed(blocking), warn=True)
    message = _listed(ranked)
    if not (takes := max(issue.takes for issue in ranked)):
        return Condition(None, reason, message, is_idle=True)
    if _has_stalled(request, message, takes):
        late = ", ".join(sorted({issue.resource for issue in ranked} - {""})[:_MAX_SHOWN])
        return Condition(False, Reason.STALLED, f"{_STALLED}{message}{late and f'. Waiting for {late}'}", warn=True)
    return Condition(None, reason, message)


def time_to_live(conditions: Iterable[Condition], due_in: int, waiting_seconds: int, request: Request) -> int:
    seconds = [due_in]
    for condition in conditions:
        is_calm = condition.ok or condition.is_idle
        usual = CONVERGED_SECONDS if is_calm else BLOCKED_SECONDS if condition.warn else waiting_seconds
        seconds.append(_SECONDS_TO_NEXT_PASS.get(condition.reason, usual))
    # While its circuit breaker is open, Crossplane drops events, even edits, so only the TTL triggers a reconcile.
    if request.xr.condition("Responsive").text("status") == "False":
        seconds.append(WAITING_SECONDS)
    return max(min(*seconds, CONVERGED_SECONDS), NEXT_STEP_SECONDS)


def _listed(issues: Sequence[Issue]) -> str:
    return ". ".join(list(dict.fromkeys(map(str, issues)))[:_MAX_SHOWN])


def _has_stalled(request: Request, message: str, takes: int) -> bool:
    """Crossplane records when the message last changed, so the function stores no time of its own."""
    last = request.xr.condition(ConditionType.SPEC_APPLIED)
    if last.text("reason") == Reason.STALLED:
        return last.text("message").startswith((_STALLED + message)[:MAX_MESSAGE])
    if last.text("message") != message[:MAX_MESSAGE]:
        return False
    try:
        return request.now - datetime.fromisoformat(last.text("lastTransitionTime")).timestamp() >= takes
    except ValueError:
        return False

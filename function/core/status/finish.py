"""Puts a response into its final form."""

from collections.abc import Callable, Iterable

from function.core.request import Request
from function.core.response import WAITING_SECONDS, Condition, Response
from function.core.status import priorities
from function.core.status.redaction import redact
from function.frozen import copy_with


def finish(
    response: Response,
    request: Request,
    *,
    outranked: Iterable[Condition] = (),
    waiting_seconds: int = WAITING_SECONDS,
    passwords: Callable[[], Iterable[str]] = tuple,
    quoted: Iterable[str] | None = None,
) -> Response:
    """Redact passwords, emit a warning for each new problem, and set the TTL.

    `outranked` conditions are hidden by more severe ones, but still count towards the TTL. `waiting_seconds` is the
    TTL for a condition that will clear by itself.
    """
    conditions, warnings = dict(response.conditions), list(response.warnings)
    warned: list[str] = []
    for type_, condition in response.conditions.items():
        if not condition.message:
            continue
        message = redact(condition.message, passwords(), quoted)[: priorities.MAX_MESSAGE]
        conditions[type_] = condition._replace(message=message)
        is_new = condition.warn and request.xr.condition(type_).text("message") != message
        if is_new and not any(each in message or message in each for each in warned):
            warned.append(message)
            warnings.append((condition.reason, message))
    ttl_seconds = priorities.time_to_live(
        (*conditions.values(), *outranked), response.ttl_seconds, waiting_seconds, request
    )
    return copy_with(response, conditions=conditions, warnings=warnings, ttl_seconds=ttl_seconds)

"""Responses for a reconcile that cannot proceed. They repeat every observed resource, or Crossplane would delete it."""

from function.api.problems import InvalidError, Problem
from function.api.status import ConditionType, Reason
from function.backend_api import manifests
from function.backend_api.issues import applying
from function.backend_api.names import OWNER
from function.core.formats import CORE_KEYS
from function.core.observe.resources import Resources
from function.core.request import Request
from function.core.response import BLOCKED_SECONDS, NEXT_STEP_SECONDS, WAITING_SECONDS, Condition, Response
from function.core.spec.resolve import NotYet
from function.core.state.keys import CONNECTION_PREFIX
from function.core.status import priorities
from function.core.status.finish import finish
from function.frozen import copy_with

# Crossplane leaves its gRPC client at the default, and has no flag for it.
MAX_RESPONSE_BYTES = 4 * 2**20

_NO_SERVER = Condition(False, Reason.CREATING, "The server has not been created yet")
_STARTING_OVER = "no server was created, so the composed resources are being deleted and recreated"


def refuse(request: Request, error: InvalidError, kept: Response | None = None) -> Response:
    """Apply nothing. A fatal result never reaches a claim, so the conditions and a warning repeat its message."""
    about_spec = all(problem.field.startswith(("spec", "metadata")) for problem in error.problems)
    condition = Condition(False, Reason.INVALID_SPEC if about_spec else Reason.INVALID_INPUT, str(error), warn=True)
    types = [ConditionType.SPEC_APPLIED, *([ConditionType.CONNECTION_READY] if kept and not kept.published else [])]
    # Not fatal yet: a requested object may still reveal a database whose Secret must be maintained.
    fatal = None if request.awaiting else str(error)[: priorities.MAX_MESSAGE]
    response = copy_with(
        kept or Response(), conditions=dict.fromkeys(types, condition), fatal=fatal, ttl_seconds=BLOCKED_SECONDS
    )
    return finish(response, request)


def refuse_size(request: Request, size: int) -> Response:
    """Crossplane would drop the response with a gRPC error, and leave the earlier conditions as they were."""
    why = f"the composed resources take {size / 2**20:.1f} MiB, and Crossplane accepts 4 MiB, so nothing is applied"
    fix = "list fewer users, or make each Secret smaller, for example with a shorter caBundle"
    error = InvalidError(Problem("spec", f"{why}; {fix}"))
    return copy_with(refuse(request, error), fatal=str(error))


def wait(request: Request, resources: Resources, not_yet: NotYet) -> Response:
    kept, why = everything(request, resources), not_yet.why
    issues = [*not_yet.issues, applying("spec", "not applied yet; the condition CredentialsSynced says why")]
    conditions = {
        ConditionType.CREDENTIALS_SYNCED: why,
        ConditionType.SPEC_APPLIED: priorities.spec_applied(issues, request),
    }
    response = copy_with(kept, conditions=conditions, ttl_seconds=WAITING_SECONDS)
    return finish(response if kept.published else _without_server(response, why), request)


def start_over(request: Request) -> Response:
    why = Condition(False, Reason.WAITING_FOR_KEYS, f"Waiting for {', '.join(CORE_KEYS)}: {_STARTING_OVER}")
    conditions = {ConditionType.SPEC_APPLIED: priorities.spec_applied([applying("spec", _STARTING_OVER)], request)}
    return finish(_without_server(Response(conditions=conditions, ttl_seconds=NEXT_STEP_SECONDS), why), request)


def everything(request: Request, resources: Resources) -> Response:
    observed = {
        key: found for key in resources.listed() if key not in request.desired_keys and (found := resources.any(key))
    }
    details = {key: request.xr.detail(key) for key in request.xr.detail_keys()}
    has_secret = any(key.startswith(CONNECTION_PREFIX) and each.annotation(OWNER) for key, each in observed.items())
    return Response(
        resources={key: manifests.repeat(each) for key, each in observed.items()},
        details=details,
        published=has_secret or all(map(details.get, CORE_KEYS)),
    )


def _without_server(response: Response, why: Condition) -> Response:
    conditions = {
        ConditionType.CONNECTION_READY: why,
        ConditionType.DATABASE_AVAILABLE: _NO_SERVER,
        **response.conditions,
    }
    return copy_with(
        response, conditions=conditions, missing=CORE_KEYS, status={"connection": {"missing": list(CORE_KEYS)}}
    )

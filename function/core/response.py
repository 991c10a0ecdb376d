"""The response to one call, and what each step contributes to it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from function.api.status import ConditionType, Reason
from function.backend_api.issues import Issue
from function.backend_api.objects import Manifest
from function.frozen import Struct

# Crossplane does not watch Secrets, so the response's TTL triggers the next reconcile.
NEXT_STEP_SECONDS = 1
WAITING_SECONDS = 10
BLOCKED_SECONDS = 30
USER_SECRET_SECONDS = 60
CREATING_SECONDS = 60
CONVERGED_SECONDS = 300

EMPTY: Mapping[Any, Any] = MappingProxyType({})


class Condition(NamedTuple):
    ok: bool | None
    """None is Unknown."""
    reason: Reason
    message: str = ""
    warn: bool = False
    """Also emit the message as a warning event."""
    is_idle: bool = False
    """Nothing will change before the `due_in` that a step has set, so there is no need to reconcile often."""


class Effects(Struct, frozen=True):
    resources: Mapping[str, Manifest] = EMPTY
    issues: Sequence[Issue] = ()
    due_in: int = CONVERGED_SECONDS
    """Seconds until this step needs another reconcile, even if nothing else changes."""

    def __repr__(self) -> str:
        return f"Effects(resources={list(self.resources)}, issues={self.issues}, due_in={self.due_in})"


NO_EFFECTS = Effects()


def total(*effects: Effects) -> Effects:
    resources: dict[str, Manifest] = {}
    issues: list[Issue] = []
    for each in effects:
        if each.resources:
            resources.update(each.resources)
        issues += each.issues
    return Effects(resources, issues, min([each.due_in for each in effects], default=CONVERGED_SECONDS))


class Response(Struct, frozen=True):
    resources: Mapping[str, Manifest] = EMPTY
    """Crossplane deletes any observed resource that is missing here."""
    patches: Mapping[str, Manifest] = EMPTY
    """Merged into resources that earlier steps composed."""
    details: Mapping[str, str] = EMPTY
    """The connection details of a v1-style XR."""
    status: Mapping[str, Any] = EMPTY
    conditions: Mapping[ConditionType, Condition] = EMPTY
    warnings: Sequence[tuple[Reason, str]] = ()
    fatal: str | None = None
    published: bool = False
    decides_readiness: bool = True
    ttl_seconds: int = CONVERGED_SECONDS
    missing: tuple[str, ...] = ()
    rotated: bool = False

    def __repr__(self) -> str:
        return f"Response(resources={list(self.resources)}, conditions={self.conditions}, fatal={self.fatal!r})"

    context: Mapping[str, Mapping[str, Any]] = EMPTY
    """Pipeline context for later steps, by key."""

"""Status conditions and events, as Crossplane writes them."""

from collections.abc import Iterable
from typing import NamedTuple

from function.sandbox.kube import Object
from function.sandbox.objects import dig

SYSTEM_TYPES = frozenset({"Ready", "Synced", "Healthy", "UpToDate", "Responsive"})
"""The types that Crossplane reserves, and ignores in a function's response."""


class Condition(NamedTuple):
    type: str
    status: str
    """`True`, `False` or `Unknown`."""
    reason: str
    message: str = ""


class Event(NamedTuple):
    type: str
    """`Normal` or `Warning`."""
    reason: str
    message: str
    on_claim: bool = False
    step: str | None = None
    """The step whose result this is."""

    @property
    def text(self) -> str:
        """The message as the XR's events show it."""
        return f'Pipeline step "{self.step}": {self.message}' if self.step else self.message


SYNCED = Condition("Synced", "True", "ReconcileSuccess")
AVAILABLE = Condition("Ready", "True", "Available")
PAUSED = Condition(
    "Synced", "False", "ReconcilePaused", "Reconciliation (including deletion) is paused via the pause annotation"
)


def not_synced(message: str) -> Condition:
    return Condition("Synced", "False", "ReconcileError", message)


def conditions_of(obj: Object | None) -> dict[str, Condition]:
    """Return an object's conditions by type."""
    return {
        entry["type"]: Condition(*(entry.get(name, "") for name in Condition._fields))
        for entry in _entries(dig(obj, "status"))
    }


def is_ready(obj: Object | None) -> bool:
    return any(entry["type"] == "Ready" and entry.get("status") == "True" for entry in _entries(dig(obj, "status")))


def with_conditions(status: Object, conditions: Iterable[Condition], now: str, generation: int | None = None) -> Object:
    """Return the status with these conditions set, as crossplane-runtime's `SetConditions` does.

    An unchanged condition is left as it is. A different generation counts as a change only if both have one.
    """
    entries = {entry["type"]: entry for entry in _entries(status)}
    for condition in conditions:
        old = entries.get(condition.type, {})
        same_words = (old.get("status"), old.get("reason", ""), old.get("message", "")) == condition[1:]
        if same_words and (not generation or old.get("observedGeneration", generation) == generation):
            continue
        entry: Object = {name: value for name, value in condition._asdict().items() if value or name == "reason"}
        entry["lastTransitionTime"] = now
        if generation:
            entry["observedGeneration"] = generation
        entries[condition.type] = entry
    return {**status, "conditions": list(entries.values())}


def _entries(status: Object | None) -> list[Object]:
    entries = dig(status, "conditions")
    return [entry for entry in entries if isinstance(dig(entry, "type"), str)] if isinstance(entries, list) else []

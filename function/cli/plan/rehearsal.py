"""Runs the function on a copy of one database, one reconcile after another, until nothing more changes."""

from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from function.api.status import ConditionType, Reason
from function.backend_api.names import OWNER
from function.cli.fleet import stored
from function.cli.fleet.function import Find, Function
from function.cli.plan import fields, providers
from function.cli.plan.writes import DETAILS, Write, is_of_consequence
from function.core.state.keys import RECORD
from function.sandbox import composed, conditions
from function.sandbox.conditions import Condition
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import SECRET, dig, merge_patch, timestamp
from function.sandbox.pipeline import Run
from function.sandbox.structs import from_struct

_AWAITED = (ConditionType.SPEC_APPLIED, ConditionType.CREDENTIALS_SYNCED)
_MAX_PASSES = 80
_BETWEEN_STEPS_SECONDS = 5


@dataclass
class Copy:
    """The objects of one database. Forks share them, so replace an object instead of changing it."""

    xr: Object
    resources: dict[str, Object]
    details: dict[str, dict[str, bytes]]
    """Connection details by resource key. The XR's own are under the empty key."""
    sent: dict[str, Object] = field(default_factory=dict)
    """The fields that the function last applied to each resource."""

    def note_sent(self, sent: dict[str, Object]) -> None:
        """Add the managedFields that kubectl omits. The function needs them to recognise the fields that it owns."""
        self.sent = sent
        for key in sent.keys() & self.resources.keys():
            if "managedFields" not in self.resources[key]["metadata"]:
                self.resources[key] = fields.with_record(self.resources[key], sent[key])

    def fork(self, xr: Object) -> "Copy":
        return Copy(xr, dict(self.resources), dict(self.details), dict(self.sent))


class Inputs(NamedTuple):
    step: Object
    context: Object
    find: Find
    """Finds a required resource, other than those that the function composes."""


class Rehearsal:
    def __init__(self, function: Function, copy: Copy, inputs: Inputs, now: datetime) -> None:
        self.copy = copy
        self.writes: list[Write] = []
        self.records: list[tuple[datetime | None, Object | None]] = []
        """The record Secret after each reconcile, until the clock is moved to a maintenance window."""
        self.first_sent: dict[str, Object] = {}
        """The fields that the function owned in each resource when the rehearsal began."""
        self.waiting: list[Object] = []
        """The entries of status.maintenance.waiting: the changes that wait for a maintenance window."""
        self.run = Run()
        self._function, self._inputs, self._start, self._now = function, inputs, now, now
        self._passes = 0
        self._in_window = False

    @property
    def conditions(self) -> dict[str, Condition]:
        return {each.type: each for each in self.run.conditions}

    @property
    def is_all_true(self) -> bool:
        said = self.conditions
        return all(name in said and said[name].status == "True" for name in _AWAITED)

    def to_the_end(self) -> "Rehearsal":
        has_nudged = False
        while self._passes < _MAX_PASSES:
            written = self.step()
            if self.run.fatal or (self._is_settled() and not any(map(is_of_consequence, written))):
                break
            if written:
                has_nudged = False
            elif not has_nudged:
                has_nudged = True
                self._finish_what_is_under_way()
            elif not self._wait():
                break
        return self

    def step(self) -> list[Write]:
        """Run one reconcile, apply its result, and mark the changed resources as up to date."""
        copy, (step, context, _) = self.copy, self._inputs
        self._passes += 1
        self.run = self._function.run(
            step, copy.xr, copy.resources, copy.details, find=self._find, context=context, now=self._now
        )
        if self.run.fatal:
            return []
        desired = self._function.desired(self.run)
        # Other steps are not run, so their resources must not count as deleted.
        ours = (key for key, each in copy.resources.items() if dig(each, "metadata", "annotations", OWNER))
        written = [write for key in sorted({*desired, *ours}) if (write := self._write(key, desired.get(key)))]
        for write in written:
            if write.new:
                self._finish(write.key, write.observed)
        self._write_xr()
        self.writes += written
        if not self._in_window:
            self.records.append((self._later, copy.resources.get(RECORD)))
        return written

    @property
    def _later(self) -> datetime | None:
        return self._now if self._now > self._start else None

    def _find(self, ref: Ref) -> Object | None:
        own = next((each for each in self.copy.resources.values() if Ref.to(each) == ref), None)
        is_dropped = any(each.new is None and each.observed and Ref.to(each.observed) == ref for each in self.writes)
        return own or (None if is_dropped else self._inputs.find(ref))

    def _write(self, key: str, new: Object | None) -> Write | None:
        copy = self.copy
        observed = copy.resources.get(key)
        if observed is None and new and dig(new, "metadata", "name"):
            observed = self._find(Ref.to(new))  # A stale XR may not list it, but Crossplane would reuse it.
            observed = observed if dig(observed, "metadata", "annotations", OWNER) else None
        if observed and key not in copy.sent:
            copy.sent[key] = self.first_sent[key] = _without_crossplanes(fields.last_sent(observed, new))
        old = copy.sent.get(key)
        if new is None:
            for part in (copy.resources, copy.sent, copy.details):
                part.pop(key, None)
        elif observed and new == old:
            copy.resources[key] = observed
            return None
        else:
            obj = fields.applied(observed, old, new) if observed else composed.bind(key, new, None, copy.xr)
            marks = {"resourceVersion": f"pass-{self._passes}"}
            copy.resources[key], copy.sent[key] = (
                fields.with_record({**obj, "metadata": obj["metadata"] | marks}, new),
                new,
            )
        return Write(key, observed, old, new, self._later)

    def _finish(self, key: str, before: Object | None) -> None:
        obj = self.copy.resources[key]
        if Ref.to(obj)[:2] != SECRET:
            time = timestamp(self._now + timedelta(seconds=self._passes))
            self.copy.resources[key] = providers.finished(obj, before, self._find, time)
            if echo := providers.echo(obj, self._find):
                self.copy.details[key] = self.copy.details.get(key, {}) | echo

    def _finish_what_is_under_way(self) -> None:
        """Complete the pending updates. One that the provider rejects stays rejected until the resource changes."""
        for key in self.copy.sent.keys() & self.copy.resources.keys():
            obj = self.copy.resources[key]
            if conditions.conditions_of(obj).get("Synced", conditions.SYNCED).status != "False":
                self._finish(key, obj)

    def _write_xr(self) -> None:
        copy, composite = self.copy, self.run.desired.composite
        status = merge_patch(copy.xr.get("status"), {"maintenance": None}) | (
            from_struct(composite.resource).get("status") or {}
        )
        status = conditions.with_conditions(status, [*self.run.conditions, conditions.SYNCED], timestamp(self._now))
        copy.xr = {**copy.xr, "status": status}
        if composite.connection_details:
            old, new = copy.details.get("", {}), dict(composite.connection_details)
            if not new.items() <= old.items():
                self.writes.append(Write(DETAILS, None, {"data": old}, {"data": old | new}, self._later))
                copy.details[""] = old | new

    def _is_settled(self) -> bool:
        return self.is_all_true and self.run.calls[-1].response.meta.ttl.seconds > _BETWEEN_STEPS_SECONDS

    def _wait(self) -> bool:
        """Move the clock to the end of a grace period or to the next window. Return whether it moved."""
        moments = []
        if any(each.reason == Reason.ROTATING for each in self.run.conditions):
            accounts = stored.record(self.copy.resources.get(RECORD)).state.accounts.values()
            moments = [datetime.fromtimestamp(each.grace_ends_at, UTC) for each in accounts if each.in_grace]
        maintenance: Any = dig(self.copy.xr, "status", "maintenance")
        if not moments and dig(maintenance, "waiting") and dig(maintenance, "nextWindow"):
            self.waiting += maintenance["waiting"]
            moments, self._in_window = [datetime.fromisoformat(maintenance["nextWindow"])], True
        later = [each for each in moments if each > self._now]
        self._now = min(later, default=self._now)
        return bool(later)


def _without_crossplanes(sent: Object) -> Object:
    """Remove the labels and the annotation that Crossplane adds to a function's output."""
    labels = dict.fromkeys((composed.COMPOSITE_LABEL, *composed.CLAIM_LABELS))
    patch = {"annotations": {composed.KEY_ANNOTATION: None}, "labels": labels}
    metadata = merge_patch(sent.get("metadata"), patch)
    return {**sent, "metadata": {name: value for name, value in metadata.items() if value}}

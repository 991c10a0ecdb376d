"""Crossplane's XR reconciler, step for step as in v2.3."""

import random
from dataclasses import dataclass, field

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.sandbox import composed, conditions
from function.sandbox.cluster import ApiError, Cluster, InvalidError
from function.sandbox.conditions import Condition, Event
from function.sandbox.connection import connection_secret_ref, write_connection_secret
from function.sandbox.faults import NO_FAULTS, Faults
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import (
    controller_uid,
    describe,
    dig,
    encode_data,
    finalizer_patch,
    is_paused,
    secret_bytes,
    timestamp,
)
from function.sandbox.pipeline import Pipeline, ReconcileError, Run
from function.sandbox.structs import from_struct

_FINALIZER = "composite.apiextensions.crossplane.io"
_MANAGER = "apiextensions.crossplane.io/composite"
_RESPONSIVE = Condition("Responsive", "True", "WatchCircuitClosed")
_UNDETERMINED = "A fatal error occurred before the status of this condition could be determined."


@dataclass(slots=True)
class Reconciliation(Run):
    """What one reconcile of one XR did."""

    resources: dict[str, Object] = field(default_factory=dict)
    """The desired resources by key, as Crossplane would apply them."""
    applied: list[str] = field(default_factory=list)
    """The keys that were applied, in order."""
    invalid: list[str] = field(default_factory=list)
    """The keys that the API server refused as invalid."""
    dropped: dict[str, Ref] = field(default_factory=dict)
    """The resources that Crossplane deleted, or tried to, because the pipeline left them out."""
    error: str | None = None
    """Why the pass ended early."""


class CompositeReconciler:
    def __init__(self, cluster: Cluster, pipeline: Pipeline, rng: random.Random) -> None:
        self._cluster = cluster
        self._pipeline = pipeline
        self._rng = rng
        self._bound: dict[tuple[str, str], tuple[object, Object]] = {}
        self.context: Object = {}
        """The context that the first step receives."""

    def reconcile(self, ref: Ref, composition: Object, faults: Faults = NO_FAULTS) -> Reconciliation:
        done = Reconciliation()
        xr = self._cluster.peek(ref)
        if xr is None:
            return done
        if is_paused(xr):
            self._write_conditions(ref, done, [conditions.PAUSED])
            return done
        if "deletionTimestamp" in xr["metadata"]:
            self._cluster.patch(ref, finalizer_patch(xr, _FINALIZER, present=False))
            return done

        legacy = self._is_legacy(xr)
        xr = self._pipeline.cache.xr(self._configure(xr, composition, done, legacy=legacy))
        try:
            self._compose(xr, composition, faults, done, legacy=legacy)
            if legacy:
                self._publish(xr, done)
        except (ReconcileError, ApiError) as error:
            self._fail(ref, done, f"cannot compose resources: {error}")
        else:
            self._write_conditions(ref, done, _outcome(done))
        return done

    def _is_legacy(self, xr: Object) -> bool:
        return self._pipeline.definitions.is_legacy(xr)

    def _configure(self, xr: Object, composition: Object, done: Reconciliation, *, legacy: bool) -> Object:
        """Write what Crossplane adds to a new XR, and return the result."""
        ref, metadata = Ref.to(xr), xr["metadata"]
        if _FINALIZER not in (metadata.get("finalizers") or ()):
            self._cluster.patch(ref, finalizer_patch(xr, _FINALIZER, present=True))
        if not composed.machinery_field(xr, "compositionRef"):
            name = composition["metadata"]["name"]
            self._cluster.patch(ref, composed.machinery({"compositionRef": {"name": name}}, legacy=legacy))
            done.events.append(Event("Normal", "SelectComposition", f"Successfully selected composition: {name}"))
        if not dig(metadata, "labels", composed.COMPOSITE_LABEL):
            self._cluster.patch(ref, {"metadata": {"labels": {composed.COMPOSITE_LABEL: ref.name}}})
        namespace = composition["spec"].get("writeConnectionSecretsToNamespace")
        if legacy and namespace and not connection_secret_ref(xr):
            reference = {"name": metadata["uid"], "namespace": namespace}
            self._cluster.patch(ref, {"spec": {"writeConnectionSecretToRef": reference}})
        if xr.get("status") and (status := self._pipeline.definitions.status_as_read(xr)) != xr["status"]:
            self._cluster.set_status(ref, status)
        return self._cluster.peek(ref) or xr

    def _compose(self, xr: Object, composition: Object, faults: Faults, done: Reconciliation, *, legacy: bool) -> None:
        observed = self._observe(xr)
        if faults.function_down:
            raise ReconcileError("cannot run Composition pipeline: the function is unavailable")
        done.context.update(self.context)
        self._pipeline.run(composition, self._state(xr, observed, legacy=legacy), done)

        uid = xr["metadata"]["uid"]
        for key in sorted(done.desired.resources):
            desired = self._pipeline.conversions.from_struct((uid, key), done.desired.resources[key].resource)
            done.resources[key] = self._bind(key, desired, observed.get(key), xr)
            self._check_scope(key, dig(observed.get(key, desired), "metadata", "namespace"), xr, done)

        done.dropped = {key: Ref.to(obj) for key, obj in observed.items() if key not in done.resources}
        self._store(xr, faults, done, legacy=legacy)

    def _bind(self, key: str, desired: Object, observed: Object | None, xr: Object) -> Object:
        name = xr["metadata"]["uid"], key
        given, last = (desired, observed, xr["metadata"]["labels"]), self._bound.get(name)
        if last is None or last[0] != given:
            last = self._bound[name] = given, composed.bind(key, desired, observed, xr)
        return last[1]

    def _observe(self, xr: Object) -> dict[str, Object]:
        observed = {}
        for ref in composed.referenced(xr):
            obj = self._pipeline.cache.get(ref)
            if obj is None or controller_uid(obj) not in (None, xr["metadata"]["uid"]):
                continue
            if not (key := composed.resource_key(obj)):
                raise ReconcileError(f"{describe(ref)} is composed but lacks the {composed.KEY_ANNOTATION} annotation")
            observed[key] = obj
        return observed

    def _state(self, xr: Object, observed: dict[str, Object], *, legacy: bool) -> fnv1.State:
        state, to_struct = fnv1.State(), self._pipeline.conversions.to_struct
        state.composite.resource.CopyFrom(to_struct(Ref.to(xr), xr))
        if legacy:
            state.composite.connection_details.update(self._details(xr))
        for key, obj in observed.items():
            resource = state.resources[key]
            resource.resource.CopyFrom(to_struct(Ref.to(obj), obj))
            if details := self._details(obj):
                resource.connection_details.update(details)
        return state

    def _details(self, obj: Object) -> dict[str, bytes]:
        ref = connection_secret_ref(obj)
        return secret_bytes(self._cluster.peek(ref)) if ref else {}

    def _check_scope(self, key: str, asked_namespace: str | None, xr: Object, done: Reconciliation) -> None:
        namespace, ref = xr["metadata"].get("namespace"), Ref.to(done.resources[key])
        if namespace and self._pipeline.definitions.is_cluster_scoped(ref.api_version, ref.kind):
            raise ReconcileError(f'a namespaced XR cannot compose "{key}": {ref.kind} is cluster scoped')
        if namespace and asked_namespace and asked_namespace != namespace:
            message = (
                f'cannot create composed resource "{key}" in namespace "{asked_namespace}", '
                f'using XR namespace "{namespace}" instead'
            )
            done.events.append(Event("Warning", "NamespaceOverridden", message))

    def _store(self, xr: Object, faults: Faults, done: Reconciliation, *, legacy: bool) -> None:
        """Write in Crossplane's order: deletions, references, resources in no order, and the XR's status."""
        ref = Ref.to(xr)
        unlabelled = {"metadata": {"labels": dict.fromkeys((composed.COMPOSITE_LABEL, *composed.CLAIM_LABELS))}}
        for dropped in done.dropped.values():
            self._cluster.patch(dropped, unlabelled)
            self._cluster.delete(dropped)

        self._cluster.apply(references_patch(xr, done, legacy=legacy), _MANAGER)

        keys = [key for key in done.resources if faults.apply_only is None or key in faults.apply_only]
        self._rng.shuffle(keys)
        for key in keys[: faults.stop_after]:
            try:
                self._cluster.apply(done.resources[key], f"apiextensions.crossplane.io/composed/{ref.kind}/{ref.name}")
                done.applied.append(key)
            except InvalidError as error:
                done.invalid.append(key)
                done.events.append(
                    Event("Warning", "ComposeResources", f'cannot apply composed resource "{key}": {error}')
                )
        if faults.stop_after is not None or faults.apply_only is not None:
            raise ReconcileError(f"the pass stopped after {len(done.applied)} of {len(done.resources)} resources")

        status = desired_status(done)
        if path := self._pipeline.definitions.undeclared_status(xr, status):
            raise ReconcileError(f"cannot apply composite resource status: {path}: field not declared in schema")
        self._cluster.apply_status(ref, status, _MANAGER)

    def _publish(self, xr: Object, done: Reconciliation) -> None:
        if not (secret := connection_secret_ref(xr)):
            return
        allowed = dig(self._pipeline.definitions.xrd(xr["apiVersion"], xr["kind"]), "spec", "connectionSecretKeys")
        details = done.desired.composite.connection_details
        data = encode_data({key: details[key] for key in sorted(details) if not allowed or key in allowed})
        if write_connection_secret(self._cluster, secret, xr, data, replace=False):
            published = {"connectionDetails": {"lastPublishedTime": timestamp(self._cluster.clock())}}
            self._cluster.apply_status(Ref.to(xr), published, "crossplane")

    def _fail(self, ref: Ref, done: Reconciliation, message: str) -> None:
        done.error = message
        if done.fatal is None:
            # The results of earlier steps are kept only after a fatal result.
            done.conditions, done.claim_condition_types, done.events = [], [], []
        done.events.append(Event("Warning", "ComposeResources", message))
        said = conditions.SYSTEM_TYPES | {condition.type for condition in done.conditions}
        unsaid = [name for name in conditions.conditions_of(self._cluster.peek(ref)) if name not in said]
        unknown = [Condition(name, "Unknown", "FatalError", _UNDETERMINED) for name in unsaid]
        self._write_conditions(ref, done, [conditions.not_synced(message), *unknown])

    def _write_conditions(self, ref: Ref, done: Reconciliation, own: list[Condition]) -> None:
        xr = self._cluster.peek(ref)
        if xr is None:
            return
        now, generation = timestamp(self._cluster.clock()), xr["metadata"].get("generation")
        status = xr.get("status") or {}
        if self._pipeline.capabilities:
            status = conditions.with_conditions(status, [_RESPONSIVE], now, generation)
        custom = [condition for condition in done.conditions if condition.type not in conditions.SYSTEM_TYPES]
        status = conditions.with_conditions(conditions.with_conditions(status, custom, now), own, now, generation)
        for_claim = [name for name in done.claim_condition_types if name not in conditions.SYSTEM_TYPES]
        if for_claim and self._is_legacy(xr):
            status["claimConditionTypes"] = list(dict.fromkeys([*status.get("claimConditionTypes", ()), *for_claim]))
        self._cluster.set_status(ref, status)


def references_patch(xr: Object, done: Reconciliation, *, legacy: bool) -> Object:
    """Return the XR with nothing but its name and its references to the desired resources."""
    return {
        "apiVersion": xr["apiVersion"],
        "kind": xr["kind"],
        "metadata": {name: xr["metadata"][name] for name in ("name", "namespace") if name in xr["metadata"]},
        **composed.machinery({"resourceRefs": composed.references(xr, done.resources.values())}, legacy=legacy),
    }


def desired_status(done: Reconciliation) -> Object:
    """Return the status that the pipeline asked for. Conditions reach the XR only as a response's conditions."""
    status = from_struct(done.desired.composite.resource).get("status") or {}
    return {name: value for name, value in status.items() if name != "conditions"}


def _outcome(done: Reconciliation) -> list[Condition]:
    """Return `Synced` and `Ready` for a pass that ran to its end, and record its events."""
    unready = [key for key in done.resources if done.desired.resources[key].ready != fnv1.READY_TRUE]
    for keys, state in ((done.invalid, "valid"), (unready, "ready")):
        done.events += [
            Event("Normal", "ComposeResources", f'Composed resource "{key}" is not yet {state}') for key in keys
        ]
    synced = conditions.not_synced(f"Unsynced resources: {_some(done.invalid)}") if done.invalid else conditions.SYNCED
    if done.desired.composite.ready == fnv1.READY_FALSE:
        return [synced, Condition("Ready", "False", "Creating")]
    if unready and done.desired.composite.ready != fnv1.READY_TRUE:
        return [synced, Condition("Ready", "False", "Creating", f"Unready resources: {_some(unready)}")]
    return [synced, conditions.AVAILABLE]


def _some(keys: list[str]) -> str:
    """List at most three keys, in Crossplane's words."""
    first, rest = sorted(keys)[:3], len(keys) - 3
    if rest > 0:
        return f"{', '.join(first)}, and {rest} more"
    return f"{first[0]}, {first[1]}, and {first[2]}" if rest == 0 else ", ".join(first)

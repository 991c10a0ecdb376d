"""Crossplane's claim reconciler: it syncs the XR from the claim, and copies the status and Secret back."""

import random

from function.sandbox import composed, conditions
from function.sandbox.cluster import ApiError, Cluster
from function.sandbox.conditions import Condition
from function.sandbox.connection import connection_secret_ref, write_connection_secret
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import controller_uid, describe, dig, finalizer_patch, is_paused, timestamp
from function.sandbox.pipeline import ReconcileError

_FINALIZER = "finalizer.apiextensions.crossplane.io"
_MANAGER = "apiextensions.crossplane.io/claim"
_CLAIM_ONLY_SPEC = ("resourceRef", "writeConnectionSecretToRef", "compositeDeletePolicy")
_CROSSPLANE_STATUS = ("conditions", "connectionDetails", "claimConditionTypes")
_NAME_ALPHABET = "bcdfghjklmnpqrstvwxz2456789"
_WAITING = Condition("Ready", "False", "Waiting", "Claim is waiting for composite resource to become Ready")


def bound_xr(claim: Object | None) -> Ref | None:
    reference = dig(claim, "spec", "resourceRef")
    if not all(isinstance(dig(reference, name), str) for name in ("apiVersion", "kind", "name")):
        return None
    return Ref(reference["apiVersion"], reference["kind"], reference["name"])


class ClaimReconciler:
    def __init__(self, cluster: Cluster, rng: random.Random) -> None:
        self._cluster = cluster
        self._rng = rng

    def reconcile(self, ref: Ref, xr_kind: str) -> None:
        claim = self._cluster.peek(ref)
        if claim is None:
            return
        status = dict(claim.get("status") or {})
        said: list[Condition] = []
        try:
            if is_paused(claim):
                said.append(conditions.PAUSED)
            elif "deletionTimestamp" in claim["metadata"]:
                self._delete(claim)
            else:
                xr = self._sync(claim, xr_kind)
                status = _mirrored(status, xr)
                said += [conditions.SYNCED, *_claim_conditions(xr)]
                if conditions.is_ready(xr) and self._copy_secret(claim, xr):
                    status["connectionDetails"] = {"lastPublishedTime": timestamp(self._cluster.clock())}
                said.append(conditions.AVAILABLE if conditions.is_ready(xr) else _WAITING)
        except (ReconcileError, ApiError) as error:
            said = [*said[1:], conditions.not_synced(str(error))]
        generation = dig(self._cluster.peek(ref), "metadata", "generation")
        now = timestamp(self._cluster.clock())
        self._cluster.set_status(ref, conditions.with_conditions(status, said, now, generation))

    def _delete(self, claim: Object) -> None:
        if xr := self._xr(claim):
            self._cluster.delete(Ref.to(xr))
            if dig(claim, "spec", "compositeDeletePolicy") == "Foreground":
                return
        self._cluster.patch(Ref.to(claim), finalizer_patch(claim, _FINALIZER, present=False))

    def _xr(self, claim: Object) -> Object | None:
        ref = bound_xr(claim)
        xr = self._cluster.peek(ref) if ref else None
        if xr and dig(xr, "spec", "claimRef") not in (None, _claim_reference(claim)):
            raise ReconcileError(f"refusing to operate on {describe(Ref.to(xr))}, which is bound to another claim")
        return xr

    def _sync(self, claim: Object, xr_kind: str) -> Object:
        ref, current = Ref.to(claim), self._xr(claim)
        if bound := bound_xr(claim):
            name = bound.name
        else:
            name = f"{ref.name}-"[:58] + "".join(self._rng.choices(_NAME_ALPHABET, k=5))
        identity = {"apiVersion": ref.api_version, "kind": xr_kind}
        spec = claim.get("spec") or {}

        learnt: Object = {"resourceRef": {**identity, "name": name}}
        if "compositionRef" not in spec and (selected := dig(current, "spec", "compositionRef")):
            learnt["compositionRef"] = selected
        if not learnt.items() <= spec.items() or _FINALIZER not in (claim["metadata"].get("finalizers") or ()):
            self._cluster.patch(ref, {**finalizer_patch(claim, _FINALIZER, present=True), "spec": learnt})

        labels = dict(zip(composed.CLAIM_LABELS, (ref.name, ref.namespace), strict=True))
        metadata = {"name": name, "labels": {**_unreserved(claim, "labels"), **labels}}
        if annotations := _unreserved(claim, "annotations"):
            metadata["annotations"] = annotations
        forwarded = {field: value for field, value in spec.items() if field not in _CLAIM_ONLY_SPEC}
        xr = {**identity, "metadata": metadata, "spec": {**forwarded, "claimRef": _claim_reference(claim)}}
        return self._cluster.apply(xr, _MANAGER)

    def _copy_secret(self, claim: Object, xr: Object) -> bool:
        source, target = connection_secret_ref(xr), connection_secret_ref(claim)
        if not source or not target:
            return False
        secret = self._cluster.peek(source)
        if secret is None or controller_uid(secret) != xr["metadata"]["uid"]:
            problem = "is not controlled by the XR" if secret else "does not exist"
            raise ReconcileError(f"cannot propagate connection details: {describe(source)} {problem}")
        return write_connection_secret(self._cluster, target, claim, secret.get("data", {}), replace=True)


def _claim_reference(claim: Object) -> Object:
    return dict(zip(("apiVersion", "kind", "name", "namespace"), Ref.to(claim), strict=True))


def _unreserved(claim: Object, part: str) -> dict[str, str]:
    """Return the labels or annotations that are not reserved by Kubernetes."""
    entries = claim["metadata"].get(part) or {}
    return {key: value for key, value in entries.items() if not key.split("/")[0].endswith(("kubernetes.io", "k8s.io"))}


def _mirrored(status: Object, xr: Object) -> Object:
    """Return the claim's status with the XR's own fields in place of its old ones."""
    if "status" not in xr:
        return status
    kept = {name: value for name, value in status.items() if name in _CROSSPLANE_STATUS}
    return {**{name: value for name, value in xr["status"].items() if name not in _CROSSPLANE_STATUS}, **kept}


def _claim_conditions(xr: Object) -> list[Condition]:
    present = conditions.conditions_of(xr)
    return [present[name] for name in dig(xr, "status", "claimConditionTypes") or () if name in present]

"""One reconcile that writes nothing, with the result that `crossplane render` prints."""

import random
import uuid
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from function.sandbox import composed
from function.sandbox.cluster import Cluster
from function.sandbox.composite import CompositeReconciler, Reconciliation, desired_status, references_patch
from function.sandbox.definitions import Definitions
from function.sandbox.faults import Cache, Faults
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import controller_uid, describe, dig, merge_patch, timestamp
from function.sandbox.pipeline import Function, Pipeline, ReconcileError

_CONDITION_TIME = datetime(2024, 1, 1, tzinfo=UTC)
"""What `crossplane render` puts in every condition, so that its output is stable."""


class Rendering(NamedTuple):
    given: Object
    """The XR as given, with its XRD's defaults."""
    xr: Object
    """The XR's name, references and status."""
    reconciliation: Reconciliation


class _Renderer(CompositeReconciler):
    def _is_legacy(self, xr: Object) -> bool:
        # Without an XRD, the real command treats every XR as v2.
        return self._pipeline.definitions.xrd(xr["apiVersion"], xr["kind"]) is not None and super()._is_legacy(xr)

    def _store(self, xr: Object, faults: Faults, done: Reconciliation, *, legacy: bool) -> None:
        kept = {"conditions": dig(xr, "status", "conditions") or []}
        self._cluster.load({**references_patch(xr, done, legacy=legacy), "status": {**desired_status(done), **kept}})
        done.applied = list(done.resources)

    def _publish(self, xr: Object, done: Reconciliation) -> None:
        """Leave connection details out, as the real command does."""


def render(
    function_for: Callable[[Object], Function],
    xr: Object,
    composition: Object,
    *,
    observed: Sequence[Object] = (),
    objects: Sequence[Object] = (),
    openapi_documents: Sequence[Object] = (),
    context: Object | None = None,
) -> Rendering:
    """Reconcile once. `objects` is all else that exists: required resources, credentials, CRDs and the XRD.

    Raises `ReconcileError` for an observed resource that cannot be this XR's.
    """
    cluster = Cluster(lambda: _CONDITION_TIME)
    definitions = Definitions(cluster, openapi_documents)
    for obj in (*observed, *objects):
        cluster.load(obj)
    pipeline = Pipeline(function_for, Cache(cluster), definitions)
    renderer = _Renderer(cluster, pipeline, random.Random(0))  # noqa: S311 - Never drawn from.
    renderer.context = context or {}

    ref, given = Ref.to(xr), definitions.with_defaults(xr)
    xr = merge_patch(given, {"metadata": {"uid": xr["metadata"].get("uid") or _stable_uid(ref)}})
    for obj in observed:
        _check_observed(obj, xr)
    if observed:
        legacy = bool(definitions.xrd(ref.api_version, ref.kind)) and definitions.is_legacy(xr)
        xr = merge_patch(xr, composed.machinery({"resourceRefs": composed.references(xr, observed)}, legacy=legacy))
    cluster.load(xr)

    done = renderer.reconcile(ref, composition)
    result = cluster.get(ref) or xr
    result["metadata"].pop("resourceVersion", None)
    for condition in dig(result, "status", "conditions") or ():
        condition["lastTransitionTime"] = timestamp(_CONDITION_TIME)
    return Rendering(given, result, done)


def _stable_uid(ref: Ref) -> str:
    """Return the UID that `crossplane render` gives an XR without one."""
    return str(uuid.uuid5(uuid.UUID(int=0), f"{ref.api_version}, Kind={ref.kind}\0{ref.namespace}\0{ref.name}"))


def _check_observed(obj: Object, xr: Object) -> None:
    ref, uid, namespace = Ref.to(obj), xr["metadata"]["uid"], Ref.to(xr).namespace
    if controller_uid(obj) not in (None, uid):
        raise ReconcileError(
            f"observed {describe(ref)} is controlled by UID {controller_uid(obj)!r}, but the XR's is {uid!r}: "
            "set the XR's metadata.uid, or remove the owner reference"
        )
    if namespace and ref.namespace != namespace:
        raise ReconcileError(f"observed {describe(ref)} must have the XR's metadata.namespace, {namespace}")

"""What can go wrong in the control plane during one pass, and what Crossplane then reads."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from function.sandbox.cluster import Cluster
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import SECRET, merge_patch


@dataclass(frozen=True, slots=True)
class Faults:
    """The faults of one pass, in any combination."""

    stale_xr: bool = False
    """The XR is read with its present spec, but with no resource references and no status."""
    lagging_xr: bool = False
    """The XR is read as the previous pass read it. Repeat this to lag further."""
    stale_observations: bool = False
    """Other objects are read as the previous pass read them, even if since deleted. Secrets are never cached."""
    blank_status: bool = False
    """Objects other than the XR are read without their status."""
    function_down: bool = False
    """No function answers."""
    stop_after: int | None = None
    """The pass fails once it has applied this many resources, in random order: no status, no connection details."""
    apply_only: Collection[str] | None = None
    """As `stop_after`, but the resources that get applied are named by key."""
    delete_provider_secrets: bool = False
    """Before the pass, delete the Secrets that providers wrote."""
    delete_private_secrets: bool = False
    """Before the pass, delete the Secrets that the XR controls, except the published one."""
    delete_published_secret: bool = False
    """Before the pass, delete the application's Secret."""


NO_FAULTS = Faults()


class Cache:
    """Crossplane's view of a cluster. Like an informer it may lag, but never goes back in time."""

    def __init__(self, cluster: Cluster) -> None:
        self._cluster = cluster
        self._faults = NO_FAULTS
        self._objects: Mapping[Ref, Object] = {}
        self._xrs: Mapping[Ref, Object] = {}

    def begin_pass(self, faults: Faults) -> None:
        self._faults = faults
        present = self._cluster.objects()
        if not faults.stale_observations:
            self._objects = present
        if not faults.lagging_xr:
            self._xrs = present

    def xr(self, live: Object) -> Object:
        cached = self._xrs.get(Ref.to(live), live) if self._faults.lagging_xr else live
        # A copy from before the first reconcile would fail on its first write, and be read again.
        xr = cached if cached["metadata"].get("finalizers") == live["metadata"].get("finalizers") else live
        if self._faults.stale_xr:
            references = {"crossplane": {"resourceRefs": None}} if "crossplane" in xr.get("spec", {}) else {}
            xr = merge_patch(xr, {"status": None, "spec": {"resourceRefs": None, **references}})
        return xr

    def get(self, ref: Ref) -> Object | None:
        cached = self._objects.get(ref) if self._faults.stale_observations and ref[:2] != SECRET else None
        obj = cached or self._cluster.peek(ref)
        return self._shown(obj) if obj else None

    def list(self, api_version: str, kind: str) -> Sequence[Object]:
        if self._faults.stale_observations and (api_version, kind) != SECRET:
            return [self._shown(obj) for ref, obj in self._objects.items() if ref[:2] == (api_version, kind)]
        return [self._shown(obj) for obj in self._cluster.peek_all(api_version, kind)]

    def _shown(self, obj: Object) -> Object:
        return {key: value for key, value in obj.items() if key != "status"} if self._faults.blank_status else obj

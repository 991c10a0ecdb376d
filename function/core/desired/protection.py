"""Deletion protection. Functions do not run on deletion, so a Usage makes the API server reject it."""

from function.backend_api.issues import applying
from function.backend_api.names import Names
from function.backend_api.objects import Manifest
from function.core.observe.world import World
from function.core.response import Effects
from function.core.state.keys import CLAIM_PROTECTION, PROTECTION

_REASON = "spec.deletionProtection is on; set it to false before deleting"
_NOT_YET = applying("spec.deletionProtection", "Crossplane has not marked the resource as protected yet")


def protect(world: World) -> Effects:
    xr, owner = world.request.xr, world.owner
    of_xr = xr.text("apiVersion"), xr.text("kind"), xr.metadata.text("name")
    usages = {PROTECTION: _usage(world.names, None if owner.legacy else owner.namespace, *of_xr)}
    # An XR inherits its claim's in-use label. If that happens first, the XR's own Usage never marks the XR, and
    # deleting the claim's namespace deletes the XR too.
    if owner.claim and (world.resources.get(CLAIM_PROTECTION) or _is_ready(world, PROTECTION)):
        of_claim = owner.claim.text("apiVersion"), owner.kind, owner.name
        usages[CLAIM_PROTECTION] = _usage(world.names, owner.namespace, *of_claim)
    return Effects(usages, () if all(_is_ready(world, key) for key in usages) else (_NOT_YET,))


def _is_ready(world: World, key: str) -> bool:
    usage = world.resources.get(key)
    return usage is not None and usage.condition("Ready").text("status") == "True"


def _usage(names: Names, namespace: str | None, api_version: str, kind: str, name: str) -> Manifest:
    return {
        "apiVersion": "protection.crossplane.io/v1beta1",
        "kind": "Usage" if namespace else "ClusterUsage",
        "metadata": {"name": f"{names.object}-protection", "namespace": namespace},
        "spec": {"reason": _REASON, "of": {"apiVersion": api_version, "kind": kind, "resourceRef": {"name": name}}},
    }

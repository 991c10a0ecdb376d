"""Gathers the observed state that Crossplane would send for one XR, as far as RBAC allows reading it."""

from typing import NamedTuple

from function.cli.live import ForbiddenError, Live
from function.sandbox import composed
from function.sandbox.connection import connection_secret_ref
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import SECRET, controller_uid, describe, secret_bytes

COMPOSER = "apiextensions.crossplane.io/composed"


class Observed(NamedTuple):
    xr: Object
    resources: dict[str, Object]
    details: dict[str, dict[str, bytes]]
    """Connection details by key, and the XR's own under the empty one."""
    unseen: dict[Ref, str]
    """The resources that the XR refers to and that cannot be read, with the reason."""


def observe(xr: Object, live: Live, *, secrets: bool = True) -> Observed:
    resources, unseen = {}, {}
    for ref in composed.referenced(xr):
        try:
            found = live.listed(ref) if secrets or ref[:2] != SECRET else None
        except ForbiddenError as error:
            unseen[ref] = error.message
            continue
        if found is None and not live.is_whole:
            unseen[ref] = f"{describe(ref)} is not in --live; add it"
        if (
            found
            and controller_uid(found) in (None, xr["metadata"].get("uid"))
            and (key := composed.resource_key(found))
        ):
            resources[key] = _lightened(found)
    holders = {**resources, **({} if Ref.to(xr).namespace else {"": xr})} if secrets else {}
    details = {key: _details(each, live) for key, each in holders.items()}
    # The function writes its fuller status only where the XRD has this default.
    detailed = {**_lightened(xr), "status": {**(xr.get("status") or {}), "detailed": True}}
    return Observed(detailed, resources, details, unseen)


def _details(obj: Object, live: Live) -> dict[str, bytes]:
    try:
        return secret_bytes(live.listed(ref)) if (ref := connection_secret_ref(obj)) else {}
    except ForbiddenError:
        return {}


def _lightened(obj: Object) -> Object:
    """managedFields are half of an object. Only ours are read, and only where others write to it too."""
    metadata = dict(obj["metadata"])
    entries = metadata.pop("managedFields", None) or ()
    ours = [each for each in entries if isinstance(each, dict) and str(each.get("manager")).startswith(COMPOSER)]
    if ours and obj["kind"] != "Secret":
        metadata["managedFields"] = ours
    return {**obj, "metadata": metadata}

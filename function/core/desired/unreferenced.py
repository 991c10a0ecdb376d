"""Finds the composed resources that a stale XR does not reference and that are no longer wanted.

Crossplane deletes only what the XR references, and it overwrites the references in every reconcile. A resource that
left the spec during a stale read would therefore stay for ever. Asking for it once more restores its reference, and the
next reconcile removes it in the usual way.
"""

from collections.abc import Mapping

from function.backend_api import manifests
from function.backend_api.names import OWNER, SERVER
from function.backend_api.objects import Kind, Manifest, Observed
from function.core.observe.installed import Installed
from function.core.observe.resources import controller_of
from function.core.observe.world import World
from function.core.spec.resolve import ResolvedSpec
from function.core.state.record import State

_COMPOSITE = "crossplane.io/composite"
_KEY = "crossplane.io/composition-resource-name"


def find(world: World, spec: ResolvedSpec, wanted: Mapping[str, Manifest]) -> dict[str, Manifest]:
    """Look among the wanted and the optional kinds of the server's provider."""
    if world.server is None or not _references_may_be_missing(world, spec):
        return {}
    label = world.server.metadata.text("labels", _COMPOSITE)
    kinds = _kinds(world, spec, world.server, wanted) if label else []
    found = {
        each.annotation(_KEY): each
        for kind in kinds
        for each in world.request.require_labelled(kind, _COMPOSITE, label)
        if _is_ours(each, world)
    }
    return {
        key: manifests.repeat(each)
        for key, each in found.items()
        if key and key not in wanted and key not in world.request.keys
    }


def _kinds(world: World, spec: ResolvedSpec, server: Observed, wanted: Mapping[str, Manifest]) -> list[Kind]:
    """Leave out the kinds that are not installed, since requesting one would fail the reconcile."""
    own = Kind(server.text("apiVersion"), server.text("kind"))
    in_use = {Kind(each["apiVersion"], each["kind"]) for each in wanted.values()}
    optional = set(world.backend.optional_kinds(spec.effective.spec.engine, world.owner.legacy))
    installed = Installed(world.request, State(), world.input_digest, own, None)
    return [
        kind
        for kind in sorted(in_use | optional)
        if _provider(kind.api_version) == _provider(own.api_version) and (kind in in_use or installed.has(kind))
    ]


def _references_may_be_missing(world: World, spec: ResolvedSpec) -> bool:
    """Looking costs a further call, so it needs a sign: the server is not referenced, or a replica is leaving."""
    if SERVER not in world.request.keys:
        return True
    new = spec.effective.spec
    old = world.effective.value.spec if world.effective else new
    return new.read_replicas < old.read_replicas


def _provider(api_version: str) -> str:
    """Return the API group without its first part, which names a service such as rds or ec2."""
    return api_version.partition("/")[0].partition(".")[2]


def _is_ours(resource: Observed, world: World) -> bool:
    """A resource from a backup has no controller."""
    return (
        resource.annotation(OWNER) == world.names.owner
        and resource.metadata.text("namespace") in ("", world.names.namespace)
        and controller_of(resource).text("uid") in ("", world.request.xr.metadata.text("uid"))
        and not resource.metadata.has("deletionTimestamp")
    )

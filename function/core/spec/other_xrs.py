"""Finds other XRs that manage the server which this XR adopts or restores from."""

from collections.abc import Iterator

from function.api.problems import InvalidError
from function.backend_api.names import digest
from function.backend_api.objects import Kind, Observed
from function.core.observe.installed import Installed
from function.core.observe.world import World
from function.core.state import effective_spec, keys
from function.core.state.effective_spec import EffectiveSpec
from function.core.state.record import State

_PLACE = ("region", "providerConfigRef")


def server_label(effective: EffectiveSpec) -> str:
    return _label(effective, effective.server_name)


def first_manager(world: World, effective: EffectiveSpec) -> str:
    """Name the XR or claim that created an adopted server, or adopted it before this XR did.

    Two XRs that manage one server would undo each other's passwords and edits.
    """
    ours = (effective.incarnation, effective.names.owner) if world.server and not world.never_made else None
    for theirs in _managers_of_origin(world, effective) if effective.spec.adopt else ():
        if not theirs.spec.adopt or ours is None or (theirs.incarnation, theirs.names.owner) < ours:
            return theirs.names.owner
    return ""


def first_database_of_source(world: World, effective: EffectiveSpec) -> str | None:
    managers = _managers_of_origin(world, effective) if effective.spec.restore_from else ()
    return next((theirs.spec.database for theirs in managers), None)


def _managers_of_origin(world: World, effective: EffectiveSpec) -> list[EffectiveSpec]:
    if effective.origin is None:
        return []
    label = _label(effective, effective.origin.cloud)
    servers = [
        each
        for kind in _kinds(world, effective)
        for each in world.request.require_labelled(kind, keys.SERVER_LABEL, label)
    ]
    others = (each for each in map(_effective_spec_of, servers) if each and each.names.owner != effective.names.owner)
    # Generated names are unique. An adopted name can mean a different server in another account or region.
    return [
        each
        for each in others
        if not each.spec.adopt or all(each.pinned.get(path) == effective.pinned.get(path) for path in _PLACE)
    ]


def _label(effective: EffectiveSpec, cloud_name: str) -> str:
    return digest(f"{effective.backend}/{cloud_name.lower()}")


def _kinds(world: World, effective: EffectiveSpec) -> Iterator[Kind]:
    """Also yield the kind for the other XR style, if installed: requesting a missing kind fails the reconcile."""
    engine, legacy = effective.spec.engine, world.owner.legacy
    own, other = world.backend.server_kind(engine, legacy), world.backend.server_kind(engine, not legacy)
    if own:
        yield own
        if other and Installed(world.request, State(), world.input_digest, own, None).has(other, likely=False):
            yield other


def _effective_spec_of(server: Observed) -> EffectiveSpec | None:
    try:
        stored = effective_spec.read(server.annotation(keys.EFFECTIVE_SPEC))
    except InvalidError:
        return None
    return stored.value if stored else None

"""The version and disk size can only grow. The minimum is what runs or is in progress, not what was once requested."""

from typing import Any

from function.api.scalars import is_lower
from function.api.spec import DatabaseSpec
from function.api.status import ConditionType, Reason
from function.backend_api.observation import Capacity
from function.backend_api.rules import major_version
from function.core.observe import managed
from function.core.observe.world import World
from function.core.state.codec import changed
from function.core.state.effective_spec import EffectiveSpec


def reached(world: World) -> Capacity:
    """Return the running version and disk size, or requested ones that may be in progress. Empty if unknown."""
    server, seen = world.server, world.observation
    if server is None or seen is None:
        return Capacity()
    running, sent = seen.running, seen.sent
    upgrades, grows = is_lower(running.version, sent.version), 0 < running.storage_gb < sent.storage_gb
    # A provider's status does not change during an update, so an edit that it read and did not reject may have begun.
    if not (upgrades or grows) or seen.error or managed.is_paused(server) or managed.has_unread_edit(server):
        return running
    # An operator does not report a failed upgrade, and reverting the edit is the only fix.
    if world.request.xr.condition(ConditionType.SPEC_APPLIED).text("reason") == Reason.STALLED:
        return running
    return Capacity(sent.version if upgrades else running.version, sent.storage_gb if grows else running.storage_gb)


def take_back(old: EffectiveSpec, asked: DatabaseSpec, floor: Capacity) -> DatabaseSpec:
    """Return the old spec, minus any upgrade or disk resize that has not begun and is no longer requested."""
    spec, changes = old.spec, dict[str, Any]()
    if spec.version and floor.version and asked.engine == spec.engine:
        major = major_version(spec.engine, floor.version)
        has_it = asked.version and major_version(spec.engine, asked.version) == major
        if is_lower(floor.version, spec.version):
            if not asked.version or is_lower(asked.version, spec.version):
                changes["version"] = asked.version if has_it else major
        elif has_it and is_lower(spec.version, major):
            changes["version"] = major  # Someone has upgraded the server by other means.
    if spec.storage_gb and 0 < floor.storage_gb < spec.storage_gb and (asked.storage_gb or 0) < spec.storage_gb:
        # A cloud may round a disk up, or grow it by itself.
        size = asked.storage_gb or 0
        is_earlier = size in (0, old.storage_before) and 0 < old.storage_before <= floor.storage_gb
        changes["storage_gb"] = old.storage_before if is_earlier else floor.storage_gb
    return spec.model_copy(update=changes) if changes else spec


def noting_storage(new: EffectiveSpec, old: EffectiveSpec, running: Capacity) -> EffectiveSpec:
    """Remember the disk's current storageGB while a resize is pending."""
    was, now = old.spec.storage_gb or 0, new.spec.storage_gb or 0
    before = was if was <= running.storage_gb else old.storage_before
    if now <= max(running.storage_gb, before):
        before = 0
    return changed(new, storage_before=before)

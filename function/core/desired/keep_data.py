"""Ensures that no response drops a resource that holds data, or makes a change that would replace it."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from function.backend_api import manifests
from function.backend_api.issues import Issue, held_back
from function.backend_api.names import OWNER, SERVER
from function.backend_api.objects import Manifest, Observed
from function.core.desired.fields import rules_for, without_none
from function.core.observe.world import World


def with_omitted(world: World, resources: Mapping[str, Manifest]) -> dict[str, Manifest]:
    kept = dict(resources)
    for key in world.resources.listed():
        if key not in kept and rules_for(world.backend, key).holds_data and (observed := world.resources.get(key)):
            kept[key] = manifests.repeat(observed)
    return kept


def all_of_ours(world: World) -> dict[str, Manifest]:
    observed = ((key, world.resources.get(key)) for key in world.resources.listed())
    return {
        key: manifests.repeat(each) for key, each in observed if each and each.annotation(OWNER) == world.names.owner
    }


def orphaned(manifest: Manifest) -> Manifest:
    policies = manifests.as_list(manifests.dig(manifest, ("spec", "managementPolicies")), str)
    kept = [policy for policy in policies if policy != "Delete"]
    return manifests.merged(manifest, {"spec": {"managementPolicies": kept}}) if kept != policies else manifest


def with_guarded_fields(
    world: World, resources: Mapping[str, Manifest], overridden: Iterable[str]
) -> tuple[dict[str, Manifest], tuple[str, ...], list[Issue]]:
    """Keep the observed value of each guarded field that an override has set, or of all if there is no stored spec.

    Also return the fields, as key:path, that must be watched from now on.
    """
    kept, watched, issues = dict(resources), dict.fromkeys(overridden), []
    unrecorded = world.server is not None and world.effective is None
    everything = (f"{key}:{path}" for key in resources for path in rules_for(world.backend, key).guarded)
    for entry in list(everything if unrecorded else watched):
        key, _, path = entry.rpartition(":")
        observed, steps = world.resources.get(key), path.split(".")
        if observed is None or key not in kept or (key != SERVER and _could_not_be_created(world, observed)):
            continue
        change = _change(observed, kept[key], steps, only_replaced=unrecorded)
        if change is None:
            continue
        old, new = change
        if new is None and manifests.dig(manifests.repeat(observed), steps) is None:
            continue  # The provider filled it in, for example from a reference, so it need not be sent.
        cleared = manifests.merged(kept[key], manifests.nested(steps, None))
        kept[key], watched[entry] = manifests.merged(cleared, manifests.nested(steps, old)), None
        reason = rules_for(world.backend, key).guarded.get(path, "is not allowed")
        why = f"changing it {reason}, so {json.dumps(old)} is kept"
        issues.append(held_back(f"{key}: {path}", f"{why}; revert the change to the XR or Settings"))
    return kept, tuple(watched), issues


def _could_not_be_created(world: World, observed: Observed) -> bool:
    """If creation failed there is no data to keep, and the value that the cloud rejected must be correctable."""
    health = world.backend.health(observed)
    return "create failed" in health.error and not (health.ready or observed.text("status", "atProvider", "id"))


def cannot_take_correction(world: World, resources: Mapping[str, Manifest]) -> bool:
    """With no server yet: whether a supporting resource exists whose guarded fields would have to change."""
    return any(
        _change(observed, manifest, path.split("."), only_replaced=True)
        for key, manifest in resources.items()
        if key != SERVER and (observed := world.resources.get(key))
        for path in rules_for(world.backend, key).guarded
    )


def _change(observed: Observed, wanted: Manifest, steps: list[str], *, only_replaced: bool) -> tuple[Any, Any] | None:
    """Return a field's old and new value if they differ. With `only_replaced`, adding or removing it is no change."""
    old, new = observed.get(*steps), without_none(manifests.dig(wanted, steps))
    return None if old == new or (only_replaced and None in (old, new)) else (old, new)

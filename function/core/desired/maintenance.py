"""Delays a Settings change that restarts the server, such as an override or a new image, until the maintenance window.

Such a change is not in the spec, so it is found by comparing manifests. That is done only while the Settings differ
from those last sent in full. At other times a difference is an edit that is already being applied.
"""

from collections.abc import Sequence
from typing import Any

from function.api.scalars import as_time
from function.api.status import Reason
from function.backend_api import manifests
from function.backend_api.issues import Issue, applying
from function.backend_api.objects import Manifest
from function.core.desired import restarts
from function.core.desired.fields import rules_for, without_none
from function.core.desired.restarts import RestartingChange
from function.core.observe.world import World
from function.core.response import CONVERGED_SECONDS, NO_EFFECTS, Effects
from function.core.spec.maintenance import Waiting
from function.core.spec.resolve import ResolvedSpec
from function.core.state import keys


def has_new_settings(world: World, spec: ResolvedSpec) -> bool:
    return bool(spec.maintenance.opens_at) and spec.effective.settings_sent != world.platform.digest


def is_letting_through(world: World, spec: ResolvedSpec) -> bool:
    """Whether the window may be changing the manifests, although neither the XR's spec nor Settings have changed."""
    if not (spec.maintenance.opens_at and spec.maintenance.may_restart):
        return False
    return has_new_settings(world, spec) or world.effective is None or world.effective.value != spec.effective


def hold(world: World, spec: ResolvedSpec, built: dict[str, Manifest]) -> tuple[dict[str, Manifest], list[Waiting]]:
    if spec.maintenance.may_restart or not has_new_settings(world, spec):
        return built, []
    resources, waiting = dict(built), []
    for key in sorted({*built, *world.resources.listed()}):
        table, observed = rules_for(world.backend, key).restarts, world.resources.get(key)
        if not table:
            continue
        sent = manifests.repeat(observed) if observed else None
        present = sent | {"status": observed.get("status")} if sent and observed else None
        for change in restarts.between(world.backend, key, present, built.get(key)):
            rule = table[change.path]
            if sent is None:
                del resources[key]
            elif key not in built:
                resources[key] = sent
            else:
                resources[key] = _as_sent(resources[key], sent, change, rule.along)
            needed = {each: world.resources.get(each) for each in rule.needs if each not in resources}
            resources |= {each: manifests.repeat(found) for each, found in needed.items() if found}
            waiting.append(Waiting(f"{key}: {change.path}{change.name and f'.{change.name}'}", change.old, change.new))
    return resources, waiting


def settings_sent(world: World, spec: ResolvedSpec, held: Sequence[Waiting], issues: Sequence[Issue]) -> str:
    """Return the digest of the latest Settings that have no change left waiting."""
    if not has_new_settings(world, spec):
        return spec.effective.settings_sent
    # A pending change may still need a restart in a later step.
    is_settled = not held and all(issue.reason is not Reason.APPLYING for issue in issues)
    return world.platform.digest if spec.maintenance.may_restart or is_settled else spec.effective.settings_sent


def effects(world: World, spec: ResolvedSpec, waiting: Sequence[Waiting]) -> Effects:
    if not waiting:
        return NO_EFFECTS
    opens_at = spec.maintenance.opens_at
    message = (
        f"waits for the maintenance window at {as_time(opens_at)}, because it restarts the server; to apply it now, "
        f"give the annotation {keys.APPLY_NOW} a new value"
    )
    issue = applying(", ".join(dict.fromkeys(each.field for each in waiting)), message, takes=0)
    # Ask for a little less than the time left, because Crossplane adds up to 10% of jitter.
    return Effects(issues=[issue], due_in=min((opens_at - world.request.now) * 9 // 10, CONVERGED_SECONDS))


def _as_sent(manifest: Manifest, sent: Manifest, change: RestartingChange, along: Sequence[str]) -> Manifest:
    for steps in (path.split(".") for path in (change.path, *along)):
        value = manifests.dig(sent, steps)
        if change.name:
            value = _with_entry_of(without_none(manifests.dig(manifest, steps)), value, change.name)
        cleared = manifests.merged(manifest, manifests.nested(steps, None))
        manifest = manifests.merged(cleared, manifests.nested(steps, value))
    return manifest


def _with_entry_of(asked: Any, sent: Any, name: str) -> Any:
    entries = restarts.by_name(asked) | {name: restarts.by_name(sent).get(name)}
    kept = {each: value for each, value in sorted(entries.items()) if value is not None}
    if isinstance(asked or sent, list):
        return [{"name": each, "value": value} for each, value in kept.items()] or None
    return kept or None

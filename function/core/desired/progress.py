"""Compares each observed composed resource with its desired state. SpecApplied is true only if nothing differs."""

from collections.abc import Collection, Iterator, Mapping

from function.api.scalars import is_lower
from function.api.spec import DatabaseSpec
from function.api.status import Reason
from function.backend_api import manifests
from function.backend_api.backend import ResourceRules
from function.backend_api.issues import HOUR, Issue, applying, held_back, remark
from function.backend_api.names import OWNER, PASSWORD_REVISION, PAUSED, SERVER
from function.backend_api.objects import Manifest, Observed
from function.backend_api.observation import Capacity
from function.core.desired.fields import contains, rules_for
from function.core.observe import managed
from function.core.observe.world import World
from function.frozen import Struct, copy_with

_UPGRADE_TAKES = 2 * HOUR


class Progress(Struct, frozen=True):
    issues: list[Issue]
    error: str = ""
    """The provider's error message."""


def of_resources(
    world: World,
    spec: DatabaseSpec,
    resources: Mapping[str, Manifest],
    retiring: Collection[str],
    *,
    may_be_unsent: bool,
) -> dict[str, Progress]:
    """`may_be_unsent` means that Crossplane may not have applied these manifests yet.

    Once it has, any remaining difference is a webhook's normalized form of the same value.
    """
    found = {
        key: progress
        for key, manifest in resources.items()
        if (progress := _of_resource(world, spec, key, manifest, may_be_unsent)) and not manifests.is_released(manifest)
    }
    for key in world.resources.listed():
        is_leaving = key not in resources or (key in retiring and not manifests.is_released(resources[key]))
        if is_leaving and (rules := _rules_of_leaving(world, key)):
            found.setdefault(key, _on_its_way(world, key, rules))
    if SERVER not in resources:
        found[SERVER] = Progress([applying("spec", f"{SERVER} is not composed yet")])
    return found


def remarks(world: World) -> list[Issue]:
    """A platform can ask for a replica on purpose, and a team can adopt one."""
    if world.server and world.backend.reader.is_replica(world.server):
        return [remark("spec", "the server is a replica of another, so it accepts no writes")]
    return []


def _rules_of_leaving(world: World, key: str) -> ResourceRules | None:
    """A replica or parameter that is no longer wanted is still in effect until it is deleted."""
    rules = rules_for(world.backend, key)
    observed = world.resources.get(key) if rules.carries else None
    return rules if observed and observed.annotation(OWNER) == world.names.owner else None


def _of_resource(
    world: World, spec: DatabaseSpec, key: str, manifest: Manifest, may_be_unsent: bool
) -> Progress | None:
    """Return None for a resource that has all that was asked of it."""
    rules, observed = rules_for(world.backend, key), world.resources.get(key)
    if observed is None:
        return _on_its_way(world, key, rules)
    if managed.is_paused(observed) and not _waits_for_its_password(observed):
        where = f"the {observed.text('kind')} {observed.text('metadata', 'name')}"
        return Progress([Issue(Reason.PAUSED, rules.serves, f"{where} is paused; remove its annotation {PAUSED}")])

    health = world.backend.health(observed)
    lacking = list(_lacking(key, rules, manifest, observed)) if health.ready and rules.carries else []
    if key == SERVER and world.observation:
        lacking += _lacking_capacity(spec, world.observation.running, rules)
    if health.error:
        fields = dict.fromkeys(issue.field for issue in lacking) or [rules.serves]
        refused = held_back(", ".join(fields), f"is not applied, as the provider says of {key}: {health.error}")
        return Progress([copy_with(refused, resource=key)], health.error)
    if lacking:
        return Progress(lacking)
    is_unsent = may_be_unsent and not contains(observed.get("spec"), manifest.get("spec"))
    is_leaving = key == SERVER and observed.metadata.has("deletionTimestamp")
    if not health.ready or is_unsent or is_leaving or managed.has_unread_edit(observed):
        return _on_its_way(world, key, rules)
    return None


def _on_its_way(world: World, key: str, rules: ResourceRules) -> Progress:
    """Keep this message stable: each change is a write to the XR, which counts towards its circuit breaker."""
    is_new = not world.record.state.was_available
    field, message = (
        ("spec", "the database is being created") if is_new else (rules.serves, "a change is being applied")
    )
    return Progress([Issue(Reason.APPLYING, field, message, rules.takes, key)])


def _lacking(key: str, rules: ResourceRules, manifest: Manifest, observed: Observed) -> Iterator[Issue]:
    for field, path, reported_at in rules.reported:
        asked = manifests.dig(manifest, path)
        if asked is not None and not contains(observed.get(*reported_at), asked):
            yield applying(field, f"the resource {key} does not report the new value yet", rules.takes)


def _lacking_capacity(spec: DatabaseSpec, running: Capacity, rules: ResourceRules) -> Iterator[Issue]:
    if spec.version and is_lower(running.version, spec.version):
        yield applying("spec.version", f"the server still runs {running.version}", max(rules.takes, _UPGRADE_TAKES))
    if spec.storage_gb and 0 < running.storage_gb < spec.storage_gb:
        yield applying("spec.storageGB", f"the disk still has {running.storage_gb} GB", rules.takes)


def _waits_for_its_password(paused: Observed) -> bool:
    """Whether the function itself paused the resource until its password is stored."""
    if not paused.annotation(PASSWORD_REVISION):
        return False
    if paused.has("metadata", "managedFields"):
        return PAUSED in manifests.as_dict(manifests.repeat(paused)["metadata"].get("annotations"))
    return not paused.has("metadata", "finalizers")

"""Merges Settings.overrides into the composed resources, except for fields that the CRDs lack."""

from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from typing import Any

from function.backend_api import manifests
from function.backend_api.issues import Issue, held_back, remark, unsupported
from function.backend_api.objects import InstalledFields, Kind, Manifest
from function.core.desired.fields import contains, rules_for
from function.core.observe.world import World
from function.core.spec.resolve import ResolvedSpec
from function.frozen import Struct

Path = tuple[str, ...]


class Overridden(Struct, frozen=True):
    resources: dict[str, Manifest]
    guarded: list[str]
    """The guarded fields, as key:path, that an override has set."""
    issues: list[Issue]


def apply(
    world: World, spec: ResolvedSpec, built: Mapping[str, Manifest], installed: InstalledFields, *, was_available: bool
) -> Overridden:
    result = Overridden(dict(built), [], [])
    for root, pattern, patch in spec.settings.overrides_for(spec.effective.spec.engine):
        matched = [key for key in built if fnmatchcase(key, pattern)]
        if not matched and was_available:
            result.issues.append(remark(root, "has no effect here; this database has no resource with that key"))
        for key in matched:
            before = result.resources[key]
            if manifests.is_released(before):
                continue
            known, unknown = _known(world, root, Kind(before["apiVersion"], before["kind"]), patch, (), installed)
            after, conflicts = _keeping_what_the_xr_asks(world, root, key, before, manifests.merged(before, known))
            unsent = _unsent(world, root, key, after, known) if spec.effective.spec.adopt else ()
            result.resources[key] = after
            result.issues.extend((*unknown, *conflicts, *unsent))
            paths = ((path, path.split(".")) for path in rules_for(world.backend, key).guarded)
            result.guarded.extend(
                f"{key}:{path}" for path, steps in paths if manifests.dig(after, steps) != manifests.dig(before, steps)
            )
    return result


def _keeping_what_the_xr_asks(
    world: World, root: str, key: str, before: Manifest, after: Manifest
) -> tuple[Manifest, list[Issue]]:
    """Merge lists from both sides. Where the XR and an override conflict, the override wins and that is reported."""
    issues = []
    for path, carried in rules_for(world.backend, key).carries.items():
        steps = path.split(".")
        ours, theirs = manifests.dig(before, steps), manifests.dig(after, steps)
        if isinstance(ours, list) and isinstance(theirs, list) and ours != theirs:
            names = {_name_of(entry) for entry in theirs}
            theirs = [entry for entry in ours if _name_of(entry) not in names] + theirs
            after = manifests.merged(after, manifests.nested(steps, theirs))
        if world.request.xr.has(*carried.field.split(".")) and not contains(_values(theirs), _values(ours)):
            why = f"is not applied, because {root}.{path} overrides it; remove one of the two"
            issues.append(held_back(carried.field, why))
    return after, issues


def _name_of(entry: Any) -> str:
    return str(entry.get("name", entry) if isinstance(entry, dict) else entry)


def _values(value: Any) -> Any:
    """In a list of settings, compare only names and values."""
    if not isinstance(value, list):
        return value
    return [
        {"name": each.get("name"), "value": each["value"]} if isinstance(each, dict) and "value" in each else each
        for each in value
    ]


def _unsent(world: World, root: str, key: str, manifest: Manifest, patch: dict[str, Any]) -> Iterator[Issue]:
    """Report the overridden fields that differ on a resource whose management policies allow no update."""
    policies = manifests.dig(manifest, ("spec", "managementPolicies"))
    is_sent = manifests.allows(policies, "Create") or manifests.allows(policies, "Update")
    observed = world.resources.get(key)
    if is_sent or not (observed and observed.has("status", "atProvider")):
        return
    for path, value in _leaves(manifests.dig(patch, ("spec", "forProvider")) or {}, ()):
        present = observed.get("status", "atProvider", *path)
        if value != present and (value or present):
            yield held_back(
                f"{root}.spec.forProvider.{'.'.join(path)}",
                "is not applied, because the adopted server is only observed; set it in the cloud, or it will be "
                "sent with the first change that the XR asks for",
            )


def _leaves(value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if isinstance(value, dict):
        for name, child in value.items():
            yield from _leaves(child, (*path, name))
    else:
        yield path, value


def _known(
    world: World, root: str, kind: Kind, value: Any, path: Path, installed: InstalledFields
) -> tuple[Any, list[Issue]]:
    """Return the patch without the fields that the kind lacks, which would fail the whole apply."""
    if isinstance(value, list):
        entries = [_known(world, root, kind, item, path, installed) for item in value]
        return [entry for entry, _ in entries], [issue for _, issues in entries for issue in issues]
    if not isinstance(value, dict) or path[:1] == ("metadata",):
        return value, []
    kept, issues = {}, []
    for name, child in sorted(value.items()):
        below = (*path, name)
        hint = world.backend.settings.misplaced.get(name)
        # A commonly misplaced field is rejected even if no schema is available.
        if len(below) == 1 or installed.has(kind, *below, likely=not hint):
            kept[name], found = _known(world, root, kind, child, below, installed)
            issues += found
        else:
            fix = hint or "check its spelling and place with kubectl explain"
            message = f"the installed {kind.kind} has no such field, so it is left out; {fix}"
            issues.append(unsupported(f"{root}.{'.'.join(below)}", message))
    return kept, issues

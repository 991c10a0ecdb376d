"""Keeps edits that restart the server out of the effective spec until the maintenance window.

The back end never sees a waiting edit, so it can be reverted with no effect. Once released, an edit runs to completion,
even if that takes several steps and outlasts the window.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from function.api.settings import Size
from function.api.spec import Backup, DatabaseSpec
from function.backend_api import extensions
from function.backend_api.features import Feature
from function.backend_api.observation import Capacity
from function.backend_api.restarts import Edit
from function.core.observe.world import World
from function.core.platform import Platform
from function.core.spec import checks
from function.core.state import keys
from function.core.state.codec import changed
from function.core.state.effective_spec import EffectiveSpec
from function.frozen import Struct, copy_with

_ATTRIBUTES = {field.alias: name for model in (DatabaseSpec, Backup) for name, field in model.model_fields.items()}
# Fields that may be valid only together with a waiting change, such as a parameter of the next version.
_DEPENDENT = ("serverParameters", "highAvailability", "readReplicas", "backup")
_NOTHING_ASKED: dict[str, Any] = {
    **dict.fromkeys(("version", "size", "storage_gb", "high_availability", "backup")),
    "server_parameters": {},
}


class Waiting(NamedTuple):
    field: str
    old: Any
    new: Any


class Maintenance(Struct, frozen=True):
    opens_at: int = 0
    """The start of the current or next window. 0 if there is no window."""
    may_restart: bool = True
    waiting: Sequence[Waiting] = ()


NO_WINDOW = Maintenance()


def of_new(world: World, effective: EffectiveSpec, platform: Platform) -> tuple[EffectiveSpec, Maintenance]:
    """An adopted server is already in use, so even its first spec counts as an edit."""
    effective = changed(effective, applied_now=world.request.xr.annotation(keys.APPLY_NOW))
    if not effective.spec.adopt:
        return effective, standing(world, effective, platform)
    untouched = changed(effective, size=None, extensions_ever_listed=())
    return of_edit(world, effective, untouched, effective.spec.model_copy(update=_NOTHING_ASKED), platform)


def of_edit(
    world: World, new: EffectiveSpec, old: EffectiveSpec, in_force: DatabaseSpec, platform: Platform
) -> tuple[EffectiveSpec, Maintenance]:
    """`in_force` is the old spec, corrected with what is observed on the server."""
    maintenance = standing(world, new, platform)
    if (token := world.request.xr.annotation(keys.APPLY_NOW)) not in ("", old.applied_now):
        return changed(new, applied_now=token), copy_with(maintenance, may_restart=True)
    if maintenance.may_restart or (new.spec == in_force and new.size == old.size):
        return new, maintenance

    added = frozenset(new.extensions_ever_listed).difference(old.extensions_ever_listed)
    running = world.observation.running if world.observation else Capacity()
    edit = Edit(in_force, new.spec, old.size, new.size, added, world.server, world.resources, running)
    fields = set(world.backend.restarting_edits(edit))
    if Feature.BACKUP in platform.lacking:
        fields = {field for field in fields if not field.startswith("backup")}  # Settings no longer have a bucket.
    if not fields:
        return new, maintenance
    spec = _without(edit, fields)
    if _has_problems_of_its_own(spec, edit, new, platform):
        fields = {field for field in fields if not field.startswith(_DEPENDENT)}.union(_DEPENDENT)
        spec = _without(edit, fields)
    held = changed(
        new,
        spec=spec,
        size=old.size if "size" in fields else new.size,
        extensions_ever_listed=tuple(each for each in new.extensions_ever_listed if f"extensions.{each}" not in fields),
    )
    return held, copy_with(maintenance, waiting=[each for field in sorted(fields) for each in _described(edit, field)])


def standing(world: World, effective: EffectiveSpec, platform: Platform) -> Maintenance:
    """A default window added after the database was created is not set on the server, but still limits restarts."""
    window = effective.spec.maintenance_window or platform.settings.defaults.maintenance_window
    if window is None:
        return NO_WINDOW
    now, seen = world.request.now, world.observation
    opens_at = window.opening(now)
    is_in_use = effective.spec.adopt or world.record.state.was_available or (seen and seen.available)
    return Maintenance(opens_at, may_restart=opens_at <= now or not is_in_use)


def _without(edit: Edit, fields: Collection[str]) -> DatabaseSpec:
    """Return the new spec with these fields reset to their current values."""
    spec = edit.new
    for field in fields:
        whole, _, part = field.partition(".")
        attribute = _ATTRIBUTES[whole]
        old, new = getattr(edit.old, attribute), getattr(spec, attribute)
        if whole == "extensions":
            spec = _without_extension(spec, part)
        elif whole == "serverParameters" and part:
            others = {name: value for name, value in new.items() if name != part}
            spec = spec.model_copy(update={attribute: others | ({part: old[part]} if part in old else {})})
        elif part and old and new:
            kept = new.model_copy(update={_ATTRIBUTES[part]: getattr(old, _ATTRIBUTES[part])})
            spec = spec.model_copy(update={attribute: kept})
        else:
            spec = spec.model_copy(update={attribute: old})
    return spec


def _without_extension(spec: DatabaseSpec, name: str) -> DatabaseSpec:
    def others(names: list[str]) -> dict[str, Any]:
        return {"extensions": [each for each in names if each != name]}

    databases = [each.model_copy(update=others(each.extensions)) for each in spec.databases]
    return spec.model_copy(update=others(spec.extensions) | {"databases": databases})


def _has_problems_of_its_own(spec: DatabaseSpec, edit: Edit, new: EffectiveSpec, platform: Platform) -> bool:
    def problems(each: DatabaseSpec) -> set[object]:
        return set(checks.spec_problems(each, platform, new.defaults.server_parameters))

    return spec != edit.old and bool(problems(spec) - problems(edit.old))


def _described(edit: Edit, field: str) -> Iterator[Waiting]:
    whole, _, part = field.partition(".")
    if whole == "extensions":
        yield from (Waiting(each.field, None, part) for each in extensions.listed(edit.new) if each.name == part)
    elif whole == "size" and edit.old.size == edit.new.size:
        yield Waiting(f"Settings.sizes.{edit.new.size}", _row(edit.old_size, edit), _row(edit.new_size, edit))
    else:
        old, new = (spec.model_dump(include={_ATTRIBUTES[whole]})[whole] for spec in (edit.old, edit.new))
        if not isinstance(old or new, dict):
            old, new = {"": old}, {"": new}
        old, new = old or {}, new or {}
        for name in [part] if part else sorted(old.keys() | new.keys()):
            if old.get(name) != new.get(name):
                yield Waiting(f"spec.{whole}{name and f'.{name}'}", old.get(name), new.get(name))


def _row(size: Size | None, edit: Edit) -> str | None:
    if size is None:
        return None
    if size.max_capacity:
        return f"{size.min_capacity or 0:g} to {size.max_capacity:g} ACU"
    return size.class_for(edit.new.engine) or f"{size.cpu} CPU, {size.memory}"

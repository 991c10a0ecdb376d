"""Turns an XR's spec into the effective spec, for a new database and for an edit."""

from function.api.problems import InvalidError, Problem
from function.api.spec import DatabaseSpec
from function.api.status import Reason
from function.backend_api import extensions
from function.backend_api.issues import Issue
from function.backend_api.names import Names
from function.core.observe.owner import Owner
from function.core.platform import Platform
from function.core.spec import access, checks, defaults, features, floors, held_back
from function.core.state.codec import changed
from function.core.state.effective_spec import EffectiveSpec, FirstDefaults

_MAX_ENDED_LOGINS = 128
_MAX_REMEMBERED_EXTENSIONS = 128


def new(
    asked: DatabaseSpec, owner: Owner, names: Names, incarnation: str, platform: Platform
) -> tuple[EffectiveSpec, list[Issue]]:
    first = floors.raised(defaults.first_defaults(asked, platform), asked, names, platform)
    spec, issues = features.supported_part(defaults.with_defaults(asked, platform, first, None), platform)
    origin = access.resolve(spec, owner, names, platform)
    if problems := _problems(spec, first, names, platform) + access.archive_problems(spec, names, origin, platform):
        raise InvalidError(*problems)
    effective = EffectiveSpec(
        format=1,
        backend=platform.settings.backend,
        names=names,
        incarnation=incarnation,
        spec=spec,
        defaults=first,
        pinned=platform.pinned,
        size=platform.settings.sizes[spec.size] if spec.size else None,
        origin=origin,
        extensions_ever_listed=_with_extensions_of(spec, ()),
    )
    return effective, issues


def edit(
    asked: DatabaseSpec, old: EffectiveSpec, in_force: DatabaseSpec, platform: Platform
) -> tuple[EffectiveSpec, list[Issue]]:
    """`in_force` is the old spec, corrected with what is observed on the server."""
    spec, issues = features.supported_part(defaults.with_defaults(asked, platform, old.defaults, in_force), platform)
    if spec != in_force:
        spec, held = held_back.hold_back(spec, in_force, platform.backend)
        issues += held
        if problems := _new_problems(spec, old, in_force, platform):
            raise InvalidError(*problems)
    if platform.settings.floors:
        issues += (Issue(Reason.EDIT_HELD_BACK, *each) for each in floors.shortfalls(spec, old.names, platform))
    size, of_size = held_back.hold_size(spec, old, platform)
    effective = changed(
        old,
        spec=spec,
        size=size,
        pinned={**old.pinned, **platform.pinned},
        ended_logins=_ended_logins(spec, old, platform),
        extensions_ever_listed=_with_extensions_of(spec, old.extensions_ever_listed),
    )
    return effective, issues + of_size


def _problems(spec: DatabaseSpec, first: FirstDefaults, names: Names, platform: Platform) -> list[Problem]:
    return [*checks.spec_problems(spec, platform, first.server_parameters), *floors.shortfalls(spec, names, platform)]


def _new_problems(spec: DatabaseSpec, old: EffectiveSpec, in_force: DatabaseSpec, platform: Platform) -> list[Problem]:
    if spec == in_force:
        return []
    # A limit that was tightened later does not affect existing values.
    tolerated = set(_problems(in_force, old.defaults, old.names, platform))
    problems = [each for each in _problems(spec, old.defaults, old.names, platform) if each not in tolerated]
    return problems + access.archive_problems(spec, old.names, old.origin, platform)


def _with_extensions_of(spec: DatabaseSpec, earlier: tuple[str, ...]) -> tuple[str, ...]:
    names = dict.fromkeys((*earlier, *(each.name for each in extensions.listed(spec))))
    return tuple(names)[-_MAX_REMEMBERED_EXTENSIONS:]


def _ended_logins(spec: DatabaseSpec, old: EffectiveSpec, platform: Platform) -> tuple[str, ...]:
    before, now = (
        [login for user in each.users for login in features.logins_of(user.name, platform.backend)]
        for each in (old.spec, spec)
    )
    ended = tuple(login for login in dict.fromkeys((*old.ended_logins, *before)) if login not in now)
    return ended[-_MAX_ENDED_LOGINS:]

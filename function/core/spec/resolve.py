"""Works out the effective spec for this reconcile."""

from collections.abc import Sequence
from typing import Any

from function.api.problems import InvalidError, Problem
from function.api.settings import Defaults, Settings
from function.api.spec import DatabaseSpec
from function.api.status import Reason
from function.backend_api.backend import LoginRules
from function.backend_api.features import Feature
from function.backend_api.issues import Issue, held_back, remark
from function.backend_api.names import SERVER
from function.backend_api.observation import Capacity
from function.core.observe.world import World
from function.core.platform import Platform, as_pinned
from function.core.response import Condition
from function.core.spec import (
    admit,
    as_running,
    capacity,
    defaults,
    deleted_source,
    features,
    maintenance,
    other_xrs,
    supplied_login,
    written,
)
from function.core.spec.dropped_fields import dropped_fields
from function.core.spec.maintenance import Maintenance
from function.core.spec.supplied_login import SuppliedLogin
from function.core.state.codec import changed
from function.core.state.effective_spec import EffectiveSpec
from function.frozen import Struct, copy_with

_USUAL_DATABASE = Defaults.model_fields["database"].default
_USERNAME_CONFLICT = Problem(
    "spec.credentials.username",
    "differs from the username in the Secret that secretRef names; remove it, or make the two match",
)


class ResolvedSpec(Struct, frozen=True):
    effective: EffectiveSpec
    settings: Settings
    section: Any
    """The back end's section of Settings. None while Settings name a different back end from this database's."""
    login_rules: LoginRules
    supplied: SuppliedLogin | None
    """The login from spec.credentials.secretRef, if that is set."""
    follows_xr: bool
    """False while the last valid spec is used in place of the XR's."""
    issues: Sequence[Issue]
    maintenance: Maintenance


class NotYet(Struct, frozen=True):
    """The database cannot be created yet."""

    why: Condition
    issues: Sequence[Issue] = ()


class StartOver(Struct, frozen=True):
    """No server was created, and the corrected spec needs different kinds of resource."""


def resolve_spec(world: World) -> ResolvedSpec | NotYet | StartOver:
    """Raises InvalidError where there is no valid spec to fall back on."""
    if world.effective is None:
        return _new(world, world.xr_created or "0", world.platform)
    old = world.effective.value
    if world.never_made and (corrected := _correct(world, old)) is not None:
        return corrected
    if world.backend is not world.platform.backend:
        why = f"cannot change on an existing database, so {world.backend.name} is kept and no edit is applied"
        issue = held_back("Settings.backend", f"{why}; change it back, and use a second Composition for new databases")
        standing = changed(old, spec=_with_safeguards(old.spec, world, can_orphan=True))
        return _resolved(world, standing, world.platform, _supplied(old.spec, world), [issue], follows_xr=False)
    platform, issues = as_pinned(world.platform, old.pinned)
    if manager := other_xrs.first_manager(world, old):
        standing = changed(old, spec=_giving_way(_with_safeguards(old.spec, world, can_orphan=True)))
        return _resolved(world, standing, platform, None, [*issues, _in_use(manager)], follows_xr=False)
    try:
        return _edit(world, old, platform, issues)
    except InvalidError as error:
        return _last_valid(world, old, platform, issues, error)


def _last_valid(
    world: World, old: EffectiveSpec, platform: Platform, issues: list[Issue], error: InvalidError
) -> ResolvedSpec:
    invalid = [Issue(Reason.INVALID_SPEC, *problem) for problem in error.problems]
    invalid.append(held_back("spec", "the last valid spec is used until this is fixed"))
    standing = changed(old, spec=_with_safeguards(old.spec, world, can_orphan=Feature.ORPHAN not in platform.lacking))
    return _resolved(world, standing, platform, _supplied(old.spec, world), issues + invalid, follows_xr=False)


def _new(world: World, incarnation: str, platform: Platform) -> ResolvedSpec | NotYet:
    """If the server already exists without the function's annotation, its observed values take precedence."""
    asked = written.read_spec(world.request.xr, platform, legacy=world.owner.legacy)
    features.refuse_essentials(asked, world.owner, platform)
    seen = None if world.never_made else world.observation
    supplied = _supplied(asked, world)
    asked, issues = _with_supplied_username(asked, supplied)
    if issues and seen is None:
        raise InvalidError(_USERNAME_CONFLICT)
    built = as_running.as_built(asked, seen, platform) if seen else asked
    effective, found = admit.new(built, world.owner, world.names, incarnation, platform)
    if built != asked:
        effective, found = admit.edit(asked, effective, effective.spec, platform)
    # A restored server that exists is found by its own name, so its source no longer matters.
    located = (
        effective if seen or world.record.state.was_available else deleted_source.locate(world, effective, platform)
    )
    if isinstance(located, Condition):
        return NotYet(located, issues + found)
    effective, window = maintenance.of_new(world, located, platform)
    resolved = _resolved(world, effective, platform, supplied, issues + found, follows_xr=True, window=window)
    if supplied and supplied.trouble:
        return NotYet(supplied.trouble, resolved.issues)
    if manager := other_xrs.first_manager(world, effective):
        issue = _in_use(manager)
        return NotYet(Condition(False, issue.reason, str(issue), warn=True), [*resolved.issues, issue])
    return resolved


def _correct(world: World, old: EffectiveSpec) -> ResolvedSpec | NotYet | StartOver | None:
    """Until a server exists, anything can be corrected except `installation`, which is part of every name."""
    platform, issues = as_pinned(world.platform, {"installation": old.pinned.get("installation")})
    try:
        anew = _new(copy_with(world, backend=platform.backend), old.incarnation, platform)
    except InvalidError as error:
        pinned = as_pinned(world.platform, old.pinned)[0] if world.backend is platform.backend else platform
        return _last_valid(world, old, pinned, issues, error)
    if isinstance(anew, NotYet):
        return anew if anew.why.reason is Reason.SERVER_IN_USE else None
    if world.server is None:
        return None
    kind = platform.backend.server_kind(anew.effective.spec.engine, world.owner.legacy)
    if platform.backend is world.backend and kind == (world.server.text("apiVersion"), world.server.text("kind")):
        return copy_with(anew, issues=[*issues, *anew.issues])
    # Crossplane deletes only what it observes.
    return StartOver() if SERVER in world.request.keys else None


def _edit(world: World, old: EffectiveSpec, platform: Platform, issues: list[Issue]) -> ResolvedSpec:
    asked = written.read_spec(world.request.xr, platform, legacy=world.owner.legacy)
    supplied = _supplied(asked, world, old.spec)
    asked, conflicts = _with_supplied_username(defaults.with_full_version(asked), supplied)
    seen = world.observation
    in_force = capacity.take_back(old, asked, capacity.reached(world))
    if seen:
        in_force = as_running.with_observed_names(in_force, asked, seen, world)
    effective, found = admit.edit(asked, old, in_force, platform)
    effective, window = maintenance.of_edit(world, effective, old, in_force, platform)
    effective = capacity.noting_storage(effective, old, seen.running if seen else Capacity())
    supplied = supplied if effective.spec.credentials.secret_ref else None
    return _resolved(world, effective, platform, supplied, issues + conflicts + found, follows_xr=True, window=window)


def _resolved(
    world: World,
    effective: EffectiveSpec,
    platform: Platform,
    supplied: SuppliedLogin | None,
    issues: list[Issue],
    *,
    follows_xr: bool,
    window: Maintenance | None = None,
) -> ResolvedSpec:
    spec, of_users = as_running.with_first_database(effective, world)
    issues = [
        *issues,
        *of_users,
        *as_running.disagreements(spec, world, inherited=effective.origin is not None),
        *dropped_fields(world.request.xr, platform, legacy=world.owner.legacy),
    ]
    if platform.settings.defaults.database != _USUAL_DATABASE and (why := platform.lacking.get(Feature.FIRST_DATABASE)):
        issues.append(remark("Settings.defaults.database", f"has no effect here; {why}"))
    section = platform.section if world.backend is platform.backend else None
    return ResolvedSpec(
        effective if spec is effective.spec else changed(effective, spec=spec),
        platform.settings,
        section,
        world.backend.logins(section, world.server),
        supplied,
        follows_xr,
        issues,
        window or maintenance.standing(world, effective, platform),
    )


def _supplied(spec: DatabaseSpec, world: World, in_force: DatabaseSpec | None = None) -> SuppliedLogin | None:
    reference = spec.credentials.secret_ref
    if reference is None:
        return None
    rules = world.backend.spec.engines.get((in_force or spec).engine)
    return supplied_login.read(reference, world.resources, world.owner.namespace, rules, world.names.owner)


def _with_supplied_username(spec: DatabaseSpec, supplied: SuppliedLogin | None) -> tuple[DatabaseSpec, list[Issue]]:
    if supplied is None or supplied.trouble:
        return spec, []
    agree = spec.credentials.username in (None, supplied.username)
    return written.with_username(spec, supplied.username), [] if agree else [held_back(*_USERNAME_CONFLICT)]


def _with_safeguards(spec: DatabaseSpec, world: World, *, can_orphan: bool) -> DatabaseSpec:
    """Apply Orphan and deletion protection even if the rest of the spec is not applied: the XR may be deleted next."""
    xr, changes = world.request.xr, dict[str, Any]()
    if xr.text("spec", "deletionPolicy") == "Orphan" and can_orphan:
        changes["deletion_policy"] = "Orphan"
    if xr.get("spec", "deletionProtection") is True:
        changes["deletion_protection"] = True
    return spec.model_copy(update=changes)


def _giving_way(spec: DatabaseSpec) -> DatabaseSpec:
    """Turn off scheduled rotation and deletion, which must not affect a server that another XR manages."""
    unscheduled = spec.credentials.rotation.model_copy(update={"every": None})
    credentials = spec.credentials.model_copy(update={"rotation": unscheduled})
    return spec.model_copy(update={"deletion_policy": "Orphan", "credentials": credentials})


def _in_use(manager: str) -> Issue:
    kind, _, name = manager.partition("/")
    fix = "to take over, set that resource's deletionPolicy to Orphan and delete it"
    return Issue(
        Reason.SERVER_IN_USE, "spec.adopt", f"the {kind} {name} manages that server, so nothing is applied; {fix}"
    )

"""Calls the back end to build its resources, and adds the function's own."""

from collections.abc import Mapping, Sequence

from function.backend_api import manifests
from function.backend_api.build import BuildInput, UserLogin
from function.backend_api.issues import Issue
from function.backend_api.names import OWNER, SERVER
from function.backend_api.objects import Found, Manifest
from function.core.connection.identity import Server
from function.core.connection.whole_set import WholeSet
from function.core.credentials.advance import Logins
from function.core.credentials.handover import Handed, password_secret
from function.core.desired import (
    admin_secret,
    keep_data,
    maintenance,
    one_change,
    overrides,
    progress,
    protection,
    tags,
    unreferenced,
)
from function.core.observe.installed import Installed
from function.core.observe.world import World
from function.core.response import CONVERGED_SECONDS, NO_EFFECTS, Effects, total
from function.core.spec import capacity
from function.core.spec.maintenance import Waiting
from function.core.spec.resolve import ResolvedSpec
from function.core.state import keys
from function.frozen import Struct

_BETWEEN_STEPS_SECONDS = 2


class Desired(Struct, frozen=True):
    effects: Effects
    overridden: tuple[str, ...]
    installed_fields: tuple[Mapping[str, bool], int]
    """What the CRDs were found to have, and when a "no" was last checked."""
    administrator: Handed | None
    password_waits_for: str
    obstacles: Sequence[Found]
    """Other owners' objects that have the name of a private Secret."""
    provider_words: Sequence[str]
    waiting: Sequence[Waiting]
    """What waits for the maintenance window."""
    settings_sent: str


class _Built(Struct, frozen=True):
    resources: dict[str, Manifest]
    issues: Sequence[Issue]
    overridden: tuple[str, ...]
    installed_fields: tuple[Mapping[str, bool], int]
    has_next_step: bool = False
    retiring: tuple[str, ...] = ()


def build_resources(world: World, spec: ResolvedSpec, server: Server, logins: Logins, whole: WholeSet) -> Desired:
    for_users = admin_secret.compose(world, spec, whole)
    built = _by_back_end(world, spec, server, logins, whole, for_users.name)
    # Resources hold each other's resolved IDs, so one cannot be recreated without the rest.
    starts_over = world.never_made and keep_data.cannot_take_correction(world, built.resources)
    resources = {} if starts_over else keep_data.with_omitted(world, built.resources)
    resources, of_settings = (resources, []) if starts_over else maintenance.hold(world, spec, resources)
    resources |= unreferenced.find(world, spec, resources)
    waiting = [*spec.maintenance.waiting, *of_settings]

    admin = next(iter(logins.administrator.handed), None)
    takes_turns = admin is not None and spec.login_rules.sent_with_server and one_change.is_changing_password(admin)
    is_sent = (
        world.request.xr.condition("Synced").text("status") == "True"
        and world.input_digest == world.record.state.input_digest
        and not maintenance.is_letting_through(world, spec)
    )
    may_be_unsent = takes_turns or not is_sent
    found = progress.of_resources(world, spec.effective.spec, resources, built.retiring, may_be_unsent=may_be_unsent)
    issues, waits_for = [*built.issues, *(issue for each in found.values() for issue in each.issues)], ""
    issues += progress.remarks(world)
    if admin and takes_turns and world.server and SERVER in resources:
        # A field that the back end reported an issue for was not sent.
        unsent = {issue.field for issue in built.issues}
        unfinished = [issue for issue in found[SERVER].issues if issue.field not in unsent] if SERVER in found else []
        turn = one_change.take_turns(resources[SERVER], world.server, admin, unfinished, world.request.now)
        resources[SERVER], admin, waits_for = turn.server, turn.handed, turn.password_waits_for
        issues += turn.issues

    ownership = {OWNER: world.names.owner}
    for manifest in resources.values():
        manifests.annotate(manifest, ownership)
    of_users = (
        each for name, account in logins.accounts.items() if name != keys.ADMINISTRATOR for each in account.handed
    )
    handed = [admin, *of_users] if admin else list(of_users)
    effects = total(
        Effects(resources, issues, _BETWEEN_STEPS_SECONDS if built.has_next_step else CONVERGED_SECONDS),
        for_users.effects,
        maintenance.effects(world, spec, waiting),
        protection.protect(world) if spec.effective.spec.deletion_protection else NO_EFFECTS,
        *(password_secret(each, world.names) for each in handed),
    )
    obstacles = [each for each in (*(each.slot.found for each in handed), for_users.found) if each.obstacle]
    words = [each.error for each in found.values() if each.error]
    sent = maintenance.settings_sent(world, spec, of_settings, issues)
    return Desired(effects, built.overridden, built.installed_fields, admin, waits_for, obstacles, words, waiting, sent)


def _by_back_end(
    world: World, spec: ResolvedSpec, server: Server, logins: Logins, whole: WholeSet, admin_secret_name: str | None
) -> _Built:
    effective, state = spec.effective, world.record.state
    kind = world.backend.server_kind(effective.spec.engine, world.owner.legacy)
    if spec.section is None or kind is None:
        ours = keep_data.all_of_ours(world)
        usages = (keys.PROTECTION, keys.CLAIM_PROTECTION)
        resources = {key: manifest for key, manifest in ours.items() if key not in usages}
        if effective.spec.deletion_policy == "Orphan":
            resources = {key: keep_data.orphaned(manifest) for key, manifest in resources.items()}
        return _Built(resources, (), effective.overridden, (state.installed_fields, state.fields_checked_at))

    installed = Installed(world.request, world.trusted_state, world.input_digest, kind, spec.settings.provider_version)
    admin, remembered, connection = logins.administrator.handed, whole.remembered, whole.connection or whole.withheld
    users = [user for user in effective.spec.users if user.database]
    given = BuildInput(
        spec=effective.spec
        if len(users) == len(effective.spec.users)
        else effective.spec.model_copy(update={"users": users}),
        size=effective.size,
        settings=spec.settings,
        section=spec.section,
        names=world.names,
        legacy=world.owner.legacy,
        incarnation=effective.incarnation,
        server_name=effective.server_name,
        origin=effective.origin,
        password=admin[0].reference if admin else None,
        logins=[
            UserLogin(user, each.login.username, each.reference)
            for user in users
            for each in logins.accounts[user.name].handed
        ],
        ended_logins=effective.ended_logins,
        admin_secret=admin_secret_name,
        admin_username=connection.username if connection else remembered.known.get("username"),
        replacements=logins.replacements,
        server=None if world.never_made else world.server,
        was_available=server.was_available,
        resources=world.resources,
        installed=installed,
        xr_generation=world.request.xr.metadata.number("generation"),
        extensions_ever_listed=effective.extensions_ever_listed,
        tags=tags.of_xr(world, spec.settings.tags_from) if spec.settings.tags_from else {},
        reached=capacity.reached(world),
    )
    built = world.backend.build(given)
    merged = overrides.apply(world, spec, built.resources, installed, was_available=server.was_available)
    overridden = tuple(dict.fromkeys((*effective.overridden, *merged.guarded)))
    resources, issues = merged.resources, list[Issue]()
    if not world.never_made:
        resources, overridden, issues = keep_data.with_guarded_fields(world, resources, overridden)
    issues = [*built.issues, *merged.issues, *issues]
    return _Built(resources, issues, overridden, installed.to_remember(), built.has_next_step, built.retiring)

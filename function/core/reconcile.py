"""One reconcile with the Settings input. Each step takes immutable values and returns one."""

from function.api.problems import InvalidError
from function.backend_api.observation import ServerObservation
from function.core.connection.address import merge_address
from function.core.connection.identity import identify
from function.core.connection.remembered import recall
from function.core.connection.secrets import write_secrets
from function.core.connection.targets import find_targets
from function.core.credentials.advance import advance_logins
from function.core.desired.build import build_resources
from function.core.desired.store import store
from function.core.observe.other_input import Readers
from function.core.observe.resources import Resources, obstacle_condition
from function.core.observe.world import World, observe
from function.core.platform import Backends, Platform
from function.core.request import Request
from function.core.response import Response
from function.core.spec.resolve import NotYet, ResolvedSpec, StartOver, resolve_spec
from function.core.status import keep_observed
from function.core.status.respond import respond


def reconcile(request: Request, platform: Platform, backends: Backends, readers: Readers) -> Response:
    try:
        world = observe(request, platform, backends, readers)
        spec = NotYet(obstacle_condition(world.obstacle)) if world.obstacle else resolve_spec(world)
    except InvalidError as error:
        return keep_observed.refuse(request, error, keep_observed.everything(request, Resources(request)))
    if isinstance(spec, NotYet):
        return keep_observed.wait(request, world.resources, spec)
    if isinstance(spec, StartOver):
        return keep_observed.start_over(request)
    return _converge(world, spec)


def _converge(world: World, spec: ResolvedSpec) -> Response:
    seen = world.observation or ServerObservation(spec.effective.spec.engine, available=False)
    targets = find_targets(world, spec)
    # The function may connect to a claim's server, so its address never comes from a Secret that the team can edit.
    trust_copy = not (targets.copy_is_the_teams and world.owner.guards_private_secrets)
    remembered = recall(world.record, targets.administrator, seen.requested, trust_copy=trust_copy)
    server = identify(seen, remembered, world.request.now)
    address = merge_address(world, spec, server)
    logins = advance_logins(world, spec, server, targets, address)
    secrets = write_secrets(
        world, spec, targets, address, {name: each.confirmed for name, each in logins.accounts.items()}
    )
    desired = build_resources(world, spec, server, logins, secrets.whole)
    stored = store(world, spec, targets, address, logins, secrets, desired)
    return respond(world, spec, targets, server, address, logins, secrets, desired, stored)

"""Picks the names of the administrator's and the users' Secrets, and detects name conflicts."""

from collections.abc import Mapping

from function.api.status import Reason
from function.backend_api.issues import Issue, unsupported
from function.backend_api.objects import Observed
from function.core.connection import claim
from function.core.connection.claim import Claim
from function.core.connection.secret_target import ComposedSecret, SecretTarget, default_secret_name, observed_by_owner
from function.core.observe.world import World
from function.core.response import BLOCKED_SECONDS, CONVERGED_SECONDS, Effects
from function.core.spec import secret_shapes
from function.core.spec.dropped_fields import dropped_fields
from function.core.spec.resolve import ResolvedSpec
from function.core.state.keys import ADMINISTRATOR
from function.core.state.record import AccountState
from function.frozen import Struct, copy_with

_NEW_ACCOUNT = AccountState()
_Published = Mapping[str, Mapping[str, Observed]]


class Targets(Struct, frozen=True):
    administrator: SecretTarget
    users: Mapping[str, ComposedSecret]
    claim: Claim | None
    trouble: Issue | None
    """Why the administrator's Secret cannot be written under its name."""
    effects: Effects

    @property
    def copy_is_the_teams(self) -> bool:
        """The only copy left is the claim's Secret, where the app team could have put any address."""
        return self.claim is not None and self.claim.details.copy is not None


def find_targets(world: World, spec: ResolvedSpec) -> Targets:
    asked, published = spec.effective.spec, observed_by_owner(world.resources)
    reference = asked.credentials.secret_ref
    reserved = {reference.name: "the Secret that spec.credentials.secretRef names"} if reference else {}
    administrator: SecretTarget
    if world.owner.legacy:
        found, issues = _of_claim(world, spec, reserved)
        administrator, trouble = found.details, found.trouble
    else:
        wanted = asked.write_connection_secret_to_ref
        name = wanted.name if wanted else default_secret_name(world.owner)
        if world.names.object in name:
            reserved[name] = "a name reserved for this database's private Secrets"
        found, issues, administrator = None, [], _composed(world, ADMINISTRATOR, name, published, reserved)
        why = administrator.obstacle
        trouble = claim.name_taken(f"{claim.SECRET_FIELD}.name", name, why) if why else None
    if trouble and trouble.reason is Reason.SECRET_NAME_TAKEN:
        issues.append(trouble)
    reserved.setdefault(administrator.name, "the administrator's connection Secret")
    users, taken = _of_users(world, spec, published, reserved)
    due_in = BLOCKED_SECONDS if trouble or taken else CONVERGED_SECONDS
    return Targets(administrator, users, found, trouble, Effects(issues=issues + taken, due_in=due_in))


def _of_claim(world: World, spec: ResolvedSpec, reserved: Mapping[str, str]) -> tuple[Claim, list[Issue]]:
    state, seen = world.record.state, world.observation
    # Nothing is published before the server is first available, so any such Secret was written by the app team.
    could_have_one = state.was_available or (seen is not None and seen.available)
    needs_copy = could_have_one and (not world.record.found or _password_is_lost(world))
    found = claim.read(
        world.request, world.resources, world.owner, state, world.input_digest, reserved, needs_copy=needs_copy
    )
    issues = dropped_fields(found.object, world.platform, legacy=True) if found.object else []
    if issues:
        found = copy_with(found, checked_input="")
    why = (
        "applies only to the Secrets of spec.users, because Crossplane writes a v1-style XR's own Secret; use a "
        "namespaced XR"
    )
    shared, own = spec.effective.spec.secret, spec.effective.spec.administrator_secret
    for each in ("labels", "annotations"):
        if getattr(shared, each):
            issues.append(unsupported(f"{secret_shapes.SHARED_FIELD}.{each}", why))
        if own and getattr(own, each):
            fix = (
                "has no effect, because Crossplane writes a v1-style XR's Secret; remove the field, or use a "
                "namespaced XR"
            )
            issues.append(unsupported(f"{secret_shapes.ADMINISTRATOR_FIELD}.{each}", fix))
    return found, issues


def _password_is_lost(world: World) -> bool:
    if any(each.desired for each in world.record.secrets.passwords.get(ADMINISTRATOR, ())):
        return False
    seen, account = world.observation, world.record.state.accounts.get(ADMINISTRATOR, _NEW_ACCOUNT)
    told_before = seen is not None and seen.login.gone != "" and not seen.login.password
    return told_before or any(each.ever_published for each in account.logins)


def _of_users(
    world: World, spec: ResolvedSpec, published: _Published, reserved: Mapping[str, str]
) -> tuple[dict[str, ComposedSecret], list[Issue]]:
    users, accounts = spec.effective.spec.users, world.record.state.accounts
    # A name stays with the user that has it, even if the Secret was deleted or another user is listed first.
    holders = {accounts[user.name].secret_name: user.name for user in users if user.name in accounts}
    targets, issues = {}, []
    for index, user in enumerate(users):
        name = user.secret_name or default_secret_name(world.owner, user.name)
        holder = holders.get(name, user.name)
        spoken_for = reserved if holder == user.name else {name: f"the Secret of the user {holder}"}
        target = targets[user.name] = _composed(world, user.name, name, published, spoken_for)
        if target.obstacle:
            issues.append(claim.name_taken(f"spec.users[{index}].secretName", name, target.obstacle))
        else:
            holders[name] = user.name
    return targets, issues


def _composed(world: World, user: str, name: str, published: _Published, reserved: Mapping[str, str]) -> ComposedSecret:
    owner = f"{world.names.owner}#{user}" if user else world.names.owner
    account = world.record.state.accounts.get(user, _NEW_ACCOUNT)
    observed = published.get(owner, {})
    return ComposedSecret.find(world.resources, name, world.owner.namespace, owner, observed, account, reserved)

"""A private Secret with the four core keys and a fixed name, for the provider that creates users and databases."""

from function.backend_api import manifests
from function.backend_api.names import OWNER
from function.backend_api.objects import SECRET, Found
from function.core.connection.whole_set import WholeSet
from function.core.formats import CORE_KEYS
from function.core.observe.world import World
from function.core.response import CONVERGED_SECONDS, NEXT_STEP_SECONDS, NO_EFFECTS, Effects
from function.core.spec.resolve import ResolvedSpec
from function.core.state import keys
from function.frozen import Struct


class AdminSecret(Struct, frozen=True):
    name: str | None = None
    """Once it exists, or is composed."""
    found: Found = Found()
    effects: Effects = NO_EFFECTS


def compose(world: World, spec: ResolvedSpec, whole: WholeSet) -> AdminSecret:
    effective, names = spec.effective, world.names
    asked = effective.spec.users or effective.spec.databases or effective.spec.extensions or effective.ended_logins
    if not ((asked and spec.login_rules.needs_admin_secret) or world.resources.any(keys.ADMIN_SECRET)):
        return AdminSecret()
    name = keys.admin_secret_name(names)
    found = world.resources.find(keys.ADMIN_SECRET, SECRET, name, names.namespace, names.owner)
    connection = whole.connection or whole.withheld
    if connection is None or found.obstacle:
        if found.resource is None:
            return AdminSecret(None, found)
        return AdminSecret(name, found, Effects({keys.ADMIN_SECRET: manifests.repeat(found.resource)}))
    state = whole.remembered.state
    replacements = max(state.replacements - state.replaced, 0)
    annotations = {OWNER: names.owner} | ({keys.REPLACEMENTS: str(replacements)} if replacements else {})
    secret = manifests.secret(name, names.namespace, {key: getattr(connection, key) for key in CORE_KEYS}, annotations)
    due_in = CONVERGED_SECONDS if found.resource else NEXT_STEP_SECONDS
    return AdminSecret(name, found, Effects({keys.ADMIN_SECRET: secret}, due_in=due_in))

"""Advances every login by one reconcile."""

from function.api.status import Reason, Source
from function.core.connection.address import Address
from function.core.connection.identity import Server
from function.core.connection.targets import Targets
from function.core.credentials import administrator, first_database, users
from function.core.credentials.first_database import FirstDatabase
from function.core.credentials.provider_managed import provider_managed
from function.core.credentials.situation import Account, Situation
from function.core.observe.world import World
from function.core.questions import LoginOutcome
from function.core.response import Condition
from function.core.spec.resolve import ResolvedSpec
from function.core.state import keys
from function.frozen import Struct, copy_with


class Logins(Struct, frozen=True):
    accounts: dict[str, Account]
    """By user, the administrator first."""
    restored_at: str
    replacements: int
    """How many server replacements the administrator's private Secret is observed to reflect."""
    first_database: FirstDatabase

    @property
    def administrator(self) -> Account:
        return self.accounts[keys.ADMINISTRATOR]


def advance_logins(world: World, spec: ResolvedSpec, server: Server, targets: Targets, address: Address) -> Logins:
    asked, created = spec.effective.spec, world.xr_created
    # A restored XR has a new creation time. One that is written by hand for `render` has none.
    last_created = world.record.state.restored_at or spec.effective.incarnation
    just_restored = world.effective is not None and created not in ("", last_created) and last_created != "0"
    # A backup may omit the managed resources, and a recreated one reports any password that it is given as set.
    # If it omits the record too, nothing shows how old a password is that some Secret still holds.
    lost_its_resource = world.server is None and (world.record.state.was_available or not world.record.found)
    situation = Situation(world, spec, server, address, just_restored or lost_its_resource)

    username = address.values["username"].text if "username" in address.values else asked.credentials.username or ""
    advance = provider_managed if spec.login_rules.provider_makes_password else administrator.function_managed
    accounts = {
        keys.ADMINISTRATOR: _trying_assumed_port(
            situation, advance(situation, username, targets.administrator.previous("password"))
        )
    }

    replacements = _replacements_followed(world, server)
    ready = server.seen.available and replacements == server.remembered.state.replacements and not server.replaced
    for index, user in enumerate(asked.users):
        accounts[user.name] = users.advance_user(
            situation, user, f"spec.users[{index}]", targets.users[user.name], ready=ready
        )
    restored_at = created if just_restored else world.record.state.restored_at
    database = first_database.check(situation, accounts[keys.ADMINISTRATOR].active)
    return Logins(accounts, restored_at, replacements, database)


def _replacements_followed(world: World, server: Server) -> int:
    count = server.remembered.state.replacements
    if count and (secret := world.resources.any(keys.ADMIN_SECRET)):
        return min(secret.number("metadata", "annotations", keys.REPLACEMENTS), count)
    return max(count - server.replaced, 0)


def _trying_assumed_port(situation: Situation, admin: Account) -> Account:
    """A successful login confirms an assumed port. A failed one only adds a condition."""
    port, login = situation.address.values.get("port"), admin.active
    if not (port and port.source is Source.ASSUMED and login.username and login.confirmed):
        return admin
    probe = situation.probe(login.username, situation.address.database)
    answer = probe and probe(login.confirmed)
    if not answer:
        return admin
    if answer.outcome is LoginOutcome.ACCEPTED:
        return copy_with(admin, confirmed=copy_with(admin.confirmed, port_is_proven=True))
    reason = Reason.LOGIN_REFUSED if answer.outcome is LoginOutcome.REFUSED else Reason.SERVER_UNREACHABLE
    failure = Condition(False, reason, f"The login fails on the assumed port {port.text}: {answer.detail}", warn=True)
    return copy_with(admin, conditions=[*admin.conditions, failure])

"""What every login depends on in one reconcile, and how a login is read from it."""

from collections.abc import Sequence
from functools import partial

from function.api.scalars import seconds
from function.api.status import Evidence, Reason
from function.backend_api.objects import SECRET, Found
from function.backend_api.observation import LoginObservation
from function.core.connection.address import Address
from function.core.connection.identity import Server
from function.core.connection.secrets import Confirmed
from function.core.credentials.confirm import Probe, Witnesses, next_check_in
from function.core.credentials.handover import Handed, Slot
from function.core.credentials.login import Login, Seen
from function.core.credentials.recovery import Recovered, recover
from function.core.credentials.transitions import ControlPlaneRestored, Generated, ServerReplaced, step
from function.core.observe.world import World
from function.core.questions import LoginAnswer, LoginOutcome, LoginQuestion
from function.core.response import CONVERGED_SECONDS, NO_EFFECTS, WAITING_SECONDS, Condition, Effects
from function.core.spec.resolve import ResolvedSpec
from function.core.state import keys
from function.core.state.record import AccountState, LoginState, Passwords
from function.frozen import Struct

_NO_SAFE_ADDRESS = LoginAnswer(LoginOutcome.UNREACHABLE, "its address is not in the server resource's status")
_NO_PASSWORDS, _NEW_LOGIN = Passwords(), LoginState()


class Account(Struct, frozen=True):
    """The administrator or one user, after this reconcile."""

    confirmed: Confirmed
    active: Login
    logins: Sequence[Login]
    handed: Sequence[Handed]
    conditions: Sequence[Condition]
    effects: Effects = NO_EFFECTS
    warnings: Sequence[tuple[Reason, str]] = ()


class Situation(Struct, frozen=True):
    world: World
    spec: ResolvedSpec
    server: Server
    address: Address
    just_restored: bool
    """This is the first reconcile after the control plane was restored from a backup."""

    @property
    def now(self) -> int:
        return self.world.request.now

    def slot(self, user: str, username: str) -> Slot:
        world, names = self.world, self.world.names
        layout, key = self.spec.login_rules.secret(names, username, not user), keys.password_key(user, username)
        found = world.resources.find(key, SECRET, layout.name, names.namespace, names.owner, remade=True)
        if found.resource and self.spec.section is not None and (world.server is None or world.never_made):
            is_unwanted = not user and world.never_made and self.spec.effective.spec.adopt and not self.spec.supplied
            if is_unwanted or found.resource.text("metadata", "name") != layout.name:
                return Slot(key, layout, Found(), is_outdated=True)
        return Slot(key, layout, found)

    def stored(self, user: str, account: AccountState, index: int) -> tuple[Passwords, LoginState]:
        passwords = self.world.record.secrets.passwords.get(user, ())[index:]
        states = account.logins[index:]
        state = states[0] if states else _NEW_LOGIN
        return passwords[0] if passwords and passwords[0].desired else _NO_PASSWORDS, state

    def read(
        self,
        username: str,
        stored: tuple[Passwords, LoginState],
        slot: Slot | None,
        published: str,
        report: LoginObservation,
        refusal: str = "",
    ) -> Recovered:
        """Assemble a login from what is stored and observed. Keep only the evidence that applies to this server."""
        passwords, state = stored
        seen = Seen.of(passwords, slot.found.resource if slot else None, published, report, refusal)
        login = Login.from_stored(username, seen, passwords, state)
        if self.server.just_replaced or (
            self.server.replaced and not (login.confirmed or login.evidence or login.doubt)
        ):
            login = step(login, ServerReplaced())
        recovered = recover(login, partial(self.generate, username))
        return (
            recovered._replace(login=step(recovered.login, ControlPlaneRestored())) if self.just_restored else recovered
        )

    def generate(self, username: str) -> Generated:
        return Generated(self.world.request.new_password(username), self.now)

    def witnesses(self, username: str, database: str | None, worth: Evidence, *, ready: bool) -> Witnesses:
        verify = self.spec.settings.verify_login
        probe = self.probe(username, database)
        every = seconds(verify.every) if probe and verify.every else 0
        return Witnesses(self.now, ready, worth, probe, every, partial(self.world.request.new_password, username))

    def can_confirm_a_change(self, worth: Evidence) -> bool:
        return worth is not Evidence.UNCONFIRMED or self.spec.settings.verify_login.enabled

    def probe(self, username: str, database: str | None) -> Probe | None:
        """Return a function that tries a password for this login, or None if verifyLogin is off."""
        if not self.spec.settings.verify_login.enabled:
            return None
        address = self.address

        def attempt(password: str) -> LoginAnswer | None:
            if address.trusted is None or not username:
                return _NO_SAFE_ADDRESS
            host, port = address.trusted
            question = LoginQuestion(
                self.spec.effective.spec.engine,
                host,
                int(port),
                username,
                password,
                database,
                address.sslmode,
                address.extras.get("ca.crt"),
                self.spec.settings.verify_login.timeout_seconds,
            )
            return self.world.request.look_up(question, LoginAnswer)

        return attempt


def next_check(login: Login, witnesses: Witnesses) -> int:
    left = next_check_in(login, witnesses)
    return CONVERGED_SECONDS if left is None else left if left > 0 else WAITING_SECONDS

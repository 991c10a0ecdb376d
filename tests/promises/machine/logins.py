"""What happens to logins: rotations, further users, loss, and the clock."""

from datetime import timedelta

from function.sandbox.providers.provider_sql import ProviderSql
from tests.promises.machine.edits import Edits
from tests.promises.machine.life import move
from tests.support.users import user


def has_users(life):
    return life.beginning.users is not None


def rotates(life):
    return life.beginning.rotates


class Logins(Edits):
    rotations = 0
    wanted_password = None

    @move(8, rotates)
    def a_rotation_is_asked_for(self, rng):
        return self.may_rotate() and self.rotate()

    def rotate(self):
        self.rotations += 1
        self.watch.changes_allowed += 1
        # A documented limit: the previous server's values return until the new password is confirmed.
        self.watch.changes_allowed += self.is_ahead_of_the_record() and self.was_recreated
        # Another: the Secret follows an earlier password that a resend has put on its way.
        self.watch.changes_allowed += self.verified and self._is_resending()
        if not any(ref.name.endswith("-record") for ref in self.secrets()):
            self.false_echoes.note_lost_record(wanted=None)
        if self.beginning.own_login:
            self.wanted_password = f"Rotated-{self.rotations}-Times-Zx"
            self.watch.planted.add(self.wanted_password)
            login = self.simulation.secret("my-login")
            self.simulation.set_secret("my-login", login | {"password": self.wanted_password})
        else:
            self.simulation.edit({"spec": {"credentials": {"rotation": {"token": str(self.rotations)}}}})

    def _is_resending(self):
        synced = self.simulation.conditions().get("CredentialsSynced")
        return bool(synced and "Sending it again" in synced.message)

    def may_rotate(self):
        # While an adopted server's login is not published, its Secret may be taken to hold what the server has.
        return self.beginning.origin != "adopted" or bool(self.simulation.published())

    @move(1, rotates)
    def a_password_is_refused_and_the_provider_restarts(self, rng):
        if not (self.may_rotate() and self.may_restart()):
            return False
        self.switch("password-refused")
        self.rotate()
        self.wait(rng.randint(2, 5))
        self.restart_providers()
        return True

    def users(self):
        return self.spec().get("users", [])

    @move(3, has_users)
    def a_user_is_added(self, rng):
        name = f"user{rng.randrange(3)}"
        if any(each["name"] == name for each in self.users()):
            return False
        self.edit(users=[*self.users(), user(name)])
        return True

    @move(2, has_users)
    def a_user_is_removed(self, rng):
        if not self.users():
            return False
        leaving = rng.choice(self.users())
        self.edit(users=[each for each in self.users() if each is not leaving])
        return True

    @move(8, has_users)
    def users_rotate(self, rng):
        if not self.users():
            return False
        self.rotate_users(rng.choice([self.users(), [rng.choice(self.users())]]))
        return True

    def rotate_users(self, chosen):
        self.rotations += 1
        self.tell(", ".join(each["name"] for each in chosen))
        rotation = {"rotation": {"token": str(self.rotations)}}
        self.simulation.edit(
            {"spec": {"users": [each | rotation if each in chosen else each for each in self.users()]}}
        )

    @move(3, has_users)
    def provider_sql_is_late(self, rng):
        everyone = self.simulation.providers
        self.simulation.providers = [each for each in everyone if not isinstance(each, ProviderSql)]
        try:
            self.wait(rng.randint(2, 8))
        finally:
            self.simulation.providers = everyone

    @move(1, lambda life: rotates(life) and not life.beginning.own_login)
    def every_copy_of_a_password_is_lost(self, rng):
        watch = self.watch
        published = self.published_logins()
        if not published:
            return False
        password = rng.choice(published).last["password"]
        doomed = set(watch.copies(password))
        # The record goes too, and with it perhaps the only copy of another password that was about to be published.
        # A stale read, or reconciles that fail, can also hide that one has just been published. All are documented.
        for each in (watch, *watch.users.listed.values()):
            is_unnoted = each is not watch and each not in self.published_in_the_status
            each.changes_allowed += is_unnoted or each not in self.published_in_the_cache
        self.some_are_lost = True
        self.delete_secrets(doomed)
        return True

    @move(3)
    def the_clock_moves_on(self, rng):
        hours = rng.choice([1, 2, 48, 800])
        self.tell(f"{hours} hours")
        self.watch.changes_allowed += self.beginning.scheduled
        self.simulation.advance(timedelta(hours=hours))

    @move(1)
    def one_pass_has_a_wrong_clock(self, rng):
        error = timedelta(days=rng.choice([400, 400, 1, -1, -400]))
        self.tell(f"by {error.days} days")
        self.watch.changes_allowed += 2 * self.beginning.scheduled
        simulation, function = self.simulation, self.simulation.function

        def with_a_wrong_clock(req):
            simulation.advance(error)
            try:
                return function(req)
            finally:
                simulation.advance(-error)

        simulation.function = with_a_wrong_clock
        self.watch.users.forget_grace_periods()
        simulation.step()
        self.watch.users.forget_grace_periods()
        simulation.function = function

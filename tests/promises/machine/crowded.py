"""A life in which only the logins have trouble, with one event hard upon another.

A rotation takes a few passes, so an ordinary life seldom puts three events inside one. This life nearly always does.
"""

from dataclasses import replace

from function.sandbox.faults import Faults
from tests.promises.machine.beginnings import CLOUDS, Beginning
from tests.promises.machine.composed import ComposedLife

_WEIGHTS = {
    "one_pass": 30,
    "a_pass_stops_half_way": 8,
    "a_pass_goes_wrong": 5,
    "a_rotation_is_asked_for": 10,
    "users_rotate": 10,
    "secrets_are_deleted": 12,
    "passwords_falter_or_recover": 5,
    "the_providers_restart": 4,
    "the_server_is_resized": 3,
    "the_server_is_paused_or_resumed": 1,
    "the_server_is_recreated": 2,
    "a_backup_is_taken_or_restored": 4,
}
_FAULTS = {"password-refused", "slow-password", "slow-echo", "update-refused", "update-times-out"}


class CrowdedLife(ComposedLife):
    length = 36

    def begin(self, rng):
        while not (beginning := Beginning.drawn(rng)).rotates:
            pass
        self.set_out(replace(beginning, users=1 if beginning.users else None), rng)
        self.wait(rng.choice([5, 10]))

    def moves(self):
        methods = {getattr(self, name): weight for name, weight in _WEIGHTS.items()}
        return {each: weight for each, weight in methods.items() if not hasattr(each, "needs") or each.needs(self)}

    def one_pass(self, rng):
        self.simulation.step(poll=rng.random() < 1 / 4, providers=rng.random() < 7 / 8)

    def a_pass_stops_half_way(self, rng):
        applied = [key for key in sorted({"password", "record", *self.simulation.resources()}) if rng.random() < 1 / 2]
        self.simulation.step(Faults(apply_only=applied), providers=rng.random() < 1 / 2)

    def passwords_falter_or_recover(self, rng):
        if playing := sorted(self.faults_in_play()):
            return self.switch(rng.choice(playing), on=False)
        known = sorted(_FAULTS.intersection(self.provider.known_faults))
        return bool(known) and self.switch(rng.choice(known))

    def the_server_is_resized(self, rng):
        return self.backend in CLOUDS and self.edit(size="small" if self.spec().get("size") == "large" else "large")

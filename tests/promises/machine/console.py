"""A life in which people also work in the cloud's console: on replicas, and on the size, version and password."""

from dataclasses import replace
from datetime import timedelta

from function.sandbox.objects import merge_patch
from function.sandbox.providers.cloud import Refusal
from tests.promises.machine.beginnings import CLOUDS, Beginning
from tests.promises.machine.composed import ComposedLife
from tests.promises.machine.life import move, some_faults
from tests.support import console, running
from tests.support.promise import promise
from tests.support.watch import said

_LARGER = {
    "instanceClass": "db.r7g.4xlarge",
    "skuName": "GP_Standard_D16ds_v4",
    "settings.tier": "db-custom-16-61440",
}


def has_replicas(life):
    return life.backend != "aws-aurora"


class ConsoleBeginning(Beginning):
    def spec(self):
        return super().spec() | {"size": "large", "readReplicas": 1}

    def settings(self):
        return merge_patch(super().settings(), {"verifyLogin": {"every": "1h"}} if self.verified else {})


class ConsoleLife(ComposedLife):
    most_replicas = 2

    def begin(self, rng):
        while (beginning := Beginning.drawn(rng)).backend not in CLOUDS:
            pass
        self.promoted = {}
        """Each server whose promotion SpecApplied has reported, and its settings at that time."""
        self.set_out(ConsoleBeginning(**vars(replace(beginning, users=1 if beginning.users else None))), rng)
        self.wait(24)

    def is_azure_postgres(self):
        return (self.backend, self.beginning.engine) == ("azure", "postgres")

    def after_a_pass(self):
        super().after_a_pass()
        for record, settings in self.promoted.items():
            promise(4, record.state == "available", f"a promoted replica is {record.state}")
            promise(4, self._settings_of(record) == settings, "a promoted replica was changed")

    def _settings_of(self, record):
        return [dict(each.fields) for each in (record, *self.provider.children(record))]

    def _idle(self, rng, is_wanted):
        """Return one of the records that the provider manages, unless it is at work."""
        records = [each for each in self.provider.records if each.manager and each.state == "available"]
        wanted = [each for each in records if is_wanted(each) and each not in self.promoted]
        return rng.choice(wanted) if wanted and self.is_calm() else None

    def a_few_passes_go_wrong(self, rng):
        for _ in range(rng.randrange(3)):
            self.simulation.step(some_faults(rng), poll=rng.random() < 1 / 2)

    @move(6)
    def the_count_of_replicas_changes(self, rng):
        self.edit(readReplicas=rng.randrange(self.most_replicas + 1))

    # Azure's provider does not report the promotion of a PostgreSQL replica: a documented limit.
    @move(8, lambda life: has_replicas(life) and not life.is_azure_postgres())
    def a_replica_is_promoted(self, rng):
        replica = self._idle(rng, lambda each: each.primary)
        if not (replica and said(self.simulation, "SpecApplied")[0] == "True" and self.is_settled()):
            return False
        self.tell(replica.name)
        console.promote(self.provider, replica)
        self.watch.expected_refusals.add(Refusal(replica.manager, "masterInstanceName"))
        self.a_few_passes_go_wrong(rng)
        self.simulation.step(poll=True)
        self.simulation.step()
        message = said(self.simulation, "SpecApplied")[2]
        promise(8, "was promoted" in message, f"a promotion was met with {message!r}")
        self.promoted[replica] = self._settings_of(replica)
        return True

    def is_settled(self):
        """Whether the function has seen every edit, so that it is not about to remove a replica."""
        return self.simulation.step().writes == 0

    @move(2, has_replicas)
    def a_promoted_server_is_deleted(self, rng):
        if not self.promoted:
            return False
        self.delete_promoted(rng.choice([*self.promoted]))
        return True

    def delete_promoted(self, record):
        self.tell(record.name)
        del self.promoted[record]
        self.provider.remove(record)

    @move(3, has_replicas)
    def a_replica_is_deleted(self, rng):
        if not (replica := self._idle(rng, lambda each: each.primary)):
            return False
        self.tell(replica.name)
        self.provider.remove(replica)
        return True

    @move(5)
    def a_machine_is_resized(self, rng):
        if not (record := self._idle(rng, lambda each: each.fields.keys() & _LARGER)):
            return False
        self.tell(record.name)
        # Azure refuses to make a PostgreSQL server larger than its replicas.
        for each in (*self.provider.replicas(record), record) if self.is_azure_postgres() else [record]:
            each.fields |= {field: _LARGER[field] for field in each.fields.keys() & _LARGER}
        return True

    @move(4, lambda life: len(life.beginning.versions) > 1)
    def the_server_is_upgraded(self, rng):
        old, new = self.beginning.versions
        server = self._idle(rng, lambda each: each in running.primaries(self.provider))
        if not (server and self.green.look().runs.version.startswith(old)):
            return False
        replicas = self.provider.replicas(server)
        if any(each.state != "available" for each in replicas):
            return False
        if replicas and self.is_azure_postgres():
            return False  # Azure upgrades no PostgreSQL server that has a replica.
        console.set_version(self.provider, server, new)
        # Azure MySQL sets a new password before it rejects the older version: a documented limit.
        self.green.an_upgrade_was_hidden |= (self.backend, self.beginning.engine) == ("azure", "mysql")
        for each in (server, *replicas):
            self.watch.expected_refusals.add(Refusal(each.manager, "version"))
        return True

    # The password of an adopted server is only reported as wrong.
    @move(4, lambda life: life.verified and life.beginning.origin != "adopted")
    def the_password_is_changed_by_hand(self, rng):
        server = self._idle(rng, lambda each: each.storage)
        if not (server and said(self.simulation, "CredentialsSynced")[0] == "True"):
            return False
        server.data.set_admin(self.simulation.published()["username"], console.TYPED_PASSWORD)
        self.watch.changes_allowed += self.beginning.scheduled
        self.simulation.advance(timedelta(hours=2))
        return True

    def check_the_end(self):
        if self.promoted:
            self.story.append("a person deletes the promoted servers")
            for record in [*self.promoted]:
                self.delete_promoted(record)
            self.simulation.step(poll=True)
            self.settle()
        super().check_the_end()

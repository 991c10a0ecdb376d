"""The life of a database under `kind: Settings`: how it begins, and what befalls its control plane."""

from unittest import mock

from function.sandbox.kube import Ref
from function.sandbox.objects import dig
from function.sandbox.providers.cloud import Refusal
from tests.promises.machine import ending
from tests.promises.machine.beginnings import CLOUDS, GROUPS, Beginning
from tests.promises.machine.edits import REFUSED
from tests.promises.machine.life import move
from tests.promises.machine.logins import Logins, rotates
from tests.publish.worlds import OURS
from tests.support import examples
from tests.support.watch import said
from tests.support.watch_green import Green


class ComposedLife(Logins):
    corrected = None
    may_generate_again = False
    a_replica_was_hidden = False
    takes_no_turn = False
    """A documented limit: the password that this pass gives the provider may be sent together with an edit."""

    def begin(self, rng):
        beginning = Beginning.drawn(rng)
        self.set_out(beginning, rng)
        chance = rng.random() if beginning.origin == "new" and not beginning.own_login else 1
        if chance < 0.1 and beginning.backend in CLOUDS:
            self.correct_a_refused_creation(rng)
        elif chance < 0.2:
            self.rename_the_administrator_early(rng)
        self.wait(rng.choice([2, 5, 14, 14]))

    def set_out(self, beginning, rng):
        self.beginning, self.backend = beginning, beginning.backend
        self.story.append(str(beginning))
        self.verified, self.tells_once = beginning.verified, beginning.backend == "alibaba-rds"
        self.set_up(beginning.simulation(rng), GROUPS[beginning.backend])
        self.green = self.watch.green = Green(self.watch, beginning.whole_settings(), self.provider)

    def before_a_stale_read(self, faults):
        has_private = any(ref.name.endswith(("-record", "-password")) for ref in self.secrets())
        self.takes_no_turn = not has_private and self.simulation.published() is None
        if self.wanted_password and self.takes_no_turn:
            self.green.may_share_an_update.add(self.wanted_password)
        if faults.stale_observations and (faults.stale_xr or faults.lagging_xr) and not self.spec().get("readReplicas"):
            unseen = self.simulation.cluster.objects().keys() - self.objects_in_the_cache.keys()
            self.a_replica_was_hidden |= any("-replica-" in ref.name for ref in unseen)
        if faults.stale_observations and self.watch.may_ask_for_less:
            self.green.an_upgrade_was_hidden |= self._cache_has_other_capacity()
        # A stale read hides the refusal that the server's annotation notes: a documented limit.
        if faults.stale_observations and not self.has_a_record():
            self.false_echoes.note_lost_record(wanted=None)
        # Another: with neither the record nor a user's Secret, a stale XR can name the user's previous login.
        if (faults.stale_xr or faults.lagging_xr) and not self.has_a_record():
            for user in self.watch.users.listed.values():
                user.changes_allowed += 2 * (len(user.passwords) > 1 and not self.simulation.secret(user.secret_name))

    def after_a_pass(self):
        for ref in self.secrets() if self.takes_no_turn else ():
            if ref.name.endswith("-password"):
                self.green.may_share_an_update.add(self.simulation.secret(ref.name, ref.namespace)["password"])
        self.takes_no_turn = False

    def after_deletion(self):
        # Zalando's operator would remake a deleted Secret in a way that stops Crossplane: a documented limit.
        if self.beginning.backend == "zalando":
            self.may_generate_again = not (self.verified or self.watch.passwords)
            if self.may_generate_again and "password-refused" in self.faults_in_play():
                self.switch("password-refused", on=False)
            self.simulation.step(providers=False)

    def switch(self, fault, *, on=True):
        # Zalando's operator reports Running after it failed to set a regenerated password: a documented limit.
        is_spared = fault == "password-refused" and self.may_generate_again and not self.watch.passwords
        super().switch(fault, on=on and not is_spared)

    def may_delete(self, doomed):
        # Nothing shows that Zalando's server has the team's password, so that Secret is no copy: a documented limit.
        if self.backend == "zalando" and self.beginning.own_login and not self.verified:
            doomed = doomed | {ref for ref in self.simulation.cluster.objects() if ref.name == "my-login"}
        # A stale read would hide that Alibaba's new password is published: a documented limit.
        loses_the_record = any(ref.name.endswith("-record") for ref in doomed)
        if self.tells_once and loses_the_record and self.cache_has_an_earlier_password():
            return False
        return not self._would_look_like_a_correction(doomed) and super().may_delete(doomed)

    def _would_look_like_a_correction(self, doomed):
        """A stale read can hide that an adopted server's first password was published: a documented limit."""
        is_at_risk = self.beginning.origin == "adopted" and self.wanted_password and not self.secret_in_the_cache
        left = set(self.secrets()) - doomed
        is_shown = self.simulation.published_ref() in left or any(ref.name.endswith("-record") for ref in left)
        return is_at_risk and not is_shown

    def can_be_recreated(self):
        # An adopted server that is gone is not made again.
        return super().can_be_recreated() and self.beginning.origin != "adopted"

    def let_the_provider_notice(self):
        self.green.blind = True
        super().let_the_provider_notice()
        self.green.blind = False

    @move(3)
    def the_providers_restart(self, rng):
        return self.may_restart() and self.restart_providers()

    def may_restart(self):
        """A provider would lose a renamed RDS instance, and a security group or rule whose ID it has not saved yet.

        Both are documented limits.
        """
        groups = [each for each in self.simulation.cluster.objects().values() if "SecurityGroup" in each["kind"]]
        saved = (dig(each, "metadata", "annotations", "crossplane.io/external-name") for each in groups)
        return not self.renamed and all(saved)

    def restart_providers(self):
        self.false_echoes.note_restart()
        self.simulation.restart_providers()
        self.after_deletion()

    @move(3, lambda life: life.verified)
    def look_ups_fail(self, rng):
        working = self.simulation.function

        def cut_off(req):
            with mock.patch.object(self.simulation.servers, "find", return_value=None):
                return working(req)

        self.simulation.function = cut_off
        self.wait(rng.randint(1, 4))
        self.simulation.function = working

    @move(2, lambda life: life.beginning.backend in CLOUDS)
    def the_server_is_paused_or_resumed(self, rng):
        server = self.simulation.resources().get("server")
        if not (server and self.watch.passwords):
            return False
        self.server = Ref.to(server)
        # A pause hides that an upgrade has begun, so it can be taken back: a documented limit.
        may_have_begun = "the server still runs" in said(self.simulation, "SpecApplied")[2]
        self.watch.may_ask_for_less |= may_have_begun
        self.green.an_upgrade_was_hidden |= may_have_begun
        self.pause(not self.paused)
        # A pause hides a grown disk, and a new Azure replica then outgrows its request: a documented limit.
        if self.backend == "azure" and "   storage-autoscaled" in self.story:
            replica = self.server._replace(name=f"{self.server.name}-replica-1")
            self.watch.expected_refusals |= {Refusal(replica, field) for field in ("storage.sizeGb", "storageMb")}
        return True

    def pause(self, paused):
        self.paused = paused
        annotations = {"crossplane.io/paused": "true", "paused-by": "a person"}
        patch = annotations if paused else dict.fromkeys(annotations)
        self.simulation.cluster.patch(self.server, {"metadata": {"annotations": patch}})

    @move(1)
    def the_input_becomes_publish(self, rng):
        # A new Azure replica can outgrow its request, which only a reconcile withdraws: a documented limit.
        records = self.provider.records if self.beginning.backend == "azure" else ()
        if any(each.primary and each.state == "creating" for each in records) or not self.watch.passwords:
            return False
        [step] = examples.composition(self.beginning.backend)["spec"]["pipeline"]
        pipeline = [step | {"input": {"apiVersion": OURS, "kind": "Publish"}}]
        # With a stale XR, the record is all that shows which input made the database: a documented limit.
        self.change_the_pipeline_for_a_while(pipeline, rng, with_stale_xr=self.has_a_record())
        return True

    @move(1, lambda life: life.beginning.backend in CLOUDS and life.beginning.origin == "new")
    def another_xr_adopts_the_server_and_rotates(self, rng):
        if not self.is_calm():
            return False
        beginning, simulation = self.beginning, self.simulation
        spec = {"engine": beginning.engine, "version": None, "size": None, "storageGB": None}
        spec |= {"adopt": {"name": "orders"}, "writeConnectionSecretToRef": {"name": "second-conn"}}
        second = simulation.apply(examples.xr(beginning.backend, beginning.scope, spec, name="second"))
        self.wait(4)
        simulation.edit({"spec": {"credentials": {"rotation": {"token": "1"}}}}, second)
        self.wait(7)
        simulation.delete(second)
        self.wait(2)
        return True

    @move(3, rotates)
    def a_backup_is_taken_or_restored(self, rng):
        if self.backup is None:
            return self.is_calm() and self.take_a_backup()
        # An update that the cloud finishes after the restore changes the password unseen: a documented limit.
        updating = any(each.state == "modifying" for each in getattr(self.provider, "records", ()))
        if self.renamed or self.paused or updating:
            return False
        self.tell("restored")
        watch, (objects, self.wanted_password) = self.watch, self.backup
        self.backup, watch.restored, watch.may_ask_for_less = None, True, True
        watch.users.forget_grace_periods()
        watch.users.removed.clear()
        watch.users.listed.clear()
        # The Secret goes back, and whatever was under way at the backup happens again.
        watch.changes_allowed += 3
        self.false_echoes.note_restart()
        self.simulation.restore(objects)
        self.green.blind = True
        self.simulation.step(providers=self.beginning.backend != "zalando")
        self.green.blind = False
        for history in watch.users.listed.values():
            history.changes_allowed += 2
        return True

    def take_a_backup(self):
        if not dig(self.simulation.xr(), "status", "connection", "evidence"):
            return False
        # A restored XR keeps a field that its claim had just lost: a documented limit.
        if (self.simulation.xr()["spec"].keys() - self.spec().keys()) & dict(REFUSED).keys():
            return False
        self.tell("taken")
        self.backup = self.simulation.backup(), self.wanted_password
        return True

    def end(self):
        if self.paused:
            self.pause(False)
        super().end()

    def check_the_end(self):
        ending.check(self)

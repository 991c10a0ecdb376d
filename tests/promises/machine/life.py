"""The moves that both inputs share, and how every life ends."""

import json
from dataclasses import replace
from datetime import timedelta

from function.sandbox.faults import NO_FAULTS, Faults
from function.sandbox.objects import SECRET, dig
from function.sandbox.simulation import NotConvergedError
from tests.support import running
from tests.support.false_echoes import FalseEchoes
from tests.support.promise import BrokenPromiseError, promise
from tests.upgrade import released

PASSING_FAULTS = (
    *("address-late", "create-refused", "create-timeout", "grant-late", "part-refused", "password-refused"),
    *("ready-before-account", "replica-broken", "slow-echo", "slow-password", "update-refused", "update-stuck"),
    *("update-times-out", "upgrade-refused"),
)
DRIFT = ("minor-upgrade", "storage-autoscaled", "failover", "endpoint-changed")


def move(weight, needs=lambda life: True):
    """Mark a method as a move of the lives that `needs` picks. It returns False where it has nothing to act on."""

    def mark(method):
        method.weight, method.needs = weight, needs
        return method

    return mark


def some_faults(rng):
    return Faults(
        stale_xr=rng.random() < 1 / 2,
        lagging_xr=rng.random() < 1 / 3,
        stale_observations=rng.random() < 1 / 3,
        blank_status=rng.random() < 1 / 3,
        stop_after=rng.choice([None, rng.randrange(7), rng.randrange(20)]),
    )


def _is_never_read(secret):
    """The team's own Secret under Publish, and provider-sql's copy of the administrator's login."""
    return secret.name == "login" or secret.name.endswith("-administrator")


class Life:
    """`Watch` checks the promises after every pass of `simulation`."""

    length = 24
    """How many moves it has."""
    some_are_lost = False
    backup = None
    published_in_the_cache = ()
    """The logins that a stale read would show as published."""
    published_in_the_status = ()
    """The logins that were published when a reconcile last ran to its end."""
    secret_in_the_cache = None

    most_replicas = 1

    def __init__(self, *, release=None):
        self.release = release
        """An earlier release, to run in place of the present function."""
        self.simulation = None
        self.objects_in_the_cache = {}
        self.story = []
        """Lines of text, and passes."""
        self.made = []
        self.verified = self.tells_once = self.renamed = self.paused = self.was_recreated = False

    def set_up(self, simulation, group):
        self.simulation, self.watch = simulation, simulation.watch
        [self.provider] = [each for each in simulation.providers if group in each.groups]
        self.false_echoes = FalseEchoes(self.provider)
        self.watch.false_echoes = None if self.verified else self.false_echoes
        if self.release:
            simulation.function = released.function_for(simulation, self.release)
        checked_step = self.watch._step

        def step(faults=NO_FAULTS, **options):
            at_risk = self.watch.lost and faults != NO_FAULTS and self._readable_copies()
            if faults.stale_xr or faults.lagging_xr or faults.stale_observations or faults.blank_status:
                self.before_a_stale_read(faults)
            if not faults.stale_observations:
                self.published_in_the_cache, self.secret_in_the_cache = self.published_logins(), self.watch.last
                self.objects_in_the_cache = self.simulation.cluster.objects()
            done = checked_step(faults, **options)
            self.story.append((done, faults, options))
            if not done.reconciliation.error:
                self.published_in_the_status = self.published_logins()
            self.after_a_pass()
            # A provider can blank the last copy before a sound pass has read it: a documented limit.
            if at_risk and all(ref.name.endswith("-provider") for ref in at_risk) and not self._readable_copies():
                self.some_are_lost = True
            return done

        self.watch._step = step

    def before_a_stale_read(self, faults):
        pass

    def after_a_pass(self):
        pass

    def published_logins(self):
        return [each for each in (self.watch, *self.watch.users.listed.values()) if each.last]

    def _readable_copies(self):
        copies = (ref for password in self.watch.passwords[-1:] for ref in self.watch.copies(password))
        return [ref for ref in copies if not _is_never_read(ref)]

    def moves(self):
        methods = (getattr(self, name) for name in dir(type(self)))
        return {each: each.weight for each in methods if hasattr(each, "weight") and each.needs(self)}

    def make(self, number, chosen, rng):
        self.made.append(number)
        self.story.append(f"{number}: {chosen.__name__.replace('_', ' ')}")
        if chosen(rng) is False:
            self.made.pop()
            self.story.pop()

    def tell(self, detail):
        self.story.append(f"   {detail}")

    def wait(self, passes):
        for _ in range(passes):
            self.simulation.step()

    def is_calm(self):
        return self.simulation.login_works() and not (self.provider.busy() or self.paused or self.is_held_up())

    def is_held_up(self):
        return "update-stuck" in self.provider.faults

    @move(24)
    def time_passes(self, rng):
        self.simulation.step(poll=rng.random() < 1 / 2)
        self.wait(rng.randrange(6))

    @move(14)
    def a_pass_goes_wrong(self, rng):
        self.simulation.step(some_faults(rng), providers=rng.random() < 1 / 2)

    @move(6)
    def secrets_are_deleted(self, rng):
        """Any of them, as long as one copy of each thing that cannot be told twice is left."""
        doomed = {ref for ref in self.secrets() if rng.random() < 1 / 2}
        return bool(doomed) and self.may_delete(doomed) and self.delete_secrets(doomed)

    def secrets(self):
        held = (ref for ref in self.simulation.cluster.objects() if ref[:2] == SECRET)
        return sorted(ref for ref in held if ref.name not in ("login", "my-login") and "source" not in ref.name)

    def delete_secrets(self, doomed):
        watch, published = self.watch, self.simulation.published_ref()
        self.tell(", ".join(ref.name for ref in sorted(doomed)))
        self.some_are_lost |= self._loses_a_password_that_waits(doomed) or self._loses_an_unconfirmed_successor(doomed)
        # A documented limit: the previous password returns until the new one is confirmed again.
        evidence = "-password" if self.verified else ("-password", "-provider")
        loses_evidence = published in doomed and any(ref.name.endswith(evidence) for ref in doomed)
        watch.changes_allowed += 2 * (loses_evidence and self.is_ahead_of_the_record())
        for ref in sorted(doomed):
            if ref.name.endswith("-record"):
                passwords = self._passwords_in(ref)
                self.false_echoes.note_lost_record(passwords.get("wanted"))
                # A documented limit: going to a resend's temporary password is one change, and coming back is another.
                has_detour = passwords.get("detour") not in (None, "", passwords.get("current"))
                watch.changes_allowed += has_detour or self._has_a_detour_left_on_the_server()
                for name, user in watch.users.listed.items():
                    logins = dig(self._vault(ref), "passwords", name) or ()
                    keeps_its_secret = any(each.name == user.secret_name for each in set(self.secrets()) - doomed)
                    user.changes_allowed += not keeps_its_secret and any(login.get("detour") for login in logins)
            elif ref.name.endswith("-password") and watch.last:
                # A documented limit: a password that was on its way may be taken back, and the Secret follows.
                watch.changes_allowed += ref not in watch.copies(watch.last["password"])
            self.simulation.cluster.delete(ref)
        if any(ref.name.endswith("-record") for ref in doomed):
            self._allow_for_a_lost_record()
        # With only the password left, a Secret returns once the provider has told the rest again.
        watch.lost |= not watch.has_whole_copy(watch.last, published and published.name)
        # A record that has not noted the first publication holds no evidence, so it must be gathered again.
        lacks_evidence = self.verified or any(ref.name.endswith("-provider") for ref in doomed)
        watch.lost |= lacks_evidence and published in doomed and not self._has_recorded_a_publication()
        for name, user in watch.users.listed.items():
            user.lost |= not watch.has_whole_copy(user.last, user.secret_name)
            user.lost |= self._needs_evidence_again(name, user, doomed)
        self.after_deletion()

    def _needs_evidence_again(self, name, user, doomed):
        """A documented limit, if nothing shows that a user's first password was published.

        A rotation skips that password, and an operator's report is about one version of the password's Secret.
        """
        vaults = (self._vault(ref) for ref in self.secrets() if ref.name.endswith("-record"))
        is_noted = any("current" in login for vault in vaults for login in dig(vault, "passwords", name) or ())
        entries = dig(self.simulation.cluster.peek(self.simulation.main), "spec", "users") or ()
        is_rotated = any(each["name"] == name and "rotation" in each for each in entries)
        loses_the_report = any(f"-password-{name}-" in ref.name for ref in doomed)
        return (is_rotated or loses_the_report) and not is_noted and self.simulation.secret(user.secret_name) is None

    def _has_a_detour_left_on_the_server(self):
        """The record drops a temporary password once the provider reports it, before the real one replaces it."""
        on_servers = {each for server in self.simulation.servers.running for each in server.logins().values() if each}
        holders = (self.watch.copies(each) for each in on_servers.difference(self.watch.passwords))
        return any(refs and all(ref.name.endswith("-provider") for ref in refs) for refs in holders)

    def _loses_a_password_that_waits(self, doomed):
        """A confirmed password counts as published while its user's first Secret still waits: a documented limit."""
        waiting = [name for name, user in self.watch.users.listed.items() if not user.last]
        vaults = [self._vault(ref) for ref in doomed if ref.name.endswith("-record")]
        logins = (login for vault in vaults for name in waiting for login in dig(vault, "passwords", name) or ())
        confirmed = [each["current"] for each in logins if "current" in each]
        if not self.has_a_record():
            on_servers = (server.logins().get(name) for server in self.simulation.servers.running for name in waiting)
            confirmed = list(filter(None, on_servers))
        return any(doomed.issuperset(self.watch.copies(each)) for each in confirmed)

    def _loses_an_unconfirmed_successor(self, doomed):
        """A refusal, or a user's rotation on a recreated server, can drop the previous password: documented limits."""
        watch = self.watch
        was_dropped = watch.lost and "   password-refused is on" in self.story and not self._readable_copies()
        for user in watch.users.listed.values() if self.was_recreated else ():
            was_dropped |= bool(user.lost and user.last and not watch.copies(user.last["password"]))
        return was_dropped and any(ref.name.endswith("-record") for ref in doomed)

    def has_a_record(self):
        return any(ref.name.endswith("-record") for ref in self.secrets())

    def _vault(self, record):
        return json.loads(self.simulation.secret(record.name, record.namespace)["vault"])

    def _passwords_in(self, record):
        return (dig(self._vault(record), "passwords", "") or [{}])[0]

    def is_ahead_of_the_record(self):
        """Whether a pass stopped after it published a password, and before it wrote the record."""
        vaults = (self._vault(ref) for ref in self.secrets() if ref.name.endswith("-record"))
        noted = [password for vault in vaults if (password := dig(vault, "standing", "password"))]
        return bool(noted) and self.watch.last is not None and self.watch.last["password"] not in noted

    def _has_recorded_a_publication(self):
        return all("standing" in self._vault(ref) for ref in self.secrets() if ref.name.endswith("-record"))

    def cache_has_an_earlier_password(self):
        cached = self.secret_in_the_cache
        return cached is not None and cached["password"] != self.watch.last["password"]

    def _allow_for_a_lost_record(self):
        """Documented limits: a resend's temporary password may be published, and a grace period may end early."""
        watch, synced = self.watch, self.simulation.conditions().get("CredentialsSynced")
        watch.changes_allowed += not (synced and synced.status == "True")
        # A stale read would show the last rotation as unfinished, which leads to a resend.
        watch.changes_allowed += 2 * self.cache_has_an_earlier_password()
        # A stale read would hide the first publication, and the provider's copy with it.
        if watch.last and watch not in self.published_in_the_cache:
            watch.changes_allowed += all(ref.name.endswith("-provider") for ref in self._readable_copies())
        for user in watch.users.listed.values():
            for password in [each["password"] for each in (user.previous, user.last) if each]:
                if not any("-password-" in ref.name for ref in watch.copies(password)):
                    user.previous, user.lost_password = None, password

    def after_deletion(self):
        pass

    def may_delete(self, doomed):
        watch = self.watch
        precious = [*watch.passwords[-1:], *watch.offered]
        precious += [user.last["password"] for user in watch.users.listed.values() if user.last]
        if self.tells_once:
            for server in self.simulation.servers.running:
                precious += [server.host, str(server.port), *server.logins().values()]
        copies = ({ref for ref in watch.copies(each) if not _is_never_read(ref)} for each in precious)
        return all(each - doomed for each in copies if each)

    @move(8)
    def a_provider_falters_or_recovers(self, rng):
        known = {name for provider in self.simulation.providers_in_use() for name in provider.known_faults}
        playing = sorted(self.faults_in_play())
        if playing and rng.random() < 1 / 2:
            self.switch(rng.choice(playing), on=False)
        else:
            self.switch(rng.choice(sorted(known.union(self.provider.known_faults).intersection(PASSING_FAULTS))))

    def faults_in_play(self):
        return {name for provider in self.simulation.providers for name in provider.faults if name in PASSING_FAULTS}

    def switch(self, fault, *, on=True):
        self.tell(f"{fault} is {'on' if on else 'off'}")
        self.simulation.switch_fault(fault, on=on)

    @move(3)
    def the_cloud_drifts(self, rng):
        event = rng.choice(DRIFT)
        if event not in getattr(self.provider, "events", ()) or not self.is_calm():
            return False
        renames = event == "endpoint-changed" and self.provider.groups[0].startswith("rds.")
        # A provider that has not looked at an instance since its restart would lose it: a documented limit.
        if renames and not any(each.record and each.record.storage for each in self.provider.trackers.values()):
            return False
        self.tell(event)
        self.trigger(event)
        self.renamed |= renames
        return True

    def trigger(self, event):
        for record in running.primaries(self.provider):
            self.provider.trigger(event, record.name)

    @move(2, lambda life: life.can_be_recreated())
    def the_server_is_recreated(self, rng):
        if not self.is_calm():
            return False
        self.watch.changes_allowed += self.tells_once
        self.watch.users.forget_grace_periods()
        self.watch.users.removed.clear()
        self.watch.users.awaiting_a_new_server = bool(self.watch.users.listed or self.backup)
        self.trigger("server-recreated")
        self.was_recreated = True
        self.let_the_provider_notice()
        return True

    def can_be_recreated(self):
        return "server-recreated" in getattr(self.provider, "events", ())

    def let_the_provider_notice(self):
        self.simulation.step(poll=True)

    def passes(self, until=None):
        """Return the passes so far, or those before a line of the story."""
        story = self.story[: self.story.index(until)] if until else self.story
        return [entry[0] for entry in story if not isinstance(entry, str)]

    def end(self):
        self.story.append("the faults stop")
        for fault in sorted(self.faults_in_play()):
            self.simulation.switch_fault(fault, on=False)
        self.simulation.step(poll=True)
        self.settle()
        self.check_the_end()
        self.watch.check_quiet(3)

    def settle(self, *, after=timedelta()):
        self.simulation.advance(after)
        try:
            self.simulation.converge(max_passes=150)
        except NotConvergedError as error:
            raise BrokenPromiseError(5, str(error)) from None

    def check_the_end(self):
        promise(1, self.simulation.published(), "no Secret in the end")
        promise(2, self.simulation.login_works(), "the login fails in the end")

    def change_the_pipeline_for_a_while(self, pipeline, rng, *, with_stale_xr=True):
        simulation = self.simulation
        composition = simulation.cluster.peek(simulation._composition)
        simulation.edit({"spec": {"pipeline": pipeline}}, simulation._composition)
        for _ in range(rng.randint(1, 3)):
            faults = rng.choice([NO_FAULTS, some_faults(rng)])
            simulation.step(faults if with_stale_xr else replace(faults, stale_xr=False))
        simulation.edit({"spec": {"pipeline": composition["spec"]["pipeline"]}}, simulation._composition)

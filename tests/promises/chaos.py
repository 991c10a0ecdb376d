"""A database's life under any order of faults. `Watch` checks the promises after every pass."""

from datetime import timedelta

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from function.cli import offline
from function.sandbox.faults import Faults
from function.sandbox.objects import SECRET
from function.sandbox.simulation import NotConvergedError
from tests.publish import worlds
from tests.support import examples
from tests.support.watch import BrokenPromiseError, RecordingServers, Watch, promise, provider_of, said, watched

PASSING_FAULTS = (
    "address-late",
    "create-refused",
    "create-timeout",
    "password-refused",
    "ready-before-account",
    "slow-echo",
    "slow-password",
    "update-stuck",
)
DRIFT = ("minor-upgrade", "storage-autoscaled", "failover", "endpoint-changed")
VALID_EDITS = (
    {"size": "large"},
    {"size": None},
    {"storageGB": 200},
    {"highAvailability": True},
    {"highAvailability": None},
    {"serverParameters": {"max_connections": 150}},
    {"serverParameters": None},
    {"readReplicas": 1},
    {"readReplicas": None},
    {"databases": [{"name": "reports"}]},
    {"databases": None},
    {"backup": {"retentionDays": 3}},
    {"secret": {"formats": ["database-url"]}},
    {"secret": None},
    {"deletionProtection": True},
    {"deletionProtection": None},
    {"deletionPolicy": "Orphan"},
    {"deletionPolicy": None},
)
REFUSED_EDITS = (
    ("engine", "mariadb"),
    ("engine", "oracle"),
    ("version", "5"),
    ("version", 16.1),
    ("database", "another"),
    ("storageGB", 1),
    ("storageGb", 30),
    ("size", "enormous"),
    ("adopt", {"server": "production"}),
    ("restoreFrom", {"name": "orders", "namespace": "team-b"}),
)

faults = st.builds(
    Faults,
    stale_xr=st.booleans(),
    lagging_xr=st.sampled_from([False, False, True]),
    stale_observations=st.sampled_from([False, False, True]),
    blank_status=st.sampled_from([False, False, True]),
    stop_after=st.one_of(st.none(), st.integers(0, 6)),
)


class Life(RuleBasedStateMachine):
    """The moves that both inputs share."""

    passes = 0
    simulation = None
    renamed = False

    def provider(self):
        [provider] = [each for each in self.simulation.providers if self.group in each.groups]
        return provider

    @rule(count=st.integers(1, 6), poll=st.booleans())
    def time_passes(self, count, poll):
        for number in range(count):
            self.simulation.step(poll=poll and number == 0)

    @rule(faults=faults, providers=st.booleans())
    def a_pass_goes_wrong(self, faults, providers):
        self.simulation.step(faults, providers=providers)

    @rule(choice=st.integers(0, 255))
    def secrets_are_deleted(self, choice):
        """Any of them, as long as one copy of each thing that cannot be told twice is left."""
        simulation = self.simulation
        secrets = sorted(ref for ref in simulation.cluster.objects() if ref[:2] == SECRET and "login" not in ref.name)
        doomed = {ref for index, ref in enumerate(secrets) if choice >> index & 1}
        if self.may_delete(doomed):
            for ref in sorted(doomed):
                simulation.cluster.delete(ref)
            # With only the password left, the Secret returns once the provider has told the rest again.
            simulation.watch.lost |= not simulation.watch.has_whole_copy()
            self.after_deletion()

    def after_deletion(self):
        pass

    def may_delete(self, doomed):
        watch = self.simulation.watch
        precious = watch.passwords[-1:] or [*watch.offered]
        if self.tells_once:
            for server in self.simulation.servers.running:
                precious += [server.host, str(server.port), *server.logins().values()]
        copies = ({ref for ref in watch.copies(each) if ref.name != "login"} for each in precious)
        return all(each - doomed for each in copies if each)

    @rule(fault=st.sampled_from(PASSING_FAULTS))
    def the_provider_falters_or_recovers(self, fault):
        if fault in self.provider().known_faults:
            self.simulation.switch_fault(fault, on=fault not in self.provider().faults)

    @rule(event=st.sampled_from(DRIFT))
    def the_cloud_drifts(self, event):
        if event in getattr(self.provider(), "events", ()) and self.is_calm():
            self.provider().trigger(event)
            self.renamed |= event == "endpoint-changed" and self.group.startswith("rds.")

    @rule()
    def the_server_is_recreated(self):
        if "server-recreated" in getattr(self.provider(), "events", ()) and self.is_calm():
            self.simulation.watch.changes_allowed += self.tells_once
            self.provider().trigger("server-recreated")
            self.simulation.step(poll=True)

    def is_calm(self):
        return self.simulation.login_works() and not self.provider().busy()

    def teardown(self):
        simulation = self.simulation
        if simulation is None:
            return
        try:
            for fault in PASSING_FAULTS:
                self.provider().faults.discard(fault)
            simulation.step(poll=True)
            try:
                simulation.converge(max_passes=150)
            except NotConvergedError as error:
                raise BrokenPromiseError(5, str(error)) from None
            promise(1, simulation.published(), f"no Secret in the end: {simulation.conditions()}")
            if not simulation.watch.echo_may_lie:
                promise(2, simulation.login_works(), f"the login fails in the end: {simulation.conditions()}")
            self.check_the_end()
            simulation.watch.check_quiet(3)
        finally:
            Life.passes += simulation.watch.passes

    def check_the_end(self):
        pass


class ComposedLife(Life):
    """With `kind: Settings`."""

    @initialize(
        case=st.sampled_from(examples.CASES),
        verify=st.booleans(),
        own=st.booleans(),
        port=st.sampled_from(["port-only-at-create", "port-empty", "port-never"]),
        seed=st.integers(0, 99),
        head_start=st.sampled_from([0, 3, 25]),
    )
    def begin(self, case, verify, own, port, seed, head_start):
        self.backend = case[0]
        self.tells_once = self.backend == "alibaba-rds"
        self.verified = verify or self.backend == "zalando"
        self.own = own and not self.tells_once
        self.changes = 0
        self.simulation = simulation = watched(
            *case,
            spec={"credentials": {"secretRef": {"name": "my-login"}}} if self.own else None,
            settings={"verifyLogin": {"enabled": self.verified}},
            objects=[examples.login_secret()],
            faults=[port] if self.tells_once else [],
            seed=seed,
        )
        self.written = examples.xr(*case)["spec"]
        for _ in range(2 + head_start):
            simulation.step()
        self.group = provider_of(simulation).groups[0]

    def after_deletion(self):
        # Zalando's operator would remake a deleted Secret in a way that stops Crossplane: a documented limit.
        if self.backend == "zalando":
            self.simulation.step(providers=False)

    @rule(edit=st.sampled_from(VALID_EDITS))
    def a_valid_edit(self, edit):
        self.simulation.edit({"spec": edit})
        self.written |= edit

    @precondition(lambda self: self.simulation.published())
    @rule(edit=st.sampled_from(REFUSED_EDITS), faults=faults)
    def an_edit_that_must_not_apply(self, edit, faults):
        field, value = edit
        self.simulation.edit({"spec": {field: value}})
        self.simulation.step(faults)
        self.simulation.step()
        status, _, message = said(self.simulation, "SpecApplied")
        promise(6, status == "False" and f"spec.{field}" in message, f"{edit} was met with {message!r}")
        self.simulation.edit({"spec": {field: self.written.get(field)}})

    @precondition(lambda self: not self.tells_once)
    @rule()
    def a_rotation_is_asked_for(self):
        self.changes += 1
        self.simulation.watch.changes_allowed += 1
        # A provider that has not looked since its restart is as if restarted in mid-change: a documented limit.
        if not self.verified and not getattr(self.provider(), "trackers", True):
            self.simulation.watch.echo_may_lie = True
        if self.own:
            self.wanted = f"Rotated-{self.changes}-Times-Zx"
            self.simulation.watch.planted.add(self.wanted)
            self.simulation.set_secret("my-login", {"username": "dbowner", "password": self.wanted})
        else:
            self.simulation.edit({"spec": {"credentials": {"rotation": {"token": str(self.changes)}}}})

    # A restarted provider finds an RDS instance by its name, so it loses one that was renamed: a documented limit.
    @precondition(lambda self: not self.renamed)
    @rule()
    def the_provider_restarts(self):
        simulation = self.simulation
        unsure = self.changes or not simulation.published()
        if unsure and not self.verified and self.backend not in ("alibaba-rds", "cloudnative-pg"):
            simulation.watch.echo_may_lie = True
        simulation.restart_providers()
        self.after_deletion()

    @precondition(lambda self: self.verified)
    @rule(count=st.integers(1, 4))
    def look_ups_fail(self, count):
        working, self.simulation.function = self.simulation.function, offline.isolated_function()
        for _ in range(count):
            self.simulation.step()
        self.simulation.function = working

    @rule(hours=st.integers(1, 48))
    def the_clock_moves_on(self, hours):
        self.simulation.advance(timedelta(hours=hours))

    def check_the_end(self):
        simulation = self.simulation
        promise(3, said(simulation, "CredentialsSynced")[0] == "True", said(simulation, "CredentialsSynced"))
        if self.own and self.changes:
            promise(3, simulation.published()["password"] == self.wanted, "it did not end on the last password")
        promise(4, len(self.provider().cloud_servers()) == 1, "there is not exactly one server")


class PublishedLife(Life):
    """With `kind: Publish`, after a step that composes the database."""

    @initialize(
        case=st.sampled_from([("alibaba", True), ("rds", True), ("rds", False)]),
        seed=st.integers(0, 99),
        head_start=st.sampled_from([0, 3, 15]),
    )
    def begin(self, case, seed, head_start):
        kind, claim = case
        self.tells_once = kind == "alibaba"
        database = worlds.alibaba() if self.tells_once else worlds.rds()
        if claim and not self.tells_once:
            database["apiVersion"] = "rds.aws.upbound.io/v1beta3"
            reference = database["spec"]["forProvider"]["passwordSecretRef"]
            database["spec"]["forProvider"]["passwordSecretRef"] = reference | {"namespace": worlds.TEAM}
        self.group = database["apiVersion"].partition("/")[0]
        self.simulation = worlds.world({"db": database}, claim=claim, servers=RecordingServers(), seed=seed)
        self.simulation.watch = Watch(self.simulation)
        for _ in range(1 + head_start):
            self.simulation.step()

    def may_delete(self, doomed):
        # The record alone knows that a server is being replaced when its status is outdated: a documented limit.
        simulation = self.simulation
        replacing = self.tells_once and simulation.watch.last and not simulation.login_works()
        return not (replacing and any(ref.name.endswith("-memory") for ref in doomed)) and super().may_delete(doomed)

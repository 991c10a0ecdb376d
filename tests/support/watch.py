"""A simulation that checks the promises after every pass, knowing only the public contract and the servers."""

import base64
from functools import lru_cache

from function.cli import offline
from function.sandbox.faults import NO_FAULTS
from function.sandbox.kube import Ref
from function.sandbox.objects import SECRET, dig, merge_patch, secret_bytes
from tests.support import examples
from tests.support.promise import BrokenPromiseError, promise
from tests.support.recording_servers import RecordingServers
from tests.support.watch_secrets import ALWAYS, FOUR, UserSecrets, check_shape

__all__ = ["ALWAYS", "FOUR", "BrokenPromiseError", "RecordingServers", "Watch", "promise"]

STATEFUL_KINDS = {
    "Cluster",
    "Database",
    "DatabaseInstance",
    "FlexibleDatabase",
    "FlexibleServer",
    "FlexibleServerDatabase",
    "Instance",
    "RDSInstance",
    "postgresql",
}


class Watch:
    """Raises `BrokenPromiseError` from the pass that breaks a promise."""

    def __init__(self, simulation):
        self.simulation = simulation
        self.passwords = []
        """The passwords that were published, in order."""
        self.offered = []
        """The last password that the function asked to have published, even if that pass stopped short of it."""
        self.changes_allowed = 0
        self.echo_may_lie = False
        """The provider was restarted in mid-change, and nothing verifies the password that it reports."""
        self.lost = False
        """Every copy of the password was deleted at once."""
        self.restored = False
        """The control plane has come back from a backup."""
        self.may_ask_for_less = False
        """An old backup, or an edit taken back just as it began, asks for a smaller disk or version for a moment."""
        self.expected_refusals = set()
        """A provider tries to undo a change in the cloud as soon as it sees it, before the function can know of it."""
        self.users = UserSecrets(self)
        self.green = None
        """Set it to a `Green` to hold the conditions against the server."""
        self.false_echoes = None
        """Set it to a `FalseEchoes` to excuse exactly those passwords."""
        self.last = None
        self.planted = set()
        self.passes = 0
        self._step, simulation.step = simulation.step, self.step

    def stop(self):
        """Stop checking, for a test that destroys data on purpose."""
        self.simulation.step = self._step

    def step(self, faults=NO_FAULTS, **options):
        before = self.green and self.green.look()
        refused = self.false_echoes and self.false_echoes.refusals_on_show(self.simulation.cluster)
        done = self._step(faults, **options)
        self.passes += 1
        error = done.reconciliation.error or ""
        promise(1, "failed unexpectedly" not in error, "the function crashed")
        promise(1, "didn't stabilize" not in error, "the function needs more calls than Crossplane makes")
        whole_pass = not (error or faults.stale_xr or faults.lagging_xr)
        saw_the_present = whole_pass and not faults.stale_observations

        if isinstance(self.simulation.servers, RecordingServers):
            self.simulation.servers.note_given(self.simulation.providers_in_use())
        if self.false_echoes:
            self.false_echoes.note_seen(refused if saw_the_present and not faults.blank_status else set())
            self.false_echoes.look()
        self.offered = (done.response and offered_passwords(done.response)) or self.offered
        self._check_secret(done, whole_pass)
        self.users.check(self.simulation.xr(), whole_pass=whole_pass)
        self._check_data(done)
        self._check_tenants(done)
        if before and saw_the_present:
            self.green.check(before, done, faults)
        return done

    def has_had(self, secret):
        """Whether the server at the Secret's address has ever had its login, as far as the function can know."""
        servers = self.simulation.servers
        return not isinstance(servers, RecordingServers) or servers.has_had(secret) or self.may_be_a_false_echo(secret)

    def may_be_a_false_echo(self, secret):
        return self.echo_may_lie or bool(self.false_echoes and secret["password"] in self.false_echoes.passwords)

    def _check_secret(self, done, whole_pass):
        secret = done.secret
        if secret is None:
            due = self.passwords and whole_pass and not self.lost
            promise(1, not due or self._explained(done), "the Secret was published, and is gone")
            return
        if secret != self.last:
            check_shape(secret)
            promise(2, self.has_had(secret), "the server at that address has never had that login")
        self.lost, self.last = False, secret
        if secret["password"] not in self.passwords[-1:]:
            self.passwords.append(secret["password"])
            promise(3, len(self.passwords) - 1 <= self.changes_allowed, "the password changed unasked")

    def _explained(self, done):
        ready = done.conditions.get("ConnectionReady")
        # Crossplane copies a claim's Secret only while the XR is Ready, which under Publish is up to other steps.
        held_by_others = "connection" not in done.status and done.conditions["Ready"].status != "True"
        return held_by_others or (ready is not None and ready.reason in ("SecretNameTaken", "ClaimNamesNoSecret"))

    def _check_data(self, done):
        for key, ref in done.reconciliation.dropped.items():
            # A replica or a further database may leave the spec, and a restore's source is only watched for a while.
            # The provider's ledger shows whether data went too.
            may_leave = "replica" in key or key == "source" or (ref.kind == "Database" and key != "database")
            promise(4, ref.kind not in STATEFUL_KINDS or may_leave, f"{key} was dropped")
        for provider in self.simulation.providers_in_use():
            destroyed = [each for each in getattr(provider, "destroyed", ()) if each[0] != "replica"]
            promise(4, not destroyed, f"the provider destroyed {destroyed}")
            refusals = [each for each in getattr(provider, "refusals", ()) if each not in self.expected_refusals]
            promise(4, self.may_ask_for_less or not refusals, f"a change needs a replacement: {refusals}")

    def _check_tenants(self, done):
        servers = self.simulation.servers
        known = {
            *self.passwords,
            *self.planted,
            *(servers.passwords() if isinstance(servers, RecordingServers) else ()),
        }
        namespaces = {self.simulation.main.namespace, examples.PRIVATE_NAMESPACE, ""}
        for call in done.reconciliation.calls:
            for selector in call.response.requirements.resources.values():
                promise(7, selector.namespace in namespaces, f"the function reads in {selector.namespace}")
            public = public_text(call.response)
            leaked = any(form in public for password in known for form in _forms(password))
            promise(7, not leaked, "a password is outside a Secret's data")

    def check_quiet(self, passes=10):
        """A converged database gives no further change, also when its provider polls."""
        updates = [len(getattr(provider, "updates", ())) for provider in self.simulation.providers]
        for number in range(passes):
            done = self.simulation.step(poll=number % 3 == 1)
            promise(5, done.writes == 0, f"a converged database caused {done.writes} writes")
            events = [result.message for result in done.response.results]
            promise(5, not events, f"a converged database caused the events {events}")
        after = [len(getattr(provider, "updates", ())) for provider in self.simulation.providers]
        promise(5, after == updates, "the provider keeps sending updates")
        call = done.reconciliation.calls[-1]
        promise(5, self.simulation.function(call.request) == call.response, "the same request gave another response")

    def has_whole_copy(self, last, published_name):
        """Whether the published Secret or the record still holds that address and password."""
        both = set(self.copies(last["endpoint"])) & set(self.copies(last["password"])) if last else ()
        return any(ref.name == published_name or ref.name.endswith(("-record", "-memory")) for ref in both)

    def copies(self, password):
        """The Secrets that hold the password, in any form."""
        secrets = self.simulation.cluster.peek_all(*SECRET)
        wanted = password.encode()
        return [Ref.to(each) for each in secrets if any(wanted in value for value in secret_bytes(each).values())]


@lru_cache(maxsize=1024)
def _forms(password):
    return password.encode(), base64.b64encode(password.encode())


def offered_passwords(response):
    found = [response.desired.composite.connection_details.get("password", b"")]
    for each in response.desired.resources.values():
        data = each.resource.fields.get("data")
        if data is not None and "uri" in data.struct_value:
            found.append(base64.b64decode(data.struct_value["password"]))
    return [password.decode() for password in found if password]


def public_text(response):
    """All of a response but the data of Secrets and the composite's connection details."""
    public = type(response)()
    public.CopyFrom(response)
    public.desired.composite.ClearField("connection_details")
    for resource in public.desired.resources.values():
        fields = resource.resource.fields
        if fields["kind"].string_value == "Secret" and "data" in fields:
            del fields["data"]
    # Strings stand in the wire format as they are, and it is far quicker to make than a text form.
    return public.SerializeToString()


def watched(backend, scope="namespaced", *, spec=None, settings=None, faults=(), name="orders", **options):
    """Return the simulation of an example, with a `Watch` as its attribute `watch`."""
    options.setdefault("servers", RecordingServers())
    simulation = offline.simulation(
        examples.xr(backend, scope, spec, name), examples.composition(backend, scope, settings), **options
    )
    for fault in faults:
        simulation.switch_fault(fault)
    simulation.watch = Watch(simulation)
    return simulation


def converged(backend, scope="namespaced", **options):
    simulation = watched(backend, scope, **options)
    simulation.converge()
    assert simulation.login_works(), simulation.conditions()
    return simulation


def provider_of(simulation, key="server"):
    """The provider that runs the server."""
    group = simulation.resources()[key]["apiVersion"].partition("/")[0]
    return next(provider for provider in simulation.providers if group in provider.groups)


def record_of(simulation, key="server"):
    """Return what the simulated cloud holds for a composed resource."""
    manager = Ref.to(simulation.resources()[key])
    return next(each for each in provider_of(simulation, key).records if each.manager == manager)


def wait(simulation, passes):
    for _ in range(passes):
        simulation.step()


def after_a_poll(simulation, condition_type):
    """Let the providers see a change in the cloud, and return what the condition then says."""
    simulation.step(poll=True)
    simulation.converge()
    return said(simulation, condition_type)


def wait_until(simulation, has_happened):
    for _ in range(100):
        if has_happened():
            return
        simulation.step()
    raise AssertionError("it never happened")


def rotate(simulation, token="2"):
    """Ask for a new password, without waiting for it."""
    simulation.watch.changes_allowed += 1
    simulation.edit({"spec": {"credentials": {"rotation": {"token": token}}}})


def delete_secrets(simulation, *endings):
    for ref in simulation.cluster.objects():
        if ref.kind == "Secret" and ref.name.endswith(endings):
            simulation.cluster.delete(ref)


def recreate_the_server(simulation):
    cloud = provider_of(simulation)
    cloud.trigger("server-recreated", next(each.name for each in cloud.records if each.storage and each.manager))
    simulation.step(poll=True)


def set_status(simulation, key, patch):
    """Change a composed resource's status, until its provider next writes it."""
    resource = simulation.resources()[key]
    simulation.cluster.set_status(Ref.to(resource), merge_patch(resource.get("status") or {}, patch))


def said(simulation, condition_type):
    """What the app team sees: (status, reason, message)."""
    condition = simulation.conditions()[condition_type]
    return condition.status, condition.reason, condition.message


def server_spec(simulation):
    return dig(simulation.resources()["server"], "spec")

"""A simulation that checks the promises after every pass, knowing only the public contract and the servers."""

import base64
import ipaddress
import re
from urllib.parse import unquote, urlsplit

from function.cli import offline
from function.sandbox.faults import NO_FAULTS
from function.sandbox.kube import Ref
from function.sandbox.memory_sql import MemoryServers
from function.sandbox.objects import SECRET, dig, secret_bytes
from tests.support import examples

FOUR = ("endpoint", "port", "username", "password")
ALWAYS = (*FOUR, "host", "uri", "jdbc-uri", "sslmode", "type", "provider")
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


class BrokenPromiseError(AssertionError):
    def __init__(self, promise, message):
        super().__init__(f"promise {promise}: {message}")
        self.promise = promise


def promise(number, holds, message):
    if not holds:
        raise BrokenPromiseError(number, message)


class RecordingServers(MemoryServers):
    """Remembers every login that each address has ever had."""

    def __init__(self):
        super().__init__()
        self.had = {}
        self.given = {}
        """What each server was given while it was being made, and may have lost again before it first opened."""
        self.addresses = {}

    def start(self, engine, host, port):
        server = super().start(engine, host, port)
        had, set_login = self.had.setdefault(server, set()), server.set_login

        def recording(username, password, *, admin=False):
            had.add((username, password))
            set_login(username, password, admin=admin)

        server.set_login = recording
        return server

    def alias(self, server, host):
        super().alias(server, host)
        self.addresses.setdefault((host, str(server.port)), set()).add(server)

    def has_had(self, secret):
        servers = self.addresses.get((secret["endpoint"], secret["port"]), ())
        opened = (self.had[server] | self.given.get(server, set()) for server in servers if self.had[server])
        return any((secret["username"], secret["password"]) in logins for logins in opened)

    def note_given(self, providers):
        for record in (record for provider in providers for record in getattr(provider, "records", ())):
            if record.storage and not self.had[record.storage.sql]:
                self.given.setdefault(record.storage.sql, set()).update(record.storage.contents().logins.items())

    def passwords(self):
        return {password for logins in self.had.values() for _, password in logins if password}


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
        """The provider was restarted in mid-change, and nothing verifies its word."""
        self.lost = False
        """Every copy of the password was deleted at once."""
        self.last = None
        self.planted = set()
        self.passes = 0
        self._step, simulation.step = simulation.step, self.step

    def stop(self):
        """Stop checking, for a test that destroys data on purpose."""
        self.simulation.step = self._step

    def step(self, faults=NO_FAULTS, **options):
        done = self._step(faults, **options)
        self.passes += 1
        fatal = [result.message for result in done.response.results if result.severity == 1] if done.response else []
        assert not any("failed unexpectedly" in message for message in fatal), fatal
        self.offered = (done.response and offered_passwords(done.response)) or self.offered
        self._check_secret(done, faults, fatal)
        self._check_data(done)
        self._check_tenants(done)
        return done

    def _check_secret(self, done, faults, fatal):
        secret, servers = done.secret, self.simulation.servers
        if isinstance(servers, RecordingServers):
            servers.note_given(self.simulation.providers)
        if secret is None:
            whole_pass = not (done.reconciliation.error or fatal or faults.stale_xr or faults.lagging_xr)
            due = self.passwords and whole_pass and not self.lost
            promise(1, not due or self._explained(done), "the Secret was published, and is gone")
            return
        self.lost, self.last = False, secret
        promise(1, all(secret.get(key) for key in ALWAYS), f"the Secret has only {sorted(secret)}")
        promise(2, is_bare_host(secret["endpoint"]), f"{secret['endpoint']} is not a bare host")
        promise(2, re.fullmatch("[1-9][0-9]*", secret["port"]), f"{secret['port']} is not a port")
        uri = urlsplit(secret["uri"])
        derived = uri.hostname, str(uri.port), unquote(uri.username), unquote(uri.password)
        promise(2, derived == tuple(secret[key] for key in FOUR), "uri disagrees with the four keys")
        if isinstance(servers, RecordingServers) and not self.echo_may_lie:
            promise(2, servers.has_had(secret), "the server at that address has never had that login")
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
            # A replica or a further database may leave the spec. The provider's ledger shows whether data went too.
            may_leave = "replica" in key or (ref.kind == "Database" and key != "database")
            promise(4, ref.kind not in STATEFUL_KINDS or may_leave, f"{key} was dropped")
        for provider in self.simulation.providers_in_use():
            destroyed = [each for each in getattr(provider, "destroyed", ()) if each[0] != "replica"]
            promise(4, not destroyed, f"the provider destroyed {destroyed}")
            refusals = getattr(provider, "refusals", ())
            promise(4, not refusals, f"a change needs a replacement: {refusals}")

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
            for password in known:
                leaked = password in public or base64.b64encode(password.encode()).decode() in public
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

    def has_whole_copy(self):
        """Whether a Secret of ours or Crossplane's still holds the last published address and password."""
        if self.last is None:
            return False
        both = set(self.copies(self.last["endpoint"])) & set(self.copies(self.last["password"]))
        return any(ref == self.simulation.published_ref() or ref.name.endswith(("-record", "-memory")) for ref in both)

    def copies(self, password):
        """The Secrets that hold the password, in any form."""
        secrets = self.simulation.cluster.peek_all(*SECRET)
        wanted = password.encode()
        return [Ref.to(each) for each in secrets if any(wanted in value for value in secret_bytes(each).values())]


def is_bare_host(text):
    try:
        return bool(ipaddress.ip_address(text))
    except ValueError:
        return bool(re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.-]*", text))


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
    return public.SerializeToString().decode(errors="replace")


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


def provider_of(simulation):
    """The provider that runs the server."""
    group = simulation.resources()["server"]["apiVersion"].partition("/")[0]
    return next(provider for provider in simulation.providers if group in provider.groups)


def said(simulation, condition_type):
    """What the app team sees: (status, reason, message)."""
    condition = simulation.conditions()[condition_type]
    return condition.status, condition.reason, condition.message


def server_spec(simulation):
    return dig(simulation.resources()["server"], "spec")

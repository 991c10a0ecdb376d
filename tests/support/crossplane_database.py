"""One database under real Crossplane, with simulated providers as its controllers and real SQL servers behind them.

The providers act only while a test waits, so between two waits the cloud stands still.
"""

import contextlib
import itertools
import json
import time

import yaml

from function.sandbox.kube import Ref
from function.sandbox.objects import SECRET, dig, encode_data, merge_patch, secret_bytes, secret_ref
from function.sandbox.simulation import REQUIRED_KEYS
from tests.support.crossplane import NAMESPACE
from tests.support.kube_client import condition, read_manifests
from tests.support.postgres import psql
from tests.support.processes import eventually
from tests.support.tools import REPOSITORY

CONDITIONS = ("Ready", "Synced", "ConnectionReady", "DatabaseAvailable", "CredentialsSynced", "SpecApplied")
_PATIENCE_SECONDS = 120
_STEP_SECONDS = 0.3
_QUIET_SECONDS = 2


def example(name, namespace, *, claim=False):
    """Return an example's XR, or the same as a claim, and its Composition. Both are for this namespace alone."""
    folder = REPOSITORY / "example" / name
    [composition] = [obj for obj in read_manifests(folder / "composition.yaml") if obj["kind"] == "Composition"]
    source = folder / "claim.yaml" if claim and (folder / "claim.yaml").exists() else folder / "xr.yaml"
    owner = merge_patch(read_manifests(source)[0], {"metadata": {"namespace": namespace}})
    composition["metadata"]["name"] = namespace
    selection = {"compositionRef": {"name": namespace}}
    if not claim:
        return merge_patch(owner, {"spec": {"crossplane": selection}}), composition
    legacy = {"compositeTypeRef": {"kind": "XSQLDatabase"}, "writeConnectionSecretsToNamespace": NAMESPACE}
    return merge_patch(owner, {"kind": "SQLDatabaseClaim", "spec": selection}), merge_patch(
        composition, {"spec": legacy}
    )


class _SparingClient:
    """Spares the API server the lists of kinds that nobody has written, which are most of a provider's."""

    def __init__(self, client, audit):
        self._client, self._audit = client, audit
        self._read, self._written = 0, set()

    def __getattr__(self, name):
        return getattr(self._client, name)

    def peek_all(self, api_version, kind):
        writes = self._audit.writes(since=self._read)
        self._read += len(writes)
        self._written.update(each.result["kind"] for each in writes)
        return self._client.list(api_version, kind) if kind in self._written else []

    list = peek_all


class Database:
    """`manifest` and `composition` may be changed until `create`. `ref` names the XR or claim that the team wrote."""

    def __init__(self, crossplane, manifest, composition, providers, servers):
        self.crossplane, self.kube, self.servers = crossplane, crossplane.kube, servers
        self.manifest, self.composition = manifest, composition
        self.ref = Ref.to(manifest)
        self.is_claim = self.ref.kind != composition["spec"]["compositeTypeRef"]["kind"]
        self._audit = crossplane.cluster.audit
        self._start = self._audit.mark()
        client = _SparingClient(crossplane.cluster.client("provider"), self._audit)
        self.providers = [provider(client, servers) for provider in providers]
        self.cloud = self.providers[0]
        self._provider_log = []

    # Acting

    def create(self, **spec):
        self.kube.apply(self.composition)
        self.kube.apply(merge_patch(self.manifest, {"spec": spec}))
        return self

    def edit(self, **spec):
        self.kube.patch(self.ref, {"spec": spec})

    def set_secret(self, name, values, **fields):
        metadata = {"name": name, "namespace": self.ref.namespace}
        return self.kube.apply(
            {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": encode_data(values), **fields}
        )

    def nudge(self):
        """Stand in for the end of a long TTL."""
        self.crossplane.nudge(self.xr_ref)

    def step(self, *, poll=False):
        for provider in self.providers:
            self._provider_log += provider.step(poll=poll)

    # Waiting

    def until(self, check, what):
        """Let the providers work until `check` returns something true, and return that."""

        def stepped():
            return check() or self.step()

        return eventually(stepped, lambda: self._report(what), timeout=_PATIENCE_SECONDS, interval=_STEP_SECONDS)

    def until_reason(self, condition_type, reason):
        """Wait for the team to see this reason, and return its message."""
        self.until(lambda: self.condition(condition_type).get("reason") == reason, f"{condition_type}: {reason}")
        return self.condition(condition_type).get("message", "")

    def converge(self, conditions=CONDITIONS):
        """Wait until the conditions are true and nothing changes any more, and return the application's Secret."""
        mark, since = self._audit.mark(), time.monotonic()

        def settled():
            nonlocal mark, since
            end = self._audit.mark()
            if self._audit.writes(since=mark, changed=True) or any(provider.busy() for provider in self.providers):
                mark, since = end, time.monotonic()
            quiet = time.monotonic() - since > _QUIET_SECONDS and self._has_caught_up(mark)
            return quiet and self.holds(*conditions) and self.secret()

        return self.until(settled, "convergence")

    def delete(self):
        """Delete the XR or claim, and wait until all that Crossplane and the providers made for it is gone."""
        self.kube.delete(self.ref)
        self.until(lambda: not self.objects(), "everything to be deleted")

    # Looking

    @property
    def xr_ref(self):
        return self.crossplane.composite_of(self.ref) if self.is_claim else self.ref

    def composed(self):
        return self.crossplane.composed(self.xr_ref)

    def condition(self, condition_type):
        return condition(self.kube.get(self.ref), condition_type)

    def holds(self, *condition_types):
        obj = self.kube.get(self.ref)
        return all(condition(obj, each).get("status") == "True" for each in condition_types)

    def status(self):
        return dig(self.kube.get(self.ref), "status", "connection") or {}

    def secret(self, name="db-conn"):
        return self.kube.secret(name, self.ref.namespace)

    def logs_in(self, secret):
        """Whether a real client gets in. The server is found by the Secret's endpoint and port, as DNS would."""
        if dig(self.status(), "sources", "port") == "requested":
            # The service has one fixed port, which a server on loopback cannot have.
            for each in self.cloud.cloud_servers().values():
                self.servers.alias(each, each.host)
        server = self.servers.find(secret["endpoint"], int(secret["port"]))
        if server is None or server.engine != "postgres":
            return bool(server) and server.accepts(secret["username"], secret["password"])
        login = {"PGUSER": secret["username"], "PGPASSWORD": secret["password"], "PGDATABASE": secret["database"]}
        result = psql("SELECT current_database();", PGHOST=server.host, PGPORT=server.port, **login)
        return result.stdout.strip() == secret["database"]

    def objects(self):
        """Return what exists of all that Crossplane has written or a provider made, Crossplane's own kinds aside."""
        writes = (*self._writes(user="crossplane"), *self._writes(user="provider", verb="create"))
        written = (write.result for write in writes)
        refs = {Ref.to(obj) for obj in written if obj["kind"] != "Status"}
        machinery = ("apiextensions.crossplane.io/", "pkg.crossplane.io/")
        found = (self.kube.get(ref) for ref in sorted(refs) if not ref.api_version.startswith(machinery))
        return list({obj["metadata"]["uid"]: obj for obj in found if obj}.values())

    def secret_refs(self):
        return [Ref.to(obj) for obj in self.objects() if Ref.to(obj)[:2] == SECRET]

    def versions(self, name="db-conn"):
        """Return each content that Crossplane has given the Secret, from the API server's audit log."""
        writes = self._writes(user="crossplane", resource="secrets", namespace=self.ref.namespace, name=name)
        contents = [secret_bytes(write.result) for write in writes if write.changed and write.verb != "delete"]
        return [{key: value.decode() for key, value in content.items()} for content in contents]

    def passwords(self, name="db-conn"):
        """Return each password that the Secret has had, oldest first."""
        return list(dict.fromkeys(version["password"] for version in self.versions(name)))

    # Ending

    def check_history(self, *logs):
        """Assert what must have held at every moment, whatever the test did."""
        for version in self.versions():
            assert all(map(version.get, REQUIRED_KEYS)), f"the Secret once held only {sorted(version)}"
        public = [
            {**write.result, "data": None} if write.resource == "secrets" else write.result for write in self._writes()
        ]
        texts = [json.dumps([public, self.kube.list("v1", "Event")]), *logs]
        for password in self.passwords():
            spellings = password, encode_data({"": password})[""]
            assert not any(spelling in text for spelling in spellings for text in texts), "a password got out"

    def remove_by_force(self):
        """Leave nothing for the next test, also after a failure."""
        # Crossplane makes again what a claim or XR lacks, so those go first. A Usage would block a deletion.
        first = self.ref.kind, self.composition["spec"]["compositeTypeRef"]["kind"], "Usage"

        def found_nothing_to_remove():
            found = self.objects()
            for obj in sorted(found, key=lambda obj: [not obj["kind"].endswith(kind) for kind in first]):
                ref = Ref.to(obj)
                self.kube.patch(ref, {"metadata": {"labels": {"crossplane.io/in-use": None}}})
                self.kube.delete(ref)
                self.kube.patch(ref, {"metadata": {"finalizers": None}})
            return not found

        # A reconcile that was under way still writes its resources.
        eventually(found_nothing_to_remove, lambda: self._report("everything to be removed"), interval=_STEP_SECONDS)
        self.kube.delete(secret_ref("db-conn", self.ref.namespace))

    def _has_caught_up(self, mark):
        """While the circuit breaker drops events, silence shows nothing until a pass has come and changed nothing."""
        xr = self.xr_ref
        if condition(self.kube.get(xr), "Responsive").get("status") != "False":
            return True
        writes = self._audit.writes(since=mark, user="crossplane", resource=f"{xr.kind.lower()}s", name=xr.name)
        # A pass writes the XR's references first, and its status last. One that fails writes only the status.
        if condition(self.kube.get(xr), "Synced").get("status") == "False":
            return bool(writes)
        return ("", "status") in itertools.pairwise(write.subresource for write in writes)

    def _writes(self, **fields):
        return self._audit.writes(since=self._start, **fields)

    def _report(self, what):
        state = {"provider": self._provider_log[-10:]}
        for obj in self.objects():
            conditions = dig(obj, "status", "conditions") or ()
            said = [
                " ".join(map(str, filter(None, map(each.get, ("type", "reason", "message"))))) for each in conditions
            ]
            state[f"{obj['kind']} {obj['metadata']['name']}"] = said
        with contextlib.suppress(TimeoutError):
            state["events"] = self.kube.events(self.xr_ref)[-8:] if self.kube.get(self.ref) else []
        return f"{what}:\n{yaml.safe_dump(state, width=200)}"

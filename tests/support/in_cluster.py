"""A bench for the providers that work inside a cluster or a server: the two operators and provider-sql."""

from function.sandbox.cluster import Cluster
from function.sandbox.kube import Ref
from function.sandbox.memory_sql import MemoryServers
from function.sandbox.objects import encode_data, secret_bytes, secret_ref


class Bench:
    """One provider and one namespace, in memory unless given a real API server or real SQL servers."""

    def __init__(self, provider, *, kube=None, servers=None, namespace="team"):
        self.kube = kube or Cluster()
        self.servers = servers or MemoryServers()
        self.provider = provider(self.kube, self.servers)
        self.namespace = namespace
        self.log = []

    def create(self, api_version, kind, name, spec, **metadata):
        metadata = {"name": name, "namespace": self.namespace, **metadata}
        return Ref.to(self.kube.create({"apiVersion": api_version, "kind": kind, "metadata": metadata, "spec": spec}))

    def edit(self, ref, **spec):
        self.kube.patch(ref, {"spec": spec})

    def touch(self, ref):
        self.kube.patch(ref, {"metadata": {"annotations": {"touched": self.version(ref)}}})

    def version(self, ref):
        return self.kube.get(ref)["metadata"]["resourceVersion"]

    def status(self, ref):
        return self.kube.get(ref).get("status", {})

    def condition(self, ref, kind):
        return next((each for each in self.status(ref).get("conditions", ()) if each["type"] == kind), {})

    def holds(self, ref, kind):
        return self.condition(ref, kind).get("status") == "True"

    def set_secret(self, name, values, **metadata):
        ref = secret_ref(name, self.namespace)
        content = {"metadata": {"name": name, "namespace": self.namespace, **metadata}, "data": encode_data(values)}
        if not self.kube.patch(ref, content):
            self.kube.create({"apiVersion": "v1", "kind": "Secret", **content})
        return ref

    def secret(self, name):
        data = secret_bytes(self.kube.get(secret_ref(name, self.namespace)))
        return {key: value.decode() for key, value in data.items()}

    def service(self, name):
        return self.servers.find(f"{name}.{self.namespace}.svc", 5432)

    def step(self, *, poll=False):
        said = self.provider.step(poll=poll)
        self.log += said
        return said

    def settle(self, *, poll=False, watch=lambda: None):
        """Step until nothing happens, and return what `watch` gave after each step, without repeats in a row."""
        seen = []
        for number in range(40):
            said = self.step(poll=poll and number == 0)
            if (now := watch()) not in seen[-1:]:
                seen.append(now)
            if not said and not self.provider.busy():
                return seen
        raise AssertionError(f"the provider is still busy: {self.log[-5:]}")


class WithSuperuser:
    """Real servers on which `postgres` is a superuser, as it is under an operator."""

    def __init__(self, servers):
        self._servers = servers

    def __getattr__(self, name):
        return getattr(self._servers, name)

    def start(self, engine, host, port):
        server = self._servers.start(engine, host, port)
        server.query("CREATE ROLE postgres SUPERUSER")
        return server

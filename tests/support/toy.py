"""A toy function and provider, for tests of the sandbox itself."""

import yaml
from crossplane.function import resource
from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.sandbox.kube import Ref
from function.sandbox.providers.base import Provider

API = "example.org/v1"
CONNECTION_TYPE = "connection.crossplane.io/v1alpha1"


def manifest(kind, name, namespace=None, api_version=API, **fields):
    metadata = {"name": name, **({"namespace": namespace} if namespace else {}), **fields.pop("metadata", {})}
    return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **fields}


def secret(name, namespace="team-a", **fields):
    return manifest("Secret", name, namespace, "v1", **fields)


def composition(kind="App", *steps, **spec):
    return manifest(
        "Composition",
        kind.lower(),
        api_version="apiextensions.crossplane.io/v1",
        spec={
            "compositeTypeRef": {"apiVersion": API, "kind": kind},
            "mode": "Pipeline",
            "pipeline": list(steps) or [step("only")],
            **spec,
        },
    )


def step(name, **fields):
    return {"step": name, "functionRef": {"name": f"function-{name}"}, **fields}


def write(folder, *documents):
    """Write a new YAML file, and return its path as a command's argument."""
    path = folder / f"{len(list(folder.iterdir()))}.yaml"
    path.write_text(yaml.safe_dump_all(documents))
    return str(path)


class Scripted:
    """A function that answers with whatever the test last put in its attributes."""

    def __init__(self, **resources):
        self.resources = resources
        self.status = {}
        self.details = {}
        self.ready = True
        self.extra = fnv1.RunFunctionResponse()
        self.requests = []

    def __call__(self, req):
        self.requests.append(req)
        rsp = fnv1.RunFunctionResponse(desired=req.desired, context=req.context)
        for key, body in self.resources.items():
            resource.update(rsp.desired.resources[key], body)
            rsp.desired.resources[key].ready = fnv1.READY_TRUE if self.ready else fnv1.READY_UNSPECIFIED
        rsp.desired.composite.resource.update({"status": self.status})
        rsp.desired.composite.connection_details.update(self.details)
        rsp.MergeFrom(self.extra)
        return rsp

    @property
    def observed(self):
        return self.requests[-1].observed


class ToyProvider(Provider):
    """Takes two steps to start a server for each `Server`, and then writes its connection Secret."""

    groups = ("example.org",)
    known_faults = {"never": "The server never starts."}  # noqa: RUF012 - A ClassVar in the base class.

    def __init__(self, kube, servers):
        super().__init__(kube, servers)
        self.age = {}
        self.restarts = 0

    def step(self, *, poll=False):
        log = []
        for obj in self.kube.list(API, "Server") if "never" not in self.faults else ():
            ref = Ref.to(obj)
            self.age[ref] = self.age.get(ref, 0) + 1
            if self.age[ref] == 3:
                self.servers.start("postgres", f"{ref.name}.db", 5433).set_login("app", "s3cr3t/+ pw")
                log.append(f"started {ref.name}")
            if self.age[ref] >= 3 and not self.kube.get(Ref("v1", "Secret", "raw", ref.namespace)):
                values = {"endpoint": f"{ref.name}.db", "port": "5433", "username": "app", "password": "s3cr3t/+ pw"}
                self.kube.create(secret("raw", ref.namespace, stringData=values))
        return log

    def busy(self):
        return any(age < 3 for age in self.age.values())

    def restart(self):
        self.restarts += 1


def toy_function(req):
    """Compose a `Server`, and copy its connection details to the application's Secret."""
    server = manifest("Server", "server", spec={"writeConnectionSecretToRef": {"name": "raw"}})
    resources = {"server": server, "record": secret("record", stringData={"a": "b"})}
    if "server" in req.observed.resources and (details := req.observed.resources["server"].connection_details):
        values = {key: value.decode() for key, value in details.items()}
        resources["connection"] = secret("orders-connection", type=CONNECTION_TYPE, stringData=values)
    return Scripted(**resources)(req)

"""A team's own Composition in the sandbox: one step that composes what it is given, and then ours."""

from pathlib import Path

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function import manifests
from function.cli import offline
from function.sandbox.conditions import is_ready
from function.sandbox.kube import Ref
from function.sandbox.structs import from_struct
from tests.support import clouds

API = "platform.example.org/v1"
OURS = "database.fn.crossplane.io/v1alpha1"
TEAM, PRIVATE = "team-a", "crossplane-system"
CORE = ("endpoint", "port", "username", "password")
RECORD = "function-database-record"
EXAMPLES = Path(__file__).parents[2] / "example"


def load(path):
    return manifests.load(path)[0].body


def managed(api_version, kind, fields, **spec):
    return {"apiVersion": api_version, "kind": kind, "spec": {"forProvider": fields, **spec}}


def alibaba(**spec):
    return managed(clouds.ALIBABA, "RDSInstance", clouds.ALIBABA_INSTANCE, **spec)


def contrib(**fields):
    given = {"region": "eu-west-1", "engine": "postgres", "dbInstanceClass": "db.t4g.medium", "masterUsername": "app"}
    return managed("database.aws.crossplane.io/v1beta1", "RDSInstance", given | fields)


def rds(**fields):
    return managed(clouds.RDS, "Instance", clouds.RDS_INSTANCE | fields)


def secret(name, namespace=TEAM, **data):
    metadata = {"name": name, "namespace": namespace}
    return {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": data}


def environment_step(req):
    rsp = fnv1.RunFunctionResponse()
    rsp.context["apiextensions.crossplane.io/environment"] = req.input
    return rsp


def _earlier_step(req):
    given = from_struct(req.input)
    rsp = fnv1.RunFunctionResponse()
    for key, manifest in given["resources"].items():
        rsp.desired.resources[key].resource.update(manifest)
        observed = req.observed.resources.get(key)
        if observed and ("forProvider" not in manifest.get("spec", ()) or is_ready(from_struct(observed.resource))):
            rsp.desired.resources[key].ready = fnv1.READY_TRUE
    for key, value in given.get("details", {}).items():
        rsp.desired.composite.connection_details[key] = value.encode()
    return rsp


def world(resources, *, claim=False, spec=None, details=None, objects=(), servers=None, seed=0, **publish):
    """`publish` is our step's input. With `details`, the earlier step sets those connection details on the XR."""
    pipeline = [
        {
            "step": "earlier",
            "functionRef": {"name": "other"},
            "input": {"resources": resources, "details": details or {}},
        },
        {
            "step": "publish",
            "functionRef": {"name": "ours"},
            "input": {"apiVersion": OURS, "kind": "Publish", **publish},
        },
    ]
    composition = {
        "apiVersion": "apiextensions.crossplane.io/v1",
        "kind": "Composition",
        "metadata": {"name": "theirs"},
        "spec": {"compositeTypeRef": {"apiVersion": API, "kind": "XStore" if claim else "Store"}, "pipeline": pipeline},
    }
    if claim:
        composition["spec"]["writeConnectionSecretsToNamespace"] = PRIVATE
    if spec is None:
        spec = {"writeConnectionSecretToRef": {"name": "db-conn"}} if claim else {}
    metadata = {"name": "orders", "namespace": TEAM}
    xr = {"apiVersion": API, "kind": "StoreClaim" if claim else "Store", "metadata": metadata, "spec": spec}
    objects = [secret("login", password=clouds.PASSWORD), *objects]
    steps = {"earlier": _earlier_step}
    return offline.simulation(xr, composition, objects=objects, steps=steps, servers=servers, seed=seed)


def converged(resources, **options):
    simulation = world(resources, **options)
    simulation.converge()
    return simulation


def recompose(simulation, **resources):
    """Change what the earlier step composes, by a merge patch."""
    simulation.edit_input({"resources": resources}, step=0)


def ref(simulation, key):
    return Ref.to(simulation.resources()[key])


def details_secret(simulation, key):
    """Return the name and namespace of a resource's connection Secret."""
    resource = simulation.resources()[key]
    reference = resource["spec"]["writeConnectionSecretToRef"]
    return reference["name"], reference.get("namespace") or resource["metadata"]["namespace"]


def core(published):
    return {key: published[key] for key in CORE}

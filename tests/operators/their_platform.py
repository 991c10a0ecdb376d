"""A team's own Composition: the real function-patch-and-transform composes an operator's objects, and we publish."""

import contextlib

from tests.operators.databases import RunningDatabase
from tests.support.crossplane import definition
from tests.support.crossplane_function import NAME
from tests.support.peer_functions import peer_function

GROUP = "platform.invalid"
NAMESPACE = "team-a"
PEER = "function-patch-and-transform"
CONDITIONS = ("Ready", "Synced", "ConnectionReady")


@contextlib.contextmanager
def running(crossplane, node, folder):
    """Yield a function that gives the XR of a Composition, not yet created."""

    def store(theirs):
        name = theirs["metadata"]["name"]
        manifest = {
            "apiVersion": f"{GROUP}/v1",
            "kind": "Store",
            "metadata": {"name": name, "namespace": NAMESPACE},
            "spec": {"crossplane": {"compositionRef": {"name": name}}},
        }
        return RunningDatabase(crossplane, manifest, theirs, node, f"{name}-conn")

    crossplane.kube.create_namespace(NAMESPACE)
    crossplane.install(definition(GROUP, "v2", "Store", {}, scope="Namespaced"))
    with peer_function(PEER, folder, certificates=crossplane.function_certificates) as (port, _process):
        crossplane.add_function(PEER, port)
        yield store


def resource(key, api_version, kind, name, spec):
    base = {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec}
    return {"name": key, "base": base, "readinessChecks": [{"type": "None"}]}


def composition(name, *resources, **publish):
    inputs = {
        PEER: {"apiVersion": "pt.fn.crossplane.io/v1beta1", "kind": "Resources", "resources": list(resources)},
        NAME: {
            "apiVersion": "database.fn.crossplane.io/v1alpha1",
            "kind": "Publish",
            "secretName": f"{name}-conn",
            "sslmode": "require",
            **publish,
        },
    }
    return {
        "apiVersion": "apiextensions.crossplane.io/v1",
        "kind": "Composition",
        "metadata": {"name": name},
        "spec": {
            "compositeTypeRef": {"apiVersion": f"{GROUP}/v1", "kind": "Store"},
            "mode": "Pipeline",
            "pipeline": [{"step": each, "functionRef": {"name": each}, "input": inputs[each]} for each in inputs],
        },
    }

"""A team's own Composition: the real function-patch-and-transform composes the resources, and we publish."""

import contextlib

from tests.support.crossplane import definition
from tests.support.crossplane_function import NAME
from tests.support.peer_functions import peer_function

GROUP = "platform.invalid"
CONDITIONS = ("Ready", "Synced", "ConnectionReady")
PEER = "function-patch-and-transform"


@contextlib.contextmanager
def peer_running(crossplane, folder):
    with peer_function(PEER, folder, certificates=crossplane.function_certificates) as (port, _process):
        crossplane.add_function(PEER, port)
        yield


@contextlib.contextmanager
def installed(crossplane, folder):
    """Run the peer, and define the namespaced XR `Store` and the claim `StoreClaim`."""
    with peer_running(crossplane, folder):
        crossplane.install(
            definition(GROUP, "v2", "Store", {}, scope="Namespaced"),
            definition(GROUP, "v1", "XStore", {}, claimNames={"kind": "StoreClaim", "plural": "storeclaims"}),
        )
        yield


def composition(name, resources, publish, *, kind="Store", **spec):
    inputs = {
        PEER: {"apiVersion": "pt.fn.crossplane.io/v1beta1", "kind": "Resources", "resources": list(resources)},
        NAME: {"apiVersion": "database.fn.crossplane.io/v1alpha1", "kind": "Publish", **publish},
    }
    return {
        "apiVersion": "apiextensions.crossplane.io/v1",
        "kind": "Composition",
        "metadata": {"name": name},
        "spec": {
            "compositeTypeRef": {"apiVersion": f"{GROUP}/v1", "kind": kind},
            "mode": "Pipeline",
            "pipeline": [{"step": each, "functionRef": {"name": each}, "input": inputs[each]} for each in inputs],
            **spec,
        },
    }

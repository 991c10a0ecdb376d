"""XRs of a team's own Composition that composes an operator's objects."""

import contextlib

from tests.operators.databases import RunningDatabase
from tests.support import their_compositions

NAMESPACE = "team-a"


@contextlib.contextmanager
def running(crossplane, node, folder):
    """Yield a function that gives the XR of a Composition, not yet created."""

    def store(theirs):
        name = theirs["metadata"]["name"]
        manifest = {
            "apiVersion": f"{their_compositions.GROUP}/v1",
            "kind": "Store",
            "metadata": {"name": name, "namespace": NAMESPACE},
            "spec": {"crossplane": {"compositionRef": {"name": name}}},
        }
        return RunningDatabase(crossplane, manifest, theirs, node, f"{name}-conn")

    crossplane.kube.create_namespace(NAMESPACE)
    with their_compositions.installed(crossplane, folder):
        yield store


def resource(key, api_version, kind, name, spec):
    base = {"apiVersion": api_version, "kind": kind, "metadata": {"name": name}, "spec": spec}
    return {"name": key, "base": base, "readinessChecks": [{"type": "None"}]}


def composition(name, *resources, **publish):
    defaults = {"secretName": f"{name}-conn", "sslmode": "require"}
    return their_compositions.composition(name, resources, defaults | publish)

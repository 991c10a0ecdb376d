"""Real Crossplane, our function and a stand-in node, for the real operators to run in."""

import sys
from contextlib import closing

import pytest

from function.sandbox.objects import merge_patch
from tests.operators.containers import pod_tools
from tests.operators.databases import RunningDatabase
from tests.operators.node import Node
from tests.support.crossplane import Crossplane
from tests.support.crossplane_database import example
from tests.support.crossplane_function import NAME
from tests.support.kube_client import read_manifests
from tests.support.processes import LOOPBACK, Process, free_port
from tests.support.tools import REPOSITORY


@pytest.fixture(scope="module")
def crossplane(tmp_path_factory, authority):
    """A control plane of its own, since an operator's webhooks and controllers would disturb other tests."""
    pod_tools()
    with closing(Crossplane(tmp_path_factory.mktemp("crossplane"), authority)) as control_plane:
        control_plane.install(*read_manifests(*sorted((REPOSITORY / "package" / "apis").glob("*.yaml"))))
        yield control_plane


@pytest.fixture(scope="module")
def node(crossplane, tmp_path_factory):
    with closing(Node(crossplane.cluster, tmp_path_factory.mktemp("node"))) as started:
        yield started


@pytest.fixture(scope="module")
def function(crossplane, node):
    """It runs in the cluster's network, so that it can try a login."""
    port = free_port()
    flags = f"--address={LOOPBACK}:{port}", f"--tls-certs-dir={crossplane.function_certificates}", "--debug"
    command = node.command(sys.executable, "-m", "function", *flags)
    with Process(command, node.folder / "function.log", cwd=REPOSITORY) as process:
        process.wait_until(lambda: node.network.listening(port))
        node.network.expose(port)
        crossplane.add_function(NAME, port)
        yield process


@pytest.fixture(scope="module")
def prepare(crossplane, function, node):
    """Returns a database after an example, not yet created. In the end its whole history is checked."""
    databases = []

    def prepare(backend, namespace, settings, name="orders"):
        manifest, composition = example(backend, namespace)
        spec = {"writeConnectionSecretToRef": {"name": f"{name}-conn"}}
        manifest = merge_patch(manifest, {"metadata": {"name": name}, "spec": spec})
        (step,) = composition["spec"]["pipeline"]
        step["input"] = merge_patch(step["input"], settings)
        databases.append(RunningDatabase(crossplane, manifest, composition, node, f"{name}-conn"))
        return databases[-1]

    yield prepare
    crossplane.check_rights()
    for database in databases:
        database.check_history(function.log.read_text(), crossplane.process.log.read_text())

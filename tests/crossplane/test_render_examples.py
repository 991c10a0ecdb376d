"""The real `crossplane render` runs every example against our server, and our `render` prints the same."""

import base64
import json
import re
from contextlib import ExitStack

import pytest
import yaml
from click.testing import CliRunner

from function.cli.render import render
from function.sandbox.composed import resource_key
from tests.server.running import Server
from tests.support import crossplane_cli
from tests.support.crossplane import release_file
from tests.support.crossplane_function import NAME
from tests.support.kube_client import condition, read_manifests
from tests.support.peer_functions import peer_function
from tests.support.processes import LOOPBACK
from tests.support.tools import REPOSITORY

EXAMPLES = sorted(path.parent for path in REPOSITORY.glob("example/**/xr.yaml"))
CASES = [(folder, False) for folder in EXAMPLES] + [
    (folder, True) for folder in EXAMPLES if (folder / "observed.yaml").exists()
]


@pytest.fixture(scope="module")
def port(tmp_path_factory):
    release_file("crank")
    with Server(tmp_path_factory.mktemp("function"), "--insecure", module="function") as server:
        yield int(server.address.rpartition(":")[2])


@pytest.fixture
def start_peer(tmp_path):
    with ExitStack() as stack:
        yield lambda name: stack.enter_context(peer_function(name, tmp_path))[0]


def comparable(objects):
    """Return the objects by key, with Secrets decoded and without what differs by design: passwords and the clock."""
    for obj in objects:
        if obj["kind"] == "Secret":
            obj["data"] = {key: base64.b64decode(value).decode() for key, value in obj.get("data", {}).items()}
    text = json.dumps({resource_key(obj) or "": obj for obj in objects})
    for obj in objects:
        if password := obj.get("data", {}).get("password"):
            text = text.replace(password, "PASSWORD")
    for fingerprint in re.findall(r'fingerprint\\":\\"(\w+)', text):
        text = text.replace(fingerprint, "FINGERPRINT")
    return json.loads(re.sub(r'(\\":)\d{10}\b', r"\g<1>0", text))


def essentials(objects, generated):
    """Leave out what older command lines, which have a reconciler of their own, fill in otherwise."""
    xr = objects.pop("")
    for key, obj in objects.items():
        obj["metadata"] = key in generated or obj["metadata"]["name"], obj["metadata"]["annotations"]
    return objects, xr["status"].get("connection"), condition(xr, "ConnectionReady").get("reason")


@pytest.mark.parametrize(("folder", "observed"), CASES, ids=lambda value: getattr(value, "name", None))
def test_both_commands_print_the_same(port, folder, observed, start_peer):
    files = [folder / f"{name}.yaml" for name in ("xr", "composition", "functions")]
    flags = [f"--observed-resources={folder / 'observed.yaml'}"] if observed else []
    ports, redirections = {NAME: port}, []
    for peer in {obj["metadata"]["name"] for obj in read_manifests(files[2])} - {NAME}:
        ports[peer] = start_peer(peer)
        redirections = [
            f"-a{crossplane_cli.TARGET}={LOOPBACK}:{ports[peer]}",
            "-arender.crossplane.io/runtime=Development",
        ]

    theirs = comparable(crossplane_cli.render(*files, *flags, ports=ports))
    result = CliRunner().invoke(render, [*map(str, files), *flags, *redirections], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    ours = comparable(list(yaml.safe_load_all(result.stdout)))

    assert len(theirs) > 1
    if observed:
        assert condition(theirs[""], "ConnectionReady")["status"] == "True"
    if crossplane_cli.renders_with_the_core():
        assert ours == theirs
    else:
        generated = {key for key, obj in ours.items() if "generateName" in obj["metadata"]}
        assert essentials(ours, generated) == essentials(theirs, generated)

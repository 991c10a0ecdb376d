"""The real Crossplane command line: `crank` in the folder that FUNCTION_DATABASE_CROSSPLANE names."""

import contextlib
import functools
import subprocess
import tempfile
from pathlib import Path

import yaml

from tests.support.crossplane import release_file
from tests.support.kube_client import read_manifests
from tests.support.private_network import PrivateNetwork
from tests.support.processes import LOOPBACK, clean_environment

TARGET = "render.crossplane.io/runtime-development-target"


def crank(*arguments, ports=()):
    """Run a command where it can reach these loopback ports and nothing else, and return the finished process."""
    program = release_file("crank")
    with tempfile.TemporaryDirectory() as home, contextlib.closing(PrivateNetwork(Path(home))) as network:
        for port in ports:
            network.admit(port)
        command = network.command(program, *arguments)
        return subprocess.run(command, env=clean_environment(HOME=home), capture_output=True, text=True, timeout=120)


@functools.cache
def renders_with_the_core():
    """Newer command lines leave the rendering to Crossplane itself, and would look for it in Docker."""
    return "--crossplane-binary" in crank("render", "--help").stdout


def render(xr, composition, functions, *flags, ports):
    """Run `crossplane render` on these files, with no Docker, and return the objects that it prints.

    `ports` gives the loopback port on which each Function of the functions file is being served without TLS.
    """
    manifests = read_manifests(functions)
    for function in manifests:
        function["metadata"].setdefault("annotations", {}).update(
            {
                "render.crossplane.io/runtime": "Development",
                TARGET: f"{LOOPBACK}:{ports[function['metadata']['name']]}",
            }
        )
    if renders_with_the_core():
        flags = (*flags, f"--crossplane-binary={release_file('crossplane')}")
    with tempfile.NamedTemporaryFile("w", suffix=".yaml") as redirected:
        yaml.safe_dump_all(manifests, redirected)
        redirected.flush()
        result = crank("render", xr, composition, redirected.name, *flags, ports=ports.values())
    if result.returncode:
        raise RuntimeError(f"crossplane render failed:\n{result.stderr}")
    return [obj for obj in yaml.safe_load_all(result.stdout) if obj]

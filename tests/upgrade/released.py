"""An earlier release of the function, taken from this repository's history and run beside the present code."""

import importlib
import io
import pkgutil
import subprocess
import sys
import tempfile
import zipfile
from contextlib import contextmanager
from functools import cache

import pytest

from tests.support.tools import REPOSITORY

COMMITS = {"0.1.0": "af574c4"}


def function_for(simulation, version="0.1.0"):
    """Return that release's function, with the simulation's clock, and look-ups that the simulation answers."""
    modules = _modules(version)

    async def ask(lookup, credentials):
        return modules["function.cli.offline"].answer(simulation, lookup)

    return modules["function.fn"].FunctionRunner(clock=lambda: simulation.now, ask=ask).run


def passwords_module(version="0.1.0"):
    return _modules(version)["function.passwords"]


def extract(folder, version="0.1.0"):
    """Write that release's package `function` into a folder."""
    command = ["git", "archive", "--format=zip", COMMITS[version], "function"]
    archive = subprocess.run(command, cwd=REPOSITORY, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this clone lacks release {version}; run git fetch --unshallow")
    with zipfile.ZipFile(io.BytesIO(archive.stdout)) as files:
        files.extractall(folder)


@contextmanager
def imported(version="0.1.0"):
    """Within this, `function` is that release."""
    with tempfile.TemporaryDirectory() as folder, _importing_from(folder):
        extract(folder, version)
        yield


@cache
def _modules(version):
    with imported(version):
        importlib.import_module("function.cli.offline")
        backends = importlib.import_module("function.backends")
        for module in pkgutil.walk_packages(backends.__path__, "function.backends."):
            importlib.import_module(module.name)
        # A release imports its back ends on first use, when the name would lead to the present ones.
        loaded, readers = {name: backends.load(name) for name in backends.NAMES}, backends.readers()
        backends.load, backends.readers = loaded.__getitem__, lambda: readers
        return _ours()


@contextmanager
def _importing_from(folder):
    present = _ours()
    for name in present:
        del sys.modules[name]
    sys.path.insert(0, folder)
    try:
        yield
    finally:
        sys.path.remove(folder)
        for name in _ours():
            del sys.modules[name]
        sys.modules.update(present)


def _ours():
    return {name: module for name, module in sys.modules.items() if name.partition(".")[0] == "function"}

"""Finds the programs and CRDs that the tests need, and says how to get what is missing."""

import os
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

REPOSITORY = Path(__file__).resolve().parents[2]
_OLDEST = {"initdb": 16, "postgres": 16, "mysqld": 8}
_DOWNLOAD = "run make crds, or set FUNCTION_DATABASE_CRDS to a folder of CRDs"
_INSTALL = (
    "with micromamba, make test installs what environment.yml lists; "
    "otherwise use PATH, or set FUNCTION_DATABASE_TOOLS to a folder with bin/"
)


def binary(name):
    """Return a server or client program, from the folder that FUNCTION_DATABASE_TOOLS names or else from PATH."""
    tools = os.environ.get("FUNCTION_DATABASE_TOOLS")
    found = (tools and shutil.which(name, path=Path(tools).absolute() / "bin")) or shutil.which(name)
    if not found:
        _missing(name, _INSTALL)
    oldest = _OLDEST.get(name)
    if oldest and _major_version(found) < oldest:
        _missing(f"{name} {oldest} or newer", _INSTALL)
    return Path(found)


@cache
def _major_version(program):
    said = subprocess.run([program, "--version"], capture_output=True, text=True, timeout=60).stdout
    # MariaDB installs its server under MySQL's name, and takes other flags.
    number = None if "MariaDB" in said else re.search(r" (\d+)(\.\d|beta|rc)", said)
    return int(number[1]) if number else 0


def interpreter(name, trial, remedy):
    """Return a program that has the libraries which the arguments `trial` load."""
    program = binary(name)
    if subprocess.run([program, *trial], capture_output=True, timeout=120).returncode:
        _missing(f"libraries for {program}", remedy)
    return program


def crd_folder(provider=""):
    """Return the folder of the providers' CRDs, or its subfolder for one provider."""
    beside = REPOSITORY.parent / "shared" / "crds"
    usual = beside if beside.is_dir() else REPOSITORY / ".crds"
    folder = Path(os.environ.get("FUNCTION_DATABASE_CRDS") or usual).absolute()
    if not folder.is_dir():
        _missing(f"CRDs in {folder}", _DOWNLOAD)
    if provider and not any((folder / provider).glob("*.yaml")):
        _missing(f"CRDs in {folder / provider}", _DOWNLOAD)
    return folder / provider


def hand_built(variable, name):
    """Return a file that no package registry has, from the folder that the variable names.

    Without the variable the test is skipped, in CI too. With it, a missing file is a mistake and fails the test.
    """
    folder = os.environ.get(variable)
    if not folder:
        pytest.skip(f"lacking {name}: build as docs/tested.md says, and set {variable}")
    path = Path(folder).absolute() / name
    if not path.exists():
        pytest.fail(f"{variable} names {folder}, which does not hold {name}", pytrace=False)
    return path


def _missing(what, remedy):
    reason = f"lacking {what}: {remedy}"
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)

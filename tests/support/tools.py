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


def binary(name):
    """Return a server or client program, from the folder that FUNCTION_DATABASE_TOOLS names or else from PATH."""
    tools = os.environ.get("FUNCTION_DATABASE_TOOLS")
    found = (tools and shutil.which(name, path=Path(tools).absolute() / "bin")) or shutil.which(name)
    if not found:
        _missing(f"{name} is not installed: put it on PATH, or set FUNCTION_DATABASE_TOOLS to a folder with bin/{name}")
    oldest = _OLDEST.get(name)
    if oldest and _major_version(found) < oldest:
        _missing(f"{found} is not version {oldest} or newer: set FUNCTION_DATABASE_TOOLS to a folder with bin/{name}")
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
        _missing(f"{program} lacks a library that the tests need: {remedy}")
    return program


def crd_folder(provider=""):
    """Return the folder of the providers' CRDs, or its subfolder for one provider."""
    beside = REPOSITORY.parent / "shared" / "crds"
    usual = beside if beside.is_dir() else REPOSITORY / ".crds"
    folder = Path(os.environ.get("FUNCTION_DATABASE_CRDS") or usual).absolute()
    if not folder.is_dir():
        _missing(f"{folder} does not exist: run make crds, or set FUNCTION_DATABASE_CRDS to a folder of CRDs")
    if provider and not any((folder / provider).glob("*.yaml")):
        _missing(f"{folder} lacks some providers' CRDs: run make crds again")
    return folder / provider


def hand_built(variable, name):
    """Return a file that no package registry has, from the folder that the variable names.

    Without the variable the test is skipped, in CI too. With it, a missing file is a mistake and fails the test.
    """
    folder = os.environ.get(variable)
    if not folder:
        pytest.skip(f"set {variable} to a folder that holds {name}")
    path = Path(folder).absolute() / name
    if not path.exists():
        pytest.fail(f"{variable} names {folder}, which does not hold {name}", pytrace=False)
    return path


def _missing(remedy):
    if os.environ.get("CI", "").lower() == "true":
        pytest.fail(remedy, pytrace=False)
    pytest.skip(remedy)

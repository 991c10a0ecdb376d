"""`make demo` and `make crds` install only requirements/demo.txt."""

import re
import subprocess
import sys
from importlib.metadata import packages_distributions

import pytest
from packaging.utils import canonicalize_name

from tests.support.tools import REPOSITORY


def modules_not_installed():
    locked = set(re.findall(r"^([\w-]+)==", (REPOSITORY / "requirements/demo.txt").read_text(), re.MULTILINE))
    available = {*locked, "function-database"}
    return [
        module
        for module, distributions in packages_distributions().items()
        if available.isdisjoint(map(canonicalize_name, distributions)) and module not in sys.stdlib_module_names
    ]


@pytest.mark.parametrize(("target", "flags", "printed"), [("demo", [], "PUBLISHED"), ("crds", ["--help"], "Downloads")])
def test_a_target_imports_only_what_it_installs(target, flags, printed):
    recipe = re.search(rf"^{target}: .*\n\t\S+ -m (.*)", (REPOSITORY / "Makefile").read_text(), re.MULTILINE)
    module, *arguments = recipe[1].split()
    # Importing a module fails if sys.modules holds None for it.
    program = f"""
import runpy, sys
sys.modules.update(dict.fromkeys({modules_not_installed()}))
runpy.run_module({module!r}, run_name="__main__")
"""
    command = [sys.executable, "-c", program, *arguments, *flags]
    done = subprocess.run(command, cwd=REPOSITORY, capture_output=True, text=True)
    assert printed in done.stdout, f"add the package to the group demo in pyproject.toml:\n{done.stderr}"

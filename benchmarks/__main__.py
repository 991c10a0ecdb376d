import os
import platform
import tempfile
import time
from pathlib import Path

import click
import pytest

from benchmarks import calls, commands, creation, scaling, validate, workloads
from benchmarks.run import SMOKE, Run, Scale, print_table

_USUAL = (
    *(calls.calls, calls.backends, calls.limits),
    *(scaling.growth, scaling.fleets, scaling.memory, scaling.start, scaling.lookups),
    validate.validate,
)
# These need kube-apiserver and etcd, so they run only when they are named.
_IN_A_CLUSTER = (commands.commands, creation.crossplane)
_PARTS = {part.__name__: part for part in (*_USUAL, *_IN_A_CLUSTER)}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(_PARTS)))
@click.option(
    "--pythonic",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The function-pythonic program, in a virtual environment of its own.",
)
@click.option(
    "--go-functions",
    type=click.Path(exists=True, file_okay=False),
    help="A folder with the programs function-go-templating and function-patch-and-transform. Needs Linux.",
)
@click.option(
    "--baseline",
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="Another checkout of this project, such as the last release. `validate` compares with it.",
)
@click.option("--smoke", is_flag=True, help="Make a few calls only. The figures mean nothing.")
def main(
    names: tuple[str, ...], pythonic: Path | None, go_functions: str | None, baseline: Path | None, smoke: bool
) -> None:
    """Measure function-database over gRPC on loopback, and print Markdown tables.

    With no part named, runs all but `commands` and `crossplane`. Both need kube-apiserver and etcd, and `crossplane`
    also needs the folder that FUNCTION_DATABASE_CROSSPLANE names.
    """
    if baseline and not (baseline / "function" / "__main__.py").is_file():
        raise click.BadParameter(f"{baseline} is not a checkout of function-database", param_hint="--baseline")
    if go_functions:
        for name in calls.GO_PEERS:
            if not (Path(go_functions) / name).is_file():
                raise click.BadParameter(f"{go_functions} does not hold {name}", param_hint="--go-functions")
        os.environ["FUNCTION_DATABASE_PEERS"] = go_functions
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores, load {_load()}.")
    try:
        with tempfile.TemporaryDirectory() as folder:
            scale, program = SMOKE if smoke else Scale(), pythonic and pythonic.absolute()
            run = Run(scale, Path(folder), workloads.life(), program, bool(go_functions), baseline)
            for name in names or (part.__name__ for part in _USUAL):
                _report(name, run)
    except pytest.skip.Exception as missing:
        # The helpers of the tests say this way that a program or the CRDs are not installed.
        raise click.ClickException(str(missing)) from None


def _report(name: str, run: Run) -> None:
    print(f"\n## {name}", flush=True)
    started = time.monotonic()
    print_table(("Measure", "Result"), [each.row() for each in _PARTS[name](run)])
    print(f"\nTook {time.monotonic() - started:.0f} s. Load {_load()}.", flush=True)


def _load() -> str:
    return f"{os.getloadavg()[0]:.1f}"


if __name__ == "__main__":
    main()

"""Runs this tree's function on passes that `recorder` took from other code, and prints what differs.

python -m tests.upgrade.replay FOLDER --backend azure --sample 300
"""

import json
import random
import re
import sys
from collections import Counter, defaultdict
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import click
from crossplane.function.proto.v1 import run_function_pb2 as fnv1
from pydantic import TypeAdapter

from function import passwords
from function.cli import offline
from function.fn import FunctionRunner
from function.sandbox.cluster import Cluster
from function.sandbox.definitions import Definitions
from function.sandbox.faults import Cache
from function.sandbox.pipeline import FunctionError, Pipeline, Run
from tests.upgrade.replay import differences, passes


def replay(recorded):
    """Return the response that ends the step, and how many calls it took."""
    cluster = Cluster()
    for obj in filter(None, map(json.loads, recorded.objects)):
        cluster.load(obj)
    first = fnv1.RunFunctionRequest.FromString(recorded.request)
    for key, each in recorded.observed.items():
        first.observed.resources[key].ParseFromString(each)

    async def ask(lookup, credentials):
        return _answer(recorded, lookup)

    runner = FunctionRunner(clock=lambda: datetime.fromtimestamp(recorded.seconds, UTC), ask=ask)
    pipeline, run = Pipeline(lambda _: runner.run, Cache(cluster), Definitions(cluster), recorded.capabilities), Run()
    with mock.patch.object(passwords, "generate", passes.password_source(recorded.number, recorded.seconds)):
        return pipeline._run_step({"step": "replayed"}, first, run), len(run.calls)


def _answer(recorded, lookup):
    """Answer as the recording did, or else as its servers would have. `offline` knows this tree's types."""

    def find(host, port):
        if (logins := (recorded.logins or {}).get((host, port))) is None:
            return None
        # A recording has only a server's logins, so the database is taken to exist.
        return SimpleNamespace(accepts=lambda name, word: logins.get(name) == word, databases=lambda: [lookup.database])

    world = SimpleNamespace(servers=SimpleNamespace(find=find), providers=[], providers_in_use=list)
    answer = offline.answer(world, lookup)
    if fields := recorded.answers.get(passes.lookup_key(lookup)):
        return TypeAdapter(type(answer)).validate_python(fields)
    return answer


def _compare(recorded):
    try:
        rsp, _ = replay(recorded)
    except FunctionError as error:
        return [("desired", "(the step failed)", "", str(error))]
    return differences.between(fnv1.RunFunctionResponse.FromString(recorded.response), rsp)


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--backend", multiple=True, help="A back end's name, or publish. May be repeated.")
@click.option("--test", default="", help="Only passes of tests whose id contains this.")
@click.option("--sample", type=int, help="At most this many passes of each back end, always the same ones.")
@click.option("--section", multiple=True, type=click.Choice(differences.SECTIONS), help="Print only these.")
@click.option("--show", metavar="BACKEND:INDEX", help="Print one pass's request, and all that differs in it.")
@click.option("--ignore", multiple=True, metavar="REGEX", help="Leave out the paths that match.")
@click.option("--width", default=60, help="Cut values to this length.")
def main(folder, backend, test, sample, section, show, ignore, width):
    names = backend or sorted({path.name.partition(".")[0] for path in folder.glob("*.gz")})
    if show:
        name, _, index = show.partition(":")
        _show(_load(folder, name)[int(index)])
        return
    found, total = defaultdict(list), Counter()
    for name in names:
        chosen = [(index, each) for index, each in enumerate(_load(folder, name)) if test in each.test]
        if sample and sample < len(chosen):
            chosen = sorted(random.Random(0).sample(chosen, sample))
        for index, recorded in chosen:
            differing = {(part, path): values for part, path, *values in _compare(recorded)}
            differing = {key: v for key, v in differing.items() if not any(re.search(each, key[1]) for each in ignore)}
            total.update(["passes", *{part for part, _ in differing}])
            for (part, path), (old, new) in differing.items():
                change = "added" if old == differences.ABSENT else "gone" if new == differences.ABSENT else "changed"
                found[part, path, change].append((name, index, old, new))
    for part in section or differences.SECTIONS:
        click.echo(f"== {part}: differs in {total[part]} of {total['passes']} passes")
        for (_, path, change), cases in sorted((e for e in found.items() if e[0][0] == part), key=lambda e: -len(e[1])):
            name, index, old, new = cases[0]
            where, example = (
                ",".join(sorted({case[0] for case in cases})),
                f"{str(old)[:width]!r} -> {str(new)[:width]!r}",
            )
            click.echo(f"{len(cases):6} {path} {change} ({where}), as in {name}:{index} {example}")
    sys.exit(bool(total["desired"]))


def _load(folder, name):
    return [each for path in sorted(folder.glob(f"{name}.*.gz")) for each in passes.load(path)]


def _show(recorded):
    request = fnv1.RunFunctionRequest.FromString(recorded.request)
    click.echo(f"pass {recorded.number} of {recorded.test}, at {recorded.seconds}; look-ups: {recorded.answers}")
    click.echo(f"input: {json.dumps(differences.from_struct(request.input))}")
    observed = {key: fnv1.Resource.FromString(each) for key, each in recorded.observed.items()}
    for key, each in {"xr": request.observed.composite, **observed}.items():
        click.echo(f"{key}: {json.dumps(differences.readable(each))}")
    for part, path, old, new in _compare(recorded):
        click.echo(f"{part} {path}: {old!r} -> {new!r}")


if __name__ == "__main__":
    main()

"""`plan` and `status` on a fleet in a real API server: their CPU time and their requests."""

import json
import os
import resource
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchmarks import realism
from benchmarks.run import Measure, Run, print_table
from function import manifests
from tests.plan import api_server, bench
from tests.support.certificates import Authority
from tests.support.kubernetes import Kubernetes


def commands(run: Run) -> Iterator[Measure]:
    simulation, edited = bench.running("aws-rds"), run.folder / "composition.yaml"
    objects = [realism.with_every_status_field(each) for each in bench.objects_of(simulation)]
    larger = {"sizes": {"small": {"instanceClass": "db.t4g.medium"}}}
    edited.write_text(manifests.dump([bench.composition_file(simulation, larger)]))
    reader, both = api_server.ROLES[:1], api_server.ROLES
    cases = {
        "status": (reader, ["status"], 0),
        "plan, nothing edited": (both, ["plan"], 0),
        "plan, every database resized": (both, ["plan", str(edited)], 1),
        "plan, every database resized, without Secrets": (reader, ["plan", str(edited)], 1),
    }
    most = run.scale.databases
    sizes, rows, seconds = (most // 4, most), [], {}
    with closing(Kubernetes(run.folder, Authority())) as cluster:
        api_server.install_kinds(cluster, objects)
        cluster.kube.apply(bench.composition_file(simulation))
        for start, size in zip((0, sizes[0]), sizes, strict=True):
            for number in range(start, size):
                api_server.add_copy(cluster, simulation, objects, f"db-{number}")
            for index, (name, (roles, arguments, changes)) in enumerate(cases.items()):
                user = f"user-{size}-{index}"
                seconds[name, size], found = _measure(api_server.account(cluster, user, *roles), arguments)
                if [len(each.get("changes", ())) for each in found] != [changes] * size:
                    raise RuntimeError(f"{name} gave another answer than it should: {found[0]}")
                asked = api_server.requests_by(cluster, user)
                rows.append((name, f"{size:,}", f"{seconds[name, size]:.1f}", str(asked["list"]), str(asked["get"])))
    print_table(("Command", "Databases", "CPU s", "Lists", "Gets"), sorted(rows, key=lambda row: row[0]))
    for name in cases:
        growth = seconds[name, most] / seconds[name, sizes[0]]
        yield Measure(f"CPU for {most:,} databases, to a quarter of them: {name}", growth)


def _measure(kubeconfig: Path, arguments: list[str]) -> tuple[float, list[dict[str, object]]]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "function", *arguments, "--output", "json"]
    done = subprocess.run(command, env=os.environ | {"KUBECONFIG": str(kubeconfig)}, stdout=subprocess.PIPE, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, json.loads(done.stdout)["databases"]

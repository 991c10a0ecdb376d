"""`validate` on the manifests of a fleet: its CPU time, alone or against another checkout."""

import json
import random
import resource
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.run import Measure, Run, print_table
from function import manifests
from function.api import API_VERSION
from function.sandbox.kube import Object

_CHECKOUT = Path(__file__).parent.parent
_BACKENDS = {"dev": "cloudnative-pg", "production": "aws-rds"}
_SERVICES = ("orders", "billing", "search", "catalog", "accounts", "reports", "inventory", "messages", "audit", "ads")
_VERSIONS = {"postgres": ("15", "16", "17"), "mysql": ("8.0", "8.4")}
_FORMATS = {"postgres": ("libpq", "spring", "database-url"), "mysql": ("mysql", "spring", "go-mysql")}
_ACCESS = {"web": "readWrite", "migrator": "owner", "analyst": "readOnly"}


def validate(run: Run) -> Iterator[Measure]:
    """Both checkouts run on this Python and its packages."""
    sizes = (1, run.scale.databases)
    checkouts = {"this one": _CHECKOUT} | ({"the baseline": run.baseline} if run.baseline else {})
    seconds = {}
    for size in sizes:
        write_fleet(folder := run.folder / f"fleet-{size}", size)
        seconds |= {(name, size): _cpu_seconds(checkout, folder, size) for name, checkout in checkouts.items()}
    print_table(
        ("Checkout", "CPU s for 1 XR", f"CPU s for {sizes[1]:,} XRs"),
        [(name, *(f"{seconds[name, size]:.1f}" for size in sizes)) for name in checkouts],
    )
    one, all_of_them = (seconds["this one", size] for size in sizes)
    yield Measure("CPU ms for each further XR", 1000 * (all_of_them - one) / (sizes[1] - 1))
    if run.baseline:
        yield Measure(f"CPU for {sizes[1]:,} XRs, to the baseline's", all_of_them / seconds["the baseline", sizes[1]])


def _cpu_seconds(checkout: Path, fleet: Path, size: int) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "function", "validate", str(fleet), "--output", "json"]
    done = subprocess.run(command, cwd=checkout, stdout=subprocess.PIPE, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    report = json.loads(done.stdout)
    if report["findings"] or report["notChecked"] or report["checked"].get("XR") != size:
        raise RuntimeError(f"validate in {checkout} did not pass every XR: {str(report)[:500]}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def write_fleet(folder: Path, size: int) -> None:
    """Write two Compositions, and a file of up to ten XRs for each team. The same size gives the same files."""
    folder.mkdir(parents=True)
    (folder / "compositions.yaml").write_text(manifests.dump(map(_composition, _BACKENDS)))
    chance = random.Random(0)  # noqa: S311  # Varies manifests, and guards nothing.
    for start in range(0, size, len(_SERVICES)):
        team = f"team-{start // len(_SERVICES)}"
        xrs = [_xr(team, service, chance) for service in _SERVICES[: size - start]]
        (folder / f"{team}.yaml").write_text(manifests.dump(xrs))


def _composition(environment: str) -> Object:
    (document,) = manifests.load(_CHECKOUT / "example" / _BACKENDS[environment] / "composition.yaml")
    return document.body | {"metadata": {"name": environment, "labels": {"environment": environment}}}


def _xr(team: str, service: str, chance: random.Random) -> Object:
    """Use only fields that release 0.1.0 has too."""
    environment = chance.choice(list(_BACKENDS))
    engine = "mysql" if environment == "production" and chance.random() < 0.3 else "postgres"
    spec = {
        "crossplane": {"compositionSelector": {"matchLabels": {"environment": environment}}},
        "engine": engine,
        "version": chance.choice(_VERSIONS[engine]),
        "size": chance.choice(("small", "small", "large")),
        "storageGB": chance.randrange(20, 400, 10),
    }
    users = chance.sample(sorted(_ACCESS), chance.randint(1, len(_ACCESS)))
    share_and_value = {
        "database": (0.5, f"{service}_db"),
        "highAvailability": (0.3, True),
        "backup": (0.4, {"retentionDays": chance.randint(7, 35)}),
        "credentials": (0.2, {"rotation": {"every": f"{chance.choice((30, 60, 90))}d"}}),
        "readReplicas": (0.1, 1),
        "users": (0.25, [{"name": name, "access": _ACCESS[name]} for name in users]),
        "databases": (0.1, [{"name": f"{service}_archive"}]),
        "secret": (0.4, {"formats": [chance.choice(_FORMATS[engine])]}),
        "deletionProtection": (0.3, True),
        "writeConnectionSecretToRef": (0.5, {"name": f"{service}-db"}),
    }
    spec |= {name: value for name, (share, value) in share_and_value.items() if chance.random() < share}
    if "migrator" in users:
        # Release 0.1.0 refuses an owner on a server that has further databases.
        spec.pop("databases", None)
    metadata = {"name": service, "namespace": team, "labels": {"app.kubernetes.io/part-of": service}}
    return {"apiVersion": API_VERSION, "kind": "SQLDatabase", "metadata": metadata, "spec": spec}

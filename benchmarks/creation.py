"""What it costs under real Crossplane to get from a new XR to its Secret, alone and with many others at once."""

import contextlib
import statistics
import time
from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

import psutil

from benchmarks.run import Measure, Run, print_table
from function.sandbox.kube import Object
from function.sandbox.memory_sql import MemoryServers
from function.sandbox.providers import Aws
from tests.support import examples
from tests.support.certificates import Authority
from tests.support.crossplane import Crossplane
from tests.support.crossplane_database import CONDITIONS
from tests.support.crossplane_function import FunctionProcess
from tests.support.kube_client import condition, read_manifests
from tests.support.kubernetes import provider_crds
from tests.support.processes import eventually
from tests.support.tools import REPOSITORY

_EXAMPLE = "aws-rds"
_CONTROLLER = "composite/sqldatabases.database.fn.crossplane.io"
_STEP_SECONDS = 0.5
_PATIENCE_SECONDS = 1800
_RECONCILES, _REQUESTS, _OPENED = "Reconciles", "API requests by Crossplane", "Circuit breakers opened"
_CPU = "CPU ms of Crossplane"


class Batch(NamedTuple):
    size: int
    totals: dict[str, float]
    opened: int
    seconds: list[float]
    """From each XR to its Secret, by the API server's timestamps."""

    def each(self, name: str) -> float:
        return self.totals[name] / self.size


class SlowAws(Aws):
    """A simulated cloud that takes real time to create a server."""

    creation_seconds = 0

    def later(self, steps: int, action: Callable[[], None], **options: Any) -> None:
        # Only a server takes more than one step.
        due = time.monotonic() + (self.creation_seconds if steps > 1 else 0)

        def when_due() -> None:
            if time.monotonic() < due:
                Aws.later(self, 1, when_due, **options)
            else:
                action()

        super().later(steps, when_due, **options)


class ControlPlane:
    """Real Crossplane and our real server. The provider and its cloud are simulated."""

    def __init__(self, crossplane: Crossplane, function: FunctionProcess) -> None:
        self._crossplane, self._function, self._kube = crossplane, function, crossplane.kube
        self._provider = SlowAws(crossplane.cluster.client("provider"), MemoryServers())
        crossplane.install_provider("simulated-aws", provider_crds("aws"))
        function.register()
        xrds = read_manifests(*sorted((REPOSITORY / "package" / "apis").glob("*.yaml")))
        crossplane.install(*xrds, examples.composition(_EXAMPLE))

    def create(self, namespace: str, size: int, creation_seconds: int) -> Batch:
        """Create XRs, and count until all are ready and Crossplane has nothing left to do."""
        self._kube.create_namespace(namespace)
        self._provider.creation_seconds = creation_seconds
        before, opened = self._counters(), self._crossplane.breaker_openings()
        for number in range(size):
            name = f"orders-{number}"
            spec = {"writeConnectionSecretToRef": {"name": name}}
            self._kube.create(examples.xr(_EXAMPLE, spec=spec, name=name, namespace=namespace))
        eventually(
            lambda: self._step(namespace), f"{size} XRs to be ready", timeout=_PATIENCE_SECONDS, interval=_STEP_SECONDS
        )
        eventually(self._is_idle, "Crossplane's last reconcile", timeout=_PATIENCE_SECONDS)
        totals = {name: count - before[name] for name, count in self._counters().items()}
        secrets = {each["metadata"]["name"]: each for each in self._kube.list("v1", "Secret", namespace)}
        seconds = [_created(secrets[xr["metadata"]["name"]]) - _created(xr) for xr in self._xrs(namespace)]
        return Batch(size, totals, int(self._crossplane.breaker_openings() - opened), seconds)

    def _step(self, namespace: str) -> bool:
        self._provider.step(poll=False)
        return not self._provider.busy() and all(
            condition(xr, name).get("status") == "True" for xr in self._xrs(namespace) for name in CONDITIONS
        )

    def _xrs(self, namespace: str) -> list[Object]:
        xr = examples.xr(_EXAMPLE)
        return self._kube.list(xr["apiVersion"], xr["kind"], namespace)

    def _is_idle(self) -> bool:
        def progress() -> tuple[float, ...]:
            metrics = self._crossplane.metrics()
            names = "controller_runtime_active_workers", "controller_runtime_reconcile_total"
            return tuple(self._crossplane.total(name, of=metrics, controller=_CONTROLLER) for name in names)

        before = progress()
        time.sleep(2)
        return progress() == before and not before[0]

    def _counters(self) -> dict[str, float]:
        total, ours = self._crossplane.total, self._crossplane.metrics()
        lines = self._kube.request("GET", "/metrics").splitlines()
        requests = "\n".join(line for line in lines if line.startswith("apiserver_request_total"))
        writes = (
            total("apiserver_request_total", of=requests, verb=verb) for verb in ("APPLY", "PATCH", "POST", "PUT")
        )
        return {
            _RECONCILES: total("controller_runtime_reconcile_total", of=ours, controller=_CONTROLLER),
            "Function calls": total("function_run_function_request_total", of=ours),
            _REQUESTS: total("rest_client_requests_total", of=ours),
            "Writes to the API server, the provider's included": sum(writes),
            "Events counted by the circuit breaker": total("circuit_breaker_events_total", of=ours),
            "CPU ms of the function": _cpu_ms(self._function.server.pid),
            _CPU: _cpu_ms(self._crossplane.process.pid),
        }


def crossplane(run: Run) -> Iterator[Measure]:
    many, slow = run.scale.created_at_once, run.scale.creation_seconds
    with contextlib.ExitStack() as stack:
        (folder := run.folder / "crossplane").mkdir()
        real = stack.enter_context(contextlib.closing(Crossplane(folder, Authority(), audited=False)))
        function = FunctionProcess(real, folder)
        stack.callback(function.kill)
        plane = ControlPlane(real, function)
        # The first XR also pays for Crossplane's caches and watches.
        plane.create("first", 1, 0)
        batches = plane.create("instant", 1, 0), plane.create("alone", 1, slow), plane.create("together", many, slow)

    _, alone, together = batches
    print_table(
        ("For each XR", "One XR, server at once", f"One XR, server in {slow} s", f"{many:,} XRs, server in {slow} s"),
        [
            *((name, *(f"{batch.each(name):,.0f}" for batch in batches)) for name in alone.totals),
            ("Seconds to the Secret, median", *(f"{statistics.median(batch.seconds):.0f}" for batch in batches)),
            ("Seconds to the Secret, longest", *(f"{max(batch.seconds):.0f}" for batch in batches)),
            (f"{_OPENED}, in all", *(str(batch.opened) for batch in batches)),
        ],
    )
    for name in (_RECONCILES, _REQUESTS, _CPU):
        yield Measure(f"{name} for each of {many:,} XRs, to one alone", together.each(name) / alone.each(name))
    yield Measure(f"{_OPENED} by {many:,} XRs", together.opened)


def _created(obj: Object) -> float:
    return datetime.fromisoformat(obj["metadata"]["creationTimestamp"]).timestamp()


def _cpu_ms(pid: int) -> float:
    return sum(psutil.Process(pid).cpu_times()[:2]) * 1e3

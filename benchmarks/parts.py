"""The parts of the benchmark. Each prints its figures, and yields the targets that it has measured."""

import contextlib
import math
import statistics
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from benchmarks import cloud, peers, servers, workloads
from benchmarks.fleet import Fleet, published_by
from benchmarks.measure import IN_FLIGHT, Series, interleave
from benchmarks.servers import FLOOR, FLOOR_ON_UVLOOP, OURS, serving

_US = "function-database"
GO_PEERS = {"function-go-templating": peers.go_templating, "function-patch-and-transform": peers.patch_and_transform}
_PEER_LIMITS = {"function-pythonic": 0.25, "function-go-templating": 1}


class Scale(NamedTuple):
    rounds: int = 20
    calls: int = 100
    """In each round, and the size of the small fleet."""
    large_fleet: int = 10_000
    long_run: int = 100_000
    starts: int = 9
    looking_up: int = 1000
    cache_seconds: int = 30


SMOKE = Scale(rounds=1, calls=5, large_fleet=20, long_run=20, starts=1, looking_up=5, cache_seconds=1)


@dataclass(frozen=True)
class Run:
    scale: Scale
    folder: Path
    life: workloads.Life
    pythonic: Path | None = None
    go_peers: bool = False


class Target(NamedTuple):
    measure: str
    value: float
    limit: float


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print("", *(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)), sep="\n", flush=True)


def calls(run: Run) -> Iterator[Target]:
    life, size = run.life, run.scale.calls
    fleet = Fleet(life.steady)
    with contextlib.ExitStack() as stack:
        ours, floor, uvloop = (
            stack.enter_context(serving(each, run.folder)) for each in (OURS, FLOOR, FLOOR_ON_UVLOOP)
        )
        outline = peers.outline(life.steady, ours.answer(life.steady.SerializeToString()))
        others = {}
        if run.pythonic:
            others["function-pythonic"] = serving(servers.pythonic(run.pythonic), run.folder), peers.pythonic
        if run.go_peers:
            others |= {name: (servers.serving_go(name, run.folder), write) for name, write in GO_PEERS.items()}

        steady = [Series(name, each, fleet.in_turn(size)) for name, each in (("floor", floor), (_US, ours))]
        steady.append(Series("floor on uvloop", uvloop, fleet.in_turn(size)))
        for name, (starting, write) in others.items():
            server, theirs = stack.enter_context(starting), Fleet(life.steady, write(outline))
            if keys := peers.differences(server.answer(theirs.request(7)), ours.answer(fleet.request(7))):
                raise RuntimeError(f"{name} does not compose what we do: see {', '.join(keys)}")
            steady.append(Series(name, server, theirs.in_turn(size)))
        groups = {"steady state": steady}
        for name, requests in (("create", life.create), ("rotation", life.rotation)):
            groups[name] = [Series("floor", floor, _repeat(*requests)), Series(_US, ours, _repeat(*requests))]

        interleave([each for group in groups.values() for each in group], run.scale.rounds, max(size // 2, 2))
        print_table(
            (
                "workload",
                "function",
                "CPU µs",
                "to floor",
                "p50 ms",
                "p99 ms",
                f"{IN_FLIGHT} at once: CPU µs",
                "calls/s",
                "RSS MiB",
            ),
            [(name, *_figures(each, group[0])) for name, group in groups.items() for each in group],
        )
    yield Target("steady-state CPU per call, to the floor's", steady[1].against(steady[0]), 1.5)
    for each in steady:
        if each.name in _PEER_LIMITS:
            yield Target(f"the same, to {each.name}'s", steady[1].against(each), _PEER_LIMITS[each.name])
    yield Target("function calls per converged reconcile", life.calls_per_converged_reconcile, 1)
    yield Target("reconciles from an available server to its Secret", life.reconciles_to_publish, 1)


def _repeat(*requests: fnv1.RunFunctionRequest) -> Iterator[bytes]:
    return cycle([req.SerializeToString() for req in requests])


def _figures(series: Series, floor: Series) -> tuple[str, ...]:
    return (
        series.name,
        f"{series.cpu * 1e6:,.0f}",
        f"{series.against(floor):.2f}",
        f"{series.latency(50) * 1e3:.2f}",
        f"{series.latency(99) * 1e3:.2f}",
        f"{statistics.median(series.busy_cpu_by_round) * 1e6:,.0f}",
        f"{statistics.median(series.rates):,.0f}",
        f"{series.server.rss_mib():.0f}",
    )


def growth(run: Run) -> Iterator[Target]:
    plain = run.life.steady
    pairs = {
        "composed resources": (plain, workloads.with_ten_times_the_resources(plain)),
        "users": (workloads.with_users(workloads.FEW_USERS), workloads.with_users(workloads.MANY_USERS)),
        "request size": (plain, workloads.with_ten_times_the_bytes(plain)),
    }
    with serving(OURS, run.folder) as ours:
        series = {name: [Series(name, ours, _repeat(req)) for req in pair] for name, pair in pairs.items()}
        interleave([each for pair in series.values() for each in pair], run.scale.rounds, max(run.scale.calls // 5, 2))
    print_table(
        ("grows", "observed resources", "request KB", "CPU µs"),
        [
            (
                name,
                " → ".join(str(len(req.observed.resources)) for req in pair),
                " → ".join(f"{req.ByteSize() / 1000:.0f}" for req in pair),
                " → ".join(f"{each.cpu * 1e6:,.0f}" for each in series[name]),
            )
            for name, pair in pairs.items()
        ],
    )
    for name, (small, large) in series.items():
        yield Target(f"CPU per call at ten times the {name}", large.against(small), 10)


def fleets(run: Run) -> Iterator[Target]:
    scale, fleet = run.scale, Fleet(run.life.steady)
    with serving(OURS, run.folder) as first, serving(OURS, run.folder) as second:
        small = Series(f"{scale.calls:,} XRs", first, fleet.in_turn(scale.calls))
        large = Series(f"{scale.large_fleet:,} XRs", second, fleet.in_turn(scale.large_fleet))
        # Each round calls twice over, so every XR of the large fleet comes twice.
        interleave([small, large], scale.large_fleet // scale.calls, scale.calls)
        rss = [first.rss_mib(), second.rss_mib()]
    rows = [(each.name, f"{each.cpu * 1e6:,.0f}", f"{mib:.1f}") for each, mib in zip((small, large), rss, strict=True)]
    print_table(("fleet", "CPU µs", "RSS MiB"), rows)
    yield Target(f"CPU per call with {large.name}, to {small.name}", large.against(small), 1.1)
    yield Target(f"RSS with {large.name}, to {small.name}", rss[1] / rss[0], 1.2)


def memory(run: Run) -> Iterator[Target]:
    scale, fleet, rss = run.scale, Fleet(run.life.steady), {}
    for name, command in (("floor", FLOOR), (_US, OURS)):
        with serving(command, run.folder) as server:
            series, rss[name] = Series(name, server, fleet.in_turn(scale.large_fleet)), []
            for _ in range(10):
                series.many_at_once(scale.long_run // 10)
                rss[name].append(server.rss_mib())
    print_table(
        ("RSS MiB after", f"{scale.long_run // 10:,} calls", f"{scale.long_run:,} calls"),
        [(name, f"{each[0]:.1f}", f"{each[-1]:.1f}") for name, each in rss.items()],
    )
    yield Target(f"RSS after {scale.long_run:,} calls, to the floor's", rss[_US][-1] / rss["floor"][-1], 1.3)


def start(run: Run) -> Iterator[Target]:
    request, seconds = run.life.steady.SerializeToString(), {"floor": [], _US: []}
    for _ in range(run.scale.starts):
        for name, command in (("floor", FLOOR), (_US, OURS)):
            started = time.perf_counter()
            with serving(command, run.folder) as server:
                server.answer(request)
                seconds[name].append(time.perf_counter() - started)
    median = {name: statistics.median(each) for name, each in seconds.items()}
    print_table(("start to first answer", "ms"), [(name, f"{each * 1e3:.0f}") for name, each in median.items()])
    yield Target("start to first answer, to the floor's", median[_US] / median["floor"], 2)


def lookups(run: Run) -> Iterator[Target]:
    """Reconcile a fleet without a pause for two lifetimes of the cache."""
    size, lifetime, rows = run.scale.looking_up, run.scale.cache_seconds, []
    lookup = {"lookup": {"enabled": True, "cacheSeconds": lifetime, "timeoutSeconds": 30}}
    for name, settings in (("ours", lookup), ("managed by RDS", lookup | {"aws": {"managedPassword": True}})):
        steady = workloads.steady(settings=settings)
        fleet, domain = Fleet(steady), published_by(steady)["endpoint"].partition(".")[2]
        with cloud.counting(domain, fleet.password_of) as (env, asked), serving(OURS, run.folder, env) as server:
            started, reconciles = time.monotonic(), 0
            while (seconds := time.monotonic() - started) < 2 * lifetime:
                for request in islice(fleet.in_turn(size), size):
                    if not all(each.status == fnv1.STATUS_CONDITION_TRUE for each in server.answer(request).conditions):
                        raise RuntimeError("an XR with look-ups is not converged")
                reconciles += size
            rows.append((name, f"{seconds:.0f}", f"{reconciles:,}", f"{len(asked):,}", f"{server.rss_mib():.0f}"))
        # One call describes the server, and one reads its password.
        per_lifetime = len(asked) / size / math.ceil(seconds / lifetime)
        yield Target(f"cloud API calls per XR and cache lifetime, password {name}", per_lifetime, 2)
    print_table((f"password of {size:,} XRs", "seconds", "reconciles", "cloud API calls", "RSS MiB"), rows)


PARTS = {part.__name__: part for part in (calls, growth, fleets, memory, start, lookups)}

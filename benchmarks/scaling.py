"""How CPU and memory grow with the request, the fleet and time, and how long a start takes."""

import math
import statistics
import time
from collections.abc import Iterator
from itertools import islice

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from benchmarks import cloud, workloads
from benchmarks.fleet import Fleet, published_by
from benchmarks.measure import Series, in_turn, interleave
from benchmarks.run import Measure, Run, print_table
from benchmarks.servers import EMPTY, OURS, serving

_US, _EMPTY = "function-database", "empty function"


def growth(run: Run) -> Iterator[Measure]:
    plain = run.life.steady
    pairs = {
        "composed resources": (plain, workloads.with_ten_times_the_resources(plain)),
        "request size": (plain, workloads.with_ten_times_the_bytes(plain)),
    }
    with serving(OURS, run.folder) as ours:
        series = {name: [Series(name, ours, in_turn(req)) for req in pair] for name, pair in pairs.items()}
        interleave([each for pair in series.values() for each in pair], run.scale.rounds, max(run.scale.calls // 5, 2))
    print_table(
        ("Ten times the", "Composed resources", "Request KiB", "CPU µs"),
        [
            (
                name,
                " → ".join(str(len(req.observed.resources)) for req in pair),
                " → ".join(f"{req.ByteSize() / 1024:.0f}" for req in pair),
                " → ".join(f"{each.cpu * 1e6:,.0f}" for each in series[name]),
            )
            for name, pair in pairs.items()
        ],
    )
    for name, (small, large) in series.items():
        yield Measure(f"CPU per call at ten times the {name}", large.against(small))


def fleets(run: Run) -> Iterator[Measure]:
    scale, fleet = run.scale, Fleet(run.life.steady)
    with serving(OURS, run.folder) as first, serving(OURS, run.folder) as second:
        small = Series(f"{scale.calls:,} XRs", first, fleet.in_turn(scale.calls))
        large = Series(f"{scale.large_fleet:,} XRs", second, fleet.in_turn(scale.large_fleet))
        interleave([small, large], scale.large_fleet // scale.calls, scale.calls)
        rss = [first.rss_mib(), second.rss_mib()]
    rows = [(each.name, f"{each.cpu * 1e6:,.0f}", f"{mib:.1f}") for each, mib in zip((small, large), rss, strict=True)]
    print_table(("Fleet", "CPU µs", "RSS MiB"), rows)
    yield Measure(f"CPU per call with {large.name}, to {small.name}", large.against(small))
    yield Measure(f"RSS with {large.name}, to {small.name}", rss[1] / rss[0])


def memory(run: Run) -> Iterator[Measure]:
    scale, fleet, rss = run.scale, Fleet(run.life.steady), {}
    for name, command in ((_EMPTY, EMPTY), (_US, OURS)):
        with serving(command, run.folder) as server:
            series, rss[name] = Series(name, server, fleet.in_turn(scale.large_fleet)), []
            for _ in range(10):
                series.many_at_once(scale.long_run // 10)
                rss[name].append(server.rss_mib())
    print_table(
        ("RSS MiB after", f"{scale.long_run // 10:,} calls", f"{scale.long_run:,} calls"),
        [(name, f"{each[0]:.1f}", f"{each[-1]:.1f}") for name, each in rss.items()],
    )
    yield Measure(f"RSS after {scale.long_run:,} calls, to the empty function's", rss[_US][-1] / rss[_EMPTY][-1])


def start(run: Run) -> Iterator[Measure]:
    request, seconds = run.life.steady.SerializeToString(), {_EMPTY: [], _US: []}
    for _ in range(run.scale.starts):
        for name, command in ((_EMPTY, EMPTY), (_US, OURS)):
            started = time.perf_counter()
            with serving(command, run.folder) as server:
                server.answer(request)
                seconds[name].append(time.perf_counter() - started)
    median = {name: statistics.median(each) for name, each in seconds.items()}
    print_table(("Start to first answer", "ms"), [(name, f"{each * 1e3:.0f}") for name, each in median.items()])
    yield Measure("Start to first answer, to the empty function's", median[_US] / median[_EMPTY])


def lookups(run: Run) -> Iterator[Measure]:
    """Reconcile a fleet without a pause for two lifetimes of the cache."""
    size, lifetime, rows = run.scale.databases, run.scale.cache_seconds, []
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
        yield Measure(f"Cloud API calls per XR and cache lifetime, password {name}", per_lifetime)
    print_table((f"Password of {size:,} XRs", "Seconds", "Calls", "Cloud API calls", "RSS MiB"), rows)

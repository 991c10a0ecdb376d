"""The CPU of one call: through a database's life, on each back end, and at the limits of the API."""

import contextlib
import statistics
from collections.abc import Iterator
from itertools import pairwise

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from benchmarks import largest, peers, servers, workloads
from benchmarks.fleet import Fleet
from benchmarks.measure import IN_FLIGHT, Series, in_turn, interleave
from benchmarks.run import Measure, Run, print_table
from benchmarks.servers import EMPTY, OURS, Server, serving
from tests.support.certificates import Authority

GO_PEERS = {"function-go-templating": peers.go_templating, "function-patch-and-transform": peers.patch_and_transform}
_US, _EMPTY = "function-database", "empty function"
_GRPC_DEFAULT_LIMIT = 4 * 2**20


def calls(run: Run) -> Iterator[Measure]:
    life, size = run.life, run.scale.calls
    fleet = Fleet(life.steady)
    with contextlib.ExitStack() as stack:
        ours, empty = (stack.enter_context(serving(each, run.folder)) for each in (OURS, EMPTY))
        outline = peers.outline(life.steady, ours.answer(life.steady.SerializeToString()))
        others = {}
        if run.pythonic:
            others["function-pythonic"] = serving(servers.pythonic(run.pythonic), run.folder), peers.pythonic
        if run.go_peers:
            others |= {name: (servers.serving_go(name, run.folder), write) for name, write in GO_PEERS.items()}

        steady = [Series(name, each, fleet.in_turn(size)) for name, each in ((_EMPTY, empty), (_US, ours))]
        for name, (starting, write) in others.items():
            server, theirs = stack.enter_context(starting), Fleet(life.steady, write(outline))
            _check_same(name, server.answer(theirs.request(7)), ours.answer(fleet.request(7)))
            steady.append(Series(name, server, theirs.in_turn(size)))
        groups = {"Converged": steady}
        for name, requests in (("Creation", life.create), ("Rotation", life.rotation)):
            groups[name] = [Series(_EMPTY, empty, in_turn(*requests)), Series(_US, ours, in_turn(*requests))]

        everything = [each for group in groups.values() for each in group]
        interleave(everything, run.scale.rounds, max(size // 2, 2), also_at_once=True)
        print_table(
            (
                *("Workload", "Function", "CPU µs", "To the empty function", "p50 ms", "p99 ms"),
                *(f"Calls/s, {IN_FLIGHT} at once", "RSS MiB"),
            ),
            [(name, *_figures(each, group[0])) for name, group in groups.items() for each in group],
        )
    yield Measure("CPU of a converged call on `aws-rds`, to the empty function's", steady[1].against(steady[0]))
    for each in steady[2:]:
        yield Measure(f"The same, to {each.name}'s", steady[1].against(each))
    yield Measure("Function calls for each converged reconcile", life.calls_per_converged_reconcile)
    yield Measure("Reconciles from an available server to its Secret", life.reconciles_to_publish)


def _figures(series: Series, empty: Series) -> tuple[str, ...]:
    return (
        series.name,
        f"{series.cpu * 1e6:,.0f}",
        f"{series.against(empty):.2f}",
        f"{series.latency(50) * 1e3:.2f}",
        f"{series.latency(99) * 1e3:.2f}",
        f"{statistics.median(series.rates):,.0f}",
        f"{series.server.rss_mib():.0f}",
    )


def _check_same(name: str, theirs: fnv1.RunFunctionResponse, ours: fnv1.RunFunctionResponse) -> None:
    if keys := peers.differences(theirs, ours):
        raise RuntimeError(f"{name} does not compose what we do: see {', '.join(keys)}")


def _converged(ours: Server, req: fnv1.RunFunctionRequest) -> fnv1.RunFunctionResponse:
    rsp = ours.answer(req.SerializeToString())
    is_green = all(each.status == fnv1.STATUS_CONDITION_TRUE for each in rsp.conditions)
    if not (is_green and set(rsp.desired.resources) == set(req.observed.resources)):
        raise RuntimeError(f"a workload is not converged: {rsp.conditions}")
    return rsp


def backends(run: Run) -> Iterator[Measure]:
    """A converged call for each example, with and without mutual TLS."""
    numbers, authority = range(run.scale.simulated_xrs), Authority()
    requests = {name: [workloads.converged(name, number) for number in numbers] for name in workloads.EXAMPLES}
    with contextlib.ExitStack() as stack:
        pairs = [
            [stack.enter_context(serving(command, run.folder, authority=tls)) for command in (OURS, EMPTY)]
            for tls in (None, authority)
        ]
        go = {name: stack.enter_context(servers.serving_go(name, run.folder)) for name in GO_PEERS if run.go_peers}
        python = {
            name: [[Series(name, server, in_turn(*each)) for server in pair] for pair in pairs]
            for name, each in requests.items()
        }
        others = {name: _go_series(go, pairs[0][0], each[0]) for name, each in requests.items()}
        everything = [series for both in python.values() for pair in both for series in pair]
        everything += [series for each in others.values() for series in each]
        interleave(everything, run.scale.rounds, max(run.scale.calls // 4, 2))

    rows, to_empty, over_tls, to_go = [], [], [], []
    for name, ((ours, empty), (ours_tls, empty_tls)) in python.items():
        to_empty.append(ours.against(empty))
        over_tls.append(ours_tls.against(empty_tls))
        ratios = [ours.against(each) for each in others[name]]
        to_go += ratios
        rows.append(
            (
                *(f"`{name}`", str(len(requests[name][0].observed.resources))),
                *(f"{requests[name][0].ByteSize() / 1024:.0f}", f"{ours.cpu * 1e6:,.0f}", f"{to_empty[-1]:.2f}"),
                *(f"{ours_tls.cpu * 1e6:,.0f}", f"{over_tls[-1]:.2f}", f"{max(ratios):.2f}" if ratios else ""),
            )
        )
    print_table(
        (
            *("Example", "Composed resources", "Request KiB", "CPU µs", "To the empty function"),
            *("With mutual TLS: CPU µs", "To the empty function", "To the faster Go function"),
        ),
        rows,
    )
    yield Measure("CPU of a converged call to the empty function's, lowest of all examples", min(to_empty))
    yield Measure("The same, highest", max(to_empty))
    yield Measure("The same, highest with mutual TLS", max(over_tls))
    if to_go:
        yield Measure("CPU of a converged call to the faster Go function's, highest of all examples", max(to_go))


def _go_series(go: dict[str, Server], ours: Server, req: fnv1.RunFunctionRequest) -> list[Series]:
    """These get one XR only, since the templates fix what we derive from a name, such as the time of a backup."""
    rsp, found = _converged(ours, req), []
    for name, server in go.items() if peers.can_imitate(req) else ():
        theirs = workloads.with_input(req, GO_PEERS[name](peers.outline(req, rsp)))
        _check_same(name, server.answer(theirs.SerializeToString()), rsp)
        found.append(Series(name, server, in_turn(theirs)))
    return found


def limits(run: Run) -> Iterator[Measure]:
    counts = run.scale.users
    requests = {f"`aws-rds`, {count} users and databases": largest.with_users(count) for count in counts}
    requests[f"`azure`, {counts[-1]} users and databases, and every other limit"] = largest.at_every_limit(counts[-1])
    roomy = "--max-recv-message-size", "32"
    with serving((*OURS, *roomy), run.folder) as ours, serving((*EMPTY, *roomy), run.folder) as empty:
        pairs = [[Series(name, server, in_turn(req)) for server in (ours, empty)] for name, req in requests.items()]
        interleave([each for pair in pairs for each in pair], run.scale.rounds, 2)
        responses = [_converged(ours, req).ByteSize() for req in requests.values()]
        rss = ours.rss_mib()
    print_table(
        ("XR", "Composed resources", "Request KiB", "Response KiB", "CPU ms", "To the empty function"),
        [
            (
                *(name, f"{len(req.observed.resources):,}", f"{req.ByteSize() / 1024:,.0f}", f"{size / 1024:,.0f}"),
                *(f"{pair[0].cpu * 1e3:.1f}", f"{pair[0].against(pair[1]):.2f}"),
            )
            for (name, req), size, pair in zip(requests.items(), responses, pairs, strict=True)
        ],
    )
    points = [(count, pair[0].cpu) for count, pair in zip(counts, pairs, strict=False)]
    for (fewer, low), (more, high) in pairwise(points):
        slope = (high - low) / (more - fewer)
        yield Measure(f"CPU ms for each further user and database, from {fewer} to {more}", slope * 1e3)
    most = max(req.ByteSize() for req in requests.values())
    yield Measure("The largest XR's request, to gRPC's default limit of 4 MiB", most / _GRPC_DEFAULT_LIMIT)
    yield Measure("The same for its response", max(responses) / _GRPC_DEFAULT_LIMIT)
    yield Measure("RSS in MiB after calls for the largest XR", round(rss))

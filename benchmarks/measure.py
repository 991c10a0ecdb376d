"""Calls servers in short rounds and shuffled order, so that a busy moment weighs on all alike."""

import random
import statistics
import time
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from benchmarks.servers import Server

IN_FLIGHT = 16


@dataclass
class Series:
    """One server under one workload."""

    name: str
    server: Server
    requests: Iterator[bytes]
    cpu_by_round: list[float] = field(default_factory=list)
    latencies: list[float] = field(default_factory=list)
    rates: list[float] = field(default_factory=list)

    def one_at_a_time(self, calls: int) -> None:
        requests = list(islice(self.requests, calls))
        before = self.server.cpu_seconds()
        for request in requests:
            started = time.perf_counter()
            self.server.call(request)
            self.latencies.append(time.perf_counter() - started)
        self.cpu_by_round.append((self.server.cpu_seconds() - before) / calls)

    def many_at_once(self, calls: int) -> None:
        requests = list(islice(self.requests, calls))
        started = time.perf_counter()
        pending = deque()
        for request in requests:
            if len(pending) == IN_FLIGHT:
                pending.popleft().result()
            pending.append(self.server.call.future(request))
        for call in pending:
            call.result()
        self.rates.append(calls / (time.perf_counter() - started))

    @property
    def cpu(self) -> float:
        return statistics.median(self.cpu_by_round)

    def latency(self, percentile: int) -> float:
        return statistics.quantiles(self.latencies, n=100)[percentile - 1]

    def against(self, other: "Series") -> float:
        """Return the median, over the rounds, of this CPU per call to the other's in the same round."""
        return statistics.median(
            ours / theirs for ours, theirs in zip(self.cpu_by_round, other.cpu_by_round, strict=True)
        )


def in_turn(*requests: fnv1.RunFunctionRequest) -> Iterator[bytes]:
    return cycle([req.SerializeToString() for req in requests])


def interleave(series: Sequence[Series], rounds: int, calls: int, *, also_at_once: bool = False) -> None:
    for each in series:
        for request in islice(each.requests, calls):
            each.server.answer(request)
    order, shuffler = list(series), random.Random(0)  # noqa: S311  # Orders rounds, and guards nothing.
    for _ in range(rounds):
        shuffler.shuffle(order)
        for each in order:
            each.one_at_a_time(calls)
            if also_at_once:
                each.many_at_once(calls)

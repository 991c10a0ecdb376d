"""What the parts share: how much they measure, and how they print it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from benchmarks import workloads


class Scale(NamedTuple):
    rounds: int = 20
    calls: int = 100
    """The size of the small fleet. Each round makes a share of this many calls."""
    simulated_xrs: int = 10
    """Of each example."""
    users: tuple[int, ...] = (4, 8, 16, 32)
    large_fleet: int = 10_000
    long_run: int = 20_000
    starts: int = 9
    databases: int = 1000
    """For look-ups and for the commands."""
    cache_seconds: int = 15
    created_at_once: int = 200
    creation_seconds: int = 60
    """How long the simulated cloud takes for a server."""


SMOKE = Scale(
    rounds=1,
    calls=5,
    simulated_xrs=2,
    users=(1, 2),
    large_fleet=20,
    long_run=20,
    starts=1,
    databases=5,
    cache_seconds=1,
    created_at_once=2,
    creation_seconds=1,
)


@dataclass(frozen=True)
class Run:
    scale: Scale
    folder: Path
    life: workloads.Life
    pythonic: Path | None = None
    go_peers: bool = False
    baseline: Path | None = None
    """Another checkout of this project, to compare with."""


class Measure(NamedTuple):
    name: str
    value: float

    def row(self) -> tuple[str, str]:
        return self.name, f"{self.value:,}" if isinstance(self.value, int) else f"{self.value:,.2f}"


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    lines = [f"| {' | '.join(row)} |" for row in (header, *rows)]
    print("", lines[0], "|---" * len(header) + "|", *lines[1:], sep="\n", flush=True)

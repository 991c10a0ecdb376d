"""Plays the life of one seed. A seed always gives the same story, and any of its moves can be left out."""

import random
import traceback
from typing import NamedTuple

from tests.promises.machine.composed import ComposedLife
from tests.promises.machine.console import ConsoleLife
from tests.promises.machine.crowded import CrowdedLife
from tests.promises.machine.published import PublishedLife

FOCUSED = {"logins": CrowdedLife, "console": ConsoleLife}
left_out = set()
"""The names of moves that are not made, so that a search can look past a fault that is known."""


class Outcome(NamedTuple):
    seed: int
    life: object
    failure: Exception | None

    @property
    def passes(self):
        return self.life.simulation.watch.passes if self.life.simulation else 0

    @property
    def summary(self):
        if isinstance(self.failure, AssertionError):
            return str(self.failure)
        return f"{self.failure!r} at {traceback.format_tb(self.failure.__traceback__)[-1].strip()}"


def play(seed, only=None, *, focus=None, **options):
    """Live one life to its end or its first violation. `only` has the numbers of the moves to make."""
    life = (FOCUSED[focus] if focus else PublishedLife if seed % 8 == 7 else ComposedLife)(**options)
    try:
        life.begin(random.Random(seed))
        moves = life.moves()
        for number in range(life.length) if only is None else only:
            rng = random.Random(f"{seed}/{number}")
            [move] = rng.choices([*moves], [*moves.values()])
            if move.__name__ not in left_out:
                life.make(number, move, rng)
        life.end()
    except Exception as failure:
        return Outcome(seed, life, failure)
    return Outcome(seed, life, None)


def shortest(outcome, **options):
    """Leave out every move that the violation does not need. Return the moves that stay, and their outcome."""
    kept, gist = list(outcome.life.made), outcome.summary[:40]
    for size in (6, 2, 1):
        for chunk in reversed([kept[start : start + size] for start in range(0, len(kept), size)]):
            fewer = [each for each in kept if each not in chunk]
            attempt = play(outcome.seed, fewer, **options)
            if attempt.failure and attempt.summary[:40] == gist:
                kept, outcome = [each for each in fewer if each in attempt.life.made], attempt
    return kept, outcome

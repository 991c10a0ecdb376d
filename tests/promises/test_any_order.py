"""The state machine. FUNCTION_DATABASE_PASSES=1000000 runs it, with new seeds, until it has made that many passes."""

import itertools
import os

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.promises.chaos import ComposedLife, Life, PublishedLife

LIVES = {ComposedLife: 60, PublishedLife: 12}
"""How many lives a round has."""


def play(machine, number, lives, **options):
    chosen = settings(
        max_examples=lives, stateful_step_count=25, deadline=None, suppress_health_check=list(HealthCheck), **options
    )
    run_state_machine_as_test(seed(number)(lambda: machine()), settings=chosen)


@pytest.mark.parametrize("machine", LIVES)
def test_the_promises_hold_in_any_order_of_events(machine):
    play(machine, 0, LIVES[machine])


if wanted := int(os.environ.get("FUNCTION_DATABASE_PASSES", "0")):

    def test_long_run(capsys):
        for number in itertools.count(int(os.environ.get("FUNCTION_DATABASE_SEED", "1"))):
            for machine, lives in LIVES.items():
                play(machine, number, lives, phases=[Phase.generate])
            with capsys.disabled():
                print(f"seed {number}: {Life.passes} passes, no violation")  # noqa: T201 - Progress of a run that takes hours.
            if Life.passes >= wanted:
                return

"""A short run of the state machine. docs/guarantees.md says how to make a long one."""

from itertools import product

import pytest

from tests.promises import one_login
from tests.promises.machine import stories, telling


@pytest.mark.parametrize(("focus", "seed"), [*product([None], range(48)), *product(["console"], range(12))])
def test_the_promises_hold_in_any_order_of_events(focus, seed):
    outcome = stories.play(seed, focus=focus)

    assert not outcome.failure, f"{outcome.summary}\n{telling.story(outcome.life, last_passes=10)}"


def test_a_seed_always_gives_the_same_story():
    first, again = (telling.story(stories.play(1).life, last_passes=1000) for _ in range(2))

    assert first == again


@pytest.mark.parametrize(
    ("faults", "verified", "supplied"), [(3, False, False), (2, False, True), (2, True, False), (2, True, True)]
)
def test_every_short_order_of_faults_leaves_one_login_true(faults, verified, supplied):
    states, violations = one_login.search(faults, verified=verified, supplied=supplied)

    assert states > 500
    assert not violations, "\n".join(violations[0])

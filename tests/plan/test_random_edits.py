"""A short run, with one database for each back end. docs/plan.md says how to make a long one."""

import pytest

from tests.plan import bench, random_edits
from tests.promises.machine import beginnings

CASES = [case for case in bench.ONE_OF_EACH if case in beginnings.CASES]


@pytest.mark.parametrize("case", CASES, ids="-".join)
def test_the_server_suffers_what_was_foretold(case):
    assert random_edits.play(CASES.index(case), rounds=4, case=case)


def test_every_back_end_is_played():
    assert {backend for backend, _ in CASES} == {backend for backend, _ in beginnings.CASES}

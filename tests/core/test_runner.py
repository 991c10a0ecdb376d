"""The runner as a program embeds it: both entry points, and what a bug in a call leaves behind."""

import asyncio
from datetime import UTC, datetime

import pytest
from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.fn import FunctionRunner
from tests.support.watch import watched

ENTRY_POINTS = {
    "run": lambda runner, req: runner.run(req),
    "RunFunction": lambda runner, req: asyncio.run(runner.RunFunction(req, None)),
}


def fail(*_):
    raise ValueError("planted-password")


@pytest.fixture
def req():
    """The call of a new database that generates its password, with a resource from an earlier step."""
    last = watched("aws-rds").step().reconciliation.calls[-1].request
    last.meta.tag = "a-tag"
    last.desired.resources["earlier"].resource.update({"apiVersion": "v1", "kind": "ConfigMap"})
    return last


@pytest.mark.parametrize("call", ENTRY_POINTS.values(), ids=ENTRY_POINTS)
@pytest.mark.parametrize("broken", ["clock", "new_password"])
def test_a_bug_is_fatal_keeps_what_earlier_steps_composed_and_shows_no_password(req, call, broken):
    outcomes = []

    rsp = call(FunctionRunner(on_outcome=outcomes.append, **{broken: fail}), req)

    assert [result.severity for result in rsp.results] == [fnv1.SEVERITY_FATAL]
    assert (rsp.meta.tag, rsp.desired) == ("a-tag", req.desired)
    [outcome] = outcomes
    assert outcome.crash.startswith("ValueError at fn.py:")
    assert "planted-password" not in f"{rsp}{outcome}"


def test_both_entry_points_give_the_same_response(req):
    runner = FunctionRunner(clock=lambda: datetime(2030, 1, 1, tzinfo=UTC), new_password=lambda _: "Planted-1-password")

    blocking, awaited = (call(runner, req) for call in ENTRY_POINTS.values())

    assert {"earlier", "server"} <= set(blocking.desired.resources)
    assert awaited == blocking


@pytest.mark.parametrize("call", ENTRY_POINTS.values(), ids=ENTRY_POINTS)
def test_a_resource_that_nests_too_deeply_is_refused(req, call):
    struct = req.observed.composite.resource
    for _ in range(40):
        struct = struct.get_or_create_struct("inner")
    outcomes = []

    rsp = call(FunctionRunner(on_outcome=outcomes.append), req)

    assert [(each.severity, each.reason) for each in rsp.results] == [(fnv1.SEVERITY_FATAL, "UndecodableRequest")]
    assert [each.reasons for each in outcomes] == [("UndecodableRequest",)]

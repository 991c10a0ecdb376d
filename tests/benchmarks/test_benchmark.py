"""The benchmark measures what it says it does. Nothing here is timed."""

import subprocess
import sys

import pytest
from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from benchmarks import calls, fleet, largest, peers, realism, servers, workloads
from function.fn import FunctionRunner
from function.sandbox.structs import from_struct
from tests.support import tools

run = FunctionRunner().run


@pytest.fixture(scope="module")
def life():
    return workloads.life()


def test_a_converged_reconcile_is_one_call_and_an_available_server_is_published_at_once(life):
    assert (life.calls_per_converged_reconcile, life.reconciles_to_publish) == (1, 1)


@pytest.mark.parametrize("example", workloads.EXAMPLES)
def test_what_a_real_cluster_adds_to_a_request_leaves_the_response_as_it_is(example):
    world = workloads.start_example(example)
    call = workloads.until_green(world).reconciliation.calls[-1]
    rich = realism.enrich(call.request)
    assert rich.ByteSize() > 1.5 * call.request.ByteSize()
    assert world.function(rich) == call.response


def test_a_provider_resource_has_the_status_fields_that_the_simulation_leaves_out(life):
    server = from_struct(life.steady.observed.resources["server"].resource)
    reported = server["status"]["atProvider"]
    assert (reported["timezone"], reported["networkType"], reported["status"]) == ("", "IPV4", "available")
    [of_status] = [each for each in server["metadata"]["managedFields"] if each.get("subresource") == "status"]
    assert of_status["fieldsV1"]["f:status"]["f:atProvider"].keys() == {".", *(f"f:{name}" for name in reported)}


def test_the_largest_xr_has_both_logins_of_each_user_and_the_parameters_of_each_replica():
    keys = set(largest.at_every_limit(users=1).observed.resources)
    assert {"sql-login-user0", "sql-login-user0_b", "replica-1"} <= keys
    assert sum(key.endswith("app.setting_0") for key in keys) == 2


def test_the_xrs_of_a_fleet_are_distinct_and_converged(life):
    many = fleet.Fleet(life.steady)
    requests = [fnv1.RunFunctionRequest.FromString(many.request(number)) for number in (0, 1, 9999)]
    for key in ("endpoint", "password"):
        assert len({fleet.published_by(req)[key] for req in requests}) == 3
    for req in requests:
        rsp = run(req)
        assert not rsp.HasField("requirements")
        assert {each.status for each in rsp.conditions} == {fnv1.STATUS_CONDITION_TRUE}
        assert set(rsp.desired.resources) == set(req.observed.resources)
        for key, resource in peers.desired(rsp).items():
            assert resource.get("data") == from_struct(req.observed.resources[key].resource).get("data")


def test_a_peer_that_composes_something_else_is_noticed(life):
    ours, theirs = run(life.steady), run(life.steady)
    assert peers.differences(theirs, ours) == []
    theirs.desired.resources["server"].resource["spec"]["forProvider"]["port"] = 1
    del theirs.desired.resources["record"]
    assert peers.differences(theirs, ours) == ["record", "server"]


@pytest.mark.parametrize("name", calls.GO_PEERS)
def test_a_go_function_composes_what_we_do_for_another_xr(life, name, tmp_path):
    theirs = fleet.Fleet(life.steady, calls.GO_PEERS[name](peers.outline(life.steady, run(life.steady))))
    ours = run(fnv1.RunFunctionRequest.FromString(fleet.Fleet(life.steady).request(7)))
    with servers.serving_go(name, tmp_path) as server:
        assert peers.differences(server.answer(theirs.request(7)), ours) == []


def smoke_run(*parts):
    """Return each part's table rows, by their first cell."""
    command = [sys.executable, "-m", "benchmarks", "--smoke", *parts]
    done = subprocess.run(command, cwd=tools.REPOSITORY, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    sections = (each.splitlines() for each in done.stdout.split("\n## ")[1:])
    return {name: dict(cells(line) for line in lines if line.startswith("| ")) for name, *lines in sections}


def cells(row):
    first, *others = (cell.strip() for cell in row.split("|")[1:-1])
    return first, others


def test_a_smoke_run_prints_the_tables_of_every_part_that_needs_no_cluster():
    tools.crd_folder()
    rows = smoke_run()
    assert all("Measure" in list(each)[:-1] for each in rows.values())
    assert list(rows) == ["calls", "backends", "limits", "growth", "fleets", "memory", "start", "lookups", "validate"]
    assert {f"`{name}`" for name in workloads.EXAMPLES} <= set(rows["backends"])
    assert "CPU ms for each further user and database, from 1 to 2" in rows["limits"]


def test_a_smoke_run_counts_reconciles_under_real_crossplane():
    tools.hand_built("FUNCTION_DATABASE_CROSSPLANE", "crossplane")
    rows = smoke_run("crossplane")["crossplane"]
    for counted in ("Reconciles", "Function calls", "API requests by Crossplane"):
        assert all(int(cell.replace(",", "")) > 1 for cell in rows[counted])
    assert len(rows["Circuit breakers opened, in all"]) == 3

"""The benchmark measures what it says it does. Nothing here is timed."""

import subprocess
import sys

import pytest
import yaml
from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from benchmarks import fleet, peers, servers, workloads
from function.fn import FunctionRunner
from function.sandbox.structs import from_struct
from tests.support import tools

run = FunctionRunner().run


@pytest.fixture(scope="module")
def life():
    return workloads.life()


def test_a_converged_reconcile_is_one_call_and_an_available_server_is_published_at_once(life):
    assert (life.calls_per_converged_reconcile, life.reconciles_to_publish) == (1, 1)


def test_each_provider_resource_has_every_status_field_of_its_crd(life):
    managed = [from_struct(each.resource) for each in life.steady.observed.resources.values()]
    managed = [each for each in managed if each["kind"] != "Secret"]
    assert len(managed) == 5
    for resource in managed:
        group, version = resource["apiVersion"].split("/")
        text = (tools.crd_folder() / "aws" / f"{group}_{resource['kind'].lower()}s.yaml").read_text()
        [schema] = [
            each["schema"] for each in yaml.load(text, yaml.CSafeLoader)["spec"]["versions"] if each["name"] == version
        ]
        fields = schema["openAPIV3Schema"]["properties"]["status"]["properties"]["atProvider"]["properties"]
        assert resource["status"]["atProvider"].keys() == fields.keys()
        assert resource["metadata"]["managedFields"]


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


@pytest.mark.parametrize(
    ("name", "write"),
    [("function-go-templating", peers.go_templating), ("function-patch-and-transform", peers.patch_and_transform)],
)
def test_a_go_function_composes_what_we_do_for_another_xr(life, name, write, tmp_path):
    theirs = fleet.Fleet(life.steady, write(peers.outline(life.steady, run(life.steady))))
    ours = run(fnv1.RunFunctionRequest.FromString(fleet.Fleet(life.steady).request(7)))
    with servers.serving_go(name, tmp_path) as server:
        assert peers.differences(server.answer(theirs.request(7)), ours) == []


def test_a_smoke_run_reports_every_target_that_needs_no_peer():
    command = [sys.executable, "-m", "benchmarks", "--smoke"]
    done = subprocess.run(command, cwd=tools.REPOSITORY, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert sum(line.endswith(("| met |", "| missed |")) for line in done.stdout.splitlines()) == 12

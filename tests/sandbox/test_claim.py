"""Claims, v1-style XRs and the two Secrets that Crossplane writes for them."""

import pytest
from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.sandbox.faults import Faults
from function.sandbox.simulation import Simulation, SimulationError
from tests.support.toy import Scripted, composition, manifest, secret

SPEC = {"size": 1, "writeConnectionSecretToRef": {"name": "db-conn"}}
COMPOSITION = composition("XApp", writeConnectionSecretsToNamespace="system")


def xrd(**fields):
    spec = {"group": "example.org", "names": {"kind": "XApp"}, **fields}
    return manifest("CompositeResourceDefinition", "xapps", None, "apiextensions.crossplane.io/v1", spec=spec)


@pytest.fixture
def function():
    function = Scripted(record=secret("record", "system"))
    function.details = {"password": b"one", "port": b"5432"}
    return function


def world(function, *objects, kind="AppClaim"):
    return Simulation(
        function, manifest(kind, "orders", "team-a", spec=SPEC), COMPOSITION, objects=objects, providers=()
    )


def test_the_xr_gets_the_claims_spec_but_a_secret_reference_of_its_own(function):
    simulation = world(function)
    simulation.step()
    xr = simulation.xr()
    assert xr["spec"]["writeConnectionSecretToRef"] == {"name": xr["metadata"]["uid"], "namespace": "system"}
    assert (xr["spec"]["size"], xr["spec"]["claimRef"]["namespace"]) == (1, "team-a")
    assert simulation.resources()["record"]["metadata"]["labels"]["crossplane.io/claim-name"] == "orders"

    simulation.edit({"spec": {"size": None}})
    assert simulation.converge()[-1].writes == 0
    assert "size" not in simulation.xr()["spec"]


def test_the_claims_secret_is_copied_only_while_the_xr_is_ready(function):
    function.ready = False
    simulation = world(function)
    assert simulation.converge()[-1].secret is None
    assert function.observed.composite.connection_details == function.details

    function.ready = True
    assert simulation.step().secret == {"password": "one", "port": "5432"}

    function.ready, function.details = False, {"password": b"two"}
    assert simulation.step().secret["password"] == "one"


def test_a_key_never_leaves_the_xrs_secret_and_omitting_it_churns(function):
    simulation = world(function)
    simulation.converge()
    function.details = {"password": b"two"}
    assert simulation.step().secret == {"password": "two", "port": "5432"}
    assert simulation.step().writes > 0


def test_a_stopped_pass_publishes_nothing(function):
    simulation = world(function)
    simulation.step(Faults(stop_after=1))
    assert simulation.secret(simulation.xr()["metadata"]["uid"], "system") is None


def test_the_xrd_names_the_claim_and_filters_keys(function):
    with pytest.raises(SimulationError, match="give its XRD"):
        world(function, kind="App")
    simulation = world(function, xrd(claimNames={"kind": "App"}, connectionSecretKeys=["port"]), kind="App")
    assert simulation.step().secret == {"port": "5432"}


def test_status_and_targeted_conditions_reach_the_claim(function):
    function.status = {"endpoint": "a"}
    function.extra.conditions.add(type="Both", reason="R", target=fnv1.TARGET_COMPOSITE_AND_CLAIM)
    function.extra.conditions.add(type="Private", reason="R")
    simulation = world(function)
    simulation.step()
    assert set(simulation.conditions()) == {"Synced", "Ready", "Both"}
    assert simulation.cluster.get(simulation.main)["status"]["endpoint"] == "a"


def test_a_foreign_secret_is_left_alone(function):
    simulation = world(function, secret("db-conn", stringData={"mine": "yes"}))
    assert simulation.converge()[-1].secret is None
    assert simulation.secret("db-conn") == {"mine": "yes"}
    assert "refusing to modify Secret team-a/db-conn" in simulation.conditions()["Synced"].message


def test_a_restored_claim_finds_its_xr_and_secrets_again(function):
    simulation = world(function)
    simulation.converge()
    before = simulation.xr()["metadata"]
    simulation.restore()
    assert "status" not in simulation.xr()
    assert "ownerReferences" not in simulation.resources()["record"]["metadata"]

    assert simulation.step().created == []
    after = simulation.xr()["metadata"]
    assert (after["name"], after["uid"] == before["uid"]) == (before["name"], False)
    assert function.observed.composite.connection_details == function.details
    assert simulation.resources()["record"]["metadata"]["ownerReferences"][0]["uid"] == after["uid"]


def test_deleting_the_claim_leaves_nothing(function):
    simulation = world(function)
    simulation.converge()
    simulation.delete()
    simulation.converge()
    assert [ref.kind for ref in simulation.cluster.objects()] == ["Composition"]


def test_a_restored_claim_is_stuck_until_the_xrs_details_differ_from_its_secret(function):
    simulation = world(function)
    simulation.converge()
    simulation.restore()
    simulation.converge()
    assert "cannot propagate connection details" in simulation.conditions()["Synced"].message

    del function.details["port"]
    simulation.step()
    assert simulation.conditions()["Ready"].status == "True"
    assert simulation.published() == {"password": "one", "port": "5432"}

    simulation.delete()
    simulation.converge()
    assert simulation.secret("db-conn"), "the claim's own Secret did not change, so it never got an owner"

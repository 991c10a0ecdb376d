"""The XR reconciler, against the rules that Crossplane's source states."""

import pytest
from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.sandbox.faults import Faults
from function.sandbox.kube import Ref
from function.sandbox.objects import controller_reference
from function.sandbox.simulation import Simulation
from function.sandbox.structs import from_struct
from tests.support.toy import API, Scripted, composition, manifest, secret, step

XR = manifest("App", "orders", "team-a", spec={"size": 1})
SERVER = manifest("Server", "server", spec={"port": 5432})
SERVER_REF = Ref(API, "Server", "server", "team-a")
SCHEMA = {"type": "object", "properties": {"spec": {"type": "object"}}}


def world(function, *steps, **options):
    return Simulation(function, XR, composition("App", *steps), providers=(), **options)


def crd(kind, scope="Namespaced", schema=SCHEMA):
    versions = [{"name": "v1", "schema": {"openAPIV3Schema": schema}}]
    spec = {"group": "example.org", "scope": scope, "names": {"kind": kind}, "versions": versions}
    return manifest("CustomResourceDefinition", kind.lower(), None, "apiextensions.k8s.io/v1", spec=spec)


def test_a_resource_is_tied_to_its_xr_and_then_left_alone():
    simulation = world(Scripted(server=SERVER))
    assert simulation.step().created == [SERVER_REF]

    server = simulation.resources()["server"]
    assert server["metadata"]["labels"] == {"crossplane.io/composite": "orders"}
    assert server["metadata"]["ownerReferences"] == [controller_reference(simulation.xr())]
    assert type(server["spec"]["port"]) is int
    assert simulation.xr()["spec"]["crossplane"]["resourceRefs"] == [
        {"apiVersion": API, "kind": "Server", "name": "server"}
    ]
    assert simulation.step().writes == 0


def test_an_observed_resource_keeps_its_name_and_an_omitted_one_is_deleted():
    function = Scripted(server=SERVER)
    simulation = world(function)
    simulation.step()

    function.resources = {"server": manifest("Server", "renamed")}
    assert simulation.step().created == []

    function.resources = {}
    done = simulation.step()
    assert (done.reconciliation.dropped, done.deleted) == ({"server": SERVER_REF}, [SERVER_REF])


def test_status_that_is_no_longer_sent_is_removed():
    function = Scripted()
    simulation = world(function)
    function.status = {"connection": {"missing": ["port"], "endpoint": "a"}}
    simulation.step()
    function.status = {"connection": {"endpoint": "a"}}
    assert simulation.step().status["connection"] == {"endpoint": "a"}


@pytest.mark.parametrize(
    ("resources_ready", "override", "status", "message"),
    [
        (True, fnv1.READY_UNSPECIFIED, "True", ""),
        (False, fnv1.READY_UNSPECIFIED, "False", "Unready resources: server"),
        (False, fnv1.READY_TRUE, "True", ""),
        (True, fnv1.READY_FALSE, "False", ""),
    ],
)
def test_readiness(resources_ready, override, status, message):
    function = Scripted(server=SERVER)
    function.ready, function.extra.desired.composite.ready = resources_ready, override
    function.extra.conditions.add(type="Ready", status=fnv1.STATUS_CONDITION_UNKNOWN, reason="Ignored")
    ready = world(function).step().conditions["Ready"]
    assert (ready.status, ready.message) == (status, message)


def test_a_fatal_result_applies_nothing_and_clouds_the_conditions_it_omits():
    function = Scripted(server=SERVER)
    function.extra.conditions.add(type="Old", status=fnv1.STATUS_CONDITION_TRUE, reason="Fine")
    simulation = world(function)
    simulation.step()

    function.resources, function.extra = {}, fnv1.RunFunctionResponse()
    function.extra.conditions.add(type="New", status=fnv1.STATUS_CONDITION_FALSE, reason="Broken")
    function.extra.results.add(severity=fnv1.SEVERITY_FATAL, message="no engine")
    done = simulation.step()

    assert (done.deleted, done.reconciliation.fatal) == ([], "no engine")
    assert {name: done.conditions[name].reason for name in ("Old", "New", "Ready", "Synced")} == {
        "Old": "FatalError",
        "New": "Broken",
        "Ready": "Available",
        "Synced": "ReconcileError",
    }


def test_an_uncontrolled_secret_is_taken_over_but_a_controlled_one_is_not():
    other = {"ownerReferences": [{"uid": "other", "controller": True}]}
    function = Scripted(free=secret("free", stringData={"b": "2"}), taken=secret("taken", stringData={"b": "2"}))
    simulation = world(
        function,
        objects=[secret("free", stringData={"a": "1"}), secret("taken", metadata=other, stringData={"a": "1"})],
    )
    done = simulation.converge()[-1]
    assert (simulation.secret("free"), simulation.secret("taken")) == ({"a": "1", "b": "2"}, {"a": "1"})
    assert set(function.observed.resources) == {"free"}
    assert done.conditions["Synced"].message == "Unsynced resources: taken"


@pytest.mark.parametrize(
    ("desired", "message"),
    [
        (manifest("Server", "Not_A_Name"), "invalid name"),
        (manifest("Global", "a"), "cluster scoped"),
        ({"spec": {}}, "needs apiVersion and kind"),
    ],
)
def test_a_resource_that_cannot_be_composed_ends_the_pass(desired, message):
    done = world(Scripted(bad=desired, server=SERVER), objects=[crd("Global", "Cluster")]).step()
    assert message in done.conditions["Synced"].message
    assert done.created == []


def test_required_resources_arrive_on_the_second_call():
    function = Scripted()
    asked = function.extra.requirements.resources
    for key, name in (("named", "a"), ("absent", "nope")):
        asked[key].CopyFrom(fnv1.ResourceSelector(api_version="v1", kind="Secret", namespace="team-a", match_name=name))
    asked["labelled"].CopyFrom(
        fnv1.ResourceSelector(api_version="v1", kind="Secret", match_labels={"labels": {"x": "y"}})
    )
    labelled = {"labels": {"x": "y"}}
    objects = [secret("c", "team-b", metadata=labelled), secret("b", metadata=labelled), secret("a")]
    world(function, objects=objects).step()

    first, second = function.requests
    assert not first.required_resources
    assert {
        key: [item.resource["metadata"]["name"] for item in found.items]
        for key, found in second.required_resources.items()
    } == {"named": ["a"], "absent": [], "labelled": ["b", "c"]}


@pytest.mark.parametrize(("remembers", "deliveries"), [(False, [0, 1, 0, 1, 0]), (True, [0, 1, 1, 1, 0])])
def test_from_v2_4_a_pass_starts_with_what_the_previous_one_required(remembers, deliveries):
    function = Scripted()
    function.extra.requirements.resources["a"].CopyFrom(
        fnv1.ResourceSelector(api_version="v1", kind="Secret", namespace="team-a", match_name="a")
    )
    simulation = world(function, objects=[secret("a")], remembers_requirements=remembers)
    simulation.step()
    simulation.step()
    function.extra.ClearField("requirements")
    for _ in range(1 + remembers):
        simulation.step()
    assert [len(req.required_resources) for req in function.requests] == deliveries


def test_requirements_that_keep_changing_fail_after_six_calls():
    def restless(req):
        rsp = fnv1.RunFunctionResponse()
        calls = req.context["calls"] + 1 if "calls" in req.context else 1
        rsp.context["calls"] = calls
        rsp.requirements.schemas[str(calls)].kind = "Server"
        return rsp

    done = world(restless).step().reconciliation
    assert len(done.calls) == 6
    assert "didn't stabilize" in done.error


@pytest.mark.parametrize("capabilities", [True, False])
def test_schemas_come_from_crds_but_not_on_v2_0(capabilities):
    function = Scripted()
    for kind in ("Server", "Unknown"):
        function.extra.requirements.schemas[kind].CopyFrom(fnv1.SchemaSelector(api_version=API, kind=kind))
    world(function, objects=[crd("Server")], capabilities=capabilities).step()

    req = function.requests[-1]
    found = {key: from_struct(schema.openapi_v3).get("properties") for key, schema in req.required_schemas.items()}
    assert found == ({"Server": SCHEMA["properties"], "Unknown": None} if capabilities else {})
    assert (fnv1.CAPABILITY_REQUIRED_SCHEMAS in req.meta.capabilities) == capabilities


def test_a_request_too_deep_for_a_server_fails_the_pass():
    deep = SCHEMA
    for _ in range(20):
        deep = {"properties": {"more": deep}}
    function = Scripted()
    function.extra.requirements.schemas["deep"].CopyFrom(fnv1.SchemaSelector(api_version=API, kind="Server"))
    assert "nested more deeply" in world(function, objects=[crd("Server", schema=deep)]).step().reconciliation.error


def test_a_step_gets_its_input_credentials_requirements_and_the_work_of_earlier_steps():
    earlier, later = Scripted(server=SERVER), Scripted()
    earlier.extra.context["zone"] = "a"
    name = {"name": "keys", "namespace": "team-a"}
    second = step(
        "later",
        input={"kind": "Input"},
        credentials=[{"name": "aws", "source": "Secret", "secretRef": name}],
        requirements={"requiredResources": [{"requirementName": "r", "apiVersion": "v1", "kind": "Secret", **name}]},
    )
    simulation = world(later, step("earlier"), second, steps={"earlier": earlier})
    assert "Secret team-a/keys not found" in simulation.step().reconciliation.error

    simulation.set_secret("keys", {"id": "1"})
    simulation.step()
    [req] = later.requests
    assert (req.input["kind"], req.context["zone"], set(req.desired.resources)) == ("Input", "a", {"server"})
    assert req.credentials["aws"].credential_data.data == {"id": b"1"}
    assert len(req.required_resources["r"].items) == 1


def test_a_paused_xr_is_not_composed_and_a_deleted_one_takes_its_resources_along():
    function = Scripted(server=SERVER)
    simulation = world(function)
    simulation.step()
    simulation.edit({"metadata": {"annotations": {"crossplane.io/paused": "true"}}})
    simulation.delete()
    assert simulation.step().conditions["Synced"].reason == "ReconcilePaused"

    simulation.edit({"metadata": {"annotations": None}})
    assert simulation.step().deleted == [Ref.to(XR), SERVER_REF]
    assert len(function.requests) == 1


def test_a_stale_xr_hides_its_resources_so_that_none_is_deleted():
    function = Scripted(server=SERVER)
    simulation = world(function)
    simulation.step()
    function.resources = {}
    assert simulation.step(Faults(stale_xr=True)).deleted == []
    assert not function.observed.resources
    assert "status" not in function.observed.composite.resource


def test_a_lagging_xr_shows_the_spec_of_the_pass_before():
    function = Scripted()
    simulation = world(function)
    simulation.converge()
    simulation.edit({"spec": {"size": 2}})
    simulation.step(Faults(lagging_xr=True))
    simulation.step()
    assert [req.observed.composite.resource["spec"]["size"] for req in function.requests[-2:]] == [1, 2]


def test_stale_and_blank_observations_spare_secrets():
    function = Scripted(server=SERVER, record=secret("record"))
    simulation = world(function)
    simulation.step()
    simulation.cluster.set_status(SERVER_REF, {"state": "old"})
    simulation.step()
    simulation.cluster.set_status(SERVER_REF, {"state": "new"})
    simulation.set_secret("record", {"a": "new"})

    simulation.step(Faults(stale_observations=True))
    assert function.observed.resources["server"].resource["status"]["state"] == "old"
    assert function.observed.resources["record"].resource["data"]["a"] == "bmV3"

    simulation.step(Faults(blank_status=True))
    assert "status" not in function.observed.resources["server"].resource


def test_a_stopped_pass_can_leave_any_subset_but_always_all_references():
    function = Scripted(**{key: secret(key) for key in "abc"})
    function.status = {"done": True}

    def applied(seed):
        simulation = world(function, seed=seed)
        done = simulation.step(Faults(stop_after=2))
        assert len(simulation.xr()["spec"]["crossplane"]["resourceRefs"]) == 3
        assert "done" not in done.status
        return "".join(ref.name for ref in done.created)

    assert {applied(seed) for seed in range(40)} == {"ab", "ac", "ba", "bc", "ca", "cb"}
    assert applied(7) == applied(7)
    assert world(function).step(Faults(apply_only={"b"})).reconciliation.applied == ["b"]

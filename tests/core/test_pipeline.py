"""Living with the platform's other steps, overrides and limits."""

import pytest
from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.cli import offline
from function.fn import FunctionRunner
from function.sandbox.faults import Faults
from function.sandbox.kube import Ref
from tests.support import examples
from tests.support.kubernetes import provider_crds
from tests.support.watch import converged, said, server_spec, watched


def override(key="server", /, **for_provider):
    return {"overrides": {key: {"spec": {"forProvider": for_provider}}}}


def test_what_earlier_steps_desired_passes_through():
    req = fnv1.RunFunctionRequest()
    req.CopyFrom(converged("aws-rds").step().reconciliation.calls[-1].request)
    req.desired.resources["bucket"].resource.update({"kind": "Bucket"})
    req.desired.composite.resource.update({"status": {"bucket": "pictures"}})
    req.context.update({"from": "earlier"})

    rsp = FunctionRunner().run(req)

    assert rsp.desired.resources["bucket"] == req.desired.resources["bucket"]
    assert rsp.desired.composite.resource["status"]["bucket"] == "pictures"
    assert rsp.desired.composite.resource["status"]["connection"]["port"] == "5432"
    del rsp.context["database.fn.crossplane.io/database"]
    assert (rsp.context, rsp.meta.tag) == (req.context, req.meta.tag)

    req.desired.resources["server"].resource.update({"kind": "Bucket"})
    assert "an earlier step composes 'server'" in FunctionRunner().run(req).results[-1].message


@pytest.mark.parametrize(("room", "is_refused"), [(20_000, False), (2_000, True)])
def test_a_response_that_crossplane_would_reject_for_its_size_names_the_cause(room, is_refused):
    req = fnv1.RunFunctionRequest()
    req.CopyFrom(converged("aws-rds").step().reconciliation.calls[-1].request)
    req.desired.resources["earlier"].resource.update({"data": "x" * (4 * 2**20 - room)})

    rsp = FunctionRunner().run(req)

    applied = next(each for each in rsp.conditions if each.type == "SpecApplied")
    assert ("Crossplane accepts 4 MiB" in applied.message) is is_refused
    assert any(each.severity == fnv1.SEVERITY_FATAL for each in rsp.results) is is_refused
    assert rsp.ByteSize() <= 4 * 2**20


def test_the_first_pass_composes_the_server_paused_until_its_password_is_stored():
    simulation = watched("aws-rds")

    paused = []
    for faults in (Faults(apply_only=["server"]), Faults(), Faults()):
        simulation.step(faults)
        paused.append(simulation.resources()["server"]["metadata"]["annotations"].get("crossplane.io/paused"))

    assert paused == ["true", "true", None]


def test_an_override_is_merged_and_null_removes():
    simulation = converged("aws-rds")
    assert "copyTagsToSnapshot" in server_spec(simulation)["forProvider"]
    composition = simulation.cluster.get(next(ref for ref in simulation.cluster.objects() if ref.kind == "Composition"))
    composition["spec"]["pipeline"][-1]["input"] |= override(
        maintenanceWindow="sun:05:00-sun:06:00", copyTagsToSnapshot=None
    )
    simulation.edit({"spec": composition["spec"]}, of=Ref.to(composition))

    simulation.converge()

    wanted = server_spec(simulation)["forProvider"]
    assert (wanted["maintenanceWindow"], "copyTagsToSnapshot" in wanted) == ("sun:05:00-sun:06:00", False)


@pytest.mark.parametrize("capabilities", [True, False], ids=["schemas", "CRDs"])
def test_an_override_that_the_crd_lacks_is_reported_and_asked_about_once(capabilities):
    crds = [crd for crd in provider_crds("aws") if crd["metadata"]["name"] == "instances.rds.aws.m.upbound.io"]
    settings = override(maxAllocatedStorage=300, maxAlocatedStorage=300)
    simulation = converged("aws-rds", settings=settings, objects=crds, capabilities=capabilities)

    assert (
        "Settings.overrides.server.spec.forProvider.maxAlocatedStorage: the installed Instance has no"
        in said(simulation, "SpecApplied")[2]
    )
    assert {"maxAllocatedStorage", "maxAlocatedStorage"} & server_spec(simulation)["forProvider"].keys() == {
        "maxAllocatedStorage"
    }
    assert len(simulation.step().reconciliation.calls) == 1


@pytest.mark.parametrize("change", [override(storageEncrypted=False), {"aws": {"storageEncrypted": False}}])
def test_encryption_cannot_be_changed(change):
    simulation = converged("aws-rds")

    simulation.edit_input(change)
    simulation.converge()

    assert server_spec(simulation)["forProvider"]["storageEncrypted"] is True
    assert said(simulation, "SpecApplied")[1] == "EditHeldBack"


@pytest.mark.parametrize(
    ("backend", "key", "field", "value", "reason"),
    [
        ("aws-rds", "server", "kmsKeyId", "other", "would replace the resource"),
        ("aws-rds", "server", "identifier", "other", "would change the server's address"),
        ("gcp-cloudsql", "server", "restoreBackupContext", {"backupRunId": 1}, "would overwrite the data"),
        ("azure", "database", "collation", "C", "would replace the resource"),
        ("azure", "database", "serverName", "other", "would replace the resource on MySQL"),
    ],
)
def test_an_override_that_is_held_back_is_given_its_true_reason(backend, key, field, value, reason):
    simulation = converged(backend)
    before = simulation.resources()[key]["spec"]

    simulation.edit_input(override(key, **{field: value}))
    simulation.converge()

    assert simulation.resources()[key]["spec"] == before
    assert f"{key}: spec.forProvider.{field}: changing it {reason}, so " in said(simulation, "SpecApplied")[2]


def test_an_override_may_leave_a_guarded_field_to_a_reference():
    reference = {"name": converged("azure").resources()["server"]["metadata"]["name"]}
    composition = examples.composition("azure")
    composition["spec"]["pipeline"][-1]["input"] |= override("database", serverName=None, serverNameRef=reference)
    simulation = offline.simulation(examples.xr("azure"), composition)
    simulation.converge()
    # A real API server records who set each field. The simulated one does not.
    ours = {"f:spec": {"f:forProvider": {"f:resourceGroupName": {}, "f:serverNameRef": {}}}}
    managers = [{"manager": "apiextensions.crossplane.io/composed/1", "fieldsV1": ours}]
    simulation.cluster.patch(Ref.to(simulation.resources()["database"]), {"metadata": {"managedFields": managers}})
    simulation.converge()

    server, database = (simulation.resources()[key] for key in ("server", "database"))
    assert database["spec"]["forProvider"]["serverName"] == server["status"]["atProvider"]["id"].rpartition("/")[2]
    assert said(simulation, "SpecApplied")[0] == "True"


def test_an_override_that_kept_a_part_from_being_created_can_be_corrected():
    simulation = watched("azure", settings=override("database", collation=""))
    simulation.converge()
    assert "charset and collation" in said(simulation, "SpecApplied")[2]

    simulation.edit_input(override("database", collation="C"))
    simulation.converge()

    assert simulation.resources()["database"]["status"]["atProvider"]["collation"] == "C"
    assert said(simulation, "SpecApplied")[0] == "True"


def test_a_server_that_has_lost_our_annotations_keeps_its_password_and_immutable_fields():
    simulation = converged("aws-rds", spec={"credentials": {"rotation": {"token": "1"}}})
    server = simulation.resources()["server"]
    ours = [name for name in server["metadata"]["annotations"] if name.endswith(("/applied", "/memory"))]
    simulation.cluster.patch(Ref.to(server), {"metadata": {"annotations": dict.fromkeys(ours)}})
    simulation.edit({"spec": {"database": "another"}})

    simulation.step(Faults(delete_private_secrets=True))
    simulation.converge()

    assert server_spec(simulation)["forProvider"]["dbName"] == "app"
    assert said(simulation, "SpecApplied")[1] == "EditHeldBack"
    assert (simulation.published()["database"], simulation.login_works()) == ("app", True)


def test_a_tighter_limit_leaves_what_exists_alone():
    simulation = converged("aws-rds", spec={"storageGB": 100})

    simulation.edit_input({"limits": {"maxStorageGB": 50}})
    simulation.edit({"spec": {"size": "large"}})
    simulation.converge()
    assert said(simulation, "SpecApplied")[0] == "True"

    simulation.edit({"spec": {"storageGB": 200}})
    simulation.converge()
    assert "spec.storageGB: 200 is out of range; use 20 to 50" in said(simulation, "SpecApplied")[2]

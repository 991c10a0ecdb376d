import pytest

from function.sandbox.objects import controller_reference, controller_uid, secret_ref
from function.sandbox.providers.alibaba import Alibaba
from function.sandbox.providers.aws import Aws
from function.sandbox.providers.managed import CONNECTION_SECRET_TYPE
from tests.support.clouds import (
    ALIBABA,
    ALIBABA_INSTANCE,
    EC2,
    NAMESPACE,
    NO_LATE_INIT,
    RDS,
    RDS_INSTANCE,
    REGION,
    Bench,
)

DETAILS = secret_ref("db-details", NAMESPACE)


@pytest.fixture
def bench():
    return Bench(Aws)


def test_a_paused_resource_is_left_alone_until_the_annotation_goes(bench):
    ref = bench.add(RDS, "Instance", "db", RDS_INSTANCE)
    bench.kube.patch(ref, {"metadata": {"annotations": {"crossplane.io/paused": "true"}}})
    bench.settle(poll=True)
    assert bench.condition(ref, "Synced")["reason"] == "ReconcilePaused"
    assert (bench.provider.records, bench.kube.get(DETAILS)) == ([], None)
    bench.kube.patch(ref, {"metadata": {"annotations": {"crossplane.io/paused": None}}})
    bench.settle()
    assert bench.ready(ref)


@pytest.mark.parametrize(
    ("policies", "complaint"),
    [
        (["Observe", "Update", "Delete"], "not supported"),
        (["Create"], "not supported"),
        (["Observe"], "does not exist"),
    ],
)
def test_policies_that_cannot_create(bench, policies, complaint):
    ref = bench.add(RDS, "Instance", "db", RDS_INSTANCE, managementPolicies=policies)
    bench.settle()
    assert complaint in bench.error(ref)
    assert bench.provider.records == []


@pytest.mark.parametrize(
    ("spec", "kept"),
    [
        ({}, False),
        ({"deletionPolicy": "Orphan"}, True),
        ({"managementPolicies": ["Observe", "Create", "Update"]}, True),
        ({"deletionPolicy": "Orphan", "managementPolicies": NO_LATE_INIT}, False),
    ],
)
def test_who_keeps_the_server_on_deletion(bench, spec, kept):
    ref = bench.add("rds.aws.upbound.io/v1beta3", "Instance", "db", RDS_INSTANCE, **spec)
    bench.settle()
    bench.delete(ref)
    assert (bench.kube.get(ref), bench.kube.get(DETAILS)) == (None, None)
    assert bool(bench.provider.cloud_servers()) == kept
    assert bool(bench.provider.destroyed) != kept


@pytest.mark.parametrize(
    ("secret_type", "owned", "complaint"),
    [
        ("Opaque", False, "uncontrolled"),
        (CONNECTION_SECRET_TYPE, True, "not controlled"),
        (CONNECTION_SECRET_TYPE, False, ""),
    ],
)
def test_a_secret_in_the_way(bench, secret_type, owned, complaint):
    owners = [controller_reference(bench.kube.get(secret_ref("login", NAMESPACE)))] if owned else []
    metadata = {"name": DETAILS.name, "namespace": NAMESPACE, "ownerReferences": owners}
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "type": secret_type}
    bench.kube.create(secret | {"stringData": {"theirs": "kept"}})
    ref = bench.add(RDS, "Instance", "db", RDS_INSTANCE)
    bench.settle()
    assert complaint in bench.error(ref)
    assert bench.details(ref)["theirs"] == "kept"
    taken_over = controller_uid(bench.kube.get(DETAILS)) == bench.kube.get(ref)["metadata"]["uid"]
    assert taken_over == bench.ready(ref) == (not complaint)


def test_a_label_wakes_the_provider_and_a_secret_does_not(bench):
    ref = bench.add(RDS, "Instance", "db", RDS_INSTANCE)
    bench.settle()
    bench.kube.delete(DETAILS)
    bench.settle()
    assert bench.kube.get(DETAILS) is None
    bench.kube.patch(ref, {"metadata": {"labels": {"wake": "up"}}})
    bench.settle()
    assert bench.kube.get(DETAILS)["type"] == CONNECTION_SECRET_TYPE


def test_a_selector_waits_for_a_match_with_the_same_labels_and_controller(bench):
    owners = [controller_reference(bench.kube.get(secret_ref("login", NAMESPACE)))]
    selector = {"matchControllerRef": True, "matchLabels": {"use": "db"}}
    ref = bench.add(RDS, "Instance", "db", RDS_INSTANCE | {"vpcSecurityGroupIdSelector": selector})
    stranger, unlabelled = (bench.add(EC2, "SecurityGroup", name, REGION | {"name": name}) for name in "ab")
    bench.kube.patch(stranger, {"metadata": {"labels": {"use": "db"}}})
    for each in (ref, unlabelled):
        bench.kube.patch(each, {"metadata": {"ownerReferences": owners}})
    bench.settle()
    assert "no resources matched selector" in bench.error(ref)
    bench.kube.patch(unlabelled, {"metadata": {"labels": {"use": "db"}}})
    bench.settle()
    assert bench.observed(ref)["vpcSecurityGroupIds"] == [bench.observed(unlabelled)["id"]]


def test_late_initialization_pins_fields_and_saves_an_assigned_name(bench):
    ref = bench.add(RDS, "Instance", "db", RDS_INSTANCE)
    bench.settle()
    resource = bench.kube.get(ref)
    assert resource["spec"]["forProvider"]["port"] == 5432
    assert resource["metadata"]["annotations"]["crossplane.io/external-name"] == bench.observed(ref)["id"]


def test_without_late_initialization_a_restart_loses_an_assigned_name(bench):
    ref = bench.add(EC2, "SecurityGroup", "guard", REGION | {"name": "guard"}, managementPolicies=NO_LATE_INIT)
    bench.settle()
    bench.provider.restart()
    bench.settle()
    assert "InvalidGroup.Duplicate" in bench.error(ref)


def test_a_restored_connection_secret_gets_its_owner_back_when_it_holds_more_than_is_told():
    bench = Bench(Alibaba)
    ref = bench.add(ALIBABA, "RDSInstance", "db", ALIBABA_INSTANCE)
    bench.settle()
    bench.kube.patch(DETAILS, {"metadata": {"ownerReferences": None}})
    bench.settle(poll=True)
    assert controller_uid(bench.kube.get(DETAILS)) == bench.kube.get(ref)["metadata"]["uid"]

"""Databases in a network that the platform looks after."""

import pytest

from function.sandbox.faults import Faults
from tests.support import platforms
from tests.support.existing import RESTORE, after, beside_old_server, engine_spec, in_cloud, rotate
from tests.support.platforms import edit_settings, is_clean, refusal
from tests.support.watch import converged, provider_of, said

OWN = {
    "vpcId": "vpc-0123456789abcdef0",
    "subnetIds": ["subnet-0123456789abcdef0", "subnet-0123456789abcdef1"],
    "allowedCIDRs": ["10.0.0.0/16"],
}
THEIRS = dict.fromkeys(OWN) | {"subnetGroupName": "shared", "securityGroupIds": ["sg-1", "sg-2"]}
BACK = dict.fromkeys(THEIRS) | OWN
GROUPS = ("SubnetGroup", "SecurityGroup", "SecurityGroupIngressRule")
aws = pytest.mark.parametrize(("backend", "scope"), [("aws-rds", "namespaced"), ("aws-aurora", "claim")])
engines = pytest.mark.parametrize("engine", ["postgres", "mysql"])


def made(simulation):
    return [record.kind for record in provider_of(simulation).records if record.kind in GROUPS]


def placed(simulation):
    """The subnet group and security groups of everything that RDS runs."""
    servers = [each.fields for each in provider_of(simulation).records if each.kind in ("Instance", "Cluster")]
    return [(each["dbSubnetGroupName"], each.get("vpcSecurityGroupIds")) for each in servers]


@aws
def test_the_server_and_its_replicas_are_in_the_platforms_groups_and_none_is_made(backend, scope):
    simulation = converged(backend, scope, spec={"readReplicas": 1}, settings={"aws": THEIRS})
    servers = 2 if backend == "aws-rds" else 1
    assert is_clean(simulation)
    assert (made(simulation), placed(simulation)) == ([], [("shared", ["sg-1", "sg-2"])] * servers)

    simulation.edit_input({"aws": {"securityGroupIds": ["sg-2"]}})
    for done in simulation.run():
        assert done.conditions["SpecApplied"].status != "True" or placed(simulation) == [("shared", ["sg-2"])] * servers
    assert is_clean(simulation)


@aws
def test_a_restored_copy_is_in_the_platforms_groups(backend, scope):
    simulation, _ = beside_old_server(backend, "postgres", RESTORE, scope, {"aws": THEIRS}, storageEncrypted=True)
    simulation.converge()
    assert is_clean(simulation)
    assert (made(simulation), placed(simulation)[-1]) == ([], ("shared", ["sg-1", "sg-2"]))


@pytest.mark.parametrize(
    ("section", "kinds"),
    [
        ({"subnetIds": None, "subnetGroupName": "shared"}, GROUPS[1:]),
        ({"vpcId": None, "allowedCIDRs": None, "securityGroupIds": ["sg-1"]}, GROUPS[:1]),
    ],
)
def test_one_kind_of_group_can_be_the_platforms_alone(section, kinds):
    simulation = converged("aws-rds", settings={"aws": section})
    assert is_clean(simulation)
    assert sorted(made(simulation)) == sorted(kinds)


@aws
@pytest.mark.parametrize(("first", "then"), [(BACK, THEIRS), (THEIRS, BACK)], ids=["to theirs", "to its own"])
def test_a_database_stays_in_its_groups_when_settings_switch(backend, scope, first, then):
    simulation = converged(backend, scope, settings={"aws": first})
    cloud = provider_of(simulation)
    before = list(cloud.records), placed(simulation), list(cloud.updates)

    edit_settings(simulation, {"aws": then})
    for faults in (Faults(blank_status=True), Faults(stale_xr=True)):
        simulation.step(faults)
        simulation.converge()
    status, reason, message = said(simulation, "SpecApplied")
    assert (status, reason) == ("False", "EditHeldBack")
    assert "Settings.aws.subnetGroupName" in message
    assert "Settings.aws.securityGroupIds" in message
    assert (cloud.records, placed(simulation), cloud.updates) == before
    rotate(simulation)

    edit_settings(simulation, {"aws": first})
    assert is_clean(simulation)
    assert cloud.records == before[0]


def test_groups_that_are_kept_still_follow_the_deletion_policy():
    simulation = converged("aws-rds")
    edit_settings(simulation, {"aws": THEIRS})
    after(simulation, {"deletionPolicy": "Orphan"})
    kept = [each for each in simulation.resources().values() if each["kind"] in GROUPS]
    assert ["Delete" in each["spec"]["managementPolicies"] for each in kept] == [False] * 3


def test_another_subnet_group_is_held_back():
    simulation = converged("aws-aurora", settings={"aws": THEIRS})
    edit_settings(simulation, {"aws": {"subnetGroupName": "other"}})
    assert "stays in the subnet group shared" in said(simulation, "SpecApplied")[2]
    assert in_cloud(simulation)["dbSubnetGroupName"] == "shared"


def test_a_server_that_overrides_put_into_the_platforms_groups_loses_its_unused_ones():
    fields = {"dbSubnetGroupName": "shared", "vpcSecurityGroupIds": ["sg-2", "sg-1"]}
    simulation, cloud = beside_old_server("aws-rds", "postgres", {}, dbSubnetGroupName="shared")
    simulation.edit_input({"overrides": {"server": {"spec": {"forProvider": fields}}}})
    simulation.converge()
    assert sorted(made(simulation)) == sorted(GROUPS)

    edit_settings(simulation, {"aws": THEIRS, "overrides": None})
    assert is_clean(simulation)
    assert (made(simulation), cloud.updates) == ([], [])


@pytest.mark.parametrize(
    ("backend", "settings", "words"),
    [
        ("aws-rds", {"aws": {"subnetGroupName": "shared"}}, "aws.subnetIds: has no effect with subnetGroupName"),
        ("aws-rds", {"aws": {"securityGroupIds": ["sg-1"]}}, "aws.allowedCIDRs: has no effect with securityGroupIds"),
        ("aws-rds", {"aws": THEIRS | {"subnetGroupName": None}}, "aws.subnetIds: is required"),
        ("aws-aurora", {"aws": THEIRS | {"securityGroupIds": None}}, "aws.vpcId: is required"),
        ("aws-aurora", {"aws": THEIRS | {"subnetGroupName": "Shared"}}, "in lower case"),
        ("azure", {"azure": {"privateEndpointsOnly": True}}, "exactly one of privateNetwork, privateEndpointsOnly and"),
    ],
)
def test_a_network_that_is_given_twice_or_not_at_all_is_refused(backend, settings, words):
    assert words in refusal(backend, settings)


def is_public(simulation, key="server"):
    seen = in_cloud(simulation, key)
    return seen.get("publicNetworkAccessEnabled", seen.get("publicNetworkAccess")) in (True, "Enabled")


@engines
def test_an_azure_server_and_its_replica_have_only_private_endpoints(engine):
    simulation = converged("azure", spec=engine_spec(engine, readReplicas=1), settings=platforms.ENDPOINTS_ONLY)
    assert is_clean(simulation)
    assert (is_public(simulation), is_public(simulation, "replica-1")) == (False, False)
    assert not in_cloud(simulation).get("delegatedSubnetId")

    edit_settings(simulation, {"azure": {"privateEndpointsOnly": None, "allowedCIDRs": ["203.0.113.0/24"]}})
    assert "stays without public access" in said(simulation, "SpecApplied")[2]
    assert not provider_of(simulation).updates
    assert not provider_of(simulation).all("FlexibleServerFirewallRule")


@engines
def test_a_copy_of_a_public_azure_server_has_only_private_endpoints(engine):
    simulation, _ = beside_old_server("azure", engine, RESTORE, platform=platforms.ENDPOINTS_ONLY)
    simulation.converge()
    assert is_clean(simulation)
    assert not is_public(simulation)


def test_a_public_azure_server_keeps_its_rules_when_settings_switch():
    simulation = converged("azure", spec={"readReplicas": 1})
    cloud = provider_of(simulation)
    before = list(cloud.records)
    assert len(cloud.all("FlexibleServerFirewallRule")) == 2

    edit_settings(simulation, platforms.ENDPOINTS_ONLY)
    assert "Settings.azure.privateEndpointsOnly" in said(simulation, "SpecApplied")[2]
    assert (cloud.records, cloud.updates) == (before, [])

"""Crossplane deletes only what the XR references, and a stale XR may reference nothing."""

import pytest

from function.sandbox.faults import Faults
from tests.support import examples, existing
from tests.support.watch import converged, said, server_spec, wait_until


def names_in_the_cluster(simulation):
    return {(ref.kind, ref.name) for ref in simulation.cluster.objects() if ref.kind != "Secret"}


@pytest.mark.parametrize("scope", ["namespaced", "claim"])
@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora", "azure", "gcp-cloudsql"])
def test_a_replica_that_leaves_the_spec_during_a_stale_read_is_removed(backend, scope):
    simulation = converged(backend, scope)
    without = names_in_the_cluster(simulation)
    existing.after(simulation, {"readReplicas": 1})
    assert names_in_the_cluster(simulation) > without

    simulation.edit({"spec": {"readReplicas": 0}})
    simulation.step(Faults(stale_xr=True))
    assert said(simulation, "SpecApplied")[:2] == ("Unknown", "Applying")
    simulation.converge()

    assert names_in_the_cluster(simulation) == without


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora", "azure", "gcp-cloudsql"])
def test_the_spec_is_not_applied_while_an_unwanted_replica_gets_the_delete_policy(backend):
    simulation = converged(backend, spec={"deletionPolicy": "Orphan"})
    without = names_in_the_cluster(simulation)
    existing.after(simulation, {"readReplicas": 1})
    simulation.edit({"spec": {"readReplicas": 0}})
    simulation.step(Faults(stale_xr=True))

    simulation.step()

    assert names_in_the_cluster(simulation) > without
    status, reason, message = said(simulation, "SpecApplied")
    assert (status, reason) == ("Unknown", "Applying")
    assert message.startswith("spec.readReplicas")
    simulation.converge()
    assert names_in_the_cluster(simulation) == without
    assert said(simulation, "SpecApplied")[0] == "True"


def test_an_adopted_clusters_only_reader_is_removed_during_a_stale_read_with_a_blank_status():
    simulation, _ = existing.beside_old_server("aws-aurora", "postgres", existing.ADOPT)
    simulation.converge()
    without = names_in_the_cluster(simulation)
    existing.after(simulation, {"highAvailability": True})

    simulation.edit({"spec": {"highAvailability": False}})
    simulation.step(Faults(stale_xr=True, blank_status=True))
    simulation.converge()

    assert names_in_the_cluster(simulation) == without


@pytest.mark.parametrize("scope", ["namespaced", "claim"])
@pytest.mark.parametrize(
    ("backend", "kind", "added", "removed"),
    [
        (
            "azure",
            "FlexibleServerConfiguration",
            {"serverParameters": {"max_connections": "200"}},
            {"serverParameters": None},
        ),
        ("cloudnative-pg", "Database", {"databases": [{"name": "reports"}]}, {"databases": None}),
        ("cloudnative-pg", "Pooler", {"pooler": {"instances": 1}}, {"pooler": None}),
        ("cloudnative-pg", "ScheduledBackup", {"backup": {"enabled": True}}, {"backup": {"enabled": False}}),
        ("cloudnative-pg", "ObjectStore", {"backup": {"enabled": True}}, {"backup": {"enabled": False}}),
    ],
)
def test_the_last_resource_of_a_kind_is_removed_during_a_stale_read(backend, kind, added, removed, scope):
    simulation = converged(backend, scope, spec=added)
    assert kind in dict(names_in_the_cluster(simulation))

    simulation.edit({"spec": removed})
    simulation.step(Faults(stale_xr=True))
    simulation.converge()

    assert kind not in dict(names_in_the_cluster(simulation))
    assert said(simulation, "SpecApplied")[0] == "True"


def test_azures_last_firewall_rule_is_removed_during_a_stale_read():
    public = {"delegatedSubnetId": None, "privateDnsZoneId": None, "allowedCIDRs": ["10.2.0.0/16"]}
    simulation = converged("azure", settings={"azure": public})
    assert "FlexibleServerFirewallRule" in dict(names_in_the_cluster(simulation))

    simulation.edit_input({"azure": {"allowedCIDRs": []}})
    simulation.step(Faults(stale_xr=True))
    simulation.converge()

    assert "FlexibleServerFirewallRule" not in dict(names_in_the_cluster(simulation))


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])
def test_a_snapshots_resource_is_removed_after_an_upgrade_that_ends_during_a_stale_read(backend):
    simulation = converged(backend, spec={"version": "16"})
    simulation.edit({"spec": {"version": "17"}})
    wait_until(simulation, lambda: server_spec(simulation)["forProvider"]["engineVersion"].startswith("17"))
    assert any(kind.endswith("Snapshot") for kind, _ in names_in_the_cluster(simulation))

    simulation.step(Faults(stale_xr=True))
    simulation.converge()

    assert not any(kind.endswith("Snapshot") for kind, _ in names_in_the_cluster(simulation))


@pytest.mark.parametrize("backend", ["aws-rds", "azure"])
def test_a_stale_read_does_not_give_a_replica_the_disk_of_a_new_one(backend):
    simulation = converged(backend, spec={"readReplicas": 1})
    before = simulation.resources()["replica-1"]["spec"]

    simulation.step(Faults(stale_xr=True), providers=False)

    assert simulation.resources()["replica-1"]["spec"] == before


def test_a_replica_is_removed_although_the_xr_that_is_read_does_not_list_it_yet():
    simulation = converged("aws-rds")
    without, references = names_in_the_cluster(simulation), simulation.xr()["spec"]["crossplane"]["resourceRefs"]
    existing.after(simulation, {"readReplicas": 1})

    existing.after(simulation, {"readReplicas": 0, "crossplane": {"resourceRefs": references}})

    assert names_in_the_cluster(simulation) == without


def test_a_rule_that_leaves_the_settings_during_a_stale_read_is_removed():
    simulation = converged("aws-rds", settings={"aws": {"allowedCIDRs": ["10.1.0.0/16", "10.2.0.0/16"]}})

    simulation.edit_input({"aws": {"allowedCIDRs": ["10.1.0.0/16"]}})
    simulation.step(Faults(stale_xr=True))
    simulation.converge()

    assert "10.2.0.0/16" not in str(simulation.cluster.objects())


def test_a_stale_read_takes_no_replica_from_another_xr_with_the_same_label():
    simulation = converged("aws-rds")
    other = examples.xr("aws-rds", "namespaced", {"readReplicas": 1})
    other = simulation.apply(other | {"metadata": {"name": "orders", "namespace": "team-b"}})
    simulation.watch.stop()
    simulation.converge()
    assert "replica-1" in simulation.resources(other)

    assert "replica-1" not in simulation.step(Faults(stale_xr=True)).reconciliation.resources

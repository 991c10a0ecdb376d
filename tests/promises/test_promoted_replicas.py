"""A replica that someone promotes in the cloud has data of its own from then on."""

import pytest

from function.sandbox.faults import Faults
from tests.support import existing
from tests.support.watch import after_a_poll, converged, provider_of, record_of, said, wait

each_cloud = pytest.mark.parametrize("backend", ["aws-rds", "azure", "gcp-cloudsql"])


def with_a_promoted_replica(backend, replicas=1, **spec):
    simulation = converged(backend, spec=existing.engine_spec("mysql", size="large", readReplicas=replicas, **spec))
    simulation.watch.stop()
    cloud, record = provider_of(simulation), record_of(simulation, "replica-1")
    cloud.promote(record, record.host)
    for source in ("replicateSourceDb", "masterInstanceName"):
        record.fields.pop(source, None)
    after_a_poll(simulation, "SpecApplied")
    return simulation, cloud, record


@each_cloud
def test_it_is_reported_and_readers_go_to_another_replica(backend):
    simulation, _, _ = with_a_promoted_replica(backend, replicas=2)

    status, _, message = said(simulation, "SpecApplied")
    assert status == "False"
    assert "replica-1 was promoted" in message
    assert simulation.published()["reader-endpoint"] in existing.in_cloud(simulation, "replica-2").values()


@each_cloud
@pytest.mark.parametrize(
    "faults",
    [Faults(), Faults(blank_status=True), Faults(stale_xr=True), Faults(delete_private_secrets=True)],
    ids=["no fault", "blank status", "stale XR", "lost record"],
)
@pytest.mark.parametrize("policy", ["Delete", "Orphan"])
def test_lowering_the_count_releases_it(backend, faults, policy):
    simulation, cloud, record = with_a_promoted_replica(backend, deletionPolicy=policy)

    simulation.edit({"spec": {"readReplicas": 0}})
    simulation.step(faults)
    simulation.converge()

    assert (record.state, cloud.destroyed) == ("available", [])
    assert not [key for key in simulation.resources() if "replica-1" in key]
    assert said(simulation, "SpecApplied")[0] == "True"


@each_cloud
def test_it_outlives_the_xr(backend):
    simulation, cloud, record = with_a_promoted_replica(backend)

    simulation.delete()
    wait(simulation, 30)  # On RDS, the deletion of the groups that it uses does not end.

    assert list(cloud.cloud_servers()) == [record.name]


@each_cloud
def test_edits_and_removal_leave_its_settings_as_they_are(backend):
    simulation, cloud, record = with_a_promoted_replica(backend, serverParameters={"wait_timeout": 100})

    def settings():
        return [dict(each.fields) for each in (record, *cloud.children(record))]

    before = settings()
    assert existing.after(simulation, {"storageGB": 200, "serverParameters": {"wait_timeout": 200, "sql_mode": "ANSI"}})
    assert settings() == before

    existing.after(simulation, {"readReplicas": 0})
    assert (settings(), cloud.destroyed) == (before, [])


@each_cloud
def test_a_new_replica_takes_its_place_once_it_is_deleted(backend):
    simulation, cloud, record = with_a_promoted_replica(backend)

    cloud.remove(record)

    assert after_a_poll(simulation, "SpecApplied")[0] == "True"
    assert record_of(simulation, "replica-1").primary is record_of(simulation)


@each_cloud
def test_a_released_one_that_is_asked_for_again_is_still_not_deleted(backend):
    simulation, _, record = with_a_promoted_replica(backend)
    existing.after(simulation, {"readReplicas": 0})

    existing.after(simulation, {"readReplicas": 1})
    assert "replica-1 was promoted" in said(simulation, "SpecApplied")[2]

    existing.after(simulation, {"readReplicas": 0})
    wait(simulation, 3)
    assert record.state == "available"

"""A provider that may not create a deleted server leaves its resource Ready, with the status that it last had."""

import pytest

from tests.publish import worlds
from tests.support import existing
from tests.support.watch import after_a_poll, record_of, said, set_status


def adopted(backend, **spec):
    seeded = existing.PRIVATE_NETWORK if backend == "gcp-cloudsql" else {}
    simulation, cloud = existing.beside_old_server(backend, "postgres", existing.ADOPT | spec, **seeded)
    simulation.converge()
    simulation.watch.stop()
    return simulation, cloud


@pytest.mark.parametrize("backend", existing.CLOUDS)
def test_an_adopted_server_that_is_deleted_in_the_cloud_is_not_available(backend):
    simulation, cloud = adopted(backend)
    published = simulation.published()

    cloud.trigger("server-recreated")

    status, reason, message = after_a_poll(simulation, "DatabaseAvailable")
    assert (status, reason) == ("False", "ProviderError")
    assert "does not exist" in message
    assert simulation.published() == published
    assert cloud.cloud_servers() == {}


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])
def test_one_that_the_provider_may_update_shows_the_providers_refusal(backend):
    simulation, cloud = adopted(backend, backup={"retentionDays": 9})

    cloud.trigger("server-recreated")

    status, _, message = after_a_poll(simulation, "SpecApplied")
    assert status == "False"
    assert 'from "" to' in message
    assert said(simulation, "DatabaseAvailable")[1] == "ProviderError"
    assert cloud.cloud_servers() == {}


def test_a_deleted_server_that_publish_only_observes_is_not_available():
    simulation = worlds.converged({"db": worlds.rds()})
    worlds.recompose(simulation, db={"spec": {"managementPolicies": ["Observe"]}})
    simulation.converge()
    published = simulation.published()

    simulation.switch_fault("server-recreated")

    assert after_a_poll(simulation, "DatabaseAvailable")[:2] == ("False", "ProviderError")
    assert simulation.published() == published


def aurora_without_its_instance(policy):
    simulation, cloud = adopted("aws-aurora", deletionPolicy=policy)
    [key] = [key for key in simulation.resources() if key.startswith("instance-")]
    instances = cloud.clients["rds.aws.m.upbound.io/v1beta1", "ClusterInstance"]
    instances.destroy(record_of(simulation, key), {})
    return simulation, instances


@pytest.mark.parametrize("policy", ["Orphan", "Delete"])
def test_an_adopted_aurora_cluster_whose_only_instance_is_deleted_is_not_available(policy):
    simulation, _ = aurora_without_its_instance(policy)

    assert after_a_poll(simulation, "DatabaseAvailable")[0] == "False"


@pytest.mark.parametrize("policy", ["Orphan", "Delete"])
def test_an_adopted_aurora_instance_that_was_replaced_is_forgotten(policy):
    simulation, instances = aurora_without_its_instance(policy)
    cluster = record_of(simulation)
    fields = {"instanceClass": "db.r6g.large", "engine": cluster.fields["engine"], "region": cluster.place}
    new = instances.join(cluster, "legacy-new", fields | {"clusterIdentifier": cluster.name})
    new.state = "available"
    instances.on_available(new)

    assert after_a_poll(simulation, "SpecApplied")[0] == "True"
    assert len([key for key in simulation.resources() if key.startswith("instance-")]) == 1
    assert simulation.login_works()


def test_an_aurora_instance_that_the_cluster_omits_for_a_moment_is_not_deleted():
    simulation, cloud = adopted("aws-aurora", deletionPolicy="Delete")
    set_status(simulation, "server", {"atProvider": {"clusterMembers": ["another"]}})

    for _ in range(4):
        simulation.step(providers=False)

    assert after_a_poll(simulation, "SpecApplied")[0] == "True"
    assert len(cloud.all("ClusterInstance")) == 1
    assert simulation.login_works()

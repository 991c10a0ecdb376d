"""A replica that someone promotes in the cloud has data of its own from then on."""

import pytest

from function.cli import offline
from function.sandbox.faults import Faults
from tests.migrate.bench import Bench
from tests.plan import bench as plan_bench
from tests.publish import worlds
from tests.support import console, examples, existing
from tests.support.watch import after_a_poll, converged, provider_of, record_of, said, set_status, wait

each_cloud = pytest.mark.parametrize("backend", ["aws-rds", "azure", "gcp-cloudsql"])


def with_a_promoted_replica(backend, replicas=1, settings=None, scope="namespaced", **spec):
    spec = existing.engine_spec("mysql", size="large", readReplicas=replicas, **spec)
    simulation = converged(backend, scope, spec=spec, settings=settings)
    simulation.watch.stop()
    cloud, record = provider_of(simulation), record_of(simulation, "replica-1")
    console.promote(cloud, record)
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
def test_lowering_the_count_does_not_delete_it(backend, faults, policy):
    simulation, cloud, record = with_a_promoted_replica(backend, deletionPolicy=policy)

    simulation.edit({"spec": {"readReplicas": 0}})
    simulation.step(faults)
    simulation.converge()

    assert (record.state, cloud.destroyed) == ("available", [])
    assert said(simulation, "SpecApplied")[0] == "True"


@each_cloud
@pytest.mark.parametrize("policies", [None, ["*"]], ids=["plain", "overridden"])
def test_it_outlives_the_xr(backend, policies):
    settings = policies and {"overrides": {"replica-*": {"spec": {"managementPolicies": policies}}}}
    simulation, cloud, record = with_a_promoted_replica(backend, settings=settings)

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
def test_the_replica_in_its_place_has_the_version_that_the_primary_has_by_then(backend):
    simulation, cloud, record = with_a_promoted_replica(backend)
    existing.after(simulation, {"readReplicas": 0})
    existing.after(simulation, {"version": "8.4"})
    existing.after(simulation, {"readReplicas": 1})

    cloud.remove(record)

    assert after_a_poll(simulation, "SpecApplied")[0] == "True"
    assert record_of(simulation, "replica-1").primary is record_of(simulation)


@each_cloud
def test_a_maintenance_window_does_not_delay_its_release(backend):
    simulation, _, _ = with_a_promoted_replica(backend, maintenanceWindow={"start": "sun 04:00"})

    assert simulation.resources()["replica-1"]["spec"]["managementPolicies"] == ["Observe"]


@each_cloud
@pytest.mark.parametrize("scope", ["namespaced", "claim"])
def test_a_stale_xr_does_not_make_it_a_replica_again(backend, scope):
    simulation, _, _ = with_a_promoted_replica(backend, scope=scope)

    simulation.step(Faults(stale_xr=True))

    assert simulation.resources()["replica-1"]["spec"]["managementPolicies"] == ["Observe"]


def test_groups_of_its_own_do_not_hold_back_the_rds_primary():
    platform = {"securityGroupIds": ["sg-0123456789abcdef0"], "vpcId": None, "allowedCIDRs": None}
    simulation, _, record = with_a_promoted_replica("aws-rds", settings={"aws": platform})
    existing.after(simulation, {"readReplicas": 0})
    record.fields |= {"vpcSecurityGroupIds": ["sg-own"], "parameterGroupName": "own"}
    after_a_poll(simulation, "SpecApplied")

    existing.after(simulation, {"serverParameters": {"wait_timeout": 200}})

    assert said(simulation, "SpecApplied")[0] == "True"


def test_plan_says_that_it_does_not_become_a_replica_again():
    simulation, _, _ = with_a_promoted_replica("aws-rds")
    existing.after(simulation, {"readReplicas": 0})

    planned = plan_bench.planned(simulation, plan_bench.xr_file(simulation, {"readReplicas": 1}))

    assert "replica-1 was promoted" in str(planned)


def test_migrate_does_not_take_it_for_a_second_primary(tmp_path):
    simulation, _, _ = with_a_promoted_replica("azure", scope="claim")
    existing.after(simulation, {"readReplicas": 0})

    result = Bench(simulation, tmp_path, simulation.published_ref().name).migrate()

    assert result.exit_code == 0, result.output


@each_cloud
def test_raising_the_count_again_sends_it_nothing(backend):
    simulation, _, record = with_a_promoted_replica(backend)
    existing.after(simulation, {"readReplicas": 0, "storageGB": 200})
    before = dict(record.fields)

    assert existing.after(simulation, {"readReplicas": 1}) == []

    assert "replica-1 was promoted" in said(simulation, "SpecApplied")[2]
    assert record.fields == before


@each_cloud
def test_it_does_not_hold_back_the_primary(backend):
    simulation, _, record = with_a_promoted_replica(backend)
    existing.after(simulation, {"readReplicas": 0})
    record.fields |= dict.fromkeys(record.fields.keys() & {"instanceClass", "skuName", "settings.tier"}, "another")

    existing.after(simulation, {"version": "8.4"})

    assert after_a_poll(simulation, "SpecApplied")[0] == "True"


@each_cloud
def test_its_resource_goes_once_it_is_unwanted_and_deleted(backend):
    simulation, cloud, record = with_a_promoted_replica(backend)
    existing.after(simulation, {"readReplicas": 0})

    cloud.remove(record)

    assert after_a_poll(simulation, "SpecApplied")[0] == "True"
    assert not [key for key in simulation.resources() if "replica-1" in key]


@each_cloud
def test_a_replica_that_an_override_only_observes_is_not_taken_for_one(backend):
    simulation = converged(backend, spec=existing.engine_spec("mysql", size="large", readReplicas=1))
    simulation.edit_input({"overrides": {"replica-*": {"spec": {"managementPolicies": ["Observe"]}}}})
    simulation.converge()

    simulation.step(Faults(blank_status=True))

    assert "promoted" not in said(simulation, "SpecApplied")[2]


@each_cloud
def test_another_steps_resource_with_a_key_like_a_replicas_is_no_replica(backend):
    alarm = worlds.managed("cloudwatch.aws.m.upbound.io/v1beta1", "MetricAlarm", {"threshold": 5})
    composition = examples.composition(backend)
    earlier = {"step": "earlier", "functionRef": {"name": "other"}, "input": {"resources": {"replica-lag": alarm}}}
    composition["spec"]["pipeline"].insert(0, earlier)
    xr = examples.xr(backend, spec=existing.engine_spec("postgres"))
    simulation = offline.simulation(xr, composition, steps={"earlier": worlds._earlier_step})
    simulation.converge()
    ready = {"type": "Ready", "status": "True", "reason": "Available"}
    set_status(simulation, "replica-lag", {"atProvider": {"id": "lag"}, "conditions": [ready]})

    simulation.edit({"spec": {"version": "17"}})
    simulation.converge()

    assert said(simulation, "SpecApplied") == ("True", "Applied", "")

"""States that a provider or operator reports while its resource still looks healthy.

The simulators do not play most of them, so each test writes the status that the real source writes.
"""

import pytest

from function.sandbox.kube import Ref
from tests.support import existing, users
from tests.support.watch import after_a_poll, converged, record_of, said, set_status


def unwatched(backend, **options):
    simulation = converged(backend, **options)
    simulation.watch.stop()
    return simulation


def edit(simulation, key, patch):
    simulation.edit(patch, Ref.to(simulation.resources()[key]))


def as_it_stands(simulation, condition_type):
    simulation.step(providers=False)
    return said(simulation, condition_type)


@pytest.mark.parametrize(
    ("annotations", "ready", "cause"),
    [
        ({"cnpg.io/hibernation": "on"}, None, "hibernated"),
        ({"cnpg.io/fencedInstances": '["*"]'}, None, "fenced"),
        ({"cnpg.io/fencedInstances": '["orders-1"]'}, 2, "fenced"),
        ({}, None, "no instance is ready"),
    ],
)
def test_a_stopped_cloudnative_pg_cluster_is_not_available(annotations, ready, cause):
    simulation = unwatched("cloudnative-pg", spec={"highAvailability": True})
    published = simulation.published()

    edit(simulation, "server", {"metadata": {"annotations": annotations}})
    set_status(simulation, "server", {"readyInstances": ready, "currentPrimary": "orders-1"})

    status, _, message = as_it_stands(simulation, "DatabaseAvailable")
    assert status == "False"
    assert cause in message
    assert simulation.published() == published


def test_a_fenced_standby_leaves_the_cluster_available():
    simulation = unwatched("cloudnative-pg", spec={"highAvailability": True})

    edit(simulation, "server", {"metadata": {"annotations": {"cnpg.io/fencedInstances": '["orders-10"]'}}})
    set_status(simulation, "server", {"readyInstances": 2, "currentPrimary": "orders-1"})

    assert as_it_stands(simulation, "DatabaseAvailable")[0] == "True"


def test_a_zalando_cluster_with_no_pods_is_not_available():
    simulation = unwatched("zalando")

    simulation.edit_input({"overrides": {"server": {"spec": {"numberOfInstances": 0}}}})

    assert after_a_poll(simulation, "DatabaseAvailable") == (
        "False",
        "Unavailable",
        "The provider says: numberOfInstances is 0",
    )


@pytest.mark.parametrize(
    ("key", "patch", "reported", "expected", "cause"),
    [
        ("server", {"metadata": {"annotations": {"cnpg.io/reconciliationLoop": "disabled"}}}, {}, "False", "ignores"),
        ("server", {}, {"resizingPVC": ["orders-1"]}, "Unknown", "still being resized"),
        ("server", {}, {"managedRolesStatus": {"cannotReconcile": {"app": ["denied"]}}}, "False", "denied"),
        ("pooler", {}, {"phase": "paused", "phaseReason": "pgbouncer is paused"}, "False", "is paused"),
        ("pooler", {}, {"phase": "inactive"}, "Unknown", "spec.pooler"),
        ("backup-schedule-", {"spec": {"suspend": True}}, {}, "False", "no backup is taken"),
    ],
)
def test_a_cloudnative_pg_spec_that_is_not_in_effect(key, patch, reported, expected, cause):
    spec = {"pooler": {}, "backup": {"enabled": True}, "credentials": {"username": "app"}}
    simulation = unwatched("cloudnative-pg", spec=spec)
    key = next(each for each in simulation.resources() if each.startswith(key))

    edit(simulation, key, patch)
    set_status(simulation, key, reported)

    status, _, message = as_it_stands(simulation, "SpecApplied")
    assert status == expected
    assert cause in message


@pytest.mark.parametrize("backend", ["cloudnative-pg", "zalando"])
def test_a_cluster_whose_deletion_is_stuck_is_not_applied(backend):
    simulation = unwatched(backend)

    edit(simulation, "server", {"metadata": {"finalizers": ["example.org/stuck"]}})
    simulation.cluster.delete(Ref.to(simulation.resources()["server"]))

    assert as_it_stands(simulation, "SpecApplied")[0] == "Unknown"


@pytest.mark.parametrize(
    ("ready", "error", "expected"),
    [("False", "create failed: permission denied", "False"), ("True", "observe failed: timeout", "True")],
)
def test_a_users_login_that_is_dropped_and_cannot_be_created_again(ready, error, expected):
    spec = existing.engine_spec("postgres", users=[users.user("web")])
    simulation = unwatched("aws-rds", spec=spec, objects=users.installed())

    failed = {"type": "Synced", "status": "False", "reason": "ReconcileError", "message": error}
    set_status(simulation, "sql-login-web", {"conditions": [{"type": "Ready", "status": ready}, failed]})

    assert as_it_stands(simulation, "CredentialsSynced")[0] == expected


def test_a_deleted_provider_config_that_is_still_in_use_keeps_working():
    spec = existing.engine_spec("postgres", users=[users.user("web")])
    simulation = unwatched("aws-rds", spec=spec, objects=users.installed())

    simulation.cluster.delete(Ref.to(simulation.resources()["sql-config"]))

    assert after_a_poll(simulation, "SpecApplied")[0] == "True"


def test_an_rds_replica_on_another_port_is_reported_and_not_offered_to_readers():
    simulation = unwatched("aws-rds", spec={"readReplicas": 2})

    set_status(simulation, "replica-1", {"atProvider": {"port": 6543}})

    assert "replica-1 has the port 6543" in as_it_stands(simulation, "SpecApplied")[2]
    assert simulation.published()["reader-endpoint"] == existing.in_cloud(simulation, "replica-2")["address"]


def test_a_cloud_sql_instance_that_loses_the_published_address():
    network = {"settings": {"ipConfiguration": {"ipv4Enabled": True}}}
    public = {"gcp": {"address": "public", "allowedCIDRs": ["203.0.113.0/24"]}}
    simulation, _ = existing.beside_old_server("gcp-cloudsql", "postgres", existing.ADOPT, platform=public, **network)
    simulation.converge()
    simulation.watch.stop()
    record = record_of(simulation)

    record.fields["settings.ipConfiguration.ipv4Enabled"] = False
    del record.notes["addresses"]["PRIMARY"]

    status, _, message = after_a_poll(simulation, "SpecApplied")
    assert status == "False"
    assert "has no public address" in message


@pytest.mark.parametrize(
    ("backend", "field"), [("aws-rds", "replicateSourceDb"), ("gcp-cloudsql", "masterInstanceName")]
)
def test_a_server_that_has_become_a_replica_is_said_to_accept_no_writes(backend, field):
    simulation = unwatched(backend)

    set_status(simulation, "server", {"atProvider": {field: "another"}})

    assert "accepts no writes" in as_it_stands(simulation, "SpecApplied")[2]

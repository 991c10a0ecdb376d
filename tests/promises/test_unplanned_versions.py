"""A server can come to run another major version than the spec's: by hand, by a new restore, or by a stale read."""

import pytest

from function.sandbox.faults import Faults
from tests.support import console
from tests.support.existing import PRIVATE_NETWORK, RESTORE, after, beside_old_server
from tests.support.running import in_the_cloud
from tests.support.watch import converged, provider_of, record_of, recreate_the_server, rotate, said, wait_until


def upgraded_in_the_console(backend, engine, **spec):
    old, new = {"postgres": ("16", "17"), "mysql": ("8.0", "8.4")}[engine]
    simulation = converged(backend, spec={"engine": engine, "version": old, **spec})
    switch_to(simulation, new)
    assert "cannot be lowered" in said(simulation, "SpecApplied")[2]
    return simulation


def switch_to(simulation, major):
    console.set_version(provider_of(simulation), record_of(simulation), major)
    simulation.step(poll=True)
    simulation.converge(max_passes=40)


def assert_runs_the_specs_version(simulation):
    assert record_of(simulation).fields["engineVersion"].startswith(simulation.xr()["spec"]["version"] + ".")
    assert said(simulation, "SpecApplied")[:2] == ("True", "Applied")


@pytest.mark.parametrize(
    ("backend", "engine"), [("aws-rds", "postgres"), ("aws-rds", "mysql"), ("aws-aurora", "postgres")]
)
@pytest.mark.parametrize("is_restored", [False, True], ids=["old status", "no status"])
def test_a_server_that_was_upgraded_in_the_console_can_be_made_again(backend, engine, is_restored):
    simulation = upgraded_in_the_console(backend, engine)

    recreate_the_server(simulation)
    if is_restored:
        simulation.restore()
        simulation.step(providers=False)
    simulation.converge()

    assert simulation.login_works()
    assert_runs_the_specs_version(simulation)


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])
def test_an_upgrade_in_the_console_is_not_repeated_on_a_server_from_before_it(backend):
    simulation = upgraded_in_the_console(backend, "postgres")

    switch_to(simulation, "16")

    assert_runs_the_specs_version(simulation)


def test_an_upgrade_past_one_made_in_the_console_is_no_downgrade_while_it_waits_for_its_window():
    simulation = upgraded_in_the_console("aws-rds", "postgres", maintenanceWindow={"start": "sun 04:00"})

    after(simulation, {"version": "18"})

    message = said(simulation, "SpecApplied")[2]
    assert "window" in message
    assert "cannot be lowered" not in message


def test_a_replica_of_a_server_that_was_upgraded_in_the_console_is_not_ahead_of_it():
    simulation = upgraded_in_the_console("aws-rds", "mysql")

    after(simulation, {"version": None, "readReplicas": 1})

    assert said(simulation, "SpecApplied")[:2] == ("True", "Applied")


@pytest.mark.parametrize("backend", ["aws-rds", "azure", "gcp-cloudsql"])
@pytest.mark.parametrize(("engine", "old", "new"), [("postgres", "16", "17"), ("mysql", "8.0", "8.4")])
def test_a_replica_goes_back_with_a_copy_that_is_restored_again_at_its_sources_version(backend, engine, old, new):
    simulation, _ = beside_old_server(backend, engine, RESTORE)
    simulation.converge()
    switch_to(simulation, new)
    after(simulation, {"readReplicas": 1})

    recreate_the_server(simulation)
    simulation.converge()

    runs = in_the_cloud(backend, provider_of(simulation))
    assert (runs.version.startswith(old), runs.replicas) == (True, 1)


@pytest.mark.parametrize("backend", ["azure", "gcp-cloudsql"])
@pytest.mark.parametrize(("engine", "old", "new"), [("postgres", "16", "17"), ("mysql", "8.0", "8.4")])
@pytest.mark.parametrize("is_deleted", [True, False], ids=["replica deleted", "replica running"])
def test_an_upgrade_that_a_stale_xr_lets_past_a_replica_is_taken_back_only_if_refused(
    backend, engine, old, new, is_deleted
):
    """With no earlier version in the spec, only the observed replica holds the upgrade back."""
    simulation, _ = beside_old_server(backend, engine, RESTORE | {"size": "large", "readReplicas": 1})
    simulation.converge()
    cloud = provider_of(simulation)
    after(simulation, {"version": new})
    if is_deleted:
        cloud.remove(record_of(simulation, "replica-1"))
    before = len(cloud.updates)

    simulation.step(Faults(stale_xr=True))
    simulation.step(poll=True)
    simulation.converge()

    runs = in_the_cloud(backend, cloud)
    assert (runs.version.startswith(new if is_deleted else old), runs.replicas) == (True, 1)
    assert said(simulation, "SpecApplied")[1] == ("Applied" if is_deleted else "EditHeldBack")
    assert any(each.error for each in cloud.updates[before:]) != is_deleted


def test_a_cluster_takes_a_password_after_its_upgrade_was_taken_back_too_late_and_then_a_minor_one():
    simulation = converged("aws-aurora", spec={"version": "16"})
    simulation.watch.may_ask_for_less = True
    simulation.edit({"spec": {"version": "17"}})
    wait_until(simulation, lambda: record_of(simulation).state == "modifying")
    simulation.edit({"spec": {"version": "16"}})
    simulation.step(Faults(stale_observations=True))
    simulation.converge()
    assert "the server runs 17" in said(simulation, "SpecApplied")[2]
    provider_of(simulation).trigger("minor-upgrade")
    simulation.step(poll=True)

    rotate(simulation)
    simulation.converge()

    assert said(simulation, "CredentialsSynced")[:2] == ("True", "Synced")


def test_a_replica_does_not_go_back_while_a_copy_that_is_restored_again_repeats_its_upgrade():
    simulation, _ = beside_old_server("gcp-cloudsql", "postgres", RESTORE | {"size": "large"}, **PRIVATE_NETWORK)
    simulation.converge()
    after(simulation, {"version": "17"})
    after(simulation, {"readReplicas": 1})
    simulation.switch_fault("update-stuck")
    recreate_the_server(simulation)
    for _ in range(8):
        simulation.step()

    simulation.switch_fault("update-stuck", on=False)
    simulation.step(poll=True)
    simulation.converge()

    assert {record_of(simulation, key).fields["databaseVersion"] for key in ("server", "replica-1")} == {"POSTGRES_17"}


def test_an_upgrade_that_a_stale_xr_lets_past_a_replica_is_withdrawn_until_the_provider_has_read_it():
    simulation, cloud = beside_old_server("azure", "mysql", RESTORE | {"size": "large", "readReplicas": 1})
    simulation.converge()
    after(simulation, {"version": "8.4"})
    before = len(cloud.updates)

    simulation.step(Faults(stale_xr=True), providers=False)
    simulation.step(providers=False)
    simulation.converge()

    assert cloud.updates[before:] == []

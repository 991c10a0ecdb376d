"""The status says what runs and how old each password is, where the XRD has the fields for that."""

from datetime import datetime, timedelta

import pytest

from function.sandbox.objects import clone
from tests.support import xrds
from tests.support.watch import converged, provider_of, said, watched

RUNS = {
    "alibaba-rds": ("pgm-", "", 20),
    "aws-rds": ("orders", "db.t4g.", 20),
    "aws-aurora": ("orders", "db.serverless, 0.5 to 4 ACU", None),
    "azure": ("/flexibleServers/", "GP_Standard_D2ds_v4", 32),
    "gcp-cloudsql": (":team-a-orders", "db-custom-2-7680", 20),
    "cloudnative-pg": ("orders", "500m CPU, 1Gi", 20),
    "zalando": ("orders", "500m CPU, 1Gi", 20),
}


def status(simulation):
    return simulation.cluster.peek(simulation.main)["status"]


def assert_is_at_rest(simulation):
    simulation.advance(timedelta(hours=2))
    done = simulation.step()
    assert (len(done.reconciliation.calls), done.writes, done.reconciliation.error) == (1, 0, None)


@pytest.mark.parametrize("backend", RUNS)
def test_the_status_says_what_runs(backend):
    spec = {"engine": "postgres", "version": "16"}
    simulation = converged(backend, "claim", spec=spec, objects=[xrds.current("claim")])
    server, (identifier, machine, disk) = status(simulation)["server"], RUNS[backend]

    assert (server["version"].partition(".")[0], server["size"], server.get("storageGB")) == ("16", "small", disk)
    assert identifier in server["id"]
    assert server["machine"].startswith(machine)
    assert ("finalSnapshot" in server) == backend.startswith("aws")


def test_a_new_server_is_described_once_because_each_write_counts_towards_the_circuit_breaker():
    passes = watched("aws-rds", objects=[xrds.current()]).converge()
    described = [done.status["server"] for done in passes if "server" in done.status]
    assert described[0] == described[-1]


def test_it_is_what_runs_and_not_what_was_asked_for():
    simulation = converged("aws-rds", objects=[xrds.current()])
    before = clone(status(simulation)["server"])
    simulation.switch_fault("update-refused")
    simulation.edit({"spec": {"size": "large", "storageGB": 100}})
    simulation.converge()
    assert status(simulation)["server"] == before

    simulation.switch_fault("update-refused", on=False)
    simulation.converge()
    assert (status(simulation)["server"]["size"], status(simulation)["server"]["storageGB"]) == ("large", 100)


def test_the_final_snapshot_gets_the_name_that_was_shown():
    simulation = converged("aws-rds", spec={"deletionPolicy": "Orphan"}, objects=[xrds.current()])
    assert "finalSnapshot" not in status(simulation)["server"]
    simulation.edit({"spec": {"deletionPolicy": "Delete"}})
    simulation.converge()
    name, cloud = status(simulation)["server"]["finalSnapshot"], provider_of(simulation)

    simulation.watch.stop()
    simulation.delete()
    simulation.converge()
    assert list(cloud.snapshots) == [name]


def test_a_password_is_rotated_when_the_status_said():
    spec = {"credentials": {"rotation": {"every": "30d"}}, "users": [{"name": "reader"}]}
    simulation = converged("cloudnative-pg", spec=spec, objects=[xrds.current()])
    simulation.watch.stop()
    first, password = clone(status(simulation)), simulation.published()["password"]
    due = datetime.fromisoformat(first["rotation"]["next"])
    assert due - datetime.fromisoformat(first["rotation"]["last"]) == timedelta(days=30)

    simulation.now = due - timedelta(minutes=5)
    simulation.converge()
    assert simulation.published()["password"] == password
    simulation.now = due - simulation.tick
    simulation.converge()
    assert simulation.published()["password"] != password
    assert status(simulation)["rotation"]["last"] == first["rotation"]["next"]
    assert status(simulation)["users"][0]["rotation"] == {"last": first["users"][0]["rotation"]["last"]}


@pytest.mark.parametrize("scope", ["namespaced", "claim"])
def test_the_fields_come_and_go_with_the_xrd_and_change_nothing_else(scope):
    simulation = converged("aws-rds", scope, spec={"users": [{"name": "reader"}]}, objects=[xrds.released(scope)])
    resources = clone(simulation.resources())
    for xrd, has_details in ((xrds.released, False), (xrds.current, True), (xrds.released, False)):
        simulation.apply(xrd(scope))
        simulation.converge()

        assert ("server" in status(simulation), said(simulation, "Synced")[0]) == (has_details, "True")
        assert simulation.resources() == resources
        assert_is_at_rest(simulation)


def test_the_sandbox_refuses_a_field_that_the_xrd_lacks():
    xrd = xrds.current()
    del xrd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["status"]["properties"]["server"]
    simulation = converged("aws-rds", objects=[xrds.released()])
    simulation.watch.stop()
    simulation.apply(xrd)

    assert "field not declared in schema" in simulation.step().reconciliation.error

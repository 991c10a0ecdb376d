"""What Azure and Cloud SQL must both do, each in its own way."""

import json

import pytest
from google.protobuf.json_format import MessageToDict

from function.sandbox.faults import Faults
from tests.support import examples
from tests.support.existing import (
    ADOPT,
    OLD_NAME,
    OLD_PASSWORD,
    OLD_USER,
    RESTORE,
    after,
    beside_old_server,
    engine_spec,
    in_cloud,
    rotate,
)
from tests.support.kubernetes import provider_crds
from tests.support.watch import converged, provider_of, said, watched

CLOUDS = ("azure", "gcp-cloudsql")
EVERYTHING = {
    "highAvailability": True,
    "readReplicas": 2,
    "serverParameters": {"max_connections": 200},
    "backup": {"retentionDays": 14},
}
OUTSIDE_SETTINGS = {
    "azure": {"tags": {"team": "a"}, "maintenanceWindow": {"dayOfWeek": 3}, "backupRetentionDays": 21},
    "gcp-cloudsql": {
        "settings": {
            "userLabels": {"team": "a"},
            "databaseFlags": [{"name": "log_connections", "value": "on"}],
            "ipConfiguration": {"privateNetwork": "projects/p/global/networks/n"},
        }
    },
}
SIZE_FIELD = {"azure": "skuName", "gcp-cloudsql": "settings.tier"}

pytestmark = [pytest.mark.parametrize("backend", CLOUDS), pytest.mark.parametrize("engine", ["postgres", "mysql"])]
both_scopes = pytest.mark.parametrize("scope", ["namespaced", "claim"])


def old_server(backend, engine, spec, scope="namespaced"):
    return beside_old_server(backend, engine, spec, scope, **OUTSIDE_SETTINGS[backend])


def adopted(backend, engine, scope="namespaced", **spec):
    simulation, cloud = old_server(backend, engine, ADOPT | spec, scope)
    simulation.converge()
    return simulation, cloud


def hand_over_password(simulation):
    return after(simulation, {"credentials": {"rotation": {"token": "ours"}}})


def remove(simulation):
    simulation.watch.stop()
    simulation.delete()
    simulation.converge()
    left = [ref for ref in simulation.cluster.objects() if "upbound.io" in ref.api_version]
    assert not left


def test_the_secret_waits_for_the_first_database_and_nothing_is_sent_twice(backend, engine):
    simulation = watched(backend, spec=engine_spec(engine, highAvailability=True))
    secret = next(done.secret for done in simulation.run() if done.secret)
    assert "app" in simulation.servers.find(secret["endpoint"], int(secret["port"])).databases()
    assert (secret["username"], secret["port"]) == ("app", {"postgres": "5432", "mysql": "3306"}[engine])
    assert simulation.login_works()
    simulation.converge()
    assert provider_of(simulation).updates == []


@pytest.mark.parametrize("event", ["failover", "storage-autoscaled"])
def test_what_the_cloud_changes_is_left_alone(backend, engine, event):
    simulation = converged(backend, spec=engine_spec(engine, highAvailability=True))
    cloud, before = provider_of(simulation), in_cloud(simulation)
    cloud.trigger(event)
    simulation.converge()
    changed = in_cloud(simulation)
    assert changed != before
    assert cloud.updates == []
    simulation.step(Faults(blank_status=True))
    assert rotate(simulation) == [("password",)]
    assert in_cloud(simulation) == changed
    simulation.watch.check_quiet(4)


def test_a_standby_comes_and_goes(backend, engine):
    same_zone = {"azure": {"highAvailabilityMode": "SameZone"}} if (backend, engine) == ("azure", "mysql") else None
    simulation = converged(backend, spec=engine_spec(engine), settings=same_zone)
    for wanted in (True, False, True):
        after(simulation, {"highAvailability": wanted})
        server = in_cloud(simulation)
        assert (
            bool(server.get("highAvailability")) or server.get("settings", {}).get("availabilityType") == "REGIONAL"
        ) is wanted
        simulation.watch.check_quiet(3)


def test_a_major_upgrade_waits_until_the_replicas_are_gone(backend, engine):
    simulation = converged(backend, spec=engine_spec(engine, readReplicas=1))
    version = {"postgres": "17", "mysql": "8.4"}[engine]
    assert after(simulation, {"version": version}) == []
    assert "set readReplicas to 0 first" in said(simulation, "SpecApplied")[2]
    after(simulation, {"version": engine_spec(engine)["version"], "readReplicas": 0})
    assert after(simulation, {"version": version}) == [("version" if backend == "azure" else "databaseVersion",)]
    after(simulation, {"readReplicas": 1})
    assert simulation.published()["reader-endpoint"]
    simulation.watch.check_quiet(4)


def test_a_replica_whose_creation_is_retried_holds_back_an_upgrade(backend, engine):
    # With no version in the spec before, only the server shows that the edit is an upgrade.
    simulation, _ = beside_old_server(backend, engine, RESTORE)
    simulation.converge()
    simulation.switch_fault("replica-broken")
    after(simulation, {"readReplicas": 1})

    assert after(simulation, {"version": {"postgres": "17", "mysql": "8.4"}[engine]}) == []
    assert "set readReplicas to 0 first" in said(simulation, "SpecApplied")[2]
    assert after(simulation, {"readReplicas": 0})[-1] == ("version" if backend == "azure" else "databaseVersion",)
    assert said(simulation, "SpecApplied")[0] == "True"


def test_a_first_replica_waits_for_an_upgrade_that_is_under_way(backend, engine):
    simulation = converged(backend, spec=engine_spec(engine))
    version = {"postgres": "17", "mysql": "8.4"}[engine]
    simulation.edit({"spec": {"version": version}})
    simulation.step(providers=False)
    simulation.edit({"spec": {"readReplicas": 1}})
    for done in simulation.run():
        assert done.conditions["SpecApplied"].status != "False", done.conditions["SpecApplied"].message

    assert said(simulation, "SpecApplied")[0] == "True"
    assert simulation.published()["reader-endpoint"]


def test_a_replica_takes_the_writers_login_and_a_broken_one_holds_nothing_back(backend, engine):
    simulation = converged(backend, spec=engine_spec(engine, readReplicas=2), faults=["replica-broken"])
    assert "reader-endpoint" not in simulation.published()
    rotate(simulation)
    simulation.switch_fault("replica-broken", on=False)
    simulation.converge()
    secret = simulation.published()
    assert secret["reader-endpoint"] != secret["endpoint"]
    reader = simulation.servers.find(secret["reader-endpoint"], int(secret["port"]))
    assert reader.accepts(secret["username"], secret["password"])


@pytest.mark.parametrize("policy", ["Delete", "Orphan"])
def test_what_leaves_the_spec_leaves_the_cloud(backend, engine, policy):
    simulation = converged(backend, spec=engine_spec(engine, deletionPolicy=policy))
    cloud = provider_of(simulation)
    plain = {(record.kind, record.name) for record in cloud.records}
    after(simulation, {"readReplicas": 1, "serverParameters": {"max_connections": 200}})
    assert "max_connections" in json.dumps([(record.name, record.fields) for record in cloud.records])
    after(simulation, {"readReplicas": 0, "serverParameters": None})
    assert {(record.kind, record.name) for record in cloud.records} == plain
    assert "max_connections" not in json.dumps([record.fields for record in cloud.records])
    assert "reader-endpoint" not in simulation.published()


def test_a_further_user_gets_a_secret_of_its_own(backend, engine):
    spec = engine_spec(engine, databases=[{"name": "reports"}], users=[{"name": "viewer", "database": "reports"}])
    simulation = converged(backend, spec=spec)
    secret = simulation.secret("orders-viewer-connection")
    assert (secret["database"], simulation.published()["database"]) == ("reports", "app")
    assert simulation.servers.find(secret["endpoint"], int(secret["port"])).accepts("viewer", secret["password"])


@both_scopes
def test_deletion_finishes_twice_under_one_name(backend, engine, scope):
    spec = engine_spec(engine, **EVERYTHING)
    simulation = converged(backend, scope, spec=spec)
    cloud = provider_of(simulation)
    remove(simulation)
    assert cloud.records == []
    simulation.apply(examples.xr(backend, scope, spec))
    simulation.converge()
    assert simulation.login_works()
    remove(simulation)
    assert cloud.records == []


@both_scopes
def test_an_orphan_keeps_everything_and_is_taken_up_again_with_a_new_password(backend, engine, scope):
    spec = engine_spec(engine, deletionPolicy="Orphan", **EVERYTHING)
    simulation = converged(backend, scope, spec=spec)
    cloud, old = provider_of(simulation), simulation.published()
    records = list(cloud.records)
    remove(simulation)
    assert (cloud.records, cloud.destroyed) == (records, [])
    simulation.apply(examples.xr(backend, scope, spec))
    for done in simulation.run():
        assert done.secret is None or simulation.login_works()
    assert simulation.published()["endpoint"] == old["endpoint"]
    assert simulation.published()["password"] != old["password"]
    assert (cloud.refusals, cloud.destroyed) == ([], [])


@pytest.mark.parametrize("time", [None, "2025-12-31T12:00:00Z"])
def test_a_restore_has_the_sources_data_and_a_password_of_its_own(backend, engine, time):
    spec = RESTORE | {"restoreFrom": {"server": OLD_NAME, "time": time}, "database": "shop", "highAvailability": True}
    if backend == "gcp-cloudsql":
        spec["credentials"] = {"username": OLD_USER}
    simulation, cloud = old_server(backend, engine, spec)
    simulation.converge()
    secret, servers = simulation.published(), cloud.cloud_servers()
    assert simulation.login_works()
    assert (secret["username"], secret["database"]) == (OLD_USER, "shop")
    assert secret["password"] != OLD_PASSWORD
    assert servers.pop(OLD_NAME).accepts(OLD_USER, OLD_PASSWORD)
    assert [list(server.databases()) for server in servers.values()] == [["shop"]]
    assert time is None or time in json.dumps(simulation.resources()["server"]["spec"])
    simulation.restart_providers()
    simulation.converge()
    simulation.watch.check_quiet(4)


@both_scopes
def test_adoption_changes_nothing_and_leaves_the_server_behind(backend, engine, scope):
    simulation, cloud = adopted(backend, engine, scope, database="shop")
    secret = simulation.published()
    assert (secret["username"], secret["password"], secret["database"]) == (OLD_USER, OLD_PASSWORD, "shop")
    assert simulation.login_works()
    assert said(simulation, "SpecApplied")[0] == "True"
    remove(simulation)
    assert (cloud.updates, cloud.destroyed) == ([], [])


def test_an_adopted_server_gets_only_what_is_asked_for(backend, engine):
    simulation, _ = adopted(backend, engine)
    assert hand_over_password(simulation) == [("password",)]
    assert after(simulation, {"size": "large"}) == [(SIZE_FIELD[backend],)]
    [(disk,)] = after(simulation, {"storageGB": 64})
    assert disk in ("storageMb", "storage.sizeGb", "settings.diskSize")
    simulation.step(Faults(blank_status=True))
    assert after(simulation, {}) == []
    assert after(simulation, {"readReplicas": 1}) == []
    assert simulation.published()["reader-endpoint"]
    assert simulation.login_works()
    simulation.watch.check_quiet(4)


def test_an_adopted_server_is_deleted_only_on_request_and_never_made_anew(backend, engine):
    simulation, cloud = adopted(backend, engine, deletionPolicy="Delete")
    hand_over_password(simulation)
    remove(simulation)
    assert [each.name for each in cloud.destroyed] == [OLD_NAME]

    simulation, cloud = adopted(backend, engine, deletionPolicy="Delete")
    hand_over_password(simulation)
    cloud.trigger("server-recreated")
    simulation.converge()
    assert cloud.cloud_servers() == {}


@both_scopes
def test_the_real_api_server_accepts_all_that_is_composed(backend, engine, scope, kubernetes, new_namespace):
    kubernetes.install_crds(provider_crds(backend.partition("-")[0]))
    namespace, sent = new_namespace(kubernetes.kube), {}

    def record(simulation, *edits):
        for edit in ({}, *edits):
            simulation.edit({"spec": edit})
            for done in simulation.run():
                for key, each in done.response.desired.resources.items():
                    if "upbound.io" in each.resource["apiVersion"]:
                        sent[key, each.resource["spec"].SerializeToString(deterministic=True)] = each.resource

    section = {"azure": {"tags": {"team": "a"}}} if backend == "azure" else {"gcp": {"labels": {"team": "a"}}}
    record(watched(backend, scope, spec=engine_spec(engine, **EVERYTHING), settings=section))
    record(old_server(backend, engine, RESTORE, scope)[0])
    asked = EVERYTHING | {"size": "large", "storageGB": 64, "readReplicas": 1}
    record(old_server(backend, engine, ADOPT, scope)[0], {"credentials": {"rotation": {"token": "1"}}}, asked)

    assert {"server", "database", "replica-1"} <= {key for key, _ in sent}
    for resource in map(MessageToDict, sent.values()):
        if scope == "namespaced":
            resource["metadata"]["namespace"] = namespace
        assert kubernetes.kube.dry_run(resource)["spec"]["forProvider"] == resource["spec"]["forProvider"]

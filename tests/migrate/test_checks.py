"""Each check that stands before a loss, and what a move that stops leaves behind."""

import json

import pytest

from function import manifests
from function.cli import offline
from function.sandbox.kube import Ref
from function.sandbox.objects import is_paused, merge_patch, secret_ref
from tests.migrate import fleets
from tests.migrate.bench import MOVED, SECRET, TEAM, Bench
from tests.publish import worlds
from tests.support import examples
from tests.support.watch import record_of


@pytest.fixture
def bench(tmp_path):
    bench = Bench(fleets.our_claim(), tmp_path)
    bench.plan()
    yield bench
    assert bench.cloud.destroyed == []
    assert bench.gaps == []


def test_no_step_runs_before_those_that_it_relies_on(bench):
    assert "is not paused; run pause" in bench.stops("hand-over")
    assert "is not Ready" in bench.stops("retire")
    bench.succeeds("pause", "copy-login", "try")
    assert "is not owned by the SQLDatabase yet" in bench.stops("retire")
    bench.succeeds("hand-over")
    assert "undo is not possible" in bench.stops("undo")

    # The policies include Delete, which overrules this.
    for resource in bench.simulation.resources().values():
        if "spec" in resource:
            bench.cluster.patch(Ref.to(resource), {"spec": {"deletionPolicy": "Orphan"}})
    assert "would delete it in the cloud" in bench.stops("retire")
    assert "deletionTimestamp" not in bench.cluster.peek(bench.simulation.main)["metadata"]

    bench.refuses = lambda arguments: bench.cluster.peek(bench.simulation.main) is None
    assert "cannot read" in bench.stops()
    bench.refuses = lambda arguments: False
    bench.succeeds()
    assert bench.simulation.login_works(MOVED)
    assert not any(map(is_paused, bench.cluster.objects().values()))


def test_a_value_that_would_change_stops_the_move_and_undo_puts_all_back(tmp_path):
    (tmp_path / "settings.yaml").write_text("sslmode: prefer")
    bench = Bench(fleets.our_claim(), tmp_path)
    simulation, before = bench.simulation, set(bench.cluster.objects())
    labels = simulation.resources()["server"]["metadata"]["labels"]
    bench.plan("--settings", tmp_path / "settings.yaml")

    assert "would change: jdbc-uri, sslmode, uri." in bench.stops()
    bench.succeeds("undo")
    simulation.converge()

    assert {ref.kind for ref in before ^ set(bench.cluster.objects())} == {"Composition"}
    assert {each.status for each in simulation.conditions().values()} == {"True"}
    assert simulation.resources()["server"]["metadata"]["labels"] == labels
    assert (bench.gaps, bench.cloud.destroyed) == ([], [])


def test_a_resource_that_came_after_the_plan_stops_the_move(bench):
    bench.simulation.edit({"spec": {"readReplicas": 1}})
    bench.simulation.converge()
    assert "now composes different resources" in bench.stops()
    assert not any(map(is_paused, bench.cluster.objects().values()))


@pytest.mark.parametrize("name", ["orders-login", "orders-trial"])
def test_someone_elses_secret_is_not_overwritten(bench, name):
    bench.simulation.set_secret(name, {"password": "theirs"})
    assert f"{name} exists" in bench.stops()
    assert bench.simulation.secret(name) == {"password": "theirs"}


def test_a_claim_that_was_deleted_while_paused_is_not_woken(bench):
    bench.succeeds("pause")
    bench.simulation.delete()
    assert "resuming it could delete the database" in bench.stops("undo")
    bench.simulation.converge()


def test_text_from_the_cluster_stays_text(tmp_path):
    bench = Bench(fleets.their_claim("gcp-cloudsql"), tmp_path)
    text = f"a'b\"; touch {tmp_path}/ran; $(touch {tmp_path}/ran) `touch {tmp_path}/ran` \\"
    bench.simulation.set_secret(SECRET, bench.before | {"username": text})
    bench.plan("--allow-change", text)
    bench.succeeds("pause")
    bench.simulation.set_secret(SECRET, bench.before | {"username": text})

    bench.succeeds("check", "copy-login")

    assert bench.simulation.secret("orders-login") == {"username": text, "password": bench.before["password"]}
    assert not (tmp_path / "ran").exists()


def _someone_elses(ref):
    owner = {"apiVersion": "v1", "kind": "Service", "name": "other", "uid": "other", "controller": True}
    return lambda simulation: simulation.cluster.patch(ref(simulation), {"metadata": {"ownerReferences": [owner]}})


def _secret(**values):
    return lambda simulation: simulation.set_secret(SECRET, simulation.secret(SECRET) | values)


def _server(patch):
    return lambda simulation: simulation.cluster.patch(worlds.ref(simulation, "db"), patch)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (_someone_elses(lambda simulation: secret_ref(SECRET, TEAM)), "db-conn belongs to something other than"),
        (_someone_elses(lambda simulation: worlds.ref(simulation, "db")), "lists Instance shop but does not control"),
        (_someone_elses(lambda simulation: simulation.main), "another resource controls it"),
        (_secret(endpoint="shop:5432"), "give --allow-change endpoint"),
        (_secret(username="reader"), "is not the administrator's (app)"),
        (_secret(password=""), "--password-key"),
        (_secret(password="a-placeholder"), "differs from the one that the provider reports"),
        (_server({"metadata": {"annotations": {"crossplane.io/paused": "true"}}}), "Instance shop is paused"),
        (_server({"spec": {"forProvider": {"manageMasterUserPassword": True}}}), "RDS rotates its password"),
    ],
)
def test_a_database_that_is_not_safe_to_move_gets_no_steps(change, words, tmp_path):
    bench = Bench(fleets.their_claim(), tmp_path)
    change(bench.simulation)
    result = bench.migrate()
    assert (result.exit_code, bench.written.exists()) == (1, False)
    assert result.output.startswith("cannot move StoreClaim team-a/orders: ")
    assert words in result.output


def test_a_condition_that_waiting_cannot_mend_is_named_with_its_reason(tmp_path):
    simulation = fleets.our_claim()
    record_of(simulation).notes["managed_password"] = "Made-by-rds-1"
    simulation.step(poll=True)
    simulation.converge()

    result = Bench(simulation, tmp_path).migrate()

    assert result.exit_code == 1
    assert "CredentialsSynced is not true" in result.output
    assert "its reason is LoginRefused" in result.output


def test_fields_of_our_own_claim_either_move_or_are_named(tmp_path):
    spec = {"maintenanceWindow": {"start": "sun 04:00", "duration": "1h"}, "secret": {"mountPath": "/etc/db"}}
    settings = {"overrides": {"server": {"spec": {"forProvider": {"tags": {"team": "a"}}}}}}
    simulation = offline.simulation(
        examples.xr("aws-rds", "claim", spec), examples.composition("aws-rds", "claim", settings)
    )
    simulation.converge()
    bench = Bench(simulation, tmp_path)

    assert "are not copied: spec.maintenanceWindow, Settings.overrides;" in bench.plan()
    [moved] = manifests.load(bench.written / "databases/team-a/orders/sqldatabase.yaml")
    assert moved.body["spec"]["secret"] == spec["secret"]


def test_a_back_end_that_cannot_adopt_is_named(tmp_path):
    assert "no back end can adopt its RDSInstance" in Bench(fleets.our_claim("alibaba-rds"), tmp_path).migrate().output


def test_saved_objects_may_lack_the_secret_but_no_managed_resource(tmp_path):
    bench = Bench(fleets.their_claim(), tmp_path)
    assert "SubnetGroup shop is not in --live" in bench.migrate(saved=bench.saved(without=["SubnetGroup"])).output
    result = bench.migrate(saved=bench.saved(without=["Secret"]))
    assert (result.exit_code, "db-conn is not in --live" in result.output) == (0, True), result.output
    assert "is not empty" in bench.migrate().output


@pytest.mark.parametrize(
    ("stated", "expected"),
    [
        ({}, {"subnetGroupName": "shared", "securityGroupIds": ["sg-0123456789abcdef0"]}),
        ({"subnetIds": fleets.SUBNETS}, {"subnetIds": fleets.SUBNETS, "securityGroupIds": ["sg-0123456789abcdef0"]}),
    ],
)
def test_groups_that_the_cluster_does_not_describe_are_named(stated, expected, tmp_path):
    placed = {"dbSubnetGroupName": "shared", "vpcSecurityGroupIds": ["sg-0123456789abcdef0"]}
    server = merge_patch(fleets.RESOURCES["aws-rds"]()["db"], {"spec": {"forProvider": placed}})
    del server["spec"]["forProvider"]["vpcSecurityGroupIdRefs"]
    bench = Bench(worlds.converged({"db": server}, claim=True), tmp_path)
    (tmp_path / "settings.json").write_text(json.dumps({"aws": stated}))
    bench.plan("--settings", tmp_path / "settings.json")
    assert bench.settings()["aws"] == expected


def test_a_server_inside_an_object_is_named_and_a_release_of_something_else_is_passed_over(tmp_path):
    wrapped = worlds.managed("kubernetes.m.crossplane.io/v1alpha1", "Object", {"manifest": worlds.rds()})
    assert "its Instance is inside an Object" in Bench(worlds.converged({"db": wrapped}), tmp_path).migrate().output
    app = worlds.managed("helm.m.crossplane.io/v1beta1", "Release", {"chart": {"name": "shop"}})
    assert "no claim or XR with a database" in Bench(worlds.converged({"app": app}), tmp_path).migrate().output


def test_an_azure_server_with_no_public_access_and_no_subnet_is_for_private_endpoints(tmp_path):
    server = merge_patch(
        fleets.RESOURCES["azure"]()["db"], {"spec": {"forProvider": {"publicNetworkAccessEnabled": False}}}
    )
    bench = Bench(worlds.converged({"db": server}, claim=True), tmp_path)
    bench.plan()
    assert bench.settings()["azure"]["privateEndpointsOnly"] is True


def test_a_second_secret_of_a_publish_step_is_named(tmp_path):
    bench = Bench(fleets.their_xr(None), tmp_path)
    (tmp_path / "settings.json").write_text(
        json.dumps({"aws": {"subnetGroupName": "a", "securityGroupIds": ["sg-0abc"]}})
    )
    assert "Secret team-a/published will no longer be updated" in bench.plan("--settings", tmp_path / "settings.json")

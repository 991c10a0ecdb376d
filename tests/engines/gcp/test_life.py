"""A new database's whole life, through the real provider."""

import pytest

from tests.engines.gcp.stories import (
    BACKEND,
    OUR_NETWORK,
    PSC,
    PUBLIC,
    actions,
    applied,
    each_engine,
    each_engine_in_each_scope,
    instance,
    new,
    running,
)
from tests.support import examples
from tests.support.existing import VERSIONS, engine_spec

NEXT_VERSION = {"postgres": "18", "mysql": "8.4"}


@each_engine_in_each_scope
def test_from_creation_to_deletion(engine, sql, scope):
    story = new(engine, sql, scope)
    sent = story.settle()
    deletes_root = ["delete_user"] if sql == "mysql" else []
    assert sorted(actions(sent)) == sorted(["insert", "insert_user", "insert_database", *deletes_root])
    made, secret = instance(story), story.simulation.published()
    assert (made.region, made.settings["tier"], made.disk) == ("europe-west1", "db-custom-2-7680", 20)
    assert (made.addresses, made.network["privateNetwork"]) == ({"PRIVATE": secret["endpoint"]}, OUR_NETWORK)
    assert (made.keeps_logs, made.retention, made.network["sslMode"]) == (True, (8, 7), "ENCRYPTED_ONLY")
    assert applied(story) == "True"

    assert story.restart() == []
    (rotation,) = story.rotate()
    assert (rotation.action, rotation.body["password"]) == ("update_user", story.simulation.published()["password"])

    assert actions(story.edit({"readReplicas": 1})) == ["insert"]
    assert story.simulation.published()["reader-endpoint"] == instance(story, "replica-1").addresses["PRIVATE"]
    assert actions(story.edit({"size": "large", "storageGB": 50})) == ["update", "update"]
    assert {(each.settings["tier"], each.disk) for each in story.cloud.instances.values()} == {
        ("db-custom-8-30720", 50)
    }
    assert actions(story.edit({"readReplicas": 0})) == ["delete"]

    assert actions(story.edit({"version": NEXT_VERSION[sql]})) == ["patch", "update"]
    assert instance(story).version == {"postgres": "POSTGRES_18", "mysql": "MYSQL_8_4"}[sql]
    assert applied(story) == "True"

    assert actions(story.delete()) == ["delete"]
    assert (story.cloud.instances, story.cloud.final_backups) == ({}, [made.name])


@each_engine
def test_each_edit_and_its_revert(engine, sql):
    story = running(engine, sql)
    parameter, value, sent = {"postgres": ("work_mem", "64MB", "65536"), "mysql": ("slow_query_log", "true", "on")}[sql]
    edits = [
        ({"size": "large"}, {"size": "small"}, lambda made: made.settings["tier"], "db-custom-8-30720"),
        ({"size": "plus"}, {"size": "small"}, lambda made: made.settings["edition"], "ENTERPRISE_PLUS"),
        (
            {"highAvailability": True},
            {"highAvailability": False},
            lambda made: made.settings["availabilityType"],
            "REGIONAL",
        ),
        (
            {"serverParameters": {parameter: value}},
            {"serverParameters": None},
            lambda made: made.flags,
            {parameter: sent},
        ),
        ({"backup": {"retentionDays": 30}}, {"backup": {"retentionDays": 7}}, lambda made: made.retention, (30, 7)),
        ({"backup": {"retentionDays": 1}}, {"backup": {"retentionDays": 7}}, lambda made: made.retention, (2, 1)),
        ({"backup": {"enabled": False}}, {"backup": {"enabled": True}}, lambda made: made.keeps_logs, False),
    ]
    for edit, revert, look, expected in edits:
        before = look(instance(story))
        assert actions(story.edit(edit)).count("update") == 1, edit
        assert (look(instance(story)), applied(story)) == (expected, "True")
        story.edit(revert)
        assert (look(instance(story)), applied(story)) == (before, "True")
    story.edit({"backup": {"schedule": "5 3 * * *"}})
    assert instance(story).backups["startTime"] == "03:05"


def test_each_edit_of_settings(engine):
    story = running(engine, settings=PUBLIC, readReplicas=1)
    assert story.simulation.published()["endpoint"] == instance(story).addresses["PRIMARY"]
    edited = {"allowedCIDRs": ["198.51.100.7"], "storageAutoGrow": False, "finalBackupDays": 0, "labels": {"a": "b"}}
    assert actions(story.edit_settings({"gcp": edited})) == ["update", "update"]
    for made in story.cloud.instances.values():
        assert made.network["authorizedNetworks"] == [{"value": "198.51.100.7/32"}]
        assert (made.settings["storageAutoResize"], made.settings["userLabels"]) == (False, {"a": "b"})

    story.edit_settings({"gcp": {"labels": None, "allowedCIDRs": None}})
    for made in story.cloud.instances.values():
        assert (made.settings["userLabels"], made.network.get("authorizedNetworks")) == (
            {"managed-by": "crossplane"},
            None,
        )
    assert applied(story) == "True"
    story.edit({"readReplicas": 0})
    story.delete()
    assert story.cloud.final_backups == []


def test_private_service_connect(engine):
    story = running(engine, settings=PSC | {"sslmode": "verify-full"}, readReplicas=1)
    assert story.simulation.published()["endpoint"] == instance(story).addresses["dns"]
    for projects in (["one"], ["one", "three"], ["four"]):
        story.edit_settings({"gcp": {"pscAllowedProjects": projects}})
        assert sorted(instance(story).network["pscConfig"]["allowedConsumerProjects"]) == projects


@each_engine
def test_what_google_changes_is_left_alone(engine, sql):
    story = running(engine, sql, highAvailability=True, readReplicas=1)
    for event in ("storage-autoscaled", "failover", "minor-upgrade"):
        story.trigger(event)
        assert story.settle() == []
    assert story.restart() == []
    story.edit({"size": "large"})
    assert (instance(story).disk, instance(story).settings["locationPreference"]["zone"]) == (25, "europe-west1-c")
    assert applied(story) == "True"


def test_a_replica_follows_a_flag_that_it_must_have_first(engine):
    story = running(engine, readReplicas=1, serverParameters={"max_connections": 200})
    for connections in (400, 100):
        story.edit({"serverParameters": {"max_connections": connections}}, refused=True)
        assert [made.flags["max_connections"] for made in story.cloud.instances.values()] == [str(connections)] * 2
        assert applied(story) == "True"


def test_mysql_goes_through_every_version_on_offer_one_at_a_time(engine):
    story = running(engine, "mysql", version="5.7")
    assert story.edit({"version": "8.4"}) == []
    assert "upgrade to 8.0 first" in applied(story)
    for version in ("8.0", "8.4", "9.7"):
        story.edit({"version": version})
        assert (instance(story).version, applied(story)) == (f"MYSQL_{version.replace('.', '_')}", "True")


@pytest.mark.parametrize("size", ["arm", "c4"])
def test_a_tier_with_hyperdisk_gets_one_and_is_neither_left_nor_entered_later(engine, size):
    story = running(engine, size=size, storageGB=10, readReplicas=1)
    assert {(made.settings["dataDiskType"], made.disk) for made in story.cloud.instances.values()} == {
        ("HYPERDISK_BALANCED", 20)
    }
    assert story.edit({"size": "small"}) == []
    assert "spec.size: the new tier cannot use the instance's HYPERDISK_BALANCED disk" in applied(story)

    story = running(engine)
    assert actions(story.edit({"size": size, "storageGB": 30})) == ["update"]
    assert "spec.size: the new tier cannot use the instance's PD_SSD disk" in applied(story)
    assert instance(story).disk == 30


@each_engine_in_each_scope
def test_an_orphan_is_taken_up_again_with_a_new_password(engine, sql, scope):
    story = running(engine, sql, scope, deletionPolicy="Orphan", readReplicas=1)
    old, xr = story.simulation.published(), examples.xr(BACKEND, scope, engine_spec(sql, readReplicas=1))
    assert story.delete() == []
    story.each(lambda simulation: simulation.apply(xr))
    assert set(actions(story.settle())) == {"update_user"}
    assert story.simulation.published()["endpoint"] == old["endpoint"]
    assert story.simulation.published()["password"] != old["password"]
    story.delete(refused=True)
    assert story.cloud.instances == {}


@each_engine
def test_a_replaced_instance_gets_the_login_and_the_database(engine, sql):
    story = running(engine, sql)
    old = story.simulation.published()
    story.trigger("server-recreated")
    story.settle()
    assert story.simulation.published()["endpoint"] != old["endpoint"]
    assert (story.simulation.published()["password"], list(instance(story).databases)) == (old["password"], ["app"])


def test_a_refused_password_is_not_published(engine):
    story = running(engine)
    old = story.simulation.published()
    story.switch_fault("password-refused")
    story.edit({"credentials": {"rotation": {"token": "2"}}}, failing={"user"})
    assert story.simulation.published() == old
    story.switch_fault("password-refused", on=False)
    story.settle()
    assert story.simulation.published()["password"] != old["password"]


@each_engine
def test_a_refused_upgrade_blocks_no_rotation_and_can_be_taken_back(engine, sql):
    story = running(engine, sql)
    before = instance(story).version
    story.switch_fault("upgrade-refused")
    story.edit({"version": NEXT_VERSION[sql], "storageGB": 100}, failing={"server"})
    assert "upgrade-refused" in applied(story)
    story.rotate(failing={"server"})
    story.edit({"version": VERSIONS[sql]}, refused=True)
    assert (instance(story).version, instance(story).disk, applied(story)) == (before, 100, "True")


def test_anything_can_be_corrected_while_creation_is_refused(engine):
    story = new(engine, version="18", storageGB=500, size="arm")
    story.switch_fault("create-refused")
    story.settle(failing={"server"}, login=False)
    story.edit({"version": "16", "storageGB": 10, "size": "small"}, failing={"server"}, login=False)
    story.switch_fault("create-refused", on=False)
    story.settle()
    made = instance(story)
    assert (made.version, made.disk, made.settings["dataDiskType"], applied(story)) == (
        "POSTGRES_16",
        10,
        "PD_SSD",
        "True",
    )


def test_a_password_that_was_refused_before_a_restart_is_sent_again(engine):
    story = running(engine)
    old = story.simulation.published()["password"]
    story.switch_fault("password-refused")
    story.edit({"credentials": {"rotation": {"token": "2"}}}, failing={"user"})
    story.switch_fault("password-refused", on=False)
    story.restart()
    assert story.simulation.published()["password"] != old


def test_a_promoted_replica_is_left_as_it_is(engine):
    story = running(engine, readReplicas=1)
    [replica] = [each for each in story.cloud.instances.values() if each.primary]

    replica.primary = ""

    assert story.give_up_promoted_replica() == []
    assert replica.name in story.cloud.instances

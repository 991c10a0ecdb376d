"""When Azure refuses what it usually accepts, the XR says so, the login stays good, and the edit can be taken back."""

import pytest

from tests.engines.azure.stories import NEXT_VERSIONS, both_engines, is_applied, is_held_back, new_database, running
from tests.engines.story import Story
from tests.support.existing import VERSIONS

NEW_TOKEN = {"credentials": {"rotation": {"token": "new"}}}


@both_engines
def test_a_rotation_waits_for_a_refused_upgrade_until_that_is_taken_back(engine, sql, scope):
    story = running(engine, sql, scope)
    password = story.simulation.published()["password"]
    story.switch_fault("upgrade-refused")
    story.edit({"version": NEXT_VERSIONS[sql]}, failing={"server"})
    assert story.simulation.conditions()["SpecApplied"].status == "False"

    sent = story.edit(NEW_TOKEN, failing={"server"})
    assert not [each for each in sent if "administratorLoginPassword" in each.body["properties"]]
    story.edit({"version": VERSIONS[sql]}, refused=True)
    assert is_applied(story)
    assert story.simulation.published()["password"] != password


def test_passwords_that_someone_turns_off_are_reported_until_they_are_on_again(engine):
    story = Story(engine, "azure", spec={"engine": "postgres", "version": VERSIONS["postgres"]}, compare=False)
    story.settle()
    (server,) = story.cloud.by_id.values()

    for state, reason in (("Disabled", "LoginRefused"), ("Enabled", "Synced")):
        server.document["properties"]["authConfig"] = {"activeDirectoryAuth": "Enabled", "passwordAuth": state}
        story.simulation.step(poll=True)
        assert not story.settle()
        assert story.simulation.conditions()["CredentialsSynced"].reason == reason


def test_an_upgrade_that_skips_a_version_can_be_corrected_to_two_steps(engine):
    story = running(engine, "mysql", version="5.7")
    story.edit({"version": "8.4"})
    for version, reported in (("8.0", "8.0.21"), ("8.4", "8.4")):
        story.edit({"version": version})
        assert (story.observed()["version"], is_applied(story)) == (reported, True)


@pytest.mark.parametrize("sql", ["postgres", "mysql"])
def test_a_refused_password_is_not_published_after_a_restart_and_is_sent_again(engine, sql):
    story = running(engine, sql)
    password = story.simulation.published()["password"]
    story.switch_fault("password-refused")
    story.edit(NEW_TOKEN, failing={"server"})
    story.restart(failing={"server"})
    assert story.simulation.published()["password"] == password
    story.switch_fault("password-refused", on=False)
    story.settle()
    assert story.simulation.published()["password"] != password


@both_engines
def test_a_server_that_was_never_made_can_be_corrected(engine, sql, scope):
    story = new_database(engine, sql, scope, version=NEXT_VERSIONS[sql], storageGB=512)
    story.switch_fault("create-refused")
    story.settle(failing={"server"}, login=False)
    story.edit({"version": VERSIONS[sql], "storageGB": 64, "highAvailability": True}, failing={"server"}, login=False)
    story.switch_fault("create-refused", on=False)
    server = story.cloud.server(story.settle()[0].target)
    assert (server["version"].removesuffix(".21"), server.size, server.standby) == (VERSIONS[sql], 64, "ZoneRedundant")
    assert is_applied(story)


def test_a_refused_replica_is_named_and_holds_nothing_else_back(engine):
    story = running(engine, "postgres")
    story.switch_fault("replica-broken")
    story.edit({"readReplicas": 1}, failing={"replica-1"})
    assert is_held_back(story, "spec.readReplicas")
    story.edit({"size": "large"}, failing={"replica-1"})
    assert story.observed()["skuName"] == "GP_Standard_D8ds_v4"
    story.rotate(failing={"replica-1"})


@pytest.mark.parametrize("sql", ["postgres", "mysql"])
def test_a_server_that_is_deleted_outside_is_made_anew_with_a_working_login(engine, sql):
    story = running(engine, sql, storageGB=64, highAvailability=True)
    story.trigger("server-recreated")
    story.settle(refused=True)
    (server,) = story.cloud.by_id.values()
    assert (server.size, server.standby, list(server.sql.databases())) == (64, "ZoneRedundant", ["app"])


def test_a_promoted_mysql_replica_is_left_as_it_is(engine):
    story = running(engine, "mysql", size="large", readReplicas=1)
    [replica] = [each for each in story.cloud.by_id.values() if each.primary]

    replica.primary = None
    replica.document["properties"] |= {"replicationRole": "None", "sourceServerResourceId": None}

    assert story.give_up_promoted_replica() == []
    assert story.cloud.server(replica.name)

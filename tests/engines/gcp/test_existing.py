"""Adopting and restoring instances that are unlike ours, through the real provider."""

import pytest

from function.sandbox.objects import merge_patch
from function.sandbox.providers.fields import flatten
from tests.engines.gcp.stories import (
    OUR_NETWORK,
    PUBLIC,
    THEIR_NETWORK,
    UNLIKE_OURS,
    actions,
    applied,
    beside,
    each_engine,
    each_engine_in_each_scope,
    instance,
    new,
)
from tests.support.existing import ADOPT, OLD_NAME, OLD_PASSWORD, OLD_USER, RESTORE
from tests.support.watch import after_a_poll

CLONE = RESTORE | {"credentials": {"username": OLD_USER}}
BACKUP = "1700000000000"
FROM_BACKUP = {"restoreFrom": {"server": OLD_NAME, "snapshot": BACKUP}, "credentials": {"username": OLD_USER}}
WINDOW = {"day": 2, "hour": 4}
OVERRIDDEN = {"overrides": {"server": {"spec": {"forProvider": {"settings": {"maintenanceWindow": WINDOW}}}}}}
PLAIN = {"settings": {"ipConfiguration": {"ipv4Enabled": False, "privateNetwork": OUR_NETWORK}}}


def adopted(engine, sql, old=UNLIKE_OURS, scope="namespaced", settings=None, **spec):
    story = beside(old, engine, sql, ADOPT | spec, scope, settings)
    assert story.settle() == []
    assert story.simulation.published()["password"] == OLD_PASSWORD
    return story


def changes(story, edit):
    """Edit the spec, and return those of the adopted instance's settings that it changes."""
    before = in_force(story)
    story.edit(edit)
    assert applied(story) == "True"
    return {path.partition(".")[0] for path, _ in before ^ in_force(story)} - {"settingsVersion"}


def in_force(story):
    return {(path, repr(value)) for path, value in flatten(instance(story).settings).items() if value}


def hand_over(story, password="New-password-1"):
    story.each(lambda simulation: simulation.set_secret("my-login", {"username": OLD_USER, "password": password}))
    sent = story.settle()
    assert story.simulation.published()["password"] == password
    return sent


def outside(story, **settings):
    """Change the settings of every instance, as someone with the console would."""
    for made in story.cloud.instances.values():
        made.settings |= settings
    for record in story.simulator.all("DatabaseInstance"):
        record.fields |= {f"settings.{name}": value for name, value in settings.items()}


@each_engine_in_each_scope
def test_an_adopted_instance_gets_only_what_is_asked_for(engine, sql, scope):
    story = adopted(engine, sql, scope=scope)
    assert set(actions(hand_over(story))) == {"update_user"}
    assert changes(story, {"storageGB": 600}) == {"dataDiskSizeGb"}
    assert changes(story, {"backup": {"retentionDays": 60}}) == {"backupConfiguration"}
    assert instance(story).retention == (60, 35)
    assert story.restart() == []
    assert story.delete() == []


@each_engine
def test_further_edits_of_an_adopted_instance(engine, sql):
    story = adopted(engine, sql)
    assert changes(story, {"highAvailability": False}) == {"availabilityType"}
    assert changes(story, {"serverParameters": {"log_connections": "on"}}) == {"databaseFlags"}
    assert instance(story).flags == {"max_connections": "2000", "log_connections": "on"}
    assert changes(story, {"version": {"postgres": "17", "mysql": "8.4"}[sql]}) == set()
    assert instance(story).major == {"postgres": (17,), "mysql": (8, 4)}[sql]
    assert changes(story, {"size": "large"}) == {"tier", "edition", "dataCacheConfig", "backupConfiguration"}
    assert instance(story).retention == (40, 7)


@each_engine
def test_a_replica_of_an_adopted_instance_is_like_it(engine, sql):
    story = adopted(engine, sql)
    assert actions(story.edit({"readReplicas": 1})) == ["insert"]
    replica, primary = instance(story, "replica-1"), instance(story)
    assert (replica.region, replica.flags, replica.disk, replica.key) == ("us-east1", primary.flags, 500, primary.key)
    assert (list(replica.addresses), replica.network["privateNetwork"]) == (["PRIVATE"], THEIR_NETWORK)
    assert (replica.settings["tier"], applied(story)) == ("db-perf-optimized-N-8", "True")

    assert story.edit({"version": {"postgres": "17", "mysql": "8.4"}[sql]}) == []
    assert "set readReplicas to 0 first" in applied(story)


def test_a_public_replica_lets_in_whom_its_adopted_primary_does(engine):
    theirs = [{"name": "office", "value": "198.51.100.0/24"}]
    story = adopted(
        engine, "postgres", {"settings": {"ipConfiguration": {"authorizedNetworks": theirs}}}, settings=PUBLIC
    )
    story.edit({"readReplicas": 1})
    assert instance(story, "replica-1").network["authorizedNetworks"] == theirs


def test_an_adopted_mysql_needs_backups_for_a_replica(engine):
    old = merge_patch(PLAIN, {"settings": {"backupConfiguration": {"enabled": False, "binaryLogEnabled": False}}})
    story = adopted(engine, "mysql", old)
    assert story.edit({"readReplicas": 1}) == []
    assert "spec.readReplicas: MySQL needs backups" in applied(story)
    assert actions(story.edit({"backup": {"enabled": True}})) == ["update", "insert"]


def test_an_adopted_mysql_skips_no_version(engine):
    story = adopted(engine, "mysql", PLAIN | {"version": "5.7"})
    assert story.edit({"version": "8.4"}) == []
    assert "upgrade to 8.0 first" in applied(story)


@each_engine
def test_an_adopted_instance_is_deleted_on_request(engine, sql):
    story = adopted(engine, sql, deletionPolicy="Delete")
    assert story.restart() == []
    assert actions(story.delete()) == ["delete"]


def test_googles_deletion_protection_is_named_before_it_blocks_a_deletion(engine):
    old = merge_patch(PLAIN, {"settings": {"deletionProtectionEnabled": True}})
    story = adopted(engine, "postgres", old, deletionPolicy="Delete")
    assert "spec.deletionPolicy: Cloud SQL's own deletion protection is on" in applied(story)


def test_a_users_own_password_policy_starts_no_endless_updates(engine):
    story = beside(PLAIN, engine, "mysql", ADOPT)
    policy = {"allowedFailedAttempts": 5, "enableFailedAttemptsCheck": True}
    story.cloud.instances[OLD_NAME].users[OLD_USER] = {"passwordPolicy": policy | {"status": {}}}
    story.twin.converge()
    story.simulator.all("User")[0].fields |= {f"passwordPolicy.{name}": value for name, value in policy.items()}
    story.settle()
    assert set(actions(hand_over(story))) == {"update_user"}
    assert story.restart() == []


def test_a_locked_administrator_is_reported_until_it_is_unlocked(engine):
    story = new(engine, "mysql", options={"compare": False})
    story.settle()
    [users] = [each.users for each in story.cloud.instances.values()]
    policy = {"allowedFailedAttempts": 5, "enableFailedAttemptsCheck": True}

    for status, reason in (({"locked": True}, "LoginRefused"), ({}, "Synced")):
        users[story.simulation.published()["username"]] = {"passwordPolicy": policy | {"status": status}}
        story.simulation.step(poll=True)
        story.settle()
        assert story.simulation.conditions()["CredentialsSynced"].reason == reason


def test_an_instances_password_policy_may_refuse_our_passwords_and_take_a_teams(engine):
    policy = {"enablePasswordPolicy": True, "complexity": "COMPLEXITY_DEFAULT"}
    story = adopted(engine, "postgres", merge_patch(PLAIN, {"settings": {"passwordValidationPolicy": policy}}))
    story.edit({"credentials": {"secretRef": None, "username": OLD_USER, "rotation": {"token": "1"}}}, failing={"user"})
    assert story.simulation.published()["password"] == OLD_PASSWORD
    story.each(
        lambda simulation: simulation.set_secret("my-login", {"username": OLD_USER, "password": "New-password-1"})
    )
    story.edit({"credentials": {"secretRef": {"name": "my-login"}}}, refused=True)
    assert story.simulation.published()["password"] == "New-password-1"


def test_automatic_upgrades_that_someone_switched_on_block_no_edit(engine):
    story = beside(PLAIN, engine, "mysql", {"readReplicas": 1})
    story.settle()
    outside(story, autoUpgradeEnabled=True)
    # The provider sees it first, and objects once.
    story.each(lambda simulation: simulation.converge())
    story.provider.refusals.clear()
    assert actions(story.edit({"size": "large"})) == ["update", "update"]
    assert instance(story).settings["autoUpgradeEnabled"]
    story.edit({"readReplicas": 0})
    story.edit({"version": "8.4"}, refused=True)
    assert (instance(story).version, applied(story)) == ("MYSQL_8_4", "True")


@each_engine_in_each_scope
def test_a_clone_keeps_its_sources_region_network_and_flags(engine, sql, scope):
    spec = CLONE | {"storageGB": 20, "readReplicas": 1, "serverParameters": {"log_connections": "on"}}
    story = beside(UNLIKE_OURS, engine, sql, spec, scope)
    sent = story.settle()
    assert {request.target for request in sent if request.action != "clone"}.isdisjoint({OLD_NAME})
    for made in (instance(story), instance(story, "replica-1")):
        assert (made.region, made.disk, made.settings["tier"]) == ("us-east1", 500, "db-custom-2-7680")
        assert (made.network["privateNetwork"], made.network["allocatedIpRange"]) == (THEIR_NETWORK, "their-range")
        assert made.flags == {"max_connections": "2000", "log_connections": "on"}
    clone = instance(story)
    assert (clone.settings["availabilityType"], clone.keeps_logs, clone.retention) == ("ZONAL", True, (8, 7))
    assert (story.simulation.published()["password"] != OLD_PASSWORD, applied(story)) == (True, "True")

    assert story.restart() == []
    story.edit({"serverParameters": None})
    assert instance(story).flags == {"max_connections": "2000"}


def test_a_clone_of_a_public_instance_moves_into_the_platforms_network(engine):
    time = "2025-12-31T12:00:00Z"
    story = beside(
        {},
        engine,
        "postgres",
        RESTORE | {"version": "17", "readReplicas": 1, "restoreFrom": {"server": OLD_NAME, "time": time}},
    )
    sent = story.settle()
    assert sent[0].body["cloneContext"]["pointInTime"] == time
    assert (list(instance(story).addresses), instance(story).version) == (["PRIVATE"], "POSTGRES_17")
    assert list(instance(story, "replica-1").addresses) == ["PRIVATE"]
    assert story.simulation.published()["username"] == "app"


@each_engine
def test_a_clone_with_overridden_settings_keeps_its_sources_network_and_flags(engine, sql):
    story = beside(UNLIKE_OURS, engine, sql, CLONE | {"storageGB": 20}, settings=OVERRIDDEN)
    sent = story.settle()
    assert [request.action for request in sent if request.target == OLD_NAME] == ["clone"]
    clone = instance(story)
    assert (clone.region, clone.network["privateNetwork"], clone.disk) == ("us-east1", THEIR_NETWORK, 500)
    assert (clone.flags, clone.settings["maintenanceWindow"]) == ({"max_connections": "2000"}, WINDOW)
    assert (clone.keeps_logs, applied(story)) == (True, "True")
    assert "source" not in story.simulation.resources()
    assert story.restart() == []


@pytest.mark.parametrize("overrides", [{}, OVERRIDDEN], ids=["plain", "overridden"])
def test_a_clone_of_a_private_instance_is_not_made_public(engine, overrides):
    story = beside(PLAIN, engine, "postgres", CLONE, settings=PUBLIC | overrides)
    story.settle(login=False)
    assert list(instance(story).addresses) == ["PRIVATE"]
    assert "the instance has no public address" in story.simulation.conditions()["ConnectionReady"].message


def test_a_backup_of_a_larger_disk_grows_the_new_one(engine):
    story = beside({"snapshot": BACKUP, "settings": {"diskSize": 100}}, engine, "postgres", FROM_BACKUP)
    story.settle()
    assert (instance(story).disk, applied(story)) == (100, "True")
    assert story.restart() == []


@each_engine
def test_a_backup_is_restored_once(engine, sql):
    story = beside({"snapshot": BACKUP}, engine, sql, FROM_BACKUP)
    assert actions(story.settle()).count("restore_backup") == 1
    assert (list(instance(story).databases), instance(story).keeps_logs) == (["shop"], True)
    assert story.restart() == []
    assert actions(story.edit({"size": "large"})) == ["update"]


@pytest.mark.parametrize("old", [{}, {"snapshot": BACKUP, "version": "17"}], ids=["gone", "another version"])
def test_the_empty_instance_that_a_failed_restore_leaves_is_not_published(engine, old):
    story = beside(old, engine, "postgres", FROM_BACKUP)
    story.settle(login=False, failing={"user"})
    assert story.simulation.published() is None
    assert "the restore may have failed" in story.simulation.conditions()["ConnectionReady"].message


def test_a_clone_of_a_deleted_instance_names_the_cure_and_no_longer_asks_for_now(engine):
    story = beside({}, engine, "postgres", CLONE)
    story.trigger("server-recreated")
    story.settle(login=False, failing={"server", "source"})
    assert "gcloud sql backups restore" in applied(story)
    assert story.simulation.resources()["server"]["spec"]["initProvider"]["clone"]["pointInTime"]


@pytest.mark.parametrize(
    ("spec", "available"), [({}, "False"), ({"storageGB": 600}, "True")], ids=["only observed", "being updated"]
)
def test_an_adopted_instance_that_is_deleted_is_not_created_again(engine, spec, available):
    story = adopted(engine, "postgres")

    story.trigger("server-recreated")
    story.simulation.edit({"spec": spec})

    assert after_a_poll(story.simulation, "DatabaseAvailable")[:2] == (available, "ProviderError")
    assert not story.cloud.instances

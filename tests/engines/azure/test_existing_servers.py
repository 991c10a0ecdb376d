"""Adopting and restoring servers that are unlike ours."""

import pytest

from tests.engines.azure.stories import (
    NETWORK,
    OWN_KEY,
    beside_old_server,
    both_engines,
    both_engines_in_the_other_scope,
    hand_over_password,
    is_applied,
    is_held_back,
    private,
    updates,
)
from tests.support.existing import ADOPT, OLD_NAME, OLD_PASSWORD, RESTORE

UNLIKE_OURS = {
    "location": "northeurope",
    "skuName": "MO_Standard_E4ds_v4",
    "backupRetentionDays": 21,
    "geoRedundantBackupEnabled": True,
    "highAvailability": {"mode": "SameZone"},
    "maintenanceWindow": {"dayOfWeek": 3},
    "tags": {"team": "a"},
}


@both_engines
def test_an_adopted_server_gets_only_what_is_asked_for(engine, sql, scope):
    story = beside_old_server(engine, sql, ADOPT | {"database": "shop"}, scope, **UNLIKE_OURS, **private(sql))
    assert story.settle() == []
    assert updates(hand_over_password(story)) == [("server", {"administratorLoginPassword": OLD_PASSWORD})]
    assert updates(story.edit({"size": "large"})) == [
        ("server", {"name": "Standard_D8ds_v4", "tier": "GeneralPurpose"})
    ]
    for size in (64, 8192):
        [(_, sent)] = updates(story.edit({"storageGB": size}))
        assert sent["storageSizeGB"] == size
    assert updates(story.edit({"highAvailability": True})) == []
    assert story.restart() == []
    assert is_applied(story)
    assert story.delete() == []


@both_engines_in_the_other_scope
def test_a_replica_has_its_adopted_primarys_region_network_and_key(engine, sql, scope):
    disk = {"storageMb": 131072, "autoGrowEnabled": True} if sql == "postgres" else {"storage": {"sizeGb": 128}}
    story = beside_old_server(
        engine, sql, ADOPT | {"readReplicas": 1}, scope, **UNLIKE_OURS, **private(sql), **OWN_KEY, **disk
    )
    (sent,) = story.settle()
    replica = story.cloud.server(sent.target)
    assert (replica.location, replica.subnet, replica.size) == ("northeurope", NETWORK["delegatedSubnetId"], 128)
    assert replica["network.publicNetworkAccess"] == "Disabled"
    assert replica["dataEncryption.primaryKeyURI"] == OWN_KEY["customerManagedKey"]["keyVaultKeyId"]
    assert story.restart() == []
    assert is_applied(story)


@pytest.mark.parametrize(
    ("sql", "closed"),
    [("postgres", {"publicNetworkAccessEnabled": False}), ("mysql", {"publicNetworkAccess": "Disabled"})],
)
def test_a_server_behind_private_endpoints_gets_no_public_replica(engine, sql, closed):
    story = beside_old_server(engine, sql, ADOPT | {"readReplicas": 1}, **closed)
    (sent,) = story.settle()
    assert story.cloud.server(sent.target)["network.publicNetworkAccess"] == "Disabled"


def test_a_premium_ssd_v2_is_only_watched_and_each_field_that_asks_for_more_says_why(engine):
    story = beside_old_server(engine, "postgres", ADOPT, storageMb=102400)
    story.settle()
    assert is_applied(story)
    assert story.edit({"deletionPolicy": "Delete", "readReplicas": 1, "size": "large"}) == []
    assert hand_over_password(story) == []
    for field in ("deletionPolicy", "readReplicas", "size", "credentials.rotation"):
        assert is_held_back(story, f"spec.{field}: the provider crashes")
    assert story.restart() == []
    assert story.delete() == []


def test_a_server_that_a_repeated_tier_had_stopped_goes_on_with_nothing_else_sent(engine):
    story = beside_old_server(engine, "postgres", ADOPT)
    story.settle()
    hand_over_password(story)
    story.edit_settings({"overrides": {"server": {"spec": {"initProvider": {"storageTier": "P4"}}}}})
    assert story.edit({"storageGB": 64}, failing={"server"}) == []
    assert updates(story.edit_settings({"overrides": None})) == [
        ("server", {"autoGrow": "Disabled", "storageSizeGB": 64, "tier": "P6"})
    ]


def test_an_adopted_server_is_deleted_on_request(engine):
    story = beside_old_server(engine, "postgres", ADOPT | {"deletionPolicy": "Delete"})
    story.settle()
    assert [(sent.action, sent.target) for sent in story.delete()] == [("DELETE", OLD_NAME)]


@both_engines
def test_a_copy_starts_like_its_larger_source_and_then_gets_its_own_size_and_password(engine, sql, scope):
    disk = {"storageMb": 262144} if sql == "postgres" else {"storage": {"sizeGb": 256}}
    spec = RESTORE | {"storageGB": 64, "database": "shop", "readReplicas": 1}
    story = beside_old_server(engine, sql, spec, scope, skuName="MO_Standard_E4ds_v4", **disk)
    copy = story.cloud.server(story.settle()[0].target)
    assert (copy.tier, copy.size, list(copy.sql.databases())) == ("GeneralPurpose", 256, ["shop"])
    assert story.simulation.published()["password"] != OLD_PASSWORD
    assert story.restart() == []


@pytest.mark.parametrize("sql", ["postgres", "mysql"])
def test_a_copy_that_asks_for_a_standby_is_published(engine, sql):
    story = beside_old_server(engine, sql, RESTORE | {"highAvailability": True})
    story.settle()
    assert ("highAvailability" in story.observed()) is (sql == "postgres")
    assert is_applied(story) if sql == "postgres" else is_held_back(story, "to a restored server")

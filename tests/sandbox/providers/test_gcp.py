import pytest

from function.sandbox.providers.cloud import Destroyed, Refusal
from function.sandbox.providers.gcp import Gcp
from tests.support.clouds import (
    CLOUD_SQL,
    CLOUD_SQL_INSTANCE,
    CLOUD_SQL_SETTINGS,
    NO_LATE_INIT,
    PASSWORD,
    PASSWORD_REF,
    Bench,
)

NETWORK = "projects/p/global/networks/main"
OLD = {"engine": "postgres", "version": "16", "username": "legacy", "password": "Old-0", "database": "shop"}


@pytest.fixture
def bench():
    return Bench(Gcp)


def add_instance(bench, name="db", settings=None, **fields):
    fields = CLOUD_SQL_INSTANCE | {"settings": CLOUD_SQL_SETTINGS | (settings or {})} | fields
    ref = bench.add(CLOUD_SQL, "DatabaseInstance", name, fields, managementPolicies=NO_LATE_INIT)
    bench.settle()
    return ref


def add_user(bench, name="app", **fields):
    ref = bench.add(CLOUD_SQL, "User", name, {"instance": "db", "passwordSecretRef": PASSWORD_REF} | fields)
    bench.settle()
    return ref


@pytest.mark.parametrize(
    ("network", "field"),
    [
        ({}, "publicIpAddress"),
        ({"ipv4Enabled": False, "privateNetwork": NETWORK}, "privateIpAddress"),
        ({"ipv4Enabled": False, "pscConfig": [{"pscEnabled": True}]}, "dnsName"),
    ],
)
def test_only_the_chosen_address_has_a_value_and_nothing_tells_the_port(bench, network, field):
    ref = add_instance(bench, settings={"ipConfiguration": network})
    user = add_user(bench)
    observed, details = bench.observed(ref), bench.details(ref)
    assert [each for each in ("publicIpAddress", "privateIpAddress", "dnsName") if observed[each]] == [field]
    assert bench.accepts(observed[field].rstrip("."), 5432, "app", PASSWORD)
    assert (details["publicIP"], details["privateIP"]) == (observed["publicIpAddress"], observed["privateIpAddress"])
    assert details["serverCACertificateCert"].startswith("-----BEGIN CERTIFICATE-----")
    assert not {"endpoint", "port", "username"} & (details | bench.details(user)).keys()
    bench.assert_quiet()


@pytest.mark.parametrize(
    ("settings", "fields", "complaint"),
    [
        ({"edition": None}, {}, "for (ENTERPRISE_PLUS) Edition"),
        ({"tier": "db-custom-3-7680"}, {}, "custom tier"),
        ({"diskSize": 5}, {}, "10 to 65536"),
        ({"ipConfiguration": {"ipv4Enabled": False}}, {}, "at least one"),
        ({"userLabels": {"example.org/team": "a"}}, {}, "label"),
        ({"backupConfiguration": {"enabled": True, "binaryLogEnabled": True}}, {}, "MySQL only"),
        ({"availabilityType": "REGIONAL"}, {"databaseVersion": "MYSQL_8_0"}, "binary logging"),
        (
            {"backupConfiguration": {"pointInTimeRecoveryEnabled": True}},
            {"databaseVersion": "MYSQL_8_0"},
            "observe failed",
        ),
    ],
)
def test_illegal_instances_are_refused(bench, settings, fields, complaint):
    assert complaint in bench.error(add_instance(bench, settings=settings, **fields))
    assert bench.servers.running == []


def test_a_user_cannot_be_observed_without_its_instance_and_so_hangs_on_deletion(bench):
    user = add_user(bench)
    assert "observe failed" in bench.error(user)
    instance = add_instance(bench)
    assert bench.ready(user)
    bench.delete(instance)
    bench.delete(user)
    assert "observe failed" in bench.error(user)


def test_a_user_that_owns_a_database_can_only_be_abandoned(bench):
    add_instance(bench)
    user = add_user(bench)
    bench.add(CLOUD_SQL, "Database", "shop", {"instanceRef": {"name": "db"}})
    bench.settle()
    bench.delete(user)
    assert "cannot be dropped" in bench.error(user)
    bench.edit(user, deletionPolicy="ABANDON")
    assert bench.kube.get(user) is None
    assert bench.provider.cloud_servers()["db"].accepts("app", PASSWORD)


def test_deletion_protection_is_on_unless_switched_off(bench):
    ref = add_instance(bench, deletionProtection=None)
    bench.delete(ref)
    assert bench.condition(ref, "LastAsyncOperation")["reason"] == "AsyncDeleteFailure"
    assert bench.provider.destroyed == []


def test_drift_that_the_provider_tolerates(bench):
    logs = {"enabled": True, "binaryLogEnabled": True}
    settings = {"diskSize": 10, "availabilityType": "REGIONAL", "backupConfiguration": logs}
    ref = add_instance(bench, settings=settings, databaseVersion="MYSQL_8_0")
    before = bench.observed(ref)
    bench.provider.faults |= {"minor-upgrade", "storage-autoscaled", "failover", "endpoint-changed"}
    bench.settle()
    after = bench.observed(ref)
    assert (after["databaseVersion"], after["settings"]["diskSize"]) == ("MYSQL_8_0_41", 15)
    assert after["settings"]["locationPreference"] != before["settings"]["locationPreference"]
    assert after["publicIpAddress"] != before["publicIpAddress"]
    assert bench.provider.updates == []
    bench.edit(ref, settings={"diskAutoresize": False})
    assert bench.provider.refusals == [Refusal(ref, "settings.diskSize")]


@pytest.mark.parametrize(
    "origin", [{"clone": {"sourceInstanceName": "old"}}, {"restoreBackupContext": {"backupRunId": 1234}}]
)
def test_a_copy_has_the_users_of_its_source_and_adopting_one_sends_no_password(bench, origin):
    bench.provider.seed("old", snapshot="1234", **OLD)
    ref = add_instance(bench, **origin)
    user = add_user(bench, "legacy")
    copy = bench.provider.cloud_servers()["db"]
    assert (copy.logins(), copy.databases()) == ({"legacy": "Old-0"}, {"shop": "legacy"})
    assert bench.details(user)["password"] == PASSWORD
    assert (bench.error(ref), bench.provider.updates) == ("", [])


def test_restoring_a_backup_onto_a_live_instance_overwrites_it(bench):
    bench.provider.seed("old", snapshot="1234", **OLD)
    ref = add_instance(bench)
    bench.provider.cloud_servers()["db"].create_database("precious", None)
    bench.edit(ref, restoreBackupContext={"backupRunId": 1234})
    assert bench.provider.cloud_servers()["db"].databases() == {"shop": "legacy"}
    assert bench.provider.destroyed == [Destroyed("data", "db")]


def test_a_replica_has_the_users_of_its_primary_at_its_own_address(bench):
    primary = add_instance(bench)
    add_user(bench)
    bench.provider.faults.add("replica-broken")
    replica = add_instance(bench, "reader", masterInstanceName="db")
    assert not bench.ready(replica)
    bench.provider.faults.clear()
    bench.settle()
    address = bench.observed(replica)["publicIpAddress"]
    assert address != bench.observed(primary)["publicIpAddress"]
    assert bench.accepts(address, 5432, "app", PASSWORD)
    bench.delete(primary)
    assert "read replicas" in bench.error(primary)

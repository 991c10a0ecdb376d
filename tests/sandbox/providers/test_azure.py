import pytest

from function.sandbox.providers.azure import Azure
from function.sandbox.providers.cloud import Destroyed, Refusal
from tests.support.clouds import (
    AZURE_MYSQL,
    AZURE_PLACE,
    AZURE_POSTGRES,
    AZURE_SERVER,
    NO_LATE_INIT,
    PASSWORD,
    PASSWORD_REF,
    Bench,
)

POSTGRES = AZURE_SERVER | {"version": "16"}
ZONE_REDUNDANT = {"mode": "ZoneRedundant"}
GROUP = "/subscriptions/any/resourceGroups/data"


@pytest.fixture
def bench():
    return Bench(Azure)


def add_server(bench, fields, name="orders", api_version=AZURE_POSTGRES, initial=None):
    initial = {"zone": "1"} if initial is None else initial
    ref = bench.add(api_version, "FlexibleServer", name, fields, managementPolicies=NO_LATE_INIT, initProvider=initial)
    bench.settle()
    return ref


def test_postgres_publishes_a_username_that_does_not_log_in(bench):
    details = bench.details(add_server(bench, POSTGRES))
    assert (details["endpoint"], details["username"]) == ("orders.postgres.database.azure.com", "app@orders")
    assert not bench.accepts(details["endpoint"], details["port"], details["username"], details["password"])
    assert bench.accepts(details["endpoint"], details["port"], "app", details["password"])
    bench.assert_quiet()


def test_mysql_publishes_the_echo_alone(bench):
    ref = add_server(bench, AZURE_SERVER, api_version=AZURE_MYSQL)
    assert bench.details(ref) == {"attribute.administrator_password": PASSWORD}
    assert bench.accepts(bench.observed(ref)["fqdn"], 3306, "app", PASSWORD)


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"administratorLogin": "admin"}, "InvalidLoginName"),
        ({"storageMb": 20480}, "storage_mb"),
        ({"version": "16.4"}, "versions are"),
        ({"skuName": "B_Standard_B1ms", "highAvailability": ZONE_REDUNDANT}, "Burstable"),
        ({"delegatedSubnetId": "subnet"}, "PrivateDnsZone"),
        ({"delegatedSubnetId": "subnet", "privateDnsZoneId": "zone"}, "ConflictingPublicNetworkAccess"),
        ({"tags": {"example.org/team": "a"}}, "InvalidTagName"),
        ({"administratorPasswordSecretRef": {"name": "absent", "key": "password"}}, "is required"),
    ],
)
def test_illegal_servers_are_refused(bench, fields, complaint):
    assert complaint in bench.error(add_server(bench, POSTGRES | fields))
    assert bench.servers.running == []


def test_a_password_needs_three_kinds_of_character(bench):
    bench.store_password("onlylettersANDcase")
    assert "PasswordNotComplex" in bench.error(add_server(bench, POSTGRES))


def test_a_name_is_unique_across_resource_groups(bench):
    bench.provider.seed(
        "orders", engine="postgres", version="16", username="x", password="x", resourceGroupName="theirs"
    )
    assert "ServerNameAlreadyExists" in bench.error(add_server(bench, POSTGRES))


@pytest.mark.parametrize(
    ("fields", "initial", "before", "after"),
    [
        ({}, {}, "`zone` can only", "`zone` can only"),
        ({"highAvailability": ZONE_REDUNDANT}, {"zone": "1"}, "standby's zone", "standby's zone"),
        (
            {"highAvailability": ZONE_REDUNDANT | {"standbyAvailabilityZone": "2"}},
            {"zone": "1"},
            None,
            "standby's zone",
        ),
        ({}, {"zone": "1", "highAvailability": ZONE_REDUNDANT}, None, None),
    ],
)
def test_postgres_zones_before_and_after_a_failover(bench, fields, initial, before, after):
    ref = add_server(bench, POSTGRES | fields, initial=initial)
    assert before in bench.error(ref) if before else not bench.error(ref)
    bench.provider.trigger("failover")
    bench.settle(poll=True)
    assert after in bench.error(ref) if after else not bench.error(ref)


@pytest.mark.parametrize(
    ("zone", "standby", "ends_in"), [("1", {"standbyAvailabilityZone": "2"}, "1"), (None, {}, "2")]
)
def test_pinned_mysql_zones_undo_a_failover(bench, zone, standby, ends_in):
    fields = AZURE_SERVER | {"zone": zone, "highAvailability": ZONE_REDUNDANT | standby}
    ref = add_server(bench, fields, api_version=AZURE_MYSQL, initial={})
    bench.provider.trigger("failover")
    bench.settle(poll=True)
    assert (bench.observed(ref)["zone"], bench.error(ref)) == (ends_in, "")


def test_after_auto_grow_the_spec_looks_like_a_shrink(bench):
    ref = add_server(bench, AZURE_SERVER | {"storage": {"sizeGb": 20}}, api_version=AZURE_MYSQL)
    bench.provider.trigger("storage-autoscaled")
    bench.settle(poll=True)
    assert bench.provider.refusals == [Refusal(ref, "storage.sizeGb")]


def test_parts_wait_for_their_server_and_a_deleted_database_loses_its_data(bench):
    group = bench.add("azure.m.upbound.io/v1beta1", "ResourceGroup", "data", {"location": "westeurope"})
    parent = {"serverIdRef": {"name": "orders"}}
    everywhere = {"startIpAddress": "0.0.0.0", "endIpAddress": "0.0.0.0"}
    parts = [
        bench.add(AZURE_POSTGRES, "FlexibleServerDatabase", "shop", parent, external_name="my_shop"),
        bench.add(AZURE_POSTGRES, "FlexibleServerConfiguration", "tuning", parent | {"name": "work_mem", "value": "1"}),
        bench.add(AZURE_POSTGRES, "FlexibleServerFirewallRule", "azure", parent | everywhere),
    ]
    assert "ResourceGroupNotFound" in bench.error(add_server(bench, POSTGRES | {"resourceGroupName": "typo"}, "other"))
    assert not any(bench.ready(part) for part in parts)
    server = add_server(bench, POSTGRES)
    assert all(bench.ready(part) for part in parts)
    assert bench.provider.cloud_servers()["orders"].databases() == {"my_shop": "app"}
    bench.delete(*parts)
    assert bench.provider.destroyed == [Destroyed("database", "orders/my_shop")]
    bench.delete(server, group)
    assert bench.provider.records == []


@pytest.mark.parametrize("with_ref", [True, False])
def test_a_restored_server_takes_a_password_only_in_an_update(bench, with_ref):
    bench.provider.seed("old", engine="postgres", version="15", username="legacy", password="Old-0", database="shop")
    fields = AZURE_PLACE | {
        "createMode": "PointInTimeRestore",
        "sourceServerId": f"{GROUP}/providers/Microsoft.DBforPostgreSQL/flexibleServers/old",
        "pointInTimeRestoreTimeInUtc": "2026-01-01T00:00:00Z",
        "administratorPasswordSecretRef": PASSWORD_REF if with_ref else None,
    }
    ref = add_server(bench, fields)
    bench.edit(ref, administratorPasswordSecretRef=PASSWORD_REF)
    restored = bench.provider.cloud_servers()["orders"]
    assert bench.details(ref)["password"] == PASSWORD
    assert restored.logins() == {"legacy": "Old-0" if with_ref else PASSWORD}
    assert restored.databases() == {"shop": "legacy"}


def test_a_replica_has_its_own_name_and_holds_up_the_deletion_of_its_primary(bench):
    primary = add_server(bench, POSTGRES)
    replica = add_server(
        bench, AZURE_PLACE | {"createMode": "Replica", "sourceServerIdRef": {"name": "orders"}}, "reader"
    )
    assert bench.accepts("reader.postgres.database.azure.com", 5432, "app", PASSWORD)
    bench.delete(primary)
    assert "read replicas" in bench.error(primary)
    bench.delete(replica)
    assert bench.provider.destroyed == [Destroyed("replica", "reader"), Destroyed("server", "orders")]


def test_an_observed_server_needs_only_its_place_and_is_never_changed(bench):
    bench.provider.seed("old", engine="mysql", version="8.0", username="legacy", password="x", **AZURE_PLACE)
    ref = bench.add(AZURE_MYSQL, "FlexibleServer", "old", {"resourceGroupName": "data"}, managementPolicies=["Observe"])
    bench.settle()
    assert bench.observed(ref)["administratorLogin"] == "legacy"
    assert (bench.details(ref), bench.provider.updates, bench.provider.refusals) == ({}, [], [])

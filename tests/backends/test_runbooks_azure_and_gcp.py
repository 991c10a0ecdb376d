"""The way back from a major upgrade and from a deleted XR, on Azure and Cloud SQL."""

from datetime import timedelta

import pytest
from click.testing import CliRunner

from function.cli.validate import validate
from function.sandbox.objects import timestamp
from tests.backends.test_runbooks import ALLOWED, DELETED_XR, WRONG_EDIT, Orders
from tests.support import examples
from tests.support.toy import write

LATEST = {"restoreFrom": {"name": "orders"}}


def orders_on(backend):
    return Orders(backend, settings={})


def server_fields(orders, ref, part="forProvider"):
    return orders.world.resources(ref)["server"]["spec"][part]


def restore_by_hand(orders, ref):
    """Do what the condition says: bring the deleted server back under the name that it gives."""
    name = orders.world.resources(ref)["server"]["metadata"]["annotations"]["crossplane.io/external-name"]
    assert name in orders.complaint(ref)
    orders.cloud.seed(name, engine="postgres", version="16", username="app", password="Old-0-pw", database="precious")
    orders.world.converge()


def test_cloud_sql_backs_up_before_a_major_upgrade_and_that_is_the_way_back():
    orders = orders_on("gcp-cloudsql")
    orders.edit(version="17")
    [backup] = orders.cloud.snapshots
    back = orders.apply("orders-2", {"restoreFrom": {"name": "orders", "snapshot": backup}})
    assert orders.is_back(back)
    assert server_fields(orders, back)["databaseVersion"] == "POSTGRES_16"


@pytest.mark.parametrize("backend", ["azure", "gcp-cloudsql"])
def test_a_wrong_edit(backend):
    orders = orders_on(backend)
    assert orders.is_back(orders.apply("orders-2", WRONG_EDIT))


def test_a_deleted_postgres_server_is_revived_on_azure():
    orders = orders_on("azure")
    deleted_at = timestamp(orders.world.now)
    orders.delete()
    ref = orders.apply("orders-2", {"restoreFrom": {"name": "orders", "time": deleted_at}})
    assert orders.is_back(ref)
    assert orders.world.conditions(ref)["SpecApplied"].status == "True"
    assert "source" not in orders.world.resources(ref)
    assert server_fields(orders, ref)["createMode"] == "ReviveDropped"

    [copy] = orders.cloud.all("postgres")
    assert copy.fields["publicNetworkAccessEnabled"] is False
    copy.fields["publicNetworkAccessEnabled"] = True
    orders.world.converge()
    assert copy.fields["publicNetworkAccessEnabled"] is True
    assert [key for key in orders.world.resources(ref) if key.startswith("firewall")]


def test_a_deleted_mysql_server_is_restored_to_a_time_before_its_deletion_on_azure():
    orders, mysql = orders_on("azure"), {"engine": "mysql", "version": "8.0"}
    shop = orders.apply("shop", mysql)
    secret = orders.world.published(shop)
    orders.world.servers.find(secret["endpoint"], int(secret["port"])).create_database("precious", None)
    before = timestamp(orders.world.now)
    orders.world.advance(timedelta(hours=1))
    orders.world.delete(shop)
    orders.world.converge()

    ref = orders.apply("shop-2", mysql | {"restoreFrom": {"name": "shop"}})
    assert "15 minutes before the deletion" in orders.complaint(ref)
    orders.world.edit({"spec": {"restoreFrom": {"time": before}}}, ref)
    orders.world.converge()
    assert orders.is_back(ref)


def test_azure_keeps_a_deleted_server_for_five_days():
    orders = orders_on("azure")
    orders.delete()
    orders.world.advance(timedelta(days=5))
    assert "for five days" in orders.complaint(orders.apply("orders-2", DELETED_XR))


def test_a_deleted_instance_is_taken_up_once_its_final_backup_is_restored_on_cloud_sql():
    orders = orders_on("gcp-cloudsql")
    orders.delete()
    ref = orders.apply("orders-2", DELETED_XR)
    assert "if it was deleted, find its final backup" in orders.complaint(ref)
    restore_by_hand(orders, ref)
    assert orders.is_back(ref)
    assert orders.world.conditions(ref)["SpecApplied"].status == "True"


@pytest.mark.parametrize("backend", ["azure", "gcp-cloudsql"])
def test_a_time_never_reaches_the_namesake_that_gitops_has_made(backend):
    orders = orders_on(backend)
    orders.delete()
    orders.apply("orders", {})
    ref = orders.apply("orders-2", DELETED_XR)
    assert "was deleted and recreated" in orders.complaint(ref)
    restore_by_hand(orders, ref)
    assert orders.is_back(ref)


@pytest.mark.parametrize("backend", ["azure", "gcp-cloudsql"])
def test_a_restore_that_waits_does_not_copy_a_namesake_that_comes_later(backend):
    orders = orders_on(backend)
    orders.delete()
    orders.world.advance(timedelta(days=5))
    ref = orders.apply("orders-2", LATEST)
    orders.apply("orders", {})
    assert "was deleted and recreated" in orders.complaint(ref)


def test_a_corrected_name_is_cloned_as_it_is_now():
    orders = orders_on("gcp-cloudsql")
    ref = orders.apply("orders-2", {"restoreFrom": {"name": "oders"}})
    assert "the project has no instance" in orders.complaint(ref)
    orders.world.edit({"spec": LATEST}, ref)
    orders.world.converge()
    assert orders.is_back(ref)
    assert "pointInTime" not in server_fields(orders, ref, "initProvider")["clone"]


def test_a_corrected_name_is_restored_as_a_live_server_on_azure():
    orders = orders_on("azure")
    ref = orders.apply("orders-2", {"restoreFrom": {"name": "oders"}})
    assert "check the name" in orders.complaint(ref)
    orders.world.edit({"spec": LATEST}, ref)
    orders.world.converge()
    assert orders.is_back(ref)
    fields = server_fields(orders, ref)
    assert (fields["createMode"], fields["publicNetworkAccessEnabled"]) == ("PointInTimeRestore", True)


@pytest.mark.parametrize("backend", ["azure", "gcp-cloudsql"])
@pytest.mark.parametrize(("settings", "exit_code"), [(ALLOWED, 0), ({}, 1)], ids=["allowed", "not allowed"])
def test_validate_does_not_take_its_own_empty_cloud_for_a_deleted_source(backend, settings, exit_code, tmp_path):
    files = examples.xr(backend, spec=DELETED_XR, name="copy"), examples.composition(backend, settings=settings)
    result = CliRunner().invoke(validate, [write(tmp_path, *files)])
    assert result.exit_code == exit_code, result.output

"""The manual's runbooks, step by step, and the backup that precedes a major upgrade."""

from datetime import timedelta

import pytest
import yaml

from function.sandbox.providers.cloud import CloudProvider
from tests.support import examples, operators
from tests.support.manual import blocks_of
from tests.support.tools import REPOSITORY
from tests.support.watch import converged, said

WRONG_EDIT, DELETED_XR, LOST_REGION = (yaml.safe_load(text) for _, text in blocks_of(REPOSITORY / "docs/runbooks.md"))
ALLOWED = {"access": [{"namespaces": ["*"], "allow": ["restore"], "databases": ["team-a/*"], "snapshots": ["copy-*"]}]}
LOOKUP = {"lookup": {"enabled": True}}
on_aws = pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])


class Orders:
    """The database `orders`, a day old, with something in it that only a true restore brings back."""

    def __init__(self, backend, settings=LOOKUP):
        self.backend = backend
        self.world = converged(backend, spec={"engine": "postgres", "version": "16"}, settings=ALLOWED | settings)
        self.world.watch.stop()
        [self.cloud] = [each for each in self.world.providers_in_use() if isinstance(each, CloudProvider)]
        [(self.identifier, server)] = self.cloud.cloud_servers().items()
        server.create_database("precious", None)
        self.world.advance(timedelta(days=1))

    def edit(self, **spec):
        self.world.edit({"spec": spec})
        self.world.converge()

    def delete(self):
        self.world.delete()
        self.world.converge()
        self.world.advance(timedelta(hours=1))

    def apply(self, name, spec):
        spec = {"engine": "postgres", "version": "16", "writeConnectionSecretToRef": {"name": f"{name}-conn"}, **spec}
        ref = self.world.apply(examples.xr(self.backend, spec=spec, name=name))
        self.world.converge()
        return ref

    def is_back(self, ref):
        secret = self.world.published(ref)
        assert self.world.login_works(ref), self.world.conditions(ref)
        return "precious" in self.world.servers.find(secret["endpoint"], int(secret["port"])).databases()

    def complaint(self, ref):
        assert self.world.published(ref) is None
        return self.world.conditions(ref)["SpecApplied"].message

    def move_to(self, region):
        """A control plane whose Composition is for another region."""
        self.edit(deletionPolicy="Orphan")
        self.delete()
        self.world.edit_input({"region": region})


@on_aws
def test_a_snapshot_precedes_a_major_upgrade_and_is_the_way_back(backend):
    orders = Orders(backend)
    orders.edit(version="17")
    [(name, snapshot)] = orders.cloud.snapshots.items()
    assert name.startswith(f"{orders.identifier}-before-17-")
    assert snapshot.fields["engineVersion"].startswith("16.")
    assert said(orders.world, "SpecApplied") == ("True", "Applied", "")
    assert not [key for key in orders.world.resources() if "snapshot" in key]

    back = orders.apply("by-snapshot", {"restoreFrom": {"name": "orders", "snapshot": name}})
    assert orders.is_back(back)
    assert orders.world.resources(back)["server"]["status"]["atProvider"]["engineVersionActual"].startswith("16.")


@on_aws
def test_an_upgrade_waits_while_its_snapshot_is_refused_and_a_second_try_takes_a_new_one(backend):
    orders = Orders(backend)
    orders.world.switch_fault("snapshot-refused")
    orders.edit(version="17")
    status, _, message = said(orders.world, "SpecApplied")
    assert (status, "SnapshotQuotaExceeded" in message, orders.world.restarts()) == ("False", True, [])

    orders.world.switch_fault("snapshot-refused", on=False)
    orders.world.switch_fault("upgrade-refused")
    for version in ("17", "16", "17"):
        orders.edit(version=version)
    assert len(orders.cloud.snapshots) == 2


def test_a_backup_precedes_a_major_upgrade_on_cloudnative_pg():
    world = operators.converged("cloudnative-pg", {"version": "16", "backup": {}})
    world.advance(timedelta(hours=1))
    world.edit({"spec": {"version": "17", "backup": {"generation": 2}}})
    log = [line for done in world.converge(poll=False) for line in done.provider_log]
    [first, *_] = [line for line in log if "base backup" in line or "Upgrading" in line]
    assert "base backup" in first
    assert operators.server_spec(world)["imageName"].rpartition(":")[2].startswith("17")
    assert not operators.complaint(world)
    assert not [key for key in world.resources() if "before" in key]


@on_aws
def test_a_wrong_edit(backend):
    orders = Orders(backend)
    size = orders.world.resources()["server"]["spec"]["forProvider"].get("instanceClass")
    orders.edit(size="large")
    orders.edit(size="small")
    assert orders.world.resources()["server"]["spec"]["forProvider"].get("instanceClass") == size
    assert orders.is_back(orders.apply("orders-2", WRONG_EDIT))


@on_aws
@pytest.mark.parametrize("spec", [DELETED_XR, {"restoreFrom": {"name": "orders"}}], ids=["time", "latest"])
@pytest.mark.parametrize("name", ["orders", "orders-2"])
def test_a_deleted_xr(backend, spec, name):
    orders = Orders(backend)
    orders.delete()
    assert orders.is_back(orders.apply(name, spec))


@on_aws
def test_a_deleted_xr_that_gitops_has_made_again(backend):
    orders = Orders(backend)
    orders.delete()
    [final] = orders.cloud.snapshots
    assert not orders.is_back(orders.apply("orders", {}))

    unclear = orders.apply("unclear", {"restoreFrom": {"name": "orders"}})
    assert "more than one server has had that name" in orders.complaint(unclear)
    assert f"the snapshot {final}" in orders.complaint(unclear)
    assert orders.is_back(orders.apply("orders-2", DELETED_XR))


def test_a_copy_under_its_old_name_is_found_again_by_a_control_plane_that_lost_its_resources():
    orders = Orders("aws-rds")
    orders.delete()
    ref = orders.apply("orders", DELETED_XR)
    orders.world.restore([each for each in orders.world.backup() if ".aws." not in each["apiVersion"]])
    orders.world.converge()
    assert orders.is_back(ref)
    assert said(orders.world, "SpecApplied")[0] == "True"


@on_aws
def test_without_the_look_up_the_condition_names_the_final_snapshot(backend):
    orders = Orders(backend, settings={})
    orders.delete()
    [final] = orders.cloud.snapshots
    ref = orders.apply("orders-2", DELETED_XR)
    assert f"set snapshot to its final snapshot, {final.rpartition('-')[0]}-" in orders.complaint(ref)
    orders.world.edit({"spec": {"restoreFrom": {"time": None, "snapshot": final}}}, ref)
    orders.world.converge()
    assert orders.is_back(ref)


def test_a_lost_region_with_replicated_backups():
    orders = Orders("aws-rds")
    orders.cloud.replicate_backups(orders.identifier, "eu-central-1")
    orders.move_to("eu-central-1")
    ref = orders.apply("orders-2", LOST_REGION)
    assert orders.is_back(ref)
    assert ".eu-central-1." in orders.world.published(ref)["endpoint"]


@on_aws
def test_a_lost_region_with_a_snapshot_copy_that_the_platform_allows(backend):
    orders = Orders(backend)
    [record] = [each for each in orders.cloud.records if each.storage]
    orders.cloud.take_snapshot(record, "nightly")
    for name in ("copy-1", "other-1"):
        orders.cloud.copy_snapshot("nightly", name, "eu-central-1")
    orders.move_to("eu-central-1")

    assert "eu-central-1 has no server" in orders.complaint(orders.apply("none", LOST_REGION))
    other = orders.apply("other", {"restoreFrom": {"name": "orders", "snapshot": "other-1"}})
    assert "Settings.access[].snapshots" in orders.complaint(other)
    assert orders.is_back(orders.apply("orders-2", {"restoreFrom": {"name": "orders", "snapshot": "copy-1"}}))

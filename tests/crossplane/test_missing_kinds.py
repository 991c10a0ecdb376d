"""Features whose kinds are not installed are reported, and the rest of the database keeps working."""

from contextlib import closing

import pytest

from tests.crossplane.conftest import crd_installer, running_function
from tests.support.crossplane import Crossplane
from tests.support.kubernetes import provider_crds
from tests.support.users import user


@pytest.fixture(scope="module")
def crossplane(tmp_path_factory, authority):
    """A control plane of its own, since other tests install these kinds."""
    with closing(Crossplane(tmp_path_factory.mktemp("crossplane"), authority)) as control_plane:
        yield control_plane


@pytest.fixture(scope="module")
def function(crossplane, tmp_path_factory):
    yield from running_function(crossplane, tmp_path_factory)


@pytest.fixture(scope="module")
def install_crds(crossplane):
    def without_snapshots(folder):
        return [crd for crd in provider_crds(folder) if crd["spec"]["names"]["kind"] != "Snapshot"]

    return crd_installer(crossplane, without_snapshots)


def test_users_are_reported_without_provider_sql(prepare):
    database = prepare("aws-rds").create(users=[user("web")])

    assert database.logs_in(database.converge(("Synced", "ConnectionReady")))
    assert "needs provider-sql" in database.condition("SpecApplied")["message"]


def test_a_push_is_reported_without_external_secrets(prepare):
    database = prepare("aws-rds")
    push = {"storeRef": {"name": "vault"}, "administratorPath": "db/{namespace}/{name}"}
    database.composition["spec"]["pipeline"][-1]["input"]["pushSecret"] = push

    assert database.logs_in(database.create().converge(("Synced", "ConnectionReady")))
    assert "the kind PushSecret is not installed" in database.condition("SpecApplied")["message"]


def test_a_major_upgrade_runs_without_the_snapshot_kind(prepare):
    database = prepare("aws-rds").create(version="16")
    database.converge()

    database.edit(version="17")

    def running():
        return database.composed()["server"]["status"]["atProvider"].get("engineVersionActual", "")

    database.until(lambda: running().startswith("17"), "the upgrade")
    assert database.logs_in(database.converge())

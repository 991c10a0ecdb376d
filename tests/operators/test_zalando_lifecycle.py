"""Zalando's real operator under real Crossplane, with real Patroni and PostgreSQL in the place of Spilo's image."""

import pytest

from function.sandbox.objects import dig
from tests.operators import zalando
from tests.support.kubernetes import provider_crds
from tests.support.operators import OWN_ARCHIVES

NAMESPACE = "team-a"
OWNERSHIP = "SELECT current_user, datname, pg_get_userbyid(datdba) FROM pg_database WHERE datname = current_database()"


@pytest.fixture(scope="module")
def database(crossplane, node, prepare):
    """A running database with one row."""
    crossplane.kube.create_namespace(NAMESPACE)
    crossplane.install_operator("zalando", provider_crds("zalando"))
    # On a busy host the operator can miss a pod's deletion. By default it would then take half an hour to try again.
    with zalando.start(node, pod_deletion_wait_timeout="30s", resync_period="60s"):
        database = prepare("zalando", NAMESPACE, {"verifyLogin": {"enabled": True}})
        database.create(database="shop", credentials={"username": "shop_app"})
        database.until(database.secret, "the first Secret")
        database.query("CREATE TABLE notes (note text); INSERT INTO notes VALUES ('kept')")
        database.converge()
        yield database


def archive_of_pod(database):
    variables = [each for pod in database.node.pods.values() for each in pod.main["env"]]
    return next((each["value"] for each in variables if each["name"] == "WALG_S3_PREFIX"), None)


def test_the_operator_makes_our_login_and_rotates_it(database):
    assert database.query(OWNERSHIP) == "shop_app|shop|shop_app"
    first = database.secret()
    database.edit(credentials={"rotation": {"token": "2"}})
    database.until(lambda: database.secret()["password"] != first["password"], "the new password")
    assert database.query("SELECT note FROM notes") == "kept"
    assert "password authentication failed" in database.psql("SELECT 1", first).stderr
    assert database.status()["evidence"] == "verified"
    database.converge()


def test_a_user_owns_its_database_and_rotates_and_ends(database):
    user = {"name": "etl", "access": "owner", "database": "reports"}
    database.edit(databases=[{"name": "reports"}], users=[user])
    first = database.until(lambda: database.secret("orders-etl-connection"), "the user's Secret")
    database.converge()
    assert database.query(OWNERSHIP, first) == "etl|reports|etl"

    database.edit(users=[user | {"rotation": {"token": "2"}}])
    database.until(lambda: database.secret("orders-etl-connection") != first, "the user's new password")
    second = database.secret("orders-etl-connection")
    assert (database.logs_in(first), database.logs_in(second)) == (False, True)

    database.edit(users=None).converge()
    database.until(lambda: not database.logs_in(second), "the login to end")
    assert database.query("SELECT note FROM notes") == "kept"


def test_a_parameter_reaches_the_server(database):
    database.edit(serverParameters={"work_mem": "64MB"}).converge()
    database.until(lambda: database.query("SHOW work_mem") == "64MB", "Patroni to reload")


def test_the_archive_moves_only_after_an_upgrade_has_succeeded(database):
    # The stand-in image has no 17, so that upgrade fails.
    database.edit(version="17", backup={"generation": 2})
    database.until(lambda: "the upgrade failed, and 16" in database.condition("SpecApplied").get("message", ""), "it")
    assert database.query("SHOW server_version").startswith("16.")
    assert archive_of_pod(database) == f"{OWN_ARCHIVES}/orders"

    database.edit(version="16").converge()
    database.until(lambda: "last-major-upgrade-failure" not in dig(database.server(), "metadata", "annotations"), "it")
    database.edit(version="18", backup={"generation": 3})
    seen = set()

    def has_moved():
        archive = archive_of_pod(database)
        if version := database.psql("SHOW server_version").stdout[:2]:
            seen.add((version, archive.rpartition("/")[2]))
        return ("18", "orders_3") in seen

    database.until(has_moved, "the new version to write to the new archive")
    assert ("16", "orders_3") not in seen
    assert database.query("SELECT note FROM notes") == "kept"
    database.converge()


def test_deleting_the_xr_removes_the_pods_and_every_password(database):
    database.delete()
    database.until(lambda: not database.kube.list("v1", "Secret", NAMESPACE), "the Secrets to go")

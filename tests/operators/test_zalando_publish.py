"""`kind: Publish` for a cluster that Zalando's real operator runs."""

import pytest

from tests.operators import their_platform, zalando
from tests.operators.their_platform import composition
from tests.support.kubernetes import provider_crds
from tests.support.their_compositions import CONDITIONS

CLUSTER = {"teamId": "orders", "numberOfInstances": 1, "volume": {"size": "1Gi"}, "postgresql": {"version": "16"}}


@pytest.fixture(scope="module")
def store(crossplane, node, function, tmp_path_factory):
    crossplane.install_operator("zalando", provider_crds("zalando"))
    with their_platform.running(crossplane, node, tmp_path_factory.mktemp("peer")) as store, zalando.start(node):
        yield store


def with_cluster(name, spec):
    return composition(name, their_platform.resource("server", "acid.zalan.do/v1", "postgresql", name, CLUSTER | spec))


@pytest.mark.parametrize(
    ("name", "spec", "login"),
    [
        ("plain", {"users": {"shop_app": []}, "databases": {"shop": "shop_app"}}, "shop_app|shop"),
        ("prepared", {"preparedDatabases": {"shop": {"defaultUsers": True}}}, "shop_owner_user|shop"),
        ("bare", {}, "postgres|postgres"),
    ],
)
def test_the_first_secret_logs_in(store, name, spec, login):
    database = store(with_cluster(name, spec)).create()

    database.until(database.secret, "the first Secret")

    assert database.query("SELECT current_user, current_database()") == login
    database.converge(CONDITIONS)
    database.delete()


def test_a_database_that_the_operator_skips_is_reported_until_it_is_renamed(store):
    database = store(with_cluster("skipped", {"users": {"app": []}, "databases": {"my-shop": "app"}})).create()
    database.until(lambda: database.holds("DatabaseAvailable"), "the cluster to run")
    assert database.secret() is None
    assert "rename it" in database.condition("ConnectionReady")["message"]

    database.kube.apply(with_cluster("skipped", {"users": {"app": []}, "databases": {"my_shop": "app"}}))
    database.until(lambda: database.secret() and database.logs_in(database.secret()), "a login")

    assert database.query("SELECT datname FROM pg_database WHERE datname LIKE 'my%'") == "my_shop"
    database.delete()


def test_a_misspelt_owner_is_pointed_out_until_it_is_corrected(store):
    database = store(with_cluster("misspelt", {"users": {"app": []}, "databases": {"shop": "apq"}})).create()
    secret = database.converge(CONDITIONS)
    assert 'database "shop" does not exist' in database.psql("SELECT 1").stderr
    assert "its owner apq" in database.condition("ConnectionReady")["message"]

    database.kube.apply(with_cluster("misspelt", {"users": {"app": []}, "databases": {"shop": "app"}}))
    database.until(lambda: database.logs_in(secret), "a login")

    database.until(lambda: "owner" not in database.condition("ConnectionReady").get("message", ""), "the all-clear")
    database.delete()

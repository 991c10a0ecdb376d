"""`kind: Publish` for a Cluster that CloudNativePG's real operator runs."""

from datetime import UTC, datetime, timedelta

import pytest

from function.sandbox.kube import Ref
from tests.operators import cloudnative_pg, their_platform
from tests.operators.their_platform import composition
from tests.support.their_compositions import CONDITIONS

CLUSTER = {"instances": 1, "imageName": "registry.invalid/postgresql:16-minimal", "storage": {"size": "1Gi"}}
MAY_COMPOSE_ROLES = {
    "apiVersion": "rbac.authorization.k8s.io/v1",
    "kind": "ClusterRole",
    "metadata": {"name": "roles", "labels": {"rbac.crossplane.io/aggregate-to-crossplane": "true"}},
    "rules": [{"apiGroups": [cloudnative_pg.GROUP], "resources": ["databaseroles"], "verbs": ["*"]}],
}


@pytest.fixture(scope="module")
def store(crossplane, node, function, tmp_path_factory):
    crossplane.install(MAY_COMPOSE_ROLES)
    crossplane.install_operator("cloudnative-pg", cloudnative_pg.crds())
    with their_platform.running(crossplane, node, tmp_path_factory.mktemp("peer")) as store, cloudnative_pg.start(node):
        yield store


def composed(kind, name, spec):
    key = "server" if kind == "Cluster" else "role"
    return their_platform.resource(key, f"{cloudnative_pg.GROUP}/v1", kind, name, spec)


def set_password(database, name, username, password):
    """The Secret lacks the label cnpg.io/reload, so the operator does not watch it."""
    values = {"username": username, "password": password}
    return Ref.to(database.set_secret(name, values, type="kubernetes.io/basic-auth"))


def inline(name, role):
    return [composed("Cluster", name, CLUSTER | {"managed": {"roles": [role]}})]


def as_object(name, role):
    return [composed("Cluster", name, CLUSTER), composed("DatabaseRole", name, role | {"cluster": {"name": name}})]


def as_owner(name, role):
    initdb = {"database": "shop", "owner": role["name"], "secret": role["passwordSecret"]}
    return [composed("Cluster", name, CLUSTER | {"bootstrap": {"initdb": initdb}})]


@pytest.mark.parametrize(("name", "declare"), [("inline", inline), ("object", as_object), ("owner", as_owner)])
def test_a_new_password_waits_until_the_operator_notices_its_secret(store, name, declare):
    role = {"name": "shop", "login": True, "passwordSecret": {"name": f"{name}-login"}}
    database = store(composition(name, *declare(name, role), user="shop"))
    set_password(database, f"{name}-login", "shop", "First-password-1")
    first = database.create().converge(CONDITIONS)
    assert database.query("SELECT current_user") == "shop"

    login = set_password(database, f"{name}-login", "shop", "Second-password-2")
    database.nudge()
    database.until(
        lambda: database.secret() != first or database.condition("ConnectionReady")["reason"] != "Published",
        "the function to see the new password",
    )
    assert database.logs_in(database.secret())

    database.kube.patch(login, {"metadata": {"labels": {"cnpg.io/reload": "true"}}})
    database.until(lambda: database.secret()["password"] == "Second-password-2", "the new password")
    database.until(lambda: database.logs_in(database.secret()), "a login with the new password")
    database.delete()


@pytest.mark.parametrize(
    ("name", "role", "advice"),
    [
        ("no-login", {}, "login: true"),
        ("no-password", {"login": True, "disablePassword": True}, "disablePassword"),
        ("no-connections", {"login": True, "connectionLimit": 0}, "connectionLimit"),
    ],
)
@pytest.mark.parametrize(("prefix", "declare"), [("inline", inline), ("object", as_object)])
def test_an_owner_that_is_declared_again_so_that_it_cannot_log_in(store, prefix, declare, name, role, advice):
    name, role = f"{prefix}-{name}", {"name": "app", **role}
    database = store(composition(name, composed("Cluster", name, CLUSTER)))
    secret = database.create().converge(CONDITIONS)
    assert database.logs_in(secret)

    database.kube.apply(composition(name, *declare(name, role)))

    database.until(lambda: not database.logs_in(secret), "the operator to change the role")
    assert advice in database.until_reason("ConnectionReady", "LoginRefused")
    assert database.secret() == secret
    database.delete()


@pytest.mark.parametrize(("name", "declare"), [("expiring-inline", inline), ("expiring-object", as_object)])
def test_a_password_that_has_expired_until_its_validity_is_extended(store, name, declare):
    def valid_for(duration):
        until = f"{datetime.now(UTC) + duration:%Y-%m-%dT%H:%M:%SZ}"
        role = {"name": "shop", "login": True, "passwordSecret": {"name": f"{name}-login"}, "validUntil": until}
        return composition(name, *declare(name, role), user="shop")

    database = store(valid_for(timedelta(hours=1)))
    set_password(database, f"{name}-login", "shop", "First-password-1")
    secret = database.create().converge(CONDITIONS)
    assert database.logs_in(secret)

    database.kube.apply(valid_for(timedelta(minutes=-1)))
    database.until(lambda: not database.logs_in(secret), "the operator to change the role")
    assert "validUntil" in database.until_reason("ConnectionReady", "LoginRefused")

    database.kube.apply(valid_for(timedelta(hours=1)))
    database.until(lambda: database.logs_in(secret), "the operator to extend the validity")
    assert database.converge(CONDITIONS) == secret
    database.delete()

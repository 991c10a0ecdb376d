"""`kind: Publish` after the real function-patch-and-transform, for a Cluster that the real operator runs."""

import pytest

from function.sandbox.kube import Ref
from function.sandbox.objects import encode_data
from tests.operators import cloudnative_pg
from tests.operators.databases import RunningDatabase
from tests.support.crossplane import definition
from tests.support.crossplane_function import NAME
from tests.support.peer_functions import peer_function

GROUP = "platform.invalid"
NAMESPACE = "team-a"
PEER = "function-patch-and-transform"
CONDITIONS = ("Ready", "Synced", "ConnectionReady")
CLUSTER = {"instances": 1, "imageName": "registry.invalid/postgresql:16-minimal", "storage": {"size": "1Gi"}}


@pytest.fixture(scope="module", autouse=True)
def their_platform(crossplane, node, function, tmp_path_factory):
    crossplane.kube.create_namespace(NAMESPACE)
    crossplane.install_operator("cloudnative-pg", cloudnative_pg.crds())
    rights = {
        "apiVersion": "rbac.authorization.k8s.io/v1",
        "kind": "ClusterRole",
        "metadata": {"name": "roles", "labels": {"rbac.crossplane.io/aggregate-to-crossplane": "true"}},
        "rules": [{"apiGroups": [cloudnative_pg.GROUP], "resources": ["databaseroles"], "verbs": ["*"]}],
    }
    crossplane.install(rights, definition(GROUP, "v2", "Store", {}, scope="Namespaced"))
    folder = tmp_path_factory.mktemp("peer")
    with peer_function(PEER, folder, certificates=crossplane.function_certificates) as (port, _process):
        crossplane.add_function(PEER, port)
        with cloudnative_pg.start(node):
            yield


def composed(kind, name, spec):
    base = {"apiVersion": f"{cloudnative_pg.GROUP}/v1", "kind": kind, "metadata": {"name": name}, "spec": spec}
    return {"name": "server" if kind == "Cluster" else name, "base": base, "readinessChecks": [{"type": "None"}]}


def composition(name, *resources, **publish):
    inputs = {
        PEER: {"apiVersion": "pt.fn.crossplane.io/v1beta1", "kind": "Resources", "resources": list(resources)},
        NAME: {
            "apiVersion": "database.fn.crossplane.io/v1alpha1",
            "kind": "Publish",
            "secretName": f"{name}-conn",
            "sslmode": "require",
            **publish,
        },
    }
    return {
        "apiVersion": "apiextensions.crossplane.io/v1",
        "kind": "Composition",
        "metadata": {"name": name},
        "spec": {
            "compositeTypeRef": {"apiVersion": f"{GROUP}/v1", "kind": "Store"},
            "mode": "Pipeline",
            "pipeline": [{"step": each, "functionRef": {"name": each}, "input": inputs[each]} for each in inputs],
        },
    }


@pytest.fixture(scope="module")
def store(crossplane, node):
    def store(theirs):
        name = theirs["metadata"]["name"]
        manifest = {
            "apiVersion": f"{GROUP}/v1",
            "kind": "Store",
            "metadata": {"name": name, "namespace": NAMESPACE},
            "spec": {"crossplane": {"compositionRef": {"name": name}}},
        }
        return RunningDatabase(crossplane, manifest, theirs, node, f"{name}-conn")

    return store


def set_password(database, name, username, password):
    """The Secret lacks the label cnpg.io/reload, so the operator does not watch it."""
    values = encode_data({"username": username, "password": password})
    metadata = {"name": name, "namespace": NAMESPACE}
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": values}
    database.kube.apply(secret | {"type": "kubernetes.io/basic-auth"})
    return Ref.to(secret)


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

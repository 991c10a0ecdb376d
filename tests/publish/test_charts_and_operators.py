"""Databases whose login is in a Secret that a Helm chart or Percona's operator keeps."""

import re

import pytest
import yaml

from function.sandbox.objects import merge_patch
from tests.publish import worlds
from tests.publish.test_kinds_in_use import in_object, message, nested
from tests.publish.worlds import TEAM, converged, managed, rds, recompose, world
from tests.support import clouds

GIVEN = clouds.PASSWORD
SHOP = {"username": "shop", "database": "orders"}
CLUSTER_SCOPED = "helm.crossplane.io/v1beta1"


def release(chart="postgresql", values=None, *, name="db", version="", api_version=None, **fields):
    repository = f"oci://charts.example.org/{'cloudpirates' if chart == 'postgres' else 'bitnami'}"
    wanted = {"chart": {"repository": repository, "name": chart, "version": version}, "values": values or {}, **fields}
    metadata = {"annotations": {"crossplane.io/external-name": name}}
    return managed(api_version or "helm.m.crossplane.io/v1beta1", "Release", wanted) | {"metadata": metadata}


def percona(namespace=TEAM, **spec):
    metadata = {"name": "db", "namespace": namespace}
    return {"apiVersion": "pgv2.percona.com/v2", "kind": "PerconaPGCluster", "metadata": metadata, "spec": spec}


def user(name, *databases, **more):
    return {"name": name, "databases": list(databases), **more}


EXISTING = {"existingSecret": "login", "secretKeys": {"adminPasswordKey": "password"}}
FROM_SECRET = {"name": "auth.password", "valueFrom": {"secretKeyRef": {"name": "login", "key": "password"}}}
CASES = {
    "no values": (release(), "postgres@db-postgresql:5432/postgres"),
    "a user": (release(values={"auth": SHOP}, name="my-postgresql"), "shop@my-postgresql:5432/orders"),
    "global values first": (
        release(values={"auth": {"username": "no"}, "global": {"postgresql": {"auth": SHOP}}}),
        "shop@db-postgresql:5432/orders",
    ),
    "replication": (
        release(values={"architecture": "replication", "fullnameOverride": "pg"}),
        "postgres@pg-primary:5432/postgres",
    ),
    "set": (
        release(
            values={"auth": SHOP}, set=[{"name": "primary.service.ports.postgresql", "value": "6432"}, FROM_SECRET]
        ),
        "shop@db-postgresql:6432/orders",
    ),
    "an existing Secret": (release(values={"auth": EXISTING}), "postgres@db-postgresql:5432/postgres"),
    "mysql": (release("mysql"), "root@db-mysql:3306/my_database"),
    "mariadb": (release("mariadb", {"auth": SHOP}), "shop@db-mariadb:3306/orders"),
    "a renamed superuser": (
        release("postgres", {"auth": {"username": "shop"} | EXISTING}),
        "shop@db-postgres:5432/shop",
    ),
    "Percona": (percona(), "db@db-primary:5432/db"),
    "Percona's users": (
        in_object(percona(port=6432, users=[user("postgres"), user("shop", "orders", secretName="shop")])),
        "shop@db-primary:6432/orders",
    ),
}


def address(simulation):
    published = simulation.published()
    service = published["endpoint"].removesuffix(f".{TEAM}.svc")
    return f"{published['username']}@{service}:{published['port']}/{published.get('database')}"


@pytest.mark.parametrize("case", CASES)
def test_with_no_input_the_secret_is_absent_until_it_works(case):
    manifest, expected = CASES[case]
    simulation = world({"db": manifest})
    for done in simulation.run():
        assert done.reconciliation.error is None
        assert done.secret is None or simulation.login_works()
    assert simulation.login_works(), message(simulation)
    assert address(simulation) == expected


def test_the_input_can_choose_a_charts_administrator():
    simulation = converged({"db": release(values={"auth": SHOP})}, user="postgres")
    assert (address(simulation), simulation.login_works()) == ("postgres@db-postgresql:5432/orders", True)


def test_two_users_with_a_database_each_are_asked_about():
    simulation = converged({"db": percona(users=[user("a", "first"), user("b", "second")])})
    assert simulation.conditions()["ConnectionReady"].reason == "LoginNotChosen"
    simulation.edit_input({"user": "b"})
    simulation.converge()
    assert (address(simulation), simulation.login_works()) == ("b@db-primary:5432/second", True)


@pytest.mark.parametrize(
    "manifest",
    [
        release(namespace="data", api_version=CLUSTER_SCOPED),
        in_object(percona("data"), "kubernetes.crossplane.io/v1alpha2"),
    ],
    ids=["chart", "Percona"],
)
def test_a_claim_gets_the_login_from_the_servers_own_secret_in_another_namespace(manifest):
    assert converged({"db": manifest}, claim=True).login_works()


def test_a_secret_of_the_charts_name_that_is_not_the_releases_is_not_read():
    simulation = converged({"db": release(namespace="data", api_version=CLUSTER_SCOPED)}, claim=True)
    before = simulation.published()
    recompose(simulation, db={"spec": {"forProvider": {"values": {"fullnameOverride": "victim"}}}})
    victims = worlds.secret("victim", "data", **{"postgres-password": "not-yours"})
    simulation.apply(merge_patch(victims, {"metadata": {"annotations": {"meta.helm.sh/release-name": "victim"}}}))
    assert all(done.secret == before for done in simulation.run())
    assert "no Secret data/victim that belongs to the Release" in message(simulation)


@pytest.mark.parametrize(("claim", "auth"), [(False, SHOP), (False, EXISTING), (True, EXISTING)])
def test_a_secret_that_is_out_of_reach_has_a_fix_that_works(claim, auth):
    manifest = release(values={"auth": auth}, namespace="data", api_version=CLUSTER_SCOPED if claim else None)
    simulation = converged({"db": manifest}, claim=claim, objects=[worlds.secret("login", "data", password=GIVEN)])
    assert simulation.published() is None
    entry = yaml.safe_load(re.search(r"connectionDetails (\{.*\})", message(simulation))[1])
    recompose(simulation, db={"spec": {"connectionDetails": [entry]}})
    simulation.converge()
    assert simulation.login_works(), message(simulation)


def test_a_detail_called_password_is_not_taken_for_the_users():
    entry = {"kind": "Secret", "name": "db-postgresql", "fieldPath": "data.postgres-password"}
    details = {"connectionDetails": [entry | {"apiVersion": "v1", "toConnectionSecretKey": "password"}]}
    simulation = converged({"db": merge_patch(release(values={"auth": SHOP}), {"spec": details})})
    assert (simulation.published()["username"], simulation.login_works()) == ("shop", True)


@pytest.mark.parametrize(
    ("manifest", "why"),
    [
        (release(valuesFrom=[{"secretKeyRef": {"name": "values"}}]), "has valuesFrom"),
        (release(set=[FROM_SECRET | {"name": "auth.username"}]), "takes auth.username from"),
        (release(values={"auth": {"existingSecret": "{{ .Release.Name }}"}}), "takes auth.existingSecret from"),
        (release(set=[{"name": "auth.database", "value": "a,auth.username=b"}]), "several values at once"),
        (release(values={"namespaceOverride": "far"}), "sets namespaceOverride"),
        (release(version="10.16.2"), "no database of a known kind"),
        (release("redis"), "no database of a known kind"),
        (release(values={"primary": {"standby": {"enabled": True}}}), "other than replicas"),
        (percona(standby={"enabled": True}), "other than replicas"),
    ],
)
def test_what_cannot_be_told_is_not_guessed(manifest, why):
    simulation = converged({"db": manifest})
    # The simulation does not play every one of them.
    simulation.cluster.set_status(worlds.ref(simulation, "db"), {"conditions": [{"type": "Ready", "status": "True"}]})
    simulation.converge()
    assert simulation.published() is None
    assert why in message(simulation)


def test_a_release_that_cannot_be_followed_takes_the_mapping_that_it_asks_for():
    stated = {"endpoint": f"db-postgresql.{TEAM}.svc", "port": "5432", "username": "shop"}
    mapping = {key: [{"value": text}] for key, text in stated.items()}
    mapping["password"] = [{"secretKey": {"name": "db-postgresql", "key": "password"}}]
    assert converged({"db": release(values={"auth": SHOP, "namespaceOverride": TEAM})}, mapping=mapping).login_works()


def test_a_release_gives_way_to_a_clouds_database():
    assert converged({"a": release(), "db": rds()}).published()["provider"] == "aws-rds"


def test_a_nested_xr_is_no_database_for_having_a_release():
    details = {"host": "cache.example.org:6379", "username": "default", "password": GIVEN}
    assert (
        nested({"cache": release("redis", api_version=CLUSTER_SCOPED)}, claim=True, details=details).published() is None
    )

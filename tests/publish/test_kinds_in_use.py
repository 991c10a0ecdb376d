"""The kinds, versions and spellings that other people's Compositions use."""

import re

import pytest
import yaml

from function.sandbox.objects import merge_patch
from tests.publish import worlds
from tests.publish.test_known_kinds import LOGIN, NAMESPACED, named
from tests.publish.worlds import PRIVATE, TEAM, converged, managed, rds, world
from tests.support import clouds

CONTRIB = "rds.aws.crossplane.io/v1alpha1"
ALIBABA = "rds.alibabacloud.m.crossplane.io/v1alpha1"
JET = "sql.gcp.jet.crossplane.io/v1alpha2"
SAME_XR = {"matchControllerRef": True}
CLUSTER = merge_patch(NAMESPACED["cloudnative-pg"]["db"], {"metadata": {"namespace": TEAM}})


def contrib(kind, engine="postgres", **fields):
    return managed(CONTRIB, kind, {"region": "eu-west-1", "engine": engine, **fields})


def in_object(manifest, api_version="kubernetes.m.crossplane.io/v1alpha1", **spec):
    placed = merge_patch({"metadata": {"namespace": TEAM}}, manifest)
    return managed(api_version, "Object", {"manifest": placed}, **spec)


def account(name, secret="login"):
    password = {"name": secret, "key": "password"}
    fields = {"accountName": name, "dbInstanceIdSelector": SAME_XR, "accountPasswordSecretRef": password}
    return managed(ALIBABA, "Account", fields)


def old_cloud_sql(api_version="sql.gcp.upbound.io/v1beta1"):
    settings = [{"tier": "db-custom-1-3840", "edition": "ENTERPRISE", "ipConfiguration": [{"ipv4Enabled": True}]}]
    return {
        "db": managed(api_version, "DatabaseInstance", clouds.CLOUD_SQL_INSTANCE | {"settings": settings}),
        "user": named(managed(api_version, "User", {"instanceSelector": SAME_XR, "passwordSecretRef": LOGIN}), "app"),
    }


DB_INSTANCE = contrib("DBInstance", masterUsername="app", autogeneratePassword=True)
ALIBABA_INSTANCE = managed(
    ALIBABA,
    "Instance",
    {"engine": "PostgreSQL", "engineVersion": "15.0", "instanceType": "pg.n2.2c.1m", "instanceStorage": 20},
)
FOR_CLAIMS = {
    "DBInstance": {"db": DB_INSTANCE, "a-replica": contrib("DBInstance", sourceDBInstanceIDSelector=SAME_XR)},
    "DBCluster": {
        "db": contrib("DBCluster", "aurora-postgresql", masterUsername="app", masterUserPasswordSecretRef=LOGIN),
        "a-member": contrib("DBInstance", "aurora-postgresql", dbClusterIdentifierSelector=SAME_XR),
    },
    "Object, cluster-scoped": {"db": in_object(CLUSTER, "kubernetes.crossplane.io/v1alpha1")},
    "Instance v1beta1": {"db": rds(passwordSecretRef=LOGIN) | {"apiVersion": "rds.aws.upbound.io/v1beta1"}},
    "Instance v1beta2": {"db": rds(passwordSecretRef=LOGIN) | {"apiVersion": "rds.aws.upbound.io/v1beta2"}},
    "DatabaseInstance v1beta1": old_cloud_sql(),
    "DatabaseInstance of provider-jet-gcp": old_cloud_sql(JET),
    "CloudSQLInstance": {
        "db": managed("database.gcp.crossplane.io/v1beta1", "CloudSQLInstance", {"databaseVersion": "POSTGRES_15"})
    },
}
KINDS = FOR_CLAIMS | {
    "Alibaba": {
        "db": ALIBABA_INSTANCE,
        "account": account("app"),
        "database": managed(ALIBABA, "Database", {"dataBaseName": "orders", "instanceIdSelector": SAME_XR}),
    },
    "Azure single Server": {
        "db": managed(
            clouds.AZURE_POSTGRES,
            "Server",
            {"administratorLogin": "app", "administratorLoginPasswordSecretRef": clouds.PASSWORD_REF},
        )
    },
    "generated password": {"db": rds(autoGeneratePassword=True, passwordSecretRef={"name": "made", "key": "it"})},
    **{
        f"{kind} in Objects": {key: in_object(manifest) for key, manifest in NAMESPACED[kind].items()}
        for kind in ("cloudnative-pg", "zalando", "rds", "cloud-sql")
    },
}


def message(simulation):
    return simulation.conditions()["ConnectionReady"].message


@pytest.mark.parametrize("kind", KINDS)
def test_with_no_input_the_secret_is_absent_until_it_works(kind):
    simulation = world(KINDS[kind], claim=kind in FOR_CLAIMS)
    for done in simulation.run():
        assert done.reconciliation.error is None
        assert done.secret is None or simulation.login_works()
    assert simulation.login_works(), message(simulation)
    assert simulation.published()["uri"].startswith("postgresql://")
    if kind == "Alibaba":
        assert simulation.published()["database"] == "orders"


def test_a_root_password_that_the_provider_reports_and_never_sends_is_not_published():
    root = {"spec": {"forProvider": {"rootPasswordSecretRef": LOGIN}}}
    simulation = converged({"db": merge_patch(old_cloud_sql(JET)["db"], root)}, claim=True)
    assert simulation.published() is None
    assert message(simulation).endswith("no User of this instance has a passwordSecretRef; compose one")


def test_a_password_that_rds_keeps_has_a_fix_that_works():
    simulation = converged({"db": rds(manageMasterUserPassword=True, passwordSecretRef=None)})
    name, sources = re.search(r"the Secret (\S+) in .*password to (.*)", message(simulation)).groups()
    (password,) = simulation.servers.running[0].logins().values()
    simulation.apply(worlds.secret(name, password=password))
    simulation.edit_input({"mapping": {"password": yaml.safe_load(sources)}})
    simulation.converge()
    assert simulation.login_works()


def test_a_charts_superuser_password_is_proposed_with_the_superusers_name():
    values = {"auth": {"username": "shop", "postgresPassword": clouds.NEW_PASSWORD}}
    release = managed("helm.m.crossplane.io/v1beta1", "Release", {"chart": {"name": "postgresql"}, "values": values})
    said = world({"db": release}).step().conditions["ConnectionReady"].message
    assert "username: [{value: postgres}]" in said
    assert "No source was found for the endpoint or port" in said


def test_a_namespace_on_a_cluster_scoped_resource_means_nothing():
    resources = old_cloud_sql()
    resources["user"] = merge_patch(resources["user"], {"metadata": {"namespace": "stray"}})
    simulation = converged(resources, claim=True)
    assert simulation.resources()["user"]["spec"]["writeConnectionSecretToRef"]["namespace"] == PRIVATE
    assert simulation.login_works()


def test_an_object_is_patched_from_what_it_refers_to():
    source = {"apiVersion": "v1", "kind": "Secret", "name": "login", "namespace": TEAM, "fieldPath": "data.password"}
    copy = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "copy"}}
    wrapper = in_object(copy, references=[{"patchesFrom": source, "toFieldPath": "data.it"}])
    assert converged({"copy": wrapper, "db": rds(passwordSecretRef={"name": "copy", "key": "it"})}).login_works()


def test_a_cluster_with_no_instance_is_not_published():
    simulation = converged({"db": FOR_CLAIMS["DBCluster"]["db"]}, claim=True)
    assert simulation.published() is None
    assert "no ready instance" in simulation.conditions()["DatabaseAvailable"].message


def test_an_objects_own_details_give_the_login_of_a_server_elsewhere():
    source = {"apiVersion": "v1", "kind": "Secret", "name": "theirs", "namespace": "far"}
    details = [source | {"fieldPath": f"data.{key}", "toConnectionSecretKey": key} for key in ("username", "password")]
    wrapper = in_object(CLUSTER, connectionDetails=details, writeConnectionSecretToRef={"name": "details"})
    theirs = worlds.secret("theirs", "far", username="shop", password=clouds.NEW_PASSWORD)
    published = converged({"db": wrapper}, objects=[theirs]).published()
    assert (published["username"], published["password"]) == ("shop", clouds.NEW_PASSWORD)


def test_a_wrapped_resource_opens_no_secret_that_it_does_not_own():
    inner = merge_patch(rds(), {"spec": {"writeConnectionSecretToRef": {"name": "neighbours"}}})
    neighbours = worlds.secret("neighbours", username="app", password="not-yours", address="elsewhere", port="5432")
    simulation = converged({"db": in_object(inner)}, objects=[neighbours])
    assert simulation.published() is None
    assert "not-yours" not in str(simulation.secret(worlds.ref(simulation, worlds.RECORD).name))


def test_a_whole_mapping_of_an_object_keeps_its_meaning():
    mapping = {
        "endpoint": [{"fieldPath": "status.atProvider.manifest.status.writeService"}],
        "port": [{"value": "5432"}],
        **{key: [{"secretKey": {"name": "orders-db-app", "key": key}}] for key in ("username", "password")},
    }
    published = converged({"db": in_object(CLUSTER)}, resource="db", mapping=mapping).published()
    assert (published["endpoint"], published["sslmode"], published["provider"]) == ("orders-db-rw", "prefer", "custom")


def test_a_kind_that_was_always_known_comes_first():
    assert converged({"a": in_object(CLUSTER), "db": rds()}).published()["provider"] == "aws-rds"


@pytest.mark.parametrize(
    ("primary", "place", "fields"),
    [
        ("rds", "initProvider", {"replicateSourceDbSelector": SAME_XR}),
        ("aurora", "forProvider", {"globalClusterIdentifier": "world"}),
        ("aurora", "initProvider", {"replicationSourceIdentifier": "arn:aws:rds:eu-west-1:1:cluster:db"}),
        ("cloud-sql", "initProvider", {"masterInstanceName": "db"}),
        ("cloud-sql", "forProvider", {"instanceType": "READ_POOL_INSTANCE"}),
    ],
)
def test_every_spelling_of_a_replica_is_passed_over(primary, place, fields):
    server = NAMESPACED[primary]["db"]
    replica = merge_patch(managed(server["apiVersion"], server["kind"], {}), {"spec": {place: fields}})
    done = world(NAMESPACED[primary] | {"a-replica": replica}).step(providers=False)
    assert done.conditions["ConnectionReady"].reason == "WaitingForKeys"


def test_a_write_only_password_gets_a_mapping_that_works():
    simulation = converged({"db": rds()})
    server = simulation.resources()["db"]
    spec = {"passwordSecretRef": None, "passwordWoSecretRef": {"name": "login", "key": "password"}}
    simulation = world({"db": merge_patch(rds(), {"spec": {"forProvider": spec}})})
    simulation.step(providers=False)
    simulation.cluster.set_status(worlds.ref(simulation, "db"), server["status"])
    simulation.step(providers=False)
    simulation.edit_input({"mapping": {"password": yaml.safe_load(message(simulation).partition("password to ")[2])}})
    assert simulation.step(providers=False).secret["password"] == clouds.PASSWORD


def nested(resources, *, claim, details=None, **publish):
    """Compose an XR whose own Composition composes `resources`, and publishes `details` or has our step."""
    inner = world(resources, claim=claim, details=details)
    (composition,) = inner.cluster.peek_all("apiextensions.crossplane.io/v1", "Composition")
    pipeline = composition["spec"]["pipeline"][: 1 if details else 2]
    spec = composition["spec"] | {"pipeline": pipeline, "compositeTypeRef": {"apiVersion": worlds.API, "kind": "XSql"}}
    recipe = {"apiVersion": composition["apiVersion"], "kind": "Composition", "metadata": {"name": "in"}, "spec": spec}
    xr = {"apiVersion": worlds.API, "kind": "XSql", "spec": {}}
    return converged({"sql": xr}, claim=claim, objects=[recipe], **publish)


@pytest.mark.parametrize("claim", [True, False])
def test_a_nested_xr_that_composes_a_database_is_found(claim):
    simulation = nested({"db": DB_INSTANCE if claim else rds()}, claim=claim)
    assert simulation.login_works(), message(simulation)
    assert simulation.published()["uri"].startswith("postgresql://")


def test_a_nested_xr_that_composes_something_else_is_only_proposed():
    cache = {"apiVersion": "cache.example.org/v1", "kind": "Cache", "spec": {}}
    details = {"host": "cache.example.org:6379", "username": "default", "password": clouds.PASSWORD}
    simulation = nested({"cache": cache}, claim=True, details=details)
    assert simulation.published() is None
    assert "resource: sql" in message(simulation)
    simulation.edit_input({"resource": "sql"})
    simulation.converge()
    assert simulation.published()["port"] == "6379"


def test_the_mapping_that_is_proposed_for_a_release_works():
    values = {"auth": {"username": "shop", "password": clouds.NEW_PASSWORD}, "metrics": {"port": 9187}}
    keys = ("host", "port")
    release = managed(
        "helm.crossplane.io/v1beta1",
        "Release",
        {"chart": {"name": "postgresql"}, "values": values},
        connectionDetails=[{"toConnectionSecretKey": key} for key in keys],
        writeConnectionSecretToRef={"name": "release", "namespace": PRIVATE},
    )
    told = worlds.secret("release", PRIVATE, host="10.0.0.7", port="5432")
    simulation = converged({"db": release}, claim=True, objects=[told])
    assert clouds.NEW_PASSWORD not in message(simulation)
    simulation.edit_input(yaml.safe_load(re.search(r"\{resource.*\}", message(simulation))[0]))
    simulation.cluster.set_status(worlds.ref(simulation, "db"), {"conditions": [{"type": "Ready", "status": "True"}]})
    simulation.converge()
    expected = {"endpoint": "10.0.0.7", "port": "5432", "username": "shop", "password": clouds.NEW_PASSWORD}
    assert worlds.core(simulation.published()) == expected

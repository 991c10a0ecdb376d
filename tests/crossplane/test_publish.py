"""`kind: Publish` as the last step of a Composition that the real function-patch-and-transform runs."""

import pytest

from function.sandbox.kube import Ref
from tests.support import their_compositions
from tests.support.clouds import ALIBABA, ALIBABA_INSTANCE, PASSWORD, PASSWORD_REF, RDS, RDS_INSTANCE
from tests.support.crossplane import NAMESPACE
from tests.support.their_compositions import CONDITIONS, GROUP


def their_manifests(name, namespace, *, claim):
    """Return a team's own XR or claim, and a Composition that had only its first step until now."""
    selection = {"compositionRef": {"name": namespace}}
    if claim:
        details = {"name": f"{namespace}-details", "namespace": NAMESPACE}
        spec = {"forProvider": ALIBABA_INSTANCE, "writeConnectionSecretToRef": details}
        resource = {
            "base": {"apiVersion": ALIBABA, "kind": "RDSInstance", "spec": spec},
            "connectionDetails": [
                {"name": key, "type": "FromConnectionSecretKey", "fromConnectionSecretKey": key}
                for key in ("endpoint", "port", "username", "password")
            ],
        }
        owner = {"kind": "StoreClaim", "spec": {**selection, "writeConnectionSecretToRef": {"name": "db-conn"}}}
        publish = {"database": "postgres"}
    else:
        spec = {"forProvider": RDS_INSTANCE, "writeConnectionSecretToRef": {"name": "details"}}
        resource = {"base": {"apiVersion": RDS, "kind": "Instance", "spec": spec}}
        owner = {"kind": "Store", "spec": {"crossplane": selection}}
        publish = {"secretName": "db-conn"}
    legacy = {"kind": "XStore", "writeConnectionSecretsToNamespace": NAMESPACE} if claim else {}
    composition = their_compositions.composition(namespace, [{"name": "database", **resource}], publish, **legacy)
    return {"apiVersion": f"{GROUP}/v1", "metadata": {"name": "orders", "namespace": namespace}, **owner}, composition


@pytest.fixture(scope="module", autouse=True)
def their_platform(crossplane, tmp_path_factory):
    with their_compositions.installed(crossplane, tmp_path_factory.mktemp("peer")):
        yield


@pytest.fixture(params=[("alibaba-rds", True), ("aws-rds", False)], ids=["claim", "xr"])
def database(request, prepare):
    name, claim = request.param
    database = prepare(name, claim=claim, manifests=their_manifests)
    database.set_secret(PASSWORD_REF["name"], {PASSWORD_REF["key"]: PASSWORD})
    return database


def test_the_secret_is_complete_and_outlives_the_providers(database):
    secret = database.create().converge(CONDITIONS)
    assert database.logs_in(secret)

    [details] = [ref for ref in database.secret_refs() if ref.name.endswith("details")]
    database.kube.delete(details)
    database.nudge()
    assert database.converge(CONDITIONS) == secret
    assert database.versions() == [secret]
    database.delete()


def test_the_step_can_be_added_to_a_running_database_and_leaves_it_as_it_is(database):
    publish = database.composition["spec"]["pipeline"].pop()
    database.create()
    database.until(lambda: database.holds("Ready") and not database.cloud.busy(), "the database")
    before, servers = database.composed()["database"], database.cloud.cloud_servers()

    database.composition["spec"]["pipeline"].append(publish)
    database.kube.apply(database.composition)
    assert database.logs_in(database.converge(CONDITIONS))
    after = database.composed()["database"]
    assert (after["metadata"]["uid"], after["spec"]) == (before["metadata"]["uid"], before["spec"])
    assert (database.cloud.cloud_servers(), database.cloud.updates) == (servers, [])


def test_a_key_list_without_the_port_is_named_and_a_running_claim_keeps_its_endpoint(crossplane, prepare):
    xrd = Ref("apiextensions.crossplane.io/v1", "CompositeResourceDefinition", f"xstores.{GROUP}", "")
    database = prepare("alibaba-rds", claim=True, manifests=their_manifests)
    # Under the usual name, the Secret would be held to the four keys before the step is there.
    name = database.manifest["spec"]["writeConnectionSecretToRef"]["name"] = "theirs"
    theirs, publish = database.composition["spec"]["pipeline"]
    details = theirs["input"]["resources"][0]["connectionDetails"]
    details[:2] = [{"name": "endpoint", "type": "FromValue", "value": "theirs.invalid:5432"}]
    database.composition["spec"]["pipeline"] = [theirs]
    crossplane.kube.patch(xrd, {"spec": {"connectionSecretKeys": ["endpoint", "username", "password"]}})
    try:
        database.create()
        database.until(lambda: (database.secret(name) or {}).get("password"), "their Secret")
        before = database.secret(name)

        database.composition["spec"]["pipeline"].append(publish)
        database.kube.apply(database.composition)
        words = f"{xrd.name} is [endpoint, username, password]"
        database.until(lambda: words in database.condition("ConnectionReady").get("message", ""), "the list's name")
        assert database.secret(name) == before
        assert database.holds("Ready")
    finally:
        crossplane.kube.patch(xrd, {"spec": {"connectionSecretKeys": None}})
    database.until(lambda: database.secret(name)["endpoint"] != before["endpoint"], "a bare host")
    database.until(lambda: "theirs" not in database.secret(name)["endpoint"], "the provider's host, after its wait")
    database.until(lambda: database.holds(*CONDITIONS), "the conditions")
    assert database.logs_in(database.secret(name))
    assert all(each["endpoint"] == before["endpoint"] or each["port"] for each in database.versions(name))

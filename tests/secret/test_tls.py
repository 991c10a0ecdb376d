"""caBundle, mountPath, and the modes that cannot work, under both inputs."""

from datetime import timedelta

import pytest
from click.testing import CliRunner

from function import backends, manifests
from function.backend_api.features import Feature
from function.cli import offline
from function.cli.validate import validate
from function.sandbox.kube import Ref
from tests.publish import worlds
from tests.support import examples
from tests.support.certificates import Authority
from tests.support.watch import converged, said, watched

FIRST, SECOND = (Authority(name).pem.decode() for name in ("first", "second"))
FROM_CONFIG_MAP = {"configMapRef": {"name": "roots", "namespace": "platform"}}
VERIFIED = {"caBundle": {"pem": FIRST}, "sslmode": "verify-full"}
MOUNTED = {"mountPath": "/etc/db/"}
VERSION = "database.fn.crossplane.io/content-version"
OWN_CA = [name for name in backends.NAMES if "ca.crt" in backends.load(name).extra_keys]


def config_map(data, namespace="platform"):
    return {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": "roots", "namespace": namespace},
        "data": data,
    }


def on_rds(settings, secret, objects=()):
    """With no `Watch`, which lets the function read in no namespace of the platform's."""
    xr, composition = (
        examples.xr("aws-rds", spec={"secret": secret}),
        examples.composition("aws-rds", settings=settings),
    )
    simulation = offline.simulation(xr, composition, objects=objects)
    simulation.converge()
    return simulation


@pytest.fixture(params=["Settings", "Publish"])
def root(request):
    return request.param


@pytest.fixture
def start(root):
    """Converges a database on RDS, given fields of the input."""

    def start(fields, secret=None, objects=()):
        if root == "Publish":
            return worlds.converged({"db": worlds.rds()}, objects=objects, secret=secret or {}, **fields)
        return on_rds(fields, secret, objects)

    return start


def content_version(simulation):
    return simulation.cluster.get(simulation.published_ref())["metadata"]["annotations"][VERSION]


@pytest.mark.parametrize(("backend", "scope"), [case for case in examples.CASES if case[0] not in OWN_CA])
def test_every_secret_has_the_bundle(backend, scope):
    has_users = examples.supports(backend, Feature.USERS) and backend != "zalando"
    users = [{"name": "web", "secretName": "web"}] if has_users else []
    simulation = converged(backend, scope, settings=VERIFIED, spec={"users": users, "secret": MOUNTED})

    for secret in (simulation.published(), *(simulation.secret("web") for _ in users)):
        assert (secret["ca.crt"], secret["sslmode"]) == (FIRST, "verify-full")
        assert secret["uri"].endswith(("&sslrootcert=/etc/db/ca.crt", "&ssl-ca=%2Fetc%2Fdb%2Fca.crt"))
    assert said(simulation, "SpecApplied")[0] == "True", said(simulation, "SpecApplied")
    assert len(simulation.step().reconciliation.calls) == 1


@pytest.mark.parametrize("backend", OWN_CA)
def test_a_back_end_with_a_ca_of_its_own_refuses_a_bundle_and_names_its_own_file(backend):
    refused = watched(backend, settings=VERIFIED).step().reconciliation.error
    assert f"Settings.caBundle: is not supported on {backend}" in refused

    simulation = converged(backend, settings={"sslmode": "verify-ca"}, spec={"secret": MOUNTED})
    assert simulation.published()["uri"].endswith("?sslmode=verify-ca&sslrootcert=/etc/db/ca.crt")
    assert said(simulation, "SpecApplied")[0] == "True", said(simulation, "SpecApplied")


def test_a_bundle_is_added_renewed_and_removed(start):
    simulation = start({})
    before, versions = simulation.published(), [content_version(simulation)]
    for pem in (FIRST, FIRST + SECOND):
        simulation.edit_input({"caBundle": {"pem": pem}})
        simulation.converge()
        assert simulation.published() == before | {"ca.crt": pem}
        assert content_version(simulation) not in versions
        versions.append(content_version(simulation))

    simulation.edit_input({"caBundle": None})
    simulation.converge()
    assert (simulation.published(), content_version(simulation)) == (before, versions[0])


def test_a_config_map_is_followed_and_only_the_platforms_counts(start):
    objects = [config_map({"ca.crt": FIRST}), config_map({"ca.crt": SECOND}, examples.NAMESPACE)]
    simulation = start({"caBundle": FROM_CONFIG_MAP}, {"keys": {"root.pem": "{{ ca.crt }}"}}, objects)
    assert simulation.published()["ca.crt"] == FIRST

    simulation.apply(config_map({"ca.crt": FIRST + SECOND}))
    assert simulation.step().response.meta.ttl.ToTimedelta() <= timedelta(minutes=5)
    assert simulation.published()["ca.crt"] == simulation.published()["root.pem"] == FIRST + SECOND


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (None, "the ConfigMap platform/roots does not exist; create it with the key ca.crt"),
        ({"other": FIRST}, "has no value for the key ca.crt"),
        ({"ca.crt": FIRST + SECOND[:200]}, "is not a list of PEM certificates"),
        ({"ca.crt": FIRST + Authority().server().key.decode()}, "holds a private key"),
    ],
    ids=["deleted", "another key", "cut short", "with a key"],
)
def test_a_spoilt_config_map_is_named_and_the_last_bundle_stays(start, root, data, complaint):
    good = config_map({"ca.crt": FIRST})
    simulation = start(VERIFIED | {"caBundle": FROM_CONFIG_MAP}, MOUNTED, [good])
    before = simulation.published()
    simulation.cluster.delete(Ref.to(good))
    if data:
        simulation.apply(config_map(data))
    simulation.converge()

    status, _, message = said(simulation, "SpecApplied")
    assert (status, simulation.published()) == ("False", before)
    assert message.startswith(f"{root}.caBundle: ")
    assert complaint in message


def test_a_missing_config_map_holds_back_neither_the_secret_nor_a_new_password():
    simulation = on_rds(VERIFIED | {"caBundle": FROM_CONFIG_MAP}, MOUNTED)
    first = simulation.published()
    assert "ca.crt" not in first
    assert first["uri"].endswith("?sslmode=verify-full")
    assert "Until then the Secret has no ca.crt" in said(simulation, "SpecApplied")[2]

    simulation.edit({"spec": {"credentials": {"rotation": {"token": "2"}}}})
    simulation.converge()
    assert simulation.published()["password"] != first["password"]


@pytest.mark.parametrize(
    ("bundle", "complaint"),
    [
        ({}, "caBundle: set exactly one of pem and configMapRef"),
        ({"pem": FIRST} | FROM_CONFIG_MAP, "caBundle: set exactly one"),
        ({"pem": ""}, "caBundle.pem: is not a list of PEM certificates"),
        ({"pem": "/etc/ssl/rds.pem"}, "caBundle.pem: is not a list of PEM certificates"),
        ({"pem": FIRST * 300}, "could not start; use the bundle of one region"),
        ({"configMapRef": {"name": "roots"}}, "caBundle.configMapRef.namespace: is required"),
    ],
    ids=["neither", "both", "empty", "a path", "too large", "no namespace"],
)
def test_a_bad_bundle_is_refused_and_nothing_changes(start, bundle, complaint):
    simulation = start({})
    before = simulation.published()
    simulation.edit_input({"caBundle": bundle})

    assert complaint in simulation.step().reconciliation.error
    assert simulation.published() == before


@pytest.mark.parametrize("mode", ["verify-ca", "verify-full"])
def test_a_mode_with_no_ca_is_named_and_never_weakened(start, root, mode):
    simulation = start({"sslmode": mode}, MOUNTED)

    status, _, message = said(simulation, "SpecApplied")
    assert status == "False"
    assert message.startswith(f"{root}.sslmode: {mode} needs a CA, and the Secret has no ca.crt; set {root}.caBundle")
    assert simulation.published()["uri"].endswith(f"?sslmode={mode}")


@pytest.mark.parametrize("address", ["10.1.2.3", "fd00::1"])
def test_verify_full_against_an_ip_address_is_named(address):
    mapping = {"endpoint": [{"value": address}]}
    simulation = worlds.converged({"db": worlds.rds()}, mapping=mapping, **VERIFIED)
    assert (
        "Publish.sslmode: the server's certificate does not include the published IP"
        in said(simulation, "SpecApplied")[2]
    )

    simulation.edit_input({"sslmode": "verify-ca"})
    simulation.converge()
    assert said(simulation, "SpecApplied")[0] == "True", said(simulation, "SpecApplied")


def test_a_mount_path_says_when_it_has_no_effect(start):
    simulation = start({"caBundle": {"pem": FIRST}}, MOUNTED)

    status, _, message = said(simulation, "SpecApplied")
    assert status == "True"
    assert message.endswith("secret.mountPath: has no effect while sslmode is require")
    assert simulation.published()["uri"].endswith("?sslmode=require")


def test_publish_takes_no_bundle_beside_another_ca():
    mapped = worlds.world({"db": worlds.rds()}, mapping={"ca.crt": [{"value": "x"}]}, **VERIFIED)
    assert "Publish.caBundle: Publish.mapping.ca.crt sets the CA too" in mapped.step().reconciliation.error

    cluster = {"apiVersion": "postgresql.cnpg.io/v1", "kind": "Cluster", "metadata": {"name": "db"}}
    simulation = worlds.converged({"db": cluster | {"spec": {"instances": 1, "storage": {"size": "1Gi"}}}}, **VERIFIED)
    assert "Publish.caBundle: is not supported for this kind" in said(simulation, "SpecApplied")[2]
    assert simulation.published()["ca.crt"] != FIRST


def test_validate_takes_the_config_map_to_exist(tmp_path):
    composition = examples.composition("aws-rds", settings=VERIFIED | {"caBundle": FROM_CONFIG_MAP})
    (tmp_path / "all.yaml").write_text(manifests.dump([examples.xr("aws-rds"), composition]))

    result = CliRunner().invoke(validate, [str(tmp_path / "all.yaml")])

    assert result.exit_code == 0, result.output
    assert "the ConfigMap platform/roots, which is assumed to exist" in result.output

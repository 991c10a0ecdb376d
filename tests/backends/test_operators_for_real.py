"""The real operators judge what we compose, as plain processes beside an API server.

There are no nodes, so each gets as far as asking for its first pod. Both listen on every interface, so they run in a
private network.
"""

import base64
import platform
from contextlib import closing

import pytest

from function.sandbox.kube import Ref
from function.sandbox.objects import dig, merge_patch, secret_ref
from tests.support import operators, tools
from tests.support.kube_client import ApiError
from tests.support.kubernetes import Kubernetes, open_crd, provider_crds
from tests.support.private_network import PrivateNetwork
from tests.support.processes import LOOPBACK, Process, eventually, free_port

CNPG = "postgresql.cnpg.io"
ARCHITECTURES = {"x86_64": "amd64", "aarch64": "arm64"}
GAVE_UP = ("CreateFailed", "SyncFailed")
WATCHED_BUT_UNUSED = ("ImageCatalog", "ClusterImageCatalog", "Publication", "Subscription", "FailoverQuorum")


def peer(name):
    return tools.hand_built("FUNCTION_DATABASE_PEERS", name)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, authority):
    """A cluster of its own, since webhooks and controllers would disturb other tests."""
    peer("cloudnative-pg-manager")
    with closing(Kubernetes(tmp_path_factory.mktemp("operators"), authority)) as started:
        yield started


@pytest.fixture(scope="module")
def network(cluster):
    with closing(PrivateNetwork(cluster.folder)) as private:
        private.admit(cluster.port)
        yield private


@pytest.fixture(scope="module")
def cloudnative_pg(cluster, network):
    unused = [open_crd(f"{CNPG}/v1", kind, f"{kind.lower()}s") for kind in WATCHED_BUT_UNUSED]
    cluster.install_crds([*provider_crds("cnpg", "cnpg/plugin-barman-cloud"), *unused])
    certificates = cluster.authority.server().write(cluster.folder / "webhook")
    for suffix in ("crt", "key"):
        (certificates / f"tls.{suffix}").rename(certificates / f"apiserver.{suffix}")
    port = free_port()
    network.expose(port)
    # As in its image, the operator finds the program that it gives to each instance beside itself.
    program = cluster.folder / "operator" / f"manager_{ARCHITECTURES[platform.machine()]}"
    program.parent.mkdir()
    program.symlink_to(peer("cloudnative-pg-manager"))
    command = network.command(program, "controller", f"--webhook-port={port}", "--metrics-bind-address=0")
    environment = {
        "KUBECONFIG": cluster.kubeconfig("cloudnative-pg"),
        "OPERATOR_NAMESPACE": "default",
        "WEBHOOK_CERT_DIR": certificates,
    }
    with Process(command, cluster.folder / "cloudnative-pg.log", env=environment, cwd=cluster.folder) as process:
        process.wait_until(lambda: network.listening(port))
        for verb, kinds in (("mutate", ()), ("validate", ("pooler",))):
            cluster.kube.apply(webhooks(verb, ("cluster", "database", "scheduledbackup", *kinds), port, cluster))
        yield cluster.kube


@pytest.fixture(scope="module")
def zalando(cluster, network):
    cluster.install_crds(provider_crds("zalando"))
    # Creation gives up on its pods after a second, so that the operator turns to later edits.
    settings = {
        "watched_namespace": "*",
        "enable_crd_registration": "false",
        "enable_postgres_team_crd": "false",
        "resource_check_interval": "500ms",
        "resource_check_timeout": "1s",
    }
    metadata = {"name": "zalando", "namespace": "default"}
    cluster.kube.apply({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": settings})
    flags = ("-outofcluster", f"-kubeconfig={cluster.kubeconfig('zalando')}", "-nodatabaseaccess", "-noteamsapi")
    command = network.command(peer("zalando-postgres-operator"), *flags)
    environment = {"OPERATOR_NAMESPACE": "default", "CONFIG_MAP_NAME": "zalando"}
    with Process(command, cluster.folder / "zalando.log", env=environment):
        yield cluster.kube


def webhooks(verb, kinds, port, cluster):
    rule = {"apiGroups": [CNPG], "apiVersions": ["v1"], "operations": ["CREATE", "UPDATE"]}
    return {
        "apiVersion": "admissionregistration.k8s.io/v1",
        "kind": f"{verb[:-1].title()}ingWebhookConfiguration",
        "metadata": {"name": "cloudnative-pg"},
        "webhooks": [
            {
                "name": f"{kind}.{CNPG}",
                "admissionReviewVersions": ["v1"],
                "sideEffects": "None",
                "rules": [rule | {"resources": [f"{kind}s"]}],
                "clientConfig": {
                    "url": f"https://{LOOPBACK}:{port}/{verb}-postgresql-cnpg-io-v1-{kind}",
                    "caBundle": base64.b64encode(cluster.authority.pem).decode(),
                },
            }
            for kind in kinds
        ],
    }


def refusal(kube, manifest):
    try:
        kube.dry_run(manifest)
    except ApiError as error:
        return str(error)
    return ""


def apply_all(kube, resources):
    for manifest in sorted(resources.values(), key=lambda each: each["kind"] != "Secret"):
        kube.apply(manifest)


@pytest.mark.parametrize("method", ["plugin", "barmanObjectStore"])
def test_cloudnative_pgs_webhooks_admit_every_feature(cloudnative_pg, new_namespace, method):
    kube, namespace = cloudnative_pg, new_namespace(cloudnative_pg)
    world = operators.with_every_feature("cloudnative-pg", section={"backupMethod": method})
    restored = operators.composed(world, namespace)
    oversized = merge_patch(restored["server"], {"spec": {"postgresql": {"parameters": {"shared_buffers": "2GB"}}}})
    eventually(lambda: "shared_buffers" in refusal(kube, oversized), "the webhook to refuse a bad Cluster")
    apply_all(kube, restored)

    world.edit({"spec": {"version": "17", "backup": {"generation": 3}, "storageGB": 30, "users": None}})
    world.converge()
    edited = operators.composed(world, namespace)
    apply_all(kube, edited)
    assert ":17-" in kube.get(Ref.to(edited["server"]))["spec"]["imageName"]


def test_cloudnative_pg_starts_with_our_login_and_is_not_fought(cloudnative_pg, new_namespace):
    kube, namespace = cloudnative_pg, new_namespace(cloudnative_pg)
    spec = {"database": "test", "credentials": {"username": "tester"}}
    world = operators.converged("cloudnative-pg", spec, section={"backupMethod": "barmanObjectStore"})
    resources = operators.composed(world, namespace)
    apply_all(kube, resources)
    server, password = Ref.to(resources["server"]), Ref.to(resources["password"])

    (job,) = eventually(lambda: kube.list("batch/v1", "Job", namespace), "the first instance's Job")
    command = " ".join(job["spec"]["template"]["spec"]["containers"][0]["command"])
    assert "--app-db-name test --app-user tester" in command
    assert kube.get(secret_ref(f"{server.name}-app", namespace)) is None

    status = kube.wait_for(server, lambda each: dig(each, "status", "certificates", "expirations"))["status"]
    authority = status["certificates"]["serverCASecret"]
    assert status["certificates"]["expirations"][authority]
    assert "BEGIN CERTIFICATE" in kube.secret(authority, namespace)["ca.crt"]
    assert world.published()["endpoint"] == f"{status['writeService']}.team-a.svc"

    version = kube.patch(password, {"stringData": {"password": "another"}})["metadata"]["resourceVersion"]
    seen = ("status", "secretsResourceVersion", "managedRoleSecretVersion", password.name)
    generation = kube.wait_for(server, lambda each: dig(each, *seen) == version)["metadata"]["generation"]
    assert kube.apply(resources["server"])["metadata"]["generation"] == generation


def test_zalando_takes_our_passwords_and_backup_settings_and_is_woken(zalando, new_namespace):
    kube, namespace = zalando, new_namespace(zalando)
    world = operators.with_every_feature("zalando")
    resources = operators.composed(world, namespace)
    apply_all(kube, resources)
    server = Ref.to(resources["server"])

    pods = kube.wait_for(Ref("apps/v1", "StatefulSet", server.name, namespace))["spec"]
    (container,) = pods["template"]["spec"]["containers"]
    assert pods["replicas"] == 3
    assert all(variable in container["env"] for variable in resources["server"]["spec"]["env"])
    assert container["resources"] == resources["server"]["spec"]["resources"]
    assert pods["template"]["spec"]["affinity"]["nodeAffinity"] == resources["server"]["spec"]["nodeAffinity"]
    for key in ("endpoint", "reader-endpoint"):
        service = kube.get(Ref("v1", "Service", world.published()[key].partition(".")[0], namespace))
        assert service["spec"]["type"] == "ClusterIP"

    ours = {each["metadata"]["name"] for key, each in resources.items() if key.startswith("password")}
    secrets = {each["metadata"]["name"] for each in kube.list("v1", "Secret", namespace)}
    theirs = {name.partition(".")[0] for name in secrets - ours if name.endswith("zalan.do")}
    assert theirs == {"postgres", "standby", "pooler"}
    assert (
        kube.secret(resources["password"]["metadata"]["name"], namespace)["password"] == world.published()["password"]
    )

    kube.wait_for(server, lambda each: dig(each, "status", "PostgresClusterStatus") in GAVE_UP)
    ended = Ref.to(resources["password-read_only"])
    before = kube.secret(ended.name, namespace)["password"]
    world.edit({"spec": {"users": operators.EVERY_FEATURE["users"][1:]}})
    world.converge()
    kube.delete(ended)
    apply_all(kube, operators.composed(world, namespace))
    kube.wait_for(ended)
    assert kube.secret(ended.name, namespace)["password"] != before

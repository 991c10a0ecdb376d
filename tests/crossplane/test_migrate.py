"""Five claims on a patch-and-transform Composition move to SQLDatabase, by the steps that `migrate` wrote."""

import subprocess
import threading
from collections import Counter

import pytest
from click.testing import CliRunner

from function.cli.migrate import migrate
from function.sandbox.kube import Ref
from function.sandbox.objects import merge_patch, secret_bytes, secret_ref
from tests.migrate import fleets
from tests.support import clouds, tools
from tests.support.crossplane import NAMESPACE, definition
from tests.support.kube_client import condition
from tests.support.postgres import psql
from tests.support.processes import clean_environment
from tests.support.their_compositions import PEER, peer_running

GROUP = "fleet.invalid"
NAMES = ("billing", "catalog", "orders", "search", "users")
DETAILS = {"endpoint": "address", "port": "port", "username": "username", "password": "password", "PGPASS": "password"}


def claim_name_to(*paths):
    source = "metadata.labels[crossplane.io/claim-name]"
    return [{"type": "FromCompositeFieldPath", "fromFieldPath": source, "toFieldPath": path} for path in paths]


def their_manifests(_example, namespace, *, claim):
    network, placed = fleets.aws_network("fleet")
    fields = clouds.RDS_INSTANCE | placed | {"passwordSecretRef": clouds.PASSWORD_REF | {"namespace": namespace}}
    spec = {"forProvider": fields, "writeConnectionSecretToRef": {"namespace": NAMESPACE}}
    server = {
        "name": "server",
        "base": {"apiVersion": "rds.aws.upbound.io/v1beta3", "kind": "Instance", "spec": spec},
        "patches": claim_name_to(
            "spec.forProvider.identifier",
            "spec.forProvider.dbSubnetGroupName",
            "spec.forProvider.passwordSecretRef.key",
            "spec.writeConnectionSecretToRef.name",
        ),
        "connectionDetails": [
            {"name": key, "type": "FromConnectionSecretKey", "fromConnectionSecretKey": source}
            for key, source in DETAILS.items()
        ],
    }
    subnets = {
        "name": "subnets",
        "base": merge_patch(network["subnets"], {"metadata": None}),
        "patches": claim_name_to("metadata.annotations[crossplane.io/external-name]"),
    }
    resources = {"apiVersion": "pt.fn.crossplane.io/v1beta1", "kind": "Resources", "resources": [server, subnets]}
    composition = {
        "apiVersion": "apiextensions.crossplane.io/v1",
        "kind": "Composition",
        "metadata": {"name": namespace},
        "spec": {
            "compositeTypeRef": {"apiVersion": f"{GROUP}/v1", "kind": "XPostgres"},
            "writeConnectionSecretsToNamespace": NAMESPACE,
            "mode": "Pipeline",
            "pipeline": [{"step": "resources", "functionRef": {"name": PEER}, "input": resources}],
        },
    }
    metadata = {"name": NAMES[0], "namespace": namespace}
    return {"apiVersion": f"{GROUP}/v1", "kind": "Postgres", "metadata": metadata}, composition


@pytest.fixture
def their_platform(crossplane, tmp_path_factory):
    with peer_running(crossplane, tmp_path_factory.mktemp("peer")):
        xrd = definition(GROUP, "v1", "XPostgres", {}, claimNames={"kind": "Postgres", "plural": "postgreses"})
        crossplane.install(xrd)
        yield


class Client(threading.Thread):
    """Reads each Secret afresh, logs in with it and adds a row, until it is stopped."""

    def __init__(self, kube, servers, namespace):
        super().__init__()
        self.kube, self.servers, self.namespace = kube, servers, namespace
        self.done, self.logins, self.failures = threading.Event(), Counter(), []

    def ask(self, name, statement):
        secret = self.kube.secret(f"{name}-conn", self.namespace)
        server = self.servers.find(secret["endpoint"], int(secret["port"]))
        login = {"PGUSER": secret["username"], "PGPASSWORD": secret["password"], "PGDATABASE": "orders"}
        result = psql(statement, PGHOST=server.host, PGPORT=server.port, **login)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    def run(self):
        while not self.done.wait(0.5):
            for name in NAMES:
                try:
                    self.ask(name, "INSERT INTO visits DEFAULT VALUES;")
                    self.logins[name] += 1
                except Exception as error:
                    self.failures.append(f"{name}: {error!r}")


@pytest.mark.usefixtures("their_platform")
def test_five_claims_move_while_a_client_keeps_logging_in(crossplane, prepare, sql_servers, tmp_path):
    fleet = prepare("aws-rds", claim=True, manifests=their_manifests)
    kube, namespace, audit = crossplane.kube, fleet.ref.namespace, crossplane.cluster.audit
    network, _ = fleets.aws_network("fleet")
    shared = [kube.apply({"metadata": {"name": "fleet"}, **network[key]}) for key in ("group", "rule")]
    passwords = {name: f"Password-of-{name}-1" for name in NAMES}
    fleet.set_secret(clouds.PASSWORD_REF["name"], passwords)
    kube.apply(fleet.composition)
    claims = [fleet.ref._replace(name=name) for name in NAMES]
    for name in NAMES:
        spec = {"writeConnectionSecretToRef": {"name": f"{name}-conn"}}
        kube.apply(merge_patch(fleet.manifest, {"metadata": {"name": name}, "spec": spec}))

    def secrets():
        return {name: kube.secret(f"{name}-conn", namespace) or {} for name in NAMES}

    fleet.until(lambda: all(each.keys() == DETAILS.keys() for each in secrets().values()), "the claims' Secrets")
    fleet.until(lambda: not fleet.cloud.busy(), "the cloud")
    before, servers, records = secrets(), fleet.cloud.cloud_servers(), set(fleet.cloud.records)
    client = Client(crossplane.cluster.client("application"), sql_servers, namespace)
    for name in NAMES:
        client.ask(name, "CREATE TABLE visits (id serial);")

    start, written = audit.mark(), tmp_path / "migration"
    arguments = ["--directory", str(written), "--namespace", namespace]
    result = CliRunner().invoke(migrate, arguments, env={"KUBECONFIG": str(crossplane.cluster.kubeconfig("planner"))})
    assert result.exit_code == 0, result.output or repr(result.exception)
    assert audit.writes(since=start, user="planner") == []

    environment = clean_environment(HOME=tmp_path, KUBECONFIG=crossplane.cluster.kubeconfig("mover"), WAIT_SECONDS=120)
    environment["PATH"] = f"{tools.binary('kubectl').parent}:{tools.binary('jq').parent}:{environment['PATH']}"
    log = tmp_path / "steps.log"
    client.start()
    try:
        with (
            log.open("w") as output,
            subprocess.Popen([written / "move-all.sh"], env=environment, stdout=output, stderr=output) as steps,
        ):
            while steps.poll() is None:
                fleet.step()
                client.done.wait(0.5)
        assert steps.returncode == 0, log.read_text()
        fleet.step(poll=True)
        fleet.until(lambda: not fleet.cloud.busy(), "the cloud")
    finally:
        client.done.set()
        client.join()

    assert client.failures == []
    assert (fleet.cloud.cloud_servers(), set(fleet.cloud.records), fleet.cloud.updates) == (servers, records, [])
    assert not any(map(kube.get, claims))
    assert kube.list(f"{GROUP}/v1", "XPostgres") == kube.list("rds.aws.upbound.io/v1beta3", "Instance") == []
    files = [log.read_text(), *(path.read_text() for path in written.rglob("*") if path.is_file())]
    for name in NAMES:
        assert int(client.ask(name, "SELECT count(*) FROM visits;")) == client.logins[name] > 0
        moved = kube.get(Ref("database.fn.crossplane.io/v1alpha1", "SQLDatabase", name, namespace))
        assert [condition(moved, each).get("status") for each in ("Ready", "ConnectionReady")] == ["True"] * 2
        owners = kube.get(secret_ref(f"{name}-conn", namespace))["metadata"]["ownerReferences"]
        assert [owner["uid"] for owner in owners] == [moved["metadata"]["uid"]]
        # The client samples. The API server's log has every version.
        for write in audit.writes(since=start, resource="secrets", namespace=namespace, name=f"{name}-conn"):
            content = {key: value.decode() for key, value in secret_bytes(write.result).items()}
            assert write.verb != "delete"
            assert before[name].items() <= content.items()
        assert not any(passwords[name] in text for text in files)
    for each in shared:
        kube.delete(Ref.to(each))
        kube.patch(Ref.to(each), {"metadata": {"finalizers": None}})

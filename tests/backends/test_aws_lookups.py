"""The function and its real look-ups against moto's server, beside the simulated provider."""

import json
import os
import subprocess
import sys

import boto3
import pytest

from function.fn import FunctionRunner
from function.lookups import Lookups
from function.sandbox.simulation import Simulation
from tests.support import examples
from tests.support.processes import LOOPBACK, Process, free_port, listening
from tests.support.tools import REPOSITORY

LOOKUP = {"lookup": {"enabled": True, "credentials": "aws", "timeoutSeconds": 30, "cacheSeconds": 10}}
KEYS = {
    "apiVersion": "v1",
    "kind": "Secret",
    "metadata": {"name": "aws", "namespace": "crossplane-system"},
    "stringData": {"AWS_ACCESS_KEY_ID": "dummy", "AWS_SECRET_ACCESS_KEY": "dummy"},
}


@pytest.fixture(scope="module")
def moto(tmp_path_factory):
    """A session that, like every other client here, can reach only moto."""
    port = free_port()
    command = [sys.executable, "-m", "moto.server", "-H", LOOPBACK, "-p", port]
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("AWS_")]:
            patch.delenv(name)
        for name in ("AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE", "BOTO_CONFIG"):
            patch.setenv(name, os.devnull)
        patch.setenv("AWS_EC2_METADATA_DISABLED", "true")
        patch.setenv("AWS_ENDPOINT_URL", f"http://{LOOPBACK}:{port}")
        patch.setenv("no_proxy", LOOPBACK)
        with Process(
            command, tmp_path_factory.mktemp("moto") / "log", env={"AWS_EC2_METADATA_DISABLED": "true"}
        ) as server:
            server.wait_until(lambda: listening(port))
            yield boto3.Session("dummy", "dummy", region_name="eu-west-1")


def start(backend, name, settings):
    """Return a simulation after its first pass, and the server's identifier."""
    composition = examples.composition(backend, settings=LOOKUP | settings)
    reference = {"name": "aws", "source": "Secret", "secretRef": KEYS["metadata"]}
    composition["spec"]["pipeline"][0]["credentials"] = [reference]
    runner = FunctionRunner(clock=lambda: world.now, ask=Lookups(clock=lambda: world.now.timestamp()).ask)
    world = Simulation(runner.run, examples.xr(backend, name=name), composition, objects=[KEYS])
    world.step()
    return world, world.resources()["server"]["metadata"]["annotations"]["crossplane.io/external-name"]


def create(moto, backend, identifier, **fields):
    rds, fields = moto.client("rds"), fields | {"MasterUsername": "app"}
    if backend == "aws-aurora":
        return rds.create_db_cluster(DBClusterIdentifier=identifier, Engine="aurora-postgresql", **fields)["DBCluster"]
    fields |= {"DBInstanceClass": "db.t4g.small", "Engine": "postgres"}
    return rds.create_db_instance(DBInstanceIdentifier=identifier, **fields)["DBInstance"]


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])
def test_a_managed_password_is_published_followed_and_kept_when_it_cannot_be_read(moto, backend):
    world, identifier = start(backend, f"managed-{backend}", {"aws": {"managedPassword": True}})
    world.converge()
    assert world.published() is None

    secrets = moto.client("secretsmanager")
    arn = create(moto, backend, identifier, ManageMasterUserPassword=True)["MasterUserSecret"]["SecretArn"]
    for password in ("first-password", "second-password"):
        secrets.put_secret_value(SecretId=arn, SecretString=json.dumps({"username": "app", "password": password}))
        passes = world.converge()
        assert world.published()["password"] == password
        assert password in world.published()["uri"]
        assert passes[-1].status["connection"]["sources"]["password"] == "lookup"
        assert password not in repr([(done.status, done.reconciliation.events) for done in passes])

    published = world.published()
    secrets.delete_secret(SecretId=arn)
    world.converge()
    ready = world.conditions()["ConnectionReady"]
    assert (ready.status, ready.reason, world.published()) == ("True", "LookupFailed", published)
    assert "GetSecretValue" in ready.message

    secrets.restore_secret(SecretId=arn)
    world.converge()
    assert (world.conditions()["ConnectionReady"].reason, world.published()) == ("Published", published)


def test_an_address_that_the_provider_never_reports_is_looked_up(moto):
    world, identifier = start("aws-rds", "addressless", {})
    world.switch_fault("address-never")
    world.converge()
    assert world.published() is None

    address = create(moto, "aws-rds", identifier, MasterUserPassword="not-read", Port=5433)["Endpoint"]["Address"]
    sources = world.converge()[-1].status["connection"]["sources"]
    assert (world.published()["endpoint"], world.published()["port"]) == (address, "5433")
    assert (sources["endpoint"], sources["port"]) == ("lookup", "lookup")


def test_boto3_is_not_imported_with_the_option_off():
    script = """
import sys
from function.fn import FunctionRunner
from function.sandbox.simulation import Simulation
from tests.support import examples

for backend in ("aws-rds", "aws-aurora"):
    world = Simulation(FunctionRunner().run, examples.xr(backend), examples.composition(backend))
    world.converge()
    print(world.login_works())
print({"boto3", "botocore"} & sys.modules.keys())
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=REPOSITORY, capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["True", "True", "set()"]

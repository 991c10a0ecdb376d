"""The real provider-alibaba, installed from the files of `init` by Crossplane's real package manager.

Only Alibaba's API is a stand-in, and the provider is a plain process in place of its pod.
"""

import functools
import shlex
import subprocess
from contextlib import ExitStack, closing

import pytest
import yaml
from click.testing import CliRunner

from function.cli.init import init
from function.sandbox.kube import Ref
from function.sandbox.objects import dig, merge_patch
from tests.support import crossplane_packages, tools
from tests.support.alibaba_api import HANG_UP, AlibabaApi, RefusedError
from tests.support.crossplane import NAMESPACE, PAUSED, Crossplane
from tests.support.crossplane_database import Database, example
from tests.support.crossplane_function import FunctionProcess
from tests.support.kube_client import condition, read_manifests
from tests.support.postgres import psql
from tests.support.processes import clean_environment

PROVIDER = "provider-alibaba"
ACCESS_KEY = {"accessKeyId": "dummy-key-id", "accessKeySecret": "dummy-key-secret"}

peer = functools.partial(tools.hand_built, "FUNCTION_DATABASE_PEERS")


class Platform:
    """A control plane with the function, and the files that `init` wrote. No provider is installed yet."""

    def __init__(self, folder, authority, stack):
        peer(f"{PROVIDER}-v0.5.0")
        self.folder = folder
        self.crossplane = stack.enter_context(closing(Crossplane(folder, authority, package_runtime="Deployment")))
        self.kube = self.crossplane.kube
        self.api = stack.enter_context(closing(AlibabaApi(folder / "api", authority)))
        self.function = FunctionProcess(self.crossplane, folder)
        stack.callback(self.function.kill)
        self.function.register()
        self.pod = stack.enter_context(ExitStack())

        self.files = folder / "platform"
        printed = CliRunner().invoke(init, ["alibaba-rds", f"--dir={self.files}"]).stdout
        self.steps = [line for line in printed.splitlines() if line.startswith("  kubectl ") and "/provider" in line]
        self.crossplane.install(*read_manifests(self.files / "xrd.yaml"))
        runtime, provider = read_manifests(self.files / "provider.yaml")
        self.source, _, release = provider["spec"]["package"].rpartition(":")
        provider["spec"] |= self.package(release)
        (self.files / "provider.yaml").write_text(yaml.safe_dump_all([runtime, provider]))
        [config] = read_manifests(self.files / "provider-config.yaml")
        self.set_secret(config["spec"]["credentials"]["secretRef"]["name"], ACCESS_KEY)

    def package(self, release):
        return crossplane_packages.cached_package(self.crossplane, self.source, peer(f"{PROVIDER}-{release}-package"))

    def set_secret(self, name, values):
        metadata = {"name": name, "namespace": NAMESPACE}
        self.kube.apply({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": values})

    def kubectl(self, line):
        environment = clean_environment(HOME=self.folder, KUBECONFIG=self.crossplane.cluster.kubeconfig())
        command = [tools.binary("kubectl"), *shlex.split(line)[1:]]
        done = subprocess.run(command, cwd=self.files, env=environment, capture_output=True, text=True, timeout=360)
        assert done.returncode == 0, f"{line}: {done.stderr}"

    def start_pod(self, release):
        """Run this release for the Provider's Deployment, and return the image that Crossplane asked for."""
        deployment = crossplane_packages.deployment_of(self.crossplane, PROVIDER)
        # By itself it looks at an instance once a minute.
        command = [peer(f"{PROVIDER}-{release}"), "--sync=3s"]
        reach = {"environment": self.api.environment, "ports": [self.api.port]}
        self.pod.enter_context(
            crossplane_packages.running(self.crossplane, deployment, command, self.folder / release, **reach)
        )
        return deployment["spec"]["template"]["spec"]["containers"][0]["image"]

    def follow(self, steps):
        """Run kubectl commands that install v0.5.0. Its pod starts when they wait for it to be healthy."""
        for line in steps:
            if " crd " in line:
                self.pod.close()  # The worst moment for the replaced pod to end: it cannot remove its finalizers.
            if "--for=condition=Healthy " in line:
                assert self.start_pod("v0.5.0").endswith("/crossplane/provider-alibaba-controller:v0.5.0")
            self.kubectl(line)

    def claim(self, namespace, servers):
        manifests = example("alibaba-rds", namespace, claim=True)
        return Database(self.crossplane, *manifests, [lambda _client, servers: self.api.reset(servers)], servers)

    def check(self, database):
        database.check_history(self.function.logs(), self.crossplane.process.log.read_text())
        self.crossplane.check_rights()


def logs_in(secret):
    keys = {"PGHOST": "endpoint", "PGPORT": "port", "PGUSER": "username", "PGPASSWORD": "password"}
    variables = {variable: secret[key] for variable, key in {**keys, "PGDATABASE": "database"}.items()}
    return psql("SELECT current_user;", **variables).stdout == psql("SELECT 'app';", secret["uri"]).stdout == "app\n"


def until_said(database, condition_type, words):
    database.until(lambda: words in database.condition(condition_type).get("message", ""), words)
    return database.condition(condition_type)


def test_with_the_last_release_the_claim_names_the_cause_and_the_manuals_cure_works(tmp_path, authority, sql_servers):
    with ExitStack() as stack:
        platform = Platform(tmp_path, authority, stack)
        runtime, provider = read_manifests(platform.files / "provider.yaml")
        platform.kube.apply(runtime | {"metadata": {"name": "default"}, "spec": {}})
        platform.kube.apply(provider | {"spec": platform.package("v0.6.0")})
        platform.start_pod("v0.6.0")
        platform.kube.wait_for_condition(Ref.to(provider), "Healthy")
        platform.set_secret("both-keys", {"credentials": yaml.safe_dump(ACCESS_KEY)})
        [config] = read_manifests(platform.files / "provider-config.yaml")
        credentials = {"secretRef": {"name": "both-keys", "key": "credentials"}}
        newer = {"apiVersion": "alibaba.crossplane.io/v1beta1", "spec": {"credentials": credentials}}
        platform.kube.apply(merge_patch(config, newer))

        database = platform.claim(platform.kube.create_namespace("team-a"), sql_servers).create()
        said = until_said(database, "ConnectionReady", "cloud resource is not supported")["message"]
        assert "v0.6.0 cannot" in said
        assert "install v0.5.0" in said
        assert (database.cloud.calls, database.secret()) == ([], None)

        page = (tools.REPOSITORY / "docs/backends/alibaba-rds.md").read_text()
        cure = page.partition("## If v0.6.0 is installed")[2].partition("\n## ")[0]
        platform.follow([line for line in cure.splitlines() if line.startswith("kubectl ")])
        assert logs_in(database.converge())
        database.check_history(platform.function.logs())


@pytest.fixture(scope="module")
def platform(tmp_path_factory, authority):
    with ExitStack() as stack:
        platform = Platform(tmp_path_factory.mktemp("alibaba"), authority, stack)
        platform.follow(platform.steps)
        yield platform


@pytest.fixture
def database(platform, new_namespace, sql_servers):
    database = platform.claim(new_namespace(platform.kube), sql_servers)
    yield database
    database.remove_by_force()
    platform.check(database)


def test_the_example_claim_reaches_a_login_and_is_deleted(platform, database):
    api = database.cloud
    secret = database.create().converge()
    assert logs_in(secret)
    assert database.status()["sources"]["port"] == "provider"
    assert database.versions() == [secret]
    assert platform.crossplane.breaker_openings() == 0
    [instance] = api.instances.values()
    asked = {
        "RegionId": "cn-beijing",
        "Engine": "PostgreSQL",
        "EngineVersion": "16.0",
        "DBInstanceClass": "rds.pg.s1.small",
        "DBInstanceStorage": "20",
        "SecurityIPList": "203.0.113.0/24",
        "DBInstanceNetType": "Internet",
    }
    assert asked.items() <= instance.request.items()

    database.delete()
    assert (api.instances, database.secret()) == ({}, None)


def test_an_empty_port_gives_the_remedy_and_no_secret_until_there_is_a_fallback(database):
    settings = database.composition["spec"]["pipeline"][0]["input"]
    del settings["fallback"]
    database.cloud.tells_port = False
    database.create()
    assert "fallback.port" in database.until_reason("ConnectionReady", "KeyNeverReported")
    assert database.versions() == []

    [server] = database.cloud.cloud_servers().values()
    settings["fallback"] = {"port": {"postgres": server.port}}
    database.kube.apply(database.composition)
    assert logs_in(database.converge())
    assert database.status()["sources"]["port"] == "assumed"


def test_the_secret_outlives_the_providers_and_follows_an_account_that_is_made_again(database):
    first = database.create().converge()
    details = dig(database.composed()["server"], "spec", "writeConnectionSecretToRef")
    database.kube.delete(Ref("v1", "Secret", **details))
    database.until(lambda: database.kube.secret(**details) == {"username": "app"}, "the provider's Secret")
    database.nudge()
    assert database.converge() == first

    [instance] = database.cloud.instances.values()
    instance.accounts.clear()
    database.until(lambda: "password" in database.kube.secret(**details), "a new password")
    database.nudge()
    database.until(lambda: database.secret() != first, "the new password")
    assert logs_in(database.secret())


def test_an_orphan_stays_in_the_cloud_and_a_pause_does_not_hold_the_provider_up(database):
    secret = database.create(deletionPolicy="Orphan").converge()
    database.kube.patch(Ref.to(database.composed()["server"]), {"metadata": {"annotations": PAUSED}})
    database.delete()
    assert database.cloud.requests("DeleteDBInstance") == []
    assert logs_in(secret)


def test_a_refused_instance_is_told_in_words_that_stay_the_same(database):
    api = database.cloud
    api.refusals["CreateDBInstance"] = RefusedError("InvalidDBInstanceClass.Offline", "The class is not sold.")
    database.create()
    said = until_said(database, "ConnectionReady", "InvalidDBInstanceClass.Offline")["message"]
    assert "The class is not sold." in said
    assert "RequestId" not in said

    api.refusals.clear()
    assert logs_in(database.converge())


def test_the_request_that_the_provider_quotes_when_the_network_fails_does_not_reach_the_team(database):
    api = database.cloud
    api.refusals["CreateAccount"] = HANG_UP
    database.create()
    until_said(database, "ConnectionReady", "cannot create RDS database account")
    assert "AccountPassword=" in condition(database.composed()["server"], "Synced")["message"]
    refs = database.ref, database.xr_ref
    seen = str([(database.kube.get(ref), database.kube.events(ref)) for ref in refs])
    secrets = [ACCESS_KEY["accessKeyId"], *(each["AccountPassword"] for each in api.requests("CreateAccount"))]
    assert [each for each in secrets if each in seen] == []

    api.refusals.clear()
    assert logs_in(database.converge())

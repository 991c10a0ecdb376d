"""Follows docs/install.md with the real package, registry, Crossplane and kubectl. The operator is simulated.

It starts from what `make package` built, because that downloads a base image.
"""

import gzip
import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
import yaml

import function
from function.sandbox.kube import Ref
from function.sandbox.objects import dig, merge_patch
from function.sandbox.providers import CloudNativePG
from tests.packaging.control_plane import ControlPlane, Registry
from tests.support import tools
from tests.support.crossplane import release_file
from tests.support.crossplane_database import Database
from tests.support.in_cluster import WithSuperuser
from tests.support.kube_client import read_manifests
from tests.support.kubernetes import CRD, provider_crds
from tests.support.manual import block
from tests.support.processes import clean_environment

PAGE = "install.md"
PACKAGE = f"registry.example.com/platform/function-database:v{function.__version__}"


class Reader:
    """Someone with a clone, a registry and a new cluster in which the operator's CRDs are installed."""

    def __init__(self, folder, authority, stack):
        package = tools.hand_built("FUNCTION_DATABASE_DIST", "function-database-amd64.xpkg")
        crank, kubectl = release_file("crank"), tools.binary("kubectl")
        if os.geteuid() != 0:
            pytest.skip("run the tests as root, which may start the image as its own user")
        self.clone, programs = folder / "clone", folder / "bin"
        for name in ("example", "package"):
            shutil.copytree(tools.REPOSITORY / name, self.clone / name)
        for name in ("Makefile", "environment.yml", "function", "tests"):
            (self.clone / name).symlink_to(tools.REPOSITORY / name)
        (self.clone / "dist").mkdir()
        (self.clone / "dist" / package.name).symlink_to(package)
        programs.mkdir()
        (programs / "crossplane").symlink_to(crank)
        (programs / "kubectl").symlink_to(kubectl)

        self.registry = stack.enter_context(closing(Registry(folder)))
        self.crossplane = stack.enter_context(closing(ControlPlane(folder, authority, self.registry)))
        self.kube = self.crossplane.kube
        self.crossplane._install_kinds(provider_crds("cnpg"))
        self.environment = clean_environment(
            PATH=os.pathsep.join([str(programs), str(Path(sys.executable).parent), os.defpath]),
            HOME=folder,
            KUBECONFIG=self.crossplane.cluster.kubeconfig(),
        )

    def run(self, *lines, folder="."):
        output = ""
        for line in lines:
            command = ["sh", "-c", self.here(line)]
            options = {"cwd": self.clone / folder, "env": self.environment, "timeout": 400}
            done = subprocess.run(command, capture_output=True, text=True, **options)
            assert done.returncode == 0, f"{line}: {done.stdout}{done.stderr}"
            output += done.stdout
        return output

    def here(self, text):
        return text.replace("registry.example.com", self.registry.address)

    def edit(self, name, change):
        [manifest] = read_manifests(self.clone / name)
        change(manifest["spec"])
        (self.clone / name).write_text(yaml.safe_dump(manifest))
        return manifest

    def create_database(self, composition, servers, pod):
        """Follow step 5 while the simulated operator works, and log in with the Secret."""
        [xr] = read_manifests(self.clone / "platform/xr.yaml")
        database = Database(self.crossplane, xr, composition, [CloudNativePG], WithSuperuser(servers))
        *create, wait, describe = lines("kubectl create namespace")
        self.run(*create, folder="platform")
        assert database.logs_in(database.converge())
        assert "uri:" in self.run(wait, describe, folder="platform")
        database.check_history(pod.log.read_text(), self.crossplane.process.log.read_text())
        return database


def lines(holding):
    return block(PAGE, holding).splitlines()


def without_backups(composition):
    settings = composition["pipeline"][0]["input"]
    settings["installation"] = "dev"
    del settings["cloudNativePG"]


@pytest.fixture
def reader(tmp_path, authority):
    """One who has pushed the package and run `init`."""
    with ExitStack() as stack:
        reader = Reader(tmp_path, authority, stack)
        reader.run(lines("make push")[-1], *(line for line in lines("make cli") if " init " in line))
        yield reader


def test_the_steps_lead_to_a_login(reader, sql_servers):
    kube = reader.kube
    assert f"`{PACKAGE}`" in (tools.REPOSITORY / "docs" / PAGE).read_text()
    reader.edit("platform/functions.yaml", lambda spec: spec.update(package=reader.here(PACKAGE)))
    composition = reader.edit("platform/composition.yaml", without_backups)
    reader.run("function-database validate .", folder="platform")

    apply, wait = lines("kubectl apply -f functions.yaml")
    reader.run(apply, folder="platform")
    with reader.crossplane.pod("function-database") as pod:
        reader.run(wait, *lines("-f rbac.yaml -f xrd.yaml"), folder="platform")
        [pulled] = reader.crossplane.package_cache.glob("*.gz")
        contents = [each for each in yaml.safe_load_all(gzip.decompress(pulled.read_bytes())) if each]
        inputs = {each["spec"]["names"]["kind"]: kube.get(Ref.to(each)) for each in contents if each["kind"] == CRD[1]}
        assert inputs == {"Settings": None, "Publish": None}, "Crossplane installs none of a Function's CRDs"
        database = reader.create_database(composition, sql_servers, pod)

        can_create = "kubectl auth can-i create sqldatabases --as=someone --as-group=team-a -n"
        assert reader.run(f"{can_create} team-a", f"! {can_create} default").split() == ["yes", "no"]

        def composition_of(name, patch):
            xr = kube.apply(merge_patch(database.manifest, {"metadata": {"name": name}, **patch}))
            path = "spec", "crossplane", "compositionRef", "name"
            return dig(kube.wait_for(Ref.to(xr), lambda obj: dig(obj, *path)), *path)

        reader.run(*lines("kubectl patch xrd"))
        assert {composition_of(f"unselected-{number}", {}) for number in range(5)} == {"sqldatabase-dev"}
        selector = yaml.safe_load(block(PAGE, "compositionSelector"))
        assert composition_of("selected", selector) == "sqldatabase-production"
        assert composition_of(database.ref.name, selector) == composition["metadata"]["name"]

    config = kube.apply(yaml.safe_load(block("operations.md", "kind: DeploymentRuntimeConfig")))
    reference = {"runtimeConfigRef": {"name": config["metadata"]["name"]}}
    kube.patch(Ref("pkg.crossplane.io/v1", "Function", "function-database"), {"spec": reference})
    kube.wait_for(Ref.to(reader.crossplane.deployment("function-database")), lambda obj: obj["spec"]["replicas"] == 2)


def test_a_configuration_brings_the_function_and_leads_to_a_login(reader, sql_servers):
    reader.run(*lines("assemble.py"))
    composition = reader.edit("dist/configurations/cloudnative-pg/composition.yaml", without_backups)
    reader.run(*lines("xpkg install"))

    with reader.crossplane.pod("platform-function-database") as pod:
        [configuration] = reader.kube.list("pkg.crossplane.io/v1", "Configuration")
        reader.kube.wait_for_condition(Ref.to(configuration), "Healthy", timeout=300)
        reader.run("kubectl wait --for=condition=Established -f platform/xrd.yaml")
        reader.create_database(composition, sql_servers, pod)

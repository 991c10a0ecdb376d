import subprocess
import sys
import tarfile

import pytest
import yaml

from function import backends
from function.cli import offline
from function.sandbox.objects import merge_patch
from tests.support.crossplane_cli import crank
from tests.support.kube_client import read_manifests
from tests.support.tools import REPOSITORY


def assemble(folder, repository="registry.example.com/acme/platform"):
    flags = [f"--repository={repository}", "--providers=registry.example.com/community", "--version=v1.2.3"]
    command = [sys.executable, REPOSITORY / "package/assemble.py", *flags, folder]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture(scope="module")
def configurations(tmp_path_factory):
    folder = tmp_path_factory.mktemp("packages") / "configurations"
    assert assemble(folder).stderr == ""
    return folder


def built(root, tmp_path):
    """Build a package with Crossplane's command line, and return the kinds in it."""
    path = tmp_path / "package.xpkg"
    result = crank("xpkg", "build", f"--package-root={root}", f"--examples-root={tmp_path / 'none'}", "-o", path)
    assert result.returncode == 0, result.stderr
    with tarfile.open(path) as image:
        (layer,) = (member for member in image if member.name.endswith(".tar.gz"))
        with tarfile.open(fileobj=image.extractfile(layer)) as files:
            return sorted(obj["kind"] for obj in yaml.safe_load_all(files.extractfile("package.yaml")) if obj)


@pytest.mark.parametrize("backend", backends.NAMES)
def test_a_configurations_parts_fit_together(configurations, backend):
    names = ("crossplane.yaml", "xrd.yaml", "composition.yaml")
    meta, xrd, composition = read_manifests(*(configurations / backend / name for name in names))
    function, *providers = meta["spec"]["dependsOn"]
    assert function["package"] == "registry.example.com/acme/platform/function-database"
    assert function["version"] == ">=v1.2.3"
    assert composition["spec"]["pipeline"][-1]["functionRef"]["name"] == "acme-platform-function-database"
    assert composition["spec"]["compositeTypeRef"]["kind"] == xrd["spec"]["names"]["kind"]
    assert bool(providers) != backends.load(backend).in_cluster
    assert all(provider["package"].startswith("registry.example.com/community/provider-") for provider in providers)


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora", "azure", "gcp-cloudsql"])
def test_a_configuration_depends_on_the_provider_of_each_kind_that_it_composes(configurations, backend):
    meta, composition = read_manifests(*(configurations / backend / f"{n}.yaml" for n in ("crossplane", "composition")))
    (xr,) = read_manifests(REPOSITORY / "example" / backend / "xr.yaml")
    world = offline.simulation(merge_patch(xr, {"spec": {"users": [{"name": "reports"}]}}), composition)
    world.converge()
    groups = {obj["apiVersion"].partition("/")[0] for obj in world.resources().values() if obj["kind"] != "Secret"}
    # rds.aws.m.upbound.io comes from provider-aws-rds, and mysql.sql.m.crossplane.io from provider-sql.
    families = [group.split(".")[:2] for group in groups]
    needed = {"provider-sql" if family == "sql" else f"provider-{family}-{service}" for service, family in families}
    assert "provider-sql" in needed
    assert needed <= {dependency["package"].rpartition("/")[2] for dependency in meta["spec"]["dependsOn"]}


def test_an_address_without_a_host_is_refused(tmp_path):
    result = assemble(tmp_path / "out", "acme/platform")
    assert (result.returncode, list(tmp_path.iterdir())) == (2, [])


@pytest.mark.parametrize("backend", backends.NAMES)
def test_crossplane_builds_the_configuration(configurations, tmp_path, backend):
    assert built(configurations / backend, tmp_path) == ["CompositeResourceDefinition", "Composition", "Configuration"]


def test_crossplane_builds_the_function(tmp_path):
    assert built(REPOSITORY / "package/function", tmp_path) == [*["CustomResourceDefinition"] * 2, "Function"]

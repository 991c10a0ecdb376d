"""The project as a platform team installs it: the XRDs, an example's Composition, and the function over mutual TLS."""

import json

import pytest

from function.sandbox.providers import Alibaba, Aws, Azure, CloudNativePG, Gcp, ProviderSql, Zalando
from tests.support.crossplane_database import Database, example
from tests.support.crossplane_function import FunctionProcess
from tests.support.in_cluster import WithSuperuser
from tests.support.kube_client import read_manifests
from tests.support.kubernetes import provider_crds
from tests.support.processes import eventually
from tests.support.tools import REPOSITORY

# Each example's provider, and the folder of its CRDs.
PROVIDERS = {
    "alibaba-rds": (Alibaba, "alibaba"),
    "aws-rds": (Aws, "aws"),
    "aws-aurora": (Aws, "aws"),
    "azure": (Azure, "azure"),
    "gcp-cloudsql": (Gcp, "gcp"),
    "cloudnative-pg": (CloudNativePG, "cnpg"),
    "zalando": (Zalando, "zalando"),
}


@pytest.fixture(scope="session")
def function(crossplane, tmp_path_factory):
    function = FunctionProcess(crossplane, tmp_path_factory.mktemp("function"))
    try:
        crossplane.install(*read_manifests(*sorted((REPOSITORY / "package" / "apis").glob("*.yaml"))))
        yield function
    finally:
        function.kill()


def described_groups(kube):
    index = json.loads(kube.request("GET", "/openapi/v3"))  # It is served as plain text.
    return {path.split("/")[1] for path in index["paths"] if path.startswith("apis/")}


@pytest.fixture(scope="session")
def install_crds(crossplane):
    installed = set()

    def install(folder):
        if folder not in installed:
            crds = provider_crds(folder)
            crossplane.cluster.install_crds(crds)
            # Crossplane keeps the first OpenAPI index that it reads after a CRD changes, and that index lags.
            groups = {crd["spec"]["group"] for crd in crds}
            eventually(lambda: groups <= described_groups(crossplane.kube), "the OpenAPI index")
            installed.add(folder)

    return install


@pytest.fixture
def prepare(crossplane, function, install_crds, sql_servers, new_namespace):
    """Returns a `Database`, not yet created, after an example. When the test ends, its whole history is checked."""
    databases = []

    def prepare(name, *, claim=False, provider_sql=False, manifests=example):
        provider, crds = PROVIDERS[name]
        for folder in [crds, *["provider-sql"] * provider_sql]:
            install_crds(folder)
        servers = WithSuperuser(sql_servers) if provider in (CloudNativePG, Zalando) else sql_servers
        owner, composition = manifests(name, new_namespace(crossplane.kube), claim=claim)
        databases.append(Database(crossplane, owner, composition, [provider, *[ProviderSql] * provider_sql], servers))
        return databases[-1]

    function.start()
    function.register()
    yield prepare
    function.start()
    function.register()
    for database in databases:
        database.remove_by_force()
    for database in databases:
        database.check_history(function.logs(), crossplane.process.log.read_text())


@pytest.fixture(params=["xr", "claim"])
def database(request, prepare):
    """The aws-rds example, as a namespaced XR and as a claim."""
    return prepare("aws-rds", claim=request.param == "claim")

"""The project as a platform team installs it: the XRDs, an example's Composition, and the function over mutual TLS."""

import pytest

from function.sandbox.providers import Alibaba, Aws, Azure, CloudNativePG, Gcp, ProviderSql, Zalando
from tests.support.crossplane_database import Database, example
from tests.support.crossplane_function import FunctionProcess
from tests.support.in_cluster import WithSuperuser
from tests.support.kube_client import read_manifests
from tests.support.kubernetes import provider_crds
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
# The folders of CRDs that are no provider's, and the example whose rbac.yaml covers each.
OPERATORS = {"cnpg": "cloudnative-pg", "cnpg/plugin-barman-cloud": "cloudnative-pg", "zalando": "zalando"}


def running_function(crossplane, tmp_path_factory):
    function = FunctionProcess(crossplane, tmp_path_factory.mktemp("function"))
    try:
        crossplane.install(*read_manifests(*sorted((REPOSITORY / "package" / "apis").glob("*.yaml"))))
        yield function
    finally:
        function.kill()


def crd_installer(crossplane, crds_in=provider_crds):
    installed = set()

    def install(folder):
        if folder in installed:
            return
        if folder in OPERATORS:
            crossplane.install_operator(OPERATORS[folder], crds_in(folder))
        else:
            crossplane.install_provider(f"simulated-{folder}", crds_in(folder))
        installed.add(folder)

    return install


@pytest.fixture(scope="session")
def function(crossplane, tmp_path_factory):
    yield from running_function(crossplane, tmp_path_factory)


@pytest.fixture(scope="session")
def install_crds(crossplane):
    return crd_installer(crossplane)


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

"""Fixtures for the real components. Each starts when a test first asks for it."""

import itertools
import os
import re
from collections import defaultdict
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

# Otherwise gRPC starts threads in a child between fork and exec, and they can abort it. It reads this on import.
os.environ["GRPC_ENABLE_FORK_SUPPORT"] = "0"

from tests.support.certificates import Authority
from tests.support.crossplane import Crossplane
from tests.support.kubernetes import Kubernetes
from tests.support.sql_servers import RealSqlServers, SqlServerFactory

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_terminal_summary(terminalreporter):
    """Sum up the skips by their remedy. `tools` words a reason as "lacking WHAT: REMEDY"."""
    lacking = defaultdict(list)
    for report in terminalreporter.stats.get("skipped", ()):
        what, remedy = re.fullmatch(r"(?s)(?:Skipped: )?(?:lacking (.*?): )?(.*)", report.longrepr[2]).groups()
        lacking[remedy].append(what)
    for remedy, things in sorted(lacking.items(), key=lambda each: -len(each[1])):
        if names := ", ".join(sorted(set(things) - {None})):
            terminalreporter.line(f"{len(things):5} skipped, lacking {names}")
            terminalreporter.line(f"      fix: {remedy}")
        else:
            terminalreporter.line(f"{len(things):5} skipped: {remedy}")


@pytest.fixture(scope="session")
def authority():
    """The certificate authority that every server here trusts and is signed by."""
    return Authority()


@pytest.fixture(scope="session")
def sql_server_factory(authority):
    with closing(SqlServerFactory(authority)) as factory:
        yield factory


@pytest.fixture
def sql_servers(sql_server_factory):
    """Starts real servers that last for one test."""
    with closing(RealSqlServers(sql_server_factory)) as servers:
        yield servers


@pytest.fixture(scope="session")
def postgres_server(sql_server_factory):
    """A PostgreSQL server that all tests share, so each picks names of its own."""
    with closing(RealSqlServers(sql_server_factory)) as servers:
        yield servers.start("postgres")


@pytest.fixture(scope="session")
def mysql_server(sql_server_factory):
    """A MySQL server that all tests share, so each picks names of its own."""
    with closing(RealSqlServers(sql_server_factory)) as servers:
        yield servers.start("mysql")


@pytest.fixture(scope="session")
def kubernetes(tmp_path_factory, authority):
    """An API server that all tests share, with no controller. Each test installs the CRDs that it needs."""
    with closing(Kubernetes(tmp_path_factory.mktemp("kubernetes"), authority)) as cluster:
        yield cluster


@pytest.fixture(scope="session")
def crossplane(tmp_path_factory, authority):
    """Real Crossplane that all tests share, in a cluster of its own with a garbage collector."""
    with closing(Crossplane(tmp_path_factory.mktemp("crossplane"), authority)) as control_plane:
        yield control_plane


@pytest.fixture(autouse=True)
def crossplane_lacked_no_rights(request):
    """Fails a test in which the API server refused the shared Crossplane anything."""
    control_plane = request.getfixturevalue("crossplane") if "crossplane" in request.fixturenames else None
    yield
    if control_plane:
        control_plane.check_rights()


@pytest.fixture(scope="session")
def new_namespace():
    """Creates a namespace that no other test has, given a client, and returns its name."""
    numbers = itertools.count(1)
    return lambda kube: kube.create_namespace(f"team-{next(numbers)}")

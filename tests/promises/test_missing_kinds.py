"""Crossplane fails the whole reconcile if any call requests an object of a kind that is not installed."""

import pytest

from function.sandbox.faults import Faults
from function.sandbox.objects import merge_patch
from function.sandbox.pipeline import FunctionError
from tests.support.users import installed, user
from tests.support.watch import said, watched

PUSH = {"pushSecret": {"storeRef": {"name": "vault"}, "administratorPath": "db/{namespace}/{name}"}}

pytestmark = pytest.mark.parametrize("capabilities", [True, False], ids=["schemas", "crds"])


def without(missing, backend, capabilities, **options):
    """Return a converged simulation in which the kinds whose apiVersion/kind has these words are not installed."""
    [server] = installed((), backend)
    crd = merge_patch(server, {"spec": {"scope": "Namespaced"}})
    simulation = watched(backend, objects=[crd], capabilities=capabilities, **options)
    function = simulation.function

    def failing_as_crossplane_does(req):
        rsp = function(req)
        for each in rsp.requirements.resources.values():
            if missing in f"{each.api_version}/{each.kind}":
                raise FunctionError(f'no matches for kind "{each.kind}" in version "{each.api_version}"')
        return rsp

    simulation.function = failing_as_crossplane_does
    simulation.converge()
    return simulation


def assert_reconciles(simulation):
    assert said(simulation, "Synced")[0] == "True", said(simulation, "Synced")
    assert simulation.login_works()


def test_users_are_reported_without_provider_sql(capabilities):
    simulation = without("sql.m.crossplane.io", "aws-rds", capabilities, spec={"users": [user("web")]})

    assert_reconciles(simulation)
    assert "needs provider-sql" in said(simulation, "SpecApplied")[2]


def test_a_push_is_reported_without_external_secrets(capabilities):
    simulation = without("PushSecret", "aws-rds", capabilities, settings=PUSH)

    assert_reconciles(simulation)
    assert "the kind PushSecret is not installed" in said(simulation, "SpecApplied")[2]


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])
def test_a_major_upgrade_runs_without_the_snapshot_kind(backend, capabilities):
    simulation = without("Snapshot", backend, capabilities, spec={"version": "16"})

    simulation.edit({"spec": {"version": "17"}})
    simulation.converge()

    assert_reconciles(simulation)
    assert simulation.resources()["server"]["status"]["atProvider"]["engineVersionActual"].startswith("17")


@pytest.mark.parametrize(
    ("backend", "missing"),
    [("cloudnative-pg", "ObjectStore"), ("cloudnative-pg", "Pooler"), ("azure", "FlexibleServerConfiguration")],
)
def test_a_stale_read_looks_for_leftovers_only_among_installed_kinds(backend, missing, capabilities):
    simulation = without(missing, backend, capabilities, spec={"engine": "postgres", "version": "16"})

    simulation.edit({"spec": {"storageGB": 64}})
    simulation.step(Faults(stale_xr=True))

    assert_reconciles(simulation)

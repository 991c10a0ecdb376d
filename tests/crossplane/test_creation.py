"""From ten lines of YAML to a login, and from there to silence."""

import pytest

from function.sandbox.objects import dig
from tests.support.postgres import psql
from tests.support.processes import LOOPBACK, eventually

QUERY = "SELECT current_database();"


@pytest.mark.parametrize(("name", "claim"), [("alibaba-rds", True), ("aws-rds", False)])
def test_psql_logs_in_with_nothing_but_the_published_keys(prepare, name, claim):
    database = prepare(name, claim=claim).create()
    secret = database.until(database.secret, "the Secret")

    assert secret["endpoint"] == LOOPBACK
    keys = {"PGHOST": "endpoint", "PGPORT": "port", "PGUSER": "username", "PGPASSWORD": "password"}
    variables = {variable: secret[key] for variable, key in {**keys, "PGDATABASE": "database"}.items()}
    assert psql(QUERY, **variables).stdout.strip() == secret["database"]
    assert psql(QUERY, secret["uri"]).stdout.strip() == secret["database"]

    assert database.converge() == secret
    status = database.status()
    assert (status["secretName"], status["port"], status["missing"]) == ("db-conn", secret["port"], [])


def test_with_no_port_and_no_fallback_the_claim_gets_the_remedy_and_no_secret(prepare):
    database = prepare("alibaba-rds", claim=True)
    settings = database.composition["spec"]["pipeline"][0]["input"]
    del settings["fallback"]
    database.cloud.faults.add("port-never")
    database.create()
    assert "fallback" in database.until_reason("ConnectionReady", "KeyNeverReported")
    assert database.versions() == []

    [server] = database.cloud.cloud_servers().values()
    settings["fallback"] = {"port": {"postgres": server.port}}
    database.kube.apply(database.composition)
    assert database.logs_in(database.converge())
    assert database.status()["sources"]["port"] == "assumed"


@pytest.mark.parametrize(
    ("name", "claim"),
    [
        ("alibaba-rds", True),
        ("aws-rds", False),
        ("aws-aurora", False),
        ("azure", False),
        ("gcp-cloudsql", False),
        ("cloudnative-pg", True),
        ("zalando", False),
    ],
)
def test_a_converged_database_changes_nothing_and_takes_one_call_a_pass(crossplane, prepare, name, claim):
    database = prepare(name, claim=claim).create()
    database.until(database.secret, "the Secret")
    database.step(poll=True)
    assert database.logs_in(database.converge())
    xr, audit = database.xr_ref, crossplane.cluster.audit

    controller = f"composite/{xr.kind.lower()}s.database.fn.crossplane.io"

    def between_passes():
        metrics = crossplane.metrics()
        return not crossplane.total("controller_runtime_active_workers", of=metrics, controller=controller) and metrics

    def counts():
        metrics = eventually(between_passes, "the end of a pass", interval=0.5)
        passes = crossplane.total("controller_runtime_reconcile_total", of=metrics, controller=controller)
        return passes, crossplane.total("function_run_function_request_total", of=metrics)

    def but_for_the_breaker(obj):
        """The nudges can open Crossplane's circuit breaker, which it reports in a condition of its own."""
        status = obj.get("status") or {}
        conditions = [each for each in status.get("conditions", ()) if each["type"] != "Responsive"]
        return obj["kind"], obj.get("spec"), status | {"conditions": conditions}

    converged = but_for_the_breaker(database.kube.get(xr))
    mark, (passes_before, calls_before) = audit.mark(), counts()
    for _ in range(3):
        so_far = counts()[0]
        database.nudge()
        database.until(lambda so_far=so_far: counts()[0] > so_far, "a pass")
        database.step(poll=True)
    database.converge()
    passes, calls = counts()

    changes = [write for write in audit.writes(since=mark, changed=True) if write.user != "admin"]
    changes = [
        each for each in changes if each.subresource != "status" or but_for_the_breaker(each.result) != converged
    ]
    assert [(write.user, write.resource, write.name, dig(write.result, "status")) for write in changes] == []
    assert calls - calls_before == passes - passes_before >= 3
    assert len(database.versions()) == 1
    database.delete()

"""Bad input gets a message that names the field and the fix, on the claim too, and makes no database."""

import pytest
from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.cli import offline
from function.fn import FunctionRunner
from tests.support import examples
from tests.support.watch import converged, said, server_spec, watched


def refusal(simulation):
    done = simulation.step()
    simulation.step()
    assert simulation.resources() == {}
    assert [result.severity for result in done.response.results][-1] == fnv1.SEVERITY_FATAL
    status, _, message = said(simulation, "SpecApplied")
    assert status == "False"
    return message


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ({"storageGb": 20}, "spec.storageGb: unknown field; did you mean storageGB?"),
        ({"username": "app"}, "spec.username: unknown field; did you mean spec.credentials.username?"),
        (
            {"credentials": {"password": "hunter2"}},
            "spec.credentials.password: unknown field; a password does not belong here",
        ),
        (
            {"engine": "postgress"},
            "spec.engine: 'postgress' is not one of postgres, mysql, mariadb; did you mean postg",
        ),
        ({"engine": None}, "spec.engine: is required"),
        ({"version": 16.10}, "spec.version: the unquoted number 16.1 is ambiguous (16.1 or 16.10?); put it in quotes"),
        ({"version": "latest"}, "spec.version: 'latest' is not a version"),
        ({"version": "8.0"}, 'spec.version: "8.0" is not offered for postgres; use one of:'),
        ({"size": "larg"}, "spec.size: 'larg' is not one of the platform's sizes; did you mean large?"),
        ({"storageGB": "20Gi"}, "spec.storageGB: must be a whole number"),
        ({"storageGB": 1}, "spec.storageGB: 1 is out of range; use 20 to"),
        ({"highAvailability": "yes"}, "spec.highAvailability: must be true or false"),
        ({"database": "my-db"}, "spec.database: 'my-db' must be"),
        ({"database": 'x"; DROP'}, "is not an SQL name"),
        ({"credentials": {"username": "rdsadmin"}}, "spec.credentials.username: 'rdsadmin' is reserved"),
        ({"credentials": {"rotation": {"every": "monthly"}}}, "rotation.every: 'monthly' is not a duration"),
        ({"credentials": {"secretRef": {"name": "x", "namespace": "b"}}}, "secretRef.namespace: unknown field"),
        ({"serverParameters": {"rds.force_ssl": "0"}}, "spec.serverParameters.rds.force_ssl: is not allowed"),
        ({"backup": {"schedule": "61 0 * * *"}}, "spec.backup.schedule: the minute '61' must be"),
        ({"secret": {"annotations": {"replicate-to": "*"}}}, "spec.secret.annotations.replicate-to: is not allowed"),
        ({"secret": {"keys": {"password": "x"}}}, "spec.secret.keys.password:"),
        ({"users": [{"name": f"u{n}"} for n in range(33)]}, "spec.users: list should have at most 32 items"),
        ({"users": [{"name": "app"}]}, "spec.users[0].name: the login 'app' is already used"),
        ({"restoreFrom": {"name": "orders", "namespace": "team-b"}}, "team-a may not restore team-b/orders"),
        ({"adopt": {"server": "production"}}, "spec.adopt: the namespace team-a may not adopt production"),
    ],
    ids=lambda each: None if isinstance(each, str) else "",
)
@pytest.mark.parametrize("scope", ["namespaced", "claim"])
def test_a_bad_spec(scope, spec, message):
    said_ = refusal(watched("aws-rds", scope, spec=spec))

    assert message in said_
    assert "hunter2" not in said_


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"regoin": "x"}, "Settings.regoin: unknown field; did you mean region?"),
        ({"installation": None}, "Settings.installation: is required"),
        ({"backend": "aws"}, "Settings.backend: 'aws' is not one of"),
        ({"aws": {"subnetIDs": []}}, "Settings.aws.subnetIDs: unknown field; did you mean subnetIds?"),
        ({"azure": {}}, "Settings.azure: is not used by the back end aws-rds"),
        ({"sizes": {"small": {"cpu": "1"}}}, "Settings.sizes.small: must have instanceClass"),
        ({"defaults": {"size": "huge"}}, "Settings.defaults.size: 'huge' is not in sizes"),
        ({"overrides": {"sever": {"spec": {}}}}, "composes no resource with that key; did you mean server?"),
        ({"overrides": {"server": {"metadata": {"name": "x"}}}}, "server.metadata.name: cannot be overridden"),
        ({"kind": "Setings"}, "input.kind: 'Setings' is not ours; did you mean Settings?"),
    ],
    ids=lambda each: None if isinstance(each, str) else "",
)
def test_bad_settings(settings, message):
    assert message in refusal(watched("aws-rds", "claim", settings=settings))


def test_a_missing_input():
    composition = examples.composition("aws-rds", "claim")
    del composition["spec"]["pipeline"][-1]["input"]

    assert "input: is missing" in refusal(offline.simulation(examples.xr("aws-rds", "claim"), composition))


def test_an_xr_that_is_no_database():
    xr = examples.xr("aws-rds") | {"spec": {"bucketName": "pictures"}}

    assert "If this XR is not an SQL database" in refusal(offline.simulation(xr, examples.composition("aws-rds")))


def test_an_empty_request():
    [*_, result] = FunctionRunner().run(fnv1.RunFunctionRequest()).results

    assert (result.severity, result.message.startswith("input: is missing")) == (fnv1.SEVERITY_FATAL, True)


def test_a_back_end_that_the_scope_cannot_compose():
    assert "only cluster-scoped kinds" in refusal(watched("alibaba-rds", "namespaced"))


def test_a_cluster_scoped_v2_xr():
    xr = examples.xr("aws-rds")
    del xr["metadata"]["namespace"]

    assert "cluster-scoped v2 XR" in refusal(offline.simulation(xr, examples.composition("aws-rds")))


def test_a_claim_that_names_no_secret_is_told_so():
    simulation = watched("alibaba-rds", "claim", spec={"writeConnectionSecretToRef": None})
    simulation.converge()
    assert said(simulation, "ConnectionReady")[:2] == ("False", "ClaimNamesNoSecret")

    simulation.edit({"spec": {"writeConnectionSecretToRef": {"name": "late"}}})
    simulation.converge()
    assert simulation.login_works()
    assert simulation.xr()["status"]["connection"]["secretName"] == "late"


@pytest.mark.parametrize(
    ("written", "engine", "version"),
    [
        ({"engine": "PostgreSQL", "version": 16}, "postgres", "16"),
        ({"engine": "postgresql"}, "postgres", "16"),
        ({"engine": "Postgres", "version": "16.10"}, "postgres", "16.10"),
        ({"engine": "MySQL", "version": 8}, "mysql", "8.0"),
        ({"engine": "mysql", "version": 8.0}, "mysql", "8.0"),
    ],
)
def test_spellings(written, engine, version):
    simulation = watched("aws-rds", spec=written)
    simulation.step()

    wanted = server_spec(simulation)["forProvider"]
    assert (wanted["engine"], wanted["engineVersion"]) == (engine, version)


@pytest.mark.parametrize("scope", ["namespaced", "claim"])
def test_a_field_that_the_api_server_dropped_is_named(scope):
    simulation = converged("aws-rds", scope)

    last_applied = '{"spec": {"engine": "postgres", "size": "large", "storageGb": 50}}'
    annotations = {"kubectl.kubernetes.io/last-applied-configuration": last_applied}
    simulation.edit({"metadata": {"annotations": annotations}, "spec": {"size": "large"}})
    simulation.converge()

    assert said(simulation, "SpecApplied")[1] == "UnknownField"
    assert "spec.storageGb: unknown field; did you mean storageGB?" in said(simulation, "SpecApplied")[2]


def test_a_platform_may_add_spec_fields():
    simulation = converged("aws-rds", spec={"costCentre": "42"}, settings={"extraSpecFields": ["costCentre"]})

    assert said(simulation, "SpecApplied")[0] == "True"

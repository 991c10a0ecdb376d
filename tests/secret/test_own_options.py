"""administratorSecret and users[].secret reach one Secret alone."""

import pytest
from click.testing import CliRunner

from function import manifests
from function.cli.validate import validate
from function.sandbox.kube import Ref
from tests.support import examples
from tests.support.watch import converged, said, watched

COPY = "reflector.example.com/copy-to"
ALLOWED = {"limits": {"secretAnnotations": [COPY]}}
READER = {"name": "reader", "access": "readOnly", "secretName": "reader"}
WEB = {"name": "web", "secretName": "web"}


def stored(simulation, name):
    return simulation.cluster.get(Ref("v1", "Secret", name, examples.NAMESPACE))


def edited(simulation, **spec):
    simulation.edit({"spec": spec})
    simulation.converge()
    return said(simulation, "SpecApplied")


@pytest.mark.parametrize("backend", ["aws-rds", "cloudnative-pg"])
def test_options_reach_only_their_own_secret(backend):
    shared = {"formats": ["database-url", "pgpass"], "keys": {"WHO": "all"}, "labels": {"team": "a", "tier": "all"}}
    simulation = converged(backend, settings=ALLOWED, spec={"secret": shared, "users": [READER, WEB]})
    untouched = stored(simulation, "web")

    own = {"formats": ["node-postgres"], "keys": {"WHO": "{{ username }}"}, "labels": {"tier": "read"}}
    users = [READER | {"secret": own | {"annotations": {COPY: "analytics"}}}, WEB]
    assert edited(simulation, users=users, administratorSecret={"formats": ["libpq", "service-binding"]})[0] == "True"

    reader, administrator = simulation.secret("reader"), simulation.published()
    assert "uselibpqcompat" in reader["DATABASE_URL"]
    assert (reader["WHO"], ".pgpass" in reader, "PGHOST" in reader) == ("reader", True, False)
    assert (administrator["WHO"], administrator["DATABASE_URL"]) == ("all", administrator["uri"])
    assert administrator["PGPASSWORD"] == administrator["password"]
    assert simulation.xr()["status"]["binding"] == {"name": examples.SECRET}
    metadata = stored(simulation, "reader")["metadata"]
    assert (metadata["annotations"][COPY], metadata["labels"]["team"], metadata["labels"]["tier"]) == (
        "analytics",
        "a",
        "read",
    )
    assert COPY not in stored(simulation, examples.SECRET)["metadata"]["annotations"]
    assert stored(simulation, "web") == untouched

    edited(simulation, users=[READER, WEB])
    assert COPY not in stored(simulation, "reader")["metadata"]["annotations"]
    assert simulation.secret("reader")["WHO"] == "all"


def test_a_claims_secret_takes_keys_and_names_what_it_cannot_take():
    spec = {"users": [READER | {"secret": {"labels": {"a": "b"}}}], "administratorSecret": {"formats": ["libpq"]}}
    simulation = converged("aws-rds", "claim", spec=spec)
    assert said(simulation, "SpecApplied")[0] == "True"
    assert ("PGHOST" in simulation.published(), "PGHOST" in simulation.secret("reader")) == (True, False)
    assert stored(simulation, "reader")["metadata"]["labels"]["a"] == "b"

    message = edited(simulation, administratorSecret={"labels": {"a": "b"}})[2]
    assert message.startswith("spec.administratorSecret.labels: has no effect, because Crossplane writes")


def test_each_secret_has_its_own_mount_path():
    spec = {"secret": {"mountPath": "/all"}, "users": [READER | {"secret": {"mountPath": "/own"}}, WEB]}
    simulation = converged("cloudnative-pg", settings={"sslmode": "verify-full"}, spec=spec)
    secrets = simulation.published(), simulation.secret("reader"), simulation.secret("web")
    assert [each["uri"].rpartition("=")[2] for each in secrets] == ["/all/ca.crt", "/own/ca.crt", "/all/ca.crt"]


def test_bad_options_are_named_where_they_are_written_and_change_no_secret():
    shared = {"formats": ["libpq"], "keys": {"DATABASE_URL": "x"}}
    simulation = converged("aws-rds", spec={"secret": shared, "users": [WEB, READER]})
    before = stored(simulation, "reader"), stored(simulation, examples.SECRET)
    for own, complaint in [
        ({"annotations": {COPY: "x"}}, "{}.annotations.reflector.example.com/copy-to: is not allowed"),
        ({"formats": ["mysql2"]}, "{}.formats[0]: mysql2 does not work with postgres"),
        ({"keys": {"PGHOST": "x"}}, "{}.keys.PGHOST: the format libpq writes this key"),
        ({"formats": ["django"]}, "spec.secret.keys.DATABASE_URL: the format django writes this key"),
        ({"keys": {f"k{n}": "x" * 4000 for n in range(20)}}, "{}: the options of the individual Secrets exceed 64 KiB"),
    ]:
        message = edited(simulation, administratorSecret=None, users=[WEB, READER | {"secret": own}])[2]
        assert complaint.format("spec.users[1].secret") in message
        message = edited(simulation, administratorSecret=own, users=[WEB, READER])[2]
        assert complaint.format("spec.administratorSecret") in message
    assert (stored(simulation, "reader"), stored(simulation, examples.SECRET)) == before


def test_validate_knows_which_secret_has_a_key(tmp_path):
    xr = examples.xr("aws-rds", spec={"users": [READER | {"secret": {"formats": ["django"]}}]})
    exit_codes = []
    for secret in ("reader", examples.SECRET):
        variable = {"name": "URL", "valueFrom": {"secretKeyRef": {"name": secret, "key": "DATABASE_URL"}}}
        metadata = {"name": "app", "namespace": examples.NAMESPACE}
        pod = {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": {"containers": [{"env": [variable]}]}}
        (tmp_path / "all.yaml").write_text(manifests.dump([xr, pod]))
        exit_codes.append(CliRunner().invoke(validate, [str(tmp_path / "all.yaml")]).exit_code)
    assert exit_codes == [0, 1]


def test_default_formats_that_disagree_on_a_key_are_refused():
    for_each_engine = converged("aws-rds", settings={"defaults": {"formats": ["node-postgres", "mysql2"]}})
    assert "uselibpqcompat" in for_each_engine.published()["DATABASE_URL"]

    refused = watched("aws-rds", settings={"defaults": {"formats": ["database-url", "mysql2"]}}).step()
    assert (
        "defaults.formats: database-url and mysql2 both write the key DATABASE_URL on mysql"
        in refused.reconciliation.error
    )

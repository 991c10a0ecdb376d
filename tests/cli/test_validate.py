import json

import pytest
import yaml
from click.testing import CliRunner

from function import backends
from function.api import API_VERSION
from function.cli import offline
from function.cli.validate import validate
from function.cli.validation import composing
from function.main import main
from function.sandbox.objects import leaves, merge_patch
from tests.support import tools
from tests.support.kube_client import read_manifests

EXAMPLES = tools.REPOSITORY / "example"


def example(backend, name, **patch):
    return merge_patch(read_manifests(EXAMPLES / backend / f"{name}.yaml")[0], patch)


def xr(backend="aws-rds", **spec):
    return example(backend, "xr", spec=spec)


def composition(backend="aws-rds", **settings):
    found = example(backend, "composition")
    step = found["spec"]["pipeline"][-1]
    step["input"] = merge_patch(step["input"], settings)
    return found


def pod(key, secret="db-conn", namespace="team-a", **reference):
    variable = {"name": "X", "valueFrom": {"secretKeyRef": {"name": secret, "key": key, **reference}}}
    metadata = {"name": "app", "namespace": namespace}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": {"containers": [{"env": [variable]}]}}


def crd(group, kind, spec, version="v1alpha1"):
    served = {"name": version, "schema": {"openAPIV3Schema": {"properties": {"spec": spec}}}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"crds.{group}"},
        "spec": {"group": group, "names": {"kind": kind}, "versions": [served]},
    }


@pytest.fixture
def check(tmp_path):
    """Validates objects or text, and returns each finding by its field, with the text of the line that it names."""

    def run(*objects, flags=()):
        path = tmp_path / "all.yaml"
        path.write_text("---\n".join(obj if isinstance(obj, str) else yaml.safe_dump(obj) for obj in objects))
        result = CliRunner().invoke(validate, [str(path), "--output=json", *flags], catch_exceptions=False)
        run.output = result.stdout
        report, lines = json.loads(result.stdout), path.read_text().splitlines()
        run.skipped = " ".join(report["notChecked"])
        assert result.exit_code == bool(report["findings"])
        assert all(finding["fix"] and finding["file"] == str(path) for finding in report["findings"])
        return {each["field"]: each | {"line": lines[each["line"] - 1].strip()} for each in report["findings"]}

    return run


def crds(*folders):
    return [f"--crds={tools.crd_folder(folder)}" for folder in folders]


@pytest.mark.parametrize("backend", backends.NAMES)
def test_the_examples_have_no_finding(check, backend):
    assert check(xr(backend), composition(backend)) == {}
    assert check.skipped == ""


def test_the_text_names_file_line_field_and_fix(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "xr.yaml").write_text((EXAMPLES / "alibaba-rds/claim.yaml").read_text().replace("storageGB", "storage"))
    result = CliRunner().invoke(validate, ["xr.yaml"])
    assert (result.exit_code, result.stdout.splitlines()) == (
        1,
        ["xr.yaml:10: spec.storage: unknown field", "    fix: did you mean storageGB?", "Checked 1 claim: 1 finding."],
    )


@pytest.mark.parametrize("arguments", [[], ["no-such-file.yaml"], ["-", "--output=xml"]])
def test_wrong_usage(arguments):
    assert CliRunner().invoke(validate, arguments).exit_code == 2


@pytest.mark.parametrize(
    ("patch", "field", "line"),
    [
        ({"spec": {"users": [{"name": "a"}, {"name": "b", "access": "all"}]}}, "spec.users[1].access", "- access: all"),
        ({"spec": {"serverParameters": {"a.b": 1.5}}}, "spec.serverParameters.a.b", "a.b: 1.5"),
        ({"spec": {"secret": {"keys": {"DSN": "{{ hots }}"}}}}, "spec.secret.keys.DSN", "DSN: '{{ hots }}'"),
        ({"spec": {"compositionRef": {"name": "a"}}}, "spec.compositionRef", "compositionRef:"),
        ({"spec": {"engine": None}}, "spec.engine", "spec:"),
        ({"size": "small"}, "size", "size: small"),
        ({"metadata": {"name": "Orders"}}, "metadata.name", "name: Orders"),
        ({"kind": "SqlDatabase"}, "kind", "kind: SqlDatabase"),
        ({"apiVersion": "database.fn.crossplane.io/v1"}, "apiVersion", "apiVersion: database.fn.crossplane.io/v1"),
    ],
)
def test_an_xr_is_checked_without_its_composition(check, patch, field, line):
    assert {name: found["line"] for name, found in check(example("aws-rds", "xr", **patch)).items()} == {field: line}


def test_what_needs_the_composition_is_said_to_be_unchecked(check):
    assert check(xr(size="huge")) == {}
    assert "its Composition is not in the files" in check.skipped


def test_the_functions_own_findings_are_each_placed(check):
    found = check(xr(size="smal", version="9", serverParameters={"ssl": "off"}), composition())
    assert {field: each["line"] for field, each in found.items()} == {
        "spec.size": "size: smal",
        "spec.version": "version: '9'",
        "spec.serverParameters.ssl": "ssl: 'off'",
    }
    assert found["spec.size"]["fix"] == "did you mean small?"


def test_a_paused_xr_is_checked_all_the_same(check):
    paused = merge_patch(xr(size="huge"), {"metadata": {"annotations": {"crossplane.io/paused": "true"}}})
    assert check(paused, composition()).keys() == {"spec.size"}


def test_a_claim_hears_of_unsupported_features_and_of_a_missing_secret_name(check):
    claim = example("alibaba-rds", "claim", spec={"pooler": {}, "readReplicas": 1, "writeConnectionSecretToRef": None})
    found = check(claim, composition("alibaba-rds"))
    assert found.keys() == {"spec.pooler", "spec.readReplicas", "spec.writeConnectionSecretToRef"}


def test_a_composition_is_checked_without_an_xr(check):
    found = check(composition(limits={"maxStorage": 5}))
    assert found["Settings.limits.maxStorage"]["line"] == "maxStorage: 5"


def test_a_misspelt_composition_is_not_passed_over(check):
    assert check(composition() | {"kind": "composition"})["kind"]["fix"] == "did you mean Composition?"


@pytest.mark.parametrize("command", ["render", "simulate"])
@pytest.mark.parametrize(("name", "cause"), [("My Orders", "is not a Kubernetes name"), ("", "is required")])
def test_the_other_commands_refuse_the_same_names(tmp_path, command, name, cause):
    (tmp_path / "xr.yaml").write_text((EXAMPLES / "alibaba-rds/xr.yaml").read_text().replace("orders-x7k2p", name, 1))
    result = CliRunner().invoke(main, [command, str(tmp_path / "xr.yaml"), f"{EXAMPLES}/alibaba-rds/composition.yaml"])
    assert result.exit_code == 1
    assert "xr.yaml:5: metadata.name: " in result.stderr
    assert cause in result.stderr


@pytest.mark.parametrize("command", ["render", "simulate", "validate"])
def test_a_field_without_a_value_is_absent_as_on_an_api_server(tmp_path, command):
    (tmp_path / "xr.yaml").write_text((EXAMPLES / "alibaba-rds/xr.yaml").read_text() + "  credentials:\n")
    result = CliRunner().invoke(main, [command, str(tmp_path / "xr.yaml"), f"{EXAMPLES}/alibaba-rds/composition.yaml"])
    assert (result.exit_code, result.stderr) == (0, "")


def test_an_input_is_checked_on_its_own(check):
    found = check({"apiVersion": API_VERSION, "kind": "Publish", "secretname": "a"})
    assert found["secretname"]["fix"] == "did you mean secretName?"


def test_a_publish_inputs_templates_are_checked(check):
    found = check({"apiVersion": API_VERSION, "kind": "Publish", "secret": {"keys": {"DSN": "{{ pasword }}"}}})
    assert found["secret.keys.DSN"]["line"] == "DSN: '{{ pasword }}'"
    assert "password" in found["secret.keys.DSN"]["fix"]


def test_a_platforms_own_kind_and_fields_are_known_from_its_composition(check):
    kind = {"apiVersion": "platform.example.com/v2", "kind": "Postgres"}
    own = merge_patch(composition(extraSpecFields=["costCentre"]), {"spec": {"compositeTypeRef": kind}})
    assert check(xr(costCentre="7") | kind, own) == {}
    assert check(xr(costCenter="7") | kind, own).keys() == {"spec.costCenter"}


def test_other_projects_objects_are_left_alone(check):
    foreign = {"apiVersion": "sql.example.com/v1", "kind": "SQLDatabase", "spec": {"charset": "utf8"}}
    assert check(foreign, composition()) == {}


def test_only_the_selected_composition_is_used(check):
    alibaba = composition("alibaba-rds")
    small = merge_patch(composition("alibaba-rds", sizes={"large": None}), {"metadata": {"name": "small-only"}})
    for name, fields in ((alibaba["metadata"]["name"], set()), ("small-only", {"spec.size"})):
        claim = example("alibaba-rds", "claim", spec={"size": "large", "compositionRef": {"name": name}})
        assert check(claim, alibaba, small).keys() == fields


def test_settings_are_filled_from_the_environment_configs_given(check):
    partial = composition(installation=None, fromEnvironment={"installation": "cluster.name"})
    assert check(xr(size="huge"), partial) == {}
    assert "add the EnvironmentConfigs" in check.skipped
    config = {"apiVersion": "apiextensions.crossplane.io/v1beta1", "kind": "EnvironmentConfig"}
    assert check(xr(size="huge"), partial, config | {"data": {"cluster": {"name": "a"}}}).keys() == {"spec.size"}


def test_a_users_login_is_checked_if_it_is_given_and_never_shown(check):
    objects = xr(credentials={"secretRef": {"name": "login"}}), composition()
    assert check(*objects) == {}
    assert check.skipped == ""
    login = {"username": "app", "password": "hunter2-hunter2\n"}
    found = check(*objects, {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "login"}, "stringData": login})
    assert "ends with a newline" in found["spec.credentials.secretRef"]["message"]
    assert "hunter2" not in check.output


def test_a_password_in_the_wrong_place_is_shown_only_on_request(check):
    mistaken = xr(credentials={"password": "hunter2!", "secretRef": {"name": "a", "passwordKey": "hunter2!"}})
    assert len(check(mistaken)) == 2
    assert "hunter2" not in check.output
    check(mistaken, flags=["--show-secrets"])
    assert "hunter2" in check.output


def test_a_file_that_is_not_yaml_is_a_finding(check):
    assert check("kind: Pod\nspec:\n\tcontainers: []\n")[""]["line"] == "containers: []"


def test_an_empty_file_is_a_finding(check):
    assert check("# Nothing was exported.\n")[""]["message"] == "contains no object"


def test_composed_resources_are_checked_against_crds(check):
    wrong = {"multiAZ": True, "port": "hunter2"}
    found = check(xr(), composition(overrides={"server": {"spec": {"forProvider": wrong}}}), flags=crds("aws"))
    assert {field.rpartition(".")[2]: each["line"] for field, each in found.items()} == {
        "multiAZ": "multiAZ: true",
        "port": "port: hunter2",
        "spec": "spec:",
    }
    assert "hunter2" not in check.output


@pytest.mark.parametrize(
    ("kind", "spec", "version", "fields"),
    [
        ("RDSInstance", {}, "v2", {"server:apiVersion"}),
        ("RDSInstance", {"type": "mapping"}, "v1alpha1", {"server:kind"}),
        ("RDSInstance", {"$ref": "#/nowhere"}, "v1alpha1", set()),
        (["RDSInstance"], {}, "v1alpha1", {"spec.names.kind"}),
    ],
)
def test_a_crd_that_does_not_fit(check, kind, spec, version, fields):
    given = crd("database.alibaba.crossplane.io", kind, spec, version)
    assert check(xr("alibaba-rds"), composition("alibaba-rds"), given).keys() == fields


def test_late_resources_are_checked_too(check):
    demanding = crd("postgresql.sql.m.crossplane.io", "Role", {"required": ["colour"]})
    found = check(xr(users=[{"name": "reports"}]), composition(), demanding)
    assert {field.rpartition(":")[2] for field in found} == {"spec.colour"}
    assert "its Instance (rds.aws.m.upbound.io), for which no CRD was given" in check.skipped


@pytest.mark.parametrize(
    ("reader", "fix"),
    [
        (pod("hostname"), "did you mean host?"),
        (pod("PGHOST"), None),
        (pod("DATABASE_URL"), "did you mean uri?"),
        (pod("pooler-endpoint"), "set spec.pooler on the database, or use endpoint"),
        (pod("reader-endpoint"), "set spec.readReplicas on the database, or use endpoint"),
        (pod("reader-endpoint", optional=True), None),
        (pod("pasword", optional=True), "did you mean password?"),
        (pod("pasword", secret="orders-reports-connection"), "did you mean password?"),
        (pod("pasword", namespace=None), "did you mean password?"),
        (pod("pasword", namespace="team-b"), None),
        (pod("pasword", secret="other"), None),
    ],
)
def test_a_key_that_the_secret_will_never_have(check, reader, fix):
    found = check(xr(users=[{"name": "reports"}], secret={"formats": ["libpq"]}), composition(), reader)
    assert [each["fix"] for each in found.values()] == ([fix] if fix else [])


def test_the_back_end_decides_which_keys_there_are(check):
    assert check(example("alibaba-rds", "claim"), pod("ca.crt")) == {}
    assert len(check(example("alibaba-rds", "claim"), composition("alibaba-rds"), pod("ca.crt"))) == 1


@pytest.mark.parametrize("kind", ["Deployment", "StatefulSet", "DaemonSet", "Job", "CronJob"])
def test_every_place_in_every_workload_is_read(check, kind):
    items = {"items": [{"key": "port"}, {"key": "url"}]}
    volumes = [
        {"secret": {"secretName": "db-conn", **items}},
        {"projected": {"sources": [{"secret": {"name": "db-conn", **items}}]}},
    ]
    spec = {"template": {"spec": {"initContainers": pod("url")["spec"]["containers"], "volumes": volumes}}}
    workload = pod("") | {"kind": kind, "spec": {"jobTemplate": {"spec": spec}} if kind == "CronJob" else spec}
    found = check(xr(), json.dumps(workload, indent=1) + "\n")
    assert [each["line"] for each in found.values()] == ['"key": "url"'] * 3


def test_a_template_may_name_a_key_that_only_one_back_end_has(tmp_path):
    written = xr("gcp-cloudsql", secret={"keys": {"INSTANCE": "{{ connection-name }}"}})
    (tmp_path / "all.yaml").write_text(yaml.safe_dump_all([written, example("gcp-cloudsql", "composition")]))

    assert CliRunner().invoke(validate, [str(tmp_path / "all.yaml")]).exit_code == 0


@pytest.mark.parametrize("backend", ["aws-rds", "cloudnative-pg"])
def test_fewer_reconciles_compose_the_same_as_a_reconcile_after_every_provider_step(backend):
    def fields(resources):
        specs = ((key, obj["spec"]) for key, obj in resources if "spec" in obj)
        return {(key, path, json.dumps(value)) for key, spec in specs for path, value in leaves(spec)}

    given = xr(backend, readReplicas=1, users=[{"name": "web"}]), composition(backend)
    quick, slow = offline.simulation(*given), offline.simulation(*given)
    every_step = [item for done in slow.run() for item in done.reconciliation.resources.items()]
    resources, problems = composing._run(quick)
    assert (fields(resources), problems) == (fields(every_step), [])
    assert quick.published().keys() == slow.published().keys()
    assert quick.passes < slow.passes - 4


@pytest.mark.parametrize("kind", ["POD", "Pod.", "Deploymnet"])
def test_a_workload_with_a_misspelt_kind_is_said_to_be_unchecked(check, kind):
    assert check(xr(), pod("hostname") | {"kind": kind}) == {}
    assert f"Kubernetes has no kind {kind!r}; did you mean " in check.skipped

"""What simulate, validate and render say of a Composition whose other steps build the database."""

import json
import re

import pytest
import yaml
from click.testing import CliRunner
from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.cli.render import render
from function.cli.simulate import simulate
from function.cli.validate import validate
from function.sandbox.objects import merge_patch
from tests.cli import test_validate as ours
from tests.cli.test_render import function_manifest, xrd
from tests.publish.worlds import API, OURS, PRIVATE, TEAM, contrib, managed, rds, secret
from tests.support import clouds
from tests.support.stub_function import stub_function

LOGIN = secret("login", password=clouds.PASSWORD)
XR = {"apiVersion": API, "kind": "Store", "metadata": {"name": "orders", "namespace": TEAM}, "spec": {}}
CLAIM = XR | {"kind": "StoreClaim", "spec": {"writeConnectionSecretToRef": {"name": "db-conn"}}}
OLD_RDS = rds(passwordSecretRef=clouds.PASSWORD_REF | {"namespace": TEAM}) | {
    "apiVersion": "rds.aws.upbound.io/v1beta1"
}
KEY = managed("kms.aws.upbound.io/v1beta1", "Key", {})
UNKNOWN = managed("sql.example.org/v1", "Server", {"host": "db.example.org", "port": 5432, "adminUser": "app"})


def composition(kind="Store", private=None, **publish):
    pipeline = [
        {"step": "theirs", "functionRef": {"name": "other"}},
        {"step": "ours", "functionRef": {"name": "ours"}, "input": {"apiVersion": OURS, "kind": "Publish", **publish}},
    ]
    spec = {"compositeTypeRef": {"apiVersion": API, "kind": kind}, "pipeline": pipeline}
    spec |= {"writeConnectionSecretsToNamespace": private} if private else {}
    metadata = {"name": "theirs"}
    return {"apiVersion": "apiextensions.crossplane.io/v1", "kind": "Composition", "metadata": metadata, "spec": spec}


@pytest.fixture
def write(tmp_path):
    def to_file(name, *objects):
        (tmp_path / name).write_text(yaml.safe_dump_all(json.loads(json.dumps(objects))))
        return str(tmp_path / name)

    return to_file


@pytest.fixture
def run(write):
    """Runs a command on the XR's file and the Composition, with the resources that the other step composes."""

    def invoke(command, objects, recipe, *flags, **desired):
        arguments = [write("xr.yaml", *objects), write("composition.yaml", recipe), "--output=json", *flags]
        keyed = [
            merge_patch(obj, {"metadata": {"annotations": {"crossplane.io/composition-resource-name": key}}})
            for key, obj in desired.items()
        ]
        arguments += ["--desired-resources", write("desired.yaml", *keyed)] if keyed else []
        result = CliRunner().invoke(command, arguments, catch_exceptions=False)
        return json.loads(result.stdout or "{}") | {"exit": result.exit_code, "stderr": result.stderr}

    return invoke


def findings(report):
    return {each["field"]: f"{each['message']}; {each['fix']}" for each in report["findings"]}


def test_what_surrounds_a_database_is_stood_in_for_and_named(run):
    subnets = managed(OLD_RDS["apiVersion"], "SubnetGroup", {"region": "eu-west-1", "subnetIdSelector": {}})
    selects = {"dbSubnetGroupNameSelector": {"matchControllerRef": True}, "vpcSecurityGroupIdSelector": {}}
    server = merge_patch(OLD_RDS, {"apiVersion": "rds.aws.upbound.io/v1beta3", "spec": {"forProvider": selects}})
    said = run(simulate, [CLAIM], composition("XStore", PRIVATE), db=server, key=KEY, subnets=subnets)
    assert (said["exit"], said["loginWorks"]) == (0, True), said["error"]
    assert said["notPlayed"] == ["Key key (kms.aws.upbound.io/v1beta1)"]
    assert [each.split()[1] for each in sorted(said["assumed"])] == [f"{TEAM}/login,", "SecurityGroup", "Subnet"]


def test_a_database_that_cannot_be_played_is_named(run):
    mapping = {key: [{"connectionDetail": key}] for key in ("endpoint", "username", "password")}
    recipe = composition(resource="db", mapping=mapping)
    said = run(simulate, [XR], recipe, db=UNKNOWN)
    assert said["exit"] == 1
    assert "has no provider for Server db (sql.example.org/v1)" in said["error"]
    report = run(validate, [XR], recipe, db=UNKNOWN)
    assert report["exit"] == 0
    assert "has no provider for Server db" in report["notChecked"][-1]


def test_a_login_on_a_server_that_is_not_played_is_not_judged(run):
    fields = {"endpoint": "host", "port": "port", "username": "adminUser"}
    mapping = {key: [{"fieldPath": f"spec.forProvider.{field}"}] for key, field in fields.items()}
    mapping["password"] = [{"secretKey": {"name": "login", "key": "password"}}]
    said = run(simulate, [XR, LOGIN], composition(resource="db", mapping=mapping), db=UNKNOWN)
    assert (said["exit"], said["loginWorks"]) == (0, None)


def test_the_secret_that_is_judged_is_ours(run):
    theirs = secret("orders-connection", endpoint="x", port="1", username="x", password="x")
    said = run(simulate, [XR, LOGIN], composition(secretName="new"), db=rds(), theirs=theirs)
    assert (said["secret"]["name"], said["loginWorks"]) == ("new", True)
    said = run(simulate, [XR, LOGIN], composition(), db=rds(), theirs=theirs)
    assert (said["secret"]["name"], said["loginWorks"]) == ("orders-database", True)
    said = run(simulate, [XR, LOGIN], composition(secretName="orders-connection"), db=rds(), theirs=theirs)
    assert said["exit"] == 1
    assert "SecretNameTaken" in said["error"]


def test_a_kind_in_the_wrong_api_group_and_with_no_username_has_fixes_that_work(run):
    def attempt(server):
        return run(simulate, [CLAIM], composition("XStore", PRIVATE), db=server)

    server = merge_patch(contrib(masterUsername=None), {"apiVersion": "rds.aws.crossplane.io/v1alpha1"})
    server["apiVersion"] = re.search(r"set the apiVersion of db to (\S+/\w+)", attempt(server)["error"])[1]
    server["spec"]["forProvider"] |= yaml.safe_load(attempt(server)["error"].partition("spec.forProvider.")[2])
    assert attempt(server)["loginWorks"]


def test_patches_inside_base_and_the_reference_that_they_leave_empty_are_named(run):
    cluster = managed(clouds.RDS, "Cluster", clouds.AURORA_CLUSTER | {"clusterMembers": []})
    wanted = {"region": "eu-west-1", "engine": "aurora-postgresql", "instanceClass": "db.t4g.medium"}
    member = managed(clouds.RDS, "ClusterInstance", wanted | {"clusterIdentifierRef": {"name": ""}}) | {"patches": []}
    error = run(simulate, [XR, LOGIN], composition(), db=cluster, member=member)["error"]
    assert "patches as a field of member; move it out of base" in error
    selector = yaml.safe_load(error.partition("clusterIdentifierRef with ")[2])
    member = managed(clouds.RDS, "ClusterInstance", wanted | selector)
    said = run(simulate, [XR, LOGIN], composition(), db=cluster, member=member)
    assert (said["exit"], said["loginWorks"]) == (0, True)


def test_a_database_for_a_role_that_the_administrator_is_not_in_has_a_fix_that_works(run):
    sql, config = "postgresql.sql.crossplane.io/v1alpha1", {"providerConfigRef": {"name": "orders"}}
    details = {"name": "details", "namespace": PRIVATE}
    source = {"source": "PostgreSQLConnectionSecret", "connectionSecretRef": details}
    resources = {
        "db": merge_patch(contrib(), {"spec": {"writeConnectionSecretToRef": details}}),
        "config": {"apiVersion": sql, "kind": "ProviderConfig", "metadata": {"name": "orders"}}
        | {"spec": {"credentials": source}},
        "role": managed(sql, "Role", {}, **config) | {"metadata": {"name": "shop"}},
        "database": managed(sql, "Database", {"owner": "shop"}, **config),
    }
    error = run(simulate, [CLAIM], composition("XStore", PRIVATE), **resources)["error"]
    assert "Unready resources: database" in error
    grant = yaml.safe_load(error.partition("; compose ")[2])
    assert run(simulate, [CLAIM], composition("XStore", PRIVATE), **resources, grant=grant)["loginWorks"]


def test_a_status_field_that_the_xrd_lacks_is_named(write):
    def theirs(_, rsp):
        rsp.desired.composite.resource.update({"status": {"network": {"id": "a", "zone": "b"}}})

    def object_of(**fields):
        return {"type": "object", "properties": fields}

    definition = xrd("Store", "v2")
    definition["spec"]["group"] = API.partition("/")[0]
    schema = object_of(status=object_of(network=object_of(id={"type": "string"})))
    definition["spec"]["versions"][0] |= {"name": "v1", "schema": {"openAPIV3Schema": schema}}
    with stub_function(theirs) as port:
        files = [write("xr.yaml", XR, definition), write("composition.yaml", composition())]
        result = CliRunner().invoke(simulate, [*files, write("functions.yaml", function_manifest("other", port))])
    assert "A step writes status.network.zone, which the XRD lacks; declare it" in result.stderr


def test_validate_gives_other_functions_the_environment_configs(write):
    def theirs(req, rsp):
        rsp.requirements.resources["it"].MergeFrom(
            fnv1.ResourceSelector(api_version=config["apiVersion"], kind=config["kind"], match_name="network")
        )
        if req.required_resources.get("it") and req.required_resources["it"].items:
            rsp.desired.resources["db"].resource.update(rds())
            rsp.desired.resources["db"].ready = fnv1.READY_TRUE

    config = {"apiVersion": "apiextensions.crossplane.io/v1beta1", "kind": "EnvironmentConfig"}
    config |= {"metadata": {"name": "network"}, "data": {}}
    with stub_function(theirs) as port:
        functions = write("functions.yaml", function_manifest("other", port))
        result = CliRunner().invoke(validate, [write("all.yaml", XR, config, composition()), "--functions", functions])
    assert result.exit_code == 0, result.output


def test_validate_checks_the_workloads_of_a_publish_composition(run):
    objects = [CLAIM, ours.pod("hostname"), ours.pod("uri")]
    report = run(validate, objects, composition("XStore", PRIVATE), db=OLD_RDS)
    (message,) = findings(report).values()
    assert "will never have the key 'hostname'; did you mean host?" in message
    report = run(validate, objects, composition("XStore", PRIVATE))
    assert report["exit"] == 0
    assert "give --desired-resources or --functions" in report["notChecked"][0]


def test_a_password_that_is_never_reported_is_a_finding_whatever_else_is_not_played(run):
    report = run(validate, [XR], composition(), db=rds(manageMasterUserPassword=True, passwordSecretRef=None), key=KEY)
    assert "Secrets Manager" in findings(report)["spec"]


def test_validate_proposes_a_mapping(run):
    found = findings(run(validate, [XR], composition(), db=UNKNOWN))
    assert "endpoint: [{fieldPath: spec.forProvider.host}]" in found["Publish.resource"]


def test_a_database_that_may_wait_for_an_unplayed_resource_is_no_finding(run):
    report = run(validate, [XR], composition(), key=KEY)
    assert report["exit"] == 0
    assert "DatabaseNotFound" in report["notChecked"][-1]


def test_validate_calls_the_functions_that_it_is_given(run, write):
    report = run(validate, [XR], composition(), "--functions", write("functions.yaml", LOGIN))
    assert report["exit"] == 1
    assert 'step "theirs" calls other' in report["stderr"]


def test_validate_reports_a_server_that_the_cloud_refuses(run):
    assert "create failed" in findings(run(validate, [XR], composition(), db=rds(allocatedStorage=1)))["spec"]


def test_a_claim_needs_a_private_namespace_and_a_secret_name(run):
    assert list(findings(run(validate, [CLAIM], composition("XStore")))) == ["spec.writeConnectionSecretsToNamespace"]
    unnamed = CLAIM | {"spec": {}}
    assert list(findings(run(validate, [unnamed], composition("XStore", PRIVATE)))) == [
        "spec.writeConnectionSecretToRef"
    ]


@pytest.mark.parametrize("command", [validate, simulate])
def test_resources_mode_is_named(run, command):
    recipe = merge_patch(composition(), {"spec": {"pipeline": None, "resources": [{"base": KEY}]}})
    said = run(command, [XR], recipe)
    assert said["exit"] == 1
    assert "is in Resources mode" in str(said)


@pytest.mark.parametrize("command", [validate, simulate])
def test_crds_with_no_crd_are_refused(run, write, command):
    said = run(command, [ours.xr()], ours.composition(), "--crds", write("crds.yaml", LOGIN))
    assert said["exit"] == 1
    assert "contains no CustomResourceDefinition" in str(said)


@pytest.mark.parametrize("command", [validate, simulate])
def test_a_clusters_crds_may_be_larger_than_a_manifest(run, tmp_path, command):
    crd = ours.crd("example.org", "Rule", {"description": "x" * 2**23, "enum": ["="]})
    # kubectl does not quote a lone equals sign.
    text = yaml.dump({"kind": "List", "items": [crd]}, Dumper=yaml.CSafeDumper).replace("'='", "=")
    (tmp_path / "crds.yaml").write_text(text)

    assert run(command, [ours.xr()], ours.composition(), "--crds", str(tmp_path / "crds.yaml"))["exit"] == 0


def test_render_names_the_xrs_of_a_list_that_it_passes_over(write):
    both = {
        "apiVersion": "v1",
        "kind": "List",
        "items": [ours.xr(), merge_patch(ours.xr(), {"metadata": {"name": "b"}})],
    }
    result = CliRunner().invoke(render, [write("xr.yaml", both), write("c.yaml", ours.composition()), "--strict"])
    assert result.exit_code == 1
    assert "it renders orders and skips b" in result.stderr


def test_validate_reports_a_server_of_ours_that_the_cloud_refuses(run):
    recipe = ours.composition(overrides={"server": {"spec": {"forProvider": {"storageType": "gp2", "iops": 3000}}}})
    report = run(validate, [ours.xr()], recipe)
    assert report["exit"] == 1
    assert "create failed" in str(report["findings"])

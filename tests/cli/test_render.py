import contextlib
import json
import socket
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner
from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.cli import offline
from function.cli.render import render
from function.sandbox.composed import resource_key
from function.sandbox.structs import from_struct
from tests.support import crossplane_cli
from tests.support.stub_function import stub_function
from tests.support.toy import API, Scripted, composition, manifest, secret, step, write

XR = manifest("App", "orders", "team-a", spec={"size": 1})
OURS = step("database")
SERVER = manifest("Server", "server", spec={"port": 5432, "writeConnectionSecretToRef": {"name": "raw"}})


def observed(key, obj, namespace="team-a"):
    metadata = {"namespace": namespace, "annotations": {"crossplane.io/composition-resource-name": key}}
    return {**obj, "metadata": {**obj["metadata"], **metadata}}


def function_manifest(name, port=None):
    annotations = {
        "render.crossplane.io/runtime": "Development",
        "render.crossplane.io/runtime-development-target": f"127.0.0.1:{port}",
    }
    metadata = {"annotations": annotations} if port else {}
    return manifest("Function", name, None, "pkg.crossplane.io/v1", metadata=metadata, spec={"package": "example/f:v1"})


def xrd(kind, version):
    spec = {"type": "object", "properties": {"tier": {"type": "string", "default": "small"}}}
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
    definition = {
        "group": "example.org",
        "names": {"kind": kind, "plural": "apps"},
        "versions": [{"name": "v1", "served": True, "referenceable": True, "schema": schema}],
    }
    api_version = f"apiextensions.crossplane.io/{version}"
    return manifest("CompositeResourceDefinition", "apps.example.org", None, api_version, spec=definition)


def serving(function):
    return stub_function(lambda req, rsp: rsp.CopyFrom(function(req)))


def printed(result):
    assert result.exit_code == 0, result.output
    return list(yaml.safe_load_all(result.stdout))


@pytest.fixture
def function(monkeypatch):
    """Stands in for our function."""
    function = Scripted(server=SERVER)
    monkeypatch.setattr(offline, "isolated_function", lambda **options: function)
    return function


@pytest.fixture
def run(tmp_path, function):
    def run(*arguments, xr=XR, steps=(OURS,)):
        files = write(tmp_path, xr), write(tmp_path, composition("App", *steps))
        return CliRunner().invoke(render, [*files, *arguments], catch_exceptions=False)

    return run


def test_the_xr_comes_first_and_then_its_resources_by_key(run, function):
    function.resources["a-secret"], function.status = secret("z"), {"up": True}
    xr, *resources = printed(run())
    assert [resource_key(obj) for obj in resources] == ["a-secret", "server"]
    assert (xr["metadata"], xr["status"]["up"]) == ({"name": "orders", "namespace": "team-a"}, True)
    assert "size" not in xr["spec"]
    assert printed(run("-x"))[0]["spec"]["size"] == 1


def test_a_connection_secret_among_the_required_resources_is_observed(run, function, tmp_path):
    raw = secret("raw", stringData={"port": "5433"})
    printed(run("-o", write(tmp_path, observed("server", SERVER)), "-e", write(tmp_path, raw)))
    assert function.observed.resources["server"].connection_details == {"port": b"5433"}


def test_context_goes_in_and_comes_out(run, tmp_path):
    (tmp_path / "context.yaml").write_text("---\nzones: [a, b]\n")
    from_file = f"{tmp_path}/context.yaml"
    result = run("-c", f"--context-files=a={from_file}", f"--context-files=b={from_file}", '--context-values=b="x=1"')
    assert printed(result)[-1]["fields"] == {"a": {"zones": ["a", "b"]}, "b": "x=1"}


def test_a_schema_comes_from_an_openapi_document_with_its_references_resolved(run, function, tmp_path):
    server = {
        "x-kubernetes-group-version-kind": [{"group": "example.org", "version": "v1", "kind": "Server"}],
        "properties": {"spec": {"allOf": [{"$ref": "#/components/schemas/Spec"}]}},
    }
    spec = {"properties": {"again": {"$ref": "#/components/schemas/Spec"}}}
    (tmp_path / "schemas").mkdir()
    document = {"openapi": "3.0.0", "components": {"schemas": {"Server": server, "Spec": spec}}}
    (tmp_path / "schemas/example.json").write_text(json.dumps(document))
    function.extra.requirements.schemas["s"].CopyFrom(fnv1.SchemaSelector(api_version=API, kind="Server"))

    printed(run("-s", str(tmp_path / "schemas")))

    schema = from_struct(function.requests[-1].required_schemas["s"].openapi_v3)
    assert schema["properties"] == {"spec": {"properties": {"again": {"type": "object"}}}}


def test_a_fatal_result_prints_no_object(run, function):
    function.extra.results.add(severity=fnv1.SEVERITY_FATAL, message="no such backend")
    result = run()
    assert (result.exit_code, result.stdout) == (1, "")
    assert "no such backend" in result.stderr


@pytest.mark.parametrize(
    ("resources", "flags", "code"), [({"a": SERVER}, [], 0), ({"a": SERVER}, ["--strict"], 1), ({}, [], 1)]
)
def test_refused_input_fails_only_when_nothing_is_composed(run, function, resources, flags, code):
    function.resources = resources
    function.extra.conditions.add(type="SpecApplied", reason="InvalidSpec", message="spec.size: too big")
    result = run(*flags)
    assert result.exit_code == code
    assert "Warning: spec.size: too big" in result.stderr
    assert "InvalidSpec" in result.stdout


def test_a_deletion_is_a_warning(run, tmp_path):
    result = run("-o", write(tmp_path, observed("old", manifest("Server", "old"))))
    assert "would delete Server team-a/old" in result.stderr


def test_its_output_can_be_given_back_as_what_is_observed(run, function, tmp_path):
    printed(run("-o", write(tmp_path, *printed(run()))))
    assert set(function.observed.resources) == {"server"}


def test_another_step_is_called_where_it_listens(run, function, tmp_path):
    with serving(Scripted(theirs=secret("theirs"))) as port:
        result = run(write(tmp_path, function_manifest("function-other", port)), steps=[step("other"), OURS])
    assert [resource_key(obj) for obj in printed(result)[1:]] == ["server", "theirs"]
    assert set(function.requests[0].desired.resources) == {"theirs"}


def test_another_step_that_does_not_answer_is_named(run, tmp_path):
    with contextlib.closing(socket.socket()) as deaf:
        deaf.bind(("127.0.0.1", 0))
        functions = write(tmp_path, function_manifest("function-other", deaf.getsockname()[1]))
        result = run(functions, steps=[step("other"), OURS])
    assert result.exit_code == 1
    assert "function-other does not answer at 127.0.0.1" in result.stderr


def test_a_file_can_stand_in_for_other_steps(run, function, tmp_path):
    steps = [step("other"), OURS, step("auto-ready")]
    assert "--desired-resources" in run(steps=steps).stderr

    desired = write(tmp_path, XR, observed("theirs", manifest("Server", "a")), secret("named"))
    printed(run("--desired-resources", desired, steps=steps))
    assert set(function.requests[0].desired.resources) == {"theirs", "named"}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"xr": {**XR, "metadata": {"name": 7}}}, ".yaml:4: metadata.name: "),
        ({"xr": {**XR, "spec": "big"}}, "spec: "),
        ({"xr": {**XR, "kind": "AppClaim"}}, "simulate also takes a claim"),
        ({"xr": secret("a")}, "contains Secret (v1), but the Composition is for App"),
        ({"steps": [{"step": "a"}]}, "spec.pipeline[0].functionRef: "),
    ],
)
def test_bad_files_are_named(run, changes, message):
    result = run(**changes)
    assert result.exit_code == 1
    assert message in result.stderr


@pytest.mark.parametrize(
    ("flag", "obj", "message"),
    [
        ("-o", observed("server", SERVER, "team-b"), "must have the XR's metadata.namespace"),
        ("-o", manifest("Server", "a", "team-a"), "composition-resource-name"),
        ("-e", secret("a", data={"password": "hunter2!"}), "not base64"),
        ("--xrd", XR, "contains no CompositeResourceDefinition"),
        ("-s", XR, "neither an OpenAPI document nor a CRD"),
    ],
)
def test_bad_companion_files_are_named(run, tmp_path, flag, obj, message):
    result = run(flag, write(tmp_path, obj))
    assert result.exit_code == 1
    assert message in result.stderr
    assert "hunter2" not in result.output


@pytest.mark.parametrize("flag", ["--timeout=soon", "--context-values=novalue", "--context-files=a=missing.json"])
def test_wrong_usage_exits_with_2(run, flag):
    assert run(flag).exit_code == 2


@pytest.mark.parametrize("case", ["namespaced", "full", "legacy", "cluster"])
def test_the_real_crossplane_render_prints_the_same(case, function, tmp_path):
    namespace = "team-a" if case in ("namespaced", "full") else None
    kind = "App" if namespace else "XApp"
    xr = manifest(kind, "orders", namespace, spec={"size": 1}, status={"old": True})
    server = manifest("Server", "server", spec={"writeConnectionSecretToRef": {"name": "raw", "namespace": "team-a"}})
    function.resources = {"server": server, "unnamed": {"apiVersion": API, "kind": "Server"}, "secret": secret("s")}
    function.ready, function.status, function.details = False, {"port": 5432}, {"password": b"x"}
    function.extra.results.add(severity=fnv1.SEVERITY_WARNING, message="careful", reason="Why")
    function.extra.conditions.add(type="Up", reason="No", message="m", target=fnv1.TARGET_COMPOSITE_AND_CLAIM)
    function.extra.requirements.resources["raw"].CopyFrom(
        fnv1.ResourceSelector(api_version="v1", kind="Secret", match_name="raw", namespace="team-a")
    )
    arguments = [
        write(tmp_path, xr),
        write(tmp_path, composition(kind, OURS, writeConnectionSecretsToNamespace="system")),
        write(tmp_path, function_manifest("function-database")),
        f"--observed-resources={write(tmp_path, observed('server', server))}",
        f"--required-resources={write(tmp_path, secret('raw', type='Opaque', data={'port': 'NTQzMw=='}))}",
        "--include-function-results",
        *{
            "full": ["--include-full-xr", f"--xrd={write(tmp_path, xrd(kind, 'v2'))}"],
            "legacy": [f"--xrd={write(tmp_path, xrd(kind, 'v1'))}"],
        }.get(case, ()),
    ]
    if not crossplane_cli.renders_with_the_core():
        pytest.skip("this crossplane command renders with an engine of its own: use a newer one")

    with serving(function) as port:
        theirs = crossplane_cli.render(*map(Path, arguments[:3]), *arguments[3:], ports={"function-database": port})
    their_request = function.requests[-1]
    ours = printed(CliRunner().invoke(render, arguments))

    def in_order(objects):
        return sorted(objects, key=lambda obj: obj.get("message", ""))

    assert in_order(ours) == in_order(theirs)
    assert function.observed.resources == their_request.observed.resources
    assert function.requests[-1].required_resources == their_request.required_resources
    assert (
        from_struct(function.observed.composite.resource)["spec"]
        == (from_struct(their_request.observed.composite.resource)["spec"])
    )

"""Real Crossplane, its command line and other projects' functions work here, shown with a function of a few lines."""

import base64
from pathlib import Path

import pytest
import yaml
from crossplane.function import resource
from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.sandbox.kube import Ref
from tests.support.crossplane import NAMESPACE, definition
from tests.support.crossplane_cli import render
from tests.support.kube_client import ApiError
from tests.support.peer_functions import peer_function
from tests.support.processes import eventually
from tests.support.stub_function import stub_function

GROUP = "harness.invalid"
API_VERSION = f"{GROUP}/v1"
FIELDS = {"word": {"type": "string"}, "protect": {"type": "boolean"}}


def publish_word(req, rsp):
    xr = resource.struct_to_dict(req.observed.composite.resource)
    word = xr["spec"]["word"].encode()
    rsp.desired.composite.ready = fnv1.READY_TRUE
    if "claimRef" in xr["spec"]:
        rsp.desired.composite.connection_details["word"] = word
    else:
        data = {"word": base64.b64encode(word).decode()}
        secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "word"}, "data": data}
        resource.update(rsp.desired.resources["secret"], secret)
    if xr["spec"].get("protect"):
        resource.update(rsp.desired.resources["usage"], usage(xr))


def usage(xr):
    of = {"apiVersion": xr["apiVersion"], "kind": xr["kind"], "resourceRef": {"name": xr["metadata"]["name"]}}
    return {"apiVersion": "protection.crossplane.io/v1beta1", "kind": "Usage", "spec": {"of": of, "reason": "asked to"}}


def composition(kind, step, **spec):
    return {
        "apiVersion": "apiextensions.crossplane.io/v1",
        "kind": "Composition",
        "metadata": {"name": kind.lower()},
        "spec": {
            "compositeTypeRef": {"apiVersion": API_VERSION, "kind": kind},
            "mode": "Pipeline",
            "pipeline": [{"step": "only", "functionRef": {"name": "function-word"}, **step}],
            **spec,
        },
    }


def word(kind, namespace, **spec):
    metadata = {"name": "greeting", "namespace": namespace}
    return {"apiVersion": API_VERSION, "kind": kind, "metadata": metadata, "spec": {"word": "hello", **spec}}


@pytest.fixture(scope="module")
def kube(crossplane):
    with stub_function(publish_word, certificates=crossplane.function_certificates) as port:
        crossplane.add_function("function-word", port)
        crossplane.install(
            definition(GROUP, "v2", "Word", FIELDS, scope="Namespaced"),
            definition(GROUP, "v1", "XWord", FIELDS, claimNames={"kind": "WordClaim", "plural": "wordclaims"}),
            composition("Word", {}),
            composition("XWord", {}, writeConnectionSecretsToNamespace=NAMESPACE),
        )
        yield crossplane.kube
        # Later modules share this control plane, and take all that Crossplane writes for their own.
        for kind in ("WordClaim", "Word"):
            for each in crossplane.kube.list(API_VERSION, kind):
                crossplane.kube.delete(Ref.to(each))
        for kind in ("WordClaim", "XWord", "Word"):
            eventually(lambda kind=kind: not crossplane.kube.list(API_VERSION, kind), f"every {kind} to go")


@pytest.fixture
def namespace(kube, new_namespace):
    return new_namespace(kube)


def test_a_namespaced_xr_gets_a_secret_that_goes_with_it(crossplane, kube, namespace):
    xr = Ref.to(kube.apply(word("Word", namespace)))
    kube.wait_for_condition(xr, "Ready")
    assert kube.secret("word", namespace) == {"word": "hello"}
    assert list(crossplane.composed(xr)) == ["secret"]

    kube.delete(xr)
    kube.wait_until_gone(Ref("v1", "Secret", "word", namespace))


def test_a_claim_gets_a_secret(crossplane, kube, namespace):
    claim = Ref.to(kube.apply(word("WordClaim", namespace, writeConnectionSecretToRef={"name": "word"})))
    kube.wait_for_condition(claim, "Ready")
    assert kube.secret("word", namespace) == {"word": "hello"}
    assert kube.get(crossplane.composite_of(claim))["spec"]["claimRef"]["namespace"] == namespace


def test_a_further_pass_writes_the_secret_and_changes_nothing(crossplane, kube, namespace):
    xr, audit = Ref.to(kube.apply(word("Word", namespace))), crossplane.cluster.audit
    kube.wait_for_condition(xr, "Ready")
    mark, secrets = audit.mark(), {"user": "crossplane", "resource": "secrets", "namespace": namespace}
    crossplane.nudge(xr)
    eventually(lambda: audit.writes(since=mark, **secrets), "another pass")
    assert len(audit.writes(changed=True, **secrets)) == 1


def test_an_edit_made_while_crossplane_is_down_is_applied_when_it_returns(crossplane, kube, namespace):
    kube.wait_for_condition(Ref.to(kube.apply(word("Word", namespace))), "Ready")
    crossplane.stop()
    kube.apply(word("Word", namespace, word="again"))
    before = kube.secret("word", namespace)
    crossplane.start()
    assert before == {"word": "hello"}
    eventually(lambda: kube.secret("word", namespace) == {"word": "again"}, "the edit to reach the Secret")


def test_a_usage_refuses_deletion_until_it_is_dropped(crossplane, kube, namespace):
    xr = Ref.to(kube.apply(word("Word", namespace, protect=True)))
    kube.wait_for(xr, lambda obj: "crossplane.io/in-use" in obj["metadata"].get("labels", {}))
    with pytest.raises(ApiError, match="asked to"):
        kube.delete(xr)

    held = Ref.to(crossplane.composed(xr)["usage"])
    kube.apply(word("Word", namespace))
    kube.wait_until_gone(held)
    kube.delete(xr)
    kube.wait_until_gone(xr)


def test_crossplane_is_refused_a_kind_that_no_role_covers_and_the_check_tells(crossplane):
    as_crossplane = crossplane.cluster.client("crossplane", administrator=False)
    with pytest.raises(ApiError, match="forbidden"):
        as_crossplane.list("v1", "Pod")
    with pytest.raises(AssertionError, match="list /api/v1/pods"):
        crossplane.check_rights()


def test_crossplane_answers_on_loopback_and_has_no_route_elsewhere(crossplane):
    eventually(lambda: "controller_runtime_reconcile_total" in crossplane.metrics(), "its controllers' metrics")
    assert Path(f"/proc/{crossplane.process.pid}/net/route").read_text().splitlines()[1:] == []


def render_word(folder, port, step):
    function = {
        "apiVersion": "pkg.crossplane.io/v1",
        "kind": "Function",
        "metadata": {"name": "function-word"},
        "spec": {"package": "registry.invalid/function-word:v0.0.0"},
    }
    files = {"xr": word("Word", "team"), "composition": composition("Word", step), "functions": function}
    for name, manifest in files.items():
        (folder / f"{name}.yaml").write_text(yaml.safe_dump(manifest))
    _xr, secret = render(*(folder / f"{name}.yaml" for name in files), ports={"function-word": port})
    return base64.b64decode(secret["data"]["word"])


def test_the_real_command_line_renders_without_docker(tmp_path):
    with stub_function(publish_word) as port:
        assert render_word(tmp_path, port, {}) == b"hello"


TEMPLATE = """
apiVersion: v1
kind: Secret
metadata: {annotations: {gotemplating.fn.crossplane.io/composition-resource-name: secret}}
data: {word: {{ .observed.composite.resource.spec.word | b64enc }} }
"""
PATCH = {
    "type": "FromCompositeFieldPath",
    "fromFieldPath": "spec.word",
    "toFieldPath": "data.word",
    "transforms": [{"type": "string", "string": {"type": "Convert", "convert": "ToBase64"}}],
}
PEER_INPUTS = {
    "function-go-templating": {
        "apiVersion": "gotemplating.fn.crossplane.io/v1beta1",
        "kind": "GoTemplate",
        "source": "Inline",
        "inline": {"template": TEMPLATE},
    },
    "function-patch-and-transform": {
        "apiVersion": "pt.fn.crossplane.io/v1beta1",
        "kind": "Resources",
        "resources": [{"name": "secret", "base": {"apiVersion": "v1", "kind": "Secret"}, "patches": [PATCH]}],
    },
}


@pytest.mark.parametrize("name", PEER_INPUTS)
def test_a_go_function_can_be_called(tmp_path, name):
    with peer_function(name, tmp_path) as (port, _process):
        assert render_word(tmp_path, port, {"input": PEER_INPUTS[name]}) == b"hello"

"""Runs one scenario in the sandbox and in real Crossplane. After each stage, both must have the same state."""

import copy

import pytest
from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.sandbox.conditions import conditions_of
from function.sandbox.kube import Ref
from function.sandbox.objects import SECRET, controller_uid, encode_data, secret_bytes
from function.sandbox.simulation import Simulation
from tests.support.crossplane import NAMESPACE
from tests.support.processes import eventually
from tests.support.stub_function import stub_function
from tests.support.toy import CONNECTION_TYPE, Scripted, composition, manifest, secret, step


def definition(version, kind, **spec):
    anything = {"type": "object", "x-kubernetes-preserve-unknown-fields": True}
    properties = {"spec": {"type": "object"}, "status": {"type": "object", "properties": {"facts": anything}}}
    schema = {"openAPIV3Schema": {"type": "object", "properties": properties}}
    spec |= {
        "group": "example.org",
        "names": {"kind": kind, "plural": f"{kind.lower()}s"},
        "versions": [{"name": "v1", "served": True, "referenceable": True, "schema": schema}],
    }
    api_version = f"apiextensions.crossplane.io/{version}"
    return manifest("CompositeResourceDefinition", f"{kind.lower()}s.example.org", None, api_version, spec=spec)


def story(function, namespace):
    """Change what the function answers, and yield each chapter's name."""

    def data(name, **values):
        return secret(name, namespace, data=encode_data(values))

    function.ready, function.status = False, {"facts": {"a": "1", "b": "2"}}
    function.details = {"a": b"1", "b": b"2"}
    function.resources = {
        "data": data("data", a="1", b="2"),
        "text": secret("text", namespace, stringData={"a": "1", "b": "2"}),
        "dropped": data("dropped", a="1"),
        "adopted": data("unowned", ours="1"),
    }
    function.extra.conditions.add(
        type="Shared", reason="Yes", status=fnv1.STATUS_CONDITION_TRUE, target=fnv1.TARGET_COMPOSITE_AND_CLAIM
    )
    function.extra.conditions.add(type="Private", reason="Yes", status=fnv1.STATUS_CONDITION_FALSE)
    yield "created but not ready"

    function.ready = True
    yield "ready"

    function.status, function.details = {"facts": {"a": "3"}}, {"a": b"3", "b": b"2"}
    function.resources = {
        "data": data("renamed", a="3"),
        "text": secret("text", namespace, stringData={"a": "3"}),
        "adopted": data("unowned", ours="1"),
    }
    yield "fields and a resource left out, and a rename"

    # Crossplane writes an XR's Secret before its status, so a claim may copy details that change with readiness.
    function.ready = False
    yield "no longer ready"

    function.details = {"a": b"4", "b": b"2"}
    function.resources["data"] = {**data("data", a="4"), "type": CONNECTION_TYPE}
    yield "details and an immutable field changed"

    function.extra = fnv1.RunFunctionResponse(results=[{"severity": fnv1.SEVERITY_FATAL, "message": "stop"}])
    function.resources = {}
    yield "a fatal result"


def view(kube, ref):
    """Return what the app team sees, without UIDs and times."""
    obj = kube.get(ref)
    secrets = [found for found in kube.list(*SECRET) if found["metadata"]["namespace"] == ref.namespace]
    return {
        "facts": obj.get("status", {}).get("facts"),
        "conditions": {**conditions_of(obj), "Responsive": "only from v2.1 on"},
        "secrets": {
            found["metadata"]["name"]: (found["type"], secret_bytes(found), bool(controller_uid(found)))
            for found in secrets
        },
    }


@pytest.mark.parametrize("kind", ["Tale", "StoryClaim"])
def test_the_sandbox_ends_each_chapter_as_crossplane_does(crossplane, new_namespace, kind):
    kube, function, only = crossplane.kube, Scripted(), step(kind.lower())
    namespace = new_namespace(kube)
    if kind == "Tale":
        xrd, recipe, spec = definition("v2", kind, scope="Namespaced"), composition(kind, only), {}
    else:
        xrd = definition("v1", "XStory", claimNames={"kind": kind, "plural": "storyclaims"})
        recipe = composition("XStory", only, writeConnectionSecretsToNamespace=NAMESPACE)
        spec = {"writeConnectionSecretToRef": {"name": "connection"}}
    xr, unowned = manifest(kind, "orders", namespace, spec=spec), secret("unowned", namespace, stringData={"a": "1"})
    ref = Ref.to(xr)
    simulation = Simulation(function, xr, recipe, objects=[xrd, unowned], providers=())
    served, calls = Scripted(), []

    def compose(req, rsp):
        calls.append(req.meta.tag)
        rsp.CopyFrom(served(req))
        rsp.meta.ttl.FromSeconds(1)

    with stub_function(compose, certificates=crossplane.function_certificates) as port:
        crossplane.add_function(only["functionRef"]["name"], port)
        crossplane.install(xrd, recipe, unowned)
        for chapter in story(function, namespace):
            simulation.converge()
            expected = view(simulation.cluster, ref)

            served = copy.deepcopy(function)
            calls.clear()
            kube.apply(xr)
            eventually(lambda: len(calls) >= 2, "a whole pass")
            # Read no more after a match: a claim can briefly turn back to an earlier state.
            try:
                eventually(lambda expected=expected: view(kube, ref) == expected, chapter, timeout=10)
            except TimeoutError:
                assert view(kube, ref) == expected, chapter

        kube.delete(ref)
        kube.wait_until_gone(ref)

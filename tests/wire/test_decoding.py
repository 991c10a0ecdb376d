"""The server decodes lists only when they are read. That changes no answer."""

from datetime import UTC, datetime

import pytest
from crossplane.function.proto.v1 import run_function_pb2 as fnv1
from google.protobuf.struct_pb2 import Struct

from benchmarks.realism import enrich
from function import passwords
from function.cli.offline import simulation
from function.fn import FunctionRunner
from function.wire import decoding
from function.wire.fields import StructFields, StructObject, plain_struct
from tests.support import examples

run = FunctionRunner(clock=lambda: datetime(2026, 1, 2, tzinfo=UTC)).run


def decoded(req):
    return decoding.request(req.SerializeToString())


def with_spec(spec):
    req = fnv1.RunFunctionRequest()
    req.observed.composite.resource.update({"spec": spec})
    return req


@pytest.mark.parametrize(("backend", "scope"), [("aws-rds", "claim"), ("cloudnative-pg", "namespaced")])
def test_every_answer_of_a_life_is_that_to_the_fully_decoded_request(backend, scope, monkeypatch):
    world = simulation(examples.xr(backend, scope, {"users": [{"name": "web"}]}), examples.composition(backend, scope))
    passes = world.converge()
    world.edit({"spec": {"size": "unknown"}})
    monkeypatch.setattr(passwords, "generate", lambda _: "Same0For0Both0Answers")
    for done in [*passes, world.step()]:
        for call in done.reconciliation.calls:
            req = enrich(call.request)
            assert run(decoded(req)) == run(req)


def test_lists_of_every_shape_read_as_they_were_written():
    spec = {"empty": [], "mixed": [1, "a", None, True, [], [{"deep": [2]}]], "text": ""}
    assert plain_struct(decoded(with_spec(spec)).observed.composite.resource) == {"spec": spec}


def test_a_condition_is_found_by_its_type_and_not_by_a_mention_of_it():
    req = fnv1.RunFunctionRequest()
    conditions = [{"type": "Ready", "reason": "NotSynced"}, {"type": "Synced", "reason": "Found"}, {"type": "Other"}]
    req.observed.composite.resource.update({"status": {"conditions": conditions}})
    xr = StructObject(decoded(req).observed.composite.resource.fields, {})
    assert (xr.condition("Synced").text("reason"), xr.condition("Found").has("type")) == ("Found", False)


def test_a_digest_changes_with_what_a_list_holds():
    requests = [decoded(with_spec({"users": [{"name": name}]})) for name in "ab"]
    assert len({StructFields(req.observed.composite.resource.fields).digest("spec") for req in requests}) == 2


def test_a_digest_does_not_depend_on_the_order_of_keys_within_a_list():
    """Go writes a map's entries in a new order each time."""
    parts = [Struct(fields={name: {"string_value": name}}).SerializeToString() for name in "ab"]
    written = with_spec({"users": [{"a": "a", "b": "b"}]}).SerializeToString(deterministic=True)
    orders = [b"".join(parts), b"".join(reversed(parts))]
    [present] = [order for order in orders if order in written]
    requests = [fnv1.RunFunctionRequest.FromString(written)]
    requests += [decoding.request(written.replace(present, order)) for order in orders]
    assert len({StructFields(req.observed.composite.resource.fields).digest("spec") for req in requests}) == 1


@pytest.mark.parametrize(("field", "refused"), [("unread", False), ("conditions", True)])
def test_a_list_that_is_too_deep_matters_only_if_it_is_read(field, refused):
    req = (
        simulation(examples.xr("aws-rds"), examples.composition("aws-rds"))
        .converge()[-1]
        .reconciliation.calls[0]
        .request
    )
    status = req.observed.resources["server"].resource.fields["status"].struct_value
    struct = status.fields[field].list_value.values.add().struct_value
    for _ in range(40):
        struct = struct.fields["inner"].struct_value
    struct["leaf"] = 1
    fatal = [result.message for result in run(decoded(req)).results if result.severity == fnv1.SEVERITY_FATAL]
    assert [decoding.TOO_DEEP in message for message in fatal] == [True] * refused

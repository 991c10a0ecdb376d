"""A request whose observed lists are left as bytes reads like one that is decoded whole."""

import pytest
from crossplane.function.proto.v1 import run_function_pb2 as fnv1
from hypothesis import given, settings
from hypothesis import strategies as st

from function.fn import FunctionRunner
from function.sandbox.structs import to_struct
from function.wire import decode
from function.wire.fields import StructFields
from tests.support.watch import watched

TEXT = st.text(max_size=4)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53), 2**53) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
)


def observed(serialized_xr):
    """Decode a request in which the XR has exactly these bytes."""
    for field_number in (1, 1, 2):  # Resource.resource, State.composite and RunFunctionRequest.observed.
        assert len(serialized_xr) < 128
        serialized_xr = bytes([field_number << 3 | 2, len(serialized_xr)]) + serialized_xr
    return StructFields(decode.request(serialized_xr).observed.composite.resource.fields)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.dictionaries(TEXT, JSON, max_size=4))
def test_any_object_has_the_same_values_and_digest(spec):
    req = fnv1.RunFunctionRequest(observed={"composite": {"resource": to_struct({"spec": spec})}})

    lazy = StructFields(decode.request(req.SerializeToString()).observed.composite.resource.fields)

    assert lazy.get("spec") == spec
    assert lazy.digest("spec") == StructFields(req.observed.composite.resource.fields).digest("spec")


def test_the_order_of_keys_inside_a_list_does_not_change_a_digest():
    """Crossplane sends an object's keys in a different order each time."""
    first, second = (to_struct({key: "x"}).SerializeToString() for key in "ab")
    xr = to_struct({"users": [{"a": "x", "b": "x"}]}).SerializeToString(deterministic=True)
    swapped = (
        xr.replace(first + second, b"\xff").replace(second + first, first + second).replace(b"\xff", second + first)
    )

    assert swapped != xr
    assert observed(swapped).digest() == observed(xr).digest()


@pytest.mark.parametrize(
    ("place", "name", "reasons"),
    [("metadata", "managedFields", []), ("status", "conditions", ["UndecodableRequest"])],
    ids=["not read", "read"],
)
def test_a_list_that_nests_too_deeply_is_refused_only_if_it_is_read(place, name, reasons):
    simulation = watched("aws-rds")
    simulation.converge()
    req = simulation.step().reconciliation.calls[-1].request
    struct = req.observed.resources["server"].resource[place].get_or_create_list(name).add_struct()
    for _ in range(40):
        struct = struct.get_or_create_struct("inner")
    struct["leaf"] = 1
    outcomes = []

    rsp = FunctionRunner(on_outcome=outcomes.append).run(req)

    assert [each.reason for each in rsp.results if each.severity == fnv1.SEVERITY_FATAL] == reasons
    assert [list(each.reasons) for each in outcomes] == [reasons]

"""An object that is read in place has its own values, and one digest however it was encoded."""

from google.protobuf.struct_pb2 import Struct
from hypothesis import given, settings
from hypothesis import strategies as st

from function.sandbox.structs import to_struct
from function.wire.fields import StructFields

TEXT = st.text(max_size=4)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**53), 2**53) | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.dictionaries(TEXT, JSON, max_size=4))
def test_any_object_has_the_same_values(spec):
    assert StructFields(to_struct({"spec": spec}).fields).get("spec") == spec


def test_the_order_of_keys_inside_a_list_does_not_change_a_digest():
    """Crossplane sends an object's keys in a different order each time."""
    first, second = (to_struct({key: "x"}).SerializeToString() for key in "ab")
    xr = to_struct({"users": [{"a": "x", "b": "x"}]}).SerializeToString(deterministic=True)
    swapped = (
        xr.replace(first + second, b"\xff").replace(second + first, first + second).replace(b"\xff", second + first)
    )

    assert swapped != xr
    assert (
        StructFields(Struct.FromString(swapped).fields).digest() == StructFields(Struct.FromString(xr).fields).digest()
    )

import pytest
from hypothesis import given
from hypothesis import strategies as st

from function.core.publish import paths
from function.sandbox.structs import to_struct
from function.wire.fields import StructFields

NAMES = st.text("abZ09_-", min_size=1, max_size=5)
KEYS = st.text("ab0./ -é", min_size=1, max_size=8)
STEPS = st.one_of(
    NAMES.map(lambda name: (name, f".{name}")),
    KEYS.map(lambda key: (key, f"['{key}']")),
    st.integers(0, 3).map(lambda index: (index, f"[{index}]")),
)


def read(obj, text):
    return paths.text_at(StructFields(to_struct(obj).fields), paths.parse(text))


@given(NAMES, st.lists(STEPS, max_size=6))
def test_a_path_finds_the_value_that_was_put_there(first, steps):
    value = "found"
    for step, _ in reversed(steps):
        value = [*["other"] * step, value] if isinstance(step, int) else {step: value}
    text = first + "".join(spelling for _, spelling in steps)
    assert paths.parse(text) == (first, *(step for step, _ in steps))
    assert read({first: value}, text) == "found"


@given(st.text("ab0.[]'\"* \n", max_size=12))
def test_any_text_is_read_or_refused_with_its_place(text):
    try:
        outcome = read({"a": [{"b": "x"}, "x"], "b": {"0": "x"}}, text)
    except paths.PathError as error:
        outcome = "refused" if "character" in str(error) else str(error)
    assert outcome in ("x", "", "refused")


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("", 1),
        (".a", 1),
        ("a.", 3),
        ("a..b", 3),
        ("a[", 2),
        ("a[]", 2),
        ("a[*]", 2),
        ("a[0]b", 5),
        ("a b", 2),
        ("[0]", 1),
    ],
)
def test_a_bad_path_says_where(text, place):
    with pytest.raises(paths.PathError, match=f"character {place};"):
        paths.parse(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [("n", "5432"), ("m[example.org/id]", "x"), ("m", ""), ("yes", ""), ("half", ""), ("l[1]", ""), ("n.deeper", "")],
)
def test_only_text_and_whole_numbers_are_values(text, expected):
    assert read({"n": 5432, "m": {"example.org/id": "x"}, "yes": True, "half": 0.5, "l": ["a"]}, text) == expected

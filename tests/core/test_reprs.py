"""No value of a pass shows a password in its repr, which a traceback or a debugger would print."""

import base64
import dataclasses
import sys
from contextlib import contextmanager

import pytest

from function import passwords
from function.frozen import Struct
from tests.publish import worlds
from tests.support.users import user
from tests.support.watch import watched


@contextmanager
def values_of_the_core():
    """Collect the structs, named tuples and dataclasses that the core's functions take or return."""
    found = {}

    def note(frame, event, result):
        if event == "return" and frame.f_globals.get("__name__", "").startswith("function.core."):
            for each in (result, *frame.f_locals.values()):
                is_value = isinstance(each, Struct | tuple) or dataclasses.is_dataclass(type(each))
                if is_value and type(each).__module__.startswith("function."):
                    found[id(each)] = each

    sys.setprofile(note)
    try:
        yield found.values()
    finally:
        sys.setprofile(None)


def resending():
    simulation = watched("azure", "claim", spec={"users": [user("web")]}, settings={"verifyLogin": {"enabled": True}})
    simulation.converge()
    simulation.switch_fault("restart-mid-change")
    simulation.watch.changes_allowed += 1
    simulation.edit({"spec": {"credentials": {"rotation": {"token": "2"}}}})
    return simulation


@pytest.mark.parametrize(
    "begin",
    [resending, lambda: watched("alibaba-rds", "claim"), lambda: worlds.world({"db": worlds.alibaba()}, claim=True)],
    ids=["generated", "the provider's", "publish"],
)
def test_no_repr_has_a_password(begin, monkeypatch):
    made, generate = [], passwords.generate
    monkeypatch.setattr(passwords, "generate", lambda username: made.append(generate(username)) or made[-1])
    simulation = begin()

    with values_of_the_core() as values:
        simulation.converge()

    secret = {*made, simulation.published()["password"]}
    secret |= {base64.b64encode(each.encode()).decode() for each in secret}
    shown = {(type(each).__name__, repr(each)) for each in values}
    assert "Response" in dict(shown)
    assert sorted({name for name, text in shown if any(each in text for each in secret)}) == []

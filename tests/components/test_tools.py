"""A missing component never passes CI unnoticed."""

from types import SimpleNamespace

import pytest

from tests.conftest import pytest_terminal_summary
from tests.support import tools

OUTCOMES = (pytest.fail.Exception, pytest.skip.Exception)


@pytest.mark.parametrize(("ci", "outcome"), [("true", pytest.fail.Exception), ("", pytest.skip.Exception)])
@pytest.mark.parametrize("find", [lambda: tools.binary("no-such-server"), tools.crd_folder], ids=["binary", "crds"])
def test_what_is_missing_fails_in_ci_and_is_skipped_elsewhere(monkeypatch, tmp_path, find, ci, outcome):
    monkeypatch.setenv("CI", ci)
    monkeypatch.setenv("FUNCTION_DATABASE_CRDS", str(tmp_path / "absent"))
    with pytest.raises(OUTCOMES, match="set FUNCTION_DATABASE_") as raised:
        find()
    assert raised.type is outcome


@pytest.mark.parametrize(("folder", "outcome"), [("", pytest.skip.Exception), ("absent", pytest.fail.Exception)])
def test_a_hand_built_program_is_optional_until_its_folder_is_named(monkeypatch, folder, outcome):
    monkeypatch.setenv("CI", "true")
    monkeypatch.setenv("FUNCTION_DATABASE_PEERS", folder)
    with pytest.raises(OUTCOMES, match="FUNCTION_DATABASE_PEERS") as raised:
        tools.hand_built("FUNCTION_DATABASE_PEERS", "function-example")
    assert raised.type is outcome


def test_skips_are_summed_up_by_their_remedy(monkeypatch):
    monkeypatch.setenv("CI", "")
    skipped, lines = [], []
    for name in ("no-such-server", "no-such-client", "no-such-server"):
        with pytest.raises(pytest.skip.Exception) as raised:
            tools.binary(name)
        skipped.append(SimpleNamespace(longrepr=("", 0, f"Skipped: {raised.value.msg}")))

    pytest_terminal_summary(SimpleNamespace(stats={"skipped": skipped}, line=lines.append))

    what, remedy = lines
    assert what == "    3 skipped, lacking no-such-client, no-such-server"
    assert "make test" in remedy

"""A missing component never passes CI unnoticed."""

import pytest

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

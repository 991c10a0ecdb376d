"""A platform team's own CI: scripts that delete and expect, the composed resources as JSON, and golden files."""

import base64
import json
import re

import pytest
import yaml
from click.testing import CliRunner

from function import backends
from function.cli.masking import MASK, Mask
from function.cli.render import render
from function.cli.simulate import simulate
from tests.support.tools import REPOSITORY
from tests.support.toy import manifest, secret, write

EXAMPLE = REPOSITORY / "example" / "aws-rds"
XR = yaml.safe_load((EXAMPLE / "xr.yaml").read_text())
PASSWORD = "Hunter2Hunter2"
SUPPLIED = {**XR, "spec": {**XR["spec"], "credentials": {"secretRef": {"name": "login"}}}}
LOGIN = secret("login", stringData={"username": "app", "password": PASSWORD})


@pytest.fixture
def play(tmp_path):
    def run(*events, files=(XR,), arguments=()):
        script = write(tmp_path, {"events": list(events)})
        paths = write(tmp_path, *files), str(EXAMPLE / "composition.yaml")
        return CliRunner().invoke(simulate, [*paths, f"--events={script}", *arguments], catch_exceptions=False)

    return run


def complaints(result):
    return [re.sub(r"^(Error: )?\S+\.yaml:\d+: ", "", line) for line in result.stderr.splitlines()]


def test_the_manuals_script_holds(play):
    section = (REPOSITORY / "docs" / "render-and-simulate.md").read_text().partition("### Expectations")[2]
    result = play(*yaml.safe_load(section.split("```")[1].removeprefix("yaml"))["events"])
    assert result.exit_code == 0, result.stderr
    assert result.stdout.count(" holds") == 4
    assert "the deletion was rejected" in result.stdout
    assert "SQLDatabase team-a/orders is deleted." in result.stdout


def test_every_failed_expectation_says_what_was_found(play):
    disk = "spec.forProvider.allocatedStorage"
    result = play(
        {"expect": {"conditions": {"Ready": False, "Redy": True, "Synced": {"reason": "No"}}, "loginWorks": False}},
        {"expect": {"conditions": {"Ready": {"message": "hello"}}, "secret": False}},
        {"expect": {"secret": {"port": 1, "uri": False}, "xr": {"spec": {"size": "large"}}}},
        {"expect": {"resources": {"server": {disk: "20", "spec.nope[0]": 1, "kind": None}, "servr": True}}},
        {"expect": {"resources": {"server": False}}},
        {"expect": {"exists": False}},
    )
    assert result.exit_code == 1
    found = complaints(result)
    assert found.pop(1).startswith("there is no condition Redy, only ConnectionReady, ")
    assert sorted(found) == sorted(
        [
            "Ready: expected status False, found True (Available)",
            "Synced: expected reason No, found True (ReconcileSuccess)",
            "the Secret's login works",
            "Ready: expected message hello, found True (Available)",
            "a Secret is published",
            'the Secret\'s port: expected "1", found "5432"',
            "the Secret has the key uri",
            'the XR: spec.size: expected "large", found "small"',
            f'Instance server: {disk}: expected "20", found 20',
            "Instance server: spec.nope[0]: expected 1, found nothing",
            'Instance server: kind: expected nothing, found "Instance"',
            "no composed resource has the key servr; did you mean server?",
            "the Instance server exists",
            "SQLDatabase team-a/orders still exists",
        ]
    )
    assert result.stdout.count("FAILS") == 6


def test_a_failed_expectation_shows_neither_the_password_nor_the_guess(play):
    guesses = {"stringData.password": "Guess1Guess", "stringData": None, "data.password": "Guess1Guess"}
    expected = {
        "secret": {"password": "Guess1Guess", "uri": "Guess1Guess", "username": PASSWORD},
        "resources": {"password": guesses, "record": {"stringData.vault": "x"}, "server": {"password": "Guess1Guess"}},
    }
    result = play({"expect": expected}, files=[SUPPLIED, LOGIN], arguments=["--show-secrets"])
    assert len(complaints(result)) == 8
    assert "Guess1Guess" not in result.stderr
    assert PASSWORD not in result.stderr


def test_json_has_the_composed_resources_with_passwords_only_on_request(play):
    right = {"expect": {"secret": {"password": PASSWORD}}}
    hidden, shown = (
        play(right, files=[SUPPLIED, LOGIN], arguments=["--output=json", *more]) for more in ([], ["--show-secrets"])
    )
    report = json.loads(hidden.stdout)
    assert report["resources"]["server"]["spec"]["forProvider"]["allocatedStorage"] == 20
    assert report["resources"]["password"]["stringData"] == {"username": "app", "password": MASK}
    assert [each["failures"] for each in report["expectations"]] == [[]]
    assert PASSWORD not in hidden.output
    assert base64.b64encode(PASSWORD.encode()).decode() not in hidden.output
    assert json.loads(shown.stdout)["resources"]["password"]["stringData"]["password"] == PASSWORD


def test_passwords_are_masked_in_what_other_functions_compose():
    known = secret("db", data={"postgres-password": base64.b64encode(PASSWORD.encode()).decode()})
    spec = {
        "url": f"postgres://app:{PASSWORD}@db",
        "auth": {"rootPassword": "other", "passwordSecretRef": {"name": "db"}},
        "set": [{"name": "auth.password", "value": "other"}, {"name": "size", "value": "big"}],
        "manifest": {"apiVersion": "v1", "kind": "Secret", "data": {"token": "b3RoZXI="}},
    }
    assert Mask([known]).resource(manifest("Release", "db", spec=spec))["spec"] == {
        "url": MASK,
        "auth": {"rootPassword": MASK, "passwordSecretRef": {"name": "db"}},
        "set": [{"name": "auth.password", "value": MASK}, {"name": "size", "value": "big"}],
        "manifest": {"apiVersion": "v1", "kind": "Secret", "data": {"token": MASK}},
    }


def test_a_further_xr_is_applied_edited_and_deleted_by_name_and_the_first_returns(play):
    second = {**XR, "metadata": {"name": "second"}, "spec": {**XR["spec"], "writeConnectionSecretToRef": {"name": "b"}}}
    result = play(
        {"delete": True},
        {"apply": second},
        {"of": "second", "edit": {"spec": {"storageGB": 30}}},
        {"of": "team-a/second", "expect": {"resources": {"server": {"spec.forProvider.allocatedStorage": 30}}}},
        {"delete": "second"},
        {"of": "second", "expect": {"exists": False}},
        {"apply": XR},
        {"apply": second},
        arguments=["--output=json"],
    )
    assert result.exit_code == 0, result.stderr
    report = json.loads(result.stdout)
    assert report["loginWorks"]
    assert [(each["name"], each["secret"]["name"], each["loginWorks"]) for each in report["others"]] == [
        ("second", "b", True)
    ]


def test_a_claim_is_deleted_with_its_xr(tmp_path):
    example = REPOSITORY / "example" / "alibaba-rds"
    events = [{"expect": {"xr": {"spec.claimRef.name": "orders"}}}, {"delete": "orders"}, {"expect": {"exists": False}}]
    arguments = [f"{example}/claim.yaml", f"{example}/composition.yaml", "--output=json"]
    result = CliRunner().invoke(simulate, [*arguments, f"--events={write(tmp_path, {'events': events})}"])
    assert result.exit_code == 0, result.stderr
    assert json.loads(result.stdout).items() >= {"resources": {}, "others": [], "secret": None}.items()


def test_a_run_may_end_without_a_secret_only_if_the_script_says_so(play):
    refused = {**XR, "spec": {**XR["spec"], "size": "huge"}}
    condition = {"conditions": {"SpecApplied": {"status": False, "message": "spec.size"}}}
    assert play({"expect": {**condition, "secret": False}}, files=[refused]).exit_code == 0
    assert complaints(play({"expect": condition}, files=[refused]))[0].startswith("Error: no complete Secret")


@pytest.mark.parametrize(
    ("event", "message"),
    [
        ({"expect": {}}, "give at least one of exists, conditions"),
        ({"expect": {"secret": None, "loginWorks": True}}, "expect.secret: must be true, false, or a mapping"),
        ({"expect": {"conditions": {}}}, "conditions is empty"),
        ({"expect": {"conditions": {"Ready": None}}}, "conditions.Ready: give a status"),
        ({"expect": {"conditions": {"Ready": "Tru"}}}, "did you mean True?"),
        ({"expect": {"exists": False, "loginWorks": True}}, "cannot be combined with other checks"),
        ({"expect": {"xr": {"spec..size": 1}}}, "is not a field path"),
        ({"expect": {"resources": {"server": None}}}, "server must be true, false, or"),
        ({"delete": {"name": "orders"}}, "must be true, or the name"),
        ({"delete": "order", "afterPasses": 0}, ".yaml:2: no XR or claim is named order; use one of: team-a/orders"),
        ({"of": "orders", "advance": "1h"}, "of can only be used with edit or expect"),
    ],
)
def test_a_bad_event_is_named(play, event, message):
    result = play(event)
    assert result.exit_code == 1
    assert message in result.stderr


def test_an_empty_script_does_not_pass(play, tmp_path):
    (tmp_path / "empty.yaml").touch()
    result = play(arguments=[f"--events={tmp_path / 'empty.yaml'}"])
    assert (result.exit_code, "empty.yaml: is empty" in result.stderr) == (1, True)


def test_help_fits_a_screen_and_faults_are_listed_for_one_back_end():
    assert len(CliRunner().invoke(simulate, ["--help"]).stdout.splitlines()) <= 24
    listed = {
        name: CliRunner().invoke(simulate, ["--list-faults", name])
        for name in (*backends.NAMES, "database.aws.crossplane.io", "azur")
    }
    assert "did you mean azure?" in listed.pop("azur").stderr
    assert all("half-applied" in each.stdout and each.stdout.count("Faults of") > 1 for each in listed.values())
    assert ["port-empty" in listed[name].stdout for name in ("alibaba-rds", "zalando")] == [True, False]


def rendered(*arguments, xr=str(EXAMPLE / "xr.yaml")):
    result = CliRunner().invoke(render, [xr, str(EXAMPLE / "composition.yaml"), *arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result


def stored_passwords(result):
    [record] = [obj for obj in yaml.safe_load_all(result.stdout) if "vault" in obj.get("data", {})]
    return json.loads(base64.b64decode(record["data"]["vault"]))["passwords"][""][0]


def test_a_repeatable_render_is_the_same_at_any_time_and_says_that_it_holds_no_secret(monkeypatch):
    first = rendered("--repeatable")
    monkeypatch.setattr("time.time", lambda: 4e9)
    assert rendered("--repeatable").stdout == first.stdout
    assert stored_passwords(first)["wanted"].startswith("NotSecret")
    assert "are not secret" in first.stderr
    assert stored_passwords(rendered()) != stored_passwords(rendered())


def test_a_repeatable_rotation_makes_another_password_at_the_time_given(tmp_path):
    rotated = write(tmp_path, {**XR, "spec": {**XR["spec"], "credentials": {"rotation": {"every": "30d"}}}})
    arguments = "--repeatable", f"--observed-resources={EXAMPLE / 'observed.yaml'}"
    early, due = (
        stored_passwords(rendered(*arguments, *now, xr=rotated)) for now in ([], ["--now=2027-01-01T00:00:00Z"])
    )
    assert early["wanted"] == early["current"] == due["current"]
    assert due["wanted"].startswith("NotSecret")


def test_render_says_when_an_export_is_empty(tmp_path):
    (empty := tmp_path / "empty.yaml").touch()
    notes = rendered(f"--observed-resources={empty}", f"--context-files=env={empty}", "--strict").stderr
    assert "contains no resource, so this renders a new database" in notes
    assert "the context's env is null" in notes

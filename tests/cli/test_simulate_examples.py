"""`simulate` with the real function, on the story that the README tells."""

import json
import re

import pytest
from click.testing import CliRunner

from function.cli import scenario
from function.cli.simulate import simulate
from function.sandbox.providers import Alibaba
from function.sandbox.simulation import REQUIRED_KEYS
from tests.support.tools import REPOSITORY

EXAMPLE = REPOSITORY / "example" / "alibaba-rds"
SURVIVABLE = sorted({*scenario.CONTROL_PLANE_FAULTS, *Alibaba.known_faults} - Alibaba.blocking_faults)


def run(*arguments):
    files = str(EXAMPLE / "claim.yaml"), str(EXAMPLE / "composition.yaml")
    return CliRunner().invoke(simulate, [*files, *arguments], catch_exceptions=False)


def table(output):
    return [line.split()[:6] for line in output.splitlines() if re.match(r"(reconcile|\d+) ", line)]


def test_each_row_says_where_each_key_came_from_and_whether_the_secret_exists():
    output = run("--fault=port-never").stdout
    assert table(output) == [
        ["reconcile", "endpoint", "port", "username", "password", "Secret"],
        ["1", "-", "-", "-", "-", "absent"],
        ["2", "provider", "-", "provider", "-", "absent"],
        ["5", "provider", "assumed", "provider", "acknowledged", "PUBLISHED"],
    ]
    assert re.findall(r"^(provider|assumed|acknowledged|observed)  ", output, re.MULTILINE) == [
        "provider",
        "assumed",
        "acknowledged",
    ]


def test_a_providers_complaint_is_told_once_however_many_conditions_repeat_it():
    assert run("--fault=address-late").stdout.count("Throttling.User") == 1


def test_a_change_that_has_stalled_is_told(tmp_path):
    events = [{"fault": "update-stuck"}, {"edit": {"spec": {"version": "17"}}}, {"advance": "6h", "afterPasses": 8}]
    script, example = tmp_path / "events.json", REPOSITORY / "example" / "aws-rds"
    script.write_text(json.dumps({"events": events}))

    result = CliRunner().invoke(simulate, [f"{example}/xr.yaml", f"{example}/composition.yaml", f"--events={script}"])

    assert "Stalled: " in result.stdout


@pytest.mark.parametrize("fault", SURVIVABLE)
def test_a_fault_ends_in_a_login_and_never_shows_half_a_secret(fault):
    report = json.loads(run("--output=json", f"--fault={fault}").stdout)
    assert (report["complete"], report["loginWorks"], report["error"]) == (True, True, None)
    assert all(all(map(each["secret"].get, REQUIRED_KEYS)) for each in report["passes"] if each["published"])


@pytest.mark.parametrize("fault", sorted(Alibaba.blocking_faults))
def test_a_fault_that_withholds_a_key_ends_in_no_secret_and_a_reason(fault):
    result = run(f"--fault={fault}")
    assert result.exit_code == 1
    assert {row[-1] for row in table(result.stdout)[1:]} == {"absent"}
    assert "ConnectionReady is False" in result.stderr

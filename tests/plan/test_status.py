"""What `status` says of a fleet, and of one database."""

import json
import sys
from datetime import date
from functools import partial

import pytest
import yaml
from click.testing import CliRunner

from function import backends
from function.cli import offline
from function.cli.fleet.databases import with_progress
from function.cli.status import support
from function.main import main
from function.sandbox.objects import merge_patch
from tests.plan import bench
from tests.support import examples


@pytest.fixture(scope="module")
def fleet():
    """orders is well, on a version that has no support any more. wrong holds an edit back, and young is being made."""
    unnamed = {"writeConnectionSecretToRef": None}
    rotating = {"version": "13", "credentials": {"rotation": {"every": "36500d"}}}
    others = [examples.xr("aws-rds", spec=unnamed | {"version": "18"}, name=name) for name in ("fine", "wrong")]
    simulation = bench.running(spec=rotating, objects=others)
    simulation.edit({"spec": {"storageGB": 10, "size": "large"}}, simulation.main._replace(name="wrong"))
    simulation.apply(examples.xr("aws-rds", spec=unnamed, name="young"))
    for _ in range(3):
        simulation.step()
    return bench.objects_of(simulation, without=["Secret"])


def test_the_troubled_come_first(fleet, tmp_path):
    lines = bench.invoke(tmp_path, "status", live=fleet).output.splitlines()

    assert [line.split()[1:3] for line in lines[1:5]] == [
        ["wrong", "troubled"],
        ["young", "changing"],
        ["orders", "healthy"],
        ["fine", "healthy"],
    ]
    assert "EditHeldBack: spec.storageGB: cannot shrink" in lines[1]
    assert "ended 2026-02-28" in lines[3]
    assert lines[6].startswith("1 troubled, 1 changing, 2 healthy; 1 near or past the end of support")


def test_an_older_xrd_gives_the_same_answers(tmp_path):
    simulation = bench.running(spec={"credentials": {"rotation": {"every": "36500d"}}})
    older = bench.objects_of(simulation, without=["Secret"])
    simulation.cluster.set_status(simulation.main, simulation.xr()["status"] | {"detailed": True})
    simulation.converge()
    only_the_xr = [simulation.xr(), bench.composition_file(simulation)]
    assert "server" in simulation.xr()["status"]
    assert not any("server" in each.get("status", {}) for each in older)

    old, new = (
        json.loads(bench.invoke(tmp_path, "status", "-o", "json", live=each).output) for each in (older, only_the_xr)
    )

    assert old == new
    [database] = old["databases"]
    assert (database["server"]["storageGB"], database["support"]["ends"]) == (20, "2029-02-28")
    assert database["rotation"]["last"] < database["rotation"]["next"]


def test_why_one_database_is_stuck(tmp_path):
    simulation = bench.running()
    simulation.switch_fault("update-refused")
    simulation.edit({"spec": {"size": "large"}})
    for _ in range(8):
        simulation.step()

    output = bench.invoke(tmp_path, "status", "orders", live=bench.objects_of(simulation)).output

    assert output.startswith("SQLDatabase team-a/orders is troubled.\n")
    assert simulation.conditions()["SpecApplied"].message in output
    assert (
        "server has a provider error: kubectl describe instance.rds.aws.m.upbound.io orders-f08d5f41 -n team-a"
        in output
    )
    assert simulation.published()["password"] not in output


def test_a_new_database_with_extensions_is_never_troubled(tmp_path):
    xr = examples.xr("aws-rds", spec={"extensions": ["pg_trgm"]})
    simulation = offline.simulation(xr, examples.composition("aws-rds"))
    states, reasons = set(), set()
    for _ in simulation.run():
        result = bench.invoke(tmp_path, "status", "-o", "json", live=[simulation.xr()])
        states.add(json.loads(result.stdout)["databases"][0]["state"])
        reasons.add(simulation.conditions()["ConnectionReady"].reason)

    assert "WaitingForExtensions" in reasons
    assert states == {"changing", "healthy"}


def test_the_kubectl_command_for_a_core_kind_names_no_group(tmp_path):
    simulation = bench.running()
    missing = [{"apiVersion": "v1", "kind": "ConfigMap", "name": "notes"}]
    xr = merge_patch(simulation.xr(), {"spec": {"crossplane": {"resourceRefs": missing}}})

    output = bench.invoke(tmp_path, "status", "orders", live=[xr]).output

    assert "kubectl describe configmap notes -n team-a" in output


def test_an_xr_that_crossplane_has_not_reached_is_troubled(tmp_path):
    xr = merge_patch(examples.xr("aws-rds"), {"spec": {"crossplane": {"compositionRef": {"name": "missing"}}}})

    assert "NotReconciled" in bench.invoke(tmp_path, "status", live=[xr]).output


def test_saved_output_that_lacks_the_composition_says_so(fleet, tmp_path):
    result = bench.invoke(tmp_path, "status", live=[each for each in fleet if each["kind"] != "Composition"])

    assert "unknown for 2 of the databases; add their Compositions" in result.stderr


def test_a_name_or_namespace_that_has_no_database(fleet, tmp_path):
    assert "did you mean orders?" in bench.invoke(tmp_path, "status", "order", live=fleet).output
    assert (
        "no database of this function in team-b" in bench.invoke(tmp_path, "status", "-n", "team-b", live=fleet).output
    )


def test_support_is_the_clouds_where_that_is_known():
    assert support.of("aws-rds", "postgres", "14.12") == (date(2027, 2, 28), "aws-rds")
    assert support.of("zalando", "postgres", "14") == (date(2026, 11, 12), "postgres")
    assert support.of("azure", "mysql", "8.4.3") == (date(2032, 4, 30), "mysql")
    assert support.of("zalando", "postgres", "99") is None
    days = (date(2026, 5, 15), date(2026, 5, 16), date(2026, 11, 13))
    assert [support.of("zalando", "postgres", "14").warning(day) for day in days] == [
        "",
        "ends 2026-11-12",
        "ended 2026-11-12",
    ]


@pytest.mark.parametrize("name", backends.NAMES)
def test_every_version_on_offer_has_a_date(name):
    offered = [(engine, each) for engine, rules in backends.load(name).spec.engines.items() for each in rules.versions]

    assert [each for each in offered if not support.of(name, *each)] == []


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_long_run_shows_progress_on_a_terminal_only(is_terminal, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)

    assert list(with_progress(str, range(100), "Reading")) == list(map(str, range(100)))
    assert ("100/100" in capsys.readouterr().err) == is_terminal


@pytest.mark.parametrize("dump", [json.dumps, partial(yaml.dump, Dumper=yaml.CSafeDumper)], ids=["json", "yaml"])
def test_an_export_may_be_larger_than_a_manifest(fleet, dump, tmp_path):
    bulk = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "bulk"}, "data": {"a": "x" * 2**23}}
    text = dump({"kind": "List", "items": [*fleet, bulk]})

    whole, cut = (CliRunner().invoke(main, ["status", "--live", "-"], input=each) for each in (text, f"{text}]"))

    assert whole.output == bench.invoke(tmp_path, "status", live=fleet).output
    assert "is not complete YAML or JSON" in cut.output


def test_a_kubeconfig_that_cannot_be_decoded_is_named(tmp_path):
    (tmp_path / "config").write_text("kind: Config\n", encoding="utf-16")

    result = CliRunner().invoke(main, ["status"], env={"KUBECONFIG": str(tmp_path / "config")})

    assert "cannot use the kubeconfig (it is not utf-8 text)" in result.output

import json

import pytest
import yaml
from click.testing import CliRunner

from function import backends
from function.main import main
from function.sandbox.objects import merge_patch
from function.schemas import xrds
from tests.cli.test_validate import EXAMPLES, composition, example

DEV, PRODUCTION = {"name": "dev"}, {"name": "production"}


def compositions(backend):
    metadata = ({"name": name, "labels": {"environment": name, "kind": "sql"}} for name in ("dev", "production"))
    return [composition(backend) | {"metadata": each} for each in metadata]


def run(tmp_path, *objects, output="json"):
    (tmp_path / "all.yaml").write_text(yaml.safe_dump_all(objects))
    result = CliRunner().invoke(main, ["validate", str(tmp_path / "all.yaml"), "--output", output])
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["warnings"] if output == "json" else result.stdout


@pytest.mark.parametrize("is_claim", [False, True])
@pytest.mark.parametrize(
    ("selects", "in_xrd", "field"),
    [
        ({}, {}, "spec"),
        ({}, {"defaultCompositionRef": DEV}, None),
        ({"compositionRef": PRODUCTION}, {}, None),
        ({"compositionSelector": {"matchLabels": {"environment": "dev"}}}, {}, None),
        ({"compositionSelector": {"matchLabels": {"kind": "sql"}}}, {}, "compositionSelector"),
        ({"compositionSelector": {"matchLabels": {}}}, {"defaultCompositionRef": DEV}, "compositionSelector"),
        ({"compositionSelector": {"matchLabels": {"kind": "sql"}}}, {"enforcedCompositionRef": DEV}, None),
        ({"compositionSelector": {"matchLabels": {"kind": "sql"}}, "compositionRef": DEV}, {}, None),
    ],
)
def test_a_choice_by_chance_is_a_warning(tmp_path, is_claim, selects, in_xrd, field):
    backend, root = ("alibaba-rds", "spec") if is_claim else ("aws-rds", "spec.crossplane")
    xr = example(backend, "claim", spec=selects) if is_claim else example(backend, "xr", spec={"crossplane": selects})
    xrd = merge_patch(xrds.legacy() if is_claim else xrds.namespaced(), {"spec": in_xrd})
    warnings = run(tmp_path, xr, xrd, *compositions(backend))
    assert [each["field"] for each in warnings] == {None: [], "spec": ["spec"]}.get(field, [f"{root}.{field}"])
    assert all("dev, production" in each["message"] and f"{root}.compositionRef" in each["fix"] for each in warnings)


def test_the_text_counts_warnings_and_asks_for_the_xrd(tmp_path):
    warning, fix, summary = run(
        tmp_path, example("aws-rds", "xr"), *compositions("aws-rds"), output="text"
    ).splitlines()
    assert warning.startswith("warning: ")
    assert "spec.defaultCompositionRef in the XRD (and add the XRD to the files)" in fix
    assert summary == "Checked 2 Compositions, 1 XR: 0 findings, 1 warning."


def test_another_functions_composition_is_a_candidate_too(tmp_path):
    ours, other = compositions("aws-rds")
    other["spec"]["pipeline"] = [{"step": "patch", "functionRef": {"name": "function-patch-and-transform"}}]
    assert len(run(tmp_path, example("aws-rds", "xr"), ours, other)) == 1
    assert run(tmp_path, example("aws-rds", "xr"), other, other | {"metadata": DEV}) == []


def test_two_copies_of_one_composition_are_no_choice(tmp_path):
    assert run(tmp_path, example("aws-rds", "xr"), composition(), composition()) == []


@pytest.mark.parametrize("backend", backends.NAMES)
def test_what_init_writes_keeps_its_composition_when_a_second_is_added(tmp_path, backend):
    CliRunner().invoke(main, ["init", backend, "--dir", str(tmp_path / "new")])
    written = [obj for path in (tmp_path / "new").glob("*.yaml") for obj in yaml.safe_load_all(path.read_text())]
    assert run(tmp_path, *written, compositions(backend)[1]) == []


def test_the_platform_example_selects_one(tmp_path):
    files = (EXAMPLES / "platform" / f"{name}.yaml" for name in ("orders", "dev", "production"))
    assert run(tmp_path, *(yaml.safe_load(path.read_text()) for path in files)) == []

import contextlib

import pytest
import yaml
from click.testing import CliRunner

from function.cli.render import render
from function.cli.simulate import simulate
from tests.publish.worlds import EXAMPLES, load
from tests.support.peer_functions import peer_function
from tests.support.toy import write

STYLES = {"namespaced": "xr.yaml", "claim": "claim.yaml"}
PEERS = ("function-patch-and-transform", "function-go-templating")
styles = pytest.mark.parametrize("style", STYLES)


def file(style, name):
    return str(EXAMPLES / "publish" / style / name)


def run(command, *arguments):
    result = CliRunner().invoke(command, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def rendered(style, *arguments):
    return list(yaml.safe_load_all(run(render, file(style, "xr.yaml"), file(style, "composition.yaml"), *arguments)))


@pytest.fixture(scope="module")
def functions(tmp_path_factory):
    """A FUNCTIONS file that points at the real functions."""
    with contextlib.ExitStack() as stack:
        documents = []
        for name in PEERS:
            port, _ = stack.enter_context(peer_function(name, tmp_path_factory.mktemp("peer")))
            annotations = {
                "render.crossplane.io/runtime": "Development",
                "render.crossplane.io/runtime-development-target": f"127.0.0.1:{port}",
            }
            metadata = {"name": name, "annotations": annotations}
            documents.append({"apiVersion": "pkg.crossplane.io/v1", "kind": "Function", "metadata": metadata})
        yield write(tmp_path_factory.mktemp("functions"), *documents)


@styles
def test_one_render_shows_the_database_and_no_half_secret(style):
    _, *composed = rendered(style, "--desired-resources", file(style, "desired.yaml"))
    by_key = {obj["metadata"]["annotations"]["crossplane.io/composition-resource-name"]: obj for obj in composed}
    assert by_key.keys() == {"database", "function-database-record"}
    assert ("writeConnectionSecretToRef" in by_key["database"]["spec"]) == (style == "claim")


@styles
def test_simulate_ends_with_a_login_that_works(style):
    desired = f"--desired-resources={file(style, 'desired.yaml')}"
    assert "whose login works" in run(simulate, file(style, STYLES[style]), file(style, "composition.yaml"), desired)


@styles
def test_after_the_real_patch_and_transform(style, functions):
    assert rendered(style, functions)[1:] == rendered(style, "--desired-resources", file(style, "desired.yaml"))[1:]
    assert "whose login works" in run(simulate, file(style, STYLES[style]), file(style, "composition.yaml"), functions)


@styles
def test_after_the_real_go_templating(style, functions, tmp_path):
    database = load(EXAMPLES / "publish" / style / "desired.yaml")
    database["metadata"]["annotations"] = {
        "gotemplating.fn.crossplane.io/composition-resource-name": "database",
        "gotemplating.fn.crossplane.io/ready": "True",
    }
    composition = load(EXAMPLES / "publish" / style / "composition.yaml")
    composition["spec"]["pipeline"][0] = {
        "step": "template",
        "functionRef": {"name": "function-go-templating"},
        "input": {
            "apiVersion": "gotemplating.fn.crossplane.io/v1beta1",
            "kind": "GoTemplate",
            "source": "Inline",
            "inline": {"template": yaml.safe_dump(database)},
        },
    }
    assert "whose login works" in run(simulate, file(style, STYLES[style]), write(tmp_path, composition), functions)

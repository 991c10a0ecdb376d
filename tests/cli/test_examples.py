"""One render of each example shows a database, and with its observed.yaml the converged result."""

import base64
from pathlib import Path

import pytest
from click.testing import CliRunner

from function import backends, manifests
from function.cli.render import render
from tests.support.examples import is_claim_only
from tests.support.tools import REPOSITORY


def rendered(backend, *flags):
    files = [str(REPOSITORY / "example" / backend / f"{name}.yaml") for name in ("xr", "composition", "functions")]
    result = CliRunner().invoke(render, [*files, *flags])
    assert (result.exit_code, result.stderr) == (0, "")
    xr, *composed = (document.body for document in manifests.parse(result.stdout_bytes, Path("output")))
    return xr, {each["metadata"]["annotations"]["crossplane.io/composition-resource-name"]: each for each in composed}


@pytest.mark.parametrize("backend", backends.NAMES)
def test_the_first_pass(backend):
    xr, composed = rendered(backend)

    assert "password" in xr["status"]["connection"]["missing"]
    assert "connection-db-conn" not in composed
    # That operator would start with a password of its own, so it waits for ours.
    assert ("server" in composed) == (backend != "zalando")


@pytest.mark.parametrize("backend", backends.NAMES)
def test_the_converged_result(backend):
    path = REPOSITORY / "example" / backend / "observed.yaml"

    xr, composed = rendered(backend, "--observed-resources", str(path))

    assert {each["status"] for each in xr["status"]["conditions"]} == {"True"}
    assert xr["status"]["connection"]["missing"] == []
    assert sorted(each["metadata"]["name"] for each in composed.values()) == sorted(
        document.body["metadata"]["name"] for document in manifests.load(path)
    )
    if not is_claim_only(backend):
        assert base64.b64decode(composed["connection-db-conn"]["data"]["password"]).startswith(b"NotASecret")

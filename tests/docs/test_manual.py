"""The manual's commands run and print what it shows, its manifests are valid, and its links lead somewhere."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from function import manifests
from function.api.spec import DatabaseSpec
from function.cli.scenario import read_events
from function.cli.validate import validate
from function.sandbox.objects import merge_patch
from tests.support import examples
from tests.support.kubernetes import provider_crds
from tests.support.manual import PAGES, block, blocks_of
from tests.support.tools import REPOSITORY

SPEC_FIELDS = {field.alias for field in DatabaseSpec.model_fields.values()}
EVERYTHING_ALLOWED = {
    "access": [
        {"namespaces": ["*"], "allow": ["restore", "adopt"], "databases": ["*/*"], "servers": ["legacy-orders"]}
    ],
    "limits": {"secretAnnotations": ["*"]},
}
# These pages show parts of other things than XRs and Settings, and have test files of their own.
OWN_TESTS = ("existing-compositions.md", "install.md", "operations.md")


def blocks(*languages):
    for page in PAGES:
        for number, (language, text) in enumerate(blocks_of(page)):
            if language in languages:
                yield pytest.param(page, text, id=f"{page.stem}-{number}")


def commands(text):
    prompted = text.startswith("$ ")
    lines = [line.removeprefix("$ ") for line in text.splitlines() if line.startswith("$ ") or not prompted]
    return [
        shlex.split(line, comments=True) for line in lines if line.startswith(("cd ", "function-database ", "python3 "))
    ]


@pytest.mark.parametrize(("page", "text"), [each for each in blocks("console", "sh") if commands(each.values[1])])
def test_a_command_prints_what_the_page_shows(page, text, tmp_path):
    for folder in ("example", "package"):
        if f"{folder}/" in text or "package/" in text:
            shutil.copytree(REPOSITORY / folder, tmp_path / folder)
    folder, output = tmp_path, ""
    for program, *arguments in commands(text):
        if program == "cd":
            folder /= arguments[0]
            continue
        launcher = [sys.executable] if program == "python3" else [sys.executable, "-m", "function"]
        done = subprocess.run([*launcher, *arguments], cwd=folder, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stdout + done.stderr
        output += done.stdout

    shown = [line for line in text.splitlines() if text.startswith("$ ") and line.strip(". ") and line[0] != "$"]
    assert [line for line in shown if line not in output.splitlines()] == []


@pytest.mark.parametrize(("page", "text"), [each for each in blocks("yaml") if each.values[0].name not in OWN_TESTS])
def test_a_manifest_or_a_part_of_one_is_valid(page, text, tmp_path):
    if not re.search("^[a-z]", text, re.MULTILINE):
        assert (REPOSITORY / re.search(r"\$schema=(\S+)", text)[1]).is_file()
        return
    [written] = (document.body for document in manifests.parse(text.encode(), page))
    if "events" in written:
        (tmp_path / "events.yaml").write_text(text)
        assert read_events(tmp_path / "events.yaml")
        return

    backend = page.stem if page.parent == REPOSITORY / "docs/backends" else "aws-rds"
    xr, composition = (
        examples.xr(backend, name="orders" if "kind" in written else "copy"),
        examples.composition(backend, settings=EVERYTHING_ALLOWED),
    )
    if "kind" in written:
        objects = {each["kind"]: each for each in (xr, composition, written)}.values()
    elif "spec" in written or written.keys() <= SPEC_FIELDS:
        objects = merge_patch(xr, {"spec": written.get("spec", written)}), composition
    else:
        if "subnetGroupName" in text:  # It stands in place of the example's network.
            written["aws"] |= dict.fromkeys(("vpcId", "subnetIds", "allowedCIDRs"))
        objects = xr, examples.composition(backend, settings=written)
    (tmp_path / "all.yaml").write_text(manifests.dump(list(objects)))

    result = CliRunner().invoke(validate, [str(tmp_path / "all.yaml")])
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    ("page", "text"),
    [each for each in blocks("yaml") if re.search(r"^kind: (?!SQL)\w+\nmetadata", each.values[1], re.MULTILINE)],
)
def test_a_whole_manifest_passes_the_api_server(page, text, kubernetes):
    [written] = (document.body for document in manifests.parse(text.encode(), page))
    kubernetes.install_crds(
        [crd for crd in provider_crds("crossplane") if crd["spec"]["names"]["kind"] == written["kind"]]
    )
    kubernetes.kube.apply({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": examples.NAMESPACE}})

    assert kubernetes.kube.dry_run(written)["kind"] == written["kind"]


def test_validate_reports_as_its_page_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    xr = (REPOSITORY / "example/aws-rds/xr.yaml").read_text()
    Path("xr.yaml").write_text(xr.replace("size: small", "size: smal"))
    Path("app.yaml").write_text(block("app-teams.md", "kind: Pod").replace("key: uri", "key: hostname"))

    result = CliRunner().invoke(validate, ["xr.yaml", "app.yaml", str(REPOSITORY / "example/aws-rds/composition.yaml")])

    assert result.output == block("validate.md", "2 findings")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    broken = []
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE) if anchor and path.exists() else []
        anchors = {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}
        if not path.exists() or (anchor and anchor not in anchors):
            broken.append(f"{target}#{anchor}")
    assert broken == []

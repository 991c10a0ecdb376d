"""The `init` command: writes a working set of manifests from the examples that ship with the package."""

import re
import shlex
from pathlib import Path

import click

import function
from function import backends, manifests
from function.api import API_VERSION, GROUP, VERSION
from function.sandbox.kube import Object
from function.sandbox.objects import dig
from function.schemas import xrds

_PACKAGE = Path(function.__file__).parent
# A wheel carries the examples and schemas inside the package; a checkout has them beside it.
_SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent
_EDITOR_SCHEMAS = {"xr.yaml": "sqldatabase", "claim.yaml": "sqldatabase", "composition.yaml": "composition"}
# Only a back end whose provider needs special installation steps has these files.
_PROVIDER_FILES = ("provider.yaml", "provider-config.yaml")
_XR_VERSIONS = (("apiVersion",), ("spec", "claimRef", "apiVersion"), ("spec", "compositeTypeRef", "apiVersion"))
_GROUP = re.compile(r"[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)+")
_MAX_GROUP = 200
_DEFAULT_NOTE = (
    "# An XR that selects no Composition gets spec.defaultCompositionRef. Without it, Crossplane picks at random.\n"
)


def _api_group(ctx: click.Context, param: click.Parameter, group: str) -> str:
    if len(group) > _MAX_GROUP or not _GROUP.fullmatch(group):
        raise click.BadParameter("must be a lower-case domain name with no version, such as platform.example.com")
    if f".{group}".endswith((".k8s.io", ".kubernetes.io")):
        raise click.BadParameter("belongs to Kubernetes; use a domain of your own")
    return group


@click.command()
@click.argument("backend", type=click.Choice(backends.NAMES))
@click.option("--group", default=GROUP, show_default=True, callback=_api_group, help="The XR's API group.")
@click.option(
    "--dir",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=".",
    help="Where to write, instead of the current folder.",
)
def init(*, backend: str, group: str, folder: Path) -> None:
    """Write an XRD, a Composition, the Function, RBAC and a sample XR for a back end. Overwrites nothing."""
    files = _files(backend, group)
    if taken := [name for name in files if (folder / name).exists() or (folder / name).is_symlink()]:
        message = f"nothing was written, because {folder.absolute()} already has {', '.join(taken)}"
        raise click.ClickException(f"{message}; choose another folder with --dir")
    try:
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with (folder / name).open("x", encoding="utf-8") as file:
                file.write(text)
    except OSError as error:
        message = f"cannot write {error.filename} ({error.strerror}); choose another folder with --dir"
        raise click.ClickException(message) from None
    click.echo(_next_steps(files, folder))


def _files(backend: str, group: str) -> dict[str, str]:
    example = _SHIPPED / "example" / backend
    (composition,) = manifests.load(example / "composition.yaml")
    is_legacy = composition.body["spec"]["compositeTypeRef"]["kind"] == xrds.LEGACY_KIND
    xrd = xrds.legacy(group) if is_legacy else xrds.namespaced(group)
    xrd["spec"]["defaultCompositionRef"] = {"name": composition.body["metadata"]["name"]}
    for_crossplane = (example / "rbac.yaml", example.with_name("push-secret") / "rbac.yaml")
    files = {
        "xrd.yaml": _DEFAULT_NOTE + manifests.dump([xrd]),
        "functions.yaml": _read(example / "functions.yaml"),
        "rbac.yaml": "---\n".join([_team_role(xrd), *(_read(path) for path in for_crossplane if path.exists())]),
    }
    files |= {name: _read(example / name) for name in _PROVIDER_FILES if (example / name).exists()}
    for name, schema in _EDITOR_SCHEMAS.items():
        if (example / name).exists():
            files[name] = f"# yaml-language-server: $schema=schemas/{schema}.json\n{_regrouped(example / name, group)}"
    return files | {f"schemas/{path.name}": _read(path) for path in sorted((_SHIPPED / "schemas").glob("*.json"))}


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _regrouped(path: Path, group: str) -> str:
    """Move the XR to another group, keeping the file's comments. The function's input keeps our group."""
    lines = _read(path).splitlines(keepends=True)
    for document in manifests.load(path):
        for field in _XR_VERSIONS:
            if dig(document.body, *field) == API_VERSION:
                index = document.line_of(field) - 1
                lines[index] = lines[index].replace(API_VERSION, f"{group}/{VERSION}", 1)
    return "".join(lines)


def _team_role(xrd: Object) -> str:
    group, plural = xrd["spec"]["group"], xrd["spec"].get("claimNames", xrd["spec"]["names"])["plural"]
    verbs = ["get", "list", "watch", "create", "update", "patch", "delete"]
    role = {
        "apiVersion": "rbac.authorization.k8s.io/v1",
        "kind": "ClusterRole",
        "metadata": {"name": f"{plural}.{group}:edit"},
        "rules": [{"apiGroups": [group], "resources": [plural], "verbs": verbs}],
    }
    return f"# Lets an app team create databases. Bind it in the team's namespace.\n{manifests.dump([role])}"


def _provider_steps(folder: Path) -> str:
    package, config = (shlex.quote(str(folder / name)) for name in _PROVIDER_FILES)
    name = manifests.load(folder / _PROVIDER_FILES[0])[-1].body["metadata"]["name"]
    return f"""
Only one release of the provider works. Follow the comments in {" and ".join(_PROVIDER_FILES)}, then install it:
  kubectl apply -f {package}
  kubectl wait --for=condition=Healthy --timeout=5m providers.pkg.crossplane.io/{name}
  kubectl apply -f {config}
"""


def _next_steps(files: dict[str, str], folder: Path) -> str:
    def at(name: str) -> str:
        return shlex.quote(str(folder / name))

    sample = "claim.yaml" if "claim.yaml" in files else "xr.yaml"
    namespace = manifests.load(folder / sample)[0].body["metadata"]["namespace"]
    return f"""\
Wrote {", ".join(name for name in files if "/" not in name)} and, for editors, schemas/.

Try it here, with no cluster:
  function-database simulate {at(sample)} {at("composition.yaml")}
  function-database validate {at(sample)} {at("composition.yaml")}
{_provider_steps(folder) if "provider.yaml" in files else ""}
Put your own installation name and network in composition.yaml, and the function's package in functions.yaml.
Then, on Crossplane v2 with the back end's provider or operator installed:
  kubectl apply -f {at("xrd.yaml")} -f {at("functions.yaml")} -f {at("rbac.yaml")} -f {at("composition.yaml")}
  kubectl wait --for=condition=Established -f {at("xrd.yaml")}
  kubectl create namespace {namespace}
  kubectl apply -f {at(sample)}"""

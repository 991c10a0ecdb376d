"""Reads the files that are about to be applied."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from function import manifests
from function.api import GROUP
from function.api.problems import suggestion
from function.cli import inputs
from function.cli.fleet.compositions import CROSSPLANE
from function.cli.fleet.databases import XRD, Fleet
from function.cli.live import group_of
from function.sandbox.cluster import Cluster
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import describe, dig, merge_patch

_SUFFIXES = (".yaml", ".yml", ".json")
_CROSSPLANES = (
    *("Composition", "CompositionRevision", XRD, "EnvironmentConfig", "Usage"),
    *("ManagedResourceDefinition", "ManagedResourceActivationPolicy"),
)
_PLATFORMS = ("Composition", XRD, "EnvironmentConfig", "ConfigMap")


def read(paths: Iterable[Path]) -> list[Object]:
    """Read files, and folders recursively. Kustomization files are skipped, because they have no metadata.name."""
    files = [file for path in paths for file in (_files_below(path) if path.is_dir() else [path])]
    with inputs.reported():
        documents = inputs.checked([document for file in files for document in manifests.load(file)])
        for document in documents:
            _check(document)
    found = [inputs.without_nulls(document.body) for document in documents]
    seen: dict[Ref, Object] = {}
    for each in found:
        if seen.setdefault(Ref.to(each), each) != each:
            raise click.ClickException(f"{describe(Ref.to(each))} is given twice with different contents; remove one")
    return list(seen.values())


def _check(document: manifests.Document) -> None:
    """Reject a misspelt kind or an illegal name, which would otherwise be ignored like any unrelated object."""
    group, kind = group_of(document.body["apiVersion"]), document.body["kind"]
    if group not in (GROUP, CROSSPLANE):
        return
    inputs.check(document, inputs.LegallyNamed)
    if group == CROSSPLANE and kind not in _CROSSPLANES:
        message = f"kind: {CROSSPLANE} has no {kind}; {suggestion(kind, _CROSSPLANES)}"
        raise manifests.ManifestError(document.path, document.line_of(["kind"]), message)


def reaches_every_namespace(objects: Iterable[Object]) -> bool:
    return any(each["kind"] in _PLATFORMS or not each["metadata"].get("namespace") for each in objects)


class Given:
    def __init__(self, objects: Sequence[Object], fleet: Fleet, namespaces: Sequence[str]) -> None:
        self.is_empty = not objects
        self.databases: dict[Ref, Object] = {}
        """The XRs and claims, keyed by a reference without the API version."""
        self.composite_kinds: dict[str, str] = {}
        """Maps each kind of claim to the kind of its XR."""
        self.environment_configs = {Ref.to(each).name: each for each in objects if each["kind"] == "EnvironmentConfig"}
        self._xrds = [each for each in objects if each["kind"] == XRD]
        served = {(group_of(api_version), kind) for api_version, kind in fleet.kinds()}
        store = Cluster()
        for each in objects:
            ref, xrd = Ref.to(each), fleet.xrd(each["apiVersion"], each["kind"])
            guess = f"X{ref.kind.removesuffix('Claim')}" if ref.kind.endswith("Claim") else ref.kind
            composite = dig(xrd, "spec", "names", "kind") or guess
            if (group_of(ref.api_version), composite) in served:
                self.composite_kinds[ref.kind] = composite
                placed = _placed(each, namespaces, needed=composite != ref.kind or _is_namespaced(ref.kind, xrd))
                self.databases[unversioned(Ref.to(placed))] = placed
            elif group_of(ref.api_version) == GROUP:
                raise click.ClickException(f"{describe(ref)}: {GROUP} has no such kind; use SQLDatabase")
            elif ref.kind in ("Secret", "ConfigMap"):
                with inputs.reported():
                    store.load(_placed(each, namespaces, needed=False))
        self.objects = store.objects()
        """Secrets and ConfigMaps, as an API server would store them."""

    def has_xrd_of(self, xr: Object) -> bool:
        defined = ((dig(each, "spec", "group"), dig(each, "spec", "names", "kind")) for each in self._xrds)
        return (group_of(xr["apiVersion"]), xr["kind"]) in defined


def unversioned(ref: Ref) -> Ref:
    return ref._replace(api_version=group_of(ref.api_version))


def _is_namespaced(kind: str, xrd: Object | None) -> bool:
    if xrd is None:
        return not kind.startswith("X")
    return bool(xrd["spec"].get("scope", "Namespaced" if xrd["apiVersion"].endswith("/v2") else "") == "Namespaced")


def _placed(obj: Object, namespaces: Sequence[str], *, needed: bool) -> Object:
    if obj["metadata"].get("namespace") or not (needed or obj["apiVersion"] == "v1"):
        return obj
    if len(namespaces) == 1:
        placed: Object = merge_patch(obj, {"metadata": {"namespace": namespaces[0]}})
        return placed
    if needed:
        raise click.ClickException(
            f"{describe(Ref.to(obj))} has no metadata.namespace; add it, or give one --namespace"
        )
    return obj


def _files_below(folder: Path) -> list[Path]:
    named = (each for each in sorted(folder.rglob("*")) if each.suffix.lower() in _SUFFIXES and each.is_file())
    shown = (each for each in named if not any(part.startswith(".") for part in each.relative_to(folder).parts))
    return [each for each in shown if each.stem.lower() != "kustomization"] or [folder]

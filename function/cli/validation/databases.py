"""Recognises XRs and claims, under any group, and checks them without composing anything."""

from collections.abc import Iterator, Sequence
from enum import Enum
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from function.api import API_VERSION, GROUP, VERSION
from function.api.base import Model
from function.api.problems import Problem, suggestion
from function.api.scalars import Label, ObjectName
from function.api.spec import CROSSPLANE_FIELDS, DatabaseSpec, SecretName
from function.backend_api.names import PAUSED
from function.cli import inputs
from function.cli.validation import selection, shapes
from function.cli.validation.compositions import Composition
from function.cli.validation.report import Place, Report
from function.manifests import Document
from function.sandbox.kube import Object
from function.sandbox.objects import dig
from function.schemas import xrds

SECRET_REF = "writeConnectionSecretToRef"


class Style(Enum):
    """Each value is what Crossplane adds to the spec."""

    NAMESPACED = frozenset({"crossplane"})
    LEGACY = CROSSPLANE_FIELDS - {"crossplane", "compositeDeletePolicy", "resourceRef"}
    CLAIM = CROSSPLANE_FIELDS - {"crossplane", "claimRef", "resourceRefs"}


_STYLES = {xrds.NAMESPACED_KIND: Style.NAMESPACED, xrds.LEGACY_KIND: Style.LEGACY, xrds.CLAIM_KIND: Style.CLAIM}
_OWN_FIELDS = frozenset(field.alias for field in DatabaseSpec.model_fields.values())


class _Metadata(Model):
    name: Annotated[ObjectName, Field(max_length=63)]
    namespace: Label | None = None
    labels: dict[str, str] | None = None
    annotations: dict[str, str] | None = None
    finalizers: list[str] | None = None
    generate_name: Any = None
    generation: Any = None
    uid: Any = None
    resource_version: Any = None
    creation_timestamp: Any = None
    deletion_timestamp: Any = None
    deletion_grace_period_seconds: Any = None
    managed_fields: Any = None
    owner_references: Any = None


class _Outline(Model):
    api_version: str
    kind: str
    metadata: _Metadata
    spec: dict[str, Any]
    status: Any = None


class _NamespacedSecretName(SecretName):
    namespace: Label


class Database(NamedTuple):
    """An XR or a claim."""

    document: Document
    style: Style
    xrd: Object | None
    compositions: list[Composition]
    """The Compositions that Crossplane could select for it."""


def recognise(
    document: Document, compositions: Sequence[Composition], definitions: Sequence[Object], report: Report
) -> Database | None:
    api_version, kind = document.body["apiVersion"], document.body["kind"]
    group, _, version = api_version.rpartition("/")
    xrd, serving = _serving(document, compositions, definitions)
    if serving and not any(each.settings for each in serving):
        return None
    if not serving:
        if group == GROUP and kind not in _STYLES and xrd is None:
            report.add(
                Place(document), [Problem("kind", f"is not a kind of this function; {suggestion(kind, _STYLES)}")]
            )
        # Other projects have a kind SQLDatabase too.
        could_be_ours = version == VERSION or dig(document.body, "spec", "engine")
        looks_ours = group == GROUP or (could_be_ours and not dig(document.body, "spec", "forProvider"))
        if kind not in _STYLES or not looks_ours:
            return None
        offered = [each.composite_type[0] for each in compositions if _serves(each, each.composite_type[0], kind, xrd)]
        if offered or (group == GROUP and version != VERSION):
            wanted = offered[0] if offered else API_VERSION
            report.add(Place(document), [Problem("apiVersion", f"no Composition has this apiVersion; use {wanted}")])
    selected = [each for each in _selected(document, serving, xrd) if each.settings]
    return Database(document, _style(document.body, serving, xrd), xrd, selected)


def served(document: Document, compositions: Sequence[Composition], definitions: Sequence[Object]) -> Database | None:
    """Return an XR or claim of any schema, with the Compositions that Crossplane could select, whatever they run."""
    xrd, serving = _serving(document, compositions, definitions)
    if not serving:
        return None
    return Database(document, _style(document.body, serving, xrd), xrd, _selected(document, serving, xrd))


def check_selection(
    document: Document, compositions: Sequence[Composition], definitions: Sequence[Object], report: Report
) -> None:
    xrd, serving = _serving(document, compositions, definitions)
    if serving:
        possible = selection.candidates(document.body, serving, xrd)
        is_v2 = _style(document.body, serving, xrd) is Style.NAMESPACED
        report.warn(Place(document), selection.by_chance(document.body, possible, xrd, is_v2=is_v2))


def _serving(
    document: Document, compositions: Sequence[Composition], definitions: Sequence[Object]
) -> tuple[Object | None, list[Composition]]:
    api_version, kind = document.body["apiVersion"], document.body["kind"]
    group = api_version.rpartition("/")[0]
    xrd = next((each for each in definitions if each["spec"]["group"] == group and kind in _kinds(each)), None)
    return xrd, [each for each in compositions if _serves(each, api_version, kind, xrd)]


def as_new(database: Database) -> Object:
    """Return the object as it is first applied. Its Composition has been chosen already."""
    body = inputs.without_nulls(database.document.body)
    metadata = {name: value for name, value in body["metadata"].items() if name in ("name", "labels", "annotations")}
    metadata.get("annotations", {}).pop(PAUSED, None)
    if database.style is not Style.LEGACY:
        metadata["namespace"] = body["metadata"].get("namespace", "default")
    machinery = database.style.value - {"claimRef"}
    spec = {name: value for name, value in body.get("spec", {}).items() if name not in machinery}
    return {"apiVersion": body["apiVersion"], "kind": body["kind"], "metadata": metadata, "spec": spec}


def check(database: Database, report: Report) -> DatabaseSpec | None:
    """Return the spec, if the whole object is well formed."""
    document, style = database.document, database.style
    report.checked["claim" if style is Style.CLAIM else "XR"] += 1
    outline = shapes.parsed(_Outline, document.body, "", document, report)
    written = inputs.without_nulls(document.body.get("spec"))
    if not isinstance(written, dict):
        return None
    misplaced = list(_misplaced(written, style))
    report.add(Place(document), misplaced)
    others = {*CROSSPLANE_FIELDS, *_added_fields(database)}
    if style is Style.LEGACY and SECRET_REF in written:
        others.add(SECRET_REF)
        if not shapes.parsed(_NamespacedSecretName, written[SECRET_REF], f"spec.{SECRET_REF}", document, report):
            outline = None
    own = {name: value for name, value in written.items() if name not in others}
    spec = shapes.parsed(DatabaseSpec, own, "spec", document, report)
    return spec if outline and not misplaced else None


def _kinds(xrd: Object) -> tuple[Any, Any]:
    return dig(xrd, "spec", "names", "kind"), dig(xrd, "spec", "claimNames", "kind")


def _serves(composition: Composition, api_version: str, kind: str, xrd: Object | None) -> bool:
    wanted_version, wanted = composition.composite_type
    claims = [f"{wanted.removeprefix('X')}Claim", f"{wanted}Claim"] if wanted != xrds.NAMESPACED_KIND else []
    return wanted_version == api_version and (wanted == _kinds(xrd)[0] if xrd else kind in (wanted, *claims))


def _style(obj: Object, serving: Sequence[Composition], xrd: Object | None) -> Style:
    if xrd:
        scope = xrd["spec"].get("scope", "LegacyCluster" if xrd["apiVersion"].endswith("/v1") else "Namespaced")
        if scope != "LegacyCluster":
            return Style.NAMESPACED
        return Style.LEGACY if obj["kind"] == _kinds(xrd)[0] else Style.CLAIM
    if obj["kind"] in _STYLES:
        return _STYLES[obj["kind"]]
    if obj["kind"] != serving[0].composite_type[1]:
        return Style.CLAIM
    private = dig(serving[0].document.body, "spec", "writeConnectionSecretsToNamespace")
    is_legacy = private or dig(obj, "spec", SECRET_REF, "namespace")
    return Style.LEGACY if is_legacy and not dig(obj, "metadata", "namespace") else Style.NAMESPACED


def _selected(document: Document, serving: Sequence[Composition], xrd: Object | None) -> list[Composition]:
    serving = selection.candidates(document.body, serving, xrd)
    if not selection.labels(document.body) and (default := dig(xrd, "spec", "defaultCompositionRef", "name")):
        # An empty selector gets a warning. The other Compositions that it matches add no findings.
        serving = [each for each in serving if each.name == default] or serving
    beside = [each for each in serving if each.document.path.parent == document.path.parent]
    return list(beside or serving)


def _added_fields(database: Database) -> set[str]:
    """Name the spec fields that the platform added for its other steps."""
    listed = [dig(each.step, "input", "extraSpecFields") for each in database.compositions]
    added = {str(name) for names in listed if isinstance(names, list) for name in names}
    for version in dig(database.xrd, "spec", "versions") or ():
        defined = dig(version, "schema", "openAPIV3Schema", "properties", "spec", "properties")
        added |= defined.keys() - _OWN_FIELDS if isinstance(defined, dict) else set()
    return added


def _misplaced(spec: Object, style: Style) -> Iterator[Problem]:
    for name in sorted(spec.keys() & CROSSPLANE_FIELDS - style.value):
        if style is Style.NAMESPACED and name.startswith("composition"):
            fix = f"move it to spec.crossplane.{name}"
        else:
            fix = "move its fields up into spec" if name == "crossplane" else "remove it"
        yield Problem(f"spec.{name}", f"is not a field of this kind; {fix}")

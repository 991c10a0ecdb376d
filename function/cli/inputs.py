"""Reads the files that `render` and `simulate` take, and rejects what an API server would reject."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, NamedTuple

import click
from pydantic import ConfigDict, Field, model_validator

from function import manifests
from function.api import problems
from function.api.base import Model
from function.api.scalars import ObjectName
from function.sandbox.cluster import ApiError
from function.sandbox.kube import Object
from function.sandbox.pipeline import ReconcileError
from function.sandbox.simulation import SimulationError

FILE = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
FILE_OR_FOLDER = click.Path(exists=True, allow_dash=True, path_type=Path)


required_resources_option = click.option(
    "--required-resources",
    "--extra-resources",
    "-e",
    type=FILE_OR_FOLDER,
    multiple=True,
    help="Other objects that exist, such as Secrets and CRDs. Repeatable.",
)


def pipeline_arguments(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the arguments XR COMPOSITION [FUNCTIONS]."""
    command = click.argument("functions", type=FILE_OR_FOLDER, required=False)(command)
    return click.argument("xr", type=FILE)(click.argument("composition", type=FILE)(command))


class _Partial(Model):
    """Only the fields that the sandbox reads."""

    model_config = ConfigDict(extra="ignore")


class _Metadata(_Partial):
    name: str | None = None
    generate_name: str | None = None
    namespace: str | None = None
    uid: str | None = None
    generation: int = 1
    labels: dict[str, str] | None = None
    annotations: dict[str, str] | None = None
    finalizers: list[str] | None = None
    owner_references: list[dict[str, str | bool]] | None = None


class _NamedMetadata(_Metadata):
    name: str = Field(min_length=1)


class Kind(_Partial):
    api_version: str
    kind: str


class Desired(Kind):
    """An object that Crossplane may still have to name."""

    metadata: _Metadata = Field(default_factory=_Metadata)
    spec: dict[str, Any] | None = None
    status: dict[str, Any] | None = None


class Named(Desired):
    metadata: _NamedMetadata


class _CompositeMetadata(_Partial):
    name: ObjectName


class LegallyNamed(_Partial):
    metadata: _CompositeMetadata


class _Name(_Partial):
    name: str


class _SecretName(_Name):
    namespace: str


class _Credential(_Name):
    secret_ref: _SecretName | None = None


class _Requirement(Kind):
    requirement_name: str
    name: str | None = None
    namespace: str | None = None
    match_labels: dict[str, str] | None = None


class _Requirements(_Partial):
    required_resources: list[_Requirement] | None = None
    required_schemas: list[_Requirement] | None = None


class _Step(_Partial):
    step: str
    function_ref: _Name
    input: dict[str, Any] | None = None
    credentials: list[_Credential] | None = None
    requirements: _Requirements | None = None


class _CompositionSpec(_Partial):
    composite_type_ref: Kind
    mode: Literal["Pipeline"] = "Pipeline"
    pipeline: list[_Step] = Field(min_length=1)
    write_connection_secrets_to_namespace: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _is_a_pipeline(cls, spec: Any) -> Any:
        if isinstance(spec, dict) and (
            spec.get("mode") == "Resources" or ("resources" in spec and "pipeline" not in spec)
        ):
            raise ValueError(
                "is in Resources mode, which runs no function and which Crossplane v2 has removed; convert it with "
                "`crossplane beta convert pipeline-composition` of Crossplane v1.20"
            )
        return spec


class _Composition(_Partial):
    api_version: Literal["apiextensions.crossplane.io/v1"]
    metadata: _NamedMetadata
    spec: _CompositionSpec


class _DefinedNames(_Partial):
    kind: str


class _DefinitionSpec(_Partial):
    group: str
    names: _DefinedNames | None = None
    claim_names: _DefinedNames | None = None
    versions: list[dict[str, Any]] | None = None
    connection_secret_keys: list[str] | None = None


class _Definition(Named):
    spec: _DefinitionSpec  # type: ignore[assignment]  # The same JSON, with a stricter model.


_SHAPES: dict[str, type[Model]] = {
    "Composition": _Composition,
    "CompositeResourceDefinition": _Definition,
    "CustomResourceDefinition": _Definition,
}


class Subject(NamedTuple):
    xr: Object
    """The XR or claim."""
    composition: Object
    others: list[Object]
    """The other objects in both files."""


@contextmanager
def reported() -> Iterator[None]:
    """Turn the errors that bad input causes into a message and exit code 1."""
    try:
        yield
    except (manifests.ManifestError, ApiError, ReconcileError, SimulationError) as error:
        raise click.ClickException(str(error)) from None


def subject(xr_path: Path, composition_path: Path) -> Subject:
    """Read the first Composition, and the first XR or claim that it serves."""
    in_xr_file = _documents([xr_path], Named)
    beside_xr, beside_composition = [document.body for document in in_xr_file], objects([composition_path])
    composition = next((obj for obj in beside_composition if obj["kind"] == "Composition"), None)
    if composition is None:
        raise manifests.ManifestError(
            composition_path, None, "contains no Composition: give the XR's file first, then the Composition's"
        )
    wanted = composition["spec"]["compositeTypeRef"]
    xr = next((obj for obj in beside_xr if obj["apiVersion"] == wanted["apiVersion"]), None)
    if xr is None:
        found = ", ".join(f"{obj['kind']} ({obj['apiVersion']})" for obj in beside_xr[:3]) or "nothing"
        message = f"contains {found}, but the Composition is for {wanted['kind']} ({wanted['apiVersion']})"
        raise manifests.ManifestError(xr_path, None, message)
    check(next(document for document in in_xr_file if document.body is xr), LegallyNamed)
    others = [obj for obj in (*beside_xr, *beside_composition) if obj is not xr and obj is not composition]
    return Subject(without_nulls(xr), composition, others)


def objects(paths: Iterable[Path | None], shape: type[Model] = Named) -> list[Object]:
    """Read the objects of every file or folder that was given."""
    return [document.body for document in _documents(paths, shape)]


def no_crd(path: Path) -> manifests.ManifestError:
    message = "contains no CustomResourceDefinition: give --crds the output of kubectl get crds -o yaml"
    return manifests.ManifestError(
        path, None, f"{message}, or the folder that directly contains the CRDs (subfolders are not read)"
    )


def _documents(paths: Iterable[Path | None], shape: type[Model]) -> list[manifests.Document]:
    return checked([document for path in paths if path for document in manifests.load(path)], shape)


def checked(documents: list[manifests.Document], shape: type[Model] = Named) -> list[manifests.Document]:
    for document in documents:
        check(replace(document, body=without_nulls(document.body)), shape_of(document.body, shape))
    return documents


def without_nulls(value: Any) -> Any:
    """Drop the fields that have no value, as an API server does."""
    if isinstance(value, dict):
        return {key: without_nulls(item) for key, item in value.items() if item is not None}
    return [without_nulls(item) for item in value] if isinstance(value, list) else value


def shape_of(obj: Object, default: type[Model] = Named) -> type[Model]:
    return _SHAPES.get(str(obj.get("kind")), default)


def check(document: manifests.Document, shape: type[problems.M]) -> problems.M:
    """Validate a document, naming the line of its first problem."""
    try:
        return problems.parse(shape, document.body, "")
    except problems.InvalidError as error:
        field, message = error.problems[0]
        steps = [int(step) if step.isdecimal() else step for step in re.findall(r"[^.\[\]]+", field)]
        text = f"{field.removeprefix('.')}: {message}"
        raise manifests.ManifestError(document.path, document.line_of(steps), text) from None

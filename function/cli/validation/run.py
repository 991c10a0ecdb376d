"""One run of `validate`, top to bottom."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from function import manifests
from function.api import API_VERSION
from function.api.problems import Problem
from function.api.spec import DatabaseSpec
from function.cli import inputs
from function.cli.live import exports
from function.cli.validation import (
    composing,
    compositions,
    databases,
    key_filter,
    published,
    publishing,
    shapes,
    workloads,
)
from function.cli.validation.crds import Crds
from function.cli.validation.databases import Database
from function.cli.validation.report import Place, Report
from function.manifests import Document
from function.sandbox.definitions import without_descriptions
from function.sandbox.kube import Object
from function.sandbox.objects import dig
from function.sandbox.simulation import Simulation


def check(paths: Sequence[Path], crd_paths: Sequence[Path], report: Report, others: publishing.OtherSteps) -> None:
    documents = list(_documents(paths, report))
    bodies = [document.body for document in (*documents, *_crds(crd_paths, report))]
    existing = [
        without_descriptions(obj) if obj["kind"] == composing.CRD else obj for obj in bodies if composing.can_exist(obj)
    ]
    xrds = [obj for obj in existing if obj["kind"] == "CompositeResourceDefinition"]
    crds = Crds([obj for obj in existing if obj["kind"] == composing.CRD])
    context = compositions.context_of(documents)
    environments = [obj for obj in bodies if obj["kind"] == "EnvironmentConfig" and dig(obj, "metadata", "name")]
    recipes = [compositions.check(each, context, report) for each in documents if each.body["kind"] == "Composition"]
    key_filter.check(documents, recipes, report)
    for recipe in recipes:
        publishing.check_composition(recipe, xrds, others, report)

    secrets: list[published.Published] = []
    for document in documents:
        if document.body["apiVersion"] == API_VERSION and document.body["kind"] in ("Settings", "Publish"):
            report.checked["input"] += 1
            compositions.check_input(document.body, Place(document), context, report)
        elif (database := databases.recognise(document, recipes, xrds, report)) and (
            spec := databases.check(database, report)
        ):
            report.add(Place(document), published.problems(database, spec))
            worlds = list(_composed(database, spec, existing, context, crds, report))
            secrets += published.secrets(database, spec, worlds)
        databases.check_selection(document, recipes, xrds, report)
        if theirs := publishing.recognise(document, recipes, xrds):
            given = [*existing, *environments, *(recipe.document.body for recipe in recipes)]
            secrets += publishing.check(theirs, given, others, report)
    for document in documents:
        workloads.check(document, secrets, report)


def _documents(
    paths: Sequence[Path], report: Report, load: Callable[[Path], list[Document]] = manifests.load
) -> Iterator[Document]:
    """Yield the objects that are well formed enough for further checks."""
    for path in dict.fromkeys(paths):
        try:
            loaded = load(path)
        except manifests.ManifestError as error:
            report.unreadable(error)
            continue
        if not loaded:
            report.unreadable(
                manifests.ManifestError(path, None, "contains no object: check the command that wrote it")
            )
        for document in loaded:
            kind = document.body.get("kind")
            shape = inputs.shape_of(document.body, inputs.Named if kind == "Secret" else inputs.Kind)
            if dig(document.body, "spec", "compositeTypeRef") and kind not in ("Composition", "CompositionRevision"):
                report.add(Place(document), [Problem("kind", "does not match the spec; did you mean Composition?")])
            elif shapes.parsed(shape, document.body, "", document, report):
                yield document


def _crds(paths: Sequence[Path], report: Report) -> Iterator[Document]:
    for path in paths:
        documents = list(_documents([path], report, exports.load))
        if documents and not any(each.body["kind"].endswith("ResourceDefinition") for each in documents):
            report.unreadable(inputs.no_crd(path))
        yield from documents


def _composed(
    database: Database, spec: DatabaseSpec, existing: Sequence[Object], context: Object, crds: Crds, report: Report
) -> Iterator[Simulation]:
    if not database.compositions:
        report.skip(database.document, "sizes, versions and features, because its Composition is not in the files")
    for composition in database.compositions:
        composed = composition.platform and composing.compose(database, spec, composition, existing, context, report)
        if composed:
            for key, resource in composed.resources:
                crds.check(key, resource, database.document, composition, report)
            yield composed.world

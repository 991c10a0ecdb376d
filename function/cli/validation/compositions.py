"""Checks the inputs of our function, in Compositions or on their own."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.api.problems import InvalidError, Problem, unknown_fields
from function.api.settings import SECTIONS, Settings
from function.cli import steps
from function.cli.validation.report import Place, Report
from function.core import publish
from function.core.platform import Platform
from function.manifests import Document
from function.sandbox.kube import Object
from function.sandbox.objects import dig, merge_patch
from function.wire import inputs

_ENVIRONMENT = "apiextensions.crossplane.io/environment"


class Composition(NamedTuple):
    document: Document
    settings: Place | None
    """Its Settings input. Without one, its XRs have a schema that is not ours."""
    platform: Platform | None
    """The parsed Settings, if they are valid."""
    publish: Place | None = None
    """Its Publish input."""

    @property
    def name(self) -> str:
        return str(self.document.body["metadata"]["name"])

    @property
    def composite_type(self) -> tuple[str, str]:
        wanted = self.document.body["spec"]["compositeTypeRef"]
        return wanted["apiVersion"], wanted["kind"]

    @property
    def step(self) -> Object:
        """The step that has the Settings, or else the Publish input."""
        place = self.settings or self.publish
        step: Object = self.document.body["spec"]["pipeline"][place and place.steps[2]]
        return step


def context_of(documents: Sequence[Document]) -> Object:
    """Return the context that function-environment-configs would make of all the EnvironmentConfigs given."""
    environment: Any = {}
    for document in documents:
        if document.body["kind"] == "EnvironmentConfig" and isinstance(data := document.body.get("data"), dict):
            environment = merge_patch(environment, data)
    return {_ENVIRONMENT: environment} if environment else {}


def check(document: Document, context: Object, report: Report) -> Composition:
    found = Composition(document, None, None)
    ours = [(index, step) for index, step in enumerate(document.body["spec"]["pipeline"]) if steps.is_ours(step)]
    report.checked["Composition"] += bool(ours)
    for index, step in ours:
        place = Place(document, ("spec", "pipeline", index, *(("input",) if "input" in step else ())))
        platform = check_input(step.get("input") or {}, place, context, report)
        if dig(step, "input", "kind") == "Settings":
            found = Composition(document, place, platform)
        elif dig(step, "input", "kind") == "Publish":
            found = found._replace(publish=place)
    return found


def check_input(written: Object, place: Place, context: Object, report: Report) -> Platform | None:
    """Read an input exactly as the function does."""
    if written.get("fromEnvironment") and written.get("kind") == "Settings" and not context:
        common = {name: value for name, value in written.items() if name not in SECTIONS}
        _add(report, place, unknown_fields(Settings, common, "Settings"))
        report.skip(place.document, "its Settings, which need the environment; add the EnvironmentConfigs")
        return None
    req = fnv1.RunFunctionRequest()
    req.input.update(written)
    req.context.update(context)
    try:
        read = inputs.read(req)
    except InvalidError as error:
        _add(report, place, error.problems)
        return None
    if isinstance(read, Platform):
        return read
    _add(report, place, publish.problems(read))
    return None


def _add(report: Report, place: Place, problems: Sequence[Problem]) -> None:
    if not place.steps:
        problems = [Problem(field.partition(".")[2], message) for field, message in problems]
    report.add(place, problems)

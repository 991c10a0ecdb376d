"""The `render` command: one reconcile, with the arguments, flags and output of `crossplane render`."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Any

import click
from pydantic import TypeAdapter, ValidationError

from function import manifests
from function.api import scalars
from function.api.status import Reason
from function.cli import inputs, offline, steps
from function.sandbox import rendering
from function.sandbox.composite import Reconciliation
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import describe, merge_patch
from function.sandbox.simulation import START
from function.sandbox.structs import from_struct

_OUTPUT_VERSION = "render.crossplane.io/v1beta1"
_REFUSALS = (Reason.INVALID_SPEC, Reason.INVALID_INPUT, Reason.UNSUPPORTED, Reason.UNKNOWN_FIELD, Reason.EDIT_HELD_BACK)


def _pairs(ctx: click.Context, param: click.Parameter, entries: tuple[str, ...]) -> dict[str, str]:
    parts = [entry.partition("=") for entry in entries]
    if not all(key and equals for key, equals, _ in parts):
        raise click.BadParameter(f"write it as {param.metavar}")
    return {key: value for key, _, value in parts}


def _seconds(ctx: click.Context, param: click.Parameter, duration: str) -> int:
    try:
        return scalars.seconds(TypeAdapter(scalars.Duration).validate_python(duration))
    except ValidationError:
        raise click.BadParameter("write a duration such as 30s or 1m") from None


@click.command()
@inputs.pipeline_arguments
@click.option("--observed-resources", "-o", type=inputs.FILE_OR_FOLDER, help="Composed resources that already exist.")
@inputs.required_resources_option
@click.option(
    "--required-schemas",
    "-s",
    type=inputs.FILE_OR_FOLDER,
    help="OpenAPI documents from `kubectl get --raw /openapi/v3/...`, or CRDs.",
)
@click.option("--function-credentials", type=inputs.FILE_OR_FOLDER, help="The Secrets that steps name as credentials.")
@steps.desired_resources_option
@click.option("--xrd", type=inputs.FILE, help="The XRD, which gives the XR's defaults and scope.")
@click.option(
    "--context-files", metavar="KEY=FILE", multiple=True, callback=_pairs, help="Context, from a JSON or YAML file."
)
@click.option(
    "--context-values", metavar="KEY=VALUE", multiple=True, callback=_pairs, help="Context, as JSON or YAML text."
)
@click.option(
    "--function-annotations", "-a", metavar="KEY=VALUE", multiple=True, callback=_pairs, help="Annotate all Functions."
)
@click.option("--include-function-results", "-r", is_flag=True, help="Also print events, as kind Result.")
@click.option("--include-full-xr", "-x", is_flag=True, help="Print the XR's own spec and metadata too.")
@click.option("--include-context", "-c", is_flag=True, help="Also print the final context, as kind Context.")
@click.option(
    "--timeout",
    metavar="DURATION",
    default="1m",
    show_default=True,
    callback=_seconds,
    help="How long to wait for another function's answer.",
)
@click.option(
    "--repeatable", is_flag=True, help="Give the same output each time, for golden files. The passwords are NOT secret."
)
@click.option(
    "--now",
    metavar="TIME",
    type=click.DateTime(["%Y-%m-%dT%H:%M:%S%z"]),
    help="The function's clock, such as 2026-03-01T12:00:00Z.",
)
@click.option("--strict", is_flag=True, help="Exit with 1 on any warning.")
def render(
    *,
    xr: Path,
    composition: Path,
    functions: Path | None,
    observed_resources: Path | None,
    required_resources: tuple[Path, ...],
    required_schemas: Path | None,
    function_credentials: Path | None,
    desired_resources: Path | None,
    xrd: Path | None,
    context_files: dict[str, str],
    context_values: dict[str, str],
    function_annotations: dict[str, str],
    include_function_results: bool,
    include_full_xr: bool,
    include_context: bool,
    timeout: int,
    repeatable: bool,
    now: datetime | None,
    strict: bool,
) -> None:
    """Print what Crossplane would apply in one reconcile, without Docker.

    The output contains passwords. Warnings go to standard error. Exits with 1 on a fatal result, or when the input is
    rejected and nothing is composed. FUNCTIONS is needed only for steps that call other functions.
    """
    with inputs.reported():
        subject = inputs.subject(xr, composition)
        _check_kind(subject)
        pipeline = steps.resolve(
            subject.composition, functions, desired_resources, annotations=function_annotations, timeout_seconds=timeout
        )
        openapi_documents, crds = _schemas(required_schemas)
        ours = offline.isolated_function(now=now or (START if repeatable else None), is_repeatable=repeatable)
        observed, context = inputs.objects([observed_resources]), _context(context_files, context_values)
        result = rendering.render(
            lambda step: pipeline.others.get(step["step"], ours),
            subject.xr,
            pipeline.composition,
            # The output of an earlier render starts with the XR itself.
            observed=[obj for obj in observed if Ref.to(obj) != Ref.to(subject.xr)],
            objects=[*subject.others, *crds, *inputs.objects([*required_resources, function_credentials]), *_xrd(xrd)],
            openapi_documents=openapi_documents,
            context=context,
        )

    done = result.reconciliation
    warnings = [*_passed_over(subject), *_warnings(done)]
    for warning in warnings:
        click.echo(f"Warning: {warning}", err=True)
    # A failed export leaves an empty file. `crossplane render` accepts one, so this is no error.
    if observed_resources and not observed:
        click.echo(f"Note: {observed_resources} contains no resource, so this renders a new database.", err=True)
    for key in (key for key in context_files if context[key] is None):
        click.echo(f"Note: {context_files[key]} is empty, so the context's {key} is null.", err=True)
    if repeatable:
        click.echo("Note: the passwords that --repeatable makes are not secret. Never apply this output.", err=True)
    if done.error:
        raise click.ClickException(done.fatal or done.error)

    printed = [merge_patch(result.given, result.xr) if include_full_xr else result.xr, *done.resources.values()]
    if include_function_results:
        printed += [
            _output("Result", severity=event.type, reason=event.reason, message=event.text) for event in done.events
        ]
    if include_context:
        printed.append(_output("Context", fields=from_struct(done.context)))
    click.echo(manifests.dump(printed), nl=False)

    if not done.resources and any(condition.reason in _REFUSALS for condition in done.conditions):
        raise click.ClickException("the input was rejected, so nothing is composed")
    if strict and warnings:
        raise click.ClickException("there are warnings, and --strict was given")


def _check_kind(subject: inputs.Subject) -> None:
    wanted = subject.composition["spec"]["compositeTypeRef"]["kind"]
    if subject.xr["kind"] != wanted:
        raise click.ClickException(
            f"the Composition is for {wanted}, not for {subject.xr['kind']!r}. "
            "render takes an XR; simulate also takes a claim."
        )


def _passed_over(subject: inputs.Subject) -> list[str]:
    kind = Ref.to(subject.xr)[:2]
    names = [obj["metadata"]["name"] for obj in subject.others if Ref.to(obj)[:2] == kind]
    first = subject.xr["metadata"]["name"]
    fix = "run it once for each XR, or pass the others with --required-resources"
    return [f"render takes one XR, so it renders {first} and skips {', '.join(names)}; {fix}"] if names else []


def _xrd(path: Path | None) -> list[Object]:
    xrds = [obj for obj in inputs.objects([path]) if obj["kind"] == "CompositeResourceDefinition"]
    if path and not xrds:
        raise manifests.ManifestError(path, None, "contains no CompositeResourceDefinition: --xrd needs one")
    return xrds


def _schemas(path: Path | None) -> tuple[list[Object], list[Object]]:
    """Return the OpenAPI documents and the CRDs."""
    openapi_documents, crds = [], []
    for document in manifests.load(path) if path else ():
        if document.body.get("kind") == "CustomResourceDefinition":
            inputs.check(document, inputs.shape_of(document.body))
            crds.append(document.body)
        elif "openapi" in document.body:
            openapi_documents.append(document.body)
        else:
            raise manifests.ManifestError(document.path, document.line_of(), "is neither an OpenAPI document nor a CRD")
    return openapi_documents, crds


def _context(files: Mapping[str, str], values: Mapping[str, str]) -> Object:
    for name in files.values():
        if not Path(name).exists():
            raise click.BadParameter(f"{name} does not exist", param_hint="--context-files")
    context = {key: manifests.load_value(Path(name)) for key, name in files.items()}
    for key, text in values.items():
        context[key] = manifests.parse_value(text.encode(errors="replace"), Path(f"--context-values {key}"))
    return context


def _warnings(done: Reconciliation) -> list[str]:
    """Return the problems that are easy to miss in the printed objects."""
    said = [event.message for event in done.events if event.type == "Warning" and event.message != done.error]
    said += [condition.message for condition in done.conditions if condition.reason in _REFUSALS]
    said += [f"Crossplane would delete {describe(ref)}: no step desires it" for ref in done.dropped.values()]
    return [message for message in dict.fromkeys(said) if message != done.fatal]


def _output(kind: str, **fields: Any) -> Object:
    return {"apiVersion": _OUTPUT_VERSION, "kind": kind, **fields}

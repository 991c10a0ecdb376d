"""The `validate` command: checks manifests before they reach a cluster."""

import json
from pathlib import Path

import click

from function.cli import inputs, steps
from function.cli.validation import run
from function.cli.validation.publishing import OtherSteps
from function.cli.validation.report import Report


@click.command()
@click.argument("files", metavar="FILE...", type=inputs.FILE_OR_FOLDER, nargs=-1, required=True)
@click.option(
    "--crds",
    type=inputs.FILE_OR_FOLDER,
    multiple=True,
    help="Check the composed resources against these CRDs. Repeatable.",
)
@steps.desired_resources_option
@click.option(
    "--functions",
    type=inputs.FILE_OR_FOLDER,
    help="Function manifests with the addresses of the other steps in a Composition that uses Publish.",
)
@click.option(
    "--output", type=click.Choice(["text", "json"]), default="text", show_default=True, help="The output format."
)
@click.option("--show-secrets", is_flag=True, help="Show rejected values even if they may be passwords.")
def validate(
    *,
    files: tuple[Path, ...],
    crds: tuple[Path, ...],
    desired_resources: Path | None,
    functions: Path | None,
    output: str,
    show_secrets: bool,
) -> None:
    """Check XRs, claims, Compositions, and the keys that workloads read from their Secrets. Needs no cluster.

    A FILE may be a folder, or - for standard input. Exits with 1 if there is a finding, but not for a warning.
    """
    report = Report(show_secrets)
    with inputs.reported():
        run.check(files, crds, report, OtherSteps(functions, desired_resources))
    checked = dict(sorted((+report.checked).items()))
    if output == "json":
        findings, warnings = ([each._asdict() for each in group] for group in (report.findings, report.warnings))
        result = {"findings": findings, "warnings": warnings, "notChecked": report.skipped, "checked": checked}
        click.echo(json.dumps(result, indent=2))
    else:
        notes = [f"warning: {each}" for each in report.warnings] + [f"not checked: {each}" for each in report.skipped]
        for line in (*report.findings, *notes):
            click.echo(line)
        subjects = ", ".join(_counted(count, noun) for noun, count in checked.items()) or "no XR, claim or Composition"
        warned = f", {_counted(len(report.warnings), 'warning')}" if report.warnings else ""
        click.echo(f"Checked {subjects}: {_counted(len(report.findings), 'finding')}{warned}.")
    if report.findings:
        raise SystemExit(1)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"

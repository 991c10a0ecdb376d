"""The options and exit code of `plan`."""

from datetime import UTC, datetime
from pathlib import Path

import click

from function.cli import inputs
from function.cli.fleet.databases import Database, Fleet, with_progress
from function.cli.live import live_options
from function.cli.plan import given, output
from function.cli.plan.given import Given, unversioned
from function.cli.plan.model import Effect, Planned
from function.cli.plan.planner import Planner
from function.sandbox.kube import Object

_WRITERS = {"text": output.as_text, "json": output.as_json, "markdown": output.as_markdown}
_EFFECTS = [effect.value for effect in reversed(Effect)]
# With more namespaces than this, one cluster-wide list request is cheaper than one for each namespace.
_FEW_NAMESPACES = 3


def _effects(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> set[Effect]:
    names = [name.strip() for value in values for name in value.split(",")]
    for name in names:
        if name not in _EFFECTS:
            raise click.BadParameter(f"{name!r} is not one of {', '.join(_EFFECTS)}")
    return set(map(Effect, names))


@click.command()
@click.argument("files", nargs=-1, type=inputs.FILE_OR_FOLDER, metavar="[FILE]...")
@live_options
@click.option("--namespace", "-n", multiple=True, help="Plan only the databases in this namespace. Repeatable.")
@click.option("--output", "-o", "style", type=click.Choice(list(_WRITERS)), default="text", show_default=True)
@click.option(
    "--fail-on",
    metavar="EFFECT",
    multiple=True,
    callback=_effects,
    help=f"Exit with 1 if a change has this effect: {', '.join(_EFFECTS)}. Repeat it, or separate with commas.",
)
def plan(
    *,
    files: tuple[Path, ...],
    live: tuple[Path, ...],
    context: str | None,
    namespace: tuple[str, ...],
    style: str,
    fail_on: set[Effect],
) -> None:
    """Show what these XRs, claims and Compositions would do to the live databases.

    With no FILE, show what upgrading to this version of the function would do. The command changes nothing in the
    cluster. It exits with 1 if it cannot plan a database.
    """
    if Path("-") in files and Path("-") in live:
        raise click.UsageError("standard input can be read only once; give FILE or --live as a file")
    objects = given.read(files)
    if files and not objects:
        raise click.ClickException("the files contain no Kubernetes objects; give XRs, claims or Compositions")
    fleet = Fleet.read(live, context, namespace or _namespaces_of(objects), objects)
    plans = make(fleet, objects, namespace, datetime.now(UTC))
    click.echo(_WRITERS[style](plans))
    found = fail_on.intersection(effect for each in plans for change in each.changes for effect in change.effects)
    if found:
        click.echo(f"Failed: the plan has an effect that --fail-on lists ({', '.join(sorted(found))}).", err=True)
    if found or any(each.error for each in plans):
        raise SystemExit(1)


def make(fleet: Fleet, objects: list[Object], namespaces: tuple[str, ...], now: datetime) -> list[Planned]:
    files = Given(objects, fleet, namespaces)
    planner, databases = Planner(fleet, files, now), fleet.databases(namespaces)
    existing = {unversioned(each.owner) for each in databases}
    subjects: list[Database | Object] = [each for each in databases if planner.is_concerned(each)]
    subjects += (
        obj
        for ref, obj in files.databases.items()
        if ref not in existing and ref.namespace in (namespaces or [ref.namespace])
    )
    if not (subjects or databases):
        raise fleet.nothing_found(namespaces)
    if not subjects:
        click.echo(f"These files affect no live database ({len(databases):,} checked).", err=True)
    return list(with_progress(planner.plan, subjects, "Planning"))


def _namespaces_of(objects: list[Object]) -> tuple[str, ...]:
    """Return the namespaces to read, or none for all, so that a team can plan without cluster-wide RBAC."""
    if given.reaches_every_namespace(objects):
        return ()
    namespaces = sorted({each["metadata"]["namespace"] for each in objects})
    return tuple(namespaces) if len(namespaces) <= _FEW_NAMESPACES else ()

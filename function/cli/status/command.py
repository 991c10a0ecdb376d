"""The options of `status`."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

import click

from function.api.suggestions import closest
from function.cli.fleet.databases import Database, Fleet, name_of, with_progress
from function.cli.fleet.function import Installed
from function.cli.live import live_options
from function.cli.status import output
from function.cli.status.report import State, order, report


@click.command()
@click.argument("name", required=False, metavar="[[NAMESPACE/]NAME]")
@live_options
@click.option("--namespace", "-n", multiple=True, help="Show only the databases in this namespace. Repeatable.")
@click.option("--output", "-o", "style", type=click.Choice(["text", "json"]), default="text", show_default=True)
def status(
    *, name: str | None, live: tuple[Path, ...], context: str | None, namespace: tuple[str, ...], style: str
) -> None:
    """List the databases and their state, those that need attention first.

    With a NAME, show that database's conditions and the composed resources that are not ready. The command changes
    nothing in the cluster, and reads no Secrets.
    """
    within, _, name = (name or "").rpartition("/")
    namespaces = (within,) if within else namespace
    fleet, now = Fleet.read(live, context, namespaces), datetime.now(UTC)
    databases = fleet.databases(namespaces)
    if not databases:
        raise fleet.nothing_found(namespaces)
    installed, chosen = Installed(fleet.live), _named(databases, name) if name else databases
    found = with_progress(lambda each: report(each, installed, now, with_resources=bool(name)), chosen, "Reading")
    reports = sorted(found, key=lambda each: order(each, now))
    if live and (
        unknown := sum(each.state is State.HEALTHY and bool(each.engine) and not each.version for each in reports)
    ):
        fix = "add their Compositions and composed resources to --live"
        click.echo(f"The running version is unknown for {unknown:,} of the databases; {fix}.", err=True)
    if style == "json":
        click.echo(output.as_json(reports, now.date()))
    else:
        click.echo("\n\n".join(map(output.at_length, reports)) if name else output.as_table(reports, now.date()))


def _named(databases: Sequence[Database], name: str) -> list[Database]:
    """This can return two: during a migration, the old claim and the new SQLDatabase have the same name."""
    found = [each for each in databases if name in (each.owner.name, each.xr["metadata"]["name"])]
    if not found:
        close = closest(name, {each.owner.name for each in databases})
        fix = f"did you mean {close}?" if close else "omit the name to list all databases"
        raise click.ClickException(f"there is no database named {name}; {fix}")
    if len(places := sorted({name_of(each.owner) for each in found})) > 1:
        raise click.ClickException(f"{len(places)} databases are named {name}; add the namespace, as in {places[0]}")
    return found

"""The options and output of `migrate`."""

from pathlib import Path

import click

from function import manifests
from function.api import GROUP
from function.cli import inputs
from function.cli.live import connect, live_options
from function.cli.migrate import files, plan
from function.cli.migrate.secret_keys import KeyOptions
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import describe

_RIGHTS = "use an account that may get and list XRDs, XRs, claims, composed resources and Secrets"


@click.command()
@click.option(
    "--directory",
    "-d",
    type=click.Path(file_okay=False, path_type=Path),
    default="migration",
    show_default=True,
    help="The folder to write to. It must be new or empty.",
)
@live_options
@click.option("--namespace", "-n", multiple=True, help="Move only the claims and XRs in this namespace. Repeatable.")
@click.option("--kind", multiple=True, help="Move only claims or XRs of this kind. Repeatable.")
@click.option("--settings", type=inputs.FILE, help="A YAML file of Settings fields that override the detected ones.")
@click.option("--allow-change", metavar="KEY", multiple=True, help="Let this Secret key's value change. Repeatable.")
@click.option("--username-key", default="username", show_default=True, help="The username's key in the old Secrets.")
@click.option("--password-key", default="password", show_default=True, help="The password's key in the old Secrets.")
@click.option("--group", default=GROUP, show_default=True, help="The API group of your SQLDatabase.")
@click.option("--function-name", default="function-database", show_default=True, help="The installed Function's name.")
def migrate(
    *,
    directory: Path,
    live: tuple[Path, ...],
    context: str | None,
    namespace: tuple[str, ...],
    kind: tuple[str, ...],
    settings: Path | None,
    allow_change: tuple[str, ...],
    username_key: str,
    password_key: str,
    group: str,
    function_name: str,
) -> None:
    """Write the manifests and scripts that move existing databases to SQLDatabase.

    The command changes nothing in the cluster. It exits with 1 if a database cannot be moved, or if it finds none.
    """
    if "password" in allow_change:
        raise click.UsageError("a move never changes the password; remove --allow-change password")
    if directory.exists() and any(directory.iterdir()):
        raise click.ClickException(
            f"{directory} is not empty, and may belong to an unfinished move; use another --directory"
        )
    keys = KeyOptions(username_key, password_key, allow_change)
    options = plan.Options(namespace, kind, _settings(settings), keys, group, function_name)
    planned = plan.make(connect(live, context, rights=_RIGHTS), options)

    if not planned.moves and not planned.refusals:
        where = "--live has" if live else "the cluster has"
        fix = "give it the XRs, claims, managed resources and Secrets" if live else "check the kubeconfig's context"
        narrowed = ", and --namespace and --kind" if namespace or kind else ""
        raise click.ClickException(f"{where} no claim or XR with a database to move; {fix}{narrowed}")
    if planned.moves:
        _write(planned, keys, directory)
    _report(planned, directory)
    if planned.refusals:
        raise SystemExit(1)


def _settings(path: Path | None) -> Object:
    with inputs.reported():
        given = manifests.load_value(path) if path else {}
    if not isinstance(given, dict):
        raise click.ClickException(f"{path}: must contain fields of Settings, such as 'installation: production'")
    return given


def _write(planned: plan.Plan, keys: KeyOptions, directory: Path) -> None:
    try:
        for name, text in files.of(planned, keys):
            path = directory / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="\n")
            if text.startswith("#!"):
                path.chmod(0o755)
    except OSError as error:
        raise click.ClickException(f"cannot write {error.filename} ({error.strerror}); choose another folder") from None


def _report(planned: plan.Plan, directory: Path) -> None:
    for move in planned.moves:
        server = f"{move.server.name} on {move.settings['backend']}"
        click.echo(f"{describe(Ref.to(move.source.owner))} moves to {describe(move.target)}, adopting {server}")
        for note in move.notes:
            click.echo(f"  note: {note}")
    for refusal in planned.refusals:
        click.echo(f"cannot move {refusal}")
    if planned.moves:
        count = f"{len(planned.moves)} of {len(planned.moves) + len(planned.refusals)}"
        click.echo(f"Wrote the scripts for {count} databases. Nothing in the cluster has changed.")
        click.echo(f"Review the files, then run {directory / 'move-all.sh'}")

"""The options that select the cluster or the saved files."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path

import click

from function.cli import inputs
from function.cli.live import exports
from function.cli.live.saved import Saved
from function.cli.live.source import Live


def live_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command --live and --context."""
    command = click.option("--context", help="The kubeconfig's context. Default: the current one.")(command)
    return click.option(
        "--live",
        type=inputs.FILE_OR_FOLDER,
        multiple=True,
        help="Read saved output of kubectl get -o yaml instead of a cluster; - for standard input. Repeatable.",
    )(command)


def connect(live: Sequence[Path], context: str | None, *, rights: str, namespaces: Collection[str] = ()) -> Live:
    """`rights` is the fix to show when RBAC denies a request. With `namespaces`, lists are read by namespace."""
    if live and context:
        raise click.UsageError("--live reads no cluster; remove --context")
    if live:
        with inputs.reported():
            return Saved(each for path in live for each in exports.read(path))
    # The client takes most of a second to import, which --help and --live do not need.
    from function.cli.live.cluster import Cluster

    return Cluster(context, rights, namespaces)

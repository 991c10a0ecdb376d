"""The state machine: databases live through random faults, and every pass is checked.

python -m tests.promises.machine run --passes 1000000 --processes 2
python -m tests.promises.machine show SEED
"""

import gc
import itertools
import multiprocessing
import re
import sys
import time
from collections import defaultdict
from functools import partial

import click

from tests.promises.machine import stories, telling
from tests.support import promise

_BATCH = 200
release_option = click.option("--release", help="Run an earlier release of the function, such as 0.1.0.")
focus_option = click.option(
    "--focus",
    type=click.Choice([*stories.FOCUSED]),
    help="logins: trouble only those, with events close together. console: also change things in the cloud.",
)


@click.group(help=__doc__)
@click.option("--ignore", multiple=True, help="Look past the violations whose message begins with this.")
@click.option("--without", multiple=True, help="Leave out the move of this name.")
def main(ignore, without):
    stories.left_out.update(without)
    promise.ignored += ignore
    gc.set_threshold(50_000)


@main.command(help="Live one life after another, and list the violations by kind.")
@click.option("--first-seed", default=0)
@click.option("--lives", type=int, help="Stop after this many.")
@click.option("--passes", type=int, help="Stop after about this many.")
@click.option("--processes", default=1)
@click.option("--stories/--no-stories", "tell", default=True, help="Print the first story of each kind of violation.")
@release_option
@focus_option
def run(first_seed, lives, passes, processes, tell, **options):
    if not (lives or passes):
        raise click.UsageError("give --lives or --passes")
    seeds = iter(range(first_seed, first_seed + lives)) if lives else itertools.count(first_seed)
    violations, made, seconds = defaultdict(list), 0, 0
    with multiprocessing.Pool(processes) as pool:
        while made < (passes or sys.maxsize) and (batch := list(itertools.islice(seeds, _BATCH))):
            for seed, count, spent, backend, summary, story in pool.imap(partial(_live, **options), batch):
                made, seconds = made + count, seconds + spent
                if summary:
                    kind = re.sub(r"user\d|[0-9a-f]{8}", "…", summary)[:150]
                    click.echo(f"seed {seed}: {summary}")
                    if tell and kind not in violations:
                        click.echo(f"{story}\n")
                    violations[kind].append(f"{seed} ({backend})")
            found = sum(map(len, violations.values()))
            click.echo(f"seeds {first_seed} to {batch[-1]}: {made} passes, {found} violations, {seconds:.0f} s of CPU")
    for kind, found in sorted(violations.items()):
        click.echo(f"{len(found):5} {kind}\n      {', '.join(found[:8])}")
    sys.exit(bool(violations))


def _live(seed, **options):
    started = time.process_time()
    outcome = stories.play(seed, **options)
    spent = time.process_time() - started
    if not outcome.failure:
        return seed, outcome.passes, spent, "", "", ""
    return (
        seed,
        outcome.passes,
        spent,
        outcome.life.backend,
        outcome.summary,
        telling.story(outcome.life, last_passes=4),
    )


@main.command(help="Tell the story of each seed, without the moves that its violation does not need.")
@click.argument("seeds", type=int, nargs=-1)
@click.option("--moves", help="Make only these moves, such as 3,4,11.")
@click.option("--last", default=12, help="How many passes to show in detail.")
@release_option
@focus_option
def show(seeds, moves, last, **options):
    for seed in seeds:
        only = None if moves is None else [int(each) for each in moves.split(",") if each]
        outcome = stories.play(seed, only, **options)
        if outcome.failure and only is None:
            only, outcome = stories.shortest(outcome, **options)
        click.echo(f"== show {seed} --moves={','.join(map(str, outcome.life.made))}")
        click.echo(telling.story(outcome.life, last))
        click.echo(f"{outcome.summary if outcome.failure else 'No violation.'}\n")


if __name__ == "__main__":
    main()

"""The `simulate` command: runs a Composition to convergence against simulated providers."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from function.cli import fault_list, inputs, offline, scenario, shortfall, steps
from function.cli.live import exports
from function.cli.timeline import Timeline
from function.sandbox.cluster import ApiError
from function.sandbox.kube import Object
from function.sandbox.objects import merge_patch
from function.sandbox.simulation import Simulation, SimulationError


def _known_faults(ctx: click.Context, param: click.Parameter, names: tuple[str, ...]) -> list[str]:
    for name in names:
        if name not in scenario.fault_names():
            raise click.BadParameter(f"there is no fault named {name!r}; {scenario.fault_hint(name)}")
    return list(dict.fromkeys(names))


@click.command()
@inputs.pipeline_arguments
@click.option(
    "--fault", "faults", metavar="NAME", multiple=True, callback=_known_faults, help="Inject a fault. Repeatable."
)
@fault_list.option
@click.option("--events", type=inputs.FILE, help="A script of changes and expectations.")
@inputs.required_resources_option
@click.option(
    "--crds",
    type=inputs.FILE_OR_FOLDER,
    multiple=True,
    help="The installed CRDs. Repeatable.",
)
@steps.desired_resources_option
@click.option(
    "--output", type=click.Choice(["text", "json"]), default="text", show_default=True, help="The output format."
)
@click.option("--show-secrets", is_flag=True, help="Do not mask passwords.")
def simulate(
    *,
    xr: Path,
    composition: Path,
    functions: Path | None,
    faults: list[str],
    events: Path | None,
    required_resources: tuple[Path, ...],
    crds: tuple[Path, ...],
    desired_resources: Path | None,
    output: str,
    show_secrets: bool,
) -> None:
    """Show each reconcile on the way to a database's Secret. Needs no cluster.

    XR is an XR or a claim; other objects in its file are created first. FUNCTIONS is needed only for steps that
    call other functions. Exits with 1 if an expectation fails, or the run ends without a complete Secret.
    """
    with inputs.reported():
        script = scenario.read_events(events)
        subject = inputs.subject(xr, composition)
        main = _namespaced(subject)
        existing = [*subject.others, *inputs.objects(required_resources)]
        existing += [crd for path in crds for crd in exports.crds(path)]
        further = [obj for obj in existing if obj["kind"] == "Composition"]
        pipeline = steps.resolve(
            subject.composition,
            functions,
            desired_resources,
            annotations={},
            timeout_seconds=steps.CALL_SECONDS,
            further=further,
        )
        objects = [scenario.in_namespace(obj, main["metadata"].get("namespace", "")) for obj in existing]
        world = offline.simulation(main, pipeline.composition, objects=objects, **pipeline.options())

    timeline = Timeline(world, show_secrets=show_secrets)
    error = _run(world, faults, script, timeline)
    if output == "json":
        click.echo(json.dumps(timeline.json(error), indent=2))
    else:
        playable = scenario.playable_faults(world)
        click.echo("\n".join(timeline.text({name: playable[name] for name in faults if name in playable})))
    if error:
        raise click.ClickException(error)


def _namespaced(subject: inputs.Subject) -> Object:
    """Give a claim or an `SQLDatabase` without a namespace the default one, as kubectl does."""
    xr = subject.xr
    is_claim = xr["kind"] != subject.composition["spec"]["compositeTypeRef"]["kind"]
    if xr["metadata"].get("namespace") or not (is_claim or xr["kind"] == "SQLDatabase"):
        return xr
    placed: Object = merge_patch(xr, {"metadata": {"namespace": "default"}})
    return placed


def _run(
    world: Simulation, faults: Sequence[str], script: Sequence[scenario.Scripted], timeline: Timeline
) -> str | None:
    """Fill the timeline, and return what went wrong, if anything."""
    try:
        for happening in scenario.play(world, faults, script):
            timeline.add(happening)
    except (SimulationError, ApiError) as error:
        return "\n".join([*timeline.unmet(), str(error)])
    ending = None if scenario.ends_without_secret(world, script) else shortfall.failure(world, timeline.moments[-1])
    return "\n".join(filter(None, [*timeline.unmet(), ending])) or None

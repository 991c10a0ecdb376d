"""Runs `plan` and `status` on what a simulation's cluster holds."""

import json
from datetime import timedelta

from click.testing import CliRunner

from function import backends
from function.cli import offline
from function.cli.fleet.databases import Fleet
from function.cli.live.saved import Saved
from function.cli.plan import command, output
from function.main import main
from function.sandbox import composed
from function.sandbox.kube import Ref
from function.sandbox.objects import clone, dig, merge_patch
from tests.support import examples

ONE_OF_EACH = [
    (backend, "claim" if number % 2 == 0 or examples.is_claim_only(backend) else "namespaced")
    for number, backend in enumerate(backends.NAMES)
]
"""Every back end, with the two scopes in turn."""


def running(backend="aws-rds", scope="namespaced", *, spec=None, settings=None, **options):
    composition = examples.composition(backend, scope, settings)
    simulation = offline.simulation(examples.xr(backend, scope, spec), composition, **options)
    simulation.converge()
    assert simulation.login_works(), simulation.conditions()
    return simulation


def objects_of(simulation, *, without=(), managed_fields=False):
    """As kubectl prints them, which is without managedFields unless it is asked."""
    objects = {ref: obj for ref, obj in simulation.cluster.objects().items() if ref.kind not in without}
    if managed_fields:
        for manifest in simulation.step().reconciliation.resources.values():
            entry = {"manager": "apiextensions.crossplane.io/composed/0a1b", "fieldsV1": _field_set(manifest)}
            if (ref := Ref.to(manifest)) in objects:
                objects[ref] = merge_patch(objects[ref], {"metadata": {"managedFields": [entry]}})
    return list(objects.values())


def _field_set(obj):
    return {f"f:{name}": _field_set(value) for name, value in obj.items()} if isinstance(obj, dict) else {}


def xr_file(simulation, spec=None, **metadata):
    """Return the XR or claim as its team keeps it, edited."""
    live = simulation.cluster.peek(simulation.main)
    own = {name: value for name, value in live["spec"].items() if name not in ("crossplane", "resourceRef")}
    identity = {"name": simulation.main.name, "namespace": simulation.main.namespace}
    written = {"apiVersion": live["apiVersion"], "kind": live["kind"], "metadata": identity | metadata, "spec": own}
    return merge_patch(written, {"spec": spec or {}})


def composition_file(simulation, settings=None):
    name = dig(composed.machinery_field(simulation.xr(), "compositionRef"), "name")
    live = simulation.cluster.peek(Ref("apiextensions.crossplane.io/v1", "Composition", name))
    written = clone({**live, "metadata": {"name": name}})
    step = written["spec"]["pipeline"][-1]
    step["input"] = merge_patch(step["input"], settings or {})
    return written


def planned(simulation, *files, live=None):
    """Return the JSON of the main database, at the time of the simulation's next pass."""
    fleet = Fleet(Saved(objects_of(simulation) if live is None else live), files)
    plans = command.make(fleet, list(files), (), simulation.now + timedelta(seconds=10))
    [database] = (
        each for each in json.loads(output.as_json(plans))["databases"] if each["name"] == simulation.main.name
    )
    return database


def effects(database):
    assert database["error"] is None
    return {change["field"]: change["effect"] for change in database["changes"]}


def invoke(folder, name, *arguments, live, files=()):
    """Run a command on files, as a user would."""
    for file, objects in (("live", live), *((f"file-{number}", [each]) for number, each in enumerate(files))):
        (folder / f"{file}.json").write_text(json.dumps({"kind": "List", "items": objects}))
    paths = [str(folder / f"file-{number}.json") for number in range(len(files))]
    arguments = [name, *paths, "--live", str(folder / "live.json"), *map(str, arguments)]
    return CliRunner().invoke(main, arguments, catch_exceptions=False)

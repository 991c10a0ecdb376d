"""Checks the XRs and claims of a Composition whose other steps build the database."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from function.api.problems import Problem
from function.api.status import ConditionType, Reason
from function.cli import inputs, offline, scenario, shortfall, steps
from function.cli.moment import Moment
from function.cli.validation import ca_stand_in, databases, shapes
from function.cli.validation.compositions import Composition
from function.cli.validation.databases import SECRET_REF, Database, Style
from function.cli.validation.published import Published
from function.cli.validation.report import Place, Report
from function.manifests import Document
from function.sandbox.cluster import ApiError
from function.sandbox.kube import Object
from function.sandbox.objects import dig
from function.sandbox.simulation import Simulation, SimulationError

_PRIVATE_NAMESPACE = "writeConnectionSecretsToNamespace"
_INPUT_FIELD = re.compile(r"(Publish(?:[.\[]\S*)?): (.*)", re.DOTALL)
_XR_FIELD = re.compile(r"(spec\.\S+): (.*)", re.DOTALL)
_PROPOSAL = "mapping: {"
# These follow from a resource's spec, whatever the providers do.
_NEEDS_A_MAPPING = re.compile(r"set Publish\.mapping\.password to|which may change its Service or login")
_WAITS = (Reason.WAITING_FOR_KEYS, Reason.KEY_NEVER_REPORTED)
_OF_AN_XR = ("crossplane", "compositionRef", "compositionSelector", SECRET_REF)
_NOT_RUN = "its XRs, because other functions compose their databases; give --desired-resources or --functions"


class OtherSteps(NamedTuple):
    """What runs the steps that are not ours."""

    functions: Path | None = None
    desired_resources: Path | None = None


def check_composition(composition: Composition, xrds: Sequence[Object], others: OtherSteps, report: Report) -> None:
    api_version, kind = composition.composite_type
    if composition.publish and not any(others):
        report.skip(composition.document, _NOT_RUN)
    for xrd in xrds:
        defines = xrd["spec"]["group"] == api_version.partition("/")[0] and dig(xrd, "spec", "names", "kind") == kind
        if defines and dig(xrd, "spec", "claimNames") and composition.publish:
            _check_private_namespace(composition, report)


def check(database: Database, existing: Sequence[Object], others: OtherSteps, report: Report) -> Iterator[Published]:
    """`existing` has the Secrets, definitions, EnvironmentConfigs and Compositions that were given."""
    document = database.document
    if not shapes.parsed(inputs.Named, document.body, "", document, report):
        return
    report.checked["claim" if database.style is Style.CLAIM else "XR"] += 1
    if database.style is Style.CLAIM and not dig(document.body, "spec", SECRET_REF, "name"):
        problem = Problem(f"spec.{SECRET_REF}", "is missing, and a claim has no default; name the Secret")
        report.add(Place(document), [problem])
        return
    for composition in database.compositions:
        if database.style is Style.CLAIM and not _check_private_namespace(composition, report):
            continue
        world = _simulated(database, composition, existing, others, report) if any(others) else None
        if world and (ref := world.published_ref()):
            is_placed = database.style is Style.LEGACY or document.body["metadata"].get("namespace")
            publisher = f"{document.body['kind']} {document.body['metadata']['name']}"
            keys = frozenset(world.published() or ())
            yield Published(ref.name, ref.namespace if is_placed else None, keys, publisher, is_of_settings=False)


def _check_private_namespace(composition: Composition, report: Report) -> bool:
    if dig(composition.document.body, "spec", _PRIVATE_NAMESPACE):
        return True
    message = "is missing, so Crossplane writes no Secret for a claim; set it, for example to crossplane-system"
    report.add(Place(composition.document), [Problem(f"spec.{_PRIVATE_NAMESPACE}", message)])
    return False


def _simulated(
    database: Database, composition: Composition, existing: Sequence[Object], others: OtherSteps, report: Report
) -> Simulation | None:
    """Return the simulation if it got as far as our Secret."""
    document, body = database.document, composition.document.body
    xr = databases.as_new(database)
    nested = [obj for obj in existing if obj["kind"] == "Composition" and not _is_for_the_same(obj, body)]
    objects = [obj for obj in existing if obj["kind"] != "Composition"]
    objects = [scenario.in_namespace(obj, xr["metadata"].get("namespace", "")) for obj in (*objects, *nested)]
    objects += ca_stand_in.config_maps(composition, report)
    pipeline = steps.resolve(body, *others, annotations={}, timeout_seconds=steps.CALL_SECONDS, further=nested)
    try:
        world = offline.simulation(xr, pipeline.composition, objects=objects, **pipeline.options())
        world.stand_ins.assumes_passwords = True
        last = Moment.of(world.converge(max_passes=scenario.MAX_PASSES)[-1], [], world)
    except (SimulationError, ApiError) as error:
        report.add(Place(document), [Problem("spec", f"cannot be composed: {error}; run simulate to see why")])
        return None

    if unplayed := shortfall.not_played(world):
        report.skip(document, f"resources that are not simulated, and assumed to be ready: {', '.join(unplayed)}")
    for what in world.stand_ins.assumed:
        report.skip(document, f"{what}, which is assumed to exist")
    applied = last.conditions.get(ConditionType.SPEC_APPLIED)
    failure = shortfall.failure(world, last)
    if failure and _may_be_the_simulations_fault(world, last):
        report.skip(document, f"its Secret, and the keys read from it: {failure}")
    elif failure:
        ready = last.conditions.get(ConditionType.CONNECTION_READY)
        cause = last.error or (ready.message if ready and ready.status == "False" else failure)
        _add(
            shortfall.explained(world, cause) if ready and ready.reason in _WAITS else cause,
            database,
            composition,
            report,
        )
    elif applied and applied.status == "False":
        _add(applied.message, database, composition, report)
    return None if failure else world


def _is_for_the_same(one: Object, other: Object) -> bool:
    return bool(one["spec"]["compositeTypeRef"] == other["spec"]["compositeTypeRef"])


def _may_be_the_simulations_fault(world: Simulation, last: Moment) -> bool:
    ready = last.conditions.get(ConditionType.CONNECTION_READY)
    if (last.error and "Publish" in last.error) or (ready and _NEEDS_A_MAPPING.search(ready.message)):
        return False
    if ready and ready.reason == Reason.DATABASE_NOT_FOUND:
        if _PROPOSAL not in ready.message:
            # An earlier step may wait for something that only the real provider reports.
            return bool(world.stand_ins.unplayed)
        # Only its own Composition would show that a nested XR is a database.
        specs = (obj.get("spec") or {} for obj in world.stand_ins.unplayed.values())
        return any("forProvider" not in spec and not spec.keys().isdisjoint(_OF_AN_XR) for spec in specs)
    return (
        shortfall.met_a_limit(world)
        and not last.error
        and (not ready or ready.status == "True" or ready.reason in _WAITS)
    )


def _add(message: str, database: Database, composition: Composition, report: Report) -> None:
    """Put a finding at the field of the input that it names, or else at the XR."""
    if (named := _INPUT_FIELD.search(message)) and composition.publish:
        report.add(composition.publish, [Problem(named[1], named[2])])
    elif named := _XR_FIELD.match(message):
        report.add(Place(database.document), [Problem(named[1], named[2])])
    else:
        fix = "" if "; " in message else "; run simulate to see why"
        report.add(Place(database.document), [Problem("spec", message + fix)])


def recognise(document: Document, compositions: Sequence[Composition], xrds: Sequence[Object]) -> Database | None:
    """Return the XR or claim, if Crossplane could select a Composition with a Publish step for it."""
    found = databases.served(document, compositions, xrds)
    selected = [each for each in found.compositions if each.publish] if found else []
    return found._replace(compositions=selected) if found and selected else None

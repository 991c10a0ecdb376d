"""Runs an XR with a Composition to convergence, and reports the problems that the function finds."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.api.problems import Problem
from function.api.spec import DatabaseSpec
from function.api.status import ConditionType, Reason
from function.cli import offline, scenario, shortfall
from function.cli.validation import ca_stand_in, databases
from function.cli.validation.compositions import Composition
from function.cli.validation.databases import Database
from function.cli.validation.report import Place, Report
from function.sandbox.cluster import ApiError
from function.sandbox.kube import Object
from function.sandbox.objects import SECRET, dig, merge_patch
from function.sandbox.simulation import Simulation, SimulationError

CRD = "CustomResourceDefinition"

_CONTEXT_STEP = "(environment)"
_FIELD = re.compile(r"(?:^|[.;] )((?:spec|metadata|Settings|input)(?:[.\[]\S*)?): ")
_REFUSED_BY_PROVIDER = "as the provider says of"
_FOR_THE_AUTHOR = (
    Reason.WAITING_FOR_USER_SECRET,
    Reason.USER_SECRET_INVALID,
    Reason.SECRET_NAME_TAKEN,
    Reason.ROTATION_UNSUPPORTED,
)


class Composed(NamedTuple):
    resources: list[tuple[str, Object]]
    """Every version of each composed resource, with its key."""
    world: Simulation


def compose(
    database: Database,
    spec: DatabaseSpec,
    composition: Composition,
    existing: Sequence[Object],
    context: Object,
    report: Report,
) -> Composed | None:
    """`existing` has the Secrets, XRDs and CRDs that were given."""
    document = database.document
    if len(composition.document.body["spec"]["pipeline"]) > 1:
        report.skip(composition.document, "the steps that call other functions, which are not run")
    existing = [*existing, *ca_stand_in.config_maps(composition, report)]
    try:
        world = _simulation(database, spec, composition, existing, context)
    except (SimulationError, ApiError) as error:
        report.add(Place(document), [_failure(str(error))])
        return None

    resources, problems = _run(world)
    if spec.restore_from or spec.adopt:
        # The simulated cloud is empty, so it cannot find the source.
        problems = [problem for problem in problems if _REFUSED_BY_PROVIDER not in problem.message]
        if shortfall.refusals(world):
            problems = [problem for problem in problems if problem.field != "spec.restoreFrom"]
    for problem in problems:
        in_input = problem.field.startswith(("Settings", "input"))
        report.add(composition.settings if in_input and composition.settings else Place(document), [problem])
    ready = world.conditions().get(ConditionType.CONNECTION_READY)
    if not problems and ready and ready.status != "True" and ready.reason != Reason.CLAIM_NAMES_NO_SECRET:
        if shortfall.refusals(world) and not (spec.restore_from or spec.adopt or shortfall.met_a_limit(world)):
            report.add(Place(document), [_failure(shortfall.explained(world, ready.message))])
        else:
            stop = f"the simulation stopped at: {ready.message}"
            report.skip(document, f"the resources that are composed once the server runs, because {stop}")
    return Composed(resources, world)


def _run(world: Simulation) -> tuple[list[tuple[str, Object]], list[Problem]]:
    resources: list[tuple[str, Object]] = []
    try:
        for done in world.run():
            resources += [item for item in done.reconciliation.resources.items() if item not in resources]
            if _has_converged(world):
                break
            world.wait_for_providers()
    except (SimulationError, ApiError) as error:
        last = [(key, merge_patch(obj, {"status": None})) for key, obj in world.resources().items()]
        return resources + last, [*_problems(world), _failure(str(error))]
    failure = done.reconciliation.error
    return resources, list(_problems(world)) or ([_failure(failure)] if failure else [])


def _has_converged(world: Simulation) -> bool:
    """SpecApplied is true only once every composed resource has what was asked, so later reconciles add nothing."""
    conditions = world.conditions()
    return ConditionType.SPEC_APPLIED in conditions and all(each.status == "True" for each in conditions.values())


def _failure(error: str) -> Problem:
    return Problem("spec", f"cannot be composed: {error}" + ("" if "; " in error else "; run simulate to see why"))


def _simulation(
    database: Database, spec: DatabaseSpec, composition: Composition, existing: Sequence[Object], context: Object
) -> Simulation:
    def set_context(req: fnv1.RunFunctionRequest) -> fnv1.RunFunctionResponse:
        rsp = fnv1.RunFunctionResponse()
        rsp.context.update(context)
        return rsp

    xr = databases.as_new(database)
    namespace = xr["metadata"].get("namespace") or dig(xr, "spec", "claimRef", "namespace")
    namespace = namespace or dig(xr, "spec", "writeConnectionSecretToRef", "namespace") or "default"
    step = {name: value for name, value in composition.step.items() if name != "credentials"}
    pipeline = [{"step": _CONTEXT_STEP}, step] if context else [step]
    ours = merge_patch(composition.document.body, {"spec": {"pipeline": pipeline}})
    objects = [scenario.in_namespace(obj, namespace) for obj in existing if obj["kind"] != CRD]
    world = offline.simulation(
        xr, ours, objects=objects, steps={_CONTEXT_STEP: set_context}, remembers_requirements=True
    )
    # Applying a provider's CRDs would take longer than the whole simulation.
    for crd in (obj for obj in existing if obj["kind"] == CRD):
        world.cluster.load(crd)
    # The Secret with the login is rarely kept with the manifests.
    if (reference := spec.credentials.secret_ref) and world.secret(reference.name, namespace) is None:
        login = {reference.username_key: spec.credentials.username or "app", reference.password_key: "Stand1n-Stand1n"}
        world.set_secret(reference.name, login, namespace)
    return world


def can_exist(obj: Object) -> bool:
    """Whether the simulation uses this kind of object."""
    return (obj["apiVersion"], obj["kind"]) == SECRET or obj["kind"].endswith("ResourceDefinition")


def _problems(world: Simulation) -> Iterator[Problem]:
    for condition in world.conditions().values():
        is_ours = condition.type == ConditionType.SPEC_APPLIED or condition.reason in _FOR_THE_AUTHOR
        if is_ours and condition.status == "False":
            lead, *parts = _FIELD.split(condition.message)
            yield from map(Problem, parts[::2], parts[1::2]) if parts else [Problem("spec", lead)]

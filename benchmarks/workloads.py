"""Requests, recorded while the examples run in the simulation."""

from collections.abc import Iterable
from dataclasses import dataclass

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from benchmarks.realism import enrich
from function import backends
from function.cli import steps
from function.cli.offline import simulation
from function.sandbox.kube import Object
from function.sandbox.objects import dig, merge_patch
from function.sandbox.simulation import Pass, Simulation
from function.sandbox.structs import to_struct
from function.schemas import xrds
from tests.support import examples
from tests.support.tools import REPOSITORY

NAME = "orders-00000"
PUBLISH = "Publish"
EXAMPLES = (*backends.NAMES, PUBLISH)


@dataclass(frozen=True)
class Life:
    """One database, from its creation to the end of a rotation."""

    create: list[fnv1.RunFunctionRequest]
    steady: fnv1.RunFunctionRequest
    rotation: list[fnv1.RunFunctionRequest]
    calls_per_converged_reconcile: int
    reconciles_to_publish: int
    """From the provider's first report of an available server, to the Secret."""


def start(
    spec: Object | None = None,
    settings: Object | None = None,
    *,
    backend: str = "aws-rds",
    name: str = NAME,
    objects: Iterable[Object] = (),
) -> Simulation:
    scope = "claim" if examples.is_claim_only(backend) else "namespaced"
    xr, composition = examples.xr(backend, scope, spec, name), examples.composition(backend, scope, settings)
    # Today's XRD takes the whole status.
    xrd = xrds.legacy(xrds.GROUP) if scope == "claim" else xrds.namespaced(xrds.GROUP)
    return simulation(xr, composition, objects=[xrd, *objects])


def _start_publishing(name: str) -> Simulation:
    """The file desired.yaml stands in for the example's first step."""
    folder = "publish/namespaced"
    desired = REPOSITORY / "example" / folder / "desired.yaml"
    found = steps.resolve(examples.read(folder, "composition.yaml"), None, desired, annotations={}, timeout_seconds=1)
    xr = merge_patch(examples.read(folder, "xr.yaml"), {"metadata": {"name": name}})
    return simulation(xr, found.composition, **found.options())


def start_example(example: str, number: int = 0) -> Simulation:
    """Each number gives an XR with another name and password."""
    name = f"{NAME[:-5]}{number:05}"
    return _start_publishing(name) if example == PUBLISH else start(backend=example, name=name)


def converged(example: str, number: int = 0) -> fnv1.RunFunctionRequest:
    return last_request(start_example(example, number))


def until_green(world: Simulation) -> Pass:
    for done in world.run(poll=False):
        if done.quiet and all(each.status == "True" for each in done.conditions.values()):
            return done
    raise RuntimeError(f"a workload did not converge: {world.conditions()}")


def last_request(world: Simulation) -> fnv1.RunFunctionRequest:
    return enrich(until_green(world).reconciliation.calls[-1].request)


def life() -> Life:
    world = start()
    creating, while_ready = [], 0
    while world.published() is None:
        while_ready += dig(world.resources(), "server", "status", "atProvider", "status") == "available"
        creating.append(world.step())
    converged = _requests(world.converge()[-1:])
    world.edit({"spec": {"credentials": {"rotation": {"token": "2"}}}})
    rotating = [done for done in world.converge() if not done.quiet]
    return Life(_requests(creating), converged[-1], _requests(rotating), len(converged), while_ready)


def steady(spec: Object | None = None, settings: Object | None = None) -> fnv1.RunFunctionRequest:
    return last_request(start(spec, settings))


def with_input(req: fnv1.RunFunctionRequest, step_input: Object) -> fnv1.RunFunctionRequest:
    changed = fnv1.RunFunctionRequest()
    changed.CopyFrom(req)
    changed.input.CopyFrom(to_struct(step_input))
    return changed


def with_ten_times_the_resources(plain: fnv1.RunFunctionRequest) -> fnv1.RunFunctionRequest:
    """Firewall rules up to their limit, and then further databases, each of which brings at least one resource."""
    rules = {"aws": {"allowedCIDRs": [f"10.{number}.0.0/16" for number in range(30)]}}
    for count in range(8, 33):
        req = steady({"databases": [{"name": f"db{number}"} for number in range(count)]}, rules)
        if len(req.observed.resources) >= 10 * len(plain.observed.resources):
            break
    return req


def with_ten_times_the_bytes(plain: fnv1.RunFunctionRequest) -> fnv1.RunFunctionRequest:
    """An earlier step composes many resources of its own, which must pass through."""
    req = fnv1.RunFunctionRequest()
    req.CopyFrom(plain)
    theirs = plain.observed.resources["subnet-group"].resource
    while req.ByteSize() < 10 * plain.ByteSize():
        key = f"theirs-{len(req.desired.resources)}"
        req.observed.resources[key].resource.CopyFrom(theirs)
        req.desired.resources[key].resource.update({name: theirs[name] for name in ("apiVersion", "kind", "spec")})
    return req


def _requests(passes: Iterable[Pass]) -> list[fnv1.RunFunctionRequest]:
    return [enrich(call.request) for done in passes for call in done.reconciliation.calls]

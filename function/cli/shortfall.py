"""Explains why a simulation published no Secret, and lists the resources that it cannot simulate."""

from function.api.status import ConditionType
from function.cli import remedies
from function.cli.moment import Moment
from function.sandbox import conditions
from function.sandbox.kube import Ref
from function.sandbox.objects import describe
from function.sandbox.providers.base import NOT_SIMULATED
from function.sandbox.simulation import Simulation

_CLAIM_WAITS = "Claim is waiting for composite resource"


def not_played(world: Simulation) -> list[str]:
    """Name each resource that no simulated provider reconciles, by its name in the Composition where it has one."""
    keys = {Ref.to(obj): key for key, obj in world.resources().items()}
    return sorted(f"{ref.kind} {keys.get(ref, ref.name)} ({ref.api_version})" for ref in world.stand_ins.unplayed)


def refusals(world: Simulation) -> dict[str, str]:
    """Return the provider's error about each composed resource that has one."""
    synced = {
        f"{obj['kind']} {key}": conditions.conditions_of(obj).get("Synced") for key, obj in world.resources().items()
    }
    return {name: each.message for name, each in synced.items() if each and each.reason == "ReconcileError"}


def met_a_limit(world: Simulation) -> bool:
    """Whether a real control plane may have got further."""
    return bool(world.stand_ins.unplayed) or any(NOT_SIMULATED in error for error in refusals(world).values())


def explained(world: Simulation, cause: str) -> str:
    """Add the causes that a condition's message does not show."""
    parts = [cause, *(f"{name}: {error}" for name, error in refusals(world).items() if error not in cause)]
    ready = conditions.conditions_of(world.xr()).get("Ready")
    if _CLAIM_WAITS in cause and ready and ready.message:
        parts.insert(1, ready.message)
    parts += remedies.find(world)
    if unplayed := not_played(world):
        parts.append(
            f"The simulation has no provider for {', '.join(unplayed)}, so a real control plane may get further"
        )
    return ". ".join(parts)


def failure(world: Simulation, last: Moment) -> str | None:
    """Say why the run did not end with our complete Secret and a reconcile that works."""
    if not last.complete:
        return explained(world, f"no complete Secret: {last.why_incomplete()}")
    if last.error:
        return f"the Secret is complete, but Crossplane cannot reconcile the XR: {last.error}"
    ready = last.conditions.get(ConditionType.CONNECTION_READY)
    if world.is_publish() and ready and ready.status == "False":
        name = describe(world.published_ref() or world.main)
        return explained(world, f"{name} has the four keys, but {last.why_incomplete()}")
    return None

"""Drives a simulation: injects the requested faults, and runs a script of events."""

import itertools
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import fields, replace
from datetime import timedelta
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import Field, field_validator, model_validator

from function import manifests
from function.api import problems, scalars
from function.api.base import Model
from function.cli import expectations, inputs
from function.sandbox.cluster import ConflictError
from function.sandbox.faults import NO_FAULTS, Faults
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import SECRET, describe, leaves, merge_patch
from function.sandbox.providers import PROVIDERS
from function.sandbox.simulation import Pass, Simulation, SimulationError

MAX_PASSES = 200
"""The most reconciles between two events."""

Happening = Pass | expectations.Verdict | str


class ControlPlaneFault(NamedTuple):
    description: str
    faults: Faults
    early_pass: int | None = None
    """The reconcile during creation in which it occurs. Every fault also occurs after convergence."""


CONTROL_PLANE_FAULTS = {
    "stale-xr": ControlPlaneFault("Crossplane reads an XR with no references and no status", Faults(stale_xr=True), 2),
    "stale-observations": ControlPlaneFault(
        "Crossplane reads the resources as they were one reconcile earlier", Faults(stale_observations=True), 3
    ),
    "half-applied": ControlPlaneFault("A reconcile stops after applying one resource", Faults(stop_after=1), 1),
    "status-blanked": ControlPlaneFault("The resources have no status for one reconcile", Faults(blank_status=True), 4),
    "function-down": ControlPlaneFault("The function does not answer for one reconcile", Faults(function_down=True), 2),
    "provider-secret-deleted": ControlPlaneFault(
        "The Secrets that the provider wrote are deleted", Faults(delete_provider_secrets=True)
    ),
    "own-secrets-deleted": ControlPlaneFault(
        "The function's private Secrets are deleted", Faults(delete_private_secrets=True)
    ),
    "published-secret-deleted": ControlPlaneFault(
        "The application's Secret is deleted", Faults(delete_published_secret=True)
    ),
}


def fault_names() -> set[str]:
    return set(CONTROL_PLANE_FAULTS).union(*(provider.known_faults for provider in PROVIDERS))


def fault_hint(name: str) -> str:
    hint = problems.suggestion(name, fault_names())
    # All the faults of all providers would fill the screen.
    return hint if hint.endswith("?") else "simulate --list-faults BACKEND lists them"


def playable_faults(world: Simulation) -> dict[str, str]:
    """Return the description of each fault that the control plane, or a provider in use, can have."""
    faults = {name: text for provider in world.providers_in_use() for name, text in provider.known_faults.items()}
    return faults | {name: fault.description for name, fault in CONTROL_PLANE_FAULTS.items()}


class _SecretName(Model):
    name: str
    namespace: str | None = None


class _SecretContent(_SecretName):
    string_data: dict[str, str]


class Event(Model):
    """One action, which waits until nothing changes any more, unless `afterPasses` is set."""

    after_passes: int | None = Field(None, ge=0, le=MAX_PASSES)
    of: str | None = Field(None, min_length=1)
    """The XR or claim that `edit` or `expect` is about, if not the main one."""
    edit: dict[str, Any] | None = None
    edit_input: dict[str, Any] | None = None
    apply: dict[str, Any] | None = None
    delete: Any = None
    """True for the main XR or claim, or the name of any."""
    expect: expectations.Expectation | None = None
    set_secret: _SecretContent | None = None
    delete_secret: _SecretName | None = None
    advance: scalars.Duration | None = None
    fault: str | None = None
    clear_fault: str | None = None
    restart_provider: bool = False
    restore_control_plane: bool = False

    @model_validator(mode="after")
    def _one_action(self) -> Self:
        actions = {field.alias: getattr(self, name) for name, field in Event.model_fields.items()}
        del actions["afterPasses"], actions["of"]
        if sum(map(bool, actions.values())) != 1:
            raise ValueError(f"give exactly one of {', '.join(map(str, actions))}")
        if self.of and not (self.edit or self.expect):
            raise ValueError("of can only be used with edit or expect; for delete, write delete: NAME")
        return self

    @field_validator("delete")
    @classmethod
    def _name(cls, target: Any) -> Any:
        if target is not True and not isinstance(target, str):
            raise ValueError("must be true, or the name of an XR or claim, such as orders or team-a/orders")
        return target

    @field_validator("fault", "clear_fault")
    @classmethod
    def _known_fault(cls, name: str | None) -> str | None:
        if name and name not in fault_names():
            raise ValueError(f"no such fault; {fault_hint(name)}")
        return name

    @field_validator("apply")
    @classmethod
    def _object(cls, obj: Object | None) -> Object | None:
        _check_shape(obj or {}, inputs.shape_of(obj or {}))
        return obj

    @field_validator("edit")
    @classmethod
    def _patch(cls, patch: Object | None) -> Object | None:
        anything = {"apiVersion": "", "kind": "", "metadata": {"name": "any", "namespace": "any"}}
        edited = merge_patch(anything, patch or {})
        _check_shape(edited, inputs.Named)
        if "status" in edited or merge_patch(edited, anything) != edited:
            raise ValueError("can change only the spec, labels and annotations; use apply for another object")
        return patch


class Scripted(NamedTuple):
    place: str
    """The file and line."""
    event: Event


class _Script(Model):
    events: list[Event] = Field(max_length=1000)


def _check_shape(obj: Object, shape: type[Model]) -> None:
    try:
        problems.parse(shape, obj, "")
    except problems.InvalidError as error:
        raise ValueError(str(error.problems[0]).removeprefix(".")) from None


def read_events(path: Path | None) -> list[Scripted]:
    documents = manifests.load(path) if path else []
    if path and not documents:
        # A test that has lost its expectations must not pass.
        raise manifests.ManifestError(path, None, "is empty; for a script with no events, write events: []")
    return [
        Scripted(f"{document.path}:{document.line_of(['events', index])}", event)
        for document in documents
        for index, event in enumerate(inputs.check(document, _Script).events)
    ]


def play(world: Simulation, faults: Sequence[str], script: Sequence[Scripted]) -> Iterator[Happening]:
    """Yield each reconcile, a line of text for each action, and the verdict of each expectation."""
    for name in faults:
        if any(name in provider.known_faults for provider in world.providers):
            world.switch_fault(name)
    chosen = [name for name in faults if name in CONTROL_PLANE_FAULTS]
    early = {name: CONTROL_PLANE_FAULTS[name].early_pass or 0 for name in chosen}
    for number in range(1, max(early.values(), default=0) + 1):
        yield from _strike(world, [name for name in chosen if early[name] == number])
    if chosen:
        yield from world.run(max_passes=MAX_PASSES)
        yield from _strike(world, chosen)

    known = {world.main}
    for place, event in script:
        known.update(world.databases())
        if event.after_passes is None:
            yield from world.run(max_passes=MAX_PASSES)
        else:
            yield from (world.step() for _ in range(event.after_passes))
        try:
            target = _named(event.delete if isinstance(event.delete, str) else event.of, known, world.main)
            if event.expect:
                yield expectations.Verdict(place, world.passes, expectations.failures(world, target, event.expect))
            elif event.fault in CONTROL_PLANE_FAULTS:
                yield from _strike(world, [event.fault])
            else:
                yield _act(world, event, target)
        except SimulationError as error:
            raise SimulationError(f"{place}: {error}") from None
    yield from world.run(max_passes=MAX_PASSES)
    _check_played(world, [*faults, *(event.fault for _, event in script if event.fault)])


def ends_without_secret(world: Simulation, script: Sequence[Scripted]) -> bool:
    """Whether no Secret is expected: the script deleted the XR, or ends with `secret: false`."""
    closing = itertools.takewhile(lambda event: event.expect, (event for _, event in reversed(script)))
    is_expected = any(
        event.expect and event.expect.secret is False and event.after_passes is None and _is_main(event.of, world.main)
        for event in closing
    )
    return is_expected or world.cluster.peek(world.main) is None


def _is_main(name: str | None, main: Ref) -> bool:
    return name in (None, main.name, f"{main.namespace}/{main.name}")


def _named(name: str | None, known: Collection[Ref], main: Ref) -> Ref:
    """Find an XR or claim that exists or existed. A bare name is tried in the main XR's namespace first."""
    if name is None or _is_main(name, main):
        return main
    spellings = {ref: f"{ref.namespace}/{ref.name}".removeprefix("/") for ref in known}
    found = [ref for ref in known if spellings[ref] in (name, f"{main.namespace}/{name}")]
    found = found or [ref for ref in known if ref.name == name]
    if not found:
        raise SimulationError(f"no XR or claim is named {name}; {problems.suggestion(name, spellings.values())}")
    if len(found) > 1:
        raise SimulationError(f"{name} could be {' or '.join(sorted(map(describe, found)))}; write NAMESPACE/NAME")
    return found[0]


def in_namespace(obj: Object, namespace: str) -> Object:
    """Give a Secret without a namespace the XR's namespace."""
    if (obj["apiVersion"], obj["kind"]) != SECRET or obj["metadata"].get("namespace"):
        return obj
    placed: Object = merge_patch(obj, {"metadata": {"namespace": namespace or "default"}})
    return placed


def _strike(world: Simulation, names: Sequence[str]) -> Iterator[Pass | str]:
    """Run one reconcile with all these faults."""
    combined = NO_FAULTS
    for name in names:
        fault = CONTROL_PLANE_FAULTS[name]
        values = {field.name: getattr(fault.faults, field.name) for field in fields(Faults)}
        combined = replace(combined, **{field: value for field, value in values.items() if value})
        yield f"fault {name} occurs"
    yield world.step(combined)


def _act(world: Simulation, event: Event, target: Ref) -> str:
    """Do what the event says, and describe it without its values, which may be passwords."""
    if event.edit:
        world.edit(event.edit, target)
        return f"edited {_paths(event.edit)}" + ("" if target == world.main else f" of {describe(target)}")
    if event.delete:
        return _delete(world, target)
    if event.edit_input:
        world.edit_input(event.edit_input)
        return f"edited the input: {_paths(event.edit_input)}"
    if event.apply:
        return f"applied {describe(world.apply(_beside(world.main, event.apply)))}"
    if event.set_secret:
        world.set_secret(event.set_secret.name, event.set_secret.string_data, event.set_secret.namespace)
        return f"wrote Secret {event.set_secret.name}"
    if event.delete_secret:
        world.delete_secret(event.delete_secret.name, event.delete_secret.namespace)
        return f"deleted Secret {event.delete_secret.name}"
    if event.advance:
        world.advance(timedelta(seconds=scalars.seconds(event.advance)))
        return f"the clock moved on by {event.advance}"
    if name := event.fault or event.clear_fault:
        world.switch_fault(name, on=bool(event.fault))
        return f"fault {name} {'begins' if event.fault else 'ends'}"
    if event.restart_provider:
        world.restart_providers()
        return "restarted the provider"
    world.restore()
    return "the control plane was restored from a backup"


def _delete(world: Simulation, ref: Ref) -> str:
    if world.cluster.peek(ref) is None:
        raise SimulationError(f"cannot delete {describe(ref)}: it does not exist")
    try:
        world.delete(ref)
    except ConflictError as refusal:
        return f"the deletion was rejected: {refusal}"
    return f"asked to delete {describe(ref)}"


def _beside(main: Ref, obj: Object) -> Object:
    """Default the namespace of a Secret, or of an object of the main XR's kind, to the main XR's."""
    if Ref.to(obj)[:2] != main[:2] or not main.namespace or obj["metadata"].get("namespace"):
        return in_namespace(obj, main.namespace)
    placed: Object = merge_patch(obj, {"metadata": {"namespace": main.namespace}})
    return placed


def _paths(patch: Object) -> str:
    return ", ".join(".".join(path) for path, _ in leaves(patch))


def _check_played(world: Simulation, names: Iterable[str]) -> None:
    """Fail if a fault belongs to another provider, since the run did not test it."""
    playable = playable_faults(world)
    if world.providers_in_use() and (idle := [name for name in names if name not in playable]):
        choices = ", ".join(sorted(playable))
        raise SimulationError(
            f"this back end's provider has no fault {idle[0]}, so it was not injected; use: {choices}"
        )

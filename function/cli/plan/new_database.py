"""Plans an XR or claim that has no database yet. One reconcile shows whether the function accepts it."""

from function.cli.fleet.compositions import our_step
from function.cli.fleet.function import Function
from function.cli.plan import consequences, written
from function.cli.plan.edits import SPEC
from function.cli.plan.model import NOT_BUILT_BY_US, Change, Consequence, Effect, Planned
from function.cli.plan.rehearsal import Copy, Inputs, Rehearsal
from function.cli.plan.scene import Scene
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import dig

_NEW = Consequence(Effect.ONLINE, "", "", words="a new database")
_ADOPTS = "the adopted server's size and version are not known yet; if the spec asks for others, the server restarts"


def plan(obj: Object, scene: Scene) -> Planned:
    owner, as_stored = Ref.to(obj), scene.as_stored(obj)
    xr = written.new_xr(as_stored, scene.given.composite_kinds.get(owner.kind, owner.kind))
    composition = scene.fleet.compositions.next_for(xr, scene.fleet.xrd(*owner[:2])).composition
    step = our_step(composition)
    if step is None or step["input"].get("kind") == "Publish":
        return Planned(owner, notes=[NOT_BUILT_BY_US])
    copy = Copy(written.with_private_secret(xr, composition), {}, {})

    def find(ref: Ref) -> Object | None:
        return (
            as_stored if ref == owner else scene.given.objects.get(ref) or scene.find(ref, xr.get("spec") or {}, copy)
        )

    inputs = Inputs(step, scene.context(composition, xr, edited=True), find)
    rehearsal = Rehearsal(Function(scene.installed), copy, inputs, scene.now)
    rehearsal.step()
    held = list(consequences.held_back(rehearsal.conditions, rehearsal.run.fatal))
    change = Change("spec", None, written.of(obj)[SPEC], held or [_NEW])
    return Planned(
        owner, str(step["input"].get("backend", "")), [change], [_ADOPTS] if dig(xr, "spec", "adopt") else []
    )

"""Plans one live database: rehearses it with and without the edits, and compares the results."""

from collections.abc import Iterator, Sequence

from function.backend_api.names import SERVER
from function.cli.fleet import stored
from function.cli.fleet.compositions import our_step
from function.cli.fleet.databases import Database
from function.cli.fleet.function import Function
from function.cli.fleet.observed import observe
from function.cli.plan import consequences, edits, stand_ins, written
from function.cli.plan.attribution import Attribution, by_field
from function.cli.plan.consequences import Outcome
from function.cli.plan.edits import ANNOTATIONS, ENVIRONMENT, OBJECTS, SETTINGS, SPEC, Edit, Written
from function.cli.plan.model import NOT_BUILT_BY_US, CannotPlanError, Change, Consequence, Effect, Planned
from function.cli.plan.rehearsal import Copy, Inputs, Rehearsal
from function.cli.plan.scene import Scene
from function.cli.plan.writes import DETAILS
from function.core.state.keys import CONNECTION_PREFIX, RECORD
from function.sandbox.conditions import conditions_of
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import SECRET, describe, dig, is_paused

_NO_SECRETS = "Secrets were not read, so the plan does not show a password change that comes from a secretRef Secret"
_NO_CRDS = (
    "the installed operator or provider lacks some fields, but the plan assumes that it has them; "
    "add its CRDs to --live"
)
_OTHER_STEPS = "other steps of the Composition change too, and the plan does not show their effects"
_PAUSED = Consequence(Effect.HELD_BACK, "", "", words="the XR is paused; remove its annotation crossplane.io/paused")


class LiveDatabase:
    def __init__(self, database: Database, edited: Object | None, scene: Scene) -> None:
        """`edited` is the XR or claim from the files, if they contain it."""
        self._database, self._edited, self._scene = database, edited, scene
        xr = database.xr
        self._next_xr = written.selecting_as(xr, edited) if edited else xr
        self._next = scene.fleet.compositions.next_for(self._next_xr, scene.fleet.xrd(xr["apiVersion"], xr["kind"]))
        self._composition = database.composition or self._next.composition
        self._step, self._next_step = our_step(self._composition), our_step(self._next.composition)
        self._function = Function(scene.installed)
        self._copy = Copy(xr, {}, {})
        self._claim: Object | None = None
        self._secrets_unread = False

    def plan(self, attribution: Attribution) -> Planned:
        planned = Planned(self._database.owner, str(dig(self._step, "input", "backend") or ""))
        if "deletionTimestamp" in self._database.xr["metadata"]:
            return planned._replace(notes=["it is being deleted"])
        if {dig(each, "input", "kind") for each in (self._step, self._next_step)} <= {"Publish", None}:
            return planned._replace(notes=[NOT_BUILT_BY_US])
        self._read()
        in_force = stored.in_force(self._copy.resources)
        planned = planned._replace(backend=in_force.get("backend") or planned.backend)
        if self._next_step is None:
            return planned._replace(changes=[_without_our_step(in_force)])

        old, new = self._written()
        unedited, made = self._as_it_is(old), edits.between(old, new)
        edited = self._outcome(self._rehearse(new)) if made else unedited
        if "Settings.fromEnvironment" in unedited.refusal and edited.refusal == unedited.refusal:
            raise CannotPlanError(f"{edited.refusal}. The plan sees only what function-environment-configs adds")
        sizes = {str(dig(each, "spec", "size")) for each in (in_force, old, new)}
        made = [each for each in made if each.path[:2] != (SETTINGS, "sizes") or sizes >= set(each.path[2:3])]
        likeness = planned.backend, dig(in_force, "spec", "engine"), dig(in_force, "spec", "size")
        changes = attribution.changes(
            made, unedited, edited, lambda some: self._outcome(self._rehearse(edits.applied(old, some))), likeness
        )
        changes += self._of_the_claims_secret(made, changes)
        changes += by_field(self._without_an_edit(unedited, edited), edited, is_edit=False)
        if is_paused(self._database.xr):
            changes = [each._replace(consequences=[*each.consequences, _PAUSED]) for each in changes]
        return planned._replace(changes=changes, notes=list(self._notes(edited, changes)))

    def _read(self) -> None:
        xr, resources, details, unseen = observe(self._database.xr, self._scene.fleet.live)
        # The plan can do without other steps' resources. One of ours that was not read would look deleted.
        stem = dig(stored.in_force(resources), "names", "object") or ""
        for ref, why in unseen.items():
            if ref[:2] != SECRET and ref.name.startswith(stem):
                raise CannotPlanError(why)
        self._copy = Copy(written.as_reconciled(xr), resources, details)
        self._secrets_unread = any(ref[:2] == SECRET for ref in unseen)
        if (owner := self._database.owner) != Ref.to(xr):
            self._claim = self._scene.installed.find(owner) or written.claim_of(xr, owner)

    def _written(self) -> tuple[Written, Written]:
        scene, xr = self._scene, self._database.xr
        old = written.of(xr)
        if secret := dig(self._claim, "spec", written.SECRET_FIELD):
            old[SPEC][written.SECRET_FIELD] = secret
        new = written.of(scene.as_stored(self._edited)) if self._edited else dict(old)
        if not self._edited and scene.given.has_xrd_of(xr):
            # The API server applies an XRD's new defaults to existing XRs too.
            new[SPEC] = old[SPEC] | written.of(scene.as_stored(xr))[SPEC]
        new[ANNOTATIONS] = old[ANNOTATIONS] | new[ANNOTATIONS]
        old[SETTINGS], new[SETTINGS] = dig(self._step or self._next_step, "input"), dig(self._next_step, "input")
        old[ENVIRONMENT] = scene.context(self._composition, xr, edited=False)
        new[ENVIRONMENT] = scene.context(self._next.composition, written.shown(self._next_xr, new), edited=True)
        read = [ref for ref in scene.given.objects if written.reads(old, ref, self._database.owner.namespace)]
        old[OBJECTS] = {describe(ref): dig(scene.find(ref, {}, self._copy), "data") for ref in read if self._given(ref)}
        new[OBJECTS] = {describe(ref): obj.get("data") for ref in read if (obj := self._given(ref))}
        return old, new

    def _given(self, ref: Ref) -> Object | None:
        """Return an object from the files. Ignore a Secret if there is no live one to compare it with."""
        return None if ref[:2] == SECRET and self._secrets_unread else self._scene.given.objects.get(ref)

    def _inputs(self, asked: Written) -> Inputs:
        def find(ref: Ref) -> Object | None:
            if self._claim and ref == self._database.owner:
                return written.shown(self._claim, asked, is_claim=True)
            given = self._given(ref)
            if given and describe(ref) in asked[OBJECTS]:
                return {**given, "data": data} if (data := asked[OBJECTS][describe(ref)]) else None
            return given or self._scene.find(ref, asked[SPEC], self._copy)

        return Inputs({**(self._next_step or {}), "input": asked[SETTINGS]}, asked[ENVIRONMENT], find)

    def _as_it_is(self, old: Written) -> Outcome:
        """Rehearse without the edits. For objects without managedFields, this also finds the fields that we own."""
        lacks_record = self._secrets_unread and RECORD not in self._copy.resources
        if lacks_record and stand_ins.rebuild_secrets(self._function, self._copy, self._inputs(old), self._scene.now):
            return Outcome({})
        rehearsal = self._rehearse(old)
        self._copy.note_sent(rehearsal.first_sent)
        return self._outcome(rehearsal)

    def _rehearse(self, asked: Written) -> Rehearsal:
        copy = self._copy.fork(written.shown(self._copy.xr, asked))
        return Rehearsal(self._function, copy, self._inputs(asked), self._scene.now).to_the_end()

    def _outcome(self, rehearsal: Rehearsal) -> Outcome:
        return consequences.of(rehearsal, self._copy)

    def _of_the_claims_secret(self, made: Sequence[Edit], changes: Sequence[Change]) -> list[Change]:
        """Report a renamed claim Secret. Crossplane writes that Secret, so the rehearsal does not show the change."""
        renamed = (each for each in made if self._claim and each.path[:2] == (SPEC, written.SECRET_FIELD))
        named = {each.field for each in changes}
        return [Change(each.field, each.old, each.new, []) for each in renamed if each.field not in named]

    def _without_an_edit(self, unedited: Outcome, edited: Outcome) -> Iterator[Consequence]:
        already = {each.subject for each in consequences.held_back(conditions_of(self._database.xr))}
        for subject, each in edited.consequences.items():
            is_made_up = self._secrets_unread and each.resource.startswith((CONNECTION_PREFIX, DETAILS))
            if unedited.consequences.get(subject) == each and subject not in already and not is_made_up:
                yield each

    def _notes(self, edited: Outcome, changes: Sequence[Change]) -> Iterator[str]:
        said = {each.words for change in changes for each in change.consequences}
        for each in edited.consequences.values():
            if each.effect is Effect.HELD_BACK and each.words not in said:
                yield f"already held back: {each.words}"
        if self._next.note:
            yield self._next.note
        if edited.unfinished and changes:
            yield f"a change is still pending at the end of the plan, so there may be more effects: {edited.unfinished}"
        if self._secrets_unread:
            yield _NO_SECRETS
        if self._assumes_fields():
            yield _NO_CRDS
        if _other_steps(self._composition) != _other_steps(self._next.composition):
            yield _OTHER_STEPS

    def _assumes_fields(self) -> bool:
        server = self._copy.resources.get(SERVER)
        if server is None or self._scene.fleet.live.is_whole or self._scene.installed.has_crd(*Ref.to(server)[:2]):
            return False
        return not all(stored.record(None, server).state.installed_fields.values())


def _without_our_step(in_force: Object) -> Change:
    is_orphaned = dig(in_force, "spec", "deletionPolicy") == "Orphan"
    lost = "every password; the server would be orphaned" if is_orphaned else "the server"
    words = f"Crossplane would delete every resource that the function composed, including {lost}"
    return Change(
        "Composition.spec.pipeline",
        "a step with Settings",
        None,
        [Consequence(Effect.DATA_LOSS, SERVER, "", words=words)],
    )


def _other_steps(composition: Object) -> list[Object]:
    ours = our_step(composition)
    return [step for step in composition["spec"]["pipeline"] if step is not ours]

"""Finds which edit each consequence comes from, by rehearsing the edits one at a time."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from function.cli.plan.consequences import IN_FORCE, Outcome
from function.cli.plan.edits import Edit
from function.cli.plan.model import Change, Consequence, Effect

Subject = tuple[Effect, str, str]


class Share(NamedTuple):
    """The part of an outcome that one edit causes."""

    subjects: frozenset[Subject]
    """The consequences of this edit when all the edits are applied together."""
    matters_alone: bool


class Attribution:
    """Caches its results, because most databases in a fleet are alike and get the same edits."""

    def __init__(self) -> None:
        self._known: dict[Hashable, list[Share]] = {}

    def changes(
        self,
        edits: Sequence[Edit],
        unedited: Outcome,
        edited: Outcome,
        rehearse: Callable[[Sequence[Edit]], Outcome],
        likeness: Hashable,
    ) -> list[Change]:
        own = edited.beyond(unedited)
        if len(edits) == 1:
            shares = [Share(frozenset(own), matters_alone=bool(own))]
        else:
            key = likeness, repr(edits), frozenset(own), frozenset(unedited.consequences)
            if key not in self._known:
                self._known[key] = _shares(edits, unedited, edited, rehearse)
            shares = self._known[key]
        found = (_change(edit, share, unedited, edited) for edit, share in zip(edits, shares, strict=True))
        explained = {subject for share in shares for subject in share.subjects}
        unexplained = (each for subject, each in own.items() if subject not in explained)
        return [*filter(None, found), *by_field(unexplained, edited, is_edit=True)]


def by_field(consequences: Iterable[Consequence], outcome: Outcome, *, is_edit: bool) -> Iterator[Change]:
    """Group consequences that no single edit explains into one change for each field."""
    groups: dict[str, list[Consequence]] = {}
    listed = [each for each in consequences if each.resource != IN_FORCE]
    restarting = {
        (each.resource, each.path.partition("[")[0]): each.field for each in listed if each.effect is Effect.RESTART
    }
    for each in listed:
        place = f"{each.resource}: {each.path}" if each.path and not each.path.startswith("data.") else each.resource
        field = (
            each.field if each.effect is not Effect.ONLINE else restarting.get((each.resource, each.path), each.field)
        )
        groups.setdefault(field if field not in ("", "spec") or not place else place, []).append(each)
    waiting = {each.get("field"): (each.get("from"), each.get("to")) for each in outcome.waiting}
    for field, group in groups.items():
        first = min(group, key=lambda each: list(Effect).index(each.effect))
        yield Change(field, *waiting.get(field, (first.old, first.new)), group, is_edit)


def _shares(
    edits: Sequence[Edit], unedited: Outcome, edited: Outcome, rehearse: Callable[[Sequence[Edit]], Outcome]
) -> list[Share]:
    own = edited.beyond(unedited)
    alone = [rehearse([edit]) for edit in edits]
    found = [own.keys() & each.beyond(unedited).keys() for each in alone]
    for subject, each in own.items():
        named = [index for index, edit in enumerate(edits) if edit.is_named_by(each.field)]
        if each.effect is not Effect.ONLINE and not any(subject in share for share in found):
            for index in named:
                found[index].add(subject)
    # What is left needs several edits together, such as a new entry in Settings.sizes and an XR that uses it.
    # The XR's edits come last in the list, so going backwards attributes it to them.
    for index in reversed(range(len(edits))):
        if rest := own.keys() - set[Subject]().union(*found):
            without = rehearse([*edits[:index], *edits[index + 1 :]]).beyond(unedited)
            found[index] |= rest - without.keys()
    matters = (each.consequences != unedited.consequences for each in alone)
    return [Share(frozenset(share), matter) for share, matter in zip(found, matters, strict=True)]


def _change(edit: Edit, share: Share, unedited: Outcome, edited: Outcome) -> Change | None:
    consequences = [each for subject, each in edited.consequences.items() if subject in share.subjects]
    holds = [each for each in edited.consequences.values() if each.effect is Effect.HELD_BACK]
    if not consequences:
        consequences = [each for each in holds if edit.is_named_by(each.field)]
    if not consequences and (edit.is_the_teams or share.matters_alone):
        if edited.refusal:
            consequences = [Consequence(Effect.HELD_BACK, "", edit.field, words=edited.refusal)]
        elif undone := [each for each in unedited.beyond(edited).values() if edit.is_named_by(each.field)]:
            words = "no longer held back" if undone[0].effect is Effect.HELD_BACK else "cancels a pending change"
            consequences = [Consequence(Effect.ONLINE, "", edit.field, words=words)]
        elif share.matters_alone and edit.is_the_teams:
            consequences = [each for each in holds if each.subject not in unedited.consequences]
    return Change(edit.field, edit.old, edit.new, consequences) if consequences else None

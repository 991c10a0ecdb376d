"""The table that `simulate` prints: a row for each reconcile that changed something, and a column for each key."""

import itertools
import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from function.api.status import Evidence, Reason, Source
from function.cli.moment import Moment
from function.sandbox.conditions import Condition
from function.sandbox.kube import Ref
from function.sandbox.simulation import REQUIRED_KEYS

_WIDTH = 120
_SAME_ENDING = 60
_UNKNOWN = "-"
_ROUTINE = (Reason.WAITING_FOR_KEYS, Reason.CREATING, Reason.WAITING_FOR_PASSWORD)
"""Before the Secret exists, these reasons only repeat the columns."""

_MEANINGS = {
    Source.OBSERVED: "from the composed resource's status",
    Source.PROVIDER: "from the provider's connection details",
    Source.LOOKUP: "from a look-up in the cloud's API",
    Source.REMEMBERED: "kept from an earlier reconcile",
    Source.REQUESTED: "set by the function, or the only value that the service allows",
    Source.ASSUMED: "nothing reports it, so the fallback in the Composition's Settings is used",
    Evidence.VERIFIED: "a login with the password worked",
    Evidence.ACKNOWLEDGED: "the provider or operator reports that it set the password",
    Evidence.ECHOED: "the provider reports the password back",
    Evidence.UNCONFIRMED: "the password was sent, and nothing confirms it",
}


def lines(moments: Sequence[Moment]) -> Iterator[str]:
    """Yield the table, and under it what the words in its cells mean."""
    keys = REQUIRED_KEYS if any(moment.missing is not None for moment in moments) else ()
    rows = [(["reconcile", *keys, "Secret"], ["what happened"]), *_rows(moments, keys)]
    widths = [max(map(len, column)) + 2 for column in zip(*(cells for cells, _ in rows), strict=True)]
    room = _WIDTH - sum(widths)
    for cells, notes in rows:
        margin = "".join(cell.ljust(width) for cell, width in zip(cells, widths, strict=True))
        wrapped = [
            line for note in notes for line in textwrap.wrap(note, room, subsequent_indent="  ", break_on_hyphens=False)
        ]
        for line in wrapped or [""]:
            yield (margin + line).rstrip()
            margin = " " * len(margin)

    used = [word for word in _MEANINGS if any(word in cells for cells, _ in rows)]
    if used:
        yield ""
        yield from (f"{word:<{max(map(len, used)) + 2}}{_MEANINGS[word]}" for word in used)


def _rows(moments: Sequence[Moment], keys: Sequence[str]) -> Iterator[tuple[list[str], list[str]]]:
    story = _Story(moments)
    for before, now in itertools.pairwise([Moment(), *moments]):
        origins, notes = [_origin(now, key) for key in keys], list(story.notes(before, now))
        if notes or now.secret != before.secret or origins != [_origin(before, key) for key in keys]:
            yield [str(now.number), *origins, _secret_state(before, now)], notes


def _origin(moment: Moment, key: str) -> str:
    if moment.missing is None or key in moment.missing:
        return _UNKNOWN
    return (key == "password" and moment.evidence) or moment.sources.get(key, _UNKNOWN)


def _secret_state(before: Moment, now: Moment) -> str:
    if now.secret is None:
        return "absent"
    if not now.complete:
        return "INCOMPLETE"
    if before.secret is None:
        return "PUBLISHED"
    return "unchanged" if now.secret == before.secret else "UPDATED"


class _Story:
    """Describes what happened, without repeating a line."""

    def __init__(self, moments: Sequence[Moment]) -> None:
        self._keys = {ref: key for moment in moments for ref, key in moment.keys.items()}
        kinds = Counter(ref.kind for ref in self._keys)
        # Real names end in a hash, which would only distract.
        self._names = {
            f"{ref.kind}/{ref.name}": ref.kind if kinds[ref.kind] == 1 else f"{ref.kind} {key}"
            for ref, key in self._keys.items()
            if ref.kind != "Secret"
        }
        self._gone: set[Ref] = set()
        self._provider_said: list[str] = []
        self._told_trouble: set[str] = set()
        self._login_worked: bool | None = None

    def notes(self, before: Moment, now: Moment) -> Iterator[str]:
        # A provider acts after Crossplane, so its actions are shown with the next reconcile, which sees them.
        for line in before.provider:
            if line not in self._provider_said:
                yield re.sub(r"\w+/[\w.-]+", lambda found: self._names.get(found[0], found[0]), line)
        self._provider_said = before.provider
        yield from self._login(before)
        yield from now.events
        yield from self._objects(now)
        yield from self._troubles(before, now)
        if now.secret is not None and not now.complete:
            yield f"the Secret lacks {', '.join(key for key in REQUIRED_KEYS if not now.secret.get(key))}"
        elif changed := now.changed_keys(before):
            if now.secret and before.secret:
                yield f"new {', '.join([key for key in REQUIRED_KEYS if key in changed] or changed)} in the Secret"
            yield from self._login(now)

    def _login(self, moment: Moment) -> Iterator[str]:
        if moment.complete and moment.login_works not in (None, self._login_worked):
            self._login_worked = moment.login_works
            yield f"the Secret's login {'works' if moment.login_works else 'DOES NOT WORK'}"

    def _objects(self, now: Moment) -> Iterator[str]:
        self._gone.update(now.deleted)
        new = Counter(ref.kind for ref in now.created if ref in self._keys and ref not in self._gone)
        del new["Secret"]
        if now.deleted:
            yield f"deleted {self._listed(now.deleted)}"
        if new:
            yield f"created {', '.join(kind if count == 1 else f'{kind} x{count}' for kind, count in new.items())}"
        if again := [ref for ref in now.created if ref in self._gone]:
            yield f"recreated {'the same' if sorted(again) == sorted(now.deleted) else self._listed(again)}"

    def _listed(self, refs: Sequence[Ref]) -> str:
        return ", ".join(self._names.get(f"{ref.kind}/{ref.name}", f"{ref.kind} {ref.name}") for ref in refs)

    def _troubles(self, before: Moment, now: Moment) -> Iterator[str]:
        """Yield each new problem, and each condition that has become true again."""
        shown = (each.message for each in before.conditions.values() if each.status != "Unknown")
        told = [*before.provider, *before.warnings, *shown]
        troubles = [each for each in now.conditions.values() if _is_trouble(each, now)]
        for condition in sorted(troubles, key=lambda each: len(each.message)):
            if condition != before.conditions.get(condition.type) and _is_new(condition.message, told):
                self._told_trouble.add(condition.type)
                yield f"{condition.reason}: {condition.message}".removesuffix(": ")
            told.append(condition.message)
        for warning in now.warnings:
            if _is_new(warning, told):
                yield f"warning: {warning}"
            told.append(warning)
        for name, condition in now.conditions.items():
            if condition.status == "True" and name in self._told_trouble:
                self._told_trouble.remove(name)
                yield f"{name} is True"


def _is_new(message: str, told: Sequence[str]) -> bool:
    """The same problem appears in several conditions and events, each with a different prefix."""
    return not message or not any(
        each and (each[-_SAME_ENDING:] in message or message[-_SAME_ENDING:] in each) for each in told
    )


def _is_trouble(condition: Condition, moment: Moment) -> bool:
    if condition.status != "False" or condition.type == "Ready":
        return False
    if moment.missing is None and condition.reason == Reason.WAITING_FOR_KEYS:
        return True  # With no status there are no columns, and only this tells which keys are missing.
    return moment.secret is not None or condition.reason not in _ROUTINE

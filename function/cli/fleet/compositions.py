"""Which Composition, or which revision of one, Crossplane runs for an XR."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from function.api import GROUP
from function.cli.live import Live, group_of, machinery
from function.sandbox.kube import Object
from function.sandbox.objects import dig

CROSSPLANE = "apiextensions.crossplane.io"
_COMPOSITION_LABEL = "crossplane.io/composition-name"


class NoCompositionError(Exception):
    """Says which one is missing, and the fix."""


class Chosen(NamedTuple):
    composition: Object
    """A Composition or a CompositionRevision."""
    note: str = ""
    """Why the XR does not use an edited Composition."""


def our_step(composition: Object | None) -> Object | None:
    """Return the step that runs this function, whatever name that is installed under."""
    steps = dig(composition, "spec", "pipeline") or ()
    ours = [step for step in steps if group_of(str(dig(step, "input", "apiVersion"))) == GROUP]
    return next((step for step in ours if step["input"].get("kind") == "Settings"), ours[0] if ours else None)


def served_kind(composition: Object) -> tuple[str, str]:
    kind = dig(composition, "spec", "compositeTypeRef")
    return str(dig(kind, "apiVersion")), str(dig(kind, "kind"))


class Compositions:
    def __init__(self, live: Live, edited: Iterable[Object] = ()) -> None:
        self._where = "the cluster" if live.is_whole else "--live"
        self._live = _by_name(live.every(CROSSPLANE, "Composition"))
        self._edited = _by_name(edited)
        self._revisions = _by_name(live.every(CROSSPLANE, "CompositionRevision"))
        self._newest_first = defaultdict[str, list[Object]](list)
        for each in sorted(self._revisions.values(), key=lambda each: -(dig(each, "spec", "revision") or 0)):
            self._newest_first[dig(each, "metadata", "labels", _COMPOSITION_LABEL)].append(each)

    def kinds(self) -> set[tuple[str, str]]:
        """Return the kinds of XR that this function serves."""
        known = (*self._live.values(), *self._revisions.values(), *self._edited.values())
        return {served_kind(each) for each in known if our_step(each)}

    def name_for(self, xr: Object) -> str:
        return str(dig(machinery(xr, "compositionRef"), "name") or "")

    def edited_for(self, xr: Object) -> Object | None:
        return self._edited.get(self.name_for(xr))

    def in_use(self, xr: Object) -> Object | None:
        """Return the Composition or revision that the XR uses now."""
        revision = self._revisions.get(dig(machinery(xr, "compositionRevisionRef"), "name"))
        return revision or (None if _pinned(xr) else self._live.get(self.name_for(xr)))

    def next_for(self, xr: Object, xrd: Object | None) -> Chosen:
        """Return what will run once the edited Compositions are applied."""
        name = dig(xrd, "spec", "enforcedCompositionRef", "name") or self.name_for(xr) or self._select(xr, xrd)
        edited, unreached = self._edited.get(name), f"so it does not use the edited Composition {name}"
        if pinned := _pinned(xr):
            if pinned not in self._revisions:
                fix = "check the name" if self._where != "--live" else "add the CompositionRevisions to it"
                raise NoCompositionError(f"it is pinned to the revision {pinned}, which {self._where} lacks; {fix}")
            return Chosen(self._revisions[pinned], f"it is pinned to {pinned}, {unreached}" if edited else "")
        newest = edited or self._live.get(name)
        wanted = dig(machinery(xr, "compositionRevisionSelector"), "matchLabels")
        for candidate in (newest, *self._newest_first[name]):
            if candidate and _has_labels(candidate, wanted):
                passed_over = edited is not None and candidate is not edited
                return Chosen(candidate, f"it selects other revisions by label, {unreached}" if passed_over else "")
        if newest:
            raise NoCompositionError(f"no revision of {name} in {self._where} matches its compositionRevisionSelector")
        raise NoCompositionError(f"its Composition {name} is not in {self._where}; give it as a file")

    def _select(self, xr: Object, xrd: Object | None) -> str:
        selector = machinery(xr, "compositionSelector")
        wanted = dig(selector, "matchLabels")
        if selector is None and (default := dig(xrd, "spec", "defaultCompositionRef", "name")):
            return str(default)
        names = [
            name
            for name, each in (self._live | self._edited).items()
            if served_kind(each) == (xr["apiVersion"], xr["kind"]) and _has_labels(each, wanted)
        ]
        if len(names) > 1:
            raise NoCompositionError(
                f"Crossplane would pick one of {', '.join(sorted(names))} at random; set compositionRef"
            )
        if not names:
            raise NoCompositionError(f"no Composition in {self._where} matches it; give one as a file")
        return names[0]


def _pinned(xr: Object) -> str:
    is_manual = machinery(xr, "compositionUpdatePolicy") == "Manual"
    return str(dig(machinery(xr, "compositionRevisionRef"), "name") or "") if is_manual else ""


def _has_labels(obj: Object, wanted: object) -> bool:
    return not isinstance(wanted, dict) or wanted.items() <= (obj["metadata"].get("labels") or {}).items()


def _by_name(objects: Iterable[Object]) -> dict[str, Object]:
    return {each["metadata"]["name"]: each for each in objects}

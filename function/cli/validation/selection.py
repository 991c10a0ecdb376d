"""Which Composition Crossplane selects for an XR or claim, and a warning where it would pick one at random."""

from collections.abc import Sequence

from function.api.problems import Problem
from function.cli.validation.compositions import Composition
from function.sandbox.kube import Object
from function.sandbox.objects import dig

_MAX_NAMES = 5


def candidates(xr: Object, serving: Sequence[Composition], xrd: Object | None) -> list[Composition]:
    """Follow Crossplane's order: the enforced one, compositionRef, compositionSelector, the default, and then any."""
    name = dig(xrd, "spec", "enforcedCompositionRef", "name") or dig(_field(xr, "compositionRef"), "name")
    # Even a selector with no labels keeps the default from being used.
    has_selector = _field(xr, "compositionSelector") is not None
    if name := name or (not has_selector and dig(xrd, "spec", "defaultCompositionRef", "name")):
        return [each for each in serving if each.name == name]
    wanted = labels(xr).items()
    return [each for each in serving if wanted <= (dig(each.document.body, "metadata", "labels") or {}).items()]


def labels(xr: Object) -> Object:
    wanted = dig(_field(xr, "compositionSelector"), "matchLabels")
    return wanted if isinstance(wanted, dict) else {}


def by_chance(xr: Object, possible: Sequence[Composition], xrd: Object | None, *, is_v2: bool) -> list[Problem]:
    """Compositions of one name are the same object, perhaps for different control planes."""
    names = sorted({each.name for each in possible})
    if len(names) < 2 or not any(each.settings or each.publish for each in possible):
        return []
    root = "spec.crossplane" if is_v2 else "spec"
    listed = ", ".join(names[:_MAX_NAMES]) + (", ..." if names[_MAX_NAMES:] else "")
    message = f"Crossplane would pick one of the Compositions {listed} at random"
    if _field(xr, "compositionSelector") is not None:
        fix = f"match labels that only one of them has, or set {root}.compositionRef"
        return [Problem(f"{root}.compositionSelector", f"matches more than one, so {message}; {fix}")]
    fix = f"set {root}.compositionSelector or {root}.compositionRef, or spec.defaultCompositionRef in the XRD"
    fix += "" if xrd else " (and add the XRD to the files)"
    return [Problem("spec", f"selects no Composition, so {message}; {fix}")]


def _field(xr: Object, name: str) -> object:
    return dig(dig(xr, "spec", "crossplane") or xr.get("spec"), name)

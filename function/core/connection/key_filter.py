"""Detects that an XRD's connectionSecretKeys makes Crossplane silently drop connection details of a v1-style XR."""

from collections.abc import Collection, Mapping, Sequence

from function.api.status import Reason
from function.backend_api.objects import Kind, Observed
from function.core.formats import CORE_KEYS
from function.core.request import Request
from function.core.response import Condition
from function.frozen import Struct

FIELD = "spec.connectionSecretKeys"
_XRD = Kind("apiextensions.crossplane.io/v1", "CompositeResourceDefinition")


class Filter(Struct, frozen=True):
    condition: Condition
    is_certain: bool
    """The XRD's list was read. Otherwise it is inferred from the missing keys."""


def problem(listed: Sequence[object]) -> str | None:
    """Say which of the four keys a list drops. An empty one drops none."""
    dropped = ", ".join(key for key in CORE_KEYS if listed and key not in listed)
    if not dropped:
        return None
    has = ", ".join(map(str, listed))
    return f"is [{has}], so Crossplane leaves {dropped} out of the Secret; add {dropped} to the list, or remove it"


def find(request: Request, last_sent: Mapping[str, str], *, left_to_others: Collection[str] = ()) -> Filter | None:
    """Read the XRD only while the XR's Secret differs from what was last sent, so a converged XR costs one call."""
    xr = request.xr
    lacking = [key for key in CORE_KEYS if not xr.detail(key)]
    if not lacking and all(key in left_to_others or xr.detail(key) == last_sent.get(key) for key in CORE_KEYS):
        return None
    if xrd := _definition(request):
        listed = xrd.get("spec", "connectionSecretKeys")
        found = problem(listed) if isinstance(listed, list) else None
        return _filter(f"{FIELD} of the XRD {xrd.metadata.text('name')} {found}", is_certain=True) if found else None
    if not last_sent or len(lacking) in (0, len(CORE_KEYS)):
        return None
    keys = ", ".join(lacking)
    fix = f"if the XRD of {xr.text('kind')} has {FIELD}, add {keys} to the list, or remove the list"
    return _filter(
        f"The Secret lacks {keys}, although the function returned that to Crossplane; {fix}", is_certain=False
    )


def is_ready(xr: Observed) -> bool:
    """Crossplane copies the XR's Secret to its claim only while the XR is Ready."""
    return xr.condition("Ready").text("status") == "True"


def _filter(message: str, *, is_certain: bool) -> Filter:
    return Filter(Condition(False, Reason.SECRET_KEYS_FILTERED, message, warn=True), is_certain)


def _definition(request: Request) -> Observed | None:
    """Guess the XRD's name, which needs the XR's plural. Listing every XRD could exceed gRPC's message size."""
    kind, group = request.xr.text("kind"), request.xr.text("apiVersion").partition("/")[0]
    asked = [request.require(_XRD, f"{plural}.{group}", "") for plural in _plurals(kind.lower())]
    return next((xrd for xrd in asked if xrd and xrd.text("spec", "names", "kind") == kind), None)


def _plurals(singular: str) -> tuple[str, ...]:
    if singular.endswith("y"):
        return f"{singular[:-1]}ies", f"{singular}s"
    if singular.endswith(("s", "x", "ch", "sh")):
        return f"{singular}es", f"{singular}s", singular
    return (f"{singular}s",)

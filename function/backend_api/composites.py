"""Recognizes an XR of any kind by the fields that Crossplane adds to every XR."""

from function.backend_api.objects import Observed

ANY_COMPOSITE = ("apiextensions.crossplane.io", "(any XR)")
"""In a reader's `server_kinds`, matches any XR."""

_MACHINERY = ("crossplane", "resourceRefs", "compositionRef", "compositionSelector", "writeConnectionSecretToRef")


def is_composite(resource: Observed) -> bool:
    spec = resource.at("spec")
    return not spec.has("forProvider") and any(map(spec.has, _MACHINERY))


def composed_kinds(xr: Observed) -> set[tuple[str, str]]:
    """Return the API group and kind of each resource that the XR has composed."""
    references = (*xr.each("spec", "resourceRefs"), *xr.each("spec", "crossplane", "resourceRefs"))
    return {(each.text("apiVersion").partition("/")[0], each.text("kind")) for each in references}

"""Small operations on desired objects."""

import binascii
from collections.abc import Mapping
from typing import Any, TypeVar

from function.api import GROUP
from function.backend_api.names import PAUSED, RELEASED
from function.backend_api.objects import Manifest, Observed

T = TypeVar("T")

CONNECTION_TYPE = "connection.crossplane.io/v1alpha1"

_COMPOSED_MANAGER = "apiextensions.crossplane.io/composed"
_KEPT_ANNOTATIONS = (f"{GROUP}/", "crossplane.io/external-name", PAUSED)


def secret(
    name: str,
    namespace: str,
    data: Mapping[str, str],
    annotations: dict[str, str],
    *,
    type_: str = "Opaque",
    labels: Mapping[str, str] | None = None,
) -> Manifest:
    return {
        "apiVersion": "v1",
        "kind": "Secret",
        "metadata": {"name": name, "namespace": namespace, "annotations": annotations, "labels": labels or None},
        "type": type_,
        "data": {key: encode(value) for key, value in data.items()},
    }


def encode(value: str) -> str:
    return binascii.b2a_base64(value.encode(errors="surrogateescape"), newline=False).decode()


def annotate(manifest: Manifest, annotations: Mapping[str, str]) -> None:
    metadata = manifest["metadata"]
    metadata["annotations"] = {**(metadata.get("annotations") or {}), **annotations}


def is_released(manifest: Manifest) -> bool:
    return RELEASED in (manifest["metadata"].get("annotations") or ())


def repeat(observed: Observed) -> Manifest:
    """Return an unchanged manifest: the fields last applied, or the whole spec if there are no managedFields."""
    metadata = observed.metadata
    annotations = as_dict(metadata.get("annotations"))
    manifest: Manifest = {key: observed.get(key) for key in ("spec", "type", "data")}
    manifest["metadata"] = {"labels": metadata.get("labels"), "annotations": annotations}
    ours = (entry for entry in metadata.each("managedFields") if entry.text("manager").startswith(_COMPOSED_MANAGER))
    if owned := next((entry.get("fieldsV1") for entry in ours), None):
        manifest = _select(manifest, owned)
    else:
        kept = {name: value for name, value in annotations.items() if name.startswith(_KEPT_ANNOTATIONS)}
        manifest["metadata"]["annotations"] = kept
    identity = {"name": metadata.text("name"), "namespace": metadata.text("namespace") or None}
    return manifest | {
        "apiVersion": observed.text("apiVersion"),
        "kind": observed.text("kind"),
        "metadata": manifest.get("metadata", {}) | identity,
    }


def _select(value: Any, owned: Any) -> Any:
    if not isinstance(value, dict) or not isinstance(owned, dict) or not owned:
        return value
    return {key: _select(child, owned[f"f:{key}"]) for key, child in value.items() if f"f:{key}" in owned}


def merged(base: Any, patch: Any) -> Any:
    """Apply a JSON merge patch, changing neither argument."""
    if not isinstance(patch, dict):
        return patch
    result = dict(base) if isinstance(base, dict) else {}
    for key, value in patch.items():
        result[key] = merged(result.get(key), value)
    return result


def as_dict(value: Any) -> dict[str, Any]:
    """A wrongly typed field reads as empty."""
    return value if isinstance(value, dict) else {}


def as_list(value: Any, of: type[T]) -> list[T]:
    """Return the entries of that type, or none if the value is not a list."""
    return [entry for entry in value if isinstance(entry, of)] if isinstance(value, list) else []


def allows(management_policies: Any, action: str) -> bool:
    """Whether a value of `spec.managementPolicies` lets the provider take that action. The default is "*"."""
    listed = as_list(management_policies, str)
    return not listed or action in listed or "*" in listed


def dig(value: Any, path: list[str] | tuple[str, ...]) -> Any:
    for step in path:
        value = value.get(step) if isinstance(value, dict) else None
    return value


def nested(path: list[str] | tuple[str, ...], value: Any) -> Any:
    """Build the patch that sets one path."""
    for step in reversed(path):
        value = {step: value}
    return value

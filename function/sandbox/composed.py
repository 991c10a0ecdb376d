"""The names, labels and references that tie composed resources to their XR."""

import hashlib
import re
from collections.abc import Iterable

from function.sandbox.kube import Object, Ref
from function.sandbox.objects import controller_reference, controller_uid, dig, merge_patch
from function.sandbox.pipeline import ReconcileError

KEY_ANNOTATION = "crossplane.io/composition-resource-name"
COMPOSITE_LABEL = "crossplane.io/composite"
CLAIM_LABELS = ("crossplane.io/claim-name", "crossplane.io/claim-namespace")

_DNS_SUBDOMAIN = re.compile(r"[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*")
_HASH_LENGTH = 12
_GENERATED_NAME_LENGTH = 63


def resource_key(obj: Object) -> str | None:
    key: str | None = dig(obj, "metadata", "annotations", KEY_ANNOTATION)
    return key


def machinery(fields: Object, *, legacy: bool) -> Object:
    """Return a patch that puts Crossplane's own spec fields where this style of XR keeps them."""
    return {"spec": fields if legacy else {"crossplane": fields}}


def machinery_field(xr: Object, name: str) -> Object | list[Object] | None:
    """Return one of Crossplane's own spec fields from an XR of either style, or a claim."""
    value: Object | list[Object] | None = dig(xr, "spec", "crossplane", name) or dig(xr, "spec", name)
    return value


def referenced(xr: Object) -> list[Ref]:
    """Return the composed resources that an XR lists."""
    namespace = xr["metadata"].get("namespace")
    entries = machinery_field(xr, "resourceRefs")
    return [
        Ref(entry["apiVersion"], entry["kind"], entry["name"], namespace or str(entry.get("namespace", "")))
        for entry in (entries if isinstance(entries, list) else ())
        if all(isinstance(dig(entry, name), str) for name in ("apiVersion", "kind", "name"))
    ]


def references(xr: Object, resources: Iterable[Object]) -> list[Object]:
    """Return the `resourceRefs` that list these resources."""
    entries = []
    for ref in sorted(map(Ref.to, resources), key="".join):
        entry = {"apiVersion": ref.api_version, "kind": ref.kind, "name": ref.name}
        if ref.namespace and not xr["metadata"].get("namespace"):
            entry["namespace"] = ref.namespace
        entries.append(entry)
    return entries


def bind(key: str, desired: Object, observed: Object | None, xr: Object) -> Object:
    """Return a desired resource as Crossplane applies it: named, labelled, and controlled by the XR."""
    if not desired.get("apiVersion") or not desired.get("kind"):
        raise ReconcileError(f'cannot unmarshal desired composed resource "{key}": it needs apiVersion and kind')
    if controller_uid({"metadata": {}, **desired}) not in (None, xr["metadata"]["uid"]):
        raise ReconcileError(f'cannot render metadata for composed resource "{key}": it names another controller')

    xr_labels = xr["metadata"]["labels"]
    inherited = [COMPOSITE_LABEL, *(CLAIM_LABELS if all(map(xr_labels.get, CLAIM_LABELS)) else ())]
    patch: Object = {"annotations": {KEY_ANNOTATION: key}, "labels": {name: xr_labels[name] for name in inherited}}
    if observed:
        patch |= {name: observed["metadata"].get(name) for name in ("name", "namespace", "generateName")}
    if namespace := xr["metadata"].get("namespace"):
        patch["namespace"] = namespace
    metadata = merge_patch(desired.get("metadata"), patch)

    owners = [owner for owner in metadata.get("ownerReferences") or () if owner.get("uid") != xr["metadata"]["uid"]]
    metadata["ownerReferences"] = [*owners, controller_reference(xr)]
    if not metadata.get("name"):
        prefix = metadata.setdefault("generateName", f"{xr_labels[COMPOSITE_LABEL]}-")
        metadata["name"] = _generated_name(prefix, xr["metadata"]["uid"], key)
    name = str(metadata["name"])
    is_rbac = desired["apiVersion"].startswith("rbac.authorization.k8s.io/")
    if len(name) > 253 or not (is_rbac or _DNS_SUBDOMAIN.fullmatch(name)):
        raise ReconcileError(f'composed resource "{key}" has an invalid name "{name}": it must be a DNS subdomain')
    return {**desired, "metadata": metadata}


def _generated_name(prefix: str, uid: str, key: str) -> str:
    room = _GENERATED_NAME_LENGTH - _HASH_LENGTH
    prefix = (prefix.removesuffix("-") + "-")[:room]
    if not prefix.endswith("-"):
        prefix = prefix[:-1] + "-"
    return prefix + hashlib.sha256((uid + key).encode()).hexdigest()[:_HASH_LENGTH]

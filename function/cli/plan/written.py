"""Extracts a database's configuration from its XR or claim, and builds the XR that the function would then see."""

import json
from collections.abc import Mapping

from function.api import GROUP
from function.api.spec import CROSSPLANE_FIELDS
from function.backend_api.manifests import as_dict
from function.cli.plan.edits import ANNOTATIONS, SPEC, Written
from function.core.observe.world import LAST_APPLIED
from function.sandbox import composed
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import dig, merge_patch

SECRET_FIELD = "writeConnectionSecretToRef"
_SELECTION = CROSSPLANE_FIELDS - {"claimRef", "resourceRef", "resourceRefs", "crossplane"}
_NEW_UID = "00000000-0000-0000-0000-000000000000"


def of(obj: Object) -> Written:
    """Return what the app team wrote: the spec without Crossplane's fields, and the function's annotations."""
    annotations = obj["metadata"].get("annotations") or {}
    spec = {name: value for name, value in (obj.get("spec") or {}).items() if name not in CROSSPLANE_FIELDS}
    if not obj["metadata"].get("namespace"):
        spec.pop(SECRET_FIELD, None)  # Crossplane fills it in.
    return {SPEC: spec, ANNOTATIONS: {name: text for name, text in annotations.items() if name.startswith(f"{GROUP}/")}}


def selecting_as(xr: Object, edited: Object) -> Object:
    """Return the XR with the labels and the Composition selection of the edited XR or claim."""
    spec = edited.get("spec") or {}
    chosen = {name: value for name, value in spec.items() if name in _SELECTION}
    own = {name: value for name, value in as_dict(spec.get("crossplane")).items() if name in _SELECTION}
    patch = {
        "metadata": {"labels": dig(edited, "metadata", "labels") or {}},
        "spec": chosen | ({"crossplane": own} if own else {}),
    }
    result: Object = merge_patch(xr, patch)
    return result


def shown(obj: Object, written: Written, *, is_claim: bool = False) -> Object:
    """Return the XR or claim as it would be after `written` is applied."""
    is_legacy = not (is_claim or obj["metadata"].get("namespace"))
    theirs = CROSSPLANE_FIELDS | ({SECRET_FIELD} if is_legacy else set())
    spec = {name: value for name, value in written[SPEC].items() if name not in theirs}
    spec |= {name: value for name, value in (obj.get("spec") or {}).items() if name in theirs}
    annotations = {**(obj["metadata"].get("annotations") or {}), **written[ANNOTATIONS]}
    if spec != obj.get("spec"):
        annotations.pop(LAST_APPLIED, None)
    return {**obj, "metadata": {**obj["metadata"], "annotations": annotations}, "spec": spec}


def new_xr(obj: Object, kind: str) -> Object:
    """Return the XR that the function first sees for a new XR or claim."""
    ref = Ref.to(obj)
    xr = as_reconciled({**obj, "kind": kind, "status": {}})
    if kind != ref.kind:
        claim = dict(zip(("apiVersion", "kind", "name", "namespace"), ref, strict=True))
        xr = merge_patch(xr, {"metadata": {"namespace": None}, "spec": {"claimRef": claim, SECRET_FIELD: None}})
    return xr


def as_reconciled(xr: Object) -> Object:
    metadata = xr["metadata"]
    labels = {composed.COMPOSITE_LABEL: metadata["name"], **(metadata.get("labels") or {})}
    return {**xr, "metadata": {"uid": _NEW_UID, **metadata, "labels": labels}}


def claim_of(xr: Object, claim: Ref) -> Object:
    """Reconstruct a claim from its XR, for when --live does not contain the claim."""
    name, own = dig(xr, "status", "connection", "secretName"), of(xr)
    spec = own[SPEC] | ({SECRET_FIELD: {"name": name}} if name else {})
    metadata = {"name": claim.name, "namespace": claim.namespace, "annotations": own[ANNOTATIONS]}
    return {"apiVersion": claim.api_version, "kind": claim.kind, "metadata": metadata, "spec": spec}


def with_private_secret(xr: Object, composition: Object) -> Object:
    namespace = composition["spec"].get("writeConnectionSecretsToNamespace")
    if Ref.to(xr).namespace or not namespace or dig(xr, "spec", SECRET_FIELD):
        return xr
    result: Object = merge_patch(xr, {"spec": {SECRET_FIELD: {"name": _NEW_UID, "namespace": namespace}}})
    return result


def reads(written: Mapping[str, object], ref: Ref, namespace: str) -> bool:
    """Whether the function reads this Secret or ConfigMap under the configuration `written`."""
    if ref.kind == "Secret":
        return (ref.name, ref.namespace) == (dig(written, SPEC, "credentials", "secretRef", "name"), namespace)
    return json.dumps(ref.name) in json.dumps(written.get("Settings"))

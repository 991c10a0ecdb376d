"""The metadata.managedFields that an API server would keep for an object. Crossplane sends them to every function."""

from typing import Any

from function.sandbox.kube import Object

_COMPOSER = "apiextensions.crossplane.io/composed/" + "0123456789abcdef" * 4
_PROVIDERS_ANNOTATIONS = "crossplane.io/external-create-"
_LIST_KEYS = {"conditions": "type", "ownerReferences": "uid"}


def of_composed(obj: Object) -> list[Object]:
    """Crossplane applies the object. Its provider adds a finalizer and annotations, and writes the status."""
    metadata = obj["metadata"]
    annotations = metadata.get("annotations", {})
    providers = {key: "" for key in annotations if key.startswith(_PROVIDERS_ANNOTATIONS)}
    applied = {key: obj[key] for key in ("spec", "data", "type") if key in obj}
    applied["metadata"] = _present(
        annotations={key: "" for key in annotations if key not in providers},
        labels=metadata.get("labels"),
        ownerReferences=metadata.get("ownerReferences"),
    )
    entries = [_entry(obj, _COMPOSER, "Apply", _fields(applied))]
    if added := _present(annotations=providers, finalizers=metadata.get("finalizers")):
        entries.append(_entry(obj, "provider", "Update", _fields({"metadata": added})))
    if "status" in obj:
        entries.append(_status_entry(obj, "provider", "Update", obj["status"]))
    return entries


def of_xr(xr: Object) -> list[Object]:
    """Crossplane writes an XR in four ways, and its user in one."""
    composite, status = "apiextensions.crossplane.io/composite", xr.get("status", {})
    added = _present(labels=xr["metadata"].get("labels"), finalizers=xr["metadata"].get("finalizers"))
    return [
        _entry(xr, "kubectl", "Apply", _fields({"spec": xr["spec"]})),
        _entry(xr, composite, "Apply", _fields({"spec": {"crossplane": {"resourceRefs": []}}})),
        _status_entry(xr, composite, "Apply", status),
        _entry(xr, "crossplane", "Update", _fields({"metadata": added}, created=True)),
        _status_entry(xr, "crossplane", "Update", _present(conditions=status.get("conditions"))),
    ]


def _present(**fields: Any) -> Object:
    return {name: value for name, value in fields.items() if value}


def _status_entry(obj: Object, manager: str, operation: str, status: Object) -> Object:
    fields = {"f:status": _fields(status, created=operation == "Update")}
    return _entry(obj, manager, operation, fields) | {"subresource": "status"}


def _entry(obj: Object, manager: str, operation: str, fields: Object) -> Object:
    return {
        "apiVersion": obj["apiVersion"],
        "fieldsType": "FieldsV1",
        "fieldsV1": fields,
        "manager": manager,
        "operation": operation,
        "time": "2026-01-01T00:00:00Z",
    }


def _fields(value: Any, name: str = "", *, created: bool = False) -> Object:
    """An update also owns each map and list that it `created`, which is written as a dot."""
    itself: Object = {".": {}} if created and value else {}
    if isinstance(value, dict):
        return itself | {f"f:{key}": _fields(child, key, created=created) for key, child in value.items()}
    if key := _LIST_KEYS.get(name):
        is_whole = name == "ownerReferences"
        return itself | {
            f'k:{{"{key}":"{each[key]}"}}': {} if is_whole else _fields(each, created=True) for each in value
        }
    if name == "finalizers":
        return {".": {}, **{f'v:"{each}"': {} for each in value}}
    return {}

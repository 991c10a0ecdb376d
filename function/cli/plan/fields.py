"""Imitates server-side apply: which fields of a composed resource the function owns, and how they are updated."""

from collections.abc import Iterator
from typing import Any

from function.backend_api.manifests import as_dict
from function.cli.fleet.observed import COMPOSER
from function.core.desired.fields import contains
from function.sandbox.kube import Object
from function.sandbox.objects import FieldPath, dig

_QUANTITY_UNITS = {
    "m": 1e-3,
    "k": 1e3,
    "M": 1e6,
    "G": 1e9,
    "T": 1e12,
    "Ki": 2**10,
    "Mi": 2**20,
    "Gi": 2**30,
    "Ti": 2**40,
}
_METADATA = ("name", "namespace", "labels", "annotations")
_QUANTITIES = ("cpu", "memory", "size")


def last_sent(observed: Object, wanted: Object | None) -> Object:
    """Return the fields that were last applied. Where a value is equivalent to that in `wanted`, return the latter.

    The API server adds defaults to list entries, and webhooks normalise quantities. Neither counts as a change.
    """
    entries = observed["metadata"].get("managedFields")
    written = {name: value for name, value in observed.items() if name != "status"}
    written["metadata"] = {name: value for name, value in observed["metadata"].items() if name in _METADATA}
    sent: Object = _last_sent("", written, entries[0].get("fieldsV1") if entries else None, wanted or {})
    return sent if entries or wanted else {**sent, "spec": observed.get("spec") or {}}


def applied(present: Any, old: Any, new: Any) -> Any:
    """Return what `present` becomes when the field manager that applied `old` applies `new`."""
    if old == new:
        return present
    if not isinstance(present, dict) or not isinstance(old if new is None else new, dict):
        return new
    before, after = as_dict(old), as_dict(new)
    changed = {name: applied(present.get(name), before.get(name), after.get(name)) for name in {**before, **after}}
    kept = {name: value for name, value in (present | changed).items() if value is not None}
    return kept if kept or new is not None else None


def with_record(obj: Object, sent: Object) -> Object:
    """Add the managedFields that applying `sent` would leave. A Secret needs none: the function owns all of it."""
    if obj["kind"] == "Secret":
        return obj
    return {
        **obj,
        "metadata": obj["metadata"] | {"managedFields": [{"manager": COMPOSER, "fieldsV1": _field_set(sent)}]},
    }


def differences(old: Any, new: Any, path: FieldPath = ()) -> Iterator[tuple[FieldPath, Any, Any]]:
    if old == new:
        return
    if isinstance(old, dict | None) and isinstance(new, dict | None):
        for name in {**(old or {}), **(new or {})}:
            yield from differences(dig(old, name), dig(new, name), (*path, name))
    else:
        yield path, old, new


def _last_sent(name: str, present: Any, owned: Any, wanted: Any) -> Any:
    if present == wanted:
        return wanted
    if not isinstance(present, dict):
        return wanted if wanted is not None and _means_the_same(name, present, wanted) else present
    asked, fields = as_dict(wanted), as_dict(owned)
    if owned == {} and wanted is None:
        return present
    names = [*asked, *(each[2:] for each in fields if each.startswith("f:") and each[2:] not in asked)]
    found = {each: _last_sent(each, present.get(each), fields.get(f"f:{each}"), asked.get(each)) for each in names}
    return {each: value for each, value in found.items() if value is not None}


def _means_the_same(name: str, present: Any, wanted: Any) -> bool:
    if name in _QUANTITIES and (amount := _amount(wanted)) is not None:
        return amount == _amount(present)
    return contains(present, wanted) and (not isinstance(present, list) or len(present) == len(wanted))


def _amount(quantity: Any) -> float | None:
    number = str(quantity).rstrip("mkKMGTi")
    try:
        return round(float(number) * _QUANTITY_UNITS.get(str(quantity)[len(number) :], 1), 3)
    except ValueError:
        return None


def _field_set(value: Any) -> Object:
    return {f"f:{name}": _field_set(child) for name, child in as_dict(value).items()}

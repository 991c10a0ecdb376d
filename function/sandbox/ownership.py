"""Who owns which field of an object: the rules of forced server-side apply.

Without schemas every list counts as one value, except owner references and finalizers, whose entries are owned one
by one as on a real API server.
"""

from collections.abc import Iterator
from typing import Any

from function.sandbox.kube import Object
from function.sandbox.objects import FieldPath, clone, dig, leaves

Owners = dict[str, frozenset[FieldPath]]
"""The fields of each field manager."""

_KEYED_LISTS = ("ownerReferences", "finalizers")


def apply(current: Object, owners: Owners, sent: Object, manager: str) -> tuple[Object, Owners]:
    """Set the fields sent, and remove those that the manager no longer sends and nobody else owns."""
    result = _with_keyed_lists(clone(current))
    fields = {path: value for path, value in leaves(_with_keyed_lists(sent)) if value is not None}
    taken = [path for path, value in fields.items() if dig(result, *path) != value]
    others = {name: paths.difference(taken) for name, paths in owners.items() if name != manager}
    for path in owners.get(manager, frozenset()).difference(fields, *others.values()):
        _remove(result, path)
    for path in taken:
        _set(result, path, fields[path])
    return _with_plain_lists(result), {**others, manager: frozenset(fields)}


def after_update(before: Object, after: Object, owners: Owners, manager: str) -> Owners:
    """Hand the fields that an ordinary write changed to its author."""
    old, new = _with_keyed_lists(before), _with_keyed_lists(after)
    written, replaced = _fields_unlike(new, old), _fields_unlike(old, new)
    remaining = {name: paths.difference(written, replaced) for name, paths in owners.items()}
    return {**remaining, manager: remaining.get(manager, frozenset()).union(written)}


def _fields_unlike(obj: Object, other: Any, prefix: FieldPath = ()) -> list[FieldPath]:
    """Return the leaves of `obj` that have another value in `other`."""
    found = []
    for key, value in obj.items():
        theirs = other.get(key) if isinstance(other, dict) else None
        if value != theirs:
            path = (*prefix, key)
            found += _fields_unlike(value, theirs, path) if isinstance(value, dict) and value else [path]
    return found


def _with_keyed_lists(obj: Object) -> Object:
    metadata = dict(obj.get("metadata", {}))
    for name in _KEYED_LISTS:
        if entries := metadata.pop(name, None):
            # Each entry is wrapped in a list so that it stays one value.
            metadata[name] = {entry.get("uid", "") if isinstance(entry, dict) else entry: [entry] for entry in entries}
    return {**obj, "metadata": metadata}


def _with_plain_lists(obj: Object) -> Object:
    metadata = obj["metadata"]
    for name in _KEYED_LISTS:
        if name in metadata:
            metadata[name] = [entry for [entry] in metadata[name].values()]
    return obj


def _set(obj: Object, path: FieldPath, value: Any) -> None:
    for key in path[:-1]:
        if not isinstance(obj.get(key), dict):
            obj[key] = {}
        obj = obj[key]
    if value != {} or not isinstance(obj.get(path[-1]), dict):
        obj[path[-1]] = clone(value)


def _remove(obj: Object, path: FieldPath) -> None:
    """Remove a field, and each parent that this leaves empty."""
    for parent, key in _parents(obj, path):
        if isinstance(parent.get(key), dict) and parent[key]:
            return
        parent.pop(key, None)


def _parents(obj: Object, path: FieldPath) -> Iterator[tuple[Object, str]]:
    for depth in reversed(range(len(path))):
        parent = dig(obj, *path[:depth])
        if not isinstance(parent, dict):
            return
        yield parent, path[depth]

"""Compares the old and new configuration of a database, and lists the differences as edits."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from function.sandbox.kube import Object
from function.sandbox.objects import FieldPath

SPEC, ANNOTATIONS, SETTINGS, ENVIRONMENT, OBJECTS = "spec", "annotations", "Settings", "environment", "objects"
Written = dict[str, Any]
"""A database's configuration, keyed by the five names above.

Its parts are the XR's spec and annotations, the step's input and context, and the Secrets and ConfigMaps that it reads.
"""

_BY_NAME = ("users", "databases")
_UNITS = ("adopt", "restoreFrom", "secretRef", "maintenanceWindow")
_GROUPS = ("credentials", "rotation", "serverParameters", "sizes", "overrides", "limits", "defaults")


class _Entries(dict[str, Any]):
    """A list, such as spec.users, indexed by the names of its entries."""


class Edit(NamedTuple):
    path: FieldPath
    old: Any
    new: Any

    @property
    def field(self) -> str:
        root, *steps = self.path
        if root == OBJECTS:
            return steps[0]
        if root == ENVIRONMENT:
            return ".".join([root, *steps[1:]])
        if root == ANNOTATIONS:
            return f"metadata.annotations[{steps[0]}]"
        if root == SPEC and len(steps) > 1 and steps[0] in _BY_NAME:
            steps[:2] = [f"{steps[0]}[{steps[1]}]"]
        return ".".join([root, *steps])

    @property
    def is_the_teams(self) -> bool:
        return self.path[0] in (SPEC, ANNOTATIONS)

    def is_named_by(self, field: str) -> bool:
        """Whether `field`, as a condition message names it, covers this edit. It does not match list entries."""
        ours = f"{self.field}."
        names = (f"{name}." for name in re.split(", | or ", field) if "." in name)
        return any(ours.startswith(name) or name.startswith(ours) for name in names)


def between(old: Written, new: Written) -> list[Edit]:
    """Return the edits, with those of the platform team before those of the XR."""
    roots = (SETTINGS, ENVIRONMENT, OBJECTS, SPEC, ANNOTATIONS)
    return [edit for root in roots for edit in _differences((root,), old[root], new[root])]


def applied(written: Written, edits: Iterable[Edit]) -> Written:
    for edit in edits:
        written = _with(written, (), edit)
    return written


def _differences(path: FieldPath, old: Any, new: Any) -> Iterator[Edit]:
    if old == new:
        return
    before, after = _opened(path, old), _opened(path, new)
    if before is None or after is None or path[0] == OBJECTS != path[-1] or before.get("kind") != after.get("kind"):
        yield Edit(path, old, new)
        return
    names = {**before, **after}
    inner = [edit for name in names for edit in _differences((*path, name), before.get(name), after.get(name))]
    is_group = path[-1] in (*_GROUPS, *_BY_NAME)
    is_unit = path[-1] in _UNITS or path[:-1] == (SETTINGS, "sizes") or (None in (old, new) and not is_group)
    is_entry = None in (old, new) and len(path) == 3 and path[1] in _BY_NAME
    if is_entry or (is_unit and len(inner) != 1):
        yield Edit(path, old, new)
    else:
        yield from inner


def _opened(path: FieldPath, value: Any) -> Object | None:
    """Return the children of a mapping or of a list of named entries, and None for any other value."""
    if path[:-1] == (SPEC,) and path[-1] in _BY_NAME and isinstance(value, list | None):
        entries = _Entries({str(each.get("name")): each for each in value or () if isinstance(each, dict)})
        return entries if len(entries) == len(value or ()) else None
    return {} if value is None else value if isinstance(value, dict) else None


def _with(value: Any, path: FieldPath, edit: Edit) -> Any:
    if path == edit.path:
        return edit.new
    parts, name = _opened(path, value), edit.path[len(path)]
    changed = {**(parts or {}), name: _with((parts or {}).get(name), (*path, name), edit)}
    kept = {name: child for name, child in changed.items() if child is not None}
    return list(kept.values()) if isinstance(parts, _Entries) else kept

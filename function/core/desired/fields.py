"""Compares a resource's desired and observed fields, and finds the back end's rules for the resource."""

from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any

from function.backend_api.backend import Backend, ResourceRules

_UNDECLARED = ResourceRules(serves="spec")
_CACHED_KEYS = 4096


@lru_cache(maxsize=_CACHED_KEYS)
def rules_for(backend: Backend[Any], key: str) -> ResourceRules:
    return next((rules for pattern, rules in backend.resources.items() if fnmatchcase(key, pattern)), _UNDECLARED)


def contains(present: Any, asked: Any) -> bool:
    """Whether `asked` is a subset of `present`. None matches anything, and a missing value equals false or empty."""
    if asked is None or present == asked:
        return True
    if isinstance(asked, dict):
        within = present if isinstance(present, dict) else {}
        return all(contains(within.get(name), value) for name, value in asked.items())
    if isinstance(asked, list | tuple):
        entries = present if isinstance(present, list) else []
        return all(any(contains(entry, each) for entry in entries) for each in asked)
    return not present and not asked


def without_none(value: Any) -> Any:
    """Return a manifest's value as it is sent."""
    if isinstance(value, dict):
        return {name: without_none(child) for name, child in value.items() if child is not None}
    return [without_none(each) for each in value] if isinstance(value, list | tuple) else value

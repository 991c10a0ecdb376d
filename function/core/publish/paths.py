"""Field paths, spelled as in Crossplane's patches: status.endpoints[0].host, metadata.annotations[example.org/id]."""

import re
from functools import lru_cache
from typing import Any

from function.backend_api.objects import Fields

Path = tuple[str | int, ...]

_NAME = re.compile(r"[^.\[\]\s'\"*]+")
_BRACKETS = re.compile(r"""\[(?:([0-9]{1,9})|'([^'\]]+)'|"([^"\]]+)"|([^\[\]\s'"*]+))\]""")
_CACHED_PATHS = 1024


class PathError(ValueError):
    """The text is not a field path."""


@lru_cache(maxsize=_CACHED_PATHS)
def parse(text: str) -> Path:
    steps: list[str | int] = []
    at = 0
    while at < len(text) or not steps:
        if steps and text[at] == "[":
            match = _BRACKETS.match(text, at)
            if not match:
                raise _error(text, at, "one index or name in brackets")
            steps.append(int(match[1]) if match[1] else match[2] or match[3] or match[4])
        else:
            if steps and text[at] != ".":
                raise _error(text, at, "'.' or '['")
            at += bool(steps)
            match = _NAME.match(text, at)
            if not match:
                raise _error(text, at, "a field's name")
            steps.append(match[0])
        at = match.end()
    return tuple(steps)


def _error(text: str, at: int, expected: str) -> PathError:
    example = "write it like status.endpoints[0].host or metadata.annotations[example.org/id]"
    return PathError(f"{text!r} is not a field path: expected {expected} at character {at + 1}; {example}")


def text_at(fields: Fields, path: Path) -> str:
    """Return the string or whole number that the path leads to, or ""."""
    names = next((index for index, step in enumerate(path) if isinstance(step, int)), len(path))
    value: Any = fields.get(*map(str, path[:names]))
    for step in path[names:]:
        if isinstance(value, list):
            value = value[step] if isinstance(step, int) and step < len(value) else None
        else:
            value = value.get(str(step)) if isinstance(value, dict) else None
    return str(value) if type(value) in (str, int) else ""

"""Templates for users' own keys. `{{ key | filter }}` substitutes and escapes, and there is nothing else."""

import functools
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from function.api.suggestions import closest
from function.core.formats import escaping

MAX_FILTERS = 3
MAX_OUTPUT = 64 * 1024

# In a run of braces, the last two open the placeholder, so that one can follow a literal brace.
_OPENING = re.compile(r"\{\{(?!\{)")
_LITERAL_BRACES = re.compile(r'\s*"\{\{"\s*\}\}')
_NAME = re.compile(r"[A-Za-z0-9._-]+")


class TemplateError(ValueError):
    """A template does not parse. The message gives a position, as the text may hold something secret."""


@dataclass(frozen=True, slots=True)
class Placeholder:
    """A key's value, passed through filters from left to right."""

    key: str
    filters: tuple[str, ...]


Template = tuple[str | Placeholder, ...]


@functools.lru_cache(maxsize=256)
def parse(text: str) -> Template:
    """Split a template into literal text and placeholders."""
    parts: list[str | Placeholder] = []
    position = 0
    while opening := _OPENING.search(text, position):
        parts.append(text[position : opening.start()])
        if literal := _LITERAL_BRACES.match(text, opening.end()):
            parts.append("{{")
            position = literal.end()
            continue
        where = f"the placeholder at character {opening.start() + 1}"
        end = text.find("}}", opening.end())
        if end < 0:
            raise TemplateError(where + ' is not closed: add }}, or write {{ "{{" }} for two literal braces')
        parts.append(_placeholder(text[opening.end() : end], where))
        position = end + 2
    return (*parts, text[position:])


def _placeholder(inside: str, where: str) -> Placeholder:
    key, *filters = words = [word.strip() for word in inside.split("|")]
    if not all(_NAME.fullmatch(word) for word in words):
        raise TemplateError(where + " must be a key and optional filters, such as {{ password | url }}")
    if len(filters) > MAX_FILTERS:
        raise TemplateError(f"{where} has {len(filters)} filters: use at most {MAX_FILTERS}")
    for name in filters:
        if name not in escaping.FILTERS:
            raise TemplateError(f"{where} has the unknown filter {name!r}: {suggestion(name, escaping.FILTERS)}")
    return Placeholder(key, tuple(filters))


def suggestion(name: str, choices: Collection[str]) -> str:
    """Say what to write in place of an unknown name."""
    if close := closest(name, choices):
        return f"did you mean {close!r}?"
    return f"use one of {', '.join(sorted(choices))}"


def render(template: Template, values: Mapping[str, str]) -> str:
    """Fill a template in. What a value holds is never read as a template."""
    pieces = []
    size = 0
    for part in template:
        piece = part if isinstance(part, str) else _substitute(part, values)
        size += len(escaping.utf8(piece))
        if size > MAX_OUTPUT:
            raise escaping.UnwritableError(f"it would be over {MAX_OUTPUT // 1024} KiB; shorten the template")
        pieces.append(piece)
    return "".join(pieces)


def _substitute(placeholder: Placeholder, values: Mapping[str, str]) -> str:
    value = values.get(placeholder.key)
    if value is None:
        raise escaping.UnwritableError(f"it needs {placeholder.key!r}, which has no value now")
    for name in placeholder.filters:
        if len(value) > MAX_OUTPUT:
            break  # No filter shortens text, so the key is refused either way.
        value = escaping.FILTERS[name](value)
    return value

"""Builds values and their lines from a parser's events, within limits on nesting and aliases."""

import copy
import math
from collections.abc import Iterator
from types import MappingProxyType
from typing import Any, NamedTuple

import yaml

from function.manifests import diagnosis, limits, scalars
from function.manifests.document import Lines
from function.manifests.errors import ContentError

NOT_FINITE = "NaN and infinity cannot be sent to Kubernetes: write a number, or quote the value"

_NOTHING_BELOW: MappingProxyType[str | int, Lines] = MappingProxyType({})
_CORE_TAG = "tag:yaml.org,2002:"
_TAG_TYPES = {"int": (int,), "float": (int, float), "bool": (bool,), "null": (type(None),)}
_BAD_TAG = "YAML reads a leading ! as a tag, and this one is unknown or does not fit: quote the value, or drop the tag"


class _Anchor(NamedTuple):
    value: Any
    lines: Lines
    nodes: int
    text: int
    height: int


class Builder:
    """Reads one file's events. PyYAML's own composer has no limits, and its C version can overflow the stack."""

    def __init__(self, events: Iterator[Any]) -> None:
        """Take PyYAML's events, or the like."""
        self._events = events
        self._anchors: dict[str, _Anchor] = {}
        self._nodes = self._text = self._aliased_nodes = self._aliased_text = self._deepest = 0

    def documents(self) -> Iterator[tuple[Any, Lines]]:
        """Yield each document's value and lines."""
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                self._anchors.clear()
                yield self._node(event, 0)

    def _node(self, event: Any, depth: int) -> tuple[Any, Lines]:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor, line, depth)
        if event.anchor is None:
            return self._content(event, line, depth)
        self._anchors.pop(event.anchor, None)
        nodes, text, deepest, self._deepest = self._nodes, self._text, self._deepest, depth
        value, lines = self._content(event, line, depth)
        anchor = _Anchor(value, lines, self._nodes - nodes, self._text - text, self._deepest - depth)
        self._anchors.setdefault(event.anchor, anchor)
        self._deepest = max(self._deepest, deepest)
        return value, lines

    def _count(self, nodes: int, depth: int, line: int) -> None:
        self._nodes += nodes
        if self._nodes > limits.MAX_NODES:
            raise ContentError(line, limits.TOO_MANY)
        if depth > self._deepest:
            self._deepest = depth
            if depth > limits.MAX_DEPTH:
                raise ContentError(line, limits.TOO_DEEP)

    def _alias(self, name: Any, line: int, depth: int) -> tuple[Any, Lines]:
        anchor = self._anchors.get(name)
        if anchor is None:
            raise ContentError(
                line,
                "YAML reads a leading * as an alias, and this one is undefined or recursive: "
                "quote the value, or define the anchor earlier in the document",
            )
        self._aliased_nodes += anchor.nodes
        self._aliased_text += anchor.text
        self._text += anchor.text
        if self._aliased_nodes > limits.MAX_ALIASED_NODES or self._aliased_text > limits.MAX_BYTES:
            raise ContentError(line, limits.TOO_ALIASED)
        self._count(anchor.nodes, depth + anchor.height, line)
        # A copy, so that a caller who edits one place does not edit the other.
        return copy.deepcopy(anchor.value), Lines(line, anchor.lines.below)

    def _content(self, event: Any, line: int, depth: int) -> tuple[Any, Lines]:
        self._count(1, depth, line)
        if isinstance(event, yaml.ScalarEvent):
            self._text += len(event.value)
            return _scalar(event, line), Lines(line, _NOTHING_BELOW)
        if event.tag not in (None, "!", f"{_CORE_TAG}map", f"{_CORE_TAG}seq"):
            raise ContentError(line, _BAD_TAG)
        if isinstance(event, yaml.MappingStartEvent):
            return self._mapping(line, depth + 1)
        items: list[Any] = []
        below: dict[str | int, Lines] = {}
        while not isinstance(event := next(self._events), yaml.SequenceEndEvent):
            item, below[len(items)] = self._node(event, depth + 1)
            items.append(item)
        return items, Lines(line, below)

    def _mapping(self, line: int, depth: int) -> tuple[dict[str, Any], Lines]:
        mapping: dict[str, Any] = {}
        below: dict[str | int, Lines] = {}
        written: dict[str, int] = {}
        while not isinstance(event := next(self._events), yaml.MappingEndEvent):
            raw_key, (key_line, _) = self._node(event, depth)
            key = _key(raw_key, key_line)
            value, lines = self._node(next(self._events), depth)
            if key == "<<" and isinstance(event, yaml.ScalarEvent) and not event.style:
                # As in kubectl, a merge also replaces the keys written above it.
                for source, source_lines in _merge_sources(value, lines):
                    mapping.update(source)
                    below.update(source_lines.below)
                continue
            if key in written:
                fix = "put --- between objects" if key in ("apiVersion", "kind") else "remove one"
                raise ContentError(key_line, f"duplicate key {key[:80]!r}, first on line {written[key]}: {fix}")
            written[key] = key_line
            mapping[key] = value
            below[key] = lines if lines.line == key_line else Lines(key_line, lines.below)
        return mapping, Lines(line, below)


def _scalar(event: yaml.ScalarEvent, line: int) -> scalars.Scalar:
    if event.tag == f"{_CORE_TAG}str" or (event.tag is None and event.style):
        return event.value
    if event.anchor and not event.value:
        raise ContentError(line, "YAML reads a leading & as an anchor, and no value follows this one: quote the value")
    if not event.value.isascii():
        diagnosis.check_unquoted(event.value, line)
    value = scalars.resolve(event.value)
    if event.tag is not None and type(value) not in _TAG_TYPES.get(event.tag.removeprefix(_CORE_TAG), ()):
        raise ContentError(line, _BAD_TAG)
    if isinstance(value, float) and not math.isfinite(value):
        raise ContentError(line, NOT_FINITE)
    return value


def _key(value: Any, line: int) -> str:
    if isinstance(value, dict):
        raise ContentError(line, "a value starts with {{, which YAML reads as a mapping: quote the value")
    if value is None or isinstance(value, list):
        raise ContentError(line, "a key is null or a list, and Kubernetes takes only text: quote the key")
    return scalars.as_key(value)


def _merge_sources(value: Any, lines: Lines) -> list[tuple[dict[str, Any], Lines]]:
    """Return the mappings of a merge, the one that wins last."""
    sources = list(zip(value, lines.below.values(), strict=True)) if isinstance(value, list) else [(value, lines)]
    if not all(isinstance(source, dict) for source, _ in sources):
        raise ContentError(lines.line, "<< merges mappings only: give it a mapping, or a list of them")
    return sources[::-1]

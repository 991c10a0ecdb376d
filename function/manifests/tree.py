"""Turns nodes into the values that reach the cluster, and notes the line of each."""

import math
from types import MappingProxyType
from typing import Any

import yaml

from function.manifests import diagnosis, limits, scalars
from function.manifests.document import Lines
from function.manifests.errors import ContentError
from function.manifests.scalars import TAG

_NOTHING_BELOW: MappingProxyType[str | int, Lines] = MappingProxyType({})
_TYPED_TAGS = {TAG + name for name in ("null", "bool", "int", "float")}


class Builder:
    """Builds one file's values. An alias gives a copy, so that editing one place does not edit the other."""

    def __init__(self) -> None:
        self._constructor = scalars.Constructor()
        self._budget = limits.Budget()
        self._seen: set[yaml.Node] = set()
        self._open: set[yaml.Node] = set()

    def build(self, node: yaml.Node) -> tuple[Any, Lines]:
        line = node.start_mark.line + 1
        if node in self._open:
            raise ContentError(line, "a recursive alias, which Kubernetes cannot hold: write the value out")
        if node in self._seen:
            self._budget.repeat(line, len(node.value) if isinstance(node, yaml.ScalarNode) else 0)
        self._seen.add(node)
        self._open.add(node)
        self._budget.enter(line)
        value, below = self._content(node, line)
        self._budget.leave()
        self._open.remove(node)
        return value, Lines(line, below)

    def _content(self, node: yaml.Node, line: int) -> tuple[Any, Any]:
        if isinstance(node, yaml.ScalarNode):
            return self._scalar(node, line), _NOTHING_BELOW
        if node.tag not in (TAG + "map", TAG + "seq"):
            raise ContentError(line, diagnosis.BAD_TAG)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node)
        items = [self.build(item) for item in node.value]
        return [value for value, _ in items], {index: lines for index, (_, lines) in enumerate(items)}

    def _mapping(self, node: yaml.MappingNode) -> tuple[dict[str, Any], dict[str | int, Lines]]:
        mapping: dict[str, Any] = {}
        below: dict[str | int, Lines] = {}
        written: dict[str, int] = {}
        for key_node, value_node in node.value:
            raw_key, (key_line, _) = self.build(key_node)
            key = _key(raw_key, key_line)
            value, lines = self.build(value_node)
            if key_node.tag == TAG + "merge":
                # Unlike PyYAML, kubectl lets a merge replace the keys written above it.
                for source, source_lines in _merge_sources(value, lines):
                    mapping.update(source)
                    below.update(source_lines.below)
                continue
            if key in written:
                fix = "put --- between objects" if key in ("apiVersion", "kind") else "remove one"
                raise ContentError(key_line, f"duplicate key {key[:80]!r}, first on line {written[key]}: {fix}")
            written[key] = key_line
            mapping[key] = value
            below[key] = Lines(key_line, lines.below)
        return mapping, below

    def _scalar(self, node: yaml.ScalarNode, line: int) -> Any:
        if not node.style and not node.value.isascii():
            diagnosis.check_unquoted(node.value, line)
        if node.tag in (TAG + "str", TAG + "merge"):
            return node.value
        if node.tag not in _TYPED_TAGS:
            raise ContentError(line, diagnosis.BAD_TAG)
        try:
            value = self._constructor.value_of(node)
            if isinstance(value, int) and not -(2**63) <= value < 2**63:
                value = float(value)
        except (ValueError, LookupError, OverflowError):
            raise ContentError(line, diagnosis.BAD_TAG) from None
        if isinstance(value, float):
            return _number(value, node.value, line)
        return value


def _number(value: float, text: str, line: int) -> float | str:
    if math.isfinite(value):
        # JSON has one kind of number, so 16.0 reaches the cluster as 16.
        return int(value) if value.is_integer() and abs(value) <= 2**53 else value
    if text[-1].isdigit():
        return text  # Too large for a number, as the commit 12e4567 is.
    raise ContentError(line, "NaN and infinity cannot be sent to Kubernetes: write a number, or quote the value")


def _key(value: Any, line: int) -> str:
    if isinstance(value, dict):
        raise ContentError(line, "a value starts with {{, which YAML reads as a mapping: quote the value")
    if value is None or isinstance(value, list):
        raise ContentError(line, "a key is null or a list, and Kubernetes allows only strings: quote the key")
    return str(value).lower() if isinstance(value, bool) else str(value)


def _merge_sources(value: Any, lines: Lines) -> list[tuple[dict[str, Any], Lines]]:
    """Return the mappings of a merge, the one that wins last."""
    sources = list(zip(value, lines.below.values(), strict=True)) if isinstance(value, list) else [(value, lines)]
    if not all(isinstance(source, dict) for source, _ in sources):
        raise ContentError(lines.line, "<< merges mappings only: give it a mapping, or a list of them")
    return sources[::-1]

"""Reads and writes stored JSON, and preserves unknown fields that a later release wrote."""

import json
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from function.frozen import Struct

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

T = TypeVar("T")
D = TypeVar("D", bound="DataclassInstance")


def changed(value: D, **fields: Any) -> D:
    """Like `dataclasses.replace`, but return the same object if nothing changes, so it is not serialized again."""
    for name, new in fields.items():
        if (old := getattr(value, name)) is not new and old != new:
            return replace(value, **fields)
    return value


class Stored(Struct, Generic[T], frozen=True):
    value: T
    text: str

    def __repr__(self) -> str:
        return f"Stored({type(self.value).__name__})"


class Codec(Generic[T]):
    def __init__(self, model: type[T]) -> None:
        # By default pydantic keeps the short strings that it parses in a cache of its own, passwords among them.
        # It takes no such option for a bare dataclass, hence the union.
        union: Any = model | None
        self._adapter: TypeAdapter[T | None] = TypeAdapter(union, config=ConfigDict(cache_strings="keys"))

    def read(self, text: str) -> Stored[T] | None:
        """Return None if the text is empty or invalid."""
        try:
            value = self._parse(text) if text else None
        except (ValueError, LookupError, TypeError):
            return None
        return None if value is None else Stored(value, text)

    def write(self, value: T, before: Stored[T] | None) -> str:
        if before and (before.value is value or before.value == value):
            return before.text
        text = self._adapter.dump_json(value, by_alias=True, exclude_defaults=True).decode()
        if before is None:
            return text
        written = json.loads(text)
        kept = _with_unknown(written, self._in_full(value), json.loads(before.text), self._in_full(before.value))
        return text if kept == written else json.dumps(kept, separators=(",", ":"))

    def _parse(self, text: str) -> T | None:
        try:
            return self._adapter.validate_json(text, extra="ignore")
        except ValidationError as error:
            # A later release may also add enum values, such as a new format. Skip those.
            choices = [each["loc"] for each in error.errors() if each["type"] in ("literal_error", "enum")]
            document = json.loads(text) if choices else None
            for *path, last in reversed(choices):
                parent: Any = document
                for step in path:
                    parent = parent[step]
                del parent[last]
            return self._adapter.validate_json(json.dumps(document), extra="ignore")

    def _in_full(self, value: T) -> Any:
        return self._adapter.dump_python(value, mode="json", by_alias=True)


def _with_unknown(written: Any, in_full: Any, stored: Any, understood: Any) -> Any:
    """Add the keys of `stored` that were not `understood`, wherever the object that held them is still there."""
    if isinstance(in_full, list) and isinstance(stored, list) and isinstance(understood, list) and written:
        before = dict(zip(_identities(understood), zip(stored, understood, strict=False), strict=False))
        entries = zip(_identities(in_full), written, in_full, strict=True)
        return [_with_unknown(entry, full, *before.get(identity, (None, None))) for identity, entry, full in entries]
    if not (isinstance(in_full, dict) and isinstance(stored, dict) and isinstance(understood, dict)):
        return written
    kept = dict(written or {})
    for key, value in stored.items():
        if key not in understood:
            kept[key] = value
        elif key in in_full and (child := _with_unknown(kept.get(key), in_full[key], value, understood[key])):
            kept[key] = child
    return kept or written


def _identities(entries: list[Any]) -> list[Any]:
    return [entry.get("name", index) if isinstance(entry, dict) else index for index, entry in enumerate(entries)]

"""Reads Structs in place. Converting a whole one costs more than the rest of a call, and indexing one changes it."""

import binascii
import hashlib
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from google.protobuf.struct_pb2 import Struct, Value

from function.backend_api.objects import Observed

_MAX_EXACT = 2**53
_MAX_DIGITS = 16


def plain(value: Value) -> Any:
    if text := value.string_value:
        return text
    kind = value.WhichOneof("kind")
    if kind == "struct_value":
        return plain_struct(value.struct_value)
    if kind == "number_value":
        number = value.number_value
        return int(number) if number.is_integer() and abs(number) <= _MAX_EXACT else number
    if kind == "list_value":
        return [plain(item) for item in value.list_value.values]
    if kind == "bool_value":
        return value.bool_value
    return "" if kind == "string_value" else None


def plain_struct(struct: Struct) -> dict[str, Any]:
    # Sorted, because a protobuf map's order differs between processes.
    fields = struct.fields
    return {key: plain(fields[key]) for key in sorted(fields)}


class StructFields:
    __slots__ = ("_children", "_fields")

    def __init__(self, fields: Mapping[str, Value]) -> None:
        self._fields = fields
        # Most reads end in the same few objects, and each step through protobuf is slow.
        self._children: dict[str, StructFields] = {}

    def _child(self, key: str) -> "StructFields":
        if key not in self._fields:
            return _EMPTY
        child = self._children[key] = StructFields(self._fields[key].struct_value.fields)
        return child

    def _value(self, key: str, deeper: tuple[str, ...]) -> Value | None:
        here = self
        for next_key in deeper:
            here = here._children.get(key) or here._child(key)
            key = next_key
        return here._fields.get(key)

    def get(self, key: str, *deeper: str) -> Any:
        value = self._value(key, deeper)
        return None if value is None else plain(value)

    def all_but(self, names: Collection[str]) -> dict[str, Any]:
        return {key: plain(self._fields[key]) for key in sorted(self._fields) if key not in names}

    def text(self, key: str, *deeper: str) -> str:
        value = self._value(key, deeper) if deeper else self._fields.get(key)
        if value is None:
            return ""
        if text := value.string_value:
            return text
        return str(int(number)) if (number := value.number_value) and number.is_integer() else ""

    def number(self, key: str, *deeper: str) -> int:
        value = self._value(key, deeper) if deeper else self._fields.get(key)
        if value is None:
            return 0
        if number := value.number_value:
            return int(number) if number.is_integer() and 0 < number < _MAX_EXACT else 0
        text = value.string_value
        return int(text) if text.isascii() and text.isdigit() and len(text) < _MAX_DIGITS else 0

    def has(self, key: str, *deeper: str) -> bool:
        return self._value(key, deeper) is not None

    def at(self, *path: str) -> "StructFields":
        here = self
        for key in path:
            here = here._children.get(key) or here._child(key)
        return here

    def each(self, key: str, *deeper: str) -> Sequence["StructFields"]:
        value = self._value(key, deeper)
        return () if value is None else [StructFields(item.struct_value.fields) for item in value.list_value.values]

    def digest(self, *path: str, leaving_out: Collection[str] = ()) -> str:
        fields = self.at(*path)._fields
        hasher = hashlib.sha256()
        for key in sorted(fields):
            if key not in leaving_out:
                hasher.update(b"%b\0%b\0" % (key.encode(), fields[key].SerializeToString(deterministic=True)))
        return hasher.hexdigest()


_EMPTY = StructFields({})


class StructObject(StructFields):
    __slots__ = ("_annotations", "_conditions", "_details")

    def __init__(self, fields: Mapping[str, Value], details: Mapping[str, bytes]) -> None:
        self._fields = fields
        self._children = {}
        self._details = details
        self._annotations: Mapping[str, Value] | None = None
        self._conditions: dict[str, StructFields] | None = None

    @property
    def metadata(self) -> StructFields:
        return self._children.get("metadata") or self._child("metadata")

    def annotation(self, name: str) -> str:
        if self._annotations is None:
            self._annotations = self.at("metadata", "annotations")._fields
        return self._annotations[name].string_value if name in self._annotations else ""

    def condition(self, type_: str) -> StructFields:
        if self._conditions is None:
            self._conditions = {}
            if listed := self._value("status", ("conditions",)):
                for item in listed.list_value.values:
                    fields = item.struct_value.fields
                    if "type" in fields:
                        self._conditions.setdefault(fields["type"].string_value, StructFields(fields))
        return self._conditions.get(type_, _EMPTY)

    def detail(self, key: str) -> str:
        return self._details.get(key, b"").decode(errors="surrogateescape")

    def detail_keys(self) -> Collection[str]:
        return self._details.keys()

    def data(self, key: str) -> str:
        value = self._value("data", (key,))
        if value is None:
            # Only a Secret that was written by hand for `render` has this.
            return self.text("stringData", key)
        try:
            return binascii.a2b_base64(value.string_value).decode(errors="surrogateescape")
        except ValueError:
            return ""

    def object_at(self, *path: str) -> "StructObject":
        return StructObject(self.at(*path)._fields, {})

    def with_details_from(self, secret: Observed) -> "StructObject":
        data = secret.get("data")
        keys = data if isinstance(data, dict) else ()
        return StructObject(self._fields, {key: secret.data(key).encode(errors="surrogateescape") for key in keys})

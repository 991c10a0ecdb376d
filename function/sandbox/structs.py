"""JSON to and from protobuf Structs, as Crossplane converts them."""

from typing import Any

from google.protobuf import struct_pb2

from function.sandbox.kube import Object


def to_struct(obj: Object) -> struct_pb2.Struct:
    struct = struct_pb2.Struct()
    _fill(struct, obj)
    return struct


def _fill(struct: struct_pb2.Struct, obj: Object) -> None:
    """As `Struct.update`, which is several times slower for text and objects."""
    fields = struct.fields
    for key, value in obj.items():
        if type(value) is str:
            fields[key].string_value = value
        elif type(value) is dict and value:
            _fill(fields[key].struct_value, value)
        elif type(value) is list and value and all(type(item) is dict and item for item in value):
            items = fields[key].list_value.values
            for item in value:
                _fill(items.add().struct_value, item)
        else:
            struct[key] = value


class Conversions:
    """Caches the last conversion under each name, because most objects do not change between passes.

    Neither the input nor the result may be changed afterwards.
    """

    def __init__(self) -> None:
        self._structs: dict[object, tuple[Object, struct_pb2.Struct]] = {}
        self._objects: dict[object, tuple[bytes, Object]] = {}

    def to_struct(self, name: object, obj: Object) -> struct_pb2.Struct:
        last = self._structs.get(name)
        if last is None or last[0] is not obj:
            last = self._structs[name] = obj, to_struct(obj)
        return last[1]

    def from_struct(self, name: object, struct: struct_pb2.Struct) -> Object:
        last, serialized = self._objects.get(name), struct.SerializeToString(deterministic=True)
        if last is None or last[0] != serialized:
            last = self._objects[name] = serialized, from_struct(struct)
        return last[1]


def from_struct(struct: struct_pb2.Struct) -> Object:
    """Return the Struct as JSON with sorted keys. A whole number comes back as an integer."""
    fields = struct.fields
    return {key: _from_value(fields[key]) for key in sorted(fields)}


def _from_value(value: struct_pb2.Value) -> Any:
    match value.WhichOneof("kind"):
        case "string_value":
            return value.string_value
        case "struct_value":
            return from_struct(value.struct_value)
        case "list_value":
            return [_from_value(item) for item in value.list_value.values]
        case "number_value":
            number = value.number_value
            return int(number) if number.is_integer() else number
        case "bool_value":
            return value.bool_value
    return None

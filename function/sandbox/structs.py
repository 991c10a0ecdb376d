"""JSON to and from protobuf Structs, as Crossplane converts them."""

from typing import Any

from google.protobuf import struct_pb2

from function.sandbox.kube import Object


def to_struct(obj: Object) -> struct_pb2.Struct:
    struct = struct_pb2.Struct()
    struct.update(obj)
    return struct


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

"""Decodes a request, but leaves each list in an observed object as bytes until it is read.

Most of a request is metadata.managedFields, a list that a converged XR never reads. Protobuf writes a message just as
it writes bytes, so a copy of the schema with that one field retyped reads the same requests.
"""

from collections.abc import Sequence
from typing import Any, TypeVar, cast

from crossplane.function.proto.v1 import run_function_pb2 as fnv1
from google.protobuf import descriptor_pool, message_factory, struct_pb2
from google.protobuf.descriptor_pb2 import FieldDescriptorProto, FileDescriptorProto
from google.protobuf.message import DecodeError, Message
from google.protobuf.struct_pb2 import ListValue, Struct, Value

from function.api.problems import InvalidError, Problem

M = TypeVar("M", bound=Message)

TOO_DEEP = "one of its resources nests objects more than about 30 levels deep; flatten that resource"

_PACKAGE = "function.wire"
_COPIED = (fnv1.RunFunctionRequest, fnv1.State, fnv1.Resource, Struct, Value)
# The way from a request to the values of its observed objects. Every other field keeps its usual type.
_REDIRECTED = ("observed", "composite", "resources", "resource", "value", "struct_value")


def _schema() -> FileDescriptorProto:
    imports = [fnv1.DESCRIPTOR.name, struct_pb2.DESCRIPTOR.name]
    file = FileDescriptorProto(name="function/wire.proto", package=_PACKAGE, syntax="proto3", dependency=imports)
    copies = {f".{each.DESCRIPTOR.full_name}": f".{_PACKAGE}.{each.DESCRIPTOR.name}" for each in _COPIED}
    for original in _COPIED:
        message, name = file.message_type.add(), f".{original.DESCRIPTOR.full_name}"
        original.DESCRIPTOR.CopyToProto(message)
        for field in (field for each in (message, *message.nested_type) for field in each.field):
            if field.name == "list_value":
                field.type = FieldDescriptorProto.TYPE_BYTES
                field.ClearField("type_name")
            elif field.type_name.startswith(f"{name}."):  # A map's entries.
                field.type_name = field.type_name.replace(name, copies[name])
            elif field.name in _REDIRECTED and field.type_name in copies:
                field.type_name = copies[field.type_name]
    entries = file.message_type.add(name="Entries").field.add(name="values", number=1)
    entries.label, entries.type = FieldDescriptorProto.LABEL_REPEATED, FieldDescriptorProto.TYPE_BYTES
    return file


_MESSAGES = descriptor_pool.Default().AddSerializedFile(_schema().SerializeToString()).message_types_by_name
_Request = cast("type[fnv1.RunFunctionRequest]", message_factory.GetMessageClass(_MESSAGES["RunFunctionRequest"]))
_Entries: Any = message_factory.GetMessageClass(_MESSAGES["Entries"])
"""A ListValue whose values stay bytes."""

request = _Request.FromString


def items(value: Value) -> Sequence[Value]:
    """Return a list's values, whether or not it has been decoded. What is not a list has none."""
    found: ListValue | bytes = value.list_value
    return (_decode(ListValue, found) if isinstance(found, bytes) else found).values


def items_that_may_hold(text: str, value: Value) -> Sequence[Value]:
    """Return a list's values, less some of those in which the text is nowhere."""
    found: ListValue | bytes = value.list_value
    if not isinstance(found, bytes):
        return found.values
    wanted = text.encode()
    return [_decode(Value, entry) for entry in _decode(_Entries, found).values if wanted in entry]


def canonical(value: Value) -> bytes:
    """Return bytes that are the same for equal values. A list that is still bytes has its maps in any order."""
    data = value.SerializeToString()
    nested = value.WhichOneof("kind") in ("struct_value", "list_value")
    return _decode(Value, data).SerializeToString(deterministic=True) if nested else data


def _decode(kind: type[M], data: bytes) -> M:
    try:
        return kind.FromString(data)
    except DecodeError:
        raise InvalidError(Problem("request", f"cannot be decoded, as {TOO_DEEP}")) from None

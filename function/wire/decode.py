"""Decodes a request, but leaves the lists in observed objects as bytes until they are read.

Most of a request is `managedFields`, a list that few calls read. On the wire a nested message is the same as bytes, so
this uses copies of Crossplane's own messages in which a list has the type `bytes`.
"""

from collections.abc import Sequence
from typing import cast

from crossplane.function.proto.v1 import run_function_pb2 as fnv1
from google.protobuf import descriptor_pool, message_factory
from google.protobuf.descriptor_pb2 import DescriptorProto, FieldDescriptorProto, FileDescriptorProto
from google.protobuf.struct_pb2 import ListValue, Struct, Value

_PACKAGE = "function_database.lazy"


def _field(message: DescriptorProto, name: str) -> FieldDescriptorProto:
    return next(field for field in message.field if field.name == name)


def _request_type() -> type[fnv1.RunFunctionRequest]:
    imports = [fnv1.DESCRIPTOR.name, Struct.DESCRIPTOR.file.name]
    file = FileDescriptorProto(name=_PACKAGE, package=_PACKAGE, syntax="proto3", dependency=imports)
    for original in (fnv1.RunFunctionRequest, fnv1.State, fnv1.Resource, Struct, Value):
        original.DESCRIPTOR.CopyToProto(file.message_type.add())
    request, state, resource, struct, value = file.message_type

    # Only the fields that lead from the request to an observed object's lists use the copies.
    for message, name, copy in (
        (request, "observed", "State"),
        (state, "composite", "Resource"),
        (state, "resources", "State.ResourcesEntry"),
        (state.nested_type[0], "value", "Resource"),
        (resource, "resource", "Struct"),
        (struct, "fields", "Struct.FieldsEntry"),
        (struct.nested_type[0], "value", "Value"),
        (value, "struct_value", "Struct"),
    ):
        _field(message, name).type_name = f".{_PACKAGE}.{copy}"
    lists = _field(value, "list_value")
    lists.type = FieldDescriptorProto.TYPE_BYTES
    lists.ClearField("type_name")

    added = descriptor_pool.Default().AddSerializedFile(file.SerializeToString())
    return cast(
        "type[fnv1.RunFunctionRequest]", message_factory.GetMessageClass(added.message_types_by_name[request.name])
    )


_Request = _request_type()


def request(data: bytes) -> fnv1.RunFunctionRequest:
    """Read the lists of its observed objects only through `items`. Either function can raise DecodeError."""
    return _Request.FromString(data)


def items(value: Value) -> Sequence[Value]:
    """Return the items of a list, whether it is in an observed object or in an ordinary Struct."""
    listed: ListValue | bytes = value.list_value
    return (ListValue.FromString(listed) if isinstance(listed, bytes) else listed).values


def canonical(value: Value) -> bytes:
    """Serialize with the keys of every object sorted, also inside lists."""
    if not value.string_value:
        value = Value.FromString(value.SerializeToString())
    return value.SerializeToString(deterministic=True)

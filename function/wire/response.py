"""Writes a Response as a RunFunctionResponse. What earlier steps desired passes through."""

from collections.abc import Iterable, Mapping
from typing import Any

from crossplane.function.proto.v1 import run_function_pb2 as fnv1
from google.protobuf.struct_pb2 import ListValue, Struct, Value

from function.core.response import Response
from function.wire.request import WireRequest

_BOTH = fnv1.TARGET_COMPOSITE_AND_CLAIM
_STATUSES = {True: fnv1.STATUS_CONDITION_TRUE, False: fnv1.STATUS_CONDITION_FALSE, None: fnv1.STATUS_CONDITION_UNKNOWN}


def start(req: fnv1.RunFunctionRequest) -> fnv1.RunFunctionResponse:
    rsp = fnv1.RunFunctionResponse()
    rsp.meta.tag = req.meta.tag
    if req.HasField("desired"):
        rsp.desired.CopyFrom(req.desired)
    if req.HasField("context"):
        rsp.context.CopyFrom(req.context)
    return rsp


def fail(rsp: fnv1.RunFunctionResponse, message: str) -> None:
    rsp.results.add(severity=fnv1.SEVERITY_FATAL, message=message, target=_BOTH)


def undecodable() -> fnv1.RunFunctionResponse:
    message = (
        "cannot decode the request: it is not a RunFunctionRequest, or one of its resources nests objects more than "
        "about 30 levels deep; flatten that resource"
    )
    return fnv1.RunFunctionResponse(
        results=[fnv1.Result(severity=fnv1.SEVERITY_FATAL, reason="UndecodableRequest", message=message)]
    )


def write(req: fnv1.RunFunctionRequest, request: WireRequest, decided: Response) -> fnv1.RunFunctionResponse:
    rsp = start(req)
    rsp.meta.ttl.seconds = decided.ttl_seconds
    _write_desired(rsp.desired, decided)
    for key, entries in decided.context.items():
        merge_into(rsp.context.fields[key].struct_value, entries)
    for type_, said in decided.conditions.items():
        condition = rsp.conditions.add(type=type_, status=_STATUSES[said.ok], reason=said.reason, target=_BOTH)
        if said.message:
            condition.message = _valid(said.message)
    for reason, message in decided.warnings:
        rsp.results.add(severity=fnv1.SEVERITY_WARNING, reason=reason, message=_valid(message), target=_BOTH)
    if decided.fatal:
        fail(rsp, _valid(decided.fatal))
    for key, wanted in request.required_resources.items():
        selector = rsp.requirements.resources[key]
        selector.api_version, selector.kind = wanted.kind
        if wanted.label:
            selector.match_labels.labels.update([wanted.label])
        else:
            selector.match_name = wanted.name
        if wanted.namespace:
            selector.namespace = wanted.namespace
    for key, (api_version, kind) in request.required_schemas.items():
        schema = rsp.requirements.schemas[key]
        schema.api_version, schema.kind = api_version, kind
    return rsp


def _write_desired(desired: fnv1.State, decided: Response) -> None:
    ready = fnv1.READY_TRUE if decided.published else fnv1.READY_FALSE
    resources = desired.resources
    for key, manifest in decided.resources.items():
        resource = resources[key]
        resource.ready = ready
        merge_into(resource.resource, manifest)
    for key, patch in decided.patches.items():
        merge_into(resources[key].resource, patch)

    composite = desired.composite
    if decided.decides_readiness:
        composite.ready = ready
    if decided.status:
        merge_into(composite.resource, {"status": decided.status})
    details = composite.connection_details
    for key, value in decided.details.items():
        if value or key not in details:
            details[key] = value.encode(errors="surrogateescape")


def merge_into(struct: Struct, values: Mapping[str, Any]) -> None:
    """Write deeply, keeping what is there. None is left out."""
    fields = struct.fields
    for key, value in values.items():
        # Nearly every value is text, an object, a list or a switch, so those take no further call.
        kind = type(value)
        if kind is str:
            fields[key].string_value = value
        elif kind is dict:
            merge_into(fields[key].struct_value, value)
        elif kind is list:
            _set_list(fields[key].list_value, value)
        elif kind is bool:
            fields[key].bool_value = value
        elif kind is int:
            fields[key].number_value = value
        elif value is not None:
            _set(fields[key], value)
    if not fields:
        struct.SetInParent()


def _set(target: Value, value: Any) -> None:
    if isinstance(value, bool):
        target.bool_value = value
    elif isinstance(value, str):
        target.string_value = value
    elif isinstance(value, (list, tuple)):
        _set_list(target.list_value, value)
    elif isinstance(value, dict):
        merge_into(target.struct_value, value)
    elif value is None:
        target.null_value = 0  # type: ignore[assignment]
    else:
        target.number_value = value


def _set_list(target: ListValue, items: Iterable[Any]) -> None:
    target.Clear()  # This also makes an empty list present.
    add = target.values.add
    for item in items:
        if type(item) is str:
            add().string_value = item
        else:
            _set(add(), item)


def _valid(text: str) -> str:
    """Protobuf refuses text that is not UTF-8, and a Secret can hold any bytes."""
    return text.encode(errors="replace").decode()

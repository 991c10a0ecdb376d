"""The RunFunction service, from bytes to bytes."""

import time
from collections.abc import Callable
from typing import Any, Protocol

import grpc
from crossplane.function.proto.v1 import run_function_pb2 as fnv1
from google.protobuf.message import DecodeError

from function.outcome import UNDECODABLE, Outcome
from function.wire import decode, response

# The two versions have the same wire format, so one handler serves both with no conversion.
NAMES = ("apiextensions.fn.proto.v1.FunctionRunnerService", "apiextensions.fn.proto.v1beta1.FunctionRunnerService")


class Runner(Protocol):
    async def RunFunction(  # noqa: N802  # The protocol's name.
        self, req: fnv1.RunFunctionRequest, context: Any, /
    ) -> fnv1.RunFunctionResponse: ...


def add(
    server: grpc.aio.Server,
    runner: Runner,
    on_outcome: Callable[[Outcome], None],
    on_duration: Callable[[float], None] | None,
) -> None:
    # We decode here because gRPC would answer a decoding failure with UNKNOWN and a Python exception's text.
    async def answer(data: bytes, context: Any) -> bytes:
        started = time.perf_counter()
        try:
            req = decode.request(data)
        except DecodeError:
            on_outcome(UNDECODABLE)
            return response.undecodable().SerializeToString()
        encoded: bytes = (await runner.RunFunction(req, context)).SerializeToString()
        if on_duration:
            on_duration(time.perf_counter() - started)
        return encoded

    methods: dict[str, grpc.RpcMethodHandler[Any, Any]] = {"RunFunction": grpc.unary_unary_rpc_method_handler(answer)}
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(name, methods) for name in NAMES])

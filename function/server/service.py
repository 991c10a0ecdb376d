"""The RunFunction service, from bytes to bytes."""

import time
from collections.abc import Callable
from typing import Any, Protocol

import grpc

# The two versions have the same wire format, so one handler serves both with no conversion.
NAMES = ("apiextensions.fn.proto.v1.FunctionRunnerService", "apiextensions.fn.proto.v1beta1.FunctionRunnerService")


class Runner(Protocol):
    async def answer(self, data: bytes, /) -> bytes: ...


def add(server: grpc.aio.Server, runner: Runner, on_duration: Callable[[float], None] | None) -> None:
    # The runner decodes, because gRPC would answer a decoding failure with UNKNOWN and a Python exception's text.
    async def answer(data: bytes, _context: object) -> bytes:
        started = time.perf_counter()
        encoded = await runner.answer(data)
        if on_duration:
            on_duration(time.perf_counter() - started)
        return encoded

    methods: dict[str, grpc.RpcMethodHandler[Any, Any]] = {"RunFunction": grpc.unary_unary_rpc_method_handler(answer)}
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(name, methods) for name in NAMES])

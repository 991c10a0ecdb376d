"""The SDK's empty function, served by the SDK. Usage: floor.py ADDRESS [--uvloop]."""

import asyncio
import sys

from crossplane.function import logging, response, runtime
from crossplane.function.proto.v1 import run_function_pb2 as fnv1
from crossplane.function.proto.v1 import run_function_pb2_grpc as grpcv1


class Empty(grpcv1.FunctionRunnerService):
    async def RunFunction(self, req: fnv1.RunFunctionRequest, _: object) -> fnv1.RunFunctionResponse:  # noqa: N802
        return response.to(req)


if __name__ == "__main__":
    if "--uvloop" in sys.argv:
        import uvloop

        asyncio.set_event_loop(uvloop.new_event_loop())
    logging.configure(level=logging.Level.INFO)
    runtime.serve(Empty(), sys.argv[1], creds=None, insecure=True)

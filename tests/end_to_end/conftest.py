from contextlib import ExitStack

import pytest
from crossplane.function.proto.v1 import run_function_pb2_grpc as grpcv1

from tests.server.running import Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The real command, with every log line on. `server.function` calls it over gRPC."""
    with ExitStack() as stack:
        running = Server(tmp_path_factory.mktemp("function"), "--insecure", "--debug", module="function")
        stack.callback(running.stop)
        stub = grpcv1.FunctionRunnerServiceStub(stack.enter_context(running.channel()))
        running.function = lambda req: stub.RunFunction(req, timeout=60)
        yield running

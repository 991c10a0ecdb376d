"""Serves a Python callable as a composition function, to learn what Crossplane does with a given response."""

import contextlib
from concurrent.futures import ThreadPoolExecutor

import grpc
from crossplane.function import response, runtime
from crossplane.function.proto.v1 import run_function_pb2_grpc

from tests.support.processes import LOOPBACK


@contextlib.contextmanager
def stub_function(compose, *, certificates=None):
    """Serve `compose(req, rsp)`, over mutual TLS if given a certificates folder, and yield its loopback port."""

    class Runner(run_function_pb2_grpc.FunctionRunnerServiceServicer):
        def RunFunction(self, req, _context):  # noqa: N802 - gRPC chooses the name.
            rsp = response.to(req)
            compose(req, rsp)
            return rsp

    server = grpc.server(ThreadPoolExecutor(2))
    run_function_pb2_grpc.add_FunctionRunnerServiceServicer_to_server(Runner(), server)
    if certificates:
        port = server.add_secure_port(f"{LOOPBACK}:0", runtime.load_credentials(str(certificates)))
    else:
        port = server.add_insecure_port(f"{LOOPBACK}:0")
    server.start()
    try:
        yield port
    finally:
        server.stop(None).wait()

"""The server as a process on loopback, and a client for it."""

import json
import subprocess
import sys

import grpc
from crossplane.function.proto.v1 import run_function_pb2 as fnv1
from crossplane.function.proto.v1 import run_function_pb2_grpc as grpcv1

from tests.support.processes import LOOPBACK, Process
from tests.support.tools import REPOSITORY

ANY_PORT = f"{LOOPBACK}:0"


class Server(Process):
    """`module` is `function` for the real runner."""

    def __init__(self, folder, *arguments, module="tests.server.stub", **variables):
        command = [sys.executable, "-m", module, *arguments]
        super().__init__(command, folder / "server.log", env={"ADDRESS": ANY_PORT, **variables}, cwd=REPOSITORY)
        self.wait_until(lambda: self.logged("Listening"))
        [self.start] = self.logged("Listening")
        self.address = self.start["address"]

    def logged(self, message):
        lines = [json.loads(line) for line in self.log.read_text().splitlines(keepends=True) if line.endswith("}\n")]
        return [line for line in lines if line["msg"] == message]

    def exit_code(self):
        try:
            return self._child.wait(30)
        except subprocess.TimeoutExpired:
            return None

    def channel(self, credentials=None):
        # A pool of its own, so that each channel makes a new handshake.
        options = [("grpc.use_local_subchannel_pool", 1), ("grpc.enable_http_proxy", 0)]
        if credentials:
            return grpc.secure_channel(self.address, credentials, options)
        return grpc.insecure_channel(self.address, options)

    def call(self, req=None, credentials=None, **script):
        with self.channel(credentials) as channel:
            req = req or fnv1.RunFunctionRequest(meta=fnv1.RequestMeta(tag=json.dumps(script)))
            return grpcv1.FunctionRunnerServiceStub(channel).RunFunction(req, timeout=30)

    def status_of_call(self, req=None, credentials=None):
        try:
            self.call(req, credentials)
        except grpc.RpcError as error:
            return error.code()
        return grpc.StatusCode.OK

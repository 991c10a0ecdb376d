"""The processes that are measured, each on a loopback port, and a client for each."""

import contextlib
import sys
import time
from collections.abc import Iterator, Mapping
from pathlib import Path

import grpc
import psutil
from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from tests.support.certificates import Authority
from tests.support.peer_functions import peer_function
from tests.support.processes import LOOPBACK, Process, free_port, listening
from tests.support.tools import REPOSITORY

ADDRESS = "{address}"
OURS = (sys.executable, "-m", "function", "serve", "--address", ADDRESS)
EMPTY = (sys.executable, str(Path(__file__).with_name("empty_function.py")), "--address", ADDRESS)

_METHOD = "/apiextensions.fn.proto.v1.FunctionRunnerService/RunFunction"


class Server:
    def __init__(self, channel: grpc.Channel, pid: int) -> None:
        self.call = channel.unary_unary(_METHOD)
        self._process = psutil.Process(pid)

    def answer(self, request: bytes) -> fnv1.RunFunctionResponse:
        rsp = fnv1.RunFunctionResponse.FromString(self.call(request, timeout=60))
        if fatal := [result.message for result in rsp.results if result.severity == fnv1.SEVERITY_FATAL]:
            raise RuntimeError(f"a function refused the benchmark's request: {fatal[0]}")
        return rsp

    def cpu_seconds(self) -> float:
        """User and system time, of every thread."""
        if sys.platform == "linux":
            # The process's own clock, numbered as by clock_getcpuclockid. /proc counts only hundredths of a second.
            return time.clock_gettime(~self._process.pid << 3 | 2)
        return sum(self._process.cpu_times()[:2])

    def rss_mib(self) -> float:
        return self._process.memory_info().rss / 2**20


def pythonic(program: Path) -> tuple[str, ...]:
    return str(program), "grpc", "--address", ADDRESS


@contextlib.contextmanager
def serving(
    command: tuple[str, ...], folder: Path, env: Mapping[str, str] | None = None, *, authority: Authority | None = None
) -> Iterator[Server]:
    """With an authority, the server and its client use mutual TLS."""
    port = free_port()
    security = f"--tls-certs-dir={authority.server().write(folder / f'{port}-tls')}" if authority else "--insecure"
    words = [*(word.replace(ADDRESS, f"{LOOPBACK}:{port}") for word in command), security]
    with Process(words, folder / f"{port}.log", env=env, cwd=REPOSITORY) as process:
        process.wait_until(lambda: _soon_listening(port))
        with _channel(port, authority) as channel:
            yield Server(channel, process.pid)


@contextlib.contextmanager
def serving_go(name: str, folder: Path) -> Iterator[Server]:
    with peer_function(name, folder) as (port, process), _channel(port) as channel:
        yield Server(channel, process.pid)


def _soon_listening(port: int) -> bool:
    """Look often, since the time to start is measured."""
    for _ in range(1000):
        if listening(port):
            return True
        time.sleep(0.002)
    return False


def _channel(port: int, authority: Authority | None = None) -> grpc.Channel:
    address, options = f"{LOOPBACK}:{port}", [("grpc.enable_http_proxy", 0)]
    if authority is None:
        return grpc.insecure_channel(address, options)
    client = authority.client("crossplane")
    return grpc.secure_channel(
        address, grpc.ssl_channel_credentials(client.ca, client.key, client.certificate), options
    )

"""The server's life: listen, serve, and drain on a signal.

The SDK's own `serve` is not used. It reads certificates once, shares its port silently with another process, and binds
a second, plain listener when given both certificates and `--insecure`.
"""

import asyncio
import gc
import logging
import signal
from collections.abc import Callable

import grpc
import uvloop
from grpc_health.v1 import health, health_pb2, health_pb2_grpc

import function
from function.outcome import Outcome
from function.server import logs, service, tls
from function.server.config import Address, Config, StartError

# Below the 30 seconds that Kubernetes gives a pod to stop.
DRAIN_SECONDS = 25

MakeRunner = Callable[[Callable[[Outcome], None]], service.Runner]


def run(config: Config, make_runner: MakeRunner) -> None:
    """Serve until SIGTERM or SIGINT. `make_runner` is given the callable that takes each call's outcome."""
    logs.configure(debug=config.debug)
    # uvloop spends a little less CPU on each call than asyncio's own loop.
    uvloop.run(_serve(config, make_runner))


async def _serve(config: Config, make_runner: MakeRunner) -> None:
    stopping = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stopping.set)

    server = grpc.aio.server(
        options=[
            ("grpc.so_reuseport", 0),
            ("grpc.max_receive_message_length", config.max_request_mib * 2**20),
            ("grpc.enable_channelz", 0),  # Statistics of each call, which nothing here serves.
        ]
    )
    metrics_address = _add_function(server, config, make_runner)
    checks = health.aio.HealthServicer()
    health_pb2_grpc.add_HealthServicer_to_server(checks, server)
    for name in service.NAMES:
        await checks.set(name, health_pb2.HealthCheckResponse.SERVING)
    address = _bind(server, config)

    # What is loaded by now lives for ever: spare the collector from walking it again and again.
    gc.freeze()
    await server.start()
    logs.write(
        logging.INFO,
        "Listening",
        address=str(address),
        tls=config.tls_certs_dir is not None,
        metrics=metrics_address and str(metrics_address),
        version=function.__version__,
    )

    await stopping.wait()
    logs.write(logging.INFO, "Stopping")
    await checks.enter_graceful_shutdown()
    await server.stop(DRAIN_SECONDS)


def _add_function(server: grpc.aio.Server, config: Config, make_runner: MakeRunner) -> Address | None:
    """Add the function with its logs and metrics. Returns where the metrics are served."""
    log = logs.CallLog()
    if config.metrics_address is None:
        service.add(server, make_runner(log.record), None)
        return None

    from function.server.metrics import Metrics  # Its library costs memory and start-up time.

    metrics = Metrics()

    def record(outcome: Outcome) -> None:
        log.record(outcome)
        metrics.record(outcome)

    service.add(server, make_runner(record), metrics.duration.observe)
    return metrics.listen(config.metrics_address)


def _bind(server: grpc.aio.Server, config: Config) -> Address:
    try:
        if config.tls_certs_dir is None:
            port = server.add_insecure_port(str(config.address))
        else:
            port = server.add_secure_port(str(config.address), tls.credentials(config.tls_certs_dir))
    except RuntimeError:
        raise StartError(
            f"cannot listen on {config.address}: the port is taken or the host is not this machine; change --address"
        ) from None
    return config.address._replace(port=port)

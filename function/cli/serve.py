"""The `serve` command: its flags and variables are those of other Python composition functions."""

from pathlib import Path
from typing import Any

import click

from function.server.config import Address, Config, StartError


class _AddressType(click.ParamType):  # type: ignore[type-arg,unused-ignore]  # Generic only in newer releases of click.
    name = "host:port"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Address:
        try:
            return Address.parse(str(value))
        except ValueError as error:
            self.fail(str(error), param, ctx)


@click.command(context_settings={"show_default": True})
@click.option(
    "--address",
    type=_AddressType(),
    default="0.0.0.0:9443",
    envvar="ADDRESS",
    show_envvar=True,
    help="Where to listen for gRPC.",
)
@click.option(
    "--tls-certs-dir",
    "--tls-server-certs-dir",
    type=click.Path(path_type=Path),
    envvar="TLS_SERVER_CERTS_DIR",
    show_envvar=True,
    help="Folder with tls.crt, tls.key and ca.crt for mutual TLS. Renewed files are picked up.",
)
@click.option(
    "--insecure",
    is_flag=True,
    envvar="INSECURE",
    show_envvar=True,
    help="Accept any client, without TLS, and ignore --tls-certs-dir. For development.",
)
@click.option("--debug", "-d", is_flag=True, envvar="DEBUG", show_envvar=True, help="Log every call.")
@click.option(
    "--max-recv-message-size",
    "--max-grpc-message-size",
    "max_request_mib",
    type=click.IntRange(1, 1024),
    default=16,  # The largest XR that the schema allows needs more than gRPC's usual 4.
    envvar=["MAX_RECV_MESSAGE_SIZE", "MAX_GRPC_MESSAGE_SIZE"],
    show_envvar=True,
    help="Largest request, in MiB.",
)
@click.option(
    "--metrics-address",
    type=_AddressType(),
    envvar="METRICS_ADDRESS",
    show_envvar=True,
    help="Where to serve Prometheus metrics over plain HTTP, such as 0.0.0.0:8080. Off unless given.",
)
def serve(
    address: Address,
    tls_certs_dir: Path | None,
    insecure: bool,
    debug: bool,
    max_request_mib: int,
    metrics_address: Address | None,
) -> None:
    """Answer Crossplane's calls over gRPC (the default command)."""
    if tls_certs_dir is None and not insecure:
        raise click.UsageError(
            "give --tls-certs-dir (Crossplane sets TLS_SERVER_CERTS_DIR), or --insecure for development. "
            "'function-database --help' lists the other commands."
        )
    config = Config(address, None if insecure else tls_certs_dir, max_request_mib, metrics_address, debug)

    # Imported here so that help and shell completion need not load gRPC.
    from function.fn import FunctionRunner
    from function.lookups import Lookups
    from function.server import process

    try:
        process.run(config, lambda on_outcome: FunctionRunner(ask=Lookups().ask, on_outcome=on_outcome))
    except StartError as error:
        raise click.ClickException(str(error)) from None

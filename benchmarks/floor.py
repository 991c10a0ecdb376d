"""The SDK's empty function, served as the SDK's template serves one, but with no line of log for each call."""

import asyncio
from typing import Any

import click
from crossplane.function import cli, response
from crossplane.function.proto.v1 import run_function_pb2 as fnv1
from crossplane.function.proto.v1 import run_function_pb2_grpc as grpcv1


class Empty(grpcv1.FunctionRunnerService):
    async def RunFunction(self, req: fnv1.RunFunctionRequest, _: object) -> fnv1.RunFunctionResponse:  # noqa: N802
        return response.to(req)


@click.command()
@cli.standard_options
@click.option("--uvloop", "on_uvloop", is_flag=True, help="Use the event loop that function-database uses.")
def main(on_uvloop: bool, **options: Any) -> None:
    if on_uvloop:
        import uvloop

        asyncio.set_event_loop(uvloop.new_event_loop())
    cli.run(Empty(), **options)


if __name__ == "__main__":
    main()

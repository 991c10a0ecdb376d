"""The SDK's empty function, served as the SDK's template serves one, but with no line of log for each call."""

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
def main(**options: Any) -> None:
    cli.run(Empty(), **options)


if __name__ == "__main__":
    main()

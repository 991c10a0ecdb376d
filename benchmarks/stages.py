"""Where a converged call's CPU goes, without gRPC: `python -m benchmarks.stages`."""

import time
import timeit
from collections.abc import Callable

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from benchmarks import workloads
from benchmarks.run import print_table
from function import backends, passwords
from function.core.platform import Platform
from function.core.reconcile import reconcile
from function.core.response import Response
from function.wire import inputs, response
from function.wire.request import WireRequest


def main() -> None:
    data = workloads.life().steady.SerializeToString()
    req = fnv1.RunFunctionRequest.FromString(data)

    def decide() -> tuple[WireRequest, Response]:
        request, platform = WireRequest(req, int(time.time()), passwords.generate, {}), inputs.read(req)
        if not isinstance(platform, Platform):
            raise TypeError("the workload has no Settings input")
        return request, reconcile(request, platform, backends.load, backends.readers)

    request, decided = decide()
    rsp = response.write(req, request, decided)
    stages: dict[str, Callable[[], object]] = {
        "decode the request": lambda: fnv1.RunFunctionRequest.FromString(data),
        "read and decide": decide,
        "build the response": lambda: response.write(req, request, decided),
        "encode the response": rsp.SerializeToString,
    }
    rounds = [[timeit.timeit(each, timer=time.thread_time, number=20) for each in stages.values()] for _ in range(100)]
    best = (f"{min(seconds) / 20 * 1e6:.0f}" for seconds in zip(*rounds, strict=True))
    print_table(("Stage", "CPU µs, in a loop"), zip(stages, best, strict=True))


if __name__ == "__main__":
    main()

"""Where a converged call's CPU goes, without gRPC: `python -m benchmarks.stages`."""

import time
import timeit
from collections.abc import Callable

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from benchmarks import parts, workloads
from function import backends, passwords
from function.core import memory
from function.core.compose import compose
from function.core.plan import Call
from function.wire import decoding, inputs, response
from function.wire.request import RequestObservation


def main() -> None:
    data = workloads.life().steady.SerializeToString()
    req = decoding.request(data)

    def decide() -> Call:
        call = Call(RequestObservation(req), 0, passwords.generate, {})
        compose(call, inputs.read(req), backends.load)
        return call

    def remember() -> None:
        memory.read_applied(call.observation.get("server").annotation(memory.APPLIED))
        memory.write_record(*memory.read_record(call.observation.get("record")))

    call = decide()
    rsp = response.write(req, call.observation, call.plan)
    stages: dict[str, Callable[[], object]] = {
        "the floor's whole work: decode the request": lambda: fnv1.RunFunctionRequest.FromString(data),
        "decode the request, but for its lists": lambda: decoding.request(data),
        "read and decide": decide,
        "of that: parse and write what is remembered": remember,
        "build the response": lambda: response.write(req, call.observation, call.plan),
        "encode the response": rsp.SerializeToString,
    }
    rounds = [[timeit.timeit(each, timer=time.thread_time, number=20) for each in stages.values()] for _ in range(100)]
    best = (f"{min(seconds) / 20 * 1e6:.0f}" for seconds in zip(*rounds, strict=True))
    parts.print_table(("stage", "CPU µs, in a loop"), zip(stages, best, strict=True))


if __name__ == "__main__":
    main()

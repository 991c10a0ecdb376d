"""The real command line and server around a stand-in runner, which does what each request's tag says."""

import asyncio
import json
import logging
import sys
import types

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.main import main
from function.outcome import Outcome


class FunctionRunner:
    def __init__(self, *, ask, on_outcome):
        self._on_outcome = on_outcome

    async def answer(self, data):
        req = fnv1.RunFunctionRequest.FromString(data)
        script = json.loads(req.meta.tag or "{}")
        if wait_for := script.pop("wait_for", None):
            reader, writer = await asyncio.open_connection(*wait_for)
            await reader.read()
            writer.close()
        if secret := script.pop("leak", None):
            library = logging.getLogger("botocore")
            library.debug(f"response body: {secret}")
            library.error("failed on %s", secret, exc_info=ValueError(secret))
            asyncio.get_running_loop().call_exception_handler({"message": "unhandled", "future": secret})
        self._on_outcome(Outcome(**{key: tuple(v) if isinstance(v, list) else v for key, v in script.items()}))
        rsp = fnv1.RunFunctionResponse(meta=fnv1.ResponseMeta(tag=req.meta.tag), desired=req.desired)
        return rsp.SerializeToString()


if __name__ == "__main__":
    sys.modules["function.fn"] = types.SimpleNamespace(FunctionRunner=FunctionRunner)
    main()

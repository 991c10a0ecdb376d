"""Passwords that are the same in every run, for golden files. Anyone can work them out."""

import hashlib
import json
from collections import Counter
from collections.abc import Callable

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.sandbox.structs import from_struct

_PREFIX = "NotSecret0"
_DIGITS = 20


def passwords(req: fnv1.RunFunctionRequest) -> Callable[[str], str]:
    """Return the generator for one request.

    Each login has its own series, so adding a user changes no other password. The observed Secrets are part of the
    seed, so a rotation never produces the password that it replaces.
    """
    observed = {key: from_struct(each.resource) for key, each in req.observed.resources.items()}
    stored = {key: obj.get("data") for key, obj in observed.items() if obj.get("kind") == "Secret"}
    made: Counter[str] = Counter()

    def generate(username: str) -> str:
        made[username] += 1
        seed = json.dumps([username, made[username], stored], sort_keys=True)
        return _PREFIX + hashlib.sha256(seed.encode()).hexdigest()[:_DIGITS]

    return generate

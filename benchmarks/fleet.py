"""Any number of distinct XRs, made from one converged request by replacing its names and its password."""

import base64
import re
import uuid
from collections.abc import Iterator
from itertools import count

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from benchmarks.workloads import NAME, with_input
from function.backend_api.names import Names, digest
from function.sandbox.objects import secret_bytes
from function.sandbox.structs import from_struct
from tests.support.examples import NAMESPACE, SECRET


def names_of(name: str) -> Names:
    return Names.derive("example", "SQLDatabase", NAMESPACE, name, private_namespace=NAMESPACE, shared=False)


def published_by(req: fnv1.RunFunctionRequest) -> dict[str, str]:
    secret = from_struct(req.observed.resources[f"connection-{SECRET}"].resource)
    return {key: value.decode() for key, value in secret_bytes(secret).items()}


class Fleet:
    """Each replacement has the length of what it replaces, so the serialized request is edited as it is."""

    def __init__(self, steady: fnv1.RunFunctionRequest, step_input: dict[str, object] | None = None) -> None:
        req = with_input(steady, step_input) if step_input else steady
        self._password = published_by(req)["password"]
        self._words = self._words_of(
            NAME, from_struct(req.observed.composite.resource)["metadata"]["uid"], self._password
        )
        objects = (from_struct(each.resource) for each in req.observed.resources.values())
        encoded = {value.encode() for obj in objects for value in obj.get("data", {}).values()}
        self._encoded = {value: base64.b64decode(value) for value in encoded}
        self._word = _any_of(self._words)
        self._parts = _any_of([*self._words, *self._encoded]).split(req.SerializeToString())

    def password_of(self, cloud_name: str) -> str:
        return digest(cloud_name, len(self._password))

    def request(self, number: int) -> bytes:
        name = f"{NAME[:-5]}{number:05}"
        words = self._words_of(name, str(uuid.UUID(int=number)), self.password_of(names_of(name).cloud))
        new = dict(zip(self._words, words, strict=True))
        for encoded, text in self._encoded.items():
            new[encoded] = base64.b64encode(self._word.sub(lambda match: new[match[0]], text))
        parts = self._parts.copy()
        parts[1::2] = [new[part] for part in parts[1::2]]
        return b"".join(parts)

    def in_turn(self, size: int) -> Iterator[bytes]:
        return (self.request(number % size) for number in count())

    @staticmethod
    def _words_of(name: str, uid: str, password: str) -> list[bytes]:
        names = names_of(name)
        return [word.encode() for word in (name, names.object, names.cloud, uid, password, digest(password))]


def _any_of(words: list[bytes]) -> re.Pattern[bytes]:
    return re.compile(b"(%b)" % b"|".join(map(re.escape, sorted(words, key=len, reverse=True))))

"""What the clouds' built-in poolers share. Each runs on the same host as its server."""

from collections.abc import Iterator

from function.api.spec import Pooler
from function.backend_api.issues import Issue, remark

KEYS = frozenset({"pooler-endpoint", "pooler-port"})


def keys(host: str, port: int) -> dict[str, str]:
    return {"pooler-endpoint": host, "pooler-port": str(port)} if host else {}


def remarks(pooler: Pooler) -> Iterator[Issue]:
    if pooler.instances:
        yield remark("spec.pooler.instances", "has no effect here; the pooler is part of the server")

"""What keeps a Cluster from matching its spec, although its phase says that it is healthy."""

from collections.abc import Iterator

from function.api.status import Reason
from function.backend_api import issues
from function.backend_api.issues import Issue
from function.backends.cloudnative_pg.settings import Given

_RECONCILIATION = "cnpg.io/reconciliationLoop"


def problems(given: Given) -> Iterator[Issue]:
    server = given.server
    if server is None:
        return
    if server.annotation(_RECONCILIATION) == "disabled":
        why = f"the operator ignores the Cluster {server.metadata.text('name')}"
        yield Issue(Reason.PAUSED, "spec", f"{why}; remove its annotation {_RECONCILIATION}")
    if server.get("status", "resizingPVC"):
        yield issues.applying("spec.storageGB", "a volume is still being resized")

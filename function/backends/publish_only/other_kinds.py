"""Reads the readiness of a database of any kind. Its values come from Publish.mapping."""

from function.api.status import Evidence
from function.backend_api.backend import Reader
from function.backend_api.objects import Observed, ObservedResources
from function.backend_api.observation import ServerObservation
from function.backends.common import managed


def _read(server: Observed, resources: ObservedResources) -> ServerObservation:
    ready, reason, error = managed.health(server)
    is_managed = server.has("spec", "forProvider")
    return ServerObservation(
        engine=None,
        available=ready or not (is_managed or server.condition("Ready").has("status")),
        state=reason,
        error=error,
        # A managed resource represents a server elsewhere. Any other object is the server, so its UID identifies it.
        identity=server.text("status", "atProvider", "id") if is_managed else server.metadata.text("uid"),
        sslmode="prefer",
    )


READER = Reader(
    name="custom",
    server_kinds=frozenset(),
    evidence=Evidence.UNCONFIRMED,
    writes_connection_secret=False,
    read=_read,
)

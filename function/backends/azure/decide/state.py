"""The current state of a flexible server."""

from typing import NamedTuple

from function.api.scalars import Engine
from function.backend_api.objects import Fields, Observed
from function.backends.azure import kinds
from function.backends.common import managed


class ServerState(NamedTuple):
    """What Azure reports or, while the status is blank, the spec that was last sent."""

    reported: bool
    sku: str
    version: str
    disk: int
    """In the provider's unit for the engine."""
    auto_grow: bool
    standby: str
    """The mode of high availability, or empty."""
    public: bool


def is_closed(fields: Fields) -> bool:
    """Whether public access is off. The two engines use different fields for it."""
    return fields.get("publicNetworkAccessEnabled") is False or fields.text("publicNetworkAccess") == "Disabled"


def state_of(server: Observed | None, engine: Engine) -> ServerState | None:
    """Return None for a server that does not exist yet, so that a rejected request does not constrain the next."""
    if server is None:
        return None
    fields = server.at("status", "atProvider")
    if not (reported := fields.has("id")):
        if managed.was_never_made(server):
            return None
        fields = server.at("spec", "forProvider")
    standby = fields.text("highAvailability", "mode")
    return ServerState(
        reported=reported,
        sku=fields.text("skuName"),
        version=fields.text("version"),
        disk=fields.number(*kinds.DISK_FIELDS[engine]),
        auto_grow=fields.get(*kinds.AUTO_GROW_FIELDS[engine]) is True,
        standby=standby if reported else standby or server.text("spec", "initProvider", "highAvailability", "mode"),
        public=not (is_closed(fields) or fields.text("delegatedSubnetId")),
    )

"""The pipeline context for later steps. It has names and addresses, and never a password."""

from collections.abc import Mapping
from typing import Any

from function.api import GROUP
from function.core.connection.address import Address
from function.core.connection.secrets import Secrets
from function.core.observe.world import World
from function.core.spec.resolve import ResolvedSpec
from function.core.state.keys import ADMINISTRATOR

KEY = f"{GROUP}/database"


def for_later_steps(
    world: World, spec: ResolvedSpec, address: Address, secrets: Secrets
) -> Mapping[str, Mapping[str, Any]]:
    """A later step may grant access from these, so use the address that app teams cannot edit, not the Secret's."""
    effective, server = spec.effective, world.server
    host, _, port = address.last_trusted.rpartition(":")
    entries: dict[str, Any] = {
        "backend": effective.backend,
        "engine": address.engine,
        "region": spec.settings.region,
        "identifier": world.names.object if world.backend.in_cluster else effective.server_name,
        "endpoint": host,
        "port": port,
        "secretNamespace": world.owner.namespace,
        "secretName": secrets.written[ADMINISTRATOR].name,
        "userSecretNames": {
            user.name: name for user in effective.spec.users if (name := secrets.written[user.name].name)
        },
    }
    if server:
        entries.update(world.backend.identifiers(server, world.resources))
    return {KEY: {name: value for name, value in entries.items() if value}}

"""Reads what the function stores with a database."""

import json

from function.backend_api.names import SERVER
from function.core.state import keys
from function.core.state.record import Record
from function.sandbox.kube import Object
from function.sandbox.objects import dig
from function.sandbox.structs import to_struct
from function.wire.fields import StructObject


def record(secret: Object | None, server: Object | None = None) -> Record:
    spare = dig(server, "metadata", "annotations", keys.STATE) or ""
    return Record.read(StructObject(to_struct({"data": secret.get("data")}).fields, {}) if secret else None, spare)


def in_force(resources: dict[str, Object]) -> Object:
    """Return the spec that the server's annotation records as applied, as JSON."""
    try:
        found = json.loads(dig(resources, SERVER, "metadata", "annotations", keys.EFFECTIVE_SPEC) or "{}")
    except ValueError:
        return {}
    return found if isinstance(found, dict) else {}

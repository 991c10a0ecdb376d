"""Observes the server that spec.restoreFrom names, where the restore request depends on that server's settings."""

from typing import Any

from function.backend_api.backend import ResourceRules
from function.backend_api.build import BuildInput
from function.backend_api.names import SERVER
from function.backend_api.objects import Kind, Manifest, Observed
from function.backends.common import managed

KEY = "source"
RESOURCES = {KEY: ResourceRules(serves="spec.restoreFrom")}

_INCARNATION_DIGITS = 14


def watching(given: BuildInput[Any], kind: Kind, fields: dict[str, Any], *, is_needed: bool) -> dict[str, Manifest]:
    """Once composed, the resource stays until the restored server exists, because a failed restore needs it again."""
    if given.origin is None or _is_reported(given.server) or not (is_needed or given.resources.get(KEY)):
        return {}
    name = f"{given.names.object}-{KEY}"
    return {KEY: managed.resource(given, kind, name, fields, external_name=given.origin.cloud, policies=["Observe"])}


def reported(given: BuildInput[Any]) -> Observed | None:
    source = given.resources.get(KEY)
    return source if _is_reported(source) else None


def is_awaited(given: BuildInput[Any]) -> bool:
    """Do not wait for a deleted source: its backups may remain, or the restored server may already exist."""
    return not (reported(given) or is_absent(given))


def is_absent(given: BuildInput[Any]) -> bool:
    """Whether the provider has looked for the source that is named now, and found none."""
    source = given.resources.get(KEY)
    if source is None or given.origin is None or source.annotation(managed.EXTERNAL_NAME) != given.origin.cloud:
        return False
    return managed.is_not_found(source)


def was_refused(given: BuildInput[Any]) -> bool:
    """Whether the restore was requested and the cloud rejected it."""
    server = given.resources.get(SERVER)
    return server is not None and managed.was_never_made(server) and managed.failed_to_create(server)


def xr_created_at(given: BuildInput[Any]) -> str | None:
    if len(given.incarnation) != _INCARNATION_DIGITS:
        return None
    return "{}{}{}{}-{}{}-{}{}T{}{}:{}{}:{}{}Z".format(*given.incarnation)


def _is_reported(server: Observed | None) -> bool:
    return server is not None and bool(server.text("status", "atProvider", "id"))

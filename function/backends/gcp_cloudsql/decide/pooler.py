"""spec.pooler on Cloud SQL: managed connection pooling, which the Enterprise Plus edition has."""

from collections.abc import Iterator
from typing import Any

from function.api.scalars import Engine
from function.api.spec import Pooler
from function.backend_api import issues
from function.backend_api.issues import Issue
from function.backend_api.manifests import as_list, dig
from function.backends.common import cloud_pooler
from function.backends.gcp_cloudsql.kinds import PLUS, GcpInput
from function.backends.gcp_cloudsql.present import Present

BLOCK, SWITCH = "connectionPoolConfig", "connectionPoolingEnabled"
PORTS: dict[Engine, int] = {"postgres": 6432, "mysql": 3306}

_FIELD = "spec.pooler"


def is_on(block: Any) -> bool:
    return any(each.get(SWITCH) for each in as_list(block, dict))


def configuration(given: GcpInput, present: Present, edition: str | None) -> list[dict[str, Any]] | None:
    """A running instance gets the edition, then the pooler, then the pooler's flags. No block means "no change"."""
    pooler = given.spec.pooler
    if pooler and all(each == PLUS for each in _editions(present, edition)):
        flags = _flags(given, pooler) if not present.settings or is_on(present.settings.get(BLOCK)) else {}
        return [{SWITCH: True, "flags": [{"name": name, "value": value} for name, value in flags.items()] or None}]
    # Cloud SQL reports no block for a pooler that is off, so the provider would resend an "off" block forever.
    is_off = given.server is not None and given.server.has("status", "atProvider", "settings") and not _shown(given)[0]
    return [{SWITCH: False}] if _was_sent(given) and not is_off else None


def change_to_adopted(given: GcpInput, present: Present, edition: str | None) -> list[dict[str, Any]] | None:
    pooler = given.spec.pooler
    return configuration(given, present, edition) if pooler and _shown(given) != (True, _flags(given, pooler)) else None


def keeps_edition(given: GcpInput, present: Present) -> bool:
    """The provider changes the edition first, and Cloud SQL rejects that while the pooler is on."""
    return is_on(present.settings.get(BLOCK)) and (given.spec.pooler is not None or _was_sent(given))


def obstacles(given: GcpInput, present: Present, edition: str | None) -> Iterator[Issue]:
    pooler, editions = given.spec.pooler, _editions(present, edition)
    if pooler:
        yield from cloud_pooler.remarks(pooler)
        if pooler.mode == "session" and given.spec.engine == "mysql":
            yield issues.unsupported(f"{_FIELD}.mode", "Cloud SQL has no choice of mode for MySQL; remove the field")
    if pooler and editions and editions[0] != PLUS:
        yield issues.unsupported(_FIELD, "needs a size of the Enterprise Plus edition; choose another size")
    elif given.was_available and (pooler or _was_sent(given)) and not _is_overridden(given):
        wanted = (True, _flags(given, pooler)) if pooler else (False, {})
        if _shown(given) != wanted:
            yield issues.applying(_FIELD, "waiting for Cloud SQL to make the change")


def _editions(present: Present, wanted: str | None) -> list[str]:
    return [each for each in (wanted, present.text("edition")) if each]


def _flags(given: GcpInput, pooler: Pooler) -> dict[str, str]:
    """Transaction mode is Cloud SQL's default, so it needs no flag."""
    size = {"max_pool_size": str(pooler.max_connections)} if pooler.max_connections else {}
    return size | ({"pool_mode": "session"} if pooler.mode == "session" and given.spec.engine == "postgres" else {})


def _shown(given: GcpInput) -> tuple[bool, dict[str, str]]:
    blocks = given.server.each("status", "atProvider", "settings", BLOCK) if given.server else ()
    on = [block for block in blocks if block.get(SWITCH)]
    return bool(on), {flag.text("name"): flag.text("value") for block in on for flag in block.each("flags")}


def _was_sent(given: GcpInput) -> bool:
    """All of an adopted instance's settings are copied into its spec, so there the block may not be ours."""
    is_sent = given.server is not None and given.server.has("spec", "forProvider", "settings", BLOCK)
    return is_sent and not given.spec.adopt and not _is_overridden(given)


def _is_overridden(given: GcpInput) -> bool:
    return any(dig(patch, ("spec", "forProvider", "settings", BLOCK)) for _, _, patch in given.overrides)

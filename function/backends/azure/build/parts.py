"""Builds the resources inside a flexible server: the first database, parameters and firewall rules."""

import ipaddress
import re

from function.backend_api.objects import Manifest
from function.backends.azure import kinds
from function.backends.azure.decide import extensions, monitoring, pooler
from function.backends.azure.decide.state import ServerState
from function.backends.azure.kinds import PARAMETER, AzureInput
from function.backends.common import companions, managed
from function.backends.common.parameter_values import plain_number

FIREWALL = "firewall-"

_BLOCK_IN_KEY = re.compile(r"-((?:[0-9]+-){3}[0-9]+)-([0-9]+)$")
_LOCKED_ON_MYSQL_REPLICAS = "event_scheduler"
_ENCODINGS = {
    "postgres": {"charset": "UTF8", "collation": "en_US.utf8"},
    "mysql": {"charset": "utf8mb4", "collation": "utf8mb4_unicode_ci"},
}


def database(given: AzureInput, name: str) -> Manifest:
    """Build the first database. It is deleted only with its server. An existing database keeps its encoding."""
    engine = given.spec.engine
    manifest = managed.resource(
        given,
        kinds.of(given, kinds.DATABASE_KINDS[engine]),
        f"{given.names.object}-{companions.DATABASE}",
        kinds.parent(given, given.server_name),
        external_name=name,
        policies=["Observe", "Create"],
    )
    manifest["spec"]["initProvider"] = dict(_ENCODINGS[engine])
    return manifest


def parameters(given: AzureInput, server: str, role: str) -> dict[str, Manifest]:
    """`role` is empty for the primary, and a replica's key with a hyphen otherwise."""
    postgres = given.spec.engine == "postgres"
    implied = {} if role else monitoring.parameters(given) | pooler.parameters(given)
    return {
        f"{PARAMETER}{role}{name}": managed.resource(
            given,
            kinds.of(given, kinds.PARAMETER_KIND),
            given.names.child(f"{role}parameter", name),
            kinds.parent(given, server)
            | {"name": name if postgres else None, "value": plain_number(given.spec.engine, name, value)},
            # PostgreSQL's external name is a resource ID, which the provider assigns.
            external_name=None if postgres else name,
            policies=managed.management_policies(given, late_initialize=postgres),
        )
        for name, value in ({**implied, **extensions.server_parameters(given)}).items()
        if postgres or not role or name != _LOCKED_ON_MYSQL_REPLICAS
    }


def firewall_rules(given: AzureInput, server: str, role: str, state: ServerState | None) -> dict[str, Manifest]:
    """Add rules only to a server that is reported as public. A restore or replica of a private server is private."""
    rules = {}
    allowed = given.section.allowed_cidrs
    for text in _last_allowed(given, state) if allowed is None else allowed:
        block, name = ipaddress.IPv4Network(text), re.sub(r"[./]", "-", text)
        rules[f"{FIREWALL}{role}{name}"] = managed.resource(
            given,
            kinds.of(given, kinds.FIREWALL_KIND),
            f"{given.names.object}-{role}allow-{name}",
            kinds.parent(given, server) | {"startIpAddress": str(block[0]), "endIpAddress": str(block[-1])},
            external_name=f"allow-{name}",
        )
    if state and state.reported and state.public:
        return rules
    observed = {key: given.resources.get(key) for key in rules}
    return {key: rules[key] for key, each in observed.items() if each and not managed.was_never_made(each)}


def _last_allowed(given: AzureInput, state: ServerState | None) -> list[str]:
    """A public server cannot move to a private network, so it keeps its rules when Settings change to one."""
    keys = given.resources.listed(FIREWALL) if state and state.public else ()
    blocks = filter(None, map(_BLOCK_IN_KEY.search, keys))
    return sorted({f"{block[1].replace('-', '.')}/{block[2]}" for block in blocks})

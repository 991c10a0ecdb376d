"""Where an instance can be reached from. A replica or a clone is never more open than its source."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from function.backend_api import issues
from function.backend_api.issues import Issue
from function.backends.gcp_cloudsql.kinds import GcpInput
from function.backends.gcp_cloudsql.present import Present

_BLOCK = "ipConfiguration"
_ENCRYPTED_ONLY = "ENCRYPTED_ONLY"
_NEEDS_CERTIFICATE = "TRUSTED_CLIENT_CERTIFICATE_REQUIRED"


class Network(NamedTuple):
    public: bool
    authorized: list[dict[str, Any]] | None
    private_network: str | None
    allocated_range: str | None
    psc: list[dict[str, Any]] | None
    ssl_mode: str = _ENCRYPTED_ONLY
    ca_pool: str | None = None


def platforms(given: GcpInput) -> Network:
    section = given.section
    psc = [{"pscEnabled": True, "allowedConsumerProjects": section.psc_allowed_projects}]
    return Network(
        public=section.address == "public",
        authorized=[{"value": block} for block in section.allowed_cidrs] or None,
        private_network=section.private_network,
        allocated_range=section.allocated_ip_range,
        psc=psc if section.address == "psc" else None,
    )


def clones(given: GcpInput, present: Present) -> Network:
    """A clone starts in its source's private network, which can never be removed."""
    network, kept = platforms(given), present.kept(_BLOCK)
    network = network._replace(
        public=network.public and kept.is_on(_BLOCK, "ipv4Enabled"),
        psc=network.psc or _psc(kept),
        ca_pool=kept.text(_BLOCK, "serverCaPool") or None,
    )
    return _in_network_of(present, kept, network) if present.text(_BLOCK, "privateNetwork") else network


def replicas(given: GcpInput, present: Present, source: Present) -> Network:
    """An existing replica stays where it is: moving it would restart it."""
    network = clones(given, source) if given.spec.restore_from else platforms(given)
    place = present if present.settings else source
    public = network.public and source.is_on(_BLOCK, "ipv4Enabled")
    kept = place.kept(_BLOCK)
    network = _in_network_of(place, kept, network)._replace(public=public)
    if not given.spec.adopt:
        return network
    authorized = [
        {name: value for name, value in entry.items() if value}
        for entry in source.entries(_BLOCK, "authorizedNetworks")
    ]
    return network._replace(
        # A replica needs an address, even if its primary lacks the type that Settings publish.
        public=public or not (network.private_network or _psc(source)),
        authorized=(authorized or None) if public else None,
        psc=_psc(source),
        ssl_mode=kept.text(_BLOCK, "sslMode") or _ENCRYPTED_ONLY,
        ca_pool=kept.text(_BLOCK, "serverCaPool") or None,
    )


def obstacles(given: GcpInput, present: Present) -> Iterator[Issue]:
    """Report what would stop an application from connecting with the Secret."""
    stated, ssl_mode = given.settings.sslmode, present.text(_BLOCK, "sslMode")
    if stated == "disable" and ssl_mode in (_ENCRYPTED_ONLY, _NEEDS_CERTIFICATE):
        fix = "remove the field, or override settings.ipConfiguration.sslMode with ALLOW_UNENCRYPTED_AND_ENCRYPTED"
        yield issues.held_back("Settings.sslmode", f"the instance accepts only encrypted connections; {fix}")
    if ssl_mode == _NEEDS_CERTIFICATE or present.text("connectorEnforcement") == "REQUIRED":
        why = (
            "the instance requires a client certificate or a connector; applications must use the Secret's key "
            "connection-name"
        )
        yield issues.remark("spec.adopt" if given.spec.adopt else "Settings.overrides", why)


def _in_network_of(present: Present, kept: Present, network: Network) -> Network:
    place = kept if kept.text(_BLOCK, "privateNetwork") else present  # The provider cannot remove a network.
    return network._replace(
        private_network=place.text(_BLOCK, "privateNetwork") or None,
        allocated_range=place.text(_BLOCK, "allocatedIpRange") or None,
    )


def _psc(present: Present) -> list[dict[str, Any]] | None:
    enabled = (each for each in present.entries(_BLOCK, "pscConfig") if each.get("pscEnabled"))
    return [
        {"pscEnabled": True, "allowedConsumerProjects": each.get("allowedConsumerProjects")} for each in enabled
    ] or None

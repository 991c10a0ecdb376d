"""Where a server is, and who can reach it."""

from collections.abc import Iterator
from typing import NamedTuple

from function.backend_api.issues import Issue, held_back, remark
from function.backend_api.objects import Fields, Observed
from function.backends.azure.decide.state import ServerState, is_closed, state_of
from function.backends.azure.kinds import AzureInput
from function.backends.common import restore_source
from function.backends.common.companions import PLATFORM_NETWORK

PRIVATE_ENDPOINTS = "private-endpoints"


class Place(NamedTuple):
    """The location and network of a server, which cannot change after creation."""

    location: str | None
    subnet: str | None
    dns_zone: str | None
    starts_closed: bool = False
    """The server is in no subnet, but is still created without public access."""


def of_platform(given: AzureInput) -> Place:
    networks = given.section.private_network or {}
    network = next((each for engine, each in networks.items() if engine == given.spec.engine), None)
    if network is None:
        return Place(given.settings.region, None, None)
    return Place(given.settings.region, network.delegated_subnet_id, network.private_dns_zone_id)


def has_only_endpoints(given: AzureInput) -> bool:
    """A server keeps the access it was created with. Closing it would cut off applications; opening would expose it."""
    server, wanted = given.server, given.section.private_endpoints_only
    if given.spec.adopt or server is None or not (wanted or server.annotation(PLATFORM_NETWORK)):
        return wanted and not given.spec.adopt
    # Overrides may have closed it already, or its source may have been closed.
    is_closed_already = is_closed(server.at("spec", "forProvider")) or requested(server).starts_closed
    return bool(server.annotation(PLATFORM_NETWORK)) or (is_closed_already and not requested(server).subnet)


def switch_issues(given: AzureInput) -> Iterator[Issue]:
    is_so = has_only_endpoints(given)
    # A restored server is in its source's subnet whatever Settings say, and `copy_issues` reports that.
    follows_source = given.spec.restore_from and given.server and requested(given.server).subnet
    if is_so != given.section.private_endpoints_only and not (given.spec.adopt or follows_source):
        kept = "stays without public access" if is_so else "keeps its current network"
        why = f"cannot change on an existing database, so the server {kept}"
        fix = "revert the change, and use a second Composition for new databases"
        yield held_back("Settings.azure.privateEndpointsOnly", f"{why}; {fix}")


def requested(server: Observed) -> Place:
    return _place(server.at("spec", "forProvider"), starts_closed=is_closed(server.at("spec", "initProvider")))


def for_primary(given: AzureInput, server: ServerState | None) -> Place | None:
    """A restored server is in its source's region, and is never more open. Return None while its place is unknown."""
    platforms = of_platform(given)
    if not given.spec.restore_from:
        return platforms
    if given.server and server:
        return requested(given.server)
    if restore_source.is_awaited(given) or _must_be_public_on_a_private_platform(given):
        return None
    source = restore_source.reported(given)
    if source is None:
        return platforms._replace(starts_closed=not platforms.subnet)
    status = source.at("status", "atProvider")
    sources = _place(status, starts_closed=is_closed(status) and not status.text("delegatedSubnetId"))
    sources = sources._replace(location=sources.location or platforms.location)
    same_region = _region(sources) == _region(platforms)
    if sources.subnet:
        return platforms if platforms.subnet and same_region else sources
    return Place(platforms.location if same_region else sources.location, None, None, sources.starts_closed)


def copy_issues(given: AzureInput, server: ServerState | None) -> Iterator[Issue]:
    """Report a restore that is impossible, or whose server applications may not be able to reach."""
    field, platforms = "spec.restoreFrom", of_platform(given)
    if not given.spec.restore_from:
        return
    if server is None and _must_be_public_on_a_private_platform(given):
        why = "the source has public access, and Azure cannot restore it into the platform's private network"
        yield held_back(field, f"{why}; use a Composition with azure.allowedCIDRs, or move the data with a dump")
    if not (given.server and server and server.reported) or server.public:
        return
    subnet = given.server.text("status", "atProvider", "delegatedSubnetId")
    if not subnet and not has_only_endpoints(given):
        why = "the restored server has no public access, because its source had none or was deleted"
        yield remark(field, f"{why}; give it a private endpoint in Azure, or turn on public access there")
    elif subnet and subnet.lower() != (platforms.subnet or "").lower():
        yield remark(
            field, f"the restored server is in its source's subnet {subnet}; applications need a route to that subnet"
        )


def for_replicas(given: AzureInput, primary: ServerState | None) -> Place | None:
    """Return the primary's place, which may differ from the one in Settings, or None while it is unknown."""
    if not (given.server and primary and primary.reported):
        return None
    asked, status = requested(given.server), given.server.at("status", "atProvider")
    return Place(
        status.text("location") if given.spec.adopt else asked.location,
        asked.subnet or status.text("delegatedSubnetId") or None,
        asked.dns_zone or status.text("privateDnsZoneId") or None,
    )


def _must_be_public_on_a_private_platform(given: AzureInput) -> bool:
    source = state_of(restore_source.reported(given), given.spec.engine)
    return bool(source and source.public and of_platform(given).subnet)


def _place(fields: Fields, *, starts_closed: bool) -> Place:
    location, subnet, zone = (
        fields.text(name) or None for name in ("location", "delegatedSubnetId", "privateDnsZoneId")
    )
    return Place(location, subnet, zone, starts_closed)


def _region(place: Place) -> str:
    """Azure reports West Europe as westeurope."""
    return (place.location or "").replace(" ", "").lower()

"""The section `azure` of Settings."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from function.api.base import Model
from function.api.problems import Problem
from function.api.scalars import text_like
from function.api.settings import Settings, Size
from function.backend_api.backend import SettingsRules
from function.backend_api.rules import NameRule
from function.backends.common import managed
from function.backends.common.addresses import Ipv4Block

_SKU_TIERS = ("B_Standard_", "GP_Standard_", "MO_Standard_")
_NETWORK = r"^/subscriptions/[^/]+/resource[Gg]roups/[^/]+/providers/Microsoft\.Network/"
_TAG_KEY = NameRule(r"[^<>%&\\?/]{1,512}", "up to 512 characters, without any of <>%&\\?/")
_TagName = Annotated[str, Field(pattern=f"^{_TAG_KEY.pattern}$")]
_TagValue = Annotated[str, Field(max_length=256)]


class PrivateNetwork(Model):
    """The subnet and DNS zone for one engine's servers."""

    delegated_subnet_id: Annotated[
        str, *text_like(rf"{_NETWORK}virtualNetworks/[^/]+/subnets/[^/]+$", 512, "a subnet's resource ID")
    ]
    """The resource ID of a subnet that is delegated to this engine's flexible servers."""
    private_dns_zone_id: Annotated[
        str, *text_like(rf"{_NETWORK}privateDnsZones/[^/]+$", 512, "a private DNS zone's resource ID")
    ]
    """The resource ID of a private DNS zone that is linked to the network."""


class AzureSettings(Model):
    """For the back end azure. Set one of privateNetwork, privateEndpointsOnly and allowedCIDRs."""

    subscription_id: Annotated[
        str, *text_like(r"^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$", 36, "a subscription's ID, in lower case")
    ]
    """The ID of the subscription that the ProviderConfig uses. Cannot change for an existing database."""
    resource_group: Annotated[str, *text_like(r"^[A-Za-z0-9_().-]*[A-Za-z0-9_()-]$", 90, "a resource group's name")]
    """The name of an existing resource group. Cannot change for an existing database."""
    private_network: dict[Literal["postgres", "mysql"], PrivateNetwork] | None = None
    """For each engine, the network for servers without a public address. Cannot change for an existing database."""
    private_endpoints_only: bool = False
    """Servers have no public access and are in no subnet; applications connect through your private endpoints.

    Cannot change for an existing database.
    """
    allowed_cidrs: list[Ipv4Block] | None = Field(default=None, alias="allowedCIDRs", max_length=32)
    """Gives servers a public address, and a firewall rule for each of these IPv4 addresses and blocks."""
    high_availability_mode: Literal["ZoneRedundant", "SameZone"] = "ZoneRedundant"
    """Where the standby runs. A region without zones needs SameZone. Cannot change for an existing database."""
    storage_auto_grow: bool = True
    """Whether Azure grows a disk that is nearly full. Always on for MySQL replicas and servers with a standby."""
    geo_redundant_backup: bool = False
    """Whether backups are copied to the paired region. Cannot change for an existing database."""
    tags: dict[_TagName, _TagValue] = Field(default_factory=dict, max_length=50)
    """Tags for each server."""


def _size_problem(size: Size) -> str | None:
    example = "GP_Standard_D2ds_v4"
    if all((size.class_for(engine) or example).startswith(_SKU_TIERS) for engine in ("postgres", "mysql")):
        return managed.class_only(size, example)
    return f"instanceClass must start with one of {', '.join(_SKU_TIERS)}, as in {example}"


def _problems(settings: Settings, section: AzureSettings) -> Iterator[Problem]:
    if not settings.region:
        yield Problem("Settings.region", "is required; add the Azure location, such as westeurope")
    if [bool(section.private_network), section.private_endpoints_only, section.allowed_cidrs is not None].count(
        True
    ) != 1:
        yield Problem("Settings.azure", "set exactly one of privateNetwork, privateEndpointsOnly and allowedCIDRs")


RULES = SettingsRules(
    section="azure",
    model=AzureSettings,
    size_problem=_size_problem,
    problems=_problems,
    immutable=(
        "subscription_id",
        "resource_group",
        "private_network",
        "high_availability_mode",
        "geo_redundant_backup",
    ),
    tag_key=_TAG_KEY,
    misplaced={"firewallRules": "list the addresses in Settings.azure.allowedCIDRs"},
)

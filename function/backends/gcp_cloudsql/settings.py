"""The section `gcp` of Settings."""

import ipaddress
from collections.abc import Iterator
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from function.api.base import Model
from function.api.problems import Problem
from function.api.scalars import text_like
from function.api.settings import Settings
from function.backend_api.backend import SettingsRules
from function.backend_api.rules import NameRule
from function.backends.common import managed
from function.backends.common.addresses import Ipv4Block

Project = Annotated[str, *text_like(r"^[a-z0-9][a-z0-9.:-]*[a-z0-9]$", 63, "a project's ID")]
Network = Annotated[
    str, *text_like(r"^projects/[^/]+/global/networks/[^/]+$", 256, "of the form projects/PROJECT/global/networks/NAME")
]
RangeName = Annotated[str, *text_like(r"^([a-z]([-a-z0-9]*[a-z0-9])?)?$", 63, "the name of an allocated range")]
LabelName = Annotated[str, *text_like(r"^[a-z][a-z0-9_-]*$", 63, "a label: lower-case letters, digits, '_' and '-'")]
LabelValue = Annotated[str, *text_like(r"^[a-z0-9_-]*$", 63, "made of lower-case letters, digits, '_' and '-'")]

_PRIVATE_BLOCKS = tuple(map(ipaddress.IPv4Network, ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")))


class GcpSettings(Model):
    """For the back end gcp-cloudsql."""

    project: Project | None = None
    """The Google Cloud project. Default: the ProviderConfig's project. Cannot change for an existing database."""
    address: Literal["private", "public", "psc"] = "private"
    """Which address to publish; psc is Private Service Connect. Cannot change for an existing database."""
    private_network: Network | None = None
    """A VPC network with private services access. Cannot change for an existing database."""
    allocated_ip_range: RangeName | None = Field(default=None, alias="allocatedIPRange")
    """The name of the allocated range that private addresses come from. Cannot change for an existing database."""
    allowed_cidrs: list[Ipv4Block] = Field(default_factory=list, alias="allowedCIDRs", max_length=32)
    """The CIDR blocks that may connect to a public address without the Cloud SQL Auth Proxy."""
    psc_allowed_projects: list[Project] = Field(default_factory=list)
    """The projects that may have a Private Service Connect endpoint."""
    storage_auto_grow: bool = True
    """Whether Cloud SQL grows a disk that is nearly full."""
    final_backup_days: Annotated[int, Field(ge=0, le=365)] = 30
    """How many days to keep the backup that is taken on deletion. With 0, no final backup is taken."""
    labels: dict[LabelName, LabelValue] = Field(default_factory=dict, max_length=64)
    """Labels for each instance."""

    @model_validator(mode="after")
    def _fits_the_address(self) -> Self:
        if self.address == "private" and not self.private_network:
            raise ValueError("a private address needs privateNetwork; add it, or set address to public or psc")
        if (self.address == "psc") != bool(self.psc_allowed_projects):
            raise ValueError("address: psc and pscAllowedProjects go together; set both or neither")
        if self.allowed_cidrs and self.address != "public":
            raise ValueError("allowedCIDRs applies only with address: public; remove it")
        if self.allocated_ip_range and not self.private_network:
            raise ValueError("allocatedIPRange needs privateNetwork; add privateNetwork")
        return self


def _problems(settings: Settings, section: GcpSettings) -> Iterator[Problem]:
    if not settings.region:
        yield Problem("Settings.region", "is required; add the Google Cloud region, such as europe-west1")
    for block in section.allowed_cidrs:
        if any(map(ipaddress.IPv4Network(block).subnet_of, _PRIVATE_BLOCKS)):
            why = (
                f"Cloud SQL rejects the private block {block}; list the public address that those clients connect from"
            )
            yield Problem("Settings.gcp.allowedCIDRs", why)


RULES = SettingsRules(
    section="gcp",
    model=GcpSettings,
    size_problem=lambda size: managed.class_only(size, "db-custom-2-7680"),
    problems=_problems,
    tag_key=NameRule(
        r"[a-z][a-z0-9_-]{0,62}", "up to 63 lower-case letters, digits, '_' and '-', starting with a letter"
    ),
    immutable=("project", "address", "private_network", "allocated_ip_range"),
)

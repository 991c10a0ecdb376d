"""The section `alibaba` of Settings."""

from collections.abc import Iterator

from pydantic import Field

from function.api.base import Model
from function.api.problems import Problem
from function.api.settings import Settings
from function.backend_api.backend import SettingsRules
from function.backends.common import managed

_ALWAYS_PUBLIC = "the provider always requests a public endpoint; limit access with securityIPList"


class AlibabaSettings(Model):
    """For the back end alibaba-rds. The region comes from the ProviderConfig."""

    security_ip_list: list[str] = Field(alias="securityIPList", min_length=1)
    """The addresses and CIDR blocks that may connect. The endpoint is always public."""


def _problems(settings: Settings, section: AlibabaSettings) -> Iterator[Problem]:
    if settings.region:
        yield Problem("Settings.region", "the provider takes the region from its ProviderConfig; set it there")


RULES = SettingsRules(
    section="alibaba",
    model=AlibabaSettings,
    size_problem=lambda size: managed.class_only(size, "rds.pg.s1.small"),
    problems=_problems,
    immutable=("security_ip_list",),
    misplaced=dict.fromkeys(("vpcId", "vSwitchId", "private", "publiclyAccessible"), _ALWAYS_PUBLIC),
)

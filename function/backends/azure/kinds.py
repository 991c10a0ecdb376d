"""The provider's kinds and Azure's names for things, which differ by engine."""

from typing import Any

from function.api.scalars import Engine
from function.backend_api.build import BuildInput
from function.backend_api.objects import Kind
from function.backends.azure.settings import AzureSettings

AzureInput = BuildInput[AzureSettings]

PARAMETER = "parameter-"
SERVER_KIND = "FlexibleServer"
PARAMETER_KIND = "FlexibleServerConfiguration"
FIREWALL_KIND = "FlexibleServerFirewallRule"
DATABASE_KINDS: dict[Engine, str] = {"postgres": "FlexibleServerDatabase", "mysql": "FlexibleDatabase"}
DISK_FIELDS: dict[Engine, tuple[str, ...]] = {"postgres": ("storageMb",), "mysql": ("storage", "sizeGb")}
AUTO_GROW_FIELDS: dict[Engine, tuple[str, ...]] = {
    "postgres": ("autoGrowEnabled",),
    "mysql": ("storage", "autoGrowEnabled"),
}
DISK_UNITS_PER_GB: dict[Engine, int] = {"postgres": 1024, "mysql": 1}

_SERVICES: dict[Engine, str] = {"postgres": "DBforPostgreSQL", "mysql": "DBforMySQL"}
GROUPS = tuple(f"{service.lower()}.azure.{scope}upbound.io" for service in _SERVICES.values() for scope in ("m.", ""))


def kind(name: str, engine: Engine, *, legacy: bool) -> Kind:
    version = "v1beta2" if legacy and name == SERVER_KIND else "v1beta1"
    return Kind(f"{_SERVICES[engine].lower()}.azure.{'' if legacy else 'm.'}upbound.io/{version}", name)


def optional(engine: Engine, legacy: bool) -> list[Kind]:
    return [kind(name, engine, legacy=legacy) for name in (PARAMETER_KIND, FIREWALL_KIND)]


def of(given: AzureInput, name: str) -> Kind:
    return kind(name, given.spec.engine, legacy=given.legacy)


def server_id(given: AzureInput, name: str) -> str:
    section, service = given.section, _SERVICES[given.spec.engine]
    group = f"/subscriptions/{section.subscription_id}/resourceGroups/{section.resource_group}"
    return f"{group}/providers/Microsoft.{service}/flexibleServers/{name}"


def tags(given: AzureInput) -> dict[str, str] | None:
    return {**given.section.tags, **given.tags} or None


def parent(given: AzureInput, name: str) -> dict[str, Any]:
    """Return the fields by which a database, parameter or rule names its server."""
    if given.spec.engine == "postgres":
        return {"serverId": server_id(given, name)}
    return {"resourceGroupName": given.section.resource_group, "serverName": name}

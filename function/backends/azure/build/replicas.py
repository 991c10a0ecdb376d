"""Builds the read replicas. Each is in its primary's location and network, and is never more open than the primary."""

from typing import Any

from function.backend_api.build import Built
from function.backend_api.issues import HOUR, applying, held_back
from function.backend_api.objects import Manifest, Observed
from function.backends.azure import kinds
from function.backends.azure.build import parts, servers
from function.backends.azure.decide import adoption, capacity, maintenance, network
from function.backends.azure.decide.capacity import Capacity, Decision
from function.backends.azure.decide.network import Place
from function.backends.azure.decide.state import ServerState, state_of
from function.backends.azure.kinds import AzureInput
from function.backends.common import companions, managed

_FIELD = "spec.readReplicas"
_LOCKED_BY_MYSQL_REPLICAS = ("gtid_mode", "innodb_file_per_table", "log_bin_trust_function_creators")
_ENCRYPTION = ("customerManagedKey", "identity")


def build(given: AzureInput, decision: Decision, primary: ServerState | None) -> Built:
    built = Built({})
    for number in range(1, decision.replicas + 1):
        built |= _with_parts(given, f"{companions.REPLICA}{number}", decision, primary)
    return built


def _with_parts(given: AzureInput, key: str, decision: Decision, primary: ServerState | None) -> Built:
    observed = given.resources.get(key)
    own, place = state_of(observed, given.spec.engine), network.for_replicas(given, primary)
    if own is None and adoption.has_unknown_disk(given, primary):
        return Built({}, [held_back(_FIELD, adoption.UNKNOWN_DISK)])
    if observed and (own or place in (None, network.requested(observed))):
        place = network.requested(observed)
    elif observed:
        return Built(
            {},
            [
                applying(
                    _FIELD, f"{key} was never created, so it is composed again in its primary's location and network"
                )
            ],
        )
    elif place is None or _awaits_parameters(given):
        return Built({}, [applying(_FIELD, "waits for the server and its parameters")])
    elif decision.is_upgrading:
        return Built({}, [applying(_FIELD, "waits for the upgrade", 6 * HOUR)])

    name, role = f"{given.names.cloud}-{key}", f"{key}-"
    asked = capacity.of_replica(given, decision.goal_sku, primary, observed, own)
    is_public = primary.public if primary and primary.reported else bool(own and own.public)
    replica = _replica(given, key, asked, place, _encryption(given, observed), is_public=is_public)
    inside = parts.parameters(given, name, role) | parts.firewall_rules(given, name, role, own)
    ready = companions.is_ready(observed)
    return Built({key: replica} | {part: each for part, each in inside.items() if ready or given.resources.get(part)})


def _replica(
    given: AzureInput, key: str, asked: Capacity, place: Place, encryption: dict[str, Any], *, is_public: bool
) -> Manifest:
    fields: dict[str, Any] = {
        "createMode": "Replica",
        "location": place.location,
        "resourceGroupName": given.section.resource_group,
        "delegatedSubnetId": place.subnet,
        "privateDnsZoneId": place.dns_zone,
        "skuName": asked.sku,
        "maintenanceWindow": maintenance.window(given, asked.sku),
        "tags": kinds.tags(given),
    }
    initial = {"sourceServerId": kinds.server_id(given, given.server_name), **encryption}
    if given.spec.engine == "postgres":
        fields |= {"publicNetworkAccessEnabled": is_public, "storageMb": asked.disk, "autoGrowEnabled": asked.auto_grow}
        initial["zone"] = ""
    else:
        fields |= {
            "publicNetworkAccess": None if is_public or place.subnet else "Disabled",
            "storage": {"sizeGb": asked.disk, "autoGrowEnabled": asked.auto_grow},
        }
        initial |= {} if place.subnet else servers.INHERITED_NETWORK
    names, kind = given.names, kinds.of(given, kinds.SERVER_KIND)
    manifest = managed.resource(given, kind, f"{names.object}-{key}", fields, external_name=f"{names.cloud}-{key}")
    manifest["spec"]["initProvider"] = initial
    return manifest


def _awaits_parameters(given: AzureInput) -> bool:
    """Whether a parameter that a replica would lock does not have its value yet."""
    for name in _LOCKED_BY_MYSQL_REPLICAS:
        wanted, observed = given.spec.server_parameters.get(name), given.resources.get(f"{kinds.PARAMETER}{name}")
        if wanted and not (observed and observed.text("status", "atProvider", "value").lower() == wanted.lower()):
            return True
    return False


def _encryption(given: AzureInput, observed: Observed | None) -> dict[str, Any]:
    """Return the primary's customer-managed key and the identity that reads it, so that a replica uses them too."""
    if given.server and given.server.has("status", "atProvider", "customerManagedKey"):
        present = servers.repeated(
            given, {name: given.server.get("status", "atProvider", name) for name in _ENCRYPTION}
        )
        key = present.get("customerManagedKey")
        if isinstance(key, dict):
            # A replica takes no backups.
            own = {name: value for name, value in key.items() if value and not name.startswith("geoBackup")}
            return present | {"customerManagedKey": own}
    return {name: observed.get("spec", "initProvider", name) for name in _ENCRYPTION} if observed else {}

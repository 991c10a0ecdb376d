"""Builds the primary flexible server.

The provider does not compare top-level fields that are only in `initProvider`. So fields that Azure controls after
creation go there. An empty string there lets Azure choose the first value too.
"""

from typing import Any

from function.backend_api import manifests
from function.backend_api.build import Built
from function.backend_api.names import SERVER, provider_secret_name
from function.backend_api.objects import Manifest
from function.backends.azure import kinds
from function.backends.azure.decide import adoption, capacity, maintenance, network, restore
from function.backends.azure.decide.capacity import Capacity
from function.backends.azure.decide.network import Place
from function.backends.azure.decide.state import ServerState
from function.backends.azure.kinds import AzureInput
from function.backends.common import adopted, companions, managed, restore_source

INHERITED_NETWORK = {"delegatedSubnetId": "", "privateDnsZoneId": ""}
"""For `initProvider`: a MySQL restore or replica that names no network gets its source's."""

_CLOSED: dict[str, dict[str, Any]] = {
    "postgres": {"publicNetworkAccessEnabled": False},
    "mysql": {"publicNetworkAccess": "Disabled"},
}
_OUTPUTS = frozenset({"fqdn", "id", "principalId", "replicaCapacity", "resourceGroupName", "tenantId"})
# Without the login, the provider cannot create a server. It preserves the other fields by itself, and would compare a
# stale tier or size with the new one at every observation.
_NOT_REPEATED = _OUTPUTS | {
    *("administratorLogin", "administratorPasswordWo", "administratorPasswordWoVersion"),
    *("iops", "replicationRole", "storageMb", "storageTier"),
}


def primary(given: AzureInput, asked: Capacity, server: ServerState | None) -> Built:
    """A restore also composes a resource that observes its source, and waits until that reports."""
    place, source = network.for_primary(given, server), {}
    if given.spec.restore_from:
        fields = {"location": given.settings.region, "resourceGroupName": given.section.resource_group}
        source = restore_source.watching(given, kinds.of(given, kinds.SERVER_KIND), fields, is_needed=server is None)
    own = {SERVER: _primary_at(given, place, asked, server)} if place else {}
    return Built(
        own | source, [*network.copy_issues(given, server), *network.switch_issues(given), *restore.issues(given)]
    )


def _primary_at(given: AzureInput, place: Place, asked: Capacity, server: ServerState | None) -> Manifest:
    spec, section = given.spec, given.section
    standby = {"mode": asked.standby} if asked.standby else None
    fields: dict[str, Any] = {
        "location": place.location,
        "resourceGroupName": section.resource_group,
        "delegatedSubnetId": place.subnet,
        "privateDnsZoneId": place.dns_zone,
        "skuName": asked.sku,
        "version": asked.version,
        "administratorLogin": None if spec.restore_from else spec.credentials.username,
        "administratorPasswordSecretRef": managed.password_reference(given, given.password),
        "backupRetentionDays": spec.backup and spec.backup.retention_days,
        "maintenanceWindow": maintenance.window(given, asked.sku),
        "tags": kinds.tags(given),
    }
    initial: dict[str, Any] = {"geoRedundantBackupEnabled": section.geo_redundant_backup}
    if spec.engine == "postgres":
        fields |= {
            "publicNetworkAccessEnabled": None if place.starts_closed else place.subnet is None,
            "storageMb": asked.disk,
            "autoGrowEnabled": asked.auto_grow,
        }
        initial["zone"] = ""
        (fields if _must_add_standby(given, server) else initial)["highAvailability"] = standby
    else:
        fields |= {"storage": {"sizeGb": asked.disk, "autoGrowEnabled": asked.auto_grow}, "highAvailability": standby}

    if spec.restore_from and given.origin:
        fields["createMode"] = restore.create_mode(given)
        # Azure has no "latest", so a restore without a time uses the XR's creation time.
        fields["pointInTimeRestoreTimeInUtc"] = spec.restore_from.time or restore_source.xr_created_at(given)
        initial["sourceServerId"] = kinds.server_id(given, given.origin.cloud)
        if place.starts_closed:
            initial |= _CLOSED[spec.engine]
        if spec.engine == "mysql" and not place.subnet:
            initial |= INHERITED_NETWORK
        if spec.engine == "postgres" and not (given.was_available or (server and server.reported)):
            # Without a size, the provider would request the smallest disk.
            initial["storageMb"] = capacity.disk_size(given)
    notes = companions.awaiting(spec)
    if not place.subnet and network.has_only_endpoints(given):
        fields |= _CLOSED[spec.engine]
        notes[companions.PLATFORM_NETWORK] = network.PRIVATE_ENDPOINTS
    manifest = _server(given, fields, initial, None)
    manifests.annotate(manifest, notes)
    return manifest


def adopted_primary(given: AzureInput, asked: Capacity, server: ServerState | None) -> Built:
    present = manifests.as_dict(given.server and given.server.get("status", "atProvider"))
    policies, changes, gives_password, issues = adoption.decide(given, asked, server, present)
    fields: dict[str, Any] = {
        "location": present.get("location") or given.settings.region,
        "resourceGroupName": given.section.resource_group,
        "administratorPasswordSecretRef": managed.password_reference(given, given.password) if gives_password else None,
    }
    if changes is None:
        return Built({SERVER: _server(given, fields, None, policies)}, issues)

    initial = repeated(given, present)
    for name, value in changes.items():
        old = initial.pop(name, None)
        fields[name] = adopted.changed(old, value) if name == "storage" else value or None
    return Built({SERVER: _server(given, fields, initial, policies)}, issues)


def repeated(given: AzureInput, present: dict[str, Any]) -> dict[str, Any]:
    """Return the `initProvider` that keeps these fields of a status as they are."""
    postgres = given.spec.engine == "postgres"
    skipped = _NOT_REPEATED if postgres else _NOT_REPEATED | {"publicNetworkAccessEnabled"}
    kind = kinds.of(given, kinds.SERVER_KIND)
    fields = adopted.writable(present, given.installed, kind, ("spec", "initProvider"), skipped)
    return {name: value for name, value in fields.items() if value != "" or name == "zone"}


def _server(
    given: AzureInput, fields: dict[str, Any], initial: dict[str, Any] | None, policies: list[str] | None
) -> Manifest:
    manifest = managed.resource(
        given,
        kinds.of(given, kinds.SERVER_KIND),
        given.names.object,
        fields,
        external_name=given.server_name,
        policies=policies,
        password=given.password,
        connection_secret=provider_secret_name(given.names),
    )
    manifest["spec"]["initProvider"] = initial
    return manifest


def _must_add_standby(given: AzureInput, server: ServerState | None) -> bool:
    """Whether the provider must compare the standby. It must stop once there is one, as a failover changes its zone."""
    if server and server.reported:
        return not server.standby
    if given.server is None:
        return False
    return given.server.has("spec", "forProvider", "highAvailability")

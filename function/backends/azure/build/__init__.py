"""Which resources make up a database, and when each is composed."""

from functools import partial

from function.backend_api.backend import Carried, ResourceRules
from function.backend_api.build import Built
from function.backend_api.issues import HOUR
from function.backend_api.names import SERVER
from function.backends.azure import read, restarts
from function.backends.azure.build import parts, replicas, servers
from function.backends.azure.decide import capacity, extensions, maintenance, monitoring, pooler, rules
from function.backends.azure.decide.state import state_of
from function.backends.azure.kinds import PARAMETER, AzureInput
from function.backends.common import companions, promoted, restore_source, sql_users


def _paths(*fields: str) -> tuple[str, ...]:
    return tuple(f"spec.forProvider.{field}" for field in fields)


def _held(reason: str, *fields: str) -> dict[str, str]:
    return dict.fromkeys(_paths(*fields), reason)


_IMMUTABLE = _paths(
    "administratorLogin",
    "delegatedSubnetId",
    "geoRedundantBackupEnabled",
    "location",
    "pointInTimeRestoreTimeInUtc",
    "resourceGroupName",
    "sourceServerId",
)
_HELD = {
    **_held("would replace a MySQL server and is allowed on neither engine", "createMode", "privateDnsZoneId"),
    **_held("can replace a PostgreSQL server and is allowed on neither engine", "cluster", "customerManagedKey"),
}
# Each engine's resources have only some of these fields.
_ON_POSTGRES = "would replace the resource on PostgreSQL"
_PARENT = _held(_ON_POSTGRES, "serverId") | _held(
    "would replace the resource on MySQL", "resourceGroupName", "serverName"
)
_SIZE = {"spec.forProvider.skuName": Carried("spec.size", "status.atProvider.skuName")}
_DISK = {f"spec.forProvider.{path}": Carried("spec.storageGB") for path in ("storageMb", "storage.sizeGb")}
RESOURCES = {
    SERVER: ResourceRules(
        serves="spec",
        holds_data=True,
        immutable=_IMMUTABLE,
        held=_HELD,
        carries={
            **_SIZE,
            **_DISK,
            "spec.forProvider.maintenanceWindow": Carried(
                "spec.maintenanceWindow", "status.atProvider.maintenanceWindow"
            ),
            "spec.forProvider.tags": Carried("Settings.azure.tags or tagsFrom", "status.atProvider.tags"),
            "spec.forProvider.version": Carried("spec.version"),
            "spec.forProvider.highAvailability.mode": Carried("spec.highAvailability"),
            "spec.initProvider.highAvailability.mode": Carried("spec.highAvailability"),
            "spec.forProvider.backupRetentionDays": Carried(
                "spec.backup.retentionDays", "status.atProvider.backupRetentionDays"
            ),
        },
        restarts=restarts.SERVER,
        takes=2 * HOUR,
    ),
    companions.DATABASE: ResourceRules(
        serves="spec.database", holds_data=True, immutable=_paths("charset", "collation"), held=_PARENT
    ),
    f"{companions.REPLICA}*": ResourceRules(
        serves="spec.readReplicas",
        immutable=_IMMUTABLE,
        held=_HELD,
        carries=_SIZE,
        restarts=restarts.SERVER,
        takes=2 * HOUR,
    ),
    f"{PARAMETER}*": ResourceRules(
        serves="spec.serverParameters",
        held=_PARENT | _held(_ON_POSTGRES, "name"),
        carries={"spec.forProvider.value": Carried("spec.serverParameters", "status.atProvider.value")},
        restarts=restarts.PARAMETER,
    ),
    f"{parts.FIREWALL}*": ResourceRules(serves="Settings.azure.allowedCIDRs", held=_PARENT),
    **restore_source.RESOURCES,
    **sql_users.RESOURCES,
}


def build(given: AzureInput) -> Built:
    spec = given.spec
    server = state_of(given.server, spec.engine)
    existing = (state_of(each, spec.engine) for each in companions.replicas(given).values())
    decision = capacity.decide(given, server, [each for each in existing if each])
    primary = (servers.adopted_primary if spec.adopt else servers.primary)(given, decision.primary, server)
    remarks = (*maintenance.remarks(given, decision.primary.sku), *monitoring.remarks(given))
    built = primary | Built({}, (*decision.issues, *remarks, *pooler.issues(given)))
    if not given.was_available and not given.resources.get(companions.DATABASE):
        return built

    inside = {}
    if spec.database and not rules.RULES.engines[spec.engine].database.problem(spec.database):
        inside[companions.DATABASE] = parts.database(given, spec.database)
    inside |= parts.parameters(given, given.server_name, "")
    if not spec.adopt:
        inside |= parts.firewall_rules(given, given.server_name, "", server)
    built |= Built(inside) | replicas.build(given, decision, server)
    built |= companions.retiring(given, built.resources, companions.REPLICA, PARAMETER, parts.FIREWALL)
    built = promoted.leave_alone(given, built, read.shows_promotion, PARAMETER, parts.FIREWALL)
    allows = partial(extensions.is_allowed_on_server, given, PARAMETER)
    return built | sql_users.build(given, public_schema_is_foreign=True, allows_extension=allows)

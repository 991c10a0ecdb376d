"""The core's rules for each composed resource."""

from function.backend_api.backend import Carried, ResourceRules
from function.backend_api.issues import HOUR
from function.backend_api.names import SERVER
from function.backends.common import companions, restore_source, sql_users
from function.backends.gcp_cloudsql import kinds, restarts


def _paths(*fields: str) -> tuple[str, ...]:
    return tuple(f"spec.forProvider.{field}" for field in fields)


def _reported(fields: dict[str, str]) -> dict[str, Carried]:
    return {
        f"spec.forProvider.settings.{path}": Carried(field, f"status.atProvider.settings.{path}")
        for path, field in fields.items()
    }


_IMMUTABLE = _paths(
    "encryptionKeyName",
    "masterInstanceName",
    "project",
    "region",
    "replicaConfiguration",
    "settings.collation",
    "settings.diskType",
)
_HELD = {
    f"spec.forProvider.{field}": reason
    for field, reason in {
        "backupdrBackup": "would overwrite the data",
        "restoreBackupContext": "would overwrite the data",
        "clone": "would do nothing once the instance exists",
        "pointInTimeRestoreContext": "would do nothing once the instance exists",
        "settings.autoUpgradeEnabled": "cannot be undone (switching it off would replace the instance)",
        "settings.ipConfiguration.privateNetwork": "can change the address (removing it would replace the instance)",
    }.items()
}
_CARRIED = {
    "spec.forProvider.databaseVersion": Carried("spec.version"),
    "spec.forProvider.settings.diskSize": Carried("spec.storageGB"),
    **_reported(
        {
            "tier": "spec.size",
            "databaseFlags": "spec.serverParameters",
            "insightsConfig.queryInsightsEnabled": "Settings.monitoring.queryInsights",
            "maintenanceWindow": "spec.maintenanceWindow",
            "availabilityType": "spec.highAvailability",
            "backupConfiguration.enabled": "spec.backup.enabled",
            "backupConfiguration.startTime": "spec.backup.schedule",
            "backupConfiguration.backupRetentionSettings.retainedBackups": "spec.backup.retentionDays",
        }
    ),
}
# The provider itself waits 90 minutes for an instance.
_INSTANCE_TAKES = 2 * HOUR

RULES = {
    SERVER: ResourceRules(
        serves="spec",
        holds_data=True,
        immutable=_IMMUTABLE,
        held=_HELD,
        carries=_CARRIED,
        restarts=restarts.INSTANCE,
        takes=_INSTANCE_TAKES,
    ),
    f"{companions.REPLICA}*": ResourceRules(
        serves="spec.readReplicas",
        immutable=_IMMUTABLE,
        held=_HELD,
        # A platform may give its replicas another size.
        carries={path: _CARRIED[path] for path in _paths("settings.databaseFlags")},
        restarts=restarts.INSTANCE,
        takes=_INSTANCE_TAKES,
    ),
    kinds.USER_KEY: ResourceRules(
        serves="spec.credentials", holds_data=True, immutable=_paths("host", "instance", "project", "type")
    ),
    companions.DATABASE: ResourceRules(
        serves="spec.database", holds_data=True, immutable=_paths("instance", "project")
    ),
    **restore_source.RESOURCES,
    **sql_users.RESOURCES,
}

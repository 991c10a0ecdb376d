"""Backups and restores, through the Barman Cloud plugin or the operator's deprecated built-in support."""

from typing import Any

from function.backend_api.objects import Manifest
from function.backends.cloudnative_pg import kinds
from function.backends.cloudnative_pg.decide.backups import Archives, Schedule
from function.backends.cloudnative_pg.settings import Given
from function.backends.common import operators
from function.backends.common.operators import BackupStore

SOURCE = "source"
"""The name of the external cluster that a restore reads."""

_PLUGIN = "barman-cloud.cloudnative-pg.io"
_YEARLY = "0 0 1 1 *"
_COMPRESSED = {"wal": {"compression": "gzip"}, "data": {"compression": "gzip"}}


def external_clusters(given: Given, archives: Archives | None) -> Any:
    if archives is None or archives.source is None:
        # The operator rejects a Cluster whose recovery names no external cluster, even long after the recovery.
        return given.server.get("spec", "externalClusters") if given.server and given.spec.restore_from else None
    if archives.method == "plugin":
        parameters = {"barmanObjectName": f"{given.names.object}-restore", **_server_name(archives.source)}
        return [{"name": SOURCE, "plugin": {"name": _PLUGIN, "parameters": parameters}}]
    store = _location(archives.store, archives.source) | _server_name(archives.source)
    return [{"name": SOURCE, "barmanObjectStore": store}]


def own_backup(given: Given, archives: Archives) -> dict[str, Any] | None:
    if archives.method == "plugin" or archives.destination is None:
        return None
    store = _location(archives.store, archives.destination) | _COMPRESSED | _server_name(archives.destination)
    return {"barmanObjectStore": store, "retentionPolicy": _retention(given)}


def own_environment(archives: Archives) -> list[dict[str, str]] | None:
    return None if archives.method == "plugin" else _environment(archives.store)


def plugins(given: Given, archives: Archives) -> list[dict[str, Any]] | None:
    if archives.method != "plugin" or archives.destination is None:
        return None
    parameters = {"barmanObjectName": f"{given.names.object}-backup", **_server_name(archives.destination)}
    return [{"name": _PLUGIN, "enabled": True, "isWALArchiver": True, "parameters": parameters}]


def object_stores(given: Given, archives: Archives) -> dict[str, Manifest]:
    stores = {}
    if archives.method == "plugin" and archives.source:
        # It has no retention policy: that would prune the source's backups.
        location = _location(archives.store, archives.source)
        stores[kinds.RESTORE_STORE_KEY] = _object_store(given, "restore", archives.store, location, None)
    if archives.method == "plugin" and archives.destination:
        location = _location(archives.store, archives.destination) | _COMPRESSED
        stores[kinds.BACKUP_STORE_KEY] = _object_store(given, "backup", archives.store, location, _retention(given))
    return stores


def scheduled_backups(given: Given, archives: Archives) -> dict[str, Manifest]:
    """Our RBAC does not cover Backup objects, so a one-off backup uses a schedule that starts immediately."""
    schedules = ((archives.schedule, operators.schedule(given)), (archives.before_upgrade, _YEARLY))
    return {
        kinds.SCHEDULE_PREFIX + each.suffix: _scheduled_backup(given, each, cron) for each, cron in schedules if each
    }


def _scheduled_backup(given: Given, schedule: Schedule, cron: str) -> Manifest:
    suffix, method, has_backed_up = schedule
    return {
        "apiVersion": kinds.SCHEDULED_BACKUP.api_version,
        "kind": kinds.SCHEDULED_BACKUP.kind,
        "metadata": {
            "name": f"{given.names.object}-{suffix}",
            "namespace": given.names.namespace,
            "annotations": {kinds.BACKED_UP: "true" if has_backed_up else None},
        },
        "spec": {
            "cluster": {"name": given.names.object},
            # The operator's cron format starts with a field for seconds.
            "schedule": f"0 {cron}",
            "immediate": True,
            "backupOwnerReference": "self",
            "method": method,
            "pluginConfiguration": {"name": _PLUGIN} if method == "plugin" else None,
        },
    }


def _object_store(
    given: Given, role: str, store: BackupStore, configuration: dict[str, Any], retention: str | None
) -> Manifest:
    return {
        "apiVersion": kinds.OBJECT_STORE.api_version,
        "kind": kinds.OBJECT_STORE.kind,
        "metadata": {"name": f"{given.names.object}-{role}", "namespace": given.names.namespace},
        "spec": {
            "configuration": configuration,
            "retentionPolicy": retention,
            "instanceSidecarConfiguration": {"env": _environment(store)},
        },
    }


def _location(store: BackupStore, url: str) -> dict[str, Any]:
    credentials: dict[str, Any] = {"inheritFromIAMRole": True}
    if keys := store.credentials_secret_ref:
        credentials = {
            "accessKeyId": {"name": keys.name, "key": keys.access_key_id_key},
            "secretAccessKey": {"name": keys.name, "key": keys.secret_access_key_key},
        }
    return {"destinationPath": url.rpartition("/")[0], "endpointURL": store.endpoint, "s3Credentials": credentials}


def _server_name(url: str) -> dict[str, Any]:
    """Barman's name for an archive's last folder."""
    return {"serverName": url.rpartition("/")[2]}


def _retention(given: Given) -> str | None:
    return f"{given.spec.backup.retention_days}d" if given.spec.backup else None


def _environment(store: BackupStore) -> list[dict[str, str]]:
    # The store's own region field accepts only a reference to a Secret.
    return [{"name": "AWS_DEFAULT_REGION", "value": store.region}]

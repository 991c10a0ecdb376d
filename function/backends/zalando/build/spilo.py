"""The environment that makes the Spilo image back up with WAL-G, and restore."""

from typing import Any

from function.backend_api import manifests
from function.backends.common import operators
from function.backends.common.operators import BackupStore
from function.backends.zalando.kinds import ARCHIVE_VARIABLE
from function.backends.zalando.settings import Given

_CLONE = "CLONE_"


def environment(given: Given, destination: str | None) -> list[dict[str, Any]]:
    spec, store, server = given.spec, given.section.backup, given.server
    if store is None:
        # Without these, a first pod that has not started yet would come up empty.
        running = server.get("spec", "env") if server and spec.restore_from else None
        return [each for each in manifests.as_list(running, dict) if str(each.get("name")).startswith(_CLONE)]

    variables: dict[str, Any] = {}
    if spec.backup and destination:
        variables = _archive(store, destination) | {
            "USE_WALG_BACKUP": "true",
            "BACKUP_SCHEDULE": operators.schedule(given),
            # Spilo keeps this many backups, and this many days of them.
            "BACKUP_NUM_TO_RETAIN": str(spec.backup.retention_days),
        }
    if spec.restore_from and (source := operators.source_url(given)):
        # The resource's own clone field needs a time, and without one copies a running cluster instead.
        time = spec.restore_from.time and spec.restore_from.time.replace("Z", "+00:00")
        clone = _archive(store, source) | {"METHOD": "CLONE_WITH_WALE", "TARGET_TIME": time}
        variables |= {_CLONE + name: value for name, value in clone.items()}
    return [
        {"name": name, "value" if isinstance(value, str) else "valueFrom": value}
        for name, value in variables.items()
        if value
    ]


def _archive(store: BackupStore, url: str) -> dict[str, Any]:
    """A clone inherits none of these variables, so it gets its own set."""
    variables: dict[str, Any] = {
        ARCHIVE_VARIABLE: url,
        "USE_WALG_RESTORE": "true",
        "AWS_REGION": store.region,
        "AWS_ENDPOINT": store.endpoint,
    }
    if keys := store.credentials_secret_ref:
        variables["AWS_ACCESS_KEY_ID"] = {"secretKeyRef": {"name": keys.name, "key": keys.access_key_id_key}}
        variables["AWS_SECRET_ACCESS_KEY"] = {"secretKeyRef": {"name": keys.name, "key": keys.secret_access_key_key}}
    return variables

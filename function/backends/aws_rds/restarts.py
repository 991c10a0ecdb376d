"""Which changes restart an RDS instance. Growing the disk or adding a standby does not."""

from collections.abc import Iterator
from typing import Any

from function.backend_api.restarts import Edit, Restart
from function.backends.common.aws import restarts


def _switches_backups(present: Any, asked: Any) -> bool:
    return asked is not None and bool(present) != bool(asked)


INSTANCE = {
    **restarts.SIZE,
    **restarts.upgrade("parameterGroupName"),
    "spec.forProvider.backupRetentionPeriod": Restart("spec.backup.enabled", _switches_backups),
    **restarts.overridable(
        *("caCertIdentifier", "dbSubnetGroupName", "dedicatedLogVolume", "domain", "licenseModel", "networkType"),
        *("port", "storageType"),
    ),
}


def edits(edit: Edit) -> Iterator[str]:
    yield from edit.upgrade()
    yield from edit.other_class(edit.reported("instanceClass"))
    are_on = bool(edit.reported("backupRetentionPeriod")) if edit.reported("engine") else None
    yield from edit.switches_backups(are_on=are_on)

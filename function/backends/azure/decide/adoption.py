"""What may be done to an adopted server. It is only observed, except while it differs from the XR."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from function.backend_api import manifests
from function.backend_api.build import Handover
from function.backend_api.issues import Issue, applying, held_back
from function.backends.azure import kinds
from function.backends.azure.decide import maintenance
from function.backends.azure.decide.capacity import POSTGRES_DISKS_MB, Capacity
from function.backends.azure.decide.state import ServerState
from function.backends.azure.kinds import AzureInput
from function.backends.common import adopted

UNKNOWN_DISK = (
    "the provider crashes on a disk size that Premium SSD does not offer, such as that of this Premium SSD v2, so "
    "the server is only observed; make the change in Azure"
)
_NEEDS_PASSWORD = (
    "the provider can update a PostgreSQL server only if it has the password; change "
    "spec.credentials.rotation.token, and set spec.credentials.secretRef if you want to keep the current password"
)
_AWAITS_SECRET = "waits until the Secret with the server's password is stored"
_SPEC_FIELDS = {
    "backupRetentionDays": "spec.backup.retentionDays",
    "highAvailability": "spec.highAvailability",
    "maintenanceWindow": "spec.maintenanceWindow",
    "skuName": "spec.size",
    "storage": "spec.storageGB",
    "storageMb": "spec.storageGB",
    "version": "spec.version",
}


class Adoption(NamedTuple):
    policies: list[str] | None
    """None means the same policies as any other server."""
    changes: dict[str, Any] | None = None
    """The top-level fields to change, or None while the server is only observed."""
    gives_password: bool = True
    issues: Sequence[Issue] = ()


def has_unknown_disk(given: AzureInput, server: ServerState | None) -> bool:
    postgres = given.spec.engine == "postgres"
    return postgres and server is not None and server.reported and server.disk not in POSTGRES_DISKS_MB


def decide(given: AzureInput, asked: Capacity, server: ServerState | None, present: dict[str, Any]) -> Adoption:
    """`present` is the server's `atProvider`."""
    spec, postgres = given.spec, given.spec.engine == "postgres"
    if not present:
        # Under any other policy the provider computes a diff, which fails for some PostgreSQL disks.
        return Adoption(["Observe"] if postgres else adopted.watching(given))
    changes = _changes(given, asked, present)
    handover = given.password.handover if given.password else Handover.WITHHELD
    if has_unknown_disk(given, server):
        fields = [_SPEC_FIELDS[name] for name in changes]
        fields += ["spec.credentials.rotation"] if handover is not Handover.WITHHELD else []
        fields += ["spec.deletionPolicy"] if spec.deletion_policy != "Orphan" else []
        # A provider that only observes would still publish the password, without ever sending it.
        return Adoption(["Observe"], None, False, [held_back(field, UNKNOWN_DISK) for field in fields])
    if handover is Handover.WITHHELD and postgres:
        issues = [held_back(_SPEC_FIELDS[name], _NEEDS_PASSWORD) for name in changes]
        return Adoption(adopted.watching(given), issues=issues)
    if handover is Handover.GIVEN or (changes and handover is Handover.WITHHELD):
        # Crossplane accepts Update and Delete together only with Create. Creating would fail: the spec has no login.
        return Adoption(["Observe", "Update"] if spec.deletion_policy == "Orphan" else None, changes)
    return Adoption(adopted.watching(given), issues=[applying(_SPEC_FIELDS[name], _AWAITS_SECRET) for name in changes])


def _changes(given: AzureInput, asked: Capacity, present: dict[str, Any]) -> dict[str, Any]:
    spec = given.spec
    wanted = {
        "skuName": asked.sku,
        "version": asked.version,
        "maintenanceWindow": maintenance.window(given, asked.sku),
        "backupRetentionDays": spec.backup and spec.backup.retention_days,
        "highAvailability": {"mode": asked.standby} if asked.standby else asked.standby,
    }
    wanted |= manifests.merged(
        manifests.nested(kinds.DISK_FIELDS[spec.engine], asked.disk),
        manifests.nested(kinds.AUTO_GROW_FIELDS[spec.engine], asked.auto_grow),
    )
    return {name: value for name, value in wanted.items() if adopted.differs(value, present.get(name))}

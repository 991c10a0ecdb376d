"""Reports changes that wait for something else, or that were sent and are not applied yet."""

from collections.abc import Iterator
from typing import Any

from function.backend_api import issues
from function.backend_api.issues import Issue
from function.backend_api.manifests import dig
from function.backend_api.names import SERVER
from function.backend_api.objects import Observed
from function.backends.gcp_cloudsql import kinds
from function.backends.gcp_cloudsql.decide import machine
from function.backends.gcp_cloudsql.kinds import GcpInput
from function.backends.gcp_cloudsql.present import Present

# Fields that can be removed, come from Settings, or may be changed by an override. The core tracks the rest.
_FOLLOWED = {
    ("tier",): "spec.size",
    ("databaseFlags",): "spec.serverParameters",
    ("diskAutoresize",): "Settings.gcp.storageAutoGrow",
    ("finalBackupConfig",): "Settings.gcp.finalBackupDays",
    ("ipConfiguration", "authorizedNetworks"): "Settings.gcp.allowedCIDRs",
    ("userLabels",): "Settings.gcp.labels or tagsFrom",
}


def awaits_clone(given: GcpInput, present: Present) -> bool:
    return kinds.is_clone(given) and not present.settings


def overrides_settings(given: GcpInput) -> bool:
    return any(key == SERVER and dig(patch, ("spec", "forProvider", "settings")) for _, key, patch in given.overrides)


def of_primary(given: GcpInput, present: Present) -> Iterator[Issue]:
    spec = given.spec
    if awaits_clone(given, present):
        yield issues.applying(
            "spec.restoreFrom", "the restored instance gets its settings once it exists", 6 * issues.HOUR
        )
    if spec.adopt and spec.deletion_policy != "Orphan" and present.is_on("deletionProtectionEnabled"):
        why = (
            "Cloud SQL's own deletion protection is on, so deletion would hang; turn it off in Cloud SQL, or use Orphan"
        )
        yield issues.held_back("spec.deletionPolicy", why)
    yield from pending(given.server)


def new_replica_obstacle(given: GcpInput, source: Present) -> Issue | None:
    """A replica is modelled on its primary, so the primary must be reported and have no change pending."""
    spec = given.spec
    if not (source.settings and source.version):
        return issues.applying("spec.readReplicas", "replicas wait until the provider reports the instance")
    if kinds.is_clone(given) and given.section.private_network and not source.text("ipConfiguration", "privateNetwork"):
        return issues.applying(
            "spec.readReplicas", "replicas wait until the restored instance is in Settings.gcp.privateNetwork"
        )
    if machine.is_upgrade(machine.primary(given, source).version, source):
        return issues.applying("spec.readReplicas", "replicas wait for the upgrade", 6 * issues.HOUR)
    if spec.engine != "mysql" or source.keeps_logs:
        return None
    if spec.backup and spec.backup.enabled:
        return issues.applying("spec.readReplicas", "replicas wait until backups are enabled on the instance")
    why = "MySQL needs backups for replicas, and the instance has none; set backup.enabled, which restarts it"
    return issues.held_back("spec.readReplicas", why)


def pending(instance: Observed | None) -> Iterator[Issue]:
    """The provider reports success while an update runs, so only the status shows whether it has ended."""
    if instance is None:
        return
    sent, shown = instance.at("spec", "forProvider", "settings"), instance.at("status", "atProvider", "settings")
    if not (sent.has("tier") and shown.has("tier")):
        return
    for path, field in _FOLLOWED.items():
        # The provider leaves labels alone when it is given none, and turns diskAutoresize on by default.
        if path[0] in ("userLabels", "diskAutoresize") and not sent.has(*path):
            continue
        if _essence(sent.get(*path)) != _essence(shown.get(*path)):
            yield issues.applying(field, "waiting for Cloud SQL to make the change")


def _essence(value: Any) -> Any:
    """Compare as the provider does: a list is a set, and an empty value is the same as none."""
    if isinstance(value, list):
        return sorted(map(_essence, value), key=repr) or None
    if isinstance(value, dict):
        return {name: _essence(child) for name, child in sorted(value.items()) if child} or None
    return value or None

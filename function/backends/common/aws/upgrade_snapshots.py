"""Takes a snapshot before each major upgrade, because RDS cannot undo one. The snapshot is never deleted."""

from typing import NamedTuple

from function.api.scalars import is_lower
from function.backend_api import issues
from function.backend_api.backend import ResourceRules
from function.backend_api.build import Built
from function.backend_api.rules import major_version
from function.backends.common import managed
from function.backends.common.aws import resources, versions
from function.backends.common.aws.parameter_groups import Release
from function.backends.common.aws.resources import AwsInput, AwsKind

PREFIX = "snapshot-before-"
# A first snapshot copies the whole disk.
_TAKES = 6 * issues.HOUR
RESOURCES = {f"{PREFIX}*": ResourceRules(serves="spec.version", takes=_TAKES)}


class UpgradeSnapshots(NamedTuple):
    kind: AwsKind
    server_field: str
    name_field: str = ""
    """For a kind that does not take its name from the external name."""

    def precede(self, given: AwsInput, wanted: Release, last_sent: Release) -> tuple[Built, Release]:
        """Return the snapshot, and the release that the server can have now."""
        engine, runs = given.spec.engine, versions.running(given.server) or last_sent.version
        major = major_version(engine, wanted.version or "")
        if not (given.was_available and runs and major and is_lower(major_version(engine, runs), major)):
            return Built({}), wanted
        label, kind = major.replace(".", "-"), self.kind.in_scope(legacy=given.legacy)
        key, suffix = PREFIX + label, f"-before-{label}"
        is_sent = major_version(engine, last_sent.version or "") == major
        if is_sent and not given.resources.get(key):
            return Built({}), wanted
        if not given.installed.has(kind):
            why = f"no snapshot is taken before the upgrade, because the provider's {kind.kind} CRD is not installed"
            return Built({}, [issues.remark("spec.version", why)]), wanted

        observed = resources.find(given, key, self.kind, suffix)
        # If an upgrade is reverted and later requested again, it must not reuse the earlier snapshot.
        name = f"{given.names.cloud}{suffix}-{given.incarnation}-{given.xr_generation}"
        name = (observed and observed.annotation(managed.EXTERNAL_NAME)) or name
        fields = {self.server_field: given.server_name.lower()} | ({self.name_field: name} if self.name_field else {})
        snapshot = resources.resource(
            given, self.kind, suffix, fields, external_name=name, policies=["Observe", "Create"]
        )
        if is_sent or (observed and observed.text("status", "atProvider", "status") == "available"):
            return Built({key: snapshot}), wanted
        waiting = issues.applying("spec.version", f"waits for the snapshot {name}", _TAKES)
        return Built({key: snapshot}, [waiting]), last_sent

"""What an RDS instance and an Aurora cluster have in common: a master login, a version, snapshots and restores.

Follows internal/service/rds/instance.go at 005dc20 and cluster.go at 0168cf6 of hashicorp/terraform-provider-aws.
"""

import math
from abc import abstractmethod
from datetime import datetime
from typing import ClassVar

from function.sandbox.providers import aws_rules as rules
from function.sandbox.providers.aws_groups import Regional
from function.sandbox.providers.aws_snapshots import KeptBackups
from function.sandbox.providers.cloud import Fields, Record, Snapshot, require
from function.sandbox.providers.fields import has_block
from function.sandbox.providers.resource import ProviderError
from function.sandbox.providers.storage import Contents
from function.sandbox.providers.upjet import UpjetProvider

TERRAFORM_ONLY = frozenset(
    {
        "allowMajorVersionUpgrade",
        "applyImmediately",
        "deleteAutomatedBackups",
        "engineVersion",
        "finalSnapshotIdentifier",
        "manageMasterUserPassword",
        "restoreToPointInTime",
        "skipFinalSnapshot",
        "snapshotIdentifier",
    }
)
"""RDS also reports a version, but Terraform keeps the one it was given as long as RDS's starts with it."""


def _check_restore_time(time: str | None, earliest: float, latest: float) -> None:
    is_covered = not time or earliest <= datetime.fromisoformat(time).timestamp() <= latest
    require(is_covered, "InvalidRestoreFault: the restore time is outside the time that the backups cover")


class RdsDatabase(Regional):
    is_server = True
    steps = 3
    username_field: ClassVar[str]
    database_field: ClassVar[str]
    group_field: ClassVar[str]
    group_kind: ClassVar[str]
    source_field: ClassVar[str]
    """The field of `restoreToPointInTime` that names the source."""
    backups_field: ClassVar[str]
    """The field of `restoreToPointInTime` that names backups without a server in this region."""
    time_field: ClassVar[str]
    window_fields: ClassVar[tuple[str, str]]
    """The fields of the backup window and the maintenance window."""
    engines: ClassVar[tuple[str, ...]]
    deferred: ClassVar[frozenset[str]]
    """Changes that wait for the maintenance window unless `applyImmediately` is set."""

    def __init__(self, cloud: UpjetProvider) -> None:
        super().__init__(cloud)
        self.kept_backups: list[KeptBackups] = []
        self._final_snapshots: dict[str, tuple[str, str | None, str, int]] = {}

    @abstractmethod
    def launch(self, name: str, fields: Fields, contents: Contents) -> Record:
        """Add the record, with what AWS chooses for the fields that are left out, and start its server."""

    def remote(self, fields: Fields) -> Fields:
        return super().remote(fields) | {path: fields[path] for path in ("engineVersion",) if fields.get(path)}

    def usual_windows(self, fields: Fields) -> Fields:
        """Return the windows that RDS chooses, which avoid any window that was requested."""
        backup, maintenance = self.window_fields
        late = rules.overlap(fields.get(backup, ""), "04:30-06:00")
        early = rules.overlap(fields.get(maintenance, ""), "03:00-03:30")
        return {
            backup: "23:00-23:30" if early else "03:00-03:30",
            maintenance: "sun:01:00-sun:01:30" if late else "sun:05:00-sun:05:30",
        }

    def check_settings(self, fields: Fields) -> None:
        """Check the fields that a database would have after a request."""
        region, engine = fields.get("region", ""), fields["engine"]
        subnets, group = fields.get("dbSubnetGroupName", "default"), fields.get(self.group_field) or "default."
        missing = subnets != "default" and self.cloud.is_missing("SubnetGroup", subnets, region, "dbSubnetGroupName")
        require(not missing, f"DBSubnetGroupNotFoundFault: DB subnet group '{subnets}' does not exist")
        if not group.startswith("default."):
            missing = self.cloud.is_missing(self.group_kind, group, region, self.group_field)
            require(not missing, f"DB{self.group_kind}NotFound: {group}")
            found, needed = (
                self.cloud.find(self.group_kind, group, region),
                rules.family(engine, fields["engineVersion"]),
            )
            fits = found is None or found.fields["family"] == needed
            require(fits, f"{rules.COMBINATION}: the parameter group {group} is not of the family {needed}")
        for group_id in fields.get("vpcSecurityGroupIds") or ():
            require(group_id.startswith("sg-"), f"{rules.INVALID}: Invalid security group, groupId={group_id}")
        require(1150 <= fields.get("port", 1150) <= 65535, f"{rules.INVALID}: the port must be from 1150 to 65535")
        require((fields.get("backupRetentionPeriod") or 0) <= 35, f"{rules.INVALID}: backups are kept 35 days at most")
        apart = not rules.overlap(*(fields.get(path) or "" for path in self.window_fields))
        require(apart, f"{rules.INVALID}: The backup window and maintenance window must not overlap")
        rules.check_monitoring(fields)
        rules.check_tags(fields.get("tags") or {})

    def create_database(self, name: str, wanted: Fields, origin: Snapshot | None) -> Record:
        """Create an empty database, or a copy that keeps its origin's login whatever the request says."""
        rules.check_identifier(f"DB{self.kind}Identifier", name)
        require(not self.find(name, wanted), f"DB{self.kind}AlreadyExists: DB {self.kind.lower()} already exists")
        fields = self.inherit(wanted, origin.fields) if origin else dict(wanted)
        engine = fields.get("engine", "")
        require(engine in self.engines, f"{rules.INVALID}: Invalid DB engine: {engine}")
        fields["engineVersion"] = rules.full_version(engine, fields.get("engineVersion"))
        self.check_settings(fields)
        self._check_password(engine, wanted)
        record = self.launch(name, fields, origin.contents if origin else self._first_contents(fields))
        record.notes["created"] = self._seconds()
        if not origin:
            self._set_password(record, wanted)
        return record

    def inherit(self, wanted: Fields, origin: Fields) -> Fields:
        fixed = ("engine", "engineVersion", "storageEncrypted", self.username_field, self.database_field)
        fields = {path: origin[path] for path in ("port", "allocatedStorage", "kmsKeyId") if path in origin} | wanted
        fields = {path: value for path, value in fields.items() if path not in fixed}
        return fields | {path: origin[path] for path in fixed if path in origin}

    def origin(self, wanted: Fields) -> Snapshot | None:
        """Return what a request to restore starts from."""
        if name := wanted.get("snapshotIdentifier"):
            snapshot = self.cloud.snapshots.get(rules.name_in(name))
            require(snapshot and snapshot.kind == self.kind, f"DBSnapshotNotFound: DBSnapshot not found: {name}")
            here = snapshot and snapshot.fields.get("region") in (None, wanted.get("region"))
            require(here, f"DBSnapshotNotFound: DBSnapshot not found: {name}")
            return snapshot
        if not has_block(wanted, "restoreToPointInTime"):
            return None
        times = [wanted.get(f"restoreToPointInTime.{path}") for path in (self.time_field, "useLatestRestorableTime")]
        require(sum(map(bool, times)) == 1, f"{rules.COMBINATION}: give either a time or the latest restorable time")
        if key := wanted.get(f"restoreToPointInTime.{self.backups_field}"):
            here_kept = (each for each in self.kept_backups if each.region == wanted.get("region"))
            kept = next((each for each in here_kept if self.key_of(each) == key), None)
            if kept is None:
                raise ProviderError(f"DB{self.kind}AutomatedBackupNotFound: {key} not found")
            _check_restore_time(times[0], kept.earliest, kept.latest)
            return kept.data
        source = self.backed_up_source(wanted.get(f"restoreToPointInTime.{self.source_field}", ""), wanted)
        _check_restore_time(times[0], source.notes.get("created", 0), math.inf)
        return Snapshot(self.kind, source.fields, source.data.contents())

    def key_of(self, kept: KeptBackups) -> str:
        return kept.resource_id if self.kind == "Cluster" else kept.arn

    def keep_backups(self, record: Record, region: str) -> None:
        """Keep a copy of the server's automatic backups as they are now, which outlives the server."""
        data = Snapshot(self.kind, dict(record.fields), record.data.contents())
        times = record.notes.get("created", 0), self._seconds()
        self.kept_backups.append(KeptBackups(record.name, rules.resource_id(record), region, *times, data))

    def destroy(self, record: Record, wanted: Fields) -> None:
        if record.storage and record.state != "gone":
            if record.fields.get("backupRetentionPeriod") and not wanted.get("deleteAutomatedBackups", True):
                self.keep_backups(record, record.place or "")
            if name := self.final_snapshot(record, wanted):
                self._final_snapshots[name] = record.name, record.place, rules.resource_id(record), self._seconds()
        super().destroy(record, wanted)

    def list_backups(self, region: str, identifier: str) -> list[tuple[str, str, str, int, int]]:
        found = []
        if record := self.find(identifier, {"region": region}):
            made, kind = record.notes.get("created", 0), "leaving" if record.state == "deleting" else "server"
            found.append((kind, "", rules.resource_id(record), made, made))
        for each in self.kept_backups:
            if (each.name, each.region) == (identifier, region):
                found.append(("backups", self.key_of(each), each.resource_id, each.earliest, each.latest))
        for name, (of, place, resource_id, taken) in self._final_snapshots.items():
            if (of, place) == (identifier, region):
                found.append(("snapshot", name, resource_id, taken, taken))
        return found

    def _seconds(self) -> int:
        return int(self.cloud.kube.now().timestamp())

    def backed_up_source(self, identifier: str, wanted: Fields) -> Record:
        source = self.find(rules.name_in(identifier), wanted)
        if source is None:
            raise ProviderError(f"DB{self.kind}NotFound: {identifier} not found")
        require(source.state != "creating", f"InvalidDB{self.kind}State: {source.name} is not available")
        require(source.fields.get("backupRetentionPeriod"), f"InvalidDB{self.kind}State: automated backups are off")
        return source

    def finish_create(self, record: Record, wanted: Fields) -> None:
        if wanted.get("snapshotIdentifier") or has_block(wanted, "restoreToPointInTime"):
            self._set_password(record, wanted)

    def refresh(self, record: Record, state: Fields) -> None:
        if not record.fields["engineVersion"].startswith(f"{state.get('engineVersion')}."):
            state["engineVersion"] = record.fields["engineVersion"]
        record.notes["known_version"] = state["engineVersion"]

    def outputs(self, record: Record, wanted: Fields) -> Fields:
        shown = {"engineVersionActual": record.fields["engineVersion"]}
        if "managed_password" in record.notes:
            secret = f"arn:aws:secretsmanager:{record.place}:{rules.ACCOUNT}:secret:rds!db-{record.serial:08x}"
            shown["masterUserSecret"] = [{"secretArn": secret, "secretStatus": "active"}]
        return shown

    def tolerates(self, record: Record, path: str, wanted: Fields) -> bool:
        if path == "engineVersion":
            pending = record.notes.get("pending", {}).get(path)
            return wanted[path] == pending or not rules.ranks_higher(wanted[path], record.notes["known_version"])
        return False

    def check_update(self, record: Record, changes: Fields, wanted: Fields) -> None:
        fields, engine = record.fields | self.remote(changes), record.fields["engine"]
        if "engineVersion" in changes:
            fields["engineVersion"] = rules.full_version(engine, changes["engineVersion"])
            rules.check_upgrade(engine, record.fields["engineVersion"], fields["engineVersion"])
            same_major = rules.major(engine, fields["engineVersion"]) == rules.major(
                engine, record.fields["engineVersion"]
            )
            allowed = same_major or wanted.get("allowMajorVersionUpgrade")
            require(allowed, f"{rules.COMBINATION}: a major upgrade needs the AllowMajorVersionUpgrade flag")
        self.check_settings(fields)
        if changes.get("password"):
            require(not record.primary, f"{rules.COMBINATION}: a read replica has its source's password")
            managed = "managed_password" in record.notes and "manageMasterUserPassword" not in changes
            require(not managed, f"{rules.INVALID}: the master password is managed in Secrets Manager")
            self._check_password(engine, wanted)
        elif "manageMasterUserPassword" in changes and "managed_password" in record.notes:
            require(
                changes["manageMasterUserPassword"], f"{rules.COMBINATION}: give a password to stop RDS managing it"
            )

    def apply(self, record: Record, changes: Fields, wanted: Fields) -> None:
        self._set_password(record, changes)
        record.notes["pending"] = record.notes.get("pending", {}) | self.remote(changes)
        waiting = frozenset() if wanted.get("applyImmediately") else self.deferred
        self.apply_pending(record, waiting)

    def apply_pending(self, record: Record, waiting: frozenset[str] = frozenset()) -> None:
        pending = record.notes.get("pending", {})
        record.notes["pending"] = {path: value for path, value in pending.items() if path in waiting}
        due = {path: value for path, value in pending.items() if path not in waiting}
        if "engineVersion" in due:
            engine = record.fields["engine"]
            due["engineVersion"] = rules.full_version(engine, due["engineVersion"])
            if (record.fields | due)[self.group_field].startswith("default."):
                due[self.group_field] = f"default.{rules.family(engine, due['engineVersion'])}"
        self.change(record, due)

    def change(self, record: Record, due: Fields) -> None:
        record.fields |= due

    def check_delete(self, record: Record, wanted: Fields) -> None:
        if not wanted.get("skipFinalSnapshot"):
            name = wanted.get("finalSnapshotIdentifier", "")
            require(name, "final_snapshot_identifier is required when skip_final_snapshot is false")
            require(not record.primary, f"{rules.COMBINATION}: a read replica can have no final snapshot")
            rules.check_identifier("FinalDBSnapshotIdentifier", name, 255)
            require(name.lower() not in self.cloud.snapshots, f"DBSnapshotAlreadyExists: {name} already exists")
        lifted = not wanted.get("deletionProtection") and wanted.get("applyImmediately")
        protected = record.fields.get("deletionProtection") and not lifted
        require(not protected, f"{rules.COMBINATION}: Cannot delete protected DB {self.kind}")

    def final_snapshot(self, record: Record, wanted: Fields) -> str:
        return "" if wanted.get("skipFinalSnapshot") else str(wanted["finalSnapshotIdentifier"]).lower()

    def rotate_managed_password(self, record: Record) -> None:
        record.notes["managed_password"] = password = self.cloud.new_password()
        record.data.set_admin(record.fields[self.username_field], password)

    def _first_contents(self, fields: Fields) -> Contents:
        engine, username, database = (
            fields["engine"],
            fields.get(self.username_field, ""),
            fields.get(self.database_field),
        )
        rules.check_username(engine, username)
        if database:
            rules.check_database_name(engine, database)
        has_password = fields.get("password") or fields.get("manageMasterUserPassword")
        require(
            has_password, f"{rules.INVALID}: The parameter MasterUserPassword must be provided and must not be blank"
        )
        return Contents(databases={database: username} if database else {})

    def _check_password(self, engine: str, wanted: Fields) -> None:
        if wanted.get("password"):
            require(not wanted.get("manageMasterUserPassword"), f"{rules.COMBINATION}: RDS manages the password")
            rules.check_password(engine, wanted["password"])

    def _set_password(self, record: Record, fields: Fields) -> None:
        """Terraform leaves an empty password out of its request, so the server keeps the one that it has."""
        if fields.get("manageMasterUserPassword"):
            self.rotate_managed_password(record)
        elif fields.get("password"):
            record.notes.pop("managed_password", None)
            record.data.set_admin(record.fields[self.username_field], fields["password"])

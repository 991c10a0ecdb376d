"""provider-upjet-aws's rds Instance.

Follows internal/service/rds/instance.go of hashicorp/terraform-provider-aws at 005dc20.
"""

import math
from typing import ClassVar

from function.sandbox.providers import aws_disks
from function.sandbox.providers import aws_rules as rules
from function.sandbox.providers.aws_database import TERRAFORM_ONLY, RdsDatabase
from function.sandbox.providers.cloud import Fields, Record, require
from function.sandbox.providers.fields import differing
from function.sandbox.providers.resource import Reference
from function.sandbox.providers.storage import Contents
from function.sandbox.providers.upjet import Login


def host_of(name: str, region: str | None, label: str = "") -> str:
    return f"{name}.{label}c9akciq32xyz.{region or 'us-east-1'}.rds.amazonaws.com"


class Instance(RdsDatabase):
    kind = "Instance"
    cluster_version = "v1beta3"
    assigns_name = True
    login = Login("passwordSecretRef", ("password", "attribute.password"))
    username_field = "username"
    database_field = "dbName"
    group_field = "parameterGroupName"
    group_kind = "ParameterGroup"
    source_field = "sourceDbInstanceIdentifier"
    backups_field = "sourceDbInstanceAutomatedBackupsArn"
    time_field = "restoreTime"
    window_fields = ("backupWindow", "maintenanceWindow")
    engines = ("postgres", "mysql", "mariadb")
    references = (
        Reference("dbSubnetGroupName", "SubnetGroup"),
        Reference("parameterGroupName", "ParameterGroup"),
        Reference("replicateSourceDb", "Instance", lambda target: target.at_provider.get("identifier", "")),
        Reference("vpcSecurityGroupIds", "SecurityGroup", stem="vpcSecurityGroupId", many=True),
    )
    defaults: ClassVar[Fields] = {"autoMinorVersionUpgrade": True, "deleteAutomatedBackups": True}
    local = TERRAFORM_ONLY | {"blueGreenUpdate"}
    computed = frozenset(
        {
            *("allocatedStorage", "availabilityZone", "backupRetentionPeriod", "backupWindow", "caCertIdentifier"),
            *("dbName", "dbSubnetGroupName", "engine", "engineVersion", "identifier", "iops", "kmsKeyId"),
            *("maintenanceWindow", "multiAz", "parameterGroupName", "port", "snapshotIdentifier", "storageThroughput"),
            *("storageType", "username", "vpcSecurityGroupIds"),
        }
    )
    force_new = frozenset(
        {
            *(
                "availabilityZone",
                "backupTarget",
                "characterSetName",
                "customIamInstanceProfile",
                "dbName",
                "engine",
                "kmsKeyId",
                "region",
            ),
            *("restoreToPointInTime", "s3Import", "snapshotIdentifier", "storageEncrypted", "timezone", "username"),
            "ncharCharacterSetName",
        }
    )
    deferred = frozenset({"allocatedStorage", "engineVersion", "identifier", "instanceClass", "multiAz", "storageType"})
    never_late_initialized = frozenset({"dbName", "availabilityZone"})

    def find(self, name: str, wanted: Fields) -> Record | None:
        by_id = next((each for each in self.cloud.all(self.kind) if self.external_name(each) == name), None)
        return by_id or super().find(name, wanted)

    def external_name(self, record: Record) -> str:
        return rules.resource_id(record)

    def build(self, name: str, wanted: Fields) -> Record:
        identifier = wanted.get("identifier") or f"terraform-{self.cloud.new_password().lower()}"
        pinned = wanted.get("multiAz") and wanted.get("availabilityZone")
        require(not pinned, f"{rules.COMBINATION}: a Multi-AZ instance cannot ask for an availability zone")
        if wanted.get("replicateSourceDb"):
            return self._create_replica(identifier, wanted)
        origin = self.origin(wanted)
        aws_disks.check_creation(self.inherit(wanted, origin.fields) if origin else wanted)
        return self.create_database(identifier, wanted, origin)

    def launch(self, name: str, fields: Fields, contents: Contents) -> Record:
        record = self._add(name, fields)
        engine = rules.ENGINES[fields["engine"]]
        self.cloud.start(
            record, engine.server, host_of(record.name, record.place), int(record.fields["port"]), contents
        )
        return record

    def outputs(self, record: Record, wanted: Fields) -> Fields:
        broken = record.primary and "replica-broken" in self.cloud.faults
        shown = super().outputs(record, wanted) | {
            "id": self.external_name(record),
            "resourceId": self.external_name(record),
            "arn": rules.arn(record.place, "db", record.name),
            "status": "failed" if broken else record.state,
            "replicas": [replica.name for replica in self.cloud.replicas(record)] or None,
        }
        if not self.shows_address(record) or "address-never" in self.cloud.faults:
            return shown | {"port": 0}
        port = record.data.sql.port
        return shown | {"address": record.host, "port": port, "endpoint": f"{record.host}:{port}"}

    def details(self, record: Record, shown: Fields) -> dict[str, str]:
        keys = {"address": "address", "host": "address", "endpoint": "endpoint", "port": "port", "username": "username"}
        return {key: str(shown[path]) for key, path in keys.items() if path in shown}

    def tolerates(self, record: Record, path: str, wanted: Fields) -> bool:
        old, new = record.fields.get(path), wanted.get(path)
        if path == "allocatedStorage":
            return bool(min(record.fields[path], wanted.get("maxAllocatedStorage", 0)) > wanted[path])
        if path == "replicateSourceDb" and old and new:
            return rules.name_in(old) == rules.name_in(new)
        return super().tolerates(record, path, wanted)

    def check_settings(self, fields: Fields) -> None:
        super().check_settings(fields)
        rules.check_class(fields.get("instanceClass", ""))
        require(fields["instanceClass"] != "db.serverless", f"{rules.COMBINATION}: db.serverless is for Aurora")
        aws_disks.check_size(fields)

    def check_update(self, record: Record, changes: Fields, wanted: Fields) -> None:
        aws_disks.check_change(record.fields, changes)
        stops_backups = "backupRetentionPeriod" in changes and not changes["backupRetentionPeriod"]
        require(not (stops_backups and self.cloud.replicas(record)), f"{rules.COMBINATION}: replicas need backups")
        require(not changes.get("replicateSourceDb"), "cannot elect new source database for replication")
        require("port" not in changes, "changing the port is not simulated")
        if "identifier" in changes:
            rules.check_identifier("DBInstanceIdentifier", changes["identifier"])
        if "engineVersion" in changes and record.fields["engine"] != "postgres":
            for replica in self.cloud.replicas(record):
                behind = rules.is_newer(changes["engineVersion"], replica.fields["engineVersion"])
                require(not behind, f"DBUpgradeDependencyFailure: upgrade the read replica {replica.name} first")
        super().check_update(record, changes, wanted)

    def change(self, record: Record, due: Fields) -> None:
        if "allocatedStorage" in due:
            least = math.ceil(record.fields["allocatedStorage"] * 11 / 10)
            due["allocatedStorage"] = max(due["allocatedStorage"], min(least, aws_disks.LARGEST_GB))
        if "identifier" in due:
            record.name = due["identifier"] = due["identifier"].lower()
            record.host = self.cloud.address(record, host_of(record.name, record.place))
        if "replicateSourceDb" in due:
            self.promote(record)
        if "engineVersion" in due and record.fields["engine"] == "postgres":
            for replica in self.cloud.replicas(record):
                family = rules.family("postgres", due["engineVersion"])
                if family != rules.family("postgres", replica.fields["engineVersion"]):
                    replica.fields["parameterGroupName"] = f"default.{family}"
                causes = differing(replica.fields, due, "engineVersion")
                self.cloud.note_restart(replica.name, causes, is_replica=True)
                replica.fields["engineVersion"] = due["engineVersion"]
        super().change(record, due)
        record.fields |= aws_disks.performance(record.fields)

    def restarted_by(self, record: Record, before: Fields) -> list[str]:
        """Follows the column "Downtime notes" of Overview.DBInstance.Modifying.md in awsdocs/amazon-rds-user-guide."""
        causes = differing(
            before,
            record.fields,
            *("engineVersion", "instanceClass", "identifier", "caCertIdentifier", "dbSubnetGroupName", "domain"),
            *("licenseModel", "networkType", "storageType"),
        )
        had_backups, has_backups = (bool(each.get("backupRetentionPeriod")) for each in (before, record.fields))
        return causes + ["backupRetentionPeriod"] * (had_backups != has_backups)

    def _add(self, name: str, fields: Fields) -> Record:
        chosen = {
            "availabilityZone": f"{fields.get('region', 'us-east-1')}a",
            "backupRetentionPeriod": 0,
            "caCertIdentifier": "rds-ca-rsa2048-g1",
            "dbSubnetGroupName": "default",
            "multiAz": False,
            "parameterGroupName": f"default.{rules.family(fields['engine'], fields['engineVersion'])}",
            "port": rules.ENGINES[fields["engine"]].port,
            "storageEncrypted": False,
            "storageType": "gp2",
        }
        fields = chosen | self.usual_windows(fields) | fields
        return self.add(name, fields | aws_disks.performance(fields) | {"identifier": name.lower()})

    def _create_replica(self, name: str, wanted: Fields) -> Record:
        rules.check_identifier("DBInstanceIdentifier", name)
        require(not self.find(name, wanted), "DBInstanceAlreadyExists: DB instance already exists")
        require("replica-broken" not in self.cloud.faults, "InsufficientDBInstanceCapacity: no room for the replica")
        source = self.backed_up_source(wanted["replicateSourceDb"], wanted)
        by_arn = wanted["replicateSourceDb"].startswith("arn:")
        require(by_arn or "dbSubnetGroupName" not in wanted, "DBSubnetGroupNotAllowedFault: name the source by its ARN")
        require("managed_password" not in source.notes, f"{rules.INVALID}: RDS manages the source's password")
        require(not wanted.get("password"), f"{rules.COMBINATION}: a read replica has its source's password")
        placement = ("dbSubnetGroupName", "parameterGroupName", "vpcSecurityGroupIds", "storageType")
        fields = {path: source.fields[path] for path in placement if path in source.fields}
        fields |= self.inherit(wanted, source.fields)
        self.check_settings(fields)
        aws_disks.check_creation(fields)
        speed = {path: source.fields[path] for path in ("iops", "storageThroughput") if path in source.fields}
        record = self._add(name, speed | fields)
        record.primary = source
        record.host = self.cloud.address(record, host_of(record.name, record.place))
        return record

    def promote(self, replica: Record) -> None:
        replica.fields.pop("replicateSourceDb", None)
        self.cloud.promote(replica, host_of(replica.name, replica.place))

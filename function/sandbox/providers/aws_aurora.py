"""provider-upjet-aws's rds Cluster and ClusterInstance. A cluster has endpoints long before it accepts connections.

Follows internal/service/rds/cluster.go of hashicorp/terraform-provider-aws at 0168cf6.
"""

from typing import ClassVar

from function.sandbox.providers import aws_rules as rules
from function.sandbox.providers.aws_database import TERRAFORM_ONLY, RdsDatabase
from function.sandbox.providers.aws_groups import Regional
from function.sandbox.providers.aws_instance import host_of
from function.sandbox.providers.cloud import Fields, Record, require
from function.sandbox.providers.fields import differing, has_block
from function.sandbox.providers.resource import ProviderError, Reference
from function.sandbox.providers.storage import Contents
from function.sandbox.providers.upjet import Login

SCALING = "serverlessv2ScalingConfiguration"
_WITHOUT_A_REQUEST = frozenset(
    {"allowMajorVersionUpgrade", "deleteAutomatedBackups", "finalSnapshotIdentifier", "skipFinalSnapshot", "tags"}
)


class Cluster(RdsDatabase):
    kind = "Cluster"
    cluster_version = "v1beta2"
    login = Login("masterPasswordSecretRef", ("attribute.master_password",))
    username_field = "masterUsername"
    database_field = "databaseName"
    group_field = "dbClusterParameterGroupName"
    group_kind = "ClusterParameterGroup"
    source_field = "sourceClusterIdentifier"
    backups_field = "sourceClusterResourceId"
    time_field = "restoreToTime"
    window_fields = ("preferredBackupWindow", "preferredMaintenanceWindow")
    engines = ("aurora-postgresql", "aurora-mysql")
    references = (
        Reference("dbSubnetGroupName", "SubnetGroup"),
        Reference("dbClusterParameterGroupName", "ClusterParameterGroup"),
        Reference("dbInstanceParameterGroupName", "ParameterGroup"),
        Reference("vpcSecurityGroupIds", "SecurityGroup", stem="vpcSecurityGroupId", many=True),
    )
    defaults: ClassVar[Fields] = {"engineMode": "provisioned", "deleteAutomatedBackups": True}
    local = TERRAFORM_ONLY | {"dbInstanceParameterGroupName"}
    computed = frozenset(
        {
            *("availabilityZones", "backupRetentionPeriod", "clusterMembers", "databaseName", "dbSubnetGroupName"),
            *("dbClusterParameterGroupName", "engineVersion", "kmsKeyId", "masterUsername", "port", "storageEncrypted"),
            *("preferredBackupWindow", "preferredMaintenanceWindow", "snapshotIdentifier", "vpcSecurityGroupIds"),
            SCALING,  # Terraform ignores this block while the spec has none.
        }
    )
    force_new = frozenset(
        {
            *("availabilityZones", "databaseName", "dbSubnetGroupName", "engine", "engineMode", "kmsKeyId", "region"),
            *("masterUsername", "restoreToPointInTime", "s3Import", "snapshotIdentifier", "storageEncrypted"),
            *("clusterScalabilityType", "dbSystemId", "sourceRegion"),
        }
    )
    deferred = frozenset({"engineVersion"})

    def build(self, name: str, wanted: Fields) -> Record:
        origin = self.origin(wanted)
        if origin and has_block(wanted, "restoreToPointInTime"):
            # Terraform sends an empty text for a type that is left out.
            typed = wanted.get("restoreToPointInTime.restoreType") in ("full-copy", "copy-on-write")
            require(typed, f"{rules.INVALID}: RestoreType must be full-copy or copy-on-write")
            possible = origin.fields.get("storageEncrypted") or not wanted.get("kmsKeyId")
            require(possible, f"{rules.COMBINATION}: a KMS key cannot be given, as the source is not encrypted")
        elif origin and wanted.get("kmsKeyId"):
            origin = origin._replace(fields=origin.fields | {"storageEncrypted": True})
        return self.create_database(name, wanted, origin)

    def launch(self, name: str, fields: Fields, contents: Contents) -> Record:
        engine = rules.ENGINES[fields["engine"]]
        chosen = {
            "backupRetentionPeriod": 1,
            "dbClusterParameterGroupName": f"default.{rules.family(fields['engine'], fields['engineVersion'])}",
            "dbSubnetGroupName": "default",
            "port": engine.port,
            "storageEncrypted": False,
            **self.usual_windows(fields),
        }
        zones = [*fields.get("availabilityZones", ()), *(fields.get("region", "us-east-1") + each for each in "abc")]
        record = self.add(name, chosen | fields | {"availabilityZones": list(dict.fromkeys(zones))[:3]})
        host = host_of(record.name, record.place, "cluster-")
        self.cloud.start(record, engine.server, host, int(record.fields["port"]), contents)
        record.notes["reader"] = self.cloud.address(record, host_of(record.name, record.place, "cluster-ro-"))
        return record

    def on_available(self, record: Record) -> None:
        """A cluster accepts no connections until it has an instance."""

    def outputs(self, record: Record, wanted: Fields) -> Fields:
        return super().outputs(record, wanted) | {
            "id": record.name,
            "arn": rules.arn(record.place, "cluster", record.name),
            "clusterResourceId": rules.resource_id(record),
            "endpoint": record.host,
            "readerEndpoint": record.notes["reader"],
            "port": record.data.sql.port,
        }

    def details(self, record: Record, shown: Fields) -> dict[str, str]:
        keys = {"endpoint": "endpoint", "reader_endpoint": "readerEndpoint", "port": "port"}
        return {key: str(shown[path]) for key, path in keys.items()} | {"master_username": shown["masterUsername"]}

    def check_settings(self, fields: Fields) -> None:
        super().check_settings(fields)
        require(fields.get("engineMode") == "provisioned", f"{rules.INVALID}: the engine mode is unavailable")
        require(not fields.get("allocatedStorage"), f"{rules.COMBINATION}: Aurora takes no allocated storage")
        require(fields.get("backupRetentionPeriod", 1), f"{rules.INVALID}: Aurora keeps backups for at least a day")
        if has_block(fields, SCALING):
            least, most = (fields.get(f"{SCALING}.{bound}Capacity") or 0 for bound in ("min", "max"))
            legal = 0 <= least <= most and 1 <= most <= 256 and least * 2 % 1 == most * 2 % 1 == 0
            require(legal, f"{rules.INVALID}: Serverless v2 capacity runs from 0 to 256 in steps of 0.5")

    def check_update(self, record: Record, changes: Fields, wanted: Fields) -> None:
        require("port" not in changes, "changing the port is not simulated")
        super().check_update(record, self._as_sent(record, changes), wanted)

    def apply(self, record: Record, changes: Fields, wanted: Fields) -> None:
        super().apply(record, self._as_sent(record, changes), wanted)

    def _as_sent(self, record: Record, changes: Fields) -> Fields:
        """Terraform adds the version that it knows to every request, unless that is exactly the one that runs."""
        known = record.notes["known_version"]
        repeats = known != record.fields["engineVersion"] and changes.keys() - _WITHOUT_A_REQUEST
        return ({"engineVersion": known} if repeats else {}) | changes

    def tolerates(self, record: Record, path: str, wanted: Fields) -> bool:
        """An empty list of members never reaches Terraform."""
        return (path == "clusterMembers" and not wanted.get(path)) or super().tolerates(record, path, wanted)

    def change(self, record: Record, due: Fields) -> None:
        due.pop("clusterMembers", None)
        super().change(record, due)

    def restarted_by(self, record: Record, before: Fields) -> list[str]:
        """Follows Aurora.Modifying.md in awsdocs/amazon-aurora-user-guide, as the instances do."""
        return differing(before, record.fields, "engineVersion")

    def check_delete(self, record: Record, wanted: Fields) -> None:
        super().check_delete(record, wanted)
        running = any(member.state != "deleting" for member in self.cloud.children(record))
        require(not running, "InvalidDBClusterStateFault: the cluster still contains DB instances")


class ClusterInstance(Regional):
    kind = "ClusterInstance"
    steps = 3
    references = (
        Reference("clusterIdentifier", "Cluster", lambda target: target.at_provider.get("id", "")),
        Reference("dbParameterGroupName", "ParameterGroup"),
        Reference("dbSubnetGroupName", "SubnetGroup"),
    )
    defaults: ClassVar[Fields] = {"autoMinorVersionUpgrade": True}
    local = frozenset({"applyImmediately", "forceDestroy"})
    computed = frozenset(
        {
            "availabilityZone",
            "dbParameterGroupName",
            "dbSubnetGroupName",
            "preferredMaintenanceWindow",
            "engineVersion",
            "performanceInsightsEnabled",
        }
    )
    force_new = frozenset(
        {"availabilityZone", "clusterIdentifier", "customIamInstanceProfile", "dbSubnetGroupName", "engine", "region"}
    )

    def build(self, name: str, wanted: Fields) -> Record:
        rules.check_identifier("DBInstanceIdentifier", name)
        identifier, region = wanted.get("clusterIdentifier", ""), wanted.get("region", "")
        require(not self.cloud.find("Instance", name.lower(), region), "DBInstanceAlreadyExists: the name is taken")
        cluster = self.cloud.find("Cluster", identifier, region)
        if cluster is None:
            raise ProviderError(f"DBClusterNotFoundFault: DBCluster {identifier} not found")
        require(cluster.state not in ("creating", "deleting"), "InvalidDBClusterStateFault: it is not available")
        for path in ("engine", "dbSubnetGroupName"):
            matches = wanted.get(path, cluster.fields[path]) == cluster.fields[path]
            require(matches, f"{rules.COMBINATION}: the instance's {path} must be the cluster's")
        self._check(cluster, wanted)
        broken = self.cloud.children(cluster) and "replica-broken" in self.cloud.faults
        require(not broken, "InsufficientDBInstanceCapacity: no room for the reader")
        return self.join(cluster, name, wanted)

    def join(self, cluster: Record, name: str, fields: Fields) -> Record:
        record = self.add(name, {"dbSubnetGroupName": cluster.fields["dbSubnetGroupName"]} | fields, cluster)
        record.host = self.cloud.address(record, host_of(record.name, cluster.place))
        self._list_members(cluster)
        return record

    def on_available(self, record: Record) -> None:
        record.data.open()

    def outputs(self, record: Record, wanted: Fields) -> Fields:
        cluster = record.server
        return {
            "id": record.name,
            "arn": rules.arn(record.place, "db", record.name),
            "dbiResourceId": rules.resource_id(record),
            "endpoint": record.host if record.state != "creating" else None,
            "port": record.data.sql.port if record.state != "creating" else 0,
            "engineVersion": cluster.fields["engineVersion"],
            "engineVersionActual": cluster.fields["engineVersion"],
            "writer": cluster.notes["writer"] == record.name,
        }

    def check_update(self, record: Record, changes: Fields, wanted: Fields) -> None:
        self._check(record.server, wanted)

    def restarted_by(self, record: Record, before: Fields) -> list[str]:
        return differing(before, record.fields, "instanceClass", "caCertIdentifier")

    def destroy(self, record: Record, wanted: Fields) -> None:
        cluster = record.server
        self.cloud.remove(record)
        self._list_members(cluster)
        if not cluster.fields["clusterMembers"]:
            cluster.data.close(self.cloud.new_password())

    def _check(self, cluster: Record, wanted: Fields) -> None:
        rules.check_class(wanted.get("instanceClass", ""))
        rules.check_monitoring(wanted | {"engine": cluster.fields["engine"]})
        size = wanted["instanceClass"].rpartition(".")[2]
        require(size not in ("micro", "small"), f"{rules.COMBINATION}: Aurora does not offer {wanted['instanceClass']}")
        scalable = size != "serverless" or cluster.fields.get(f"{SCALING}.maxCapacity")
        require(scalable, "InvalidDBClusterStateFault: set the cluster's Serverless v2 scaling configuration first")

    def _list_members(self, cluster: Record) -> None:
        members = cluster.fields["clusterMembers"] = [member.name for member in self.cloud.children(cluster)]
        if members and cluster.notes.get("writer") not in members:
            cluster.notes["writer"] = members[0]

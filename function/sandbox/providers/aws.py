"""provider-upjet-aws, and the RDS behind it.

Follows config/externalname.go and config/namespaced/rds/ of crossplane-contrib/provider-upjet-aws at 75a4c57. Each kind
names the file of hashicorp/terraform-provider-aws that it follows, and `tests/engines/aws` holds them to that provider.
"""

from typing import Any, ClassVar

from function.sandbox.kube import Kube
from function.sandbox.providers import aws_disks, aws_groups, aws_snapshots
from function.sandbox.providers import aws_rules as rules
from function.sandbox.providers.aws_aurora import Cluster, ClusterInstance
from function.sandbox.providers.aws_database import RdsDatabase
from function.sandbox.providers.aws_instance import Instance
from function.sandbox.providers.cloud import Fields, Record
from function.sandbox.providers.fields import flatten
from function.sandbox.providers.storage import Contents
from function.sandbox.providers.upjet import SHARED_FAULTS, UpjetProvider
from function.sandbox.sql import SqlServers

_KINDS = {"rds-instance": "Instance", "rds-cluster": "Cluster"}


class Aws(UpjetProvider):
    """Seed an Aurora cluster with the engine `aurora-postgresql` or `aurora-mysql`. Its instance is `<name>-1`."""

    groups = ("rds.aws.m.upbound.io", "rds.aws.upbound.io", "ec2.aws.m.upbound.io", "ec2.aws.upbound.io")
    events = (
        "minor-upgrade",
        "storage-autoscaled",
        "failover",
        "maintenance-window",
        "managed-password-rotated",
        "endpoint-changed",
        "server-recreated",
    )
    blocking_faults = frozenset({"create-refused", "address-never"})
    known_faults: ClassVar[dict[str, str]] = SHARED_FAULTS | {
        "address-late": "An instance is Ready several steps before it has an address, with port 0 meanwhile",
        "port-empty": "An instance's port is 0 at first, and the provider reports no address until that changes",
        "address-never": "The provider reports no address and port 0 for an instance, although RDS knows both",
        "replica-broken": "No replica or Aurora reader can be created, and a running replica's status is failed",
        "snapshot-refused": "The account has reached its quota of manual snapshots",
        "minor-upgrade": "RDS installs the next minor version, if automatic upgrades are on",
        "maintenance-window": "The changes that were waiting for the maintenance window are applied",
        "managed-password-rotated": "RDS rotates a password that it manages",
        "endpoint-changed": "Someone renames an instance, which changes its address until the provider renames it back",
    }

    def __init__(self, kube: Kube, servers: SqlServers) -> None:
        super().__init__(kube, servers)
        self._instances, self._members = Instance(self), ClusterInstance(self)
        self._databases: dict[str, RdsDatabase] = {"Instance": self._instances, "Cluster": Cluster(self)}
        self.install(
            aws_groups.SubnetGroup(self),
            aws_groups.ParameterGroup(self),
            aws_groups.ClusterParameterGroup(self),
            aws_groups.SecurityGroup(self),
            aws_groups.SecurityGroupIngressRule(self),
            aws_snapshots.InstanceSnapshot(self),
            aws_snapshots.ClusterSnapshot(self),
            *self._databases.values(),
            self._members,
        )

    def describe(self, service: str, region: str, identifier: str) -> dict[str, Any] | None:
        """Answer as RDS and Secrets Manager would, for the service `rds-instance` or `rds-cluster`."""
        client = self._databases[_KINDS[service]]
        record = client.find(identifier.rpartition(":")[2], {"region": region})
        if record is None:
            return None
        reachable = record.state != "creating" or record.kind == "Cluster"
        return {
            "endpoint": record.host if reachable else None,
            "port": record.data.sql.port if reachable else None,
            "reader_endpoint": record.notes.get("reader"),
            "username": record.fields[client.username_field],
            "password": record.notes.get("managed_password"),
        }

    def list_backups(self, service: str, region: str, identifier: str) -> list[tuple[str, str, str, int, int]]:
        """Return the kind, key, server's resource ID and first and last second of all that can be restored."""
        return self._databases[_KINDS[service]].list_backups(region, identifier)

    def replicate_backups(self, name: str, region: str) -> None:
        """Copy an instance's automatic backups to another region."""
        [record] = [each for each in self.all("Instance") if each.name == name]
        self._instances.keep_backups(record, region)

    def copy_snapshot(self, name: str, copy: str, region: str) -> None:
        snapshot = self.snapshots[name]
        self.snapshots[copy] = snapshot._replace(fields=snapshot.fields | {"region": region})

    def make_existing(self, name: str, engine: str, version: str, contents: Contents, fields: Fields) -> Record:
        aurora = engine.startswith("aurora")
        client = self._databases["Cluster" if aurora else "Instance"]
        usual = {
            "engine": engine,
            "engineVersion": rules.full_version(engine, version),
            "backupRetentionPeriod": 7,
            client.username_field: next(iter(contents.logins)),
            client.database_field: next(iter(contents.databases), None),
        }
        sized = {} if aurora else {"instanceClass": "db.t4g.medium", "allocatedStorage": 20}
        record = client.launch(name, client.defaults | usual | sized | flatten(fields), contents)
        if aurora:
            member = {"clusterIdentifier": record.name, "engine": engine, "instanceClass": "db.t4g.medium"}
            self._members.join(record, f"{name}-1", self._members.defaults | member).state = "available"
        if fields.get("manageMasterUserPassword"):
            record.notes["managed_password"] = next(iter(contents.logins.values()))
        return record

    def befall(self, event: str, record: Record) -> None:
        client, fields = self._databases[record.kind], record.fields
        if event == "minor-upgrade" and fields.get("autoMinorVersionUpgrade", True):
            for each in (record, *self.replicas(record)):
                each.fields["engineVersion"] = rules.next_minor(each.fields["engineVersion"])
        elif event == "storage-autoscaled" and fields.get("maxAllocatedStorage"):
            size = fields["allocatedStorage"]
            fields["allocatedStorage"] = min(size + max(10, size // 10), fields["maxAllocatedStorage"])
            fields |= aws_disks.performance(fields)
        elif event == "failover" and fields.get("multiAz"):
            zone = fields["availabilityZone"]
            fields["availabilityZone"] = zone[:-1] + ("b" if zone.endswith("a") else "a")
        elif event == "failover" and (members := fields.get("clusterMembers")):
            record.notes["writer"] = members[(members.index(record.notes["writer"]) + 1) % len(members)]
        elif event == "maintenance-window":
            client.apply_pending(record)
        elif event == "managed-password-rotated" and "managed_password" in record.notes:
            client.rotate_managed_password(record)
        elif event == "endpoint-changed" and client is self._instances:
            client.change(record, {"identifier": f"{record.name[:50].rstrip('-')}-renamed"})
            self.strikes(event, record.name)

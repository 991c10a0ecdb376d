"""The Instance and its replicas."""

from typing import Any

from function.backend_api.backend import Carried, ResourceRules
from function.backend_api.build import Built
from function.backend_api.names import SERVER
from function.backend_api.objects import Manifest, Observed
from function.backend_api.rules import DEFAULT_PORTS
from function.backends.aws_rds import decide, disks, restarts
from function.backends.aws_rds.read import INSTANCE, shows_promotion
from function.backends.common import companions, managed, promoted, sql_users
from function.backends.common.aws import (
    backups,
    logins,
    maintenance,
    monitoring,
    network,
    parameter_groups,
    servers,
    upgrade_snapshots,
)
from function.backends.common.aws.backups import Backups
from function.backends.common.aws.network import Network
from function.backends.common.aws.parameter_groups import Release
from function.backends.common.aws.resources import TAGS, AwsInput, immutable, resource

_IMMUTABLE = immutable(
    *("availabilityZone", "backupTarget", "characterSetName", "customIamInstanceProfile", "dbName", "engine"),
    *("kmsKeyId", "ncharCharacterSetName", "restoreToPointInTime", "s3Import"),
    *("snapshotIdentifier", "storageEncrypted", "timezone", "username"),
)
_HELD = {
    "spec.forProvider.identifier": "would change the server's address",
    "spec.forProvider.replicateSourceDb": "would promote a replica, or be rejected by the provider",
}
_RESETTABLE = (
    *("instanceClass", "autoMinorVersionUpgrade", "copyTagsToSnapshot", "customIamInstanceProfile"),
    *("customerOwnedIpEnabled", "dedicatedLogVolume", "deletionProtection", "domain", "domainAuthSecretArn"),
    *("domainDnsIps", "domainFqdn", "domainIamRoleName", "domainOu", "enabledCloudwatchLogsExports"),
    *("iamDatabaseAuthenticationEnabled", "maxAllocatedStorage", "monitoringInterval", "performanceInsightsEnabled"),
    *("publiclyAccessible", "replicateSourceDb", "storageEncrypted"),
)
# Copying a large disk takes hours.
_TAKES = 6 * 3600

RESOURCES = {
    SERVER: ResourceRules(
        serves="spec",
        holds_data=True,
        immutable=_IMMUTABLE,
        held=_HELD,
        restarts=restarts.INSTANCE,
        carries={
            **network.CARRIED,
            **maintenance.INSTANCE.carried,
            **monitoring.OF_LOGS,
            **monitoring.OF_INSIGHTS,
            **TAGS,
            "spec.forProvider.engineVersion": Carried("spec.version"),
            "spec.forProvider.allocatedStorage": Carried("spec.storageGB"),
            "spec.forProvider.instanceClass": Carried("spec.size", "status.atProvider.instanceClass"),
            "spec.forProvider.multiAz": Carried("spec.highAvailability", "status.atProvider.multiAz"),
            "spec.forProvider.parameterGroupName": Carried(
                "spec.version or serverParameters", "status.atProvider.parameterGroupName"
            ),
            "spec.forProvider.backupRetentionPeriod": Carried("spec.backup", "status.atProvider.backupRetentionPeriod"),
            "spec.forProvider.backupWindow": Carried("spec.backup.schedule", "status.atProvider.backupWindow"),
            "spec.forProvider.deletionProtection": Carried(
                "spec.deletionProtection", "status.atProvider.deletionProtection"
            ),
        },
    ),
    **network.RESOURCES,
    **parameter_groups.RESOURCES,
    **upgrade_snapshots.RESOURCES,
    **sql_users.RESOURCES,
    f"{companions.REPLICA}*": ResourceRules(
        serves="spec.readReplicas",
        immutable=_IMMUTABLE,
        held=_HELD,
        restarts=restarts.INSTANCE,
        carries={
            **network.CARRIED,
            **maintenance.INSTANCE.carried,
            "spec.forProvider.instanceClass": Carried("spec.size", "status.atProvider.instanceClass"),
        },
        takes=_TAKES,
    ),
}


def build(given: AwsInput) -> Built:
    spec = given.spec
    groups, release = decide.GROUPS.build(
        given, spec.engine, monitoring.parameters(given, spec.engine) | spec.server_parameters
    )
    snapshots, release = decide.SNAPSHOTS.precede(given, release, decide.GROUPS.requested(given.server))
    server_release, upgrade_issues = decide.server_release(given, release)
    server_release = parameter_groups.unless_copied_again(given, server_release)
    backup = decide.server_backups(given)
    replica_keys, replica_issues = decide.replica_keys(given)
    place = network.decide(given)

    if spec.adopt:
        resources = groups.resources | {SERVER: _adopted_server(given, server_release, backup)}
    else:
        resources = groups.resources | network.around(given, place, _server(given, server_release, backup, place))
    resources |= {key: _replica(given, key, release, place) for key in replica_keys}
    retiring = companions.retiring(given, resources, *network.KEYS, parameter_groups.PARAMETERS, companions.REPLICA)
    issues = (
        *groups.issues,
        *upgrade_issues,
        *backup.issues,
        *replica_issues,
        *decide.replicas_ahead(given, replica_keys),
        *decide.replicas_on_other_ports(given, replica_keys),
        *backups.inherited(given, spec.engine),
    )
    built = Built(resources, (*issues, *place.issues, *monitoring.remarks(given, spec.engine))) | retiring
    return promoted.leave_alone(given, built, shows_promotion) | snapshots | sql_users.build(given)


def _server(given: AwsInput, release: Release, backup: Backups, place: Network) -> Manifest:
    spec, section, names, disk = given.spec, given.section, given.names, disks.of_server(given)
    fields = {
        "identifier": names.cloud,
        "engineVersion": release.version,
        "parameterGroupName": release.group,
        "instanceClass": given.size and given.size.class_for(spec.engine),
        "multiAz": spec.high_availability,
        "storageType": "gp3",
        "allocatedStorage": disk.gb,
        "maxAllocatedStorage": disk.ceiling_gb,
        "iops": disk.iops,
        "storageThroughput": disk.throughput,
        **network.server_fields(given, place),
        monitoring.LOGS: monitoring.log_types(given, spec.engine),
        monitoring.INSIGHTS: monitoring.insights(given, spec.engine, given.server),
        "port": DEFAULT_PORTS[spec.engine],
        "publiclyAccessible": False,
        "passwordSecretRef": managed.password_reference(given, given.password),
        "manageMasterUserPassword": logins.let_rds_manage(given) or None,
        "backupRetentionPeriod": backup.retention_days,
        "backupWindow": backup.window,
        "maintenanceWindow": backup.maintenance_window,
        "copyTagsToSnapshot": True,
        "deletionProtection": spec.deletion_protection,
    }
    if spec.restore_from:
        fields |= {
            "snapshotIdentifier": backups.snapshot(given),
            "restoreToPointInTime": backups.point_in_time(
                given, "sourceDbInstanceIdentifier", "sourceDbInstanceAutomatedBackupsArn", "restoreTime"
            ),
        }
        return _with_inherited_encryption(_as_server(given, fields))
    fields |= {
        "engine": spec.engine,
        "username": spec.credentials.username,
        "dbName": spec.database,
        "storageEncrypted": section.storage_encrypted,
        "kmsKeyId": section.kms_key_id,
    }
    return _as_server(given, fields)


def _adopted_server(given: AwsInput, release: Release, backup: Backups) -> Manifest:
    """Build an adopted instance. Each field is None until the XR sets the matching field."""
    disk = disks.of_server(given)
    asked = {
        "engineVersion": release.version,
        "parameterGroupName": release.group,
        "instanceClass": given.size and given.size.class_for(given.spec.engine),
        "multiAz": given.spec.high_availability,
        "allocatedStorage": disk.gb,
        "iops": disk.iops,
        "storageThroughput": disk.throughput,
        "passwordSecretRef": managed.password_reference(given, given.password),
        "backupRetentionPeriod": backup.retention_days,
        "backupWindow": backup.window,
        "maintenanceWindow": backup.maintenance_window,
    }
    return servers.as_adopted(given, _as_server(given, asked), _RESETTABLE, asked)


def _as_server(given: AwsInput, fields: dict[str, Any]) -> Manifest:
    skip_snapshot = None if decide.can_take_final_snapshot(given.server) else True
    external_name = _external_name(given.server, given.server_name.lower())
    return servers.manifest(given, INSTANCE, fields | {"skipFinalSnapshot": skip_snapshot}, external_name=external_name)


def _replica(given: AwsInput, key: str, release: Release, place: Network) -> Manifest:
    replica, identifier = given.resources.get(key), f"{given.names.cloud}-{key}"
    release, disk = decide.replica_release(given, release, replica), disks.of_replica(given, replica)
    windows = maintenance.with_backups_moved(given, replica, maintenance.INSTANCE, is_empty=False)
    fields = {
        "identifier": identifier,
        "maintenanceWindow": windows.maintenance,
        "backupWindow": windows.backup,
        "replicateSourceDb": given.server_name.lower(),
        "engineVersion": release.version,
        "parameterGroupName": release.group,
        "instanceClass": (given.size and given.size.class_for(given.spec.engine)) or _class_of(given.server),
        "allocatedStorage": disk.gb,
        "maxAllocatedStorage": disk.ceiling_gb,
        "iops": disk.iops,
        "storageThroughput": disk.throughput,
        **(_adopted_security(given.server, replica) if given.spec.adopt else network.security_fields(given, place)),
        monitoring.LOGS: monitoring.log_types(given, given.spec.engine),
        monitoring.INSIGHTS: monitoring.insights(given, given.spec.engine, replica),
        "publiclyAccessible": False,
        "applyImmediately": True,
        "allowMajorVersionUpgrade": True,
        "skipFinalSnapshot": True,
    }
    manifest = resource(given, INSTANCE, f"-{key}", fields, external_name=_external_name(replica, identifier))
    return _with_inherited_encryption(manifest)


def _with_inherited_encryption(manifest: Manifest) -> Manifest:
    """A replica or restored instance is encrypted if its source is.

    The value goes in initProvider. In forProvider, a wrong or missing value would block every update.
    """
    manifest["spec"]["initProvider"] = {"storageEncrypted": True}
    return manifest


def _external_name(observed: Observed | None, identifier: str) -> str:
    """Return the external name, which the provider may later replace with the RDS resource ID.

    Without an external name, a provider that restarts during creation never finds the instance.
    """
    return (observed and observed.annotation(managed.EXTERNAL_NAME)) or identifier


def _class_of(server: Observed | None) -> str | None:
    kept = server.text("spec", "initProvider", "instanceClass") if server else None
    return companions.known(server, "instanceClass") or kept


def _adopted_security(server: Observed | None, replica: Observed | None) -> dict[str, Any]:
    groups = server and server.get("status", "atProvider", "vpcSecurityGroupIds")
    return {"vpcSecurityGroupIds": groups or (replica and replica.get("spec", "forProvider", "vpcSecurityGroupIds"))}

"""The Cluster and its instances."""

from typing import Any

from function.backend_api.backend import Carried, ResourceRules
from function.backend_api.build import Built
from function.backend_api.names import SERVER
from function.backend_api.objects import Manifest
from function.backend_api.rules import DEFAULT_PORTS
from function.backends.aws_aurora import decide, restarts
from function.backends.aws_aurora.decide import SCALING
from function.backends.aws_aurora.read import ADOPTED_PREFIX, CLUSTER, INSTANCE, INSTANCE_PREFIX
from function.backends.common import adopted, companions, managed, sql_users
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

_READERS = tuple(f"{INSTANCE_PREFIX}{number}" for number in decide.READER_NUMBERS)
_RESETTABLE = (
    *("engine", "backtrackWindow", "copyTagsToSnapshot", "deletionProtection", "domain", "domainIamRoleName"),
    *("enableGlobalWriteForwarding", "enableHttpEndpoint", "enableLocalWriteForwarding"),
    *("enabledCloudwatchLogsExports", "engineMode", "globalClusterIdentifier", "iamDatabaseAuthenticationEnabled"),
    *("performanceInsightsEnabled", "replicationSourceIdentifier", "dbClusterInstanceClass", "iops", SCALING),
)
_RESETTABLE_ON_INSTANCE = (
    *("instanceClass", "autoMinorVersionUpgrade", "clusterIdentifier", "copyTagsToSnapshot"),
    *("customIamInstanceProfile", "engine", "monitoringInterval", "promotionTier", "publiclyAccessible"),
)


def _instance_rules(serves: str, *, holds_data: bool) -> ResourceRules:
    return ResourceRules(
        serves=serves,
        holds_data=holds_data,
        immutable=immutable(
            "availabilityZone", "clusterIdentifier", "customIamInstanceProfile", "dbSubnetGroupName", "engine"
        ),
        restarts=restarts.INSTANCE,
        carries={
            "spec.forProvider.instanceClass": Carried("spec.size", "status.atProvider.instanceClass"),
            **monitoring.OF_INSIGHTS,
            **maintenance.CLUSTER.carried,
        },
    )


RESOURCES = {
    SERVER: ResourceRules(
        serves="spec",
        holds_data=True,
        immutable=immutable(
            *("availabilityZones", "clusterScalabilityType", "databaseName", "dbSubnetGroupName", "dbSystemId"),
            *("engine", "engineMode", "kmsKeyId", "masterUsername", "restoreToPointInTime", "s3Import"),
            *("snapshotIdentifier", "sourceRegion", "storageEncrypted"),
        ),
        restarts=restarts.CLUSTER,
        carries={
            **network.CARRIED,
            **maintenance.CLUSTER.carried,
            **monitoring.OF_LOGS,
            **TAGS,
            "spec.forProvider.engineVersion": Carried("spec.version"),
            f"spec.forProvider.{SCALING}.minCapacity": Carried("spec.size", f"status.atProvider.{SCALING}.minCapacity"),
            f"spec.forProvider.{SCALING}.maxCapacity": Carried("spec.size", f"status.atProvider.{SCALING}.maxCapacity"),
            "spec.forProvider.dbClusterParameterGroupName": Carried(
                "spec.serverParameters", "status.atProvider.dbClusterParameterGroupName"
            ),
            "spec.forProvider.backupRetentionPeriod": Carried("spec.backup", "status.atProvider.backupRetentionPeriod"),
            "spec.forProvider.preferredBackupWindow": Carried(
                "spec.backup.schedule", "status.atProvider.preferredBackupWindow"
            ),
            "spec.forProvider.deletionProtection": Carried(
                "spec.deletionProtection", "status.atProvider.deletionProtection"
            ),
        },
    ),
    **network.RESOURCES,
    **parameter_groups.RESOURCES,
    **upgrade_snapshots.RESOURCES,
    **sql_users.RESOURCES,
    f"{INSTANCE_PREFIX}1": _instance_rules("spec.size", holds_data=True),
    # The builder releases one that has left the cluster, so that none is ever deleted.
    f"{ADOPTED_PREFIX}*": _instance_rules("spec.size", holds_data=False),
    f"{INSTANCE_PREFIX}*": _instance_rules("spec.readReplicas or spec.highAvailability", holds_data=False),
}


def build(given: AwsInput) -> Built:
    spec, engine = given.spec, decide.engine_name(given.spec)
    values, lacking = decide.parameters(spec)
    groups, release = decide.GROUPS.build(given, engine, {**monitoring.parameters(given, engine), **values})
    snapshots, release = decide.SNAPSHOTS.precede(given, release, decide.GROUPS.requested(given.server))
    release = parameter_groups.unless_copied_again(given, decide.exact_release(given, release))
    backup = backups.decide(given, maintenance.CLUSTER)
    members = decide.adopted_members(given) if spec.adopt else {}
    readers, reader_issues = decide.readers(given, has_standby=len(members) > 1)
    place = network.decide(given)

    resources = dict(groups.resources)
    if spec.adopt:
        resources[SERVER] = _adopted_cluster(given, release, backup)
        resources |= {key: _adopted_instance(given, key, name) for key, name in members.items()}
    else:
        resources |= network.around(given, place, _cluster(given, release, backup, place)) | _instance(given, 1)
    known = companions.ours(given, ADOPTED_PREFIX)
    resources |= companions.releasing({key: each for key, each in known.items() if key not in members})
    for number in readers:
        resources |= _instance(given, number)
    if any(f"{INSTANCE_PREFIX}{number}" not in resources for number in readers):
        reader_issues = [*reader_issues, decide.reader_waits(spec, "the class of the cluster's own instance is known")]
    retiring = companions.retiring(given, resources, *network.KEYS, parameter_groups.PARAMETERS, *_READERS)
    issues = (*lacking, *groups.issues, *backup.issues, *reader_issues, *backups.inherited(given, engine))
    built = Built(resources, (*issues, *place.issues, *monitoring.remarks(given, engine)))
    return built | retiring | snapshots | sql_users.build(given)


def _cluster(given: AwsInput, release: Release, backup: Backups, place: Network) -> Manifest:
    spec, section = given.spec, given.section
    fields = {
        "engine": decide.engine_name(spec),
        "engineVersion": release.version,
        "dbClusterParameterGroupName": release.group,
        SCALING: decide.scaling(given),
        "kmsKeyId": section.kms_key_id,
        **network.server_fields(given, place),
        monitoring.LOGS: monitoring.log_types(given, decide.engine_name(spec)),
        "port": DEFAULT_PORTS[spec.engine],
        "masterPasswordSecretRef": managed.password_reference(given, given.password),
        "manageMasterUserPassword": logins.let_rds_manage(given) or None,
        "backupRetentionPeriod": backup.retention_days,
        "preferredBackupWindow": backup.window,
        "preferredMaintenanceWindow": backup.maintenance_window,
        "copyTagsToSnapshot": True,
        "deletionProtection": spec.deletion_protection,
    }
    if spec.restore_from:
        fields |= {
            "snapshotIdentifier": backups.snapshot(given),
            "restoreToPointInTime": decide.point_in_time(given),
        }
    else:
        fields |= {
            "masterUsername": spec.credentials.username,
            "databaseName": spec.database,
            "storageEncrypted": section.storage_encrypted,
        }
    return _as_server(given, fields)


def _adopted_cluster(given: AwsInput, release: Release, backup: Backups) -> Manifest:
    """Build an adopted cluster. Each field is None until the XR sets the matching field."""
    asked = {
        "engineVersion": release.version,
        "dbClusterParameterGroupName": release.group,
        SCALING: decide.scaling(given),
        "masterPasswordSecretRef": managed.password_reference(given, given.password),
        "backupRetentionPeriod": backup.retention_days,
        "preferredBackupWindow": backup.window,
        "preferredMaintenanceWindow": backup.maintenance_window,
    }
    return servers.as_adopted(given, _as_server(given, asked), _RESETTABLE, asked)


def _as_server(given: AwsInput, fields: dict[str, Any]) -> Manifest:
    return servers.manifest(given, CLUSTER, fields, external_name=given.server_name.lower())


def _instance(given: AwsInput, number: int) -> dict[str, Manifest]:
    """Build one instance.

    If an adopted cluster has no spec.size, a reader waits until the class of an existing instance is known.
    """
    key = f"{INSTANCE_PREFIX}{number}"
    instance_class = decide.instance_class(given, key) or decide.class_among(
        given, [key, *given.resources.listed(ADOPTED_PREFIX)]
    )
    if not instance_class:
        return {}
    fields = {
        "clusterIdentifierRef": {"name": given.names.object},
        "engine": decide.engine_name(given.spec),
        "instanceClass": instance_class,
        "preferredMaintenanceWindow": maintenance.of_cluster_instance(given, given.resources.get(key)),
        monitoring.INSIGHTS: monitoring.insights(given, decide.engine_name(given.spec), given.resources.get(key)),
        "publiclyAccessible": False,
        "applyImmediately": True,
    }
    return {key: resource(given, INSTANCE, f"-{number}", fields, external_name=f"{given.names.cloud}-{number}")}


def _adopted_instance(given: AwsInput, key: str, name: str) -> Manifest:
    asked = {
        "instanceClass": decide.instance_class(given, key),
        "preferredMaintenanceWindow": maintenance.of_cluster_instance(given, given.resources.get(key)),
    }
    manifest = resource(given, INSTANCE, f"-{key}", asked | {"applyImmediately": True}, external_name=name)
    return adopted.leaving_the_rest(given, manifest, given.resources.get(key), _RESETTABLE_ON_INSTANCE, asked)

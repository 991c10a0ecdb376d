"""Composes a Cluster, and its Databases, Pooler, ScheduledBackup and ObjectStores."""

from function.backend_api.backend import Carried, ResourceRules
from function.backend_api.build import Built
from function.backend_api.names import SERVER
from function.backends.cloudnative_pg import decide, kinds, restarts
from function.backends.cloudnative_pg.build import barman, cluster, companions
from function.backends.cloudnative_pg.decide import backups, databases, owners, parameters, roles, unapplied
from function.backends.cloudnative_pg.settings import Given

RESOURCES = {
    SERVER: ResourceRules(
        serves="spec",
        holds_data=True,
        held={
            **dict.fromkeys(("spec.postgresUID", "spec.postgresGID", "spec.serviceAccountName"), "would be refused"),
            "spec.storage.storageClass": "would not move existing volumes",
            **{
                f"spec.bootstrap.{method}.{name}": f"would not rename the {name}"
                for method in ("initdb", "recovery")
                for name in ("database", "owner")
            },
        },
        restarts=restarts.CLUSTER,
        carries={
            "spec.instances": Carried("spec.highAvailability", reported_at="status.readyInstances"),
            "spec.storage.size": Carried("spec.storageGB"),
            "spec.resources": Carried("spec.size"),
            "spec.postgresql.parameters": Carried("spec.serverParameters"),
            "spec.postgresql.pg_hba": Carried("spec.users"),
            "spec.managed.roles": Carried("spec.users"),
            "spec.backup.retentionPolicy": Carried("spec.backup.retentionDays"),
            "spec.plugins": Carried("spec.backup"),
            "spec.env": Carried("spec.backup"),
            "spec.externalClusters": Carried("spec.restoreFrom"),
            "spec.certificates.serverAltDNSNames": Carried("spec.pooler"),
        },
    ),
    kinds.POOLER_KEY: ResourceRules(
        serves="spec.pooler",
        carries={
            "spec.instances": Carried("spec.pooler.instances", reported_at="status.instances"),
            "spec.pgbouncer.poolMode": Carried("spec.pooler.mode"),
            "spec.pgbouncer.parameters": Carried("spec.pooler.maxConnections"),
        },
    ),
    f"{kinds.DATABASE_PREFIX}*": ResourceRules(
        serves="spec.databases",
        held=dict.fromkeys(("spec.name", "spec.cluster.name", "spec.template", "spec.encoding"), "would be refused"),
        carries={"spec.extensions": Carried("spec.extensions")},
    ),
    kinds.BACKUP_STORE_KEY: ResourceRules(
        serves="spec.backup", carries={"spec.retentionPolicy": Carried("spec.backup.retentionDays")}
    ),
    kinds.RESTORE_STORE_KEY: ResourceRules(serves="spec.restoreFrom"),
    f"{kinds.SCHEDULE_PREFIX}*": ResourceRules(
        serves="spec.backup", carries={"spec.schedule": Carried("spec.backup.schedule")}
    ),
}


def build(given: Given) -> Built:
    asked = parameters.for_extensions(given.extensions_ever_listed) | given.spec.server_parameters
    settings, parameter_issues = parameters.fitting(asked, given.size)
    owner_roles = owners.roles(given)
    declared, database_issues = databases.declared(given, owner_roles)
    archives, backup_issues = backups.archives(given)
    image, image_issues = decide.image(given, archives.before_upgrade if archives else None)

    resources = {SERVER: cluster.cluster(given, image, settings, declared, owner_roles, archives)}
    if archives:
        resources |= barman.object_stores(given, archives) | barman.scheduled_backups(given, archives)
    for name, wanted in declared.items():
        resources[kinds.DATABASE_PREFIX + name] = companions.database(given, name, wanted)
    if given.spec.pooler:
        resources[kinds.POOLER_KEY] = companions.pooler(given, given.spec.pooler)
    found = (
        *image_issues,
        *parameter_issues,
        *database_issues,
        *backup_issues,
        *roles.problems(given),
        *unapplied.problems(given),
        *owners.remarks(given, owner_roles),
        *decide.copying(given),
    )
    return Built(resources, found)

"""The Cluster, with its roles and pg_hba rules."""

from collections.abc import Collection, Sequence
from typing import Any

from function.api.spec import User
from function.backend_api.objects import Manifest
from function.backends.cloudnative_pg import kinds
from function.backends.cloudnative_pg.build import barman, companions
from function.backends.cloudnative_pg.decide import roles
from function.backends.cloudnative_pg.decide.backups import Archives
from function.backends.cloudnative_pg.decide.owners import OwnerRoles
from function.backends.cloudnative_pg.settings import Given
from function.backends.common import operators

_LONGEST_LABEL = 63
_DATA_ROLES = {"readOnly": ["pg_read_all_data"], "readWrite": ["pg_read_all_data", "pg_write_all_data"]}


def cluster(
    given: Given,
    image: str,
    parameters: dict[str, str],
    databases: Collection[str],
    owner_roles: OwnerRoles,
    archives: Archives | None,
) -> Manifest:
    spec, names, section = given.spec, given.names, given.section
    affinity, account = operators.node_affinity(section), section.service_account_annotations
    # The pooler presents the server's certificate, so that must include the pooler's host name.
    pooler_host = operators.host(companions.pooler_name(given), names.namespace)
    is_handed_over = spec.restore_from and spec.database in databases
    return {
        "apiVersion": kinds.CLUSTER.api_version,
        "kind": kinds.CLUSTER.kind,
        "metadata": {
            "name": names.object,
            "namespace": names.namespace,
            "annotations": {
                kinds.ARCHIVE: archives and archives.destination,
                kinds.BACKUP_METHOD: archives and archives.method,
                kinds.OWNERSHIP: f"{kinds.DATABASE_PREFIX}{spec.database}" if is_handed_over else None,
                kinds.ROLES_CHECK: roles.wake_up_call(given),
            },
        },
        "spec": {
            "instances": operators.instances(spec),
            "imageName": image,
            "storage": {"size": f"{spec.storage_gb}Gi", "storageClass": section.storage_class},
            "resources": operators.resources(given.size),
            "affinity": {"nodeAffinity": affinity} if affinity else None,
            "bootstrap": _bootstrap(given),
            "managed": {"roles": _roles(given, owner_roles)},
            "inheritedMetadata": {"labels": _labels(given)} if given.tags else None,
            "postgresql": {"parameters": _insights(given) | parameters or None, "pg_hba": _access_rules(given)},
            "certificates": {"serverAltDNSNames": [pooler_host]} if spec.pooler else None,
            "serviceAccountTemplate": {"metadata": {"annotations": account}} if account else None,
            "externalClusters": barman.external_clusters(given, archives),
            "backup": archives and barman.own_backup(given, archives),
            "env": archives and barman.own_environment(archives),
            "plugins": archives and barman.plugins(given, archives),
        },
    }


def _labels(given: Given) -> dict[str, str]:
    return {key: value[:_LONGEST_LABEL].rstrip("-.") for key, value in given.tags.items()}


def _insights(given: Given) -> dict[str, str]:
    """Setting any of its parameters makes the operator load the library and create the extension in every database."""
    return {"pg_stat_statements.track": "top"} if given.settings.monitoring.query_insights else {}


def _bootstrap(given: Given) -> dict[str, Any]:
    spec, restore = given.spec, given.spec.restore_from
    # Each bootstrap method has its own copy of these fields. Without them it creates a database and a user named app.
    login = {"database": spec.database, "owner": spec.credentials.username, "secret": _password_secret(given)}
    if restore is None:
        return {"initdb": login}
    target: dict[str, Any] | None = None
    if restore.snapshot:
        target = {"backupID": restore.snapshot, "targetImmediate": True}
    elif restore.time:
        target = {"targetTime": restore.time.replace("T", " ").replace("Z", "+00:00")}
    return {"recovery": {**login, "source": barman.SOURCE, "recoveryTarget": target}}


def _password_secret(given: Given) -> dict[str, str] | None:
    return {"name": given.password.name} if given.password else None


def _roles(given: Given, owner_roles: OwnerRoles) -> list[dict[str, Any]]:
    """The owner is listed too, because only a managed role's status shows that a password was applied."""
    owner = given.spec.credentials.username
    administrator = {
        "name": owner,
        "login": True,
        "passwordSecret": _password_secret(given),
        # Restored tables keep their owners, and the source may have had a different username.
        "inRoles": [*(_DATA_ROLES["readWrite"] if given.spec.restore_from else ()), *owner_roles.every] or None,
    }
    users = [
        {
            "name": login.username,
            "login": True,
            "passwordSecret": {"name": login.password.name},
            "inRoles": _memberships(login.user, owner, owner_roles),
        }
        for login in given.logins
    ]
    # Dropping a role fails while it owns anything.
    ended = [{"name": name, "login": False, "disablePassword": True} for name in given.ended_logins]
    # The operator creates roles in this order, and cannot add a member to a role that does not exist yet.
    return [*({"name": name, "login": False} for name in owner_roles.every), administrator, *users, *ended]


def _memberships(user: User, administrator: str | None, owner_roles: OwnerRoles) -> Sequence[str | None]:
    if role := owner_roles.by_user.get(user.name):
        return [role, *_DATA_ROLES["readWrite"]]
    return _DATA_ROLES.get(user.access) or [administrator]


def _access_rules(given: Given) -> list[str]:
    """The roles that users join apply in every database, so these rules limit each user to its own database."""
    rules = ["hostnossl all all all reject"]
    for login in given.logins:
        rules.append(f'hostssl "{login.user.database}" "{login.username}" all scram-sha-256')
        rules.append(f'hostssl all "{login.username}" all reject')
    return rules

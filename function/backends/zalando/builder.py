"""The postgresql resource."""

from typing import Any

from function.api import GROUP
from function.backends import operators
from function.backends.zalando import spilo
from function.backends.zalando.settings import ZalandoSettings
from function.core.blueprint import Blueprint, Handover
from function.core.plan import Manifest
from function.core.stock import SERVER, Kind

POSTGRESQL = Kind("acid.zalan.do/v1", "postgresql")
APPLICATION = f"{GROUP}/application"
"""The first database and its owner, as database/owner. The spec's maps have no order."""
HAS_SERVED = f"{GROUP}/has-served"


def build(blueprint: Blueprint[ZalandoSettings]) -> dict[str, Manifest]:
    spec, section, password = blueprint.spec, blueprint.section, blueprint.password
    if blueprint.server is None and not (password and password.handover is Handover.GIVEN):
        return {}  # The operator would find no Secret, and make a password of its own.
    cluster = {
        "teamId": section.team_id or blueprint.names.namespace,
        "numberOfInstances": operators.instances(spec),
        "postgresql": {"version": spec.version, "parameters": spec.server_parameters or None},
        "volume": {"size": f"{spec.storage_gb}Gi", "storageClass": section.storage_class},
        "resources": operators.resources(blueprint.size),
        "nodeAffinity": operators.node_affinity(section),
        # One of the operator's two ways to be configured exposes the primary by default.
        "enableMasterLoadBalancer": False,
        "enableReplicaLoadBalancer": False,
        "users": {name: [] for name in _logins(blueprint)},
        "databases": _databases(blueprint),
        "usersWithInPlaceSecretRotation": [_wake_up_call(blueprint)],
        # The operator's own rotation would overwrite our Secrets, usernames and all.
        "usersIgnoringSecretRotation": _exempt_from_rotation(blueprint),
        "connectionPooler": _pooler(blueprint),
        "env": spilo.environment(blueprint) or None,
    }
    server = operators.manifest(POSTGRESQL, blueprint.names.object, blueprint, cluster)
    server["metadata"]["annotations"] = {
        APPLICATION: f"{spec.database}/{spec.credentials.username}",
        HAS_SERVED: "true" if blueprint.has_served else None,
    }
    return {SERVER: server}


def _logins(blueprint: Blueprint[ZalandoSettings]) -> list[str]:
    """The operator revokes nothing. An ended login stays listed without our Secret, and so gets a new password."""
    stored = [login.username for login in blueprint.logins if login.password.handover is not Handover.NOT_STORED]
    return [blueprint.spec.credentials.username or "", *stored, *blueprint.ended_logins]


def _exempt_from_rotation(blueprint: Blueprint[ZalandoSettings]) -> list[str] | None:
    """A database's owner is exempt anyway."""
    usernames = [login.username for login in blueprint.logins]
    if usernames and blueprint.installed.has(POSTGRESQL, "spec", "usersIgnoringSecretRotation", since="1.11"):
        return usernames
    return None


def _wake_up_call(blueprint: Blueprint[ZalandoSettings]) -> str:
    """Name a user that cannot exist. The operator watches no Secret, but reads them all when this list changes."""
    passwords = [blueprint.password, *(login.password for login in blueprint.logins)]
    return "password revision " + ".".join(each.revision for each in passwords if each)


def _databases(blueprint: Blueprint[ZalandoSettings]) -> dict[str | None, str | None]:
    """Ownership of a database is the only right that the operator can give to a login of our naming."""
    spec, notices = blueprint.spec, blueprint.notices
    admin = spec.credentials.username
    owners: dict[str | None, str | None] = {spec.database: admin}
    for index, database in enumerate(spec.databases):
        if database.drop:
            why = f"the operator never drops a database; as its owner run DROP DATABASE on {database.name}"
            notices.unsupported(f"spec.databases[{index}].drop", f"{why}, and then remove the entry")
        else:
            owners[database.name] = admin

    listed = _logins(blueprint)
    for index, user in enumerate(spec.users):
        if user.access == "owner" and user.database != spec.database and owners.get(user.database) == admin:
            owners[user.database] = user.name if user.name in listed else admin
        else:
            notices.unsupported(
                f"spec.users[{index}].access",
                f"the operator makes the login but cannot give it {user.access} access, so it has only what "
                f"{owners.get(user.database)} grants it with SQL",
            )
    return owners


def _pooler(blueprint: Blueprint[ZalandoSettings]) -> dict[str, Any] | None:
    pooler = blueprint.spec.pooler
    if pooler is None:
        return None
    instances = operators.pooler_instances(blueprint.spec)
    return {"mode": pooler.mode, "numberOfInstances": instances, "maxDBConnections": pooler.max_connections}

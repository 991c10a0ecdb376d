"""The postgresql resource and, with `providerSql`, provider-sql's resources."""

from collections.abc import Sequence
from typing import Any

from function.backend_api.backend import Carried, ResourceRules
from function.backend_api.build import Built, Handover, UserLogin
from function.backend_api.issues import HOUR
from function.backend_api.names import SERVER
from function.backend_api.objects import Manifest
from function.backends.common import operators, sql_users
from function.backends.zalando import decide, kinds, restarts
from function.backends.zalando.build import spilo
from function.backends.zalando.decide import upgrades
from function.backends.zalando.kinds import POSTGRESQL
from function.backends.zalando.settings import Given

RESOURCES = {
    SERVER: ResourceRules(
        serves="spec",
        holds_data=True,
        held={"spec.volume.storageClass": "would not move existing volumes"},
        restarts=restarts.CLUSTER,
        carries={
            "spec.numberOfInstances": Carried("spec.highAvailability"),
            "spec.postgresql.version": Carried("spec.version"),
            "spec.postgresql.parameters": Carried("spec.serverParameters"),
            "spec.volume.size": Carried("spec.storageGB"),
            "spec.resources": Carried("spec.size"),
            "spec.users": Carried("spec.users"),
            "spec.databases": Carried("spec.databases"),
            "spec.usersWithInPlaceSecretRotation": Carried("spec.credentials.rotation"),
            "spec.usersIgnoringSecretRotation": Carried("spec.users"),
            "spec.connectionPooler": Carried("spec.pooler"),
            "spec.env": Carried("spec.backup"),
        },
        # A restore, and each new replica, copies all the data.
        takes=4 * HOUR,
    ),
    **sql_users.RESOURCES,
}


def build(given: Given) -> Built:
    stage, version_issues = upgrades.stage(given)
    # The operator would find no Secret, and generate its own password.
    too_soon = given.server is None and not (given.password and given.password.handover is Handover.GIVEN)
    if too_soon or not stage.version:
        return Built({}, version_issues)
    if not given.section.provider_sql:
        roles, role_issues = decide.roles(given)
        return Built({SERVER: _postgresql(given, stage, roles, given.logins)}, (*version_issues, *role_issues))
    roles, role_issues = decide.roles_beside_provider_sql(given)
    server = Built({SERVER: _postgresql(given, stage, roles, ())}, (*version_issues, *role_issues))
    return server | sql_users.build(given, pooler_login=kinds.POOLER_LOGIN if given.spec.pooler else "")


def _postgresql(given: Given, stage: upgrades.Stage, roles: decide.Roles, users: Sequence[UserLogin]) -> Manifest:
    spec, section = given.spec, given.section
    return {
        "apiVersion": POSTGRESQL.api_version,
        "kind": POSTGRESQL.kind,
        "metadata": {
            "name": given.names.object,
            "namespace": given.names.namespace,
            "annotations": {
                kinds.APPLICATION: f"{spec.database}/{spec.credentials.username}",
                kinds.HAS_SERVED: "true" if given.was_available else None,
                kinds.UPGRADING_FROM: stage.upgrading_from,
            },
        },
        "spec": {
            "teamId": section.team_id or given.names.namespace,
            "numberOfInstances": operators.instances(spec),
            "postgresql": {"version": stage.version, "parameters": spec.server_parameters or None},
            "volume": {"size": f"{spec.storage_gb}Gi", "storageClass": section.storage_class},
            "resources": operators.resources(given.size),
            "nodeAffinity": operators.node_affinity(section),
            # One of the operator's two ways to be configured exposes the primary by default.
            "enableMasterLoadBalancer": False,
            "enableReplicaLoadBalancer": False,
            "users": roles.flags,
            "databases": roles.owners,
            "usersWithInPlaceSecretRotation": [_wake_up_call(given, users)],
            # The operator's own rotation would overwrite our Secrets, including their usernames.
            "usersIgnoringSecretRotation": _exempt_from_rotation(given, users),
            "connectionPooler": _pooler(given),
            "env": spilo.environment(given, stage.archive) or None,
        },
    }


def _wake_up_call(given: Given, users: Sequence[UserLogin]) -> str:
    """Name a user that cannot exist. The operator does not watch Secrets, but reads them when this list changes."""
    passwords = [given.password, *(login.password for login in users)]
    return "password revision " + ".".join(each.revision for each in passwords if each)


def _exempt_from_rotation(given: Given, users: Sequence[UserLogin]) -> list[str] | None:
    """A database's owner is exempt anyway."""
    if users and given.installed.has(POSTGRESQL, "spec", "usersIgnoringSecretRotation", since="1.11"):
        return [login.username for login in users]
    return None


def _pooler(given: Given) -> dict[str, Any] | None:
    pooler = given.spec.pooler
    if pooler is None:
        return None
    instances = operators.pooler_instances(given.spec)
    return {"mode": pooler.mode, "numberOfInstances": instances, "maxDBConnections": pooler.max_connections}

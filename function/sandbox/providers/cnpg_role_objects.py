"""CloudNativePG's DatabaseRole, after the two databaserole_controller.go files: the operator's and the primary's.

Replica clusters and switchovers are not simulated.
"""

from function.sandbox.kube import Object, Ref
from function.sandbox.objects import dig, secret_ref
from function.sandbox.providers.cnpg_cluster import Controller, RunningCluster
from function.sandbox.providers.cnpg_roles import Credentials, RoleSynchronizer
from function.sandbox.providers.cnpg_webhook import is_reserved
from function.sandbox.sql import SqlError

_FINALIZER = "cnpg.io/deleteRole"


def reconcile(operator: Controller, obj: Object, cluster: RunningCluster | None, manager: Ref) -> None:
    """Apply each generation once, and each version of the Secret that the operator notices."""
    metadata, spec, status = obj["metadata"], obj["spec"], obj.get("status") or {}
    roles = cluster.roles if cluster else None
    inline = (dig(cluster.spec, "managed", "roles") if cluster else None) or ()
    is_inline = any(each["name"] == spec["name"] for each in inline)
    finalizers = [each for each in metadata.get("finalizers") or () if each != _FINALIZER]
    if metadata.get("deletionTimestamp"):
        drops = spec.get("databaseRoleReclaimPolicy") == "delete" and status.get("observedGeneration")
        if not (roles and drops and not is_inline) or _drop(operator, obj, roles):
            operator.kube.patch(Ref.to(obj), {"metadata": {"finalizers": finalizers}})
        return
    if roles is None:
        return
    if problem := _refusal(obj, manager, is_inline=is_inline):
        _fail(operator, obj, problem)
        return

    name = dig(spec, "passwordSecret", "name")
    secret = operator.kube.get(secret_ref(name, metadata["namespace"])) if name else None
    is_current = status.get("applied") and status.get("observedGeneration") == metadata["generation"]
    if is_current and not (secret and _is_noticed(secret, status)):
        return
    if _FINALIZER not in (metadata.get("finalizers") or ()):
        operator.kube.patch(Ref.to(obj), {"metadata": {"finalizers": [*finalizers, _FINALIZER]}})
    roles.refuse_changes = "password-refused" in operator.faults
    try:
        version = roles.apply_object(spec, {name: Credentials.of(secret)} if secret else {})
    except SqlError as error:
        _fail(operator, obj, str(error))
        return
    applied = {"applied": True, "observedGeneration": metadata["generation"]}
    operator.write_status(obj, applied | ({"secretResourceVersion": version} if version else {}))
    operator.say(f"DatabaseRole/{metadata['name']}: applied")


def _refusal(obj: Object, manager: Ref, *, is_inline: bool) -> str:
    name = obj["spec"]["name"]
    if is_inline:
        return "database role is already managed by the CNPG cluster"
    if obj["spec"].get("ensure") == "absent":
        return "ensure: absent is not supported for DatabaseRole"
    if manager != Ref.to(obj):
        return f'"{name}" is already managed by object "{manager.name}"'
    return f'role name "{name}" is reserved' if is_reserved(name) else ""


def _is_noticed(secret: Object, status: Object) -> bool:
    metadata = secret["metadata"]
    is_watched = "cnpg.io/reload" in (metadata.get("labels") or ())
    return is_watched and metadata["resourceVersion"] != status.get("secretResourceVersion")


def _drop(operator: Controller, obj: Object, roles: RoleSynchronizer) -> bool:
    try:
        roles.postgres.drop_role(obj["spec"]["name"])
    except SqlError as error:
        _fail(operator, obj, str(error))
        return False
    return True


def _fail(operator: Controller, obj: Object, problem: str) -> None:
    operator.refuse(obj, "message", problem, {**(obj.get("status") or {}), "applied": False})

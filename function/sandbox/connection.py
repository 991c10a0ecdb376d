"""The connection Secrets that Crossplane itself reads and, for v1-style XRs and claims, writes."""

from function.sandbox.cluster import Cluster
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import controller_reference, controller_uid, describe, dig, is_cluster_scoped, secret_ref
from function.sandbox.pipeline import ReconcileError

CONNECTION_TYPE = "connection.crossplane.io/v1alpha1"


def connection_secret_ref(obj: Object) -> Ref | None:
    """Return the Secret that `spec.writeConnectionSecretToRef` names, in a namespaced object's own namespace."""
    reference = dig(obj, "spec", "writeConnectionSecretToRef")
    if not (name := dig(reference, "name")):
        return None
    own, given = obj["metadata"].get("namespace", ""), str(reference.get("namespace", ""))
    is_stray = is_cluster_scoped(obj["apiVersion"]) and dig(obj, "spec", "forProvider") is not None
    return secret_ref(str(name), given if given and (is_stray or not own) else own)


def is_controllable(secret: Object, owner: Object) -> bool:
    """Whether Crossplane would write to this Secret: it is the owner's, or a connection Secret with no controller."""
    controller = controller_uid(secret)
    return bool(controller == owner["metadata"].get("uid") if controller else secret["type"] == CONNECTION_TYPE)


def write_connection_secret(cluster: Cluster, ref: Ref, owner: Object, data: dict[str, str], *, replace: bool) -> bool:
    """Write encoded data, keeping other keys unless told to replace them. Return whether it differed."""
    metadata = {"name": ref.name, "namespace": ref.namespace, "ownerReferences": [controller_reference(owner)]}
    current = cluster.peek(ref)
    if current is None:
        cluster.create(
            {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "type": CONNECTION_TYPE, "data": data}
        )
        return True
    if not is_controllable(current, owner):
        raise ReconcileError(f"refusing to modify {describe(ref)}, which is not controlled by this {owner['kind']}")
    if current.get("data", {}) == data:
        return False
    dropped = dict.fromkeys(current.get("data", {})) if replace else {}
    cluster.patch(ref, {"metadata": metadata, "data": {**dropped, **data}})
    return True

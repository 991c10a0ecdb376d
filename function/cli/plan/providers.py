"""Imitates providers and operators that apply every change at once, so that a rehearsal can go on to the next step.

It only marks resources as up to date. The back ends' own tables say which changes restart a server.
"""

from collections.abc import Callable
from typing import Any

from function.backend_api.manifests import is_released
from function.backends.cloudnative_pg.kinds import CLUSTER, DATABASE, major_of
from function.backends.zalando.kinds import POSTGRESQL, UPGRADE_SUCCEEDED, UPGRADING_FROM
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import dig, is_paused, merge_patch, secret_bytes, secret_ref

Find = Callable[[Ref], Object | None]

_WELL = [{"type": "Ready", "status": "True", "reason": "Available"}, {"type": "Synced", "status": "True"}]
_FINALIZER = "finalizer.managedresource.crossplane.io"
_CREATED = ("crossplane.io/external-create-pending", "crossplane.io/external-create-succeeded")
_ECHOES = ("password", "attribute.password", "attribute.master_password", "attribute.administrator_password")


def finished(obj: Object, before: Object | None, find: Find, time: str) -> Object:
    """Return the resource as it looks once its spec is applied. `before` is the resource before its last change."""
    kind = obj["apiVersion"], obj["kind"]
    if is_paused(obj) or is_released(obj):
        return obj
    if kind == CLUSTER:
        patch: Object = {"status": _cluster_status(obj, find, time)}
    elif kind == DATABASE:
        patch = {"status": {"applied": True, "message": None, "observedGeneration": dig(obj, "metadata", "generation")}}
    elif kind == POSTGRESQL:
        upgraded = {UPGRADE_SUCCEEDED: time} if dig(obj, "metadata", "annotations", UPGRADING_FROM) else {}
        patch = {"metadata": {"annotations": upgraded}, "status": {"PostgresClusterStatus": "Running"}}
    elif dig(obj, "spec", "managementPolicies") or dig(obj, "spec", "forProvider"):
        patch = _managed(obj, before, time)
    else:
        patch = {"status": {"conditions": _WELL, "instances": dig(obj, "spec", "instances")}}
    result: Object = merge_patch(obj, patch)
    return result


def echo(obj: Object, find: Find) -> dict[str, bytes]:
    """Return the connection details in which a provider reports the password that it was given."""
    for name, reference in (dig(obj, "spec", "forProvider") or {}).items():
        if name.lower().endswith("passwordsecretref") and isinstance(reference, dict):
            namespace = reference.get("namespace") or obj["metadata"].get("namespace", "")
            if password := secret_bytes(find(secret_ref(reference.get("name", ""), namespace))).get("password"):
                return dict.fromkeys(_ECHOES, password)
    return {}


def _managed(obj: Object, before: Object | None, time: str) -> Object:
    asked, shown = dig(obj, "spec", "forProvider") or {}, dig(obj, "status", "atProvider") or {}
    patch: Object = {"metadata": {"finalizers": [_FINALIZER]}}
    if not dig(obj, "metadata", "finalizers"):
        patch["metadata"]["annotations"] = dict.fromkeys(_CREATED, time)
        shown = {"id": obj["metadata"]["name"], **(dig(obj, "spec", "initProvider") or {})}
    has = merge_patch(shown, _withdrawn(dig(before, "spec", "forProvider"), asked))
    version = asked.get("engineVersion")
    if version and not f"{shown.get('engineVersionActual')}.".startswith(f"{version}."):
        has["engineVersionActual"] = version
    if obj["kind"].endswith("Snapshot"):
        has["status"] = "available"
    gone = dict.fromkeys(shown.keys() - has.keys())
    return patch | {"status": {"conditions": _WELL, "atProvider": merge_patch(has, asked) | gone}}


def _withdrawn(old: Any, new: Any) -> Object:
    """Return a patch that clears the lists and blocks that are no longer sent. The cloud keeps single values."""
    patch: Object = {}
    for name, value in old.items() if isinstance(old, dict) else ():
        if isinstance(value, list) and dig(new, name) is None:
            patch[name] = []
        elif isinstance(value, dict) and name == "highAvailability" and dig(new, name) is None:
            patch[name] = None
        elif inner := _withdrawn(value, dig(new, name)):
            patch[name] = inner
    return patch


def _cluster_status(cluster: Object, find: Find, time: str) -> Object:
    spec, passwords = cluster["spec"], {}
    for role in dig(spec, "managed", "roles") or ():
        name = dig(role, "passwordSecret", "name")
        if secret := name and find(secret_ref(name, cluster["metadata"].get("namespace", ""))):
            passwords[role.get("name")] = {"resourceVersion": secret["metadata"].get("resourceVersion")}
    return {
        "phase": "Cluster in healthy state",
        "conditions": [{"type": "LastBackupSucceeded", "status": "True", "lastTransitionTime": time}],
        "readyInstances": spec.get("instances"),
        "image": spec.get("imageName"),
        "pgDataImageInfo": {"majorVersion": major_of(spec.get("imageName", "")) or None},
        "managedRolesStatus": {"passwordStatus": passwords, "byStatus": None, "cannotReconcile": None},
    }

"""What all of Crossplane's managed resources have in common, in both scopes."""

from typing import Any

from function.api.settings import Size
from function.core.blueprint import Blueprint, Handover, PasswordSecret
from function.core.login import REVISION
from function.core.observed import Observed
from function.core.plan import Manifest
from function.core.stock import Kind

EXTERNAL_NAME = "crossplane.io/external-name"
PAUSED = "crossplane.io/paused"

_FINALIZER = "finalizer.managedresource.crossplane.io"
_FAILURES = ("Synced", "LastAsyncOperation")


def resource(
    blueprint: Blueprint[Any],
    kind: Kind,
    name: str,
    for_provider: dict[str, Any],
    *,
    external_name: str | None = None,
    policies: list[str] | None = None,
    password: PasswordSecret | None = None,
    connection_secret: str | None = None,
) -> Manifest:
    """Build a managed resource. One that reads a password waits for it, and is woken when it changes."""
    annotations = {EXTERNAL_NAME: external_name} if external_name else {}
    policies = policies or management_policies(blueprint)
    if password:
        annotations[REVISION] = password.revision
        if password.handover is Handover.NOT_STORED:
            annotations[PAUSED] = "true"
        elif password.handover is Handover.LOST:
            # A pause would do too, but would also block deletion.
            policies = [policy for policy in policies if policy != "Update"]
    namespace = blueprint.names.namespace
    config = blueprint.settings.provider_config_ref
    spec = {
        "forProvider": for_provider,
        "managementPolicies": policies,
        "providerConfigRef": {"name": config.name, "kind": None if blueprint.legacy else config.kind},
    }
    if connection_secret:
        spec["writeConnectionSecretToRef"] = secret_reference(blueprint, connection_secret)
    return {
        "apiVersion": kind.api_version,
        "kind": kind.kind,
        "metadata": {"name": name, "namespace": None if blueprint.legacy else namespace, "annotations": annotations},
        "spec": spec,
    }


def management_policies(blueprint: Blueprint[Any], *, late_initialize: bool = False, delete: bool = True) -> list[str]:
    """Late initialisation pins what the cloud owns, so it is only for kinds whose external name the cloud assigns."""
    policies = ["Observe", "Create", "Update"]
    if delete and blueprint.spec.deletion_policy != "Orphan":
        policies.append("Delete")
    return [*policies, "LateInitialize"] if late_initialize else policies


def secret_reference(blueprint: Blueprint[Any], name: str) -> dict[str, Any]:
    return {"name": name, "namespace": blueprint.names.namespace if blueprint.legacy else None}


def password_reference(blueprint: Blueprint[Any], password: PasswordSecret | None) -> dict[str, Any] | None:
    if password is None or password.handover is Handover.WITHHELD:
        return None
    return secret_reference(blueprint, password.name) | {"key": "password"}


def class_only(size: Size, example: str) -> str | None:
    """Check a row of the size table for a cloud that sells sizes by class."""
    if size.model_dump(exclude_none=True).keys() != {"instanceClass"}:
        return f"must have instanceClass and nothing else, such as instanceClass: {example}"
    return None


def health(managed: Observed) -> tuple[bool, str, str]:
    """Return whether the resource is Ready, the reason that it gives, and the provider's error."""
    ready, reason, error = False, "", ""
    for condition in managed.each("status", "conditions"):
        type_, status = condition.text("type"), condition.text("status")
        if type_ == "Ready":
            ready, reason = status == "True", condition.text("reason")
        elif status == "False" and type_ in _FAILURES and condition.text("reason") != "ReconcilePaused":
            error = error or condition.text("message") or condition.text("reason")
    return ready, reason, error


def found_existing(managed: Observed) -> bool:
    """Whether the provider manages the resource without ever having set out to create it."""
    if managed.annotation("crossplane.io/external-create-pending"):
        return False
    finalizers = managed.metadata.get("finalizers")
    return isinstance(finalizers, list) and _FINALIZER in finalizers

"""What all of Crossplane's managed resources have in common, in both scopes."""

from typing import Any

from function.api.settings import Size
from function.backend_api.build import BuildInput, Handover, PasswordSecret
from function.backend_api.manifests import allows
from function.backend_api.names import CREATE_PENDING, PASSWORD_REVISION, PAUSED
from function.backend_api.objects import Fields, Kind, Manifest, Observed
from function.backend_api.observation import Health

EXTERNAL_NAME = "crossplane.io/external-name"

_FINALIZER = "finalizer.managedresource.crossplane.io"
_FAILURES = ("Synced", "LastAsyncOperation")
_NOT_FOUND = "external resource does not exist"


def resource(
    given: BuildInput[Any],
    kind: Kind,
    name: str,
    for_provider: dict[str, Any],
    *,
    external_name: str | None = None,
    policies: list[str] | None = None,
    password: PasswordSecret | None = None,
    connection_secret: str | None = None,
) -> Manifest:
    """Build a managed resource.

    One that reads a password is paused until the password is stored, and is reconciled whenever it changes.
    """
    annotations = {EXTERNAL_NAME: external_name} if external_name else {}
    policies = policies or management_policies(given)
    if password:
        annotations[PASSWORD_REVISION] = password.revision
        if password.handover is Handover.NOT_STORED:
            annotations[PAUSED] = "true"
        elif password.handover is Handover.LOST:
            # Pausing would also stop updates, but it would block deletion too.
            policies = [policy for policy in policies if policy != "Update"]
    namespace = given.names.namespace
    config = given.settings.provider_config_ref
    spec = {
        "forProvider": for_provider,
        "managementPolicies": policies,
        "providerConfigRef": {"name": config.name, "kind": None if given.legacy else config.kind},
    }
    if connection_secret:
        spec["writeConnectionSecretToRef"] = secret_reference(given, connection_secret)
    return {
        "apiVersion": kind.api_version,
        "kind": kind.kind,
        "metadata": {"name": name, "namespace": None if given.legacy else namespace, "annotations": annotations},
        "spec": spec,
    }


def management_policies(given: BuildInput[Any], *, late_initialize: bool = False, delete: bool = True) -> list[str]:
    """LateInitialize pins values that the cloud manages, so use it only where the cloud assigns the external name."""
    policies = ["Observe", "Create", "Update"]
    if delete and given.spec.deletion_policy != "Orphan":
        policies.append("Delete")
    return [*policies, "LateInitialize"] if late_initialize else policies


def secret_reference(given: BuildInput[Any], name: str) -> dict[str, Any]:
    return {"name": name, "namespace": given.names.namespace if given.legacy else None}


def password_reference(given: BuildInput[Any], password: PasswordSecret | None) -> dict[str, Any] | None:
    if password is None or password.handover is Handover.WITHHELD:
        return None
    return secret_reference(given, password.name) | {"key": "password"}


def class_only(size: Size, example: str) -> str | None:
    """Check a row of Settings.sizes for a cloud that uses instance classes."""
    if size.model_dump(exclude_none=True).keys() != {"instanceClass"}:
        return f"must have instanceClass and nothing else, such as instanceClass: {example}"
    return None


def health(managed: Observed) -> Health:
    """Return whether the resource is Ready, the reason that it gives, and the provider's error."""
    ready = managed.condition("Ready")
    status, error = ready.text("status"), ""
    for type_ in _FAILURES:
        failure = managed.condition(type_)
        if not error and failure.text("status") == "False" and failure.text("reason") != "ReconcilePaused":
            error = failure.text("message") or failure.text("reason")
    if not status and managed.text("kind") == "ProviderConfig":
        return Health(ready=True)
    if error.endswith(_NOT_FOUND):
        return Health(ready=False, error=error)  # Ready and the status stay as they were when it was last found.
    return Health(status == "True", ready.text("reason"), error)


def is_not_found(managed: Observed) -> bool:
    """Whether the provider has looked for the resource in vain. It says so only if the one policy is Observe."""
    return health(managed).error.endswith(_NOT_FOUND)


def enforced(managed: Observed) -> Fields | None:
    """Return `spec.forProvider` if the provider undoes differences from it.

    To keep a value as it is, take it from here rather than from the status. The provider starts to undo a difference
    as it reports it, so copying that report would swap the two values forever.
    """
    if not allows(managed.get("spec", "managementPolicies"), "Update") or health(managed).error:
        return None
    return managed.at("spec", "forProvider")


def found_existing(managed: Observed) -> bool:
    """Whether the provider manages the resource without ever having tried to create it."""
    return not managed.annotation(CREATE_PENDING) and _is_managed(managed)


def was_never_made(managed: Observed) -> bool:
    """Whether the provider reports that it has not yet tried to create the resource, or that creation failed."""
    if managed.text("status", "atProvider", "id") or managed.condition("Synced").text("status") != "False":
        return False
    untouched = not (managed.annotation(CREATE_PENDING) or _is_managed(managed))
    return not health(managed).ready and (untouched or failed_to_create(managed))


def failed_to_create(managed: Observed) -> bool:
    return "create failed" in health(managed).error


def _is_managed(managed: Observed) -> bool:
    finalizers = managed.metadata.get("finalizers")
    return isinstance(finalizers, list) and _FINALIZER in finalizers

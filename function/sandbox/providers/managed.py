"""The loop that every Crossplane provider shares: crossplane-runtime's managed reconciler, for both scopes."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

from function.sandbox.kube import Kube, Object, Ref
from function.sandbox.objects import clone, controller_reference, controller_uid, dig, encode_data, timestamp
from function.sandbox.providers import references
from function.sandbox.providers.base import Provider
from function.sandbox.providers.resource import EXTERNAL_NAME, Client, Details, ProviderError, Reference, Resource
from function.sandbox.sql import SqlServers

FINALIZER = "finalizer.managedresource.crossplane.io"
CREATE_PENDING = "crossplane.io/external-create-pending"
CREATE_SUCCEEDED = "crossplane.io/external-create-succeeded"
CREATE_FAILED = "crossplane.io/external-create-failed"
CONNECTION_SECRET_TYPE = "connection.crossplane.io/v1alpha1"
SUPPORTED_POLICIES = frozenset(
    frozenset(actions.split())
    for actions in (
        "*",
        "Observe",
        "Observe Create",
        "Observe Create Delete",
        "Observe Create Delete LateInitialize",
        "Observe Create LateInitialize",
        "Observe Create Update",
        "Observe Create Update Delete",
        "Observe Create Update Delete LateInitialize",
        "Observe Create Update LateInitialize",
        "Observe Delete",
        "Observe LateInitialize",
        "Observe Update",
        "Observe Update LateInitialize",
    )
)

T = TypeVar("T")


class ManagedProvider(Provider):
    """Reconciles each kind in `clients`, which a subclass fills. A step reconciles an object at most once."""

    reports_generation: ClassVar[bool] = True
    """Whether its crossplane-runtime is new enough to write `observedGeneration`, and the times of creation."""

    can_be_paused: ClassVar[bool] = True
    """Whether its crossplane-runtime is new enough to know the pause annotation."""

    def __init__(self, kube: Kube, servers: SqlServers) -> None:
        super().__init__(kube, servers)
        self.clients: dict[tuple[str, str], Client] = {}
        """Each API version and kind's client, in the order in which a step visits them."""
        self.unresolved: dict[Ref, Reference] = {}
        """The reference that each waiting object found nothing for."""
        self._seen: dict[Ref, tuple[object, ...]] = {}
        self._requeued: set[Ref] = set()
        self._errors: dict[Ref, str] = {}
        self._said: list[str] = []

    def step(self, *, poll: bool = False) -> list[str]:
        self.advance()
        present, visited = set(), set()
        for (api_version, kind), client in self.clients.items():
            for obj in self.kube.peek_all(api_version, kind):
                # A real API server lists one object under each served version.
                ref = Ref.to(obj)
                if (identity := (kind, ref.namespace, ref.name, obj["metadata"].get("uid", ref))) in visited:
                    continue
                visited.add(identity)
                present.add(ref)
                watched = _watched(obj)
                if poll or ref in self._requeued or ref in self._errors or self._seen.get(ref) != watched:
                    self._visit(client, Resource(self.kube, clone(obj)))
                    self._seen[ref] = watched
        for ref in self._seen.keys() - present:
            self._forget(ref)
        said, self._said = self._said, []
        return said

    def plays(self, api_version: str, kind: str) -> bool:
        return (api_version, kind) in self.clients

    def busy(self) -> bool:
        return bool(self._requeued)

    def restart(self) -> None:
        self._requeued.update(self._seen)

    def advance(self) -> None:
        """Let a moment pass outside Kubernetes, before a step's reconciles."""

    def say(self, line: str) -> None:
        """Add a line to what the step returns."""
        self._said.append(line)

    def wake(self, ref: Ref) -> None:
        """Reconcile the object as soon as possible."""
        if ref in self._seen:
            self._requeued.add(ref)

    def _forget(self, ref: Ref) -> None:
        del self._seen[ref]
        self._requeued.discard(ref)
        self._errors.pop(ref, None)

    def _visit(self, client: Client, resource: Resource) -> None:
        ref, before = resource.ref, resource.obj.get("status") or {}
        self._requeued.discard(ref)
        self.unresolved.pop(ref, None)
        last_error = self._errors.pop(ref, None)
        paused = resource.annotations.get("crossplane.io/paused") == "true" or not resource.policies
        if paused and self.can_be_paused:
            message = "Reconciliation (including deletion) is paused via the pause annotation or the management policy"
            self._mark(resource, "Synced", False, "ReconcilePaused", message)
        else:
            try:
                self._reconcile(client, resource)
            except ProviderError as error:
                self._errors[ref] = str(error)
                self._mark(resource, "Synced", False, "ReconcileError", str(error))
                if str(error) != last_error:
                    self.say(f"{resource}: {error}")
            else:
                if resource.deleting and not resource.requeue:
                    return
                self._mark(resource, "Synced", True, "ReconcileSuccess")
        if resource.requeue:
            self._requeued.add(ref)
        if resource.status != before:
            self.kube.set_status(ref, resource.status)

    def _mark(self, resource: Resource, kind: str, holds: bool, reason: str, message: str = "") -> None:
        generation = resource.obj["metadata"].get("generation", 0) if self.reports_generation else 0
        resource.set_condition(kind, holds, reason, message, generation)

    def _reconcile(self, client: Client, resource: Resource) -> None:
        if resource.policies not in SUPPORTED_POLICIES:
            listed = " ".join(sorted(resource.policies))
            raise ProviderError(f"`spec.managementPolicies` is set to a value([{listed}]) which is not supported")
        if resource.deleting:
            self._finalize(client, resource)
            return

        if not resource.external_name and not client.assigns_name:
            resource.patch({"metadata": {"annotations": {EXTERNAL_NAME: resource.ref.name}}})
        for reference in client.references:
            try:
                references.resolve(resource, reference, self._api_versions_of(reference.kind, resource.ref))
            except references.NoTargetError:
                self.unresolved[resource.ref] = reference
                raise

        observation = _call("observe", client.observe, resource)
        if not observation.exists and resource.policies == {"Observe"}:
            raise ProviderError("observe failed: external resource does not exist")
        self._publish(resource, observation.details)
        finalizers = resource.metadata.get("finalizers") or []
        if FINALIZER not in finalizers:
            resource.patch({"metadata": {"finalizers": [*finalizers, FINALIZER]}})

        if not observation.exists and resource.may("Create"):
            self._mark(resource, "Ready", False, "Creating")
            self._publish(resource, self._create(client, resource))
            resource.requeue = True
            return
        if observation.late_initialized and resource.may("LateInitialize"):
            self._late_initialize(resource, observation.late_initialized)
        if not (observation.exists and observation.up_to_date) and resource.may("Update"):
            self._publish(resource, _call("update", client.update, resource))

    def _create(self, client: Client, resource: Resource) -> Details:
        """Note the attempt and its outcome. Retries of a refused one are not noted, so that a simulation can settle."""
        noted = resource.annotations
        retry = CREATE_FAILED in noted and noted[CREATE_FAILED] >= noted.get(CREATE_PENDING, "")
        try:
            details = _call("create", client.create, resource)
        except ProviderError:
            if not retry:
                # The reconciler sees the first background attempt as a success. Only the next attempt returns its
                # error.
                self._note_creation(resource, CREATE_FAILED, *[CREATE_SUCCEEDED] * client.creates_in_background)
            raise
        self._note_creation(resource, CREATE_SUCCEEDED)
        return details

    def _note_creation(self, resource: Resource, *outcomes: str) -> None:
        if self.reports_generation:
            times = dict.fromkeys((CREATE_PENDING, *outcomes), timestamp(self.kube.now()))
            resource.patch({"metadata": {"annotations": times}})

    def _late_initialize(self, resource: Resource, patch: Object) -> None:
        """Save the spec. The server's answer replaces the working copy, so the status waits for another reconcile."""
        before = _watched(resource.obj)
        resource.patch(patch)
        if _watched(resource.obj) != before:
            resource.status = dict(resource.obj.get("status") or {})
            resource.requeue = True

    def _finalize(self, client: Client, resource: Resource) -> None:
        if resource.may("Delete") and _call("observe", client.observe, resource).exists:
            self._mark(resource, "Ready", False, "Deleting")
            _call("delete", client.delete, resource)
            resource.requeue = True
            return
        resource.requeue = False
        finalizers = resource.metadata.get("finalizers") or []
        if FINALIZER in finalizers:
            resource.patch({"metadata": {"finalizers": [each for each in finalizers if each != FINALIZER]}})
            self.say(f"{resource}: {'deleted' if resource.may('Delete') else 'orphaned'}")

    def _publish(self, resource: Resource, details: Details) -> None:
        """Merge the details into the connection Secret, which is created even when there are none."""
        selector = resource.spec.get("writeConnectionSecretToRef")
        if not selector:
            return
        ref, uid = resource.secret_ref(selector), resource.metadata["uid"]
        data = encode_data(details)
        owners = {"ownerReferences": [controller_reference(resource.obj)]}

        secret = self.kube.peek(ref)
        if secret is None:
            changed = data
            metadata = {"name": ref.name, "namespace": ref.namespace, **owners}
            self.kube.create(
                {
                    "apiVersion": "v1",
                    "kind": "Secret",
                    "metadata": metadata,
                    "type": CONNECTION_SECRET_TYPE,
                    "data": data,
                }
            )
        else:
            _check_controllable(secret, uid)
            changed = {key: value for key, value in data.items() if (dig(secret, "data") or {}).get(key) != value}
            # The real provider writes whenever these details are not the whole Secret, which also restores its owner.
            if changed or (controller_uid(secret) is None and data != (secret.get("data") or {})):
                self.kube.patch(ref, {"metadata": owners, "data": changed})
        if changed:
            self.say(f"{resource}: published {', '.join(sorted(changed))}")

    def _api_versions_of(self, kind: str, referrer: Ref) -> list[str]:
        """Find a referenced kind in the referrer's scope, preferring its own API group."""
        group = referrer.api_version.partition("/")[0]
        in_scope = [
            version for version, each in self.clients if each == kind and (".m." in version) == (".m." in group)
        ]
        return [version for version in in_scope if version.startswith(f"{group}/")] or in_scope


def _watched(obj: Object) -> tuple[object, ...]:
    """Return what wakes the controller when it changes. Status and Secrets never do."""
    metadata = obj["metadata"]
    return obj.get("spec"), *(metadata.get(key) for key in ("uid", "labels", "annotations", "deletionTimestamp"))


def _call(action: str, method: Callable[[Resource], T], resource: Resource) -> T:
    try:
        return method(resource)
    except ProviderError as error:
        raise ProviderError(f"{action} failed: {error}") from error


def _check_controllable(secret: Object, uid: str) -> None:
    controller, kind = controller_uid(secret), secret.get("type", "Opaque")
    if controller is None and kind != CONNECTION_SECRET_TYPE:
        problem = f'refusing to modify uncontrolled secret of type "{kind}"'
    elif controller not in (None, uid):
        problem = f'existing secret is not controlled by UID "{uid}"'
    else:
        return
    raise ProviderError(f"cannot create or update connection secret: {problem}")

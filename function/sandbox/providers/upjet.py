"""Upjet, which runs Terraform resources as Crossplane providers.

Changes run in the background. The cloud never returns a password, so the published one comes from the Terraform state
in the provider's memory. Without that state, the provider assumes that the spec is already applied.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from function.sandbox.composed import KEY_ANNOTATION
from function.sandbox.kube import Kube, Object
from function.sandbox.objects import controller_reference, dig, encode_data
from function.sandbox.providers import api_versions
from function.sandbox.providers.base import NOT_SIMULATED
from function.sandbox.providers.cloud import CloudProvider, Fields, Record, Refusal, Update, require
from function.sandbox.providers.fields import flatten, has_block, nest, same, within
from function.sandbox.providers.resource import EXTERNAL_NAME, Client, Details, Observation, ProviderError, Resource
from function.sandbox.sql import SqlServers

SLOW_STEPS = 5
_VERSION_FIELDS = frozenset({"engineVersion", "version", "databaseVersion"})
_SETTING_KINDS = ("Configuration", "ParameterGroup", "Rule")
SHARED_FAULTS = {
    "slow-password": "A new password reaches the server several steps late",
    "slow-echo": "The provider reports a new password several steps after the server accepted it",
    "password-refused": "The cloud refuses every update that changes a password",
    "update-refused": "The cloud refuses every update that changes more than a password",
    "upgrade-refused": "The cloud refuses every update that changes a server's version",
    "update-times-out": "An update is applied, but the provider gives up waiting for it, and reports a failure",
    "part-refused": "Once a server is available, the cloud refuses to create its parameters and firewall rules",
    "update-stuck": "The cloud accepts an update to a server or login, but never applies or finishes it",
    "restart-mid-change": "The provider restarts before it sends a new password, and then reports that password as set",
    "restart-mid-create": "The provider restarts while a server is being created",
    "create-refused": "The cloud refuses to create a server",
    "replica-broken": "No replica can be created",
    "storage-autoscaled": "The cloud grows the disk, if autoscaling is on",
    "failover": "A highly available server moves to its standby",
    "server-recreated": "Someone deletes the server, and the provider creates an empty one of the same name",
}


@dataclass
class _Tracker:
    """What the provider remembers of one resource."""

    record: Record | None = None
    state: Fields = field(default_factory=dict, repr=False)
    """The values that only Terraform knows: passwords, and settings that the cloud does not return."""
    wanted: Fields = field(default_factory=dict, repr=False)
    changes: Fields = field(default_factory=dict, repr=False)
    running: bool = False
    deleted: bool = False
    last_refused: Update | Refusal | None = None
    ending: str | None = None
    """How an update has ended, until that is reported: its error, or empty for success."""


class Login(NamedTuple):
    """Where a kind reads its password from, and the connection details that publish it."""

    secret_ref: str
    echoes: tuple[str, ...]


class UpjetProvider(CloudProvider):
    def __init__(self, kube: Kube, servers: SqlServers) -> None:
        super().__init__(kube, servers)
        self.trackers: dict[str, _Tracker] = {}

    def install(self, *clients: "Terraformed[Any]") -> None:
        """Serve each kind in both scopes, and the cluster-scoped one at every version up to its latest."""
        for client in clients:
            self.clients[f"{client.group}.m.upbound.io/v1beta1", client.kind] = client
            for version in api_versions.up_to(client.cluster_version):
                self.clients[f"{client.group}.upbound.io/{version}", client.kind] = client

    def restart(self) -> None:
        super().restart()
        self.trackers.clear()
        self.say("the provider restarted")


Cloud = TypeVar("Cloud", bound=UpjetProvider)


class Terraformed(Client, Generic[Cloud]):
    """One Terraform resource. A subclass gives its schema as data, and the cloud's side of each call."""

    creates_in_background = True
    group: ClassVar[str]
    kind: ClassVar[str]
    cluster_version: ClassVar[str] = "v1beta1"
    is_server: ClassVar[bool] = False
    steps: ClassVar[int] = 1
    """How long creating and deleting take."""
    login: ClassVar[Login | None] = None
    """The password appears among the fields as `password`."""
    defaults: ClassVar[Fields] = {}
    """The schema's defaults. One inside a block counts only where the block is given."""
    computed: ClassVar[frozenset[str]] = frozenset()
    """Fields that the cloud may choose. Leaving any other field out asks for it to be cleared."""
    local: ClassVar[frozenset[str]] = frozenset()
    """Fields that the cloud does not return."""
    force_new: ClassVar[frozenset[str]] = frozenset()
    never_late_initialized: ClassVar[frozenset[str]] = frozenset()
    referred: ClassVar[Fields] = {}
    """For a field inside a block: the value assumed for a reference to a kind that is not simulated."""

    def __init__(self, cloud: Cloud) -> None:
        self.cloud = cloud

    @abstractmethod
    def find(self, name: str, wanted: Fields) -> Record | None: ...

    @abstractmethod
    def build(self, name: str, wanted: Fields) -> Record:
        """Check a request to create, and add the record."""

    @abstractmethod
    def outputs(self, record: Record, wanted: Fields) -> Fields:
        """Return what `atProvider` shows besides the record's fields."""

    def details(self, record: Record, shown: Fields) -> dict[str, str]:
        """Return the connection details other than the password."""
        return {}

    def external_name(self, record: Record) -> str:
        return record.name

    def on_available(self, record: Record) -> None:
        if record.storage:
            record.storage.open()

    def finish_create(self, record: Record, wanted: Fields) -> None:
        """Make the calls with which Terraform closes a create. A restart skips them."""

    def refresh(self, record: Record, state: Fields) -> None:
        """Change the values that only Terraform knows, as reading the resource does."""

    def tolerates(self, record: Record, path: str, wanted: Fields) -> bool:
        """Whether a difference is suppressed."""
        return False

    def replaces(self, record: Record, path: str, wanted: Fields) -> bool:
        """Whether a difference needs the resource replaced (Terraform's ForceNew)."""
        return within(path, self.force_new)

    def check_plan(self, record: Record, wanted: Fields) -> None:
        """Refuse what Terraform's comparison refuses. That fails the observation, and leaves the status as it was."""

    def requests(self, changes: Fields, wanted: Fields) -> list[Fields]:
        """Split an update into the requests that Terraform makes in turn. Those before a rejected one stay applied."""
        return [changes]

    def check_update(self, record: Record, changes: Fields, wanted: Fields) -> None:
        """Refuse what the cloud or Terraform refuses."""

    def apply(self, record: Record, changes: Fields, wanted: Fields) -> None:
        record.fields |= self.remote(changes)

    def restarted_by(self, record: Record, before: Fields) -> Iterable[str]:
        """Name the fields that took the server down when they changed from `before`."""
        return ()

    def check_delete(self, record: Record, wanted: Fields) -> None:
        """Refuse what the cloud or Terraform refuses."""

    def final_snapshot(self, record: Record, wanted: Fields) -> str:
        """Return the name of the snapshot that deleting takes, if it takes one."""
        return ""

    def promote(self, replica: Record) -> None:
        """Make a replica a server of its own."""

    def destroy(self, record: Record, wanted: Fields) -> None:
        for replica in self.cloud.replicas(record):
            if replica.state == "deleting":
                self.cloud.destroy(replica)
            else:
                self.promote(replica)
        if snapshot := self.final_snapshot(record, wanted):
            self.cloud.take_snapshot(record, snapshot)
        self.cloud.destroy(record, snapshot)

    def shows_address(self, record: Record) -> bool:
        return record.state != "creating" and not record.notes.get("address_hidden")

    def remote(self, fields: Fields) -> Fields:
        """Return the fields that the cloud keeps."""
        return {path: value for path, value in fields.items() if not self._is_local(path)}

    def observe(self, resource: Resource) -> Observation:
        uid = resource.metadata["uid"]
        tracker = self.cloud.trackers.get(uid) or _Tracker()
        if tracker.running:
            return Observation(exists=True)
        if tracker.deleted:
            del self.cloud.trackers[uid]
            return Observation(exists=False)
        if tracker.ending is not None:
            _report_ending(resource, "update", tracker.ending)
            tracker.ending = None
        wanted = self._wanted(resource)
        held = tracker.state.get("password")
        if held and wanted.get("password") not in (held, "", None) and self.cloud.strikes("restart-mid-change", uid):
            self.cloud.restart()
            tracker = _Tracker()
        self.cloud.trackers[uid] = tracker
        tracker.wanted = wanted

        if tracker.record is None or tracker.record.state == "gone":
            tracker.record = self.find(resource.external_name, wanted) if resource.external_name else None
            known = flatten(api_versions.as_objects(resource.at_provider)) or wanted
            tracker.state = self._local(known | ({"password": wanted["password"]} if "password" in wanted else {}))
        record = tracker.record
        if record is None:
            if resource.deleting:
                del self.cloud.trackers[uid]
            return Observation(exists=False)

        if not _is_source_of_a_restore(resource):
            record.manager = resource.ref
        self.refresh(record, tracker.state)
        if resource.policies != {"Observe"}:
            self.check_plan(record, wanted)
        shown = record.fields | tracker.state | self.outputs(record, wanted)
        password = shown.pop("password", None)
        details = self.details(record, shown)
        if self.login and password is not None:
            details |= dict.fromkeys(self.login.echoes, str(password))
        resource.at_provider = self._as_served(resource, nest(shown))
        resource.set_condition("Ready", True, "Available")
        tracker.changes = self._changes(resource, record, tracker) if resource.may("Update") else {}
        if not tracker.changes and not resource.deleting:
            tracker.last_refused = None
            _report_ending(resource, "update", "")
        return Observation(True, not tracker.changes, details, self._late_initialization(resource, record, tracker))

    def create(self, resource: Resource) -> Details:
        cloud, tracker = self.cloud, self._tracker(resource)
        wanted = tracker.wanted
        with _reported(resource, "create"):
            require(not (self.is_server and "create-refused" in cloud.faults), "the quota of servers is used up")
            require(not self._is_refused_part(), "the cloud's policy does not allow this setting")
            record = self.build(resource.external_name, wanted)
        record.manager = resource.ref
        cloud.say(f"{resource}: creating")

        def become_available() -> None:
            if record.state == "creating":
                self._settle(record)
                self.on_available(record)
                if self.is_server and cloud.faults & {"address-late", "port-empty"}:
                    self._hide_address(record)

        def finish() -> None:
            tracker.record, tracker.state = record, self._local(wanted)
            if record.state != "gone":
                self.finish_create(record, wanted)
            cloud.say(f"{resource}: created")

        cloud.later(self.steps, become_available)
        self._wait(resource, self.steps, finish)
        if self.is_server and cloud.strikes("restart-mid-create", resource.ref):
            cloud.later(1, cloud.restart)
        return {}

    def update(self, resource: Resource) -> Details:
        cloud, tracker = self.cloud, self._tracker(resource)
        record, changes, wanted = tracker.record, tracker.changes, tracker.wanted
        with _reported(resource, "update"):
            if record is None:
                # Terraform compares the spec with an empty state. The real provider names any one immutable field.
                path = min((each for each in wanted if within(each, self.force_new)), default=EXTERNAL_NAME)
                raise _needs_replacement(path, "", wanted.get(path, resource.external_name))
            self._refuse_replacement(resource, record, tracker)
            if record.state != "available":
                return {}
            self._send(resource, record, tracker)

        def apply() -> None:
            if record.state == "modifying":
                self._settle(record)
                self._take_effect(record, changes, wanted)
                if changes.get("password"):
                    cloud.say(f"{resource}: the server accepted a new password")

        def finish() -> None:
            if cloud.strikes("update-times-out", resource.ref):
                # Terraform keeps its new state only on success, so the provider still publishes the old password.
                tracker.ending = "timeout while waiting for the change to finish"
                return
            tracker.ending = ""
            tracker.state = tracker.state | self._local(changes)
            if "password" in changes:
                tracker.state["password"] = changes["password"] or ""

        slowed = cloud.faults if "password" in changes else set()
        delay = 1 + SLOW_STEPS * ("slow-password" in slowed)
        held_by = "update-stuck" if self.is_server or self.login else ""
        record.state = "modifying"
        cloud.later(delay, apply, held_by=held_by)
        self._wait(resource, delay + 1 + SLOW_STEPS * ("slow-echo" in slowed), finish, held_by)
        return {}

    def delete(self, resource: Resource) -> None:
        tracker = self._tracker(resource)
        record, wanted = tracker.record, tracker.wanted
        if tracker.running or record is None or record.state == "deleting":
            return
        with _reported(resource, "delete"):
            self.check_delete(record, wanted)
        record.state = "deleting"
        self.cloud.later(self.steps, lambda: self.destroy(record, wanted) if record.state != "gone" else None)
        self._wait(resource, self.steps, lambda: setattr(tracker, "deleted", True))

    def _tracker(self, resource: Resource) -> _Tracker:
        return self.cloud.trackers[resource.metadata["uid"]]

    def _is_refused_part(self) -> bool:
        if "part-refused" not in self.cloud.faults or not self.kind.endswith(_SETTING_KINDS):
            return False
        return any(record.storage and record.state != "creating" for record in self.cloud.records)

    def _is_local(self, path: str) -> bool:
        return path == "password" or within(path, self.local)

    def _is_computed(self, path: str, wanted: Fields) -> bool:
        """Whether the cloud may choose the field, or a block around it that the spec leaves out altogether."""
        while path and not has_block(wanted, path):
            if path in self.computed:
                return True
            path = path.rpartition(".")[0]
        return False

    def _local(self, fields: Fields) -> Fields:
        return {path: value for path, value in fields.items() if self._is_local(path)}

    def _wanted(self, resource: Resource) -> Fields:
        initial = resource.spec.get("initProvider") or {}
        wanted = flatten(api_versions.as_objects(initial)) | flatten(api_versions.as_objects(resource.for_provider))
        for path, value in self.referred.items():
            spec = api_versions.as_objects(resource.for_provider)
            if any(dig(spec, *f"{path}{suffix}".split(".")) is not None for suffix in ("Ref", "Selector")):
                wanted.setdefault(path, value)
        for path, value in self.defaults.items():
            block = path.rpartition(".")[0]
            if path not in wanted and (not block or has_block(wanted, block)):
                wanted[path] = value
        for path in ("passwordWoVersion", "masterPasswordWoVersion", "administratorPasswordWoVersion"):
            require(not wanted.pop(path, None), f"{path} {NOT_SIMULATED}")
        generates = wanted.pop("autoGeneratePassword", None)
        selector = self.login and (initial | resource.for_provider).get(self.login.secret_ref)
        if selector:
            wanted["password"] = (resource.read_secret(selector) or {}).get(selector["key"], "")
            if generates and not wanted["password"] and self.login and self.login.secret_ref in resource.for_provider:
                wanted["password"] = self._generate_password(resource, selector)
        return wanted

    def _generate_password(self, resource: Resource, selector: Object) -> str:
        """Do as PasswordGenerator in config/common does: fill the key, and own only a Secret that did not exist."""
        kube, ref, password = self.cloud.kube, resource.secret_ref(selector), self.cloud.new_password()
        data = encode_data({selector["key"]: password})
        if not kube.patch(ref, {"data": data}):
            owner = {key: controller_reference(resource.obj)[key] for key in ("apiVersion", "kind", "name", "uid")}
            metadata = {"name": ref.name, "namespace": ref.namespace, "ownerReferences": [owner]}
            kube.create({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": data})
        self.cloud.say(f"{resource}: generated a password")
        return password

    def _as_served(self, resource: Resource, fields: Object) -> Object:
        is_latest = ".m." in resource.ref.api_version or resource.ref.api_version.endswith(self.cluster_version)
        return fields if is_latest else api_versions.as_lists(fields)

    def _changes(self, resource: Resource, record: Record, tracker: _Tracker) -> Fields:
        present, wanted = record.fields | tracker.state, tracker.wanted
        only_initial = (resource.spec.get("initProvider") or {}).keys() - resource.for_provider.keys()
        changes = {
            path: wanted.get(path)
            for path in present | wanted
            if not same(present.get(path), wanted.get(path))
            and (path in wanted or not self._is_computed(path, wanted))
            and not within(path, only_initial)
            and not self.tolerates(record, path, wanted)
        }
        if not self.assigns_name and resource.external_name.lower() != self.external_name(record).lower():
            changes[EXTERNAL_NAME] = resource.external_name
        return changes

    def _late_initialization(self, resource: Resource, record: Record, tracker: _Tracker) -> Object | None:
        """Fill whole top-level fields that the spec leaves out, and the name that the cloud assigned."""
        if not resource.may("LateInitialize"):
            return None
        taken = resource.for_provider.keys() | self.never_late_initialized | {"password"}
        present = record.fields | tracker.state
        unset = {path: value for path, value in present.items() if value and not within(path, taken)}
        patch: Object = {"spec": {"forProvider": self._as_served(resource, nest(unset))}} if unset else {}
        if self.assigns_name and resource.external_name != self.external_name(record):
            patch["metadata"] = {"annotations": {EXTERNAL_NAME: self.external_name(record)}}
        return patch

    def _refuse_replacement(self, resource: Resource, record: Record, tracker: _Tracker) -> None:
        for path, new in tracker.changes.items():
            if path == EXTERNAL_NAME or self.replaces(record, path, tracker.wanted):
                refusal = Refusal(resource.ref, path)
                if refusal != tracker.last_refused:
                    self.cloud.refusals.append(refusal)
                tracker.last_refused = refusal
                old = record.name if path == EXTERNAL_NAME else (record.fields | tracker.state).get(path)
                raise _needs_replacement(path, old, new)

    def _send(self, resource: Resource, record: Record, tracker: _Tracker) -> None:
        update = Update(resource.ref, tuple(sorted(tracker.changes)))
        accepted: Fields = {}
        try:
            for changes in self.requests(tracker.changes, tracker.wanted):
                self._check_request(record, accepted | changes, tracker.wanted)
                accepted |= changes
        except ProviderError as error:
            if accepted:
                self._take_effect(record, accepted, tracker.wanted)
            update = update._replace(error=str(error))
            if update != tracker.last_refused:
                self.cloud.updates.append(update)
            tracker.last_refused = update
            raise
        self.cloud.updates.append(update)
        self.cloud.say(f"{resource}: updating {', '.join(update.fields)}")

    def _take_effect(self, record: Record, changes: Fields, wanted: Fields) -> None:
        before = dict(record.fields)
        self.apply(record, changes, wanted)
        self.cloud.note_restart(record.name, [*self.restarted_by(record, before)], is_replica=bool(record.primary))

    def _check_request(self, record: Record, changes: Fields, wanted: Fields) -> None:
        refused = changes.get("password") and "password-refused" in self.cloud.faults
        require(not refused, "the new password does not meet the server's password policy")
        refused = "update-refused" in self.cloud.faults and changes.keys() != {"password"}
        require(not refused, "the cloud's policy does not allow this change")
        versions = _VERSION_FIELDS & changes.keys()
        upgrades = any(changes[path] != record.fields.get(path) for path in versions)
        refused = "upgrade-refused" in self.cloud.faults and upgrades
        require(not refused, "the checks before the upgrade failed")
        self.check_update(record, changes, wanted)

    def _settle(self, record: Record) -> None:
        record.state = "available"
        self._look_again(record)

    def _hide_address(self, record: Record) -> None:
        def show() -> None:
            record.notes["address_hidden"] = False
            self._look_again(record)

        record.notes["address_hidden"] = True
        self.cloud.later(SLOW_STEPS, show)

    def _look_again(self, record: Record) -> None:
        """Make the provider poll just after a change in the cloud, so that nothing waits ten minutes."""
        if record.manager:
            self.cloud.wake(record.manager)

    def _wait(self, resource: Resource, steps: int, finish: Callable[[], None], held_by: str = "") -> None:
        """Leave the status and Secret as they are until a background operation ends."""
        tracker = self._tracker(resource)
        tracker.running = True

        def end() -> None:
            tracker.running = False
            finish()
            self.cloud.wake(resource.ref)

        self.cloud.later(steps, end, held_by=held_by, in_provider=True)


def _needs_replacement(path: str, old: object, new: object) -> ProviderError:
    return ProviderError(
        "refuse to update the external resource because the following update requires replacing it: "
        f'cannot change the value of the argument "{path}" from "{old or ""}" to "{new or ""}"'
    )


@contextmanager
def _reported(resource: Resource, action: str) -> Iterator[None]:
    """Show a background operation's failure in LastAsyncOperation as well as in Synced."""
    try:
        yield
    except ProviderError as error:
        raise ProviderError(_report_ending(resource, action, str(error))) from error


def _report_ending(resource: Resource, action: str, error: str) -> str:
    """Write what upjet does when a background operation ends, and return the failure's message.

    It gives no generation. The reconciler's own condition then counts as equal, so Synced stays without one.
    """
    if not error:
        resource.set_condition("LastAsyncOperation", True, "Success")
        resource.set_condition("Synced", True, "ReconcileSuccess")
        return ""
    message = f"async {action} failed: failed to {action} the resource: {error}"
    resource.set_condition("LastAsyncOperation", False, f"Async{action.title()}Failure", message)
    resource.set_condition("Synced", False, "ReconcileError", f"{action} failed: {message}")
    return message


def _is_source_of_a_restore(resource: Resource) -> bool:
    """The XR only observes that server, so events meant for the XR's own server must not affect it."""
    return (resource.metadata.get("annotations") or {}).get(KEY_ANNOTATION) == "source"

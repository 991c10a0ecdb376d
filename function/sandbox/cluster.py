"""A Kubernetes API server in memory, with its garbage collector and Crossplane's Usage webhook.

It knows no schemas: it neither defaults nor prunes, and converts nothing between API versions.
"""

import base64
import re
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from function.sandbox import ownership
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import SECRET, clone, describe, dig, encode_data, merge_patch, timestamp

_USAGE_KINDS = (
    ("protection.crossplane.io/v1beta1", "Usage"),
    ("protection.crossplane.io/v1beta1", "ClusterUsage"),
    ("apiextensions.crossplane.io/v1beta1", "Usage"),
)
_SERVER_FIELDS = ("uid", "resourceVersion", "generation", "creationTimestamp", "deletionTimestamp")
_SECRET_KEY = re.compile(r"[-._a-zA-Z0-9]{1,253}")
_UPDATE_MANAGER = "update"


class ApiError(Exception):
    """The API server refused a request."""


class InvalidError(ApiError):
    """422: the object breaks a rule."""


class ConflictError(ApiError):
    """409: the name is taken, or a Usage protects the object."""


@dataclass(slots=True)
class _Entry:
    obj: Object
    """Replaced on each write and never changed in place, so it may be shared."""
    owners: ownership.Owners
    settled: dict[str, Object] = field(default_factory=dict)
    """What each manager applied since the last change. Applying it again changes nothing."""


class Cluster:
    """An in-memory `Kube`, with the further verbs that Crossplane uses."""

    def __init__(self, clock: Callable[[], datetime] = lambda: datetime.now(UTC)) -> None:
        self.clock = clock
        self.writes = 0
        """How many requests have changed something."""
        self.admission: list[Callable[[Object | None, Object], None]] = []
        """Checks that see the old and new object of each change, and refuse it by raising an `ApiError`."""
        self.watchers: list[Callable[[Object | None, Object | None], None]] = []
        """Called with the old and new object after each change; None means absent. They must change neither."""
        self._kinds: defaultdict[tuple[str, str], dict[Ref, _Entry]] = defaultdict(dict)
        self._doomed: dict[Ref, None] = {}
        """Objects whose deletion waits for a Usage, in a stable order."""

    def now(self) -> datetime:
        return self.clock()

    def get(self, ref: Ref) -> Object | None:
        obj: Object | None = clone(self.peek(ref))
        return obj

    def peek(self, ref: Ref) -> Object | None:
        """Return the object without copying it. The caller must not change it; later writes never will."""
        entry = self._kinds[ref[:2]].get(ref)
        return entry.obj if entry else None

    def list(self, api_version: str, kind: str) -> Sequence[Object]:
        return [clone(obj) for obj in self.peek_all(api_version, kind)]

    def peek_all(self, api_version: str, kind: str) -> Sequence[Object]:
        """Return the objects of one kind, uncopied as by `peek`."""
        return [entry.obj for entry in self._kinds[api_version, kind].values()]

    def objects(self) -> dict[Ref, Object]:
        """Return every object, uncopied as by `peek`. Later writes leave the result as it is."""
        return {ref: entry.obj for entries in self._kinds.values() for ref, entry in entries.items()}

    def api_groups(self) -> set[str]:
        """Return the API groups that hold an object."""
        return {api_version.rpartition("/")[0] for (api_version, _), entries in self._kinds.items() if entries}

    def create(self, obj: Object) -> Object:
        ref = Ref.to(obj)
        if self.peek(ref):
            raise ConflictError(f"{describe(ref)} already exists")
        new = _client_fields(clone(obj))
        created: Object = clone(self._store(ref, new, ownership.after_update({}, new, {}, _UPDATE_MANAGER)))
        return created

    def load(self, obj: Object) -> None:
        """Store an object as it is, including any UID and status, replacing an object of the same name.

        It is not copied, so the caller must not change it afterwards.
        """
        ref = Ref.to(obj)
        self._kinds[ref[:2]][ref] = _Entry(_stored_secret(None, obj) if ref[:2] == SECRET else obj, {})

    def apply(self, obj: Object, manager: str) -> Object:
        """Create or update anything but the status by forced server-side apply. The result is uncopied."""
        ref = Ref.to(obj)
        entry = self._kinds[ref[:2]].get(ref)
        if entry and entry.settled.get(manager) == obj:
            return entry.obj
        current, owners = (entry.obj, entry.owners) if entry else ({}, {})
        stored = self._store(ref, *ownership.apply(current, owners, _client_fields(obj), manager))
        if entry := self._kinds[ref[:2]].get(ref):
            entry.settled[manager] = clone(obj)
        return stored

    def apply_status(self, ref: Ref, status: Object, manager: str) -> None:
        """Update the status by forced server-side apply."""
        entry, manager = self._kinds[ref[:2]].get(ref), f"{manager} (status)"
        if entry and entry.settled.get(manager) != status:
            self._store(ref, *ownership.apply(entry.obj, entry.owners, {"status": status or None}, manager))
            self._kinds[ref[:2]][ref].settled[manager] = clone(status)

    def patch(self, ref: Ref, patch: Object) -> Object | None:
        entry = self._kinds[ref[:2]].get(ref)
        if not entry:
            return None
        new = merge_patch(entry.obj, _client_fields(patch))
        if new != entry.obj:
            new = self._store(ref, new, ownership.after_update(entry.obj, new, entry.owners, _UPDATE_MANAGER))
        patched: Object = clone(new)
        return patched

    def set_status(self, ref: Ref, status: Object) -> None:
        entry = self._kinds[ref[:2]].get(ref)
        if entry and entry.obj.get("status", {}) != status:
            self._store(ref, {**entry.obj, "status": clone(status)}, entry.owners)

    def delete(self, ref: Ref) -> None:
        obj = self.peek(ref)
        if not obj:
            return
        if usages := [usage for usage in self._usages() if _usage_target(usage, "of") == ref]:
            if any(usage["spec"].get("replayDeletion") for usage in usages):
                self._doomed[ref] = None
            raise ConflictError(f"{describe(ref)} is in use by {describe(Ref.to(usages[0]))}")
        if self._outlives_its_user(obj):
            self._doomed[ref] = None
        elif not obj["metadata"].get("finalizers"):
            self._remove(ref)
        elif "deletionTimestamp" not in obj["metadata"]:
            marked = merge_patch(obj, {"metadata": {"deletionTimestamp": timestamp(self.clock())}})
            self._store(ref, marked, self._kinds[ref[:2]][ref].owners)

    def restore(self, backup: Iterable[Object]) -> None:
        """Lose every object, with no finalizer run, and create those of a backup: new UIDs, no status, no owners."""
        self._kinds.clear()
        self._doomed.clear()
        for obj in backup:
            self._store(Ref.to(obj), merge_patch(_client_fields(obj), {"metadata": {"ownerReferences": None}}), {})

    def _store(self, ref: Ref, new: Object, owners: ownership.Owners) -> Object:
        entries = self._kinds[ref[:2]]
        entry = entries.get(ref)
        old = entry.obj if entry else None
        if ref[:2] == SECRET:
            new = _stored_secret(old, new)
        if entry and new == old:
            entry.owners = owners
            return entry.obj
        if sum(bool(owner.get("controller")) for owner in new["metadata"].get("ownerReferences") or ()) > 1:
            raise InvalidError(f"{describe(ref)}: metadata.ownerReferences: only one reference can be the controller")
        for check in self.admission:
            check(old, new)

        self.writes += 1
        metadata = {**new["metadata"], "resourceVersion": str(self.writes)}
        if old is None:
            metadata["uid"] = str(uuid.uuid5(uuid.NAMESPACE_OID, str(self.writes)))
            metadata["creationTimestamp"] = timestamp(self.clock())
            if ref.api_version != "v1":
                metadata["generation"] = 1
        elif "generation" in metadata and _generation_fields(old) != _generation_fields(new):
            metadata["generation"] += 1
        new = {**new, "metadata": metadata}
        entries[ref] = _Entry(new, owners)
        for watcher in self.watchers:
            watcher(old, new)
        if old and "deletionTimestamp" in metadata and not metadata.get("finalizers"):
            self._remove(ref)
        return new

    def _remove(self, ref: Ref) -> None:
        gone = self._kinds[ref[:2]].pop(ref).obj
        self._doomed.pop(ref, None)
        self.writes += 1
        for watcher in self.watchers:
            watcher(gone, None)
        self._collect_garbage(gone["metadata"].get("uid"))

    def _collect_garbage(self, gone_uid: str | None) -> None:
        objects = self.objects()
        alive = {obj["metadata"].get("uid") for obj in objects.values()}
        for ref, obj in objects.items():
            owners = {owner.get("uid") for owner in obj["metadata"].get("ownerReferences") or ()}
            if gone_uid in owners and owners.isdisjoint(alive):
                self._doomed[ref] = None
        for ref in tuple(self._doomed):
            try:
                self.delete(ref)
            except ConflictError:
                continue  # Retried when the next object is deleted.

    def mark_usages_ready(self) -> None:
        """Do the part of Crossplane's Usage controller that others can see."""
        for usage in [usage for usage in self._usages() if "status" not in usage]:
            self.set_status(Ref.to(usage), {"conditions": [{"type": "Ready", "status": "True", "reason": "Available"}]})

    def _usages(self) -> Iterator[Object]:
        return (usage for kind in _USAGE_KINDS for usage in self.peek_all(*kind))

    def _outlives_its_user(self, obj: Object) -> bool:
        """Whether this is a composed Usage, which stays until the using resource is gone."""
        if Ref.to(obj)[:2] not in _USAGE_KINDS or not dig(obj, "metadata", "labels", "crossplane.io/composite"):
            return False
        user = _usage_target(obj, "by")
        return user is not None and self.peek(user) is not None


def _usage_target(usage: Object, side: str) -> Ref | None:
    target = dig(usage, "spec", side)
    if not (name := dig(target, "resourceRef", "name")):
        return None
    namespace = target["resourceRef"].get("namespace") or usage["metadata"].get("namespace", "")
    return Ref(target.get("apiVersion", ""), target.get("kind", ""), name, namespace)


def _client_fields(obj: Object) -> Object:
    """Drop what a client cannot write through the main resource."""
    fields = {key: value for key, value in obj.items() if key != "status"}
    if "metadata" in fields:
        fields["metadata"] = {key: value for key, value in obj["metadata"].items() if key not in _SERVER_FIELDS}
    return fields


def _generation_fields(obj: Object) -> tuple[Object, bool]:
    content = {key: value for key, value in obj.items() if key not in ("metadata", "status")}
    return content, "deletionTimestamp" in obj["metadata"]


def _stored_secret(old: Object | None, sent: Object) -> Object:
    """Fold `stringData` into `data`, default the type, and check the rules for Secrets."""
    name = describe(Ref.to(sent))
    secret = {"type": "Opaque", **sent}
    data, text = secret.pop("data", None) or {}, secret.pop("stringData", None) or {}
    for part, values in (("data", data), ("stringData", text)):
        if not isinstance(values, dict):
            raise InvalidError(f"{name}: {part} must map keys to strings")
        for key, value in values.items():
            if not isinstance(key, str) or not _SECRET_KEY.fullmatch(key):
                raise InvalidError(f"{name}: {part}[{key}]: a key may hold only letters, digits, '-', '_' and '.'")
            if not isinstance(value, str):
                raise InvalidError(f"{name}: {part}[{key}] must be a string; put it in quotes")
    for key, value in data.items():
        try:
            base64.b64decode(value.replace("\n", ""), validate=True)
        except ValueError:
            raise InvalidError(f"{name}: data[{key}] is not base64; plain text goes in stringData") from None
    if data or text:
        secret["data"] = {**data, **encode_data(text)}
    if old and old["type"] != secret["type"]:
        raise InvalidError(f"{name}: type: field is immutable")
    if old and old.get("immutable") and (old.get("data") != secret.get("data") or not secret.get("immutable")):
        raise InvalidError(f"{name}: data: field is immutable when `immutable` is set")
    return secret

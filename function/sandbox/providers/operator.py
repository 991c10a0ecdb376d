"""What the two PostgreSQL operators share: they run servers inside the cluster and archive them to a bucket."""

import secrets
from abc import abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

from function.sandbox.kube import Kube, Object, Ref
from function.sandbox.objects import clone, dig, encode_data
from function.sandbox.providers.base import Provider
from function.sandbox.providers.catalog import Backup, Postgres
from function.sandbox.providers.cloud import Destroyed, Refusal, Update
from function.sandbox.sql import SqlServer, SqlServers

PORT = 5432


@dataclass
class Archive:
    """One location in a bucket. It tracks the server that writes to it, and keeps the last state when that stops."""

    major: int
    writer: Postgres | None
    has_base_backup: bool = False
    flaw: str = ""
    """Why it cannot be restored to its end, if it cannot. A restore to an earlier time may still work."""
    _last: Backup = field(default_factory=Backup)

    def read(self) -> Backup:
        return self.writer.backup() if self.writer else self._last

    def close(self) -> None:
        self._last, self.writer = self.read(), None


@dataclass
class Instance:
    """A PostgreSQL cluster's pods and volumes."""

    ref: Ref
    uid: str
    postgres: Postgres | None = None
    major: int = 0
    """The version of its data, which follows the spec's only through an upgrade."""
    archive: Archive | None = None
    problem: str = ""

    def __str__(self) -> str:
        return f"{self.ref.kind}/{self.ref.name}"

    def stop_archiving(self) -> None:
        if self.archive:
            self.archive.close()
        self.archive = None


InstanceT = TypeVar("InstanceT", bound=Instance)


class Operator(Provider, Generic[InstanceT]):
    """A plain Kubernetes controller. The data is deleted with the object, and only `archives` outlives it."""

    blocking_faults: ClassVar[frozenset[str]] = frozenset({"create-refused"})

    def __init__(self, kube: Kube, servers: SqlServers) -> None:
        super().__init__(kube, servers)
        self.archives: dict[str, Archive] = {}
        """The object store, by URL."""
        self.instances: dict[Ref, InstanceT] = {}
        self.updates: list[Update] = []
        """The top-level fields of each edit that was acted on."""
        self.refusals: list[Refusal] = []
        """The fields that admission refused."""
        self.problems: list[str] = []
        """Each problem that stopped or was skipped by a reconcile, once for as long as it lasts."""
        self.destroyed: list[Destroyed] = []
        self.working = False
        """Set during a step by whatever has more to do at the next."""
        self._said: list[str] = []
        self._written: dict[Ref, Object] = {}

    @abstractmethod
    def reconcile(self, *, poll: bool) -> None: ...

    def step(self, *, poll: bool = False) -> list[str]:
        self.working = False
        self.reconcile(poll=poll)
        said, self._said = self._said, []
        return said

    def busy(self) -> bool:
        return self.working

    def restart(self) -> None:
        """An object that came back from a backup meanwhile has a new UID, and takes over the volumes of its name."""
        for ref, instance in self.instances.items():
            instance.uid = dig(self.kube.get(ref), "metadata", "uid") or instance.uid

    def cloud_servers(self) -> dict[str, SqlServer]:
        """Return the servers that exist, by `namespace/name`."""
        running = {ref: instance.postgres for ref, instance in self.instances.items()}
        return {f"{ref.namespace}/{ref.name}": postgres.server for ref, postgres in running.items() if postgres}

    def remove_deleted(self, objects: dict[Ref, Object]) -> list[InstanceT]:
        """Destroy and return the instances whose object is gone, or was replaced by another of the same name."""
        gone = [each for ref, each in self.instances.items() if dig(objects.get(ref), "metadata", "uid") != each.uid]
        for instance in gone:
            self.destroy_server(self.instances.pop(instance.ref))
        return gone

    def note_update(self, ref: Ref, old: Object, new: Object) -> set[str]:
        """Record an edit of a spec, and return the top-level fields that it changed."""
        changed = {key for key in old.keys() | new.keys() if old.get(key) != new.get(key)}
        if changed:
            self.updates.append(Update(ref, tuple(sorted(changed))))
        return changed

    def complain(self, line: str) -> None:
        self.problems.append(line)
        self.say(line)

    def say(self, line: str) -> None:
        self._said.append(line)

    def note_problem(self, instance: Instance, problem: str) -> None:
        """Record what is wrong with the instance now. An empty problem clears it."""
        if problem and problem != instance.problem:
            self.complain(f"{instance}: {problem}")
        instance.problem = problem

    def write_status(self, obj: Object, status: Object) -> None:
        """Write a changed status. Fields that an older CRD prunes do not count as a change."""
        ref, stored = Ref.to(obj), obj.get("status")
        if status != stored and (not stored or status != self._written.get(ref)):
            self._written[ref] = clone(status)
            self.kube.set_status(ref, status)

    def refuse(self, obj: Object, key: str, problem: str, status: Object) -> None:
        """Write this status, with the problem under that key."""
        if dig(obj, "status", key) != problem:
            self.complain(f"{obj['kind']}/{obj['metadata']['name']}: {problem}")
        self.write_status(obj, {**status, key: problem})

    def start_server(self, instance: Instance, service: str, backup: Backup | None) -> Postgres:
        server = self.servers.start("postgres", f"{service}.{instance.ref.namespace}.svc", PORT)
        instance.postgres = Postgres.as_superuser(server)
        if backup:
            instance.postgres.restore(backup)
        self.route(server, service, instance.ref.namespace)
        self.say(f"{instance}: {'restored' if backup else 'initialised'} the primary")
        return instance.postgres

    def destroy_server(self, instance: Instance) -> None:
        instance.stop_archiving()
        self._written.pop(instance.ref, None)
        if instance.postgres:
            self.servers.destroy(instance.postgres.server)
            self.destroyed.append(Destroyed("server", instance.ref.name))
            self.say(f"{instance}: deleted, with its volumes")

    def route(self, server: SqlServer, service: str, namespace: str) -> None:
        """Give a Service its endpoints. Its bare name means something only inside its namespace, so it is left out."""
        for suffix in ("", ".svc", ".svc.cluster.local"):
            self.servers.alias(server, f"{service}.{namespace}{suffix}")

    def ensure_service(self, name: str, namespace: str, owners: list[Object]) -> Ref:
        ref = Ref("v1", "Service", name, namespace)
        if self.kube.get(ref) is None:
            self._create(ref, owners, {"spec": {"type": "ClusterIP", "ports": [{"name": "postgres", "port": PORT}]}})
        return ref

    def create_secret(self, ref: Ref, owners: list[Object], kind: str, values: dict[str, str]) -> None:
        self._create(ref, owners, {"type": kind, "data": encode_data(values)})
        self.say(f"Secret/{ref.name}: generated")

    def _create(self, ref: Ref, owners: list[Object], content: Object) -> None:
        metadata: Object = {"name": ref.name, "namespace": ref.namespace}
        if owners:
            metadata["ownerReferences"] = owners
        self.kube.create({"apiVersion": ref.api_version, "kind": ref.kind, "metadata": metadata, **content})


def new_password() -> str:
    return secrets.token_hex(32)

"""What the simulated clouds share: the things that exist, the passing of time, and a log for tests to read."""

import base64
import hashlib
from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, NamedTuple

from function.sandbox.kube import Kube, Ref
from function.sandbox.providers.managed import ManagedProvider
from function.sandbox.providers.resource import ProviderError
from function.sandbox.providers.storage import Contents, Storage
from function.sandbox.sql import Engine, SqlServer, SqlServers

Fields = dict[str, Any]
"""Values by dotted path, spelled as in `forProvider`."""

EVENT_DELAY = 8
"""How many steps old a server must be before an event fault affects it."""


class Update(NamedTuple):
    """A change that the provider sent, and the cloud's error if it rejected the change."""

    resource: Ref
    fields: tuple[str, ...]
    error: str = ""


class Refusal(NamedTuple):
    """A change that the provider would not send, because it needs the resource replaced."""

    resource: Ref
    field: str


class Destroyed(NamedTuple):
    """Something that the provider was made to destroy. `data` is a live server overwritten from a backup."""

    what: Literal["server", "replica", "database", "data"]
    name: str
    snapshot: str = ""


@dataclass(eq=False)
class Record:
    """One thing that exists in a cloud."""

    kind: str
    name: str
    place: str | None
    """The region, project or parent in which the name is unique. None until someone first asks for a seeded server."""
    fields: Fields
    serial: int
    born: int
    state: str = "creating"
    parent: "Record | None" = None
    """The record that this one is part of, and is deleted with."""
    primary: "Record | None" = None
    storage: Storage | None = None
    host: str = ""
    manager: Ref | None = None
    notes: Fields = field(default_factory=dict, repr=False)
    """What the cloud knows beyond the fields."""

    @property
    def server(self) -> "Record":
        """The server or cluster that it is part of, or itself."""
        return self.parent or self

    @property
    def data(self) -> Storage:
        """The storage that it serves: its own, its primary's or its parent's."""
        return self.storage or (self.primary or self.server).data


class Snapshot(NamedTuple):
    kind: str
    fields: Fields
    contents: Contents


@dataclass(eq=False)
class _Job:
    steps: int
    action: Callable[[], None]
    held_by: str
    in_provider: bool


def require(condition: object, complaint: str) -> None:
    """Refuse a request unless the condition holds."""
    if not condition:
        raise ProviderError(complaint)


class CloudProvider(ManagedProvider):
    """A provider of database servers, with the cloud behind it."""

    events: ClassVar[tuple[str, ...]] = ()
    """The faults that are one-off events. When switched on, each affects every server once, and a poll follows."""

    blocking_faults: ClassVar[frozenset[str]] = frozenset({"create-refused"})
    """The faults under which the provider never reports an address and password for a new server."""

    def __init__(self, kube: Kube, servers: SqlServers) -> None:
        super().__init__(kube, servers)
        self.updates: list[Update] = []
        """Every update sent. Like the other two logs, it leaves out the retries of a rejected request."""
        self.refusals: list[Refusal] = []
        self.destroyed: list[Destroyed] = []
        self.records: list[Record] = []
        self.snapshots: dict[str, Snapshot] = {}
        self.now = 0
        self._serial = 0
        self._managed_kinds: set[str] = set()
        self._jobs: list[_Job] = []
        self._struck: dict[str, set[object]] = {}

    def seed(
        self,
        name: str,
        *,
        engine: str,
        version: str,
        username: str,
        password: str,
        database: str | None = None,
        snapshot: str | None = None,
        **fields: Any,
    ) -> SqlServer:
        """Put a running server in the cloud that no resource manages, and optionally a snapshot of it.

        `fields` are further `forProvider` fields. Unless they place it, it is wherever it is first looked for.
        """
        contents = Contents({username: password}, {database: username} if database else {}, {username})
        record = self.make_existing(name, engine, version, contents, fields)
        record.state = "available"
        record.data.open()
        if snapshot:
            self.take_snapshot(record, snapshot)
        return record.data.sql

    def cloud_servers(self) -> dict[str, SqlServer]:
        """Return the servers that exist by name, replicas aside."""
        return {record.name: record.storage.sql for record in self.records if record.storage}

    def trigger(self, event: str, server: str | None = None) -> None:
        """Trigger an event now, on one server or on all. The provider notices at its next observation."""
        if event not in self.events:
            raise ValueError(f"unknown event {event!r}; choose from {', '.join(self.events)}")
        for record in self._running():
            if server in (None, record.name):
                self._play(event, record)

    def step(self, *, poll: bool = False) -> list[str]:
        for fault in self._struck.keys() - self.faults:
            del self._struck[fault]
        for event, record in self._awaited_events():
            if self.now - record.born >= EVENT_DELAY and record.state == "available":
                self.strikes(event, record.name)
                self._play(event, record)
                poll = True
        return super().step(poll=poll)

    def advance(self) -> None:
        self.now += 1
        for job in list(self._jobs):
            if job.held_by not in self.faults and job in self._jobs:
                job.steps -= 1
                if job.steps <= 0:
                    self._jobs.remove(job)
                    job.action()

    def busy(self) -> bool:
        return (
            super().busy() or any(job.held_by not in self.faults for job in self._jobs) or bool(self._awaited_events())
        )

    def restart(self) -> None:
        super().restart()
        self._jobs = [job for job in self._jobs if not job.in_provider]

    @abstractmethod
    def make_existing(self, name: str, engine: str, version: str, contents: Contents, fields: Fields) -> Record:
        """Add the record of a seeded server."""

    @abstractmethod
    def befall(self, event: str, record: Record) -> None:
        """Change a server as the event does."""

    def later(self, steps: int, action: Callable[[], None], *, held_by: str = "", in_provider: bool = False) -> None:
        """Act after some steps, which do not count while the fault `held_by` is on.

        A provider restart cancels the actions that are `in_provider`.
        """
        self._jobs.append(_Job(steps, action, held_by, in_provider))

    def strikes(self, fault: str, victim: object) -> bool:
        """Whether a fault is on and has not affected this object since it was switched on."""
        if fault not in self.faults or victim in self._struck.setdefault(fault, set()):
            return False
        self._struck[fault].add(victim)
        return True

    def next_serial(self) -> int:
        self._serial += 1
        return self._serial

    def add(self, kind: str, name: str, place: str | None, fields: Fields, parent: Record | None = None) -> Record:
        record = Record(kind, name, place, fields, self.next_serial(), self.now, parent=parent)
        self.records.append(record)
        return record

    def all(self, kind: str) -> list[Record]:
        return [record for record in self.records if record.kind == kind]

    def find(self, kind: str, name: str, place: str) -> Record | None:
        for record in self.records:
            if record.name == name and record.kind == kind and record.place in (place, None):
                record.place = place
                return record
        return None

    def children(self, record: Record) -> list[Record]:
        return [each for each in self.records if each.parent is record]

    def replicas(self, record: Record) -> list[Record]:
        return [each for each in self.records if each.primary is record]

    def is_missing(self, kind: str, name: str, place: str, used_as: str) -> bool:
        """Whether a dependency that a request names in the field `used_as` is absent.

        What the platform made by hand is unknown here. So a name counts as the platform's if it is already in use, or
        if no resource of its kind has been seen.
        """
        if any(self.kube.peek_all(version, each) for version, each in self.clients if each == kind):
            self._managed_kinds.add(kind)
        in_use = any(record.fields.get(used_as) == name for record in self.records)
        return kind in self._managed_kinds and not in_use and not self.find(kind, name, place)

    def start(self, record: Record, engine: Engine, host: str, port: int, contents: Contents) -> None:
        """Give the record a server of its own, which accepts nobody until it is opened."""
        record.storage = Storage(self.servers.start(engine, host, port), contents)
        record.host = record.storage.sql.host
        record.notes["loopback"] = record.host != host

    def address(self, record: Record, host: str) -> str:
        """Make the record's data reachable under a further name, and return the host to report for it."""
        sql = record.data.sql
        self.servers.alias(sql, host)
        owner = next(each for each in self.records if each.storage is record.data)
        return sql.host if owner.notes["loopback"] else host

    def promote(self, replica: Record, host: str) -> None:
        """Detach a replica, with a copy of its primary's data."""
        source = replica.data
        self.start(replica, source.sql.engine, host, source.sql.port, source.contents())
        replica.primary = None
        replica.data.open()

    def take_snapshot(self, record: Record, name: str) -> None:
        self.snapshots[name] = Snapshot(record.kind, dict(record.fields), record.data.contents())

    def destroy(self, record: Record, snapshot: str = "") -> None:
        """Remove the record at the provider's request."""
        if record.state != "gone" and (record.storage or record.primary):
            self.destroyed.append(Destroyed("server" if record.storage else "replica", record.name, snapshot))
        self.remove(record)

    def remove(self, record: Record) -> None:
        if record.state == "gone":
            return
        for dependant in self.children(record) + self.replicas(record):
            self.remove(dependant)
        record.state = "gone"
        self.records.remove(record)
        if record.storage:
            self.servers.destroy(record.storage.sql)

    def new_password(self) -> str:
        """Return 27 letters and digits, the same from one run to the next."""
        digest = hashlib.sha512(f"{type(self).__name__}{self.next_serial()}".encode()).digest()
        return base64.b64encode(digest, altchars=b"a0").decode()[:27]

    def _running(self) -> list[Record]:
        return [record for record in self.records if record.storage and record.state != "deleting"]

    def _awaited_events(self) -> list[tuple[str, Record]]:
        return [
            (event, record)
            for event in self.events
            if event in self.faults
            for record in self._running()
            if record.manager and record.state != "modifying" and record.name not in self._struck.get(event, ())
        ]

    def _play(self, event: str, record: Record) -> None:
        self.say(f"{record.name}: {event}")
        if event == "server-recreated":
            self.remove(record)
        else:
            self.befall(event, record)

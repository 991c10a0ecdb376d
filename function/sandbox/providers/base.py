"""What every simulated provider offers."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from datetime import datetime
from typing import ClassVar, NamedTuple

from function.sandbox.kube import Kube, Object
from function.sandbox.sql import SqlServers

NOT_SIMULATED = "is not simulated"
"""Ends an error that comes from a limit of the simulation, not from the real provider's behaviour."""


class Restart(NamedTuple):
    """A server ended every connection because of a change that it was sent."""

    server: str
    why: str
    time: datetime
    is_replica: bool = False


class Provider(ABC):
    """A controller and the cloud behind it. It acts only when stepped."""

    groups: ClassVar[tuple[str, ...]]
    """The API groups whose objects it reconciles."""

    known_faults: ClassVar[dict[str, str]] = {}
    """Each fault's name and a line that says what it does."""

    def __init__(self, kube: Kube, servers: SqlServers) -> None:
        self.kube = kube
        self.servers = servers
        self.faults: set[str] = set()
        """The faults that are switched on. They may change between steps."""
        self.server_restarts: list[Restart] = []

    def note_restart(self, server: str, causes: Collection[str], *, is_replica: bool = False) -> None:
        """One request restarts a server once, however many causes it has. With none, nothing happens."""
        if causes:
            self.server_restarts.append(Restart(server, ", ".join(sorted(causes)), self.kube.now(), is_replica))

    def has_work_in(self, groups: Collection[str]) -> bool:
        """Whether it has anything to do, given the API groups that hold an object."""
        return any(group in groups for group in self.groups)

    def plays(self, api_version: str, kind: str) -> bool:
        """Whether it reconciles that kind."""
        return api_version.partition("/")[0] in self.groups

    def plays_object(self, obj: Object) -> bool:
        """Whether it reconciles this object. For a generic kind such as a Release, it may know only some objects."""
        return self.plays(obj["apiVersion"], obj["kind"])

    @abstractmethod
    def step(self, *, poll: bool = False) -> list[str]:
        """Advance one step and return what happened, in short lines that contain no password.

        Like the real controller, it looks only at objects that changed or have work under way, unless `poll` says that
        its poll interval has run out.
        """

    @abstractmethod
    def busy(self) -> bool:
        """Whether work is under way that further steps will finish. Retries of a refused request do not count."""

    @abstractmethod
    def restart(self) -> None:
        """Lose what the controller holds in memory. The cloud keeps its state."""

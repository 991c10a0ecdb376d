"""What a back end of release 0.1.0 is given and returns. That release let it change these values in place."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Generic, cast

from function.api.problems import Problem
from function.api.scalars import Engine
from function.api.settings import Settings, Size
from function.api.spec import DatabaseSpec
from function.api.status import Reason
from function.backend_api import issues
from function.backend_api.build import BuildInput, PasswordSecret, S, UserLogin
from function.backend_api.names import Names, Origin
from function.backend_api.objects import Found, InstalledFields, Kind, Observed, ObservedResources
from function.backend_api.observation import CloudTarget, LoginObservation, SecretValue, ServerObservation
from function.core.observe.resources import Resources
from function.core.request import Request
from function.frozen import copy_with


@dataclass(slots=True)
class LoginReading:
    """See `LoginObservation`."""

    password: str = field(default="", repr=False)
    applied_version: str = ""
    usable: bool = True
    found_existing: bool = False
    to_be_made: bool = False
    gone: str = ""
    error: str = ""

    @property
    def speaks(self) -> bool:
        return bool(self.password or self.applied_version)

    def observation(self) -> LoginObservation:
        return LoginObservation(**{each.name: getattr(self, each.name) for each in fields(LoginReading)})


@dataclass(slots=True)
class Reading:
    """See `ServerObservation`. It has no running version or disk size, so the requested ones are the minimum."""

    engine: Engine | None
    available: bool
    state: str = ""
    error: str = ""
    identity: str = ""
    observed: dict[str, str] = field(default_factory=dict)
    provider: dict[str, str] = field(default_factory=dict)
    requested: dict[str, str] = field(default_factory=dict)
    never: dict[str, str] = field(default_factory=dict)
    database: str | None = None
    sslmode: str = "require"
    extras: dict[str, str | SecretValue] = field(default_factory=dict)
    login: LoginReading = field(default_factory=LoginReading)
    cloud: CloudTarget | None = None
    doubted: bool = False
    """Only the core ever set this."""

    def observation(self) -> ServerObservation:
        shared = {each.name: getattr(self, each.name) for each in fields(Reading) if each.name != "doubted"}
        return copy_with(ServerObservation(**shared), login=self.login.observation())


class Notices(list[issues.Issue]):
    def add(self, reason: Reason, *problems: Problem) -> None:
        self.extend(issues.Issue(reason, *problem) for problem in problems)

    def held_back(self, field: str, message: str) -> None:
        self.append(issues.held_back(field, message))

    def unsupported(self, field: str, message: str) -> None:
        self.append(issues.unsupported(field, message))


class Stock:
    """See `Resources`. Here `find` returns the object itself, which from then on counts as observed."""

    __slots__ = ("_found", "_resources", "obstacles")

    def __init__(self, observation: Request | ObservedResources) -> None:
        self._resources = observation if isinstance(observation, Resources) else Resources(cast(Request, observation))
        self._found: dict[str, Observed] = {}
        self.obstacles: dict[str, Found] = {}

    def any(self, key: str) -> Observed | None:
        return self._found.get(key) or self._resources.any(key)

    def get(self, key: str) -> Observed | None:
        found = self._found.get(key)
        return found if found and "." in found.text("apiVersion") else self._resources.get(key)

    def listed(self, prefix: str = "") -> list[str]:
        return sorted({*self._resources.listed(prefix), *(key for key in self._found if key.startswith(prefix))})

    def of_kind(self, kind: str) -> Iterator[Observed]:
        return (found for found in map(self.get, self.listed()) if found and found.text("kind") == kind)

    def find(
        self, key: str, kind: Kind, name: str, namespace: str, owner: str, *, remade: bool = False
    ) -> Observed | None:
        found = self._resources.find(key, kind, name, namespace, owner, remade=remade)
        if found.obstacle:
            self.obstacles[key] = found
        return found.resource and self.remember(key, found.resource)

    def remember(self, key: str, found: Observed) -> Observed:
        self._found[key] = found
        return found

    def with_details(self, resource: Observed) -> Observed:
        return self._resources.with_details(resource)

    def secret(self, name: str, namespace: str) -> Observed | None:
        return self._resources.secret(name, namespace)


@dataclass(slots=True)
class Blueprint(Generic[S]):
    """See `BuildInput`."""

    spec: DatabaseSpec
    size: Size | None
    settings: Settings
    section: S
    names: Names
    legacy: bool
    incarnation: str
    origin: Origin | None
    password: PasswordSecret | None
    logins: list[UserLogin]
    ended_logins: list[str]
    admin_secret: str | None
    admin_username: str | None
    server: Observed | None
    has_served: bool
    stock: Stock
    installed: InstalledFields
    notices: Notices

    @classmethod
    def of(cls, given: BuildInput[S]) -> "Blueprint[S]":
        shared = {each.name: getattr(given, each.name) for each in fields(cls) if hasattr(given, each.name)}
        shared |= {"logins": list(given.logins), "ended_logins": list(given.ended_logins)}
        return cls(**shared, has_served=given.was_available, stock=Stock(given.resources), notices=Notices())

    @property
    def server_name(self) -> str:
        return self.origin.cloud if self.origin and self.spec.adopt else self.names.cloud

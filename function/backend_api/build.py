"""What a back end's builder is given, and what it returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Generic, NamedTuple, TypeVar

from function.api.base import Model
from function.api.settings import Override, Settings, Size
from function.api.spec import DatabaseSpec, User
from function.backend_api.issues import Issue
from function.backend_api.names import Names, Origin
from function.backend_api.objects import InstalledFields, Manifest, Observed, ObservedResources
from function.backend_api.observation import Capacity
from function.frozen import Struct

S = TypeVar("S", bound=Model)

RETENTION_DAYS = 7
"""The default backup retention."""


class Handover(Enum):
    """Whether the provider may use a password's Secret."""

    NOT_STORED = "not stored"
    """Not yet: the Secret has not been observed. Nothing may be created with it."""
    GIVEN = "given"
    WITHHELD = "withheld"
    """The server already has a password, from a restore or from before adoption. Do not refer to the Secret."""
    LOST = "lost"
    """The Secret is missing for now. The provider must not send the empty password that it would read."""


class PasswordSecret(NamedTuple):
    """A private Secret with the keys `username` and `password`."""

    name: str
    namespace: str
    handover: Handover
    revision: str
    """Changes once new content is observed in the Secret. Put it in an annotation to make the provider reconcile."""


class UserLogin(NamedTuple):
    """One SQL login of an entry in spec.users. An entry has two if they alternate."""

    user: User
    username: str
    password: PasswordSecret


@dataclass(frozen=True)
class BuildInput(Generic[S]):
    """The builder's input. The core has already validated it and made every decision."""

    spec: DatabaseSpec
    """The effective spec, with defaults filled in and held-back edits undone.

    A field stays None if the back end lacks it, or if an adopted or restored server has its own value and the user
    asked for no other.
    """
    size: Size | None
    """None only for an adopted server."""
    settings: Settings
    section: S
    """The back end's own part of Settings."""
    names: Names
    legacy: bool
    """Compose cluster-scoped kinds."""
    incarnation: str
    """Digits that differ between two databases that had the same name."""
    server_name: str
    """The server's name in the cloud. An adopted server keeps its original name."""
    origin: Origin | None
    """The server that spec.restoreFrom or spec.adopt names."""
    password: PasswordSecret | None
    """The administrator's. None if the provider generates it."""
    logins: Sequence[UserLogin]
    ended_logins: Sequence[str]
    """Usernames that were removed from spec.users, and must no longer log in."""
    admin_secret: str | None
    """A private Secret with the four keys, once it exists, for a back end that `needs_admin_secret`."""
    admin_username: str | None
    """The username in that Secret. A restored or adopted server has its own."""
    replacements: int
    """How often the server has been replaced. It increases once `admin_secret` is observed to point to the new one."""
    server: Observed | None
    """Also None while there is evidence that it was never created, so that no value sent earlier is kept."""
    was_available: bool
    """The server has been available at some time. Gate dependent resources on this: it never turns false again."""
    resources: ObservedResources
    installed: InstalledFields
    xr_generation: int = 0
    """Goes up with each edit of the XR's spec."""
    extensions_ever_listed: Sequence[str] = ()
    """The server may still have each of these, in some database."""
    tags: Mapping[str, str] = field(default_factory=dict)
    """What Settings.tagsFrom takes from the XR. Each value is a Kubernetes name or a label's value."""
    reached: Capacity = field(default_factory=Capacity)
    """The version and disk that the server has, or may be changing to. It is too late to hold those back."""

    @property
    def overrides(self) -> list[Override]:
        """What the core merges into the resources afterwards."""
        return self.settings.overrides_for(self.spec.engine)


class Built(Struct, frozen=True):
    resources: dict[str, Manifest]
    """By key. The server is named `names.object`, and its connection Secret `provider_secret_name(names)`."""
    issues: Sequence[Issue] = ()
    has_next_step: bool = False
    """Another resource can be composed within moments, so reconcile again soon without waiting for an event."""
    retiring: tuple[str, ...] = ()
    """The keys of resources that are no longer wanted, and are composed only until they may be deleted."""

    def __or__(self, other: "Built") -> "Built":
        issues = (*self.issues, *other.issues)
        has_next_step = self.has_next_step or other.has_next_step
        return Built(self.resources | other.resources, issues, has_next_step, self.retiring + other.retiring)

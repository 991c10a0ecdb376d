"""What a back end's builder is given. Every decision in it has been made and checked."""

from dataclasses import dataclass
from enum import Enum
from typing import Generic, TypeVar

from function.api.base import Model
from function.api.settings import Settings, Size
from function.api.spec import DatabaseSpec, User
from function.core.installed import InstalledFields
from function.core.memory import Origin
from function.core.notices import Notices
from function.core.observed import Observed
from function.core.owner import Names
from function.core.stock import Stock

S = TypeVar("S", bound=Model)


class Handover(Enum):
    """Whether the provider may use a password's Secret."""

    NOT_STORED = "not stored"
    """Not yet: the Secret has not been observed. Nothing may be created with it."""
    GIVEN = "given"
    WITHHELD = "withheld"
    """The server has a password of its own, from a restore or from before adoption. Do not refer to the Secret."""
    LOST = "lost"
    """The Secret is gone for now. The provider must not send the empty password that it would read."""


@dataclass(slots=True)
class PasswordSecret:
    """A private Secret with the keys `username` and `password`."""

    name: str
    namespace: str
    handover: Handover
    revision: str
    """Changes once new content has been observed in the Secret. Use it to wake the provider."""


@dataclass(slots=True)
class UserLogin:
    """One SQL login of an entry in spec.users, which has two where they take turns."""

    user: User
    username: str
    password: PasswordSecret


@dataclass(slots=True)
class Blueprint(Generic[S]):
    spec: DatabaseSpec
    """With defaults filled in and held-back edits undone. A field stays None where the back end lacks it, or where
    an adopted or restored server has its own value and the user asked for no other."""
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
    origin: Origin | None
    """The server that spec.restoreFrom or spec.adopt names."""
    password: PasswordSecret | None
    """The administrator's. None where the provider makes it."""
    logins: list[UserLogin]
    ended_logins: list[str]
    """Usernames that were removed from spec.users, and must no longer log in."""
    admin_secret: str | None
    """A private Secret with the four keys, once it exists, for a back end that `needs_admin_secret`."""
    admin_username: str | None
    """The username in that Secret, which a restored or adopted server has of its own."""
    server: Observed | None
    has_served: bool
    """The server has been available at some time. Gate dependent resources on this: it never turns false again."""
    stock: Stock
    installed: InstalledFields
    notices: Notices

    @property
    def server_name(self) -> str:
        """The cloud's name for the server. An adopted one has its own."""
        return self.origin.cloud if self.origin and self.spec.adopt else self.names.cloud

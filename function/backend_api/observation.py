"""What a back end's reader reports about the provider's objects: facts with their sources, and no decisions."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from function.api.scalars import Engine
from function.frozen import Struct

_NOTHING: Mapping[str, str] = MappingProxyType({})


class SecretValue(NamedTuple):
    """One key of a Secret in the server's namespace."""

    name: str
    key: str
    version: str = ""
    """Changes when the value may have. While it does not, the Secret is not read again."""


class CloudTarget(NamedTuple):
    """The server's identifiers in the cloud's API. They come from the server resource, which app teams cannot edit."""

    service: str
    region: str
    identifier: str
    manages_password: bool


class Health(NamedTuple):
    """The state of one resource, as the provider reports it."""

    ready: bool
    state: str = ""
    error: str = ""
    """The provider's error. Empty while the resource only waits for another one."""


class Capacity(Struct, frozen=True):
    """The two values that can only grow, in the XR's format. Empty or 0 if unknown."""

    version: str = ""
    storage_gb: int = 0


class Expiry(NamedTuple):
    """When the server stops accepting a login's password."""

    at: float
    """Seconds since the epoch."""
    message: str
    """What to do after that."""


class LoginObservation(Struct, frozen=True):
    """What the provider says about one login."""

    password: str = ""
    """The password that it reports: the one that it was given, or one that it generated."""
    applied_version: str = ""
    """The resourceVersion of the password's Secret that it says it has applied."""
    usable: bool = True
    """The login exists and has its privileges."""
    found_existing: bool = False
    """The login already existed, so the provider reports a password that it never sent."""
    to_be_made: bool = False
    """The provider has not created the login yet, so the password that it reports may be a previous server's."""
    gone: str = ""
    """Set if the provider generated a password and will not publish it again. The text says what to do."""
    error: str = ""
    barred: str = ""
    """Set if the status shows that no password logs in. The text says what to do."""
    expiry: Expiry | None = None
    superseded: str = ""
    """Set if the cloud replaces any password that the provider is given. The text says what to do."""

    def obstacle(self, now: int) -> str:
        """Return what to do if no password logs in."""
        return self.barred or (self.expiry.message if self.expiry and self.expiry.at <= now else "")

    def __repr__(self) -> str:
        return f"LoginObservation(usable={self.usable}, error={self.error!r})"


class ServerObservation(Struct, frozen=True):
    """What the provider says about one server. `observed`, `provider` and `requested` hold endpoint, port, username."""

    engine: Engine | None
    available: bool
    """The provider says that the server can take connections."""
    state: str = ""
    """The provider's own name for the server's state."""
    error: str = ""
    absent: bool = False
    """There is evidence that no server was created, such as a rejected request. An empty status is not evidence."""
    identity: str = ""
    """The instance ID: it changes only if the server is replaced. Not a Kubernetes UID, which a restore changes."""
    created_at: str = ""
    """Only if a replacement keeps the same `identity`: the server's creation time, as text that sorts by time."""
    running: Capacity = Capacity()
    """What the server has, from the status alone."""
    sent: Capacity = Capacity()
    """What the resource's spec asks for."""
    observed: Mapping[str, str] = _NOTHING
    provider: Mapping[str, str] = _NOTHING
    requested: Mapping[str, str] = _NOTHING
    claims_user: bool = False
    """Once the server is available, the provider may find or create the requested user, and cannot then rename it."""
    never: Mapping[str, str] = _NOTHING
    """For each key that the provider will never report, the reason."""
    database: str | None = None
    """The database for the Secret to name, where the XR names none."""
    created_with_database: str = ""
    """The first database, from the status alone, where it is part of the server and can never change."""
    known_databases: tuple[str, ...] | None = None
    """The databases that the status shows to exist, if the back end cannot add a first one to an existing server."""
    sslmode: str = "require"
    extras: Mapping[str, str | SecretValue] = _NOTHING
    """Additional keys for the Secret. An empty value means "temporarily unknown", and the last known one stays."""
    login: LoginObservation = LoginObservation()
    cloud: CloudTarget | None = None

    def __repr__(self) -> str:
        return f"ServerObservation(state={self.state!r}, available={self.available})"

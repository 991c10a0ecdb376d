"""What a back end's reader makes of the provider's objects: facts with their sources, and no decisions."""

from dataclasses import dataclass, field
from typing import NamedTuple

from function.api.scalars import Engine


class SecretValue(NamedTuple):
    """One key of a Secret beside the server."""

    name: str
    key: str
    version: str = ""
    """Changes when the value may have. While it does not, the Secret is not read again."""


class CloudTarget(NamedTuple):
    """How the cloud's API knows the server. Taken from the server's own object, which no team controls."""

    service: str
    region: str
    identifier: str
    manages_password: bool


@dataclass(slots=True)
class LoginReading:
    """What the provider says about one login."""

    password: str = field(default="", repr=False)
    """The password that it reports: an echo of ours, or its own."""
    applied_version: str = ""
    """The resourceVersion of the password's Secret that it says it has applied."""
    usable: bool = True
    """The login exists and has its rights."""
    found_existing: bool = False
    """The provider found the login instead of creating it, so it echoes a password that it never sent."""
    to_be_made: bool = False
    """The provider says that it has yet to make the login, so the password that it shows may be an earlier server's."""
    gone: str = ""
    """The provider made a password and will not show it again: what to do about that."""
    error: str = ""

    @property
    def speaks(self) -> bool:
        """Whether the provider says anything at all about which password the server has."""
        return bool(self.password or self.applied_version)


@dataclass(slots=True)
class Reading:
    """What the provider says about one server. `observed`, `provider` and `requested` hold endpoint, port, username."""

    engine: Engine | None
    available: bool
    """The provider says that the server can take connections."""
    state: str = ""
    """The provider's own word for the server's state."""
    error: str = ""
    identity: str = ""
    """Differs when the server is another one, and never otherwise. Not a Kubernetes UID: a restore changes those."""
    observed: dict[str, str] = field(default_factory=dict)
    provider: dict[str, str] = field(default_factory=dict)
    requested: dict[str, str] = field(default_factory=dict)
    never: dict[str, str] = field(default_factory=dict)
    """For each key that no later observation will carry, why not."""
    database: str | None = None
    sslmode: str = "require"
    extras: dict[str, str | SecretValue] = field(default_factory=dict)
    """Further keys for the Secret. An empty value means "not known just now": the last known one stays."""
    login: LoginReading = field(default_factory=LoginReading)
    cloud: CloudTarget | None = None
    doubted: bool = False
    """Set by the merge: the provider's details may be another server's, so nothing new is taken from them yet."""

"""The look-ups that a reconcile can request, and their answers. `function.lookups` performs them."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Literal


@dataclass(frozen=True, slots=True)
class LoginQuestion:
    """Does this login work, with the TLS settings that the Secret would publish?"""

    engine: str
    host: str
    port: int
    username: str
    password: str = field(repr=False)
    database: str | None
    sslmode: str
    ca_cert: str | None = field(repr=False)
    timeout_seconds: float


class LoginOutcome(Enum):
    ACCEPTED = "accepted"
    REFUSED = "refused"
    """The server answered and rejected the username or password."""
    UNREACHABLE = "unreachable"
    """The login could not be tested: no answer, a TLS failure, a server that is starting, a missing database."""


@dataclass(frozen=True, slots=True)
class LoginAnswer:
    outcome: LoginOutcome
    detail: str = ""
    """The cause, for a condition's message. It has no password, and does not change while the problem lasts."""


@dataclass(frozen=True, slots=True)
class CloudQuestion:
    """What does the cloud's own API say about this server?"""

    service: str
    """Selects the look-up: `rds-instance` or `rds-cluster`."""
    region: str
    identifier: str
    with_password: bool
    """Also read the password that the cloud manages."""
    credentials_name: str | None
    """The step's function credentials to use; None means the pod's identity."""
    timeout_seconds: float
    cache_seconds: float
    with_backups: bool = False
    """List only the backups that can be restored under this identifier."""


@dataclass(frozen=True, slots=True)
class Recoverable:
    """Something that a restore can start from. Times are seconds since 1970."""

    kind: Literal["server", "backups", "snapshot", "leaving"]
    """A running server; backups of a server that is deleted or elsewhere; a final snapshot; a deletion in progress."""
    id: str
    """The ID to use in a restore request. Empty for a running server."""
    server: str
    """Distinguishes two servers that had the same name."""
    earliest: int
    latest: int


@dataclass(frozen=True, slots=True)
class CloudAnswer:
    """What the cloud reported. The answer is empty, with no error, if the server does not exist yet."""

    endpoint: str | None = None
    port: int | None = None
    reader_endpoint: str | None = None
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    error: str | None = None
    """Why the look-up failed, under the same rules as `LoginAnswer.detail`."""
    backups: tuple[Recoverable, ...] = ()


Question = LoginQuestion | CloudQuestion
Answer = LoginAnswer | CloudAnswer

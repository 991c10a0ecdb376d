"""One login: its stored passwords, the copies that this reconcile observes, and the resulting phase."""

from dataclasses import fields
from enum import Enum, auto
from operator import attrgetter

from function.api.status import Evidence
from function.backend_api.names import PASSWORD_REVISION
from function.backend_api.objects import Observed
from function.backend_api.observation import LoginObservation
from function.backend_api.rules import as_text
from function.core.state.record import Doubt, LoginState, Passwords
from function.frozen import Struct


class Phase(Enum):
    NONE = auto()
    """There is no password yet."""
    ADOPTED = auto()
    """The server has its own password, which is not confirmed and which the function may not change."""
    LOST = auto()
    """Every copy is gone, but an application may still be using the password."""
    STORING = auto()
    """A new password has not been observed in the record yet, so nothing may use it."""
    WITHHELD = auto()
    """It is stored, and not yet in the Secret that the provider reads."""
    APPLYING = auto()
    """The provider has it. This includes rotations that are stalled, rejected or cannot be verified."""
    RESENDING = auto()
    """The provider has a temporary password, so that it will see the desired one as a change."""
    ACTIVE = auto()
    """The server has it, as far as the evidence shows."""


class Seen(Struct, frozen=True):
    """The copies of a login's password in this request. Any one of them is enough to rebuild the others."""

    recorded: tuple[str, ...] = ()
    """In the record."""
    handed: str = ""
    """In the Secret that the provider reads."""
    published: str = ""
    report: LoginObservation = LoginObservation()
    secret: Observed | None = None
    """The Secret that the provider reads."""
    revision: int = 0
    refusal: str = ""
    """The provider's error for an update that would have included the password."""

    @classmethod
    def of(
        cls, recorded: Passwords, secret: Observed | None, published: str, report: LoginObservation, refusal: str = ""
    ) -> "Seen":
        handed = as_text(secret.data("password")) if secret else ""
        revision = secret.number("metadata", "annotations", PASSWORD_REVISION) if secret else 0
        in_record = (recorded.desired, recorded.temporary) if recorded.desired else ()
        return cls(in_record, handed, as_text(published), report, secret, revision, refusal)

    def __repr__(self) -> str:
        return f"Seen({self.report!r})"


class Login(Struct, frozen=True):
    """`Passwords` and `LoginState` say what these fields mean."""

    username: str
    seen: Seen = Seen()
    desired: str = ""
    confirmed: str = ""
    superseded: tuple[str, ...] = ()
    temporary: str = ""
    evidence: Evidence | None = None
    fingerprint: str = ""
    pending_since: int = 0
    revision: int = 0
    given: bool = False
    given_late: bool = False
    ever_published: bool = False
    untouched: bool = False
    resends: int = 0
    passes_waited: int = 0
    doubt: Doubt | None = None
    verified_at: int = 0
    waited_at: int = 0

    @classmethod
    def from_stored(cls, username: str, seen: Seen, passwords: Passwords, state: LoginState) -> "Login":
        return cls(username, seen, *_PASSWORDS(passwords), *_STATE(state))

    def to_stored(self) -> tuple[Passwords, LoginState]:
        return Passwords(*_PASSWORDS(self)), LoginState(*_STATE(self))

    @property
    def phase(self) -> Phase:
        if not self.desired:
            return Phase.ADOPTED if self.untouched else Phase.LOST if self.ever_published else Phase.NONE
        if self.temporary:
            return Phase.RESENDING
        if self.desired == self.confirmed and self.doubt is not Doubt.REJECTED:
            return Phase.ACTIVE
        if self.untouched:
            return Phase.ADOPTED
        if self.desired == self.seen.handed:
            return Phase.APPLYING
        return Phase.WITHHELD if self.desired in self.seen.recorded else Phase.STORING

    def __repr__(self) -> str:
        return f"Login({self.username!r}, {self.phase.name})"


_PASSWORDS = attrgetter(*(each.name for each in fields(Passwords)))
_STATE = attrgetter(*(each.name for each in fields(LoginState)))

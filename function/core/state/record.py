"""What the function remembers between reconciles. Add fields with defaults, and never change one.

`State` is stored in the record Secret, with a spare copy on the server resource. `SecretState` is only in the record.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from function.api.status import Evidence
from function.backend_api.objects import Observed
from function.core.state.codec import Codec, Stored
from function.frozen import Struct


class Doubt(StrEnum):
    """Why the provider's report about a password cannot be trusted."""

    REFUSED = "refused"
    """The provider failed to send this password, but would report it as set after a restart."""
    REPLACED = "replaced"
    """The server was replaced."""
    REPLACED_AND_REFUSED = "replaced-and-refused"
    """The server was replaced, and may have been created with an earlier password."""
    RESTORED = "restored"
    """The password may have changed unseen: since the control plane's backup, or while the cloud managed it."""
    REJECTED = "rejected"
    """The password had worked, and then a login with it failed."""


@dataclass(frozen=True, slots=True)
class LoginState:
    evidence: Evidence | None = None
    fingerprint: str = ""
    """A digest of the desired password if it was generated. A human-chosen one could be guessed from its digest."""
    pending_since: int = 0
    """When the desired password started to differ from the confirmed one."""
    revision: int = 0
    given: bool = False
    """The provider has been told to use the password's Secret."""
    given_late: Annotated[bool, Field(alias="forced")] = False
    """The provider first saw the server without that Secret, so it had to send the password as an update."""
    ever_published: Annotated[bool, Field(alias="exposed")] = False
    """An application may be using the password, so it is replaced only on request."""
    untouched: bool = False
    """The server was adopted, and nobody has asked the function to set its password."""
    resends: Annotated[int, Field(alias="redrives")] = 0
    passes_waited: int = 0
    doubt: Doubt | None = None
    verified_at: int = 0
    """Kept only under verifyLogin.every."""
    waited_at: int = 0
    """When `passes_waited` last went up."""


@dataclass(frozen=True, slots=True)
class AccountState:
    """The administrator, or one entry of spec.users."""

    logins: tuple[LoginState, ...] = ()
    token: str | None = None
    rotated_at: int = 0
    generation: int = 0
    """Counts published passwords."""
    secret_name: str = ""
    former_secret_names: tuple[str, ...] = ()
    active: Literal[0, 1] = 0
    """Which of two alternating logins is published."""
    switching: bool = False
    in_grace: Annotated[bool, Field(alias="previous_is_valid")] = False
    grace_ends_at: Annotated[int, Field(alias="previous_ends_at")] = 0


@dataclass(frozen=True, slots=True)
class State:
    accounts: Mapping[str, AccountState] = field(default_factory=dict)
    """By user; the administrator's name is empty."""
    identity: str = ""
    former_identity: str = ""
    replaced: bool = False
    """The server was replaced, and no complete set of values has been published since."""
    provider_address: str = ""
    former_address: str = ""
    doubts: int = 0
    outdated_reads: int = 0
    """How many reconciles in a row have observed the previous server."""
    assumed: tuple[str, ...] = ()
    was_available: Annotated[bool, Field(alias="has_served")] = False
    extra_versions: Mapping[str, str] = field(default_factory=dict)
    installed_fields: Annotated[Mapping[str, bool], Field(alias="fields")] = field(default_factory=dict)
    input_digest: Annotated[str, Field(alias="fields_input")] = ""
    """The digest of the XR's spec and the Settings at the last reconcile."""
    fields_checked_at: int = 0
    claim_secret: str = ""
    claim_input: str = ""
    """The input digest when the claim last passed its checks."""
    created_at: str = ""
    replacements: int = 0
    restored_at: str = ""
    """The XR's new creation time, if it differs from the one at the database's creation."""
    verified_database: str = ""
    """A first database that the provider does not report, once a login to it has succeeded."""
    doubted_at: int = 0
    """When `doubts` last went up."""


@dataclass(frozen=True, slots=True, repr=False)
class Passwords:
    """One login's passwords. A rotation is under way while `desired` is not `confirmed`."""

    desired: Annotated[str, Field(alias="wanted")] = ""
    confirmed: Annotated[str, Field(alias="current")] = ""
    """The one that the server has, as far as the evidence shows."""
    superseded: Annotated[tuple[str, ...], Field(alias="earlier")] = ()
    """Desired passwords that were replaced during a rotation. The provider may still apply them."""
    temporary: Annotated[str, Field(alias="detour")] = ""
    """Given to the provider in place of `desired`, to force an update when it wrongly thinks that it is done."""


@dataclass(frozen=True, slots=True, repr=False)
class SecretState:
    backend: str = ""
    engine: str = ""
    passwords: Mapping[str, tuple[Passwords, ...]] = field(default_factory=dict)
    known: Mapping[str, str] = field(default_factory=dict)
    """Values seen for the current server."""
    last_published: Annotated[Mapping[str, str], Field(alias="standing")] = field(default_factory=dict)
    """The last complete set of values."""


_STATE, _SECRET_STATE = Codec(State), Codec(SecretState)
_STATE_KEY, _SECRET_STATE_KEY = "memory", "vault"
_NO_STATE, _NO_SECRET_STATE = State(), SecretState()


class Record(Struct, frozen=True):
    stored_state: Stored[State] | None = None
    stored_secrets: Stored[SecretState] | None = None

    @classmethod
    def read(cls, secret: Observed | None, spare: str = "") -> "Record":
        """App teams can edit the Secret, so invalid content counts as missing. `spare` is the server's copy."""
        state = _STATE.read(secret.data(_STATE_KEY)) if secret else None
        secrets = _SECRET_STATE.read(secret.data(_SECRET_STATE_KEY)) if secret else None
        return cls(state, secrets) if state and secrets else cls(_STATE.read(spare))

    @property
    def found(self) -> bool:
        """Whether the Secret could be read."""
        return self.stored_secrets is not None

    @property
    def state(self) -> State:
        return self.stored_state.value if self.stored_state else _NO_STATE

    @property
    def secrets(self) -> SecretState:
        return self.stored_secrets.value if self.stored_secrets else _NO_SECRET_STATE

    def write(self, state: State, secrets: SecretState) -> tuple[dict[str, str], str]:
        """Return the Secret's new data, and the spare copy for the server resource."""
        text = _STATE.write(state, self.stored_state)
        return {_STATE_KEY: text, _SECRET_STATE_KEY: _SECRET_STATE.write(secrets, self.stored_secrets)}, text


class PublishNotes(NamedTuple):
    """The additional keys of the record with the Publish input."""

    resource: str = ""
    """The key of the resource that the record is about."""
    identity_path: str = ""
    details: tuple[str, ...] = ()
    """The connection details of a v1-style XR that this function wrote. Earlier steps wrote the rest."""
    in_use: bool = False
    """Applications used the Secret before this step could complete it, so the XR's readiness does not wait."""
    from_claim: bool = False
    """The last complete set was recovered from the claim's Secret, where the app team could have put any login."""
    name_left: str = ""
    """The name that the Secret would have had if an earlier step's Secret did not use it."""

    @classmethod
    def read(cls, secret: Observed) -> "PublishNotes":
        details = tuple(secret.data("details").split())
        in_use, from_claim = (secret.data(key) == "true" for key in ("inUse", "fromClaim"))
        return cls(
            secret.data("resource"), secret.data("identityPath"), details, in_use, from_claim, secret.data("nameLeft")
        )

    def write(self) -> dict[str, str]:
        data = {"resource": self.resource, "identityPath": self.identity_path, "details": " ".join(self.details)}
        data |= {key: "true" for key, is_set in (("inUse", self.in_use), ("fromClaim", self.from_claim)) if is_set}
        data["nameLeft"] = self.name_left
        return {key: text for key, text in data.items() if text}

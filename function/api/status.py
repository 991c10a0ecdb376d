"""What the function reports on the XR: its status, and the conditions with their reasons."""

from enum import StrEnum

from pydantic import Field

from function.api.base import Model


class Source(StrEnum):
    """Where a value came from, best first."""

    OBSERVED = "observed"
    PROVIDER = "provider"
    LOOKUP = "lookup"
    REMEMBERED = "remembered"
    REQUESTED = "requested"
    ASSUMED = "assumed"


class Evidence(StrEnum):
    """The evidence that the server has the published password."""

    VERIFIED = "verified"
    ACKNOWLEDGED = "acknowledged"
    ECHOED = "echoed"
    UNCONFIRMED = "unconfirmed"


class ConditionType(StrEnum):
    CONNECTION_READY = "ConnectionReady"
    DATABASE_AVAILABLE = "DatabaseAvailable"
    CREDENTIALS_SYNCED = "CredentialsSynced"
    SPEC_APPLIED = "SpecApplied"


class Reason(StrEnum):
    """Every reason that a condition can have. docs/troubleshooting.md has a row for each."""

    PUBLISHED = "Published"
    PUBLISHED_WITH_ASSUMED_VALUE = "PublishedWithAssumedValue"
    PREVIOUS_VALUES_STAND = "PreviousValuesStand"
    LOOKUP_FAILED = "LookupFailed"
    WAITING_FOR_KEYS = "WaitingForKeys"
    WAITING_FOR_EXTENSIONS = "WaitingForExtensions"
    KEY_NEVER_REPORTED = "KeyNeverReported"
    WAITING_FOR_USER_SECRET = "WaitingForUserSecret"
    USER_SECRET_INVALID = "UserSecretInvalid"
    SECRET_NAME_TAKEN = "SecretNameTaken"
    CLAIM_NAMES_NO_SECRET = "ClaimNamesNoSecret"
    WAITING_FOR_DELETION = "WaitingForDeletion"
    SERVER_IN_USE = "ServerInUse"
    DATABASE_NOT_FOUND = "DatabaseNotFound"
    LOGIN_NOT_CHOSEN = "LoginNotChosen"
    DATABASE_NOT_CHOSEN = "DatabaseNotChosen"
    SECRET_KEYS_FILTERED = "SecretKeysFiltered"

    AVAILABLE = "Available"
    CREATING = "Creating"
    UNAVAILABLE = "Unavailable"
    PROVIDER_ERROR = "ProviderError"

    SYNCED = "Synced"
    PASSWORD_UNCONFIRMED = "PasswordUnconfirmed"
    WAITING_FOR_PASSWORD = "WaitingForPassword"
    ROTATING = "Rotating"
    ROTATION_WAITING = "RotationWaiting"
    ROTATION_STALLED = "RotationStalled"
    ROTATION_REFUSED = "RotationRefused"
    ROTATION_UNSUPPORTED = "RotationUnsupported"
    PASSWORD_LOST = "PasswordLost"
    PASSWORD_UNKNOWN = "PasswordUnknown"
    LOGIN_REFUSED = "LoginRefused"
    SERVER_UNREACHABLE = "ServerUnreachable"

    APPLIED = "Applied"
    APPLYING = "Applying"
    DATABASE_UNCONFIRMED = "DatabaseUnconfirmed"
    STALLED = "Stalled"
    PAUSED = "Paused"
    INVALID_SPEC = "InvalidSpec"
    INVALID_INPUT = "InvalidInput"
    EDIT_HELD_BACK = "EditHeldBack"
    UNSUPPORTED = "Unsupported"
    UNKNOWN_FIELD = "UnknownField"


class ConnectionStatus(Model):
    """The state of a connection Secret."""

    secret_name: str | None = None
    """The Secret's name."""
    endpoint: str | None = None
    """The server's host."""
    port: str | None = None
    """The server's port."""
    missing: list[str] = Field(default_factory=list)
    """Which of endpoint, port, username and password are not known yet."""
    sources: dict[str, Source] = Field(default_factory=dict)
    """Where each key came from: observed, provider, lookup, remembered, requested or assumed."""
    evidence: Evidence | None = None
    """The evidence that the password works: verified, acknowledged, echoed or unconfirmed."""


class ServerStatus(Model):
    """What the server is observed to run, which may not match the spec yet."""

    id: str | None = None
    """The server's name in the cloud or the operator."""
    version: str | None = None
    """The engine's version."""
    size: str | None = None
    """The platform's size that matches the server, if any."""
    machine: str | None = None
    """The instance class, or each pod's CPU and memory."""
    storage_gb: int | None = Field(default=None, alias="storageGB")
    """The disk's size."""
    final_snapshot: str | None = None
    """The name of the snapshot that deleting this resource would take, if known in advance."""


class RotationStatus(Model):
    """A password's age."""

    last: str | None = None
    """When the password was generated, or its latest rotation began."""
    next: str | None = None
    """When the next scheduled rotation is due."""


class WaitingChange(Model):
    """A change that restarts the server, and has not been sent."""

    field: str
    """A field of the XR or of Settings, or a composed resource's key and path."""
    old: str | None = Field(default=None, alias="from")
    """The current value, unless it is a list or object."""
    new: str | None = Field(default=None, alias="to")
    """The requested value, unless it is a list or object."""


class MaintenanceStatus(Model):
    """The maintenance window, and what waits for it."""

    next_window: str | None = None
    """The start of the current or next window."""
    waiting: list[WaitingChange] = Field(default_factory=list)
    """The changes that wait for it."""


class UserStatus(Model):
    """The state of one entry in spec.users."""

    name: str
    """The entry in spec.users."""
    secret_name: str | None = None
    """Its Secret, once published."""
    username: str | None = None
    """The login that the Secret holds now."""
    evidence: Evidence | None = None
    """The evidence that the password works."""
    rotation: RotationStatus | None = None
    """The age of its password."""


class Binding(Model):
    """Lets Service Binding controllers find the Secret."""

    name: str
    """The Secret's name."""


class DatabaseStatus(Model):
    """What is known about the database."""

    connection: ConnectionStatus | None = None
    """The state of the connection Secret."""
    users: list[UserStatus] = Field(default_factory=list)
    """The state of each entry in spec.users."""
    binding: Binding | None = None
    """Set with the service-binding format."""
    server: ServerStatus | None = None
    """What the server is observed to run."""
    rotation: RotationStatus | None = None
    """The age of the administrator's password."""
    maintenance: MaintenanceStatus | None = None
    """The maintenance window, and what waits for it."""
    detailed: bool = True
    """Tells the function that this schema has server, rotation and maintenance. Keep its default in any copy."""

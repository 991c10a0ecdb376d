"""The XR's spec, which an app team writes. No field names a cloud, and a default that depends on Settings is None."""

from functools import cache
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, ConfigDict, Field, model_validator

from function.api.base import Model, cel
from function.api.extensions import Extensions
from function.api.maintenance import MaintenanceWindow
from function.api.scalars import (
    CloudId,
    Cron,
    Duration,
    EngineName,
    Label,
    ObjectName,
    SecretKey,
    SqlName,
    Text,
    Time,
    Version,
    each_once,
    seconds,
)
from function.api.secret import SecretShape

MAX_DATABASES = 32
MAX_USERS = 32
MIN_ROTATION_SECONDS = 600
StorageGB = Annotated[int, Field(ge=1, le=65536)]


def _not_too_often(every: str) -> str:
    if seconds(every) < MIN_ROTATION_SECONDS:
        raise ValueError(f"{every} is too short for a provider to finish a rotation; use 10m or more")
    return every


RotationInterval = Annotated[Duration, AfterValidator(_not_too_often)]


def _unique_names(entries: list[Any]) -> list[Any]:
    each_once([entry.name for entry in entries])
    return entries


_BY_NAME: dict[str, Any] = {"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"]}


class LoginSecretRef(Model):
    """Your own Secret, in this namespace, with the administrator's login. The function only reads it."""

    name: ObjectName
    """The Secret's name."""
    username_key: SecretKey = "username"
    """The key that holds the username."""
    password_key: SecretKey = "password"
    """The key that holds the password."""


class Rotation(Model):
    """When a generated password is replaced."""

    token: Text | None = None
    """Any text. Change it to rotate now."""
    every: RotationInterval | None = None
    """Rotate on a schedule, such as 720h or 30d. At least 10m."""


class Credentials(Model):
    """The administrator's login."""

    username: SqlName | None = None
    """The username. Default: from secretRef or the platform, otherwise app. It cannot change later."""
    secret_ref: LoginSecretRef | None = None
    """Take the username and password from a Secret of yours. Change that Secret to rotate."""
    rotation: Rotation = Rotation()
    """When the generated password is replaced."""


class UserRotation(Rotation):
    """When this user's password is replaced."""

    grace_period: Duration | None = None
    """How long the previous login works after a rotation, where two logins alternate. Default 1h."""


class User(Model):
    """An additional login, with its own complete Secret."""

    name: SqlName
    """The username. Where two logins alternate, the second has _b appended."""
    database: SqlName | None = None
    """The user's database: the first database by default, or one from databases. It cannot change later."""
    access: Literal["owner", "readWrite", "readOnly"] = "readWrite"
    """An owner may also create and alter tables. It cannot change later."""
    secret_name: ObjectName | None = None
    """The name of its Secret. Default <name of this resource>-<user>-connection."""
    secret: SecretShape | None = None
    """Options for this user's Secret only, merged over spec.secret."""
    rotation: UserRotation = UserRotation()
    """When its password is replaced."""


class Database(Model):
    """An additional database. Removing the entry keeps its data."""

    name: SqlName
    """The database's name."""
    drop: bool = False
    """Set to true to destroy the database and its data. Remove the entry once it is gone."""
    extensions: Extensions = Field(default_factory=list)
    """Its PostgreSQL extensions. Removing an entry does not drop the extension."""


class Backup(Model):
    """Automatic backups."""

    enabled: bool = True
    """Whether backups are taken."""
    schedule: Cron | None = None
    """When a full backup starts: five cron fields, in UTC. Clouds need a daily time, such as "30 0 * * *"."""
    retention_days: Annotated[int, Field(ge=1, le=365)] | None = None
    """How many days of backups are kept. Default 7."""
    generation: Annotated[int, Field(ge=1, le=1000)] | None = None
    """Increase it to use a new backup folder if an earlier in-cluster database had this name. Default 1."""


class Pooler(Model):
    """A connection pooler, published as pooler-endpoint."""

    mode: Literal["session", "transaction"] = "transaction"
    """How long a client keeps a server connection."""
    max_connections: Annotated[int, Field(ge=1, le=10000)] | None = None
    """The maximum connections from the pooler to a database. A cloud's pooler counts them per login."""
    instances: Annotated[int, Field(ge=1, le=10)] | None = None
    """How many pooler pods run, where the pooler runs in the cluster."""


class Existing(Model):
    """Names an existing or deleted database. The platform's Settings say which ones this namespace may use."""

    model_config = ConfigDict(
        json_schema_extra=cel(
            ("has(self.name) != has(self.server)", "set exactly one of name and server"),
            ("has(self.name) || !(has(self.__namespace__) || has(self.kind))", "namespace and kind go with name"),
        )
    )

    name: ObjectName | None = None
    """The name of the XR or claim that created it."""
    namespace: Label | None = None
    """That XR's or claim's namespace. Default: this one."""
    kind: Annotated[str, Field(pattern=r"^[A-Z][A-Za-z0-9]*$", max_length=63)] | None = None
    """That XR's or claim's kind. Default: the same as this one."""
    server: CloudId | None = None
    """Instead of name: a server that this function did not create, as Settings.access lists it."""

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if (self.name is None) == (self.server is None):
            raise ValueError("set exactly one of name and server")
        if self.server and (self.namespace or self.kind):
            raise ValueError("namespace and kind go with name; remove them or server")
        return self


class Restore(Existing):
    """The data to start from. Without snapshot or time, the latest restorable point is used."""

    model_config = ConfigDict(
        json_schema_extra=cel(
            ("has(self.name) != has(self.server)", "set exactly one of name and server"),
            ("has(self.name) || !(has(self.__namespace__) || has(self.kind))", "namespace and kind go with name"),
            ("!(has(self.snapshot) && has(self.time))", "set snapshot or time, not both"),
        )
    )

    snapshot: CloudId | None = None
    """One of that database's snapshots or backups."""
    time: Time | None = None
    """A point in time, such as 2026-01-31T12:00:00Z."""
    generation: Annotated[int, Field(ge=1, le=1000)] | None = None
    """That database's backup.generation, if it set one."""

    @model_validator(mode="after")
    def _one_moment(self) -> Self:
        if self.snapshot and self.time:
            raise ValueError("set snapshot or time, not both")
        return self


class SecretName(Model):
    """Where the connection Secret goes."""

    name: ObjectName
    """The Secret's name, in this namespace."""


class DatabaseSpec(Model):
    """A SQL database, and the Secret that applications connect with."""

    model_config = ConfigDict(
        json_schema_extra=cel(("!(has(self.restoreFrom) && has(self.adopt))", "set restoreFrom or adopt, not both"))
    )

    engine: EngineName
    """postgres, mysql or mariadb. It cannot change later."""
    version: Version | None = None
    """A major version such as "16" or "8.0", or a minimum minor version such as "16.4" if the back end allows one.

    Quote it. Raising it upgrades the server. It cannot be lowered.
    """
    size: Label | None = None
    """One of the platform's sizes, such as small."""
    storage_gb: StorageGB | None = Field(default=None, alias="storageGB")
    """The disk's size. It can only grow."""
    high_availability: bool | None = None
    """Keep a standby that takes over when the primary fails."""
    database: SqlName | None = None
    """The first database. Default: the platform's, otherwise app. It cannot change later."""
    extensions: Extensions = Field(default_factory=list)
    """The first database's PostgreSQL extensions, such as pg_trgm. Removing an entry does not drop the extension."""
    credentials: Credentials = Credentials()
    """The administrator's login."""
    server_parameters: dict[str, Text] = Field(default_factory=dict, max_length=100)
    """The engine's own settings, such as max_connections, if the platform allows them."""
    backup: Backup | None = None
    """Automatic backups."""
    pooler: Pooler | None = None
    """A connection pooler, published as pooler-endpoint."""
    read_replicas: int = Field(default=0, ge=0, le=5)
    """How many read-only copies run, published as reader-endpoint."""
    maintenance_window: MaintenanceWindow | None = None
    """When edits that restart the server are applied, and when the cloud does its own maintenance.

    Default: the platform's. With no window, edits apply at once.
    """
    restore_from: Restore | None = None
    """Start from another database's backup. It cannot be added, changed or removed later."""
    adopt: Existing | None = None
    """Take over an existing server and change nothing on it until asked. It cannot be changed or removed later."""
    databases: Annotated[list[Database], AfterValidator(_unique_names)] = Field(
        default_factory=list, max_length=MAX_DATABASES, json_schema_extra=_BY_NAME
    )
    """Additional databases. Removing an entry keeps its data."""
    users: Annotated[list[User], AfterValidator(_unique_names)] = Field(
        default_factory=list, max_length=MAX_USERS, json_schema_extra=_BY_NAME
    )
    """Additional logins, each with its own Secret. Removing an entry revokes the login."""
    # One shared default: pydantic would copy a plain one on every parse.
    secret: SecretShape = Field(default_factory=cache(SecretShape))
    """Extra keys, labels and annotations for the administrator's Secret and every user's."""
    administrator_secret: SecretShape | None = None
    """Options for the administrator's Secret only, merged over secret."""
    deletion_policy: Literal["Delete", "Orphan"] | None = None
    """What deleting this resource does to the server. Default: the platform's, else Delete; Orphan with adopt."""
    deletion_protection: bool | None = None
    """Block the deletion of this resource."""
    write_connection_secret_to_ref: SecretName | None = None
    """Where the connection Secret goes. Default <name>-connection."""

    @model_validator(mode="after")
    def _one_origin(self) -> Self:
        if self.restore_from and self.adopt:
            raise ValueError("set restoreFrom or adopt, not both")
        return self


CROSSPLANE_FIELDS = frozenset(
    {
        "claimRef",
        "compositeDeletePolicy",
        "compositionRef",
        "compositionRevisionRef",
        "compositionRevisionSelector",
        "compositionSelector",
        "compositionUpdatePolicy",
        "crossplane",
        "resourceRef",
        "resourceRefs",
    }
)
"""What Crossplane itself adds to an XR's or claim's spec."""

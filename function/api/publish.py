"""The input that publishes the Secret of a database which earlier steps composed."""

from typing import Annotated, Literal

from pydantic import Field

from function.api.base import Model
from function.api.ca_bundle import CaBundle
from function.api.scalars import EngineName, SecretKey, SslMode, Text
from function.api.secret import SecretShape
from function.api.settings import Fallback, Input

FieldPath = Annotated[str, Field(min_length=1, max_length=512)]
ResourceKey = Annotated[str, Field(min_length=1, max_length=253)]


class SecretSource(Model):
    """One key of a Secret in the resource's namespace. Without name or nameFrom, the resource itself is the Secret."""

    key: SecretKey
    """The key to read."""
    name: Annotated[str, Field(min_length=1, max_length=253)] | None = None
    """The Secret's name. {name} stands for the resource's name, as in "{name}-app"."""
    name_from: FieldPath | None = None
    """The field of the resource that names the Secret, such as spec.forProvider.passwordSecretRef.name."""


class ValueSource(Model):
    """One source of a key's value. Set one of fieldPath, connectionDetail, secretKey and value."""

    resource: ResourceKey | None = None
    """The composed resource to read, by its name in the Composition. Default: the database."""
    field_path: FieldPath | None = None
    """A field of the resource, such as status.atProvider.endpoints[0].address."""
    connection_detail: SecretKey | None = None
    """One of the resource's connection details."""
    secret_key: SecretSource | None = None
    """One key of a Secret."""
    value: Text | None = None
    """A fixed value. List it last. A value remembered from an earlier source takes precedence."""


class Publish(Input):
    """Publishes a complete Secret for the database that earlier steps of this Composition composed."""

    kind: Literal["Publish"]
    """The input's kind."""
    resource: ResourceKey | None = None
    """The database, by its name in the Composition. Default: the only resource of a known kind that is not a replica.
    """
    secret_name: Annotated[str, Field(min_length=1, max_length=253)] | None = None
    """The Secret's name, for a namespaced XR. {name} stands for the XR's name.

    Default: spec.writeConnectionSecretToRef.name, or <name>-connection; <name>-database if an earlier step uses that.
    """
    secret: SecretShape = SecretShape()
    """Extra keys, labels and annotations for the Secret."""
    keep_keys: list[SecretKey] = Field(default_factory=list, max_length=32)
    """For a v1-style XR: keys that keep the value from earlier steps while applications migrate.

    An example is an endpoint of the form host:port.
    """
    engine: EngineName | None = None
    """The engine, which URIs and most formats need. Default: read from the resource."""
    user: Annotated[str, Field(min_length=1, max_length=253)] | None = None
    """The login to publish if there are several: its username, or its resource's name in the Composition.

    Default: the one already in the Secret, then the database's owner, then the only one.
    """
    database: Annotated[str, Field(min_length=1, max_length=128)] | None = None
    """The database to publish.

    Default: the one already in the Secret, then the only one declared, then PostgreSQL's postgres.
    """
    sslmode: SslMode | None = None
    """The sslmode to publish.

    Default: the strictest that works on that kind without a CA file, or prefer for an unknown kind.
    """
    ca_bundle: CaBundle | None = None
    """The CAs to publish as ca.crt, for a kind whose provider reports none."""
    fallback: Fallback = Fallback()
    """Values to assume when a provider never reports them."""
    mapping: dict[str, Annotated[list[ValueSource], Field(min_length=1, max_length=8)]] = Field(
        default_factory=dict, max_length=32
    )
    """The sources of each Secret key; the first that has a value wins.

    An unknown kind needs endpoint, username and password. On a known kind, a mapped key replaces the built-in source.
    """
    required: list[str] = Field(default_factory=list, max_length=32)
    """Keys that must have a value before the Secret is published, besides endpoint, port, username and password."""
    identity_path: FieldPath | None = None
    """The field that changes when the server is replaced, so that two servers' values are never mixed.

    Default for an unknown kind: status.atProvider.id of a managed resource, otherwise the UID.
    """

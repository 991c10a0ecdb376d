"""The options of the published Secret: what it has besides the standard keys."""

from typing import Annotated, Literal

from pydantic import Field

from function.api.base import Model
from function.api.scalars import text_like

Format = Literal[
    "libpq",
    "mysql",
    "database-url",
    "spring",
    "dotnet",
    "go-mysql",
    "pgpass",
    "service-binding",
    "sqlalchemy",
    "node-postgres",
    "mysql2",
    "django",
    "asyncpg",
    "rails",
    "prisma",
]

# MariaDB's JDBC driver decodes nothing in a URL, so a path has only characters that need no escape.
MountPath = Annotated[
    str,
    *text_like(
        r"^(/[A-Za-z0-9._-]+)+/?$", 255, "an absolute path of letters, digits, '-', '_' and '.', such as /etc/db"
    ),
]


class SecretShape(Model):
    """Extra keys, labels and annotations for the connection Secret."""

    formats: list[Format] = Field(default_factory=list, max_length=16)
    """Ready-made sets of keys for a client or framework, to use through envFrom or a mount."""

    keys: dict[str, Annotated[str, Field(max_length=4096)]] = Field(default_factory=dict, max_length=64)
    """Your own keys, each a template over the standard ones, such as "{{ username | url }}@{{ host }}".
    The filters are base64, brackets, dotnet, json, libpq, properties, shell, url and xml."""

    mount_path: MountPath | None = None
    """Where pods mount the Secret. With verify-ca or verify-full, URIs and formats point to ca.crt there."""

    labels: dict[str, Annotated[str, Field(max_length=63)]] = Field(default_factory=dict, max_length=32)
    """Labels for the Secret."""

    annotations: dict[str, Annotated[str, Field(max_length=4096)]] = Field(default_factory=dict, max_length=32)
    """Annotations for the Secret. They are not templates."""

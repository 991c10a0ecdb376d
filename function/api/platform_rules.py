"""The parts of Settings that apply to every database, whatever its XR says: minimums, tags and monitoring."""

from typing import Annotated

from pydantic import Field

from function.api.base import Model


class Floors(Model):
    """Minimums for every database. An XR that omits a field gets the minimum. One that asks for less is rejected."""

    backup_retention_days: Annotated[int, Field(ge=1, le=365)] | None = None
    """Backups must be on, and kept at least this long."""
    high_availability: bool = False
    """There must be a standby."""
    deletion_protection: bool = False
    """Deletion protection must be on, so a database can be deleted only once it is exempt."""
    exempt: list[Annotated[str, Field(pattern=r"^[^/]+/[^/]+$")]] = Field(default_factory=list)
    """The databases that are exempt, as namespace/name; * is a wildcard."""


class TagsFrom(Model):
    """Cloud tags or labels that identify a server's owner. Each value here is a tag key."""

    name: str | None = None
    """The tag key for the name of the XR or claim."""
    namespace: str | None = None
    """The tag key for its namespace."""
    labels: dict[str, str] = Field(default_factory=dict, max_length=16)
    """Maps the XR's labels to tag keys, as in example.org/cost-center: cost-center."""

    def keys(self) -> dict[str, str]:
        """Return each tag's key, by the field that names it."""
        named = {"name": self.name, "namespace": self.namespace}
        named |= {f"labels.{label}": key for label, key in sorted(self.labels.items())}
        return {field: key for field, key in named.items() if key is not None}


class Monitoring(Model):
    """The cloud's own monitoring features. An adopted server keeps its existing ones."""

    logs: bool = False
    """Send the server's log, and MySQL's and MariaDB's slow queries, to the cloud's log service."""
    query_insights: bool = False
    """Record query performance."""

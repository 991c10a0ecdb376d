"""The facts from which every key of a Secret is derived."""

from collections.abc import Mapping
from dataclasses import dataclass, field

CA_KEY = "ca.crt"
VERIFYING_MODES = ("verify-ca", "verify-full")


@dataclass(slots=True)
class Connection:
    """One complete way to reach a database."""

    engine: str | None
    """postgres, mysql or mariadb. None for someone else's database of unknown engine, which gets no URIs."""
    endpoint: str
    """A bare host name or address; an IPv6 address has no brackets."""
    port: str
    username: str
    password: str = field(repr=False)
    database: str | None
    sslmode: str
    """As libpq spells it, for every engine."""
    provider: str
    extras: Mapping[str, str] = field(default_factory=dict, repr=False)
    """Further keys to publish as they are. A custom mapping may put secrets here."""
    mount_path: str | None = None
    """Where pods find the Secret's keys as files."""

    @property
    def verifies(self) -> bool:
        return self.sslmode in VERIFYING_MODES

    @property
    def ca(self) -> str | None:
        """The CA certificates, in verifying modes only: some drivers verify in any mode once they are given a CA."""
        return (self.extras.get(CA_KEY) or None) if self.verifies else None

    @property
    def ca_file(self) -> str | None:
        return f"{self.mount_path}/{CA_KEY}" if self.mount_path and self.ca else None

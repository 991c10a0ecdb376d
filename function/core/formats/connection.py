"""The facts from which every key of a Secret is derived."""

from collections.abc import Mapping
from dataclasses import dataclass, field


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
    """In libpq's words, whatever the engine."""
    provider: str
    extras: Mapping[str, str] = field(default_factory=dict, repr=False)
    """Further keys to publish as they are. A custom mapping may put secrets here."""

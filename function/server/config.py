"""What the server is told at start."""

import re
from pathlib import Path
from typing import NamedTuple, Self


class StartError(Exception):
    """The server cannot start. The message is for the operator."""


class Address(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read `host:port` or `[ipv6]:port`. As in Go, `:port` means every interface. Port 0 is any free one."""
        match = re.fullmatch(r"(?:\[([^\]\s]+)\]|([\w.-]*)):([0-9]{1,5})", text)
        if not match or int(match[3]) > 65535:
            raise ValueError(f"{text!r} is not an address; write host:port, such as 127.0.0.1:9443")
        return cls(match[1] or match[2] or "0.0.0.0", int(match[3]))  # noqa: S104  # The user asked for every interface.

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class Config(NamedTuple):
    address: Address
    tls_certs_dir: Path | None
    """None serves without TLS."""
    max_request_mib: int
    metrics_address: Address | None
    debug: bool

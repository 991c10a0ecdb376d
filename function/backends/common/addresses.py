"""Types for the networks that Settings allow to connect to a server."""

import ipaddress
from collections.abc import Callable
from typing import Annotated

from pydantic import AfterValidator, Field


def _spelled_by(parse: Callable[[str], object], expected: str) -> AfterValidator:
    def spell(text: str) -> str:
        try:
            return str(parse(text))
        except ValueError:
            raise ValueError(f"{text!r} is not {expected}") from None

    return AfterValidator(spell)


Ipv4Block = Annotated[
    str, Field(max_length=18), _spelled_by(ipaddress.IPv4Network, "an IPv4 address or block, such as 203.0.113.0/24")
]
IpBlock = Annotated[
    str,
    Field(max_length=43),
    _spelled_by(ipaddress.ip_network, "a CIDR block whose host bits are zero, such as 10.0.0.0/16"),
]

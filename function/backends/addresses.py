"""The networks that a platform lets reach a server's public address."""

import ipaddress
from typing import Annotated

from pydantic import AfterValidator, Field


def _block(text: str) -> str:
    try:
        return str(ipaddress.IPv4Network(text))
    except ValueError:
        raise ValueError(f"{text!r} is not an IPv4 address or block, such as 203.0.113.0/24") from None


Ipv4Block = Annotated[str, Field(max_length=18), AfterValidator(_block)]

"""The size of an operator's pods."""

import re
from decimal import Decimal
from typing import Any

from function.backend_api.description import Description
from function.backend_api.objects import Observed

_QUANTITY = re.compile(r"([0-9]+(?:\.[0-9]+)?)(m|k|M|G|T|Ki|Mi|Gi|Ti)?")
_FACTORS: dict[str, Decimal | int] = {"m": Decimal("0.001"), "k": 10**3, "M": 10**6, "G": 10**9, "T": 10**12}
_FACTORS |= {"Ki": 2**10, "Mi": 2**20, "Gi": 2**30, "Ti": 2**40}


def describe(server: Observed, *, has_rolled_out: bool) -> Description:
    """The status has no size, so use the spec's size once the operator has rolled it out."""
    name, requests = server.metadata.text("name"), server.at("spec", "resources", "requests")
    cpu, memory = requests.text("cpu"), requests.text("memory")
    if not (has_rolled_out and cpu and memory):
        return Description(name)
    return Description(
        name, f"{cpu} CPU, {memory}", lambda size: not (is_resized(cpu, size.cpu) or is_resized(memory, size.memory))
    )


def is_resized(present: Any, asked: Any) -> bool:
    """Compare quantities by value: the API server rewrites 0.5 as 500m."""
    return bool(_amounts(present) != _amounts(asked))


def _amounts(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _amounts(child) for name, child in value.items() if child} or None
    quantity = _QUANTITY.fullmatch(str(value))
    return Decimal(quantity[1]) * _FACTORS.get(quantity[2], 1) if quantity else value

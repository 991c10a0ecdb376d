"""Merges what is known about a server's address and username. For each, the first source that has a value wins:

observed    the resource's status now
provider    the connection details that the provider publishes now
lookup      the cloud's own API
remembered  seen on an earlier reconcile
requested   set by the function, or the only value that the service allows
assumed     the platform's fallback, once the database is ready
"""

from collections.abc import Mapping
from typing import NamedTuple

from function.api.settings import Fallback
from function.api.status import Source
from function.backend_api.observation import ServerObservation
from function.core.connection.remembered import Remembered
from function.core.state.codec import changed
from function.frozen import Struct

KEYS = ("endpoint", "port", "username")


class Value(NamedTuple):
    text: str
    source: Source

    def __repr__(self) -> str:
        return f"Value(source={self.source})"


class Candidates(Struct, frozen=True):
    """The sources beyond the observation."""

    lookup: Mapping[str, str]
    remembered: Mapping[str, str]
    assumed: Mapping[str, str]

    def __repr__(self) -> str:
        return "Candidates(...)"


def assumptions(fallback: Fallback, engine: str | None) -> dict[str, str]:
    ports = fallback.port
    port = next((port for name, port in ports.items() if name == engine), None) if isinstance(ports, dict) else ports
    return {"port": str(port)} if port else {}


def merge(
    seen: ServerObservation, others: Candidates, once_assumed: tuple[str, ...], keys: tuple[str, ...] = KEYS
) -> dict[str, Value]:
    remembered = others.remembered
    ranked = (
        (seen.observed, Source.OBSERVED),
        (seen.provider, Source.PROVIDER),
        (others.lookup, Source.LOOKUP),
        ({key: remembered[key] for key in remembered if key not in once_assumed}, Source.REMEMBERED),
        (seen.requested, Source.REQUESTED),
        (others.assumed if seen.available or once_assumed else {}, Source.ASSUMED),
        # An assumed value that was published stays, even if the fallback is removed.
        (remembered, Source.ASSUMED),
    )
    merged = {}
    for key in keys:
        for values, source in ranked:
            if text := values.get(key):
                merged[key] = Value(text, source)
                break
    return merged


def remember(values: Mapping[str, Value], remembered: Remembered) -> Remembered:
    known = {key: value.text for key, value in values.items() if value.source is not Source.REQUESTED}
    state, assumed = remembered.state, tuple(key for key, value in values.items() if value.source is Source.ASSUMED)
    return Remembered(changed(state, assumed=assumed), known, remembered.last_published)

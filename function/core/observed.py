"""The cluster as one request shows it. Reads are lazy, and a missing or wrongly typed field reads as empty."""

from collections.abc import Collection, Sequence
from typing import Any, Protocol


class Fields(Protocol):
    """A JSON object."""

    def get(self, *path: str) -> Any:
        """Return the value as plain Python, or None. It converts everything below the path, so aim at leaves."""

    def text(self, *path: str) -> str:
        """Return a string, a whole number's digits, or ""."""

    def number(self, *path: str) -> int:
        """Return a whole number, also one that is written as text, or 0."""

    def digest(self, *path: str, leaving_out: Collection[str] = ()) -> str:
        """Fingerprint an object, less some of its fields, without converting it."""

    def has(self, *path: str) -> bool: ...

    def at(self, *path: str) -> "Fields":
        """Step into an object, to read several of its fields cheaply."""

    def each(self, *path: str) -> Sequence["Fields"]:
        """Return the objects of a list."""


class Observed(Fields, Protocol):
    """A Kubernetes object."""

    @property
    def metadata(self) -> Fields: ...

    def annotation(self, name: str) -> str: ...

    def condition(self, type_: str) -> Fields:
        """Return that entry of status.conditions, or an empty object."""

    def detail(self, key: str) -> str:
        """Return one of the object's connection details, or ""."""

    def detail_keys(self) -> Collection[str]: ...

    def data(self, key: str) -> str:
        """Return one key of a Secret, decoded, or "". Bytes that are not UTF-8 become lone surrogates."""

    def with_details_from(self, secret: "Observed") -> "Observed":
        """Return this object with a Secret's data as its connection details."""


class Observation(Protocol):
    """All that a request tells us, and a way to ask Crossplane for more."""

    @property
    def xr(self) -> Observed: ...

    @property
    def keys(self) -> Collection[str]:
        """The keys of the observed composed resources."""

    @property
    def desired_keys(self) -> Collection[str]:
        """The keys that earlier steps composed."""

    @property
    def awaiting(self) -> bool:
        """Whether something asked for has not been delivered. Crossplane then discards our answer and calls again."""

    @property
    def offers_schemas(self) -> bool: ...

    def get(self, key: str) -> Observed | None: ...

    def desired(self, key: str) -> Observed | None: ...

    def require(self, api_version: str, kind: str, name: str, namespace: str) -> Observed | None:
        """Ask for an object by name. Asking for anything costs a second call, so a converged XR should not."""

    def schema(self, api_version: str, kind: str) -> Fields | None:
        """Ask for a kind's OpenAPI schema."""

    def delivered_schema(self, api_version: str, kind: str) -> bool:
        """Whether Crossplane has answered that request, even if with nothing."""

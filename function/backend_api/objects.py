"""Kubernetes objects as a request shows them. Reads are lazy, and a missing or wrongly typed field reads as empty."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from function.frozen import Struct

Manifest = dict[str, Any]
"""A desired object. A field whose value is None is left out."""


class Kind(NamedTuple):
    api_version: str
    kind: str


SECRET = Kind("v1", "Secret")


class Fields(Protocol):
    """A JSON object."""

    def get(self, key: str, *deeper: str) -> Any:
        """Return the value as plain Python, or None. It converts everything below the path, so aim at leaves."""

    def all_but(self, names: Collection[str]) -> dict[str, Any]:
        """Return this object as plain Python, without converting the named fields."""

    def text(self, key: str, *deeper: str) -> str:
        """Return a string, a whole number's digits, or ""."""

    def number(self, key: str, *deeper: str) -> int:
        """Return a whole number, also one that is written as text, or 0."""

    def digest(self, *path: str, leaving_out: Collection[str] = ()) -> str:
        """Fingerprint an object, less some of its fields, without converting it."""

    def has(self, key: str, *deeper: str) -> bool: ...

    def at(self, *path: str) -> "Fields":
        """Step into an object, to read several of its fields cheaply."""

    def each(self, key: str, *deeper: str) -> Sequence["Fields"]:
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

    def object_at(self, *path: str) -> "Observed":
        """Return an object that is embedded in this one. It has no connection details."""

    def with_details_from(self, secret: "Observed") -> "Observed":
        """Return this object with a Secret's data as its connection details."""


class Found(Struct, frozen=True):
    """The result of looking for one of the function's objects by name."""

    resource: Observed | None = None
    obstacle: str = ""
    """The kind and name of an object that has that name but belongs to someone else."""
    leaving: bool = False
    """That object belongs to an earlier XR of the same name, and will be deleted with it."""


class ObservedResources(Protocol):
    """The XR's composed resources, by their keys."""

    def get(self, key: str) -> Observed | None:
        """Return a provider's object, never a Secret or ConfigMap: an app team could add those to resourceRefs."""

    def listed(self, prefix: str = "") -> list[str]: ...

    def of_kind(self, kind: str) -> Iterator[Observed]: ...

    def find(self, key: str, kind: Kind, name: str, namespace: str, owner: str) -> Found:
        """Return the object even if a stale XR does not list it. If it is not observed, this costs an extra call."""


class InstalledFields(Protocol):
    def has(self, kind: Kind, *path: str, value: str = "", since: str | None = None, likely: bool = True) -> bool:
        """Whether the kind is installed and has that field, which must allow `value` if there is one.

        `since` is the provider's first version with the field. Leave list indexes out of the path. If neither a schema
        nor a version is known, the answer is `likely`. For any kind but the server's it is no until Crossplane has
        answered, so an object of that kind can safely be requested after a yes.
        """

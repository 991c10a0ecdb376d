"""The input of one call, as the core sees it."""

from collections.abc import Callable, Collection, Sequence
from typing import Protocol, TypeVar

from function.backend_api.objects import Fields, Kind, Observed
from function.core.questions import Question

A = TypeVar("A")


class Request(Protocol):
    """Reads have no effect on each other. Anything requested but missing is fetched, and the reconcile runs again."""

    @property
    def xr(self) -> Observed: ...

    @property
    def now(self) -> int:
        """Seconds since 1970."""

    @property
    def keys(self) -> Collection[str]:
        """The keys of the observed composed resources."""

    @property
    def desired_keys(self) -> Collection[str]:
        """The keys that earlier steps composed."""

    @property
    def awaiting(self) -> bool:
        """Whether a requested object has not been delivered yet. Crossplane then discards the response and calls again.

        It calls six times at most, so never use this to decide what else to request.
        """

    @property
    def offers_schemas(self) -> bool: ...

    def get(self, key: str) -> Observed | None: ...

    def desired(self, key: str) -> Observed | None: ...

    def desired_detail(self, key: str) -> str:
        """Return a connection detail that earlier steps set on the XR in this reconcile, or ""."""

    def require(self, kind: Kind, name: str, namespace: str) -> Observed | None:
        """Request an object by name. Any request costs a second call, so avoid it for a converged XR.

        Crossplane fails the reconcile if the kind is not installed, so ask `Installed` first where that can be.
        """

    def delivered(self, kind: Kind, name: str, namespace: str) -> bool:
        """Whether Crossplane has answered the request for this object, even with none."""

    def require_labelled(self, kind: Kind, label: str, value: str) -> Sequence[Observed]:
        """Request the objects that have a label, in any namespace."""

    def schema(self, kind: Kind) -> Fields | None:
        """Request a kind's OpenAPI schema."""

    def delivered_schema(self, kind: Kind) -> bool:
        """Whether Crossplane has answered the request for this schema, even with an empty one."""

    def look_up(self, question: Question, answer_type: type[A]) -> A | None:
        """Request a look-up outside the cluster. Returns None until the reconcile runs again with the answer."""

    @property
    def new_password(self) -> Callable[[str], str]:
        """Makes a password for a username."""

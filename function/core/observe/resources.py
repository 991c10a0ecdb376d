"""The XR's composed resources. A stale XR may not list them, so one that is not observed is also requested by name."""

from collections.abc import Iterator

from function.api.status import Reason
from function.backend_api.names import OWNER, SERVER
from function.backend_api.objects import SECRET, Fields, Found, Kind, Observed
from function.core.request import Request
from function.core.response import Condition

_NOT_FOUND = Found()


def controller_of(found: Observed) -> Fields:
    """Return the owner reference of the object's controller, or an empty object."""
    controllers = (owner for owner in found.metadata.each("ownerReferences") if owner.get("controller"))
    return next(controllers, None) or found.metadata.at("ownerReferences")


def obstacle_condition(found: Found) -> Condition:
    if found.leaving:
        message = f"Waiting for the {found.obstacle} to be deleted; it belongs to an earlier XR of the same name"
        return Condition(False, Reason.WAITING_FOR_DELETION, message)
    message = (
        f"The {found.obstacle} already exists and does not belong to this XR, so it is not written; delete or rename it"
    )
    return Condition(False, Reason.SECRET_NAME_TAKEN, message, warn=True)


class Resources:
    __slots__ = ("_hidden_server", "_keys", "_of_providers", "_request")

    def __init__(self, request: Request, hidden_server: Observed | None = None) -> None:
        """`hidden_server` was found by name, and counts as observed."""
        self._request = request
        self._hidden_server = hidden_server
        self._keys = sorted([*request.keys, SERVER] if hidden_server else request.keys)
        self._of_providers: dict[str, Observed | None] = {}

    def any(self, key: str) -> Observed | None:
        return self._request.get(key) or (self._hidden_server if key == SERVER else None)

    def get(self, key: str) -> Observed | None:
        """Return a provider's object, never a Secret or ConfigMap: an app team could add those to resourceRefs."""
        if key not in self._of_providers:
            found = self.any(key)
            self._of_providers[key] = found if found and "." in found.text("apiVersion") else None
        return self._of_providers[key]

    def listed(self, prefix: str = "") -> list[str]:
        return [key for key in self._keys if key.startswith(prefix)] if prefix else self._keys.copy()

    def of_kind(self, kind: str) -> Iterator[Observed]:
        return (found for found in map(self.get, self._keys) if found and found.text("kind") == kind)

    def find(self, key: str, kind: Kind, name: str, namespace: str, owner: str, *, remade: bool = False) -> Found:
        """With `remade`, an operator may have recreated the object with the XR as owner. That counts as missing."""
        if found := self.any(key):
            return Found(found)
        found = self._request.require(kind, name, namespace)
        if found is None:
            return _NOT_FOUND
        ours = found.annotation(OWNER) == owner
        uid = self._request.xr.metadata.text("uid")
        controller = controller_of(found).text("uid")
        if ours and (not uid or controller in ("", uid)):
            return Found(found)
        if remade and uid and controller == uid and not found.annotation(OWNER):
            return _NOT_FOUND
        return Found(None, f"{kind.kind} {namespace}{'/' if namespace else ''}{name}", leaving=ours)

    def with_details(self, resource: Observed) -> Observed:
        """Add the connection details, which an object requested by name does not come with."""
        reference = resource.at("spec", "writeConnectionSecretToRef")
        namespace = resource.metadata.text("namespace") or reference.text("namespace")
        secret = self.secret(reference.text("name"), namespace) if reference.text("name") else None
        return resource.with_details_from(secret) if secret else resource

    def secret(self, name: str, namespace: str) -> Observed | None:
        """Read a Secret, whoever owns it."""
        return self._request.require(SECRET, name, namespace)

"""What earlier steps compose, whether or not it exists yet."""

from collections.abc import Iterator

from function.backend_api.objects import Found, Kind, Observed
from function.core.observe.resources import Resources
from function.core.publish.wrapped import inside
from function.core.request import Request


class Planned:
    """Each resource as observed, or as desired until then, so that a choice does not depend on creation order."""

    __slots__ = ("_keys", "_request", "_resources")

    def __init__(self, request: Request, resources: Resources) -> None:
        self._request = request
        self._resources = resources
        self._keys = sorted(request.desired_keys or request.keys)

    def get(self, key: str) -> Observed | None:
        if found := self._resources.get(key):
            return found
        desired = self._request.desired(key)
        return desired and inside(desired)

    def listed(self, prefix: str = "") -> list[str]:
        return [key for key in self._keys if key.startswith(prefix)]

    def of_kind(self, kind: str) -> Iterator[Observed]:
        return (found for found in map(self.get, self._keys) if found and found.text("kind") == kind)

    def find(self, key: str, kind: Kind, name: str, namespace: str, owner: str) -> Found:
        return self._resources.find(key, kind, name, namespace, owner)

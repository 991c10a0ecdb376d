"""How a back end declares which changes restart a server. A failover counts, because it also ends every connection."""

from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import Any

from function.api.scalars import is_lower
from function.api.settings import Size
from function.api.spec import DatabaseSpec
from function.backend_api.objects import Manifest, Observed, ObservedResources
from function.backend_api.observation import Capacity
from function.frozen import Struct

OVERRIDES = "Settings.overrides"


def is_set_anew(present: Any, asked: Any) -> bool:
    """Whether `asked` is a real change. A cloud provider ignores None, and treats a missing value as false or empty."""
    return asked is not None and asked != present and bool(asked or present)


class Restart(Struct, frozen=True):
    """A field of a composed resource whose change restarts the server, or one of its replicas."""

    field: str = OVERRIDES
    """The field of the XR or of Settings that it comes from."""
    when: Callable[[Any, Any], bool] = is_set_anew
    """Given the current value and the requested one, whether this change restarts the server."""
    reported_at: str = ""
    """The dotted path that shows what the server has. Default: the same place in `status.atProvider`, if any."""
    names: Callable[[str, Manifest], bool] | None = None
    """For a map or a `name`/`value` list of parameters: given a name and the resource, whether a change restarts."""
    unset: Mapping[str, str] = MappingProxyType({})
    """The values that a webhook writes in for the parameters that are left out."""
    is_own_resource: bool = False
    """The resource is this one setting, so creating or deleting it is a change too."""
    along: tuple[str, ...] = ()
    """The dotted paths that the provider accepts only together with this one."""
    needs: tuple[str, ...] = ()
    """The keys of the resources that must be kept while the current value is in use."""


class Edit(Struct, frozen=True):
    """An edit of a server in use, outside its maintenance window. A builder may take several steps to carry it out.

    A back end names the fields that must wait, without `spec.`: `size`, `backup.enabled`, `serverParameters.NAME`,
    `extensions.NAME`. It omits a value that the server already has, so that a rejected edit can be reverted at once.
    """

    old: DatabaseSpec
    new: DatabaseSpec
    old_size: Size | None
    new_size: Size | None
    added_extensions: frozenset[str]
    """The extensions that no database of the server has had before."""
    server: Observed | None
    resources: ObservedResources
    running: Capacity

    def reported(self, *path: str) -> Any:
        return self.server.get("status", "atProvider", *path) if self.server else None

    def upgrade(self) -> Iterator[str]:
        asked, runs = self.new.version, self.running.version
        if asked and asked != self.old.version and (not runs or is_lower(runs, asked)):
            yield "version"

    def other_class(self, present: Any) -> Iterator[str]:
        old, new = (size and size.class_for(self.new.engine) for size in (self.old_size, self.new_size))
        if new and new not in (old, present):
            yield "size"

    def parameters(self, is_static: Callable[[str], bool]) -> Iterator[str]:
        old, new = self.old.server_parameters, self.new.server_parameters
        changed = (name for name in old.keys() | new.keys() if old.get(name) != new.get(name))
        return (f"serverParameters.{name}" for name in changed if is_static(name))

    def switches_backups(self, *, are_on: bool | None) -> Iterator[str]:
        """`are_on` is None if unknown."""
        old, new = (spec.backup and spec.backup.enabled for spec in (self.old, self.new))
        if new is not None and new not in (old, are_on):
            yield "backup.enabled"

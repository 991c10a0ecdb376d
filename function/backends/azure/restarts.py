"""Which changes restart a flexible server. Adding or removing a standby does not."""

from collections.abc import Iterator
from typing import Any

from function.backend_api.manifests import as_dict
from function.backend_api.restarts import Edit, Restart
from function.backends.azure.decide import extensions
from function.backends.azure.decide.capacity import is_burstable
from function.backends.common import static_parameters

_LARGE_DISK_MB = 4096 * 1024


def _reaches_large_disk(present: Any, asked: Any) -> bool:
    """A PostgreSQL disk grows online unless it reaches, starts at or crosses 4096 GB."""
    are_sizes = isinstance(present, int | float) and isinstance(asked, int | float)
    return are_sizes and present < asked and present <= _LARGE_DISK_MB <= asked


def _sets_static_parameter(present: Any, asked: Any) -> bool:
    """The provider restarts PostgreSQL for a static parameter, but not MySQL, whose resources have no `name`."""
    before, after = as_dict(present), as_dict(asked)
    name = str(after.get("name") or before.get("name"))
    return before.get("value") != after.get("value") and static_parameters.restarts_postgres(name)


SERVER = {
    "spec.forProvider.skuName": Restart("spec.size"),
    "spec.forProvider.version": Restart("spec.version"),
    "spec.forProvider.storageMb": Restart("spec.storageGB", _reaches_large_disk),
    "spec.forProvider.zone": Restart(),
}
PARAMETER = {"spec.forProvider": Restart("spec.serverParameters", _sets_static_parameter, is_own_resource=True)}


def edits(edit: Edit) -> Iterator[str]:
    yield from edit.upgrade()
    old, new, sku = edit.old, edit.new, edit.reported("skuName")
    for field in edit.other_class(sku):
        yield field
        if is_burstable(str(sku)):
            # These need the larger size, so they wait for it.
            yield from ("highAvailability", "pooler", "readReplicas")
    if new.engine != "postgres":
        return
    if new.storage_gb and new.storage_gb != old.storage_gb:
        present = edit.running.storage_gb or old.storage_gb or 0
        if _reaches_large_disk(present * 1024, new.storage_gb * 1024):
            yield "storageGB"
    yield from edit.parameters(static_parameters.restarts_postgres)
    yield from (f"extensions.{name}" for name in edit.added_extensions if extensions.needs_restart(name, new))

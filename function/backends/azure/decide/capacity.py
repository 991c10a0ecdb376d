"""The size, disk, version and standby to request now.

The provider sends all differences as one update. If any part fails, all of it does, including a new password. So the
function requests nothing that Azure would reject, and sends changes in order where the order matters.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from function.api.scalars import is_lower
from function.backend_api.issues import HOUR, Issue, applying, held_back, unsupported
from function.backend_api.objects import Observed
from function.backends.azure.decide.state import ServerState
from function.backends.azure.kinds import AzureInput
from function.backends.common import companions, managed

POSTGRES_DISKS_MB = tuple(1024 * gb for gb in (32, 64, 128, 256, 512, 1024, 2048, 4095, 4096, 8192, 16384, 32767))
"""The sizes of a Premium SSD. Azure grows one online up to 4095 GB, and needs downtime to go beyond that."""

_PROVIDER_VERSIONS = {"8.0": "8.0.21"}
_REPLICAS_FIRST = "waits for the read replicas, because Azure requires them to be changed first"


class Capacity(NamedTuple):
    """What to request for one server. None requests nothing."""

    sku: str | None
    disk: int | None
    auto_grow: bool | None
    version: str | None = None
    standby: str | None = None
    """The mode of high availability, or empty for no standby."""


class Decision(NamedTuple):
    primary: Capacity
    goal_sku: str | None
    """The size that the primary and its replicas are to end up with."""
    replicas: int
    """The number of replicas to compose."""
    is_upgrading: bool
    issues: Sequence[Issue]


def decide(given: AzureInput, server: ServerState | None, replicas: Sequence[ServerState]) -> Decision:
    goal, size_issues = _size(given, server)
    # A PostgreSQL primary may not have more cores or disk than its replicas, and may auto-grow only if they do.
    ceilings = replicas if given.spec.engine == "postgres" else ()
    sku, order_issues = _size_after_replicas(given, goal, server, replicas, ceilings)
    wants_standby, count, room_issues = _room(given, goal, server)
    standby, standby_issues = _standby(given, wants_standby, server)
    disk, disk_issues = _disk(given, server, ceilings)
    version, version_issues = _version(given, server)
    if given.spec.restore_from and not (server and (server.reported or server.sku)):
        # A restored server cannot start smaller than its source, whose size is unknown here. So it starts with the
        # source's size, and is changed afterwards.
        sku, disk = None, None
    return Decision(
        primary=Capacity(sku, disk, _auto_grow(given, bool(standby), server, ceilings), version, standby),
        goal_sku=goal,
        replicas=count,
        is_upgrading=bool(server and server.version and version and version != server.version),
        issues=(*size_issues, *order_issues, *room_issues, *standby_issues, *disk_issues, *version_issues),
    )


def of_replica(
    given: AzureInput, goal: str | None, primary: ServerState | None, replica: Observed | None, own: ServerState | None
) -> Capacity:
    """A replica is as large as its primary stays, and auto-grows if the primary does. On MySQL it always does."""
    if own and replica and managed.failed_to_create(replica):
        # The status outlives a replica that was deleted in Azure, and the next one needs its disk size again.
        own = own._replace(reported=False)
    sku = _replica_size(given, goal, primary.sku if primary else "", replica if own and own.reported else None)
    size = max(disk_size(given) or 0, primary.disk if primary else 0)
    grows = given.section.storage_auto_grow or given.spec.engine == "mysql" or bool(primary and primary.auto_grow)
    return Capacity(sku or (own and own.sku) or None, _missing_size(size, own), grows)


def _replica_size(given: AzureInput, goal: str | None, of_primary: str, running_replica: Observed | None) -> str:
    if not goal or _cores(goal) >= _cores(of_primary):
        return goal or of_primary
    if running_replica is None:
        return of_primary
    # The primary shrinks first. Following a size that it is about to lose would restart a replica for nothing.
    sent = given.server and managed.enforced(given.server)
    sizes = (companions.kept(running_replica, "skuName"), sent.text("skuName") if sent else "")
    return max(sizes, key=_cores) or of_primary


def disk_size(given: AzureInput) -> int | None:
    """Return spec.storageGB in the provider's unit, rounded up to a size that it accepts."""
    wanted = given.spec.storage_gb
    if not wanted or given.spec.engine == "mysql":
        return wanted
    return next(size for size in POSTGRES_DISKS_MB if size >= wanted * 1024)


def _size(given: AzureInput, server: ServerState | None) -> tuple[str | None, list[Issue]]:
    wanted = given.size.class_for(given.spec.engine) if given.size else None
    if not (wanted and server and server.sku):
        return wanted, []
    if is_burstable(wanted) and not is_burstable(server.sku) and (needs := _needs_room(given)):
        why = f"a Burstable size does not support {' and '.join(needs)}"
    elif given.spec.engine == "postgres" and _is_confidential(wanted) != _is_confidential(server.sku):
        why = "Azure cannot move a server to or from confidential computing"
    else:
        return wanted, []
    kept = companions.kept(given.server, "skuName")
    if kept == wanted:
        return wanted, []  # It was sent before the obstacle arose.
    return kept, [held_back("spec.size", f"{why}, so the server stays on {kept}; choose another size")]


def _size_after_replicas(
    given: AzureInput,
    goal: str | None,
    server: ServerState | None,
    replicas: Sequence[ServerState],
    ceilings: Sequence[ServerState],
) -> tuple[str | None, list[Issue]]:
    if not (goal and server and server.sku) or goal == server.sku:
        return goal, []
    if (replicas and is_burstable(goal)) or any(_cores(each.sku) < _cores(goal) for each in ceilings):
        return companions.kept(given.server, "skuName"), [applying("spec.size", _REPLICAS_FIRST)]
    return goal, []


def _room(given: AzureInput, goal: str | None, server: ServerState | None) -> tuple[bool | None, int, list[Issue]]:
    """Return whether to have a standby, and how many replicas. A Burstable server has neither, and no pooler."""
    needs, present = _needs_room(given), server.sku if server else ""
    if needs and is_burstable(goal or present):
        why = "is not offered for a Burstable size; choose another size"
        return False, 0, [unsupported(f"spec.{name}", why) for name in needs]
    if needs and is_burstable(present):
        return False, 0, [applying(f"spec.{name}", "waits until the server has its new size") for name in needs]
    return given.spec.high_availability, given.spec.read_replicas, []


def _standby(given: AzureInput, wanted: bool | None, server: ServerState | None) -> tuple[str | None, list[Issue]]:
    field, present = "spec.highAvailability", server.standby if server else ""
    if wanted is None:
        return None, []
    if not wanted:
        return "", [applying(field, "the standby is being removed")] if present else []
    if present:
        return present, []
    mode = given.section.high_availability_mode
    if given.spec.engine == "mysql" and mode == "ZoneRedundant" and (server or given.spec.restore_from):
        why = (
            "Azure gives a MySQL server a standby in another zone only at creation, and never gives one to a "
            "restored server"
        )
        return "", [held_back(field, f"{why}; remove the field, or move the data to a new database that has it")]
    return mode, [applying(field, "the standby is being added")] if server else []


def _disk(
    given: AzureInput, server: ServerState | None, replicas: Sequence[ServerState]
) -> tuple[int | None, list[Issue]]:
    size = _missing_size(disk_size(given) or 0, server)
    if size and server and server.reported and any(0 < each.disk < size for each in replicas):
        return None, [applying("spec.storageGB", _REPLICAS_FIRST)]
    return size, []


def _missing_size(size: int, server: ServerState | None) -> int | None:
    """Send a size only until the disk has it. After auto-grow it would look like a shrink, and block every update."""
    if server is None:
        return size or None
    if server.reported:
        return size if server.disk < size else None
    return max(size, server.disk) if server.disk else None


def _auto_grow(
    given: AzureInput, has_standby: bool, server: ServerState | None, replicas: Sequence[ServerState]
) -> bool | None:
    if given.spec.engine == "mysql" and has_standby:
        return True
    if given.spec.adopt:
        return None
    replicas_first = server and not server.auto_grow and not all(each.auto_grow for each in replicas)
    return given.section.storage_auto_grow and not replicas_first


def _version(given: AzureInput, server: ServerState | None) -> tuple[str | None, list[Issue]]:
    spec, field = given.spec, "spec.version"
    wanted = spec.version and _PROVIDER_VERSIONS.get(spec.version, spec.version)
    if not (wanted and server and server.version.replace(".", "").isdecimal()):
        return wanted, []
    if not is_lower(server.version, wanted):
        return server.version, []
    if given.reached.version and not is_lower(given.reached.version, wanted):
        return wanted, []
    # A replica that failed to be created counts too: the provider's retry could make it during the upgrade.
    replicas = companions.replicas(given)
    if (server.version, wanted) == ("5.7", "8.4"):
        issue = held_back(field, "MySQL has no upgrade from 5.7 to 8.4; upgrade to 8.0 first")
    elif spec.engine == "mysql" and is_burstable(server.sku):
        issue = held_back(field, "Azure cannot upgrade a MySQL server of a Burstable size; choose another size first")
    elif replicas and spec.read_replicas:
        issue = held_back(field, "cannot be raised while there are read replicas; set readReplicas to 0 first")
    elif replicas:
        issue = applying(field, "waits until the read replicas are gone", 2 * HOUR)
    else:
        return wanted, []
    return server.version, [issue]


def _needs_room(given: AzureInput) -> list[str]:
    asked = {"highAvailability": given.spec.high_availability, "readReplicas": given.spec.read_replicas}
    asked["pooler"] = given.spec.engine == "postgres" and given.spec.pooler is not None
    return [name for name, value in asked.items() if value]


def is_burstable(sku: str) -> bool:
    return sku.startswith("B_")


def _is_confidential(sku: str) -> bool:
    return re.search(r"_Standard_.C", sku) is not None


def _cores(sku: str) -> int:
    digits = re.search(r"\d{1,4}", sku)
    return int(digits[0]) if digits else 0

"""An instance's version, tier and disk."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from function.api.scalars import is_lower
from function.backend_api import issues
from function.backend_api.issues import Issue
from function.backends.common import companions, managed
from function.backends.gcp_cloudsql.decide import pooler
from function.backends.gcp_cloudsql.decide import spec as rules
from function.backends.gcp_cloudsql.kinds import PLUS, GcpInput
from function.backends.gcp_cloudsql.present import Present

_PLUS_TIERS = ("db-perf-optimized-", "db-c4a-")
_HYPERDISK_TIERS = ("db-c4a-", "db-custom-N4-", "db-perf-optimized-C4-")
_HYPERDISK = "HYPERDISK_BALANCED"
_SMALLEST_HYPERDISK_GB = 20
_MYSQL_8_0 = "MYSQL_8_0"
_AUTO_UPGRADED = (8, 0, 35)


class Machine(NamedTuple):
    """None requests nothing."""

    version: str | None
    tier: str | None
    edition: str | None
    disk_gb: int | None
    disk_type: str | None
    auto_upgrade: bool | None
    """Once on, it is always sent: the provider would replace the instance to turn it off."""
    data_cache: bool | None


def primary(given: GcpInput, present: Present) -> Machine:
    spec = given.spec
    version = None
    if spec.version:
        wanted = spelled(spec.engine, spec.version)
        version = present.version if _upgrade_obstacle(given, present) else max(wanted, present.version, key=_numbers)
    tier = given.size.class_for(spec.engine) if given.size else None
    if _would_lose_pooler(given, present):
        tier = present.kept("tier").text("tier")
    return _machine(present, version, tier, spec.storage_gb)


def replica(given: GcpInput, present: Present, source: Present) -> Machine:
    """A replica starts with its primary's version, and its disk is never smaller than the primary's."""
    tier = (primary(given, source).tier if given.size else source.text("tier")) or present.text("tier")
    disk = max(given.spec.storage_gb or 0, source.number("diskSize"))
    return _machine(present if present.settings else source, _replica_version(given, present, source), tier, disk)


def _replica_version(given: GcpInput, present: Present, source: Present) -> str:
    """The status outlives a deleted instance, and a new replica must have its primary's major version."""
    instance = present.instance
    if instance is None or (companions.is_ready(instance) and not managed.is_not_found(instance)):
        return present.version or source.version
    # A replica that is ahead may only be restarting, or its primary may be about to catch up.
    catches_up = given.spec.version and is_upgrade(spelled(given.spec.engine, given.spec.version), source)
    follows = is_upgrade(source.version, present) or (managed.failed_to_create(instance) and not catches_up)
    return source.version if follows and source.version else present.version or source.version


def held_back(given: GcpInput, present: Present) -> Iterator[Issue]:
    if obstacle := _upgrade_obstacle(given, present):
        yield issues.held_back("spec.version", obstacle)
    if _would_lose_pooler(given, present) and given.spec.pooler:
        why = f"only the Enterprise Plus edition has a pooler, so the instance stays on {present.text('tier')}"
        yield issues.held_back("spec.size", f"{why}; choose another size, or remove spec.pooler")
    elif _would_lose_pooler(given, present):
        yield issues.applying("spec.size", "waits until the pooler is off")
    if given.size and _needs_another_disk(given.size.class_for(given.spec.engine), present):
        why = (
            f"the new tier cannot use the instance's {present.text('diskType')} disk, and the provider cannot change "
            "the disk type"
        )
        yield issues.held_back(
            "spec.size", f"{why}; choose a size of the same machine series as {present.text('tier')}"
        )


def is_upgrade(version: str | None, present: Present) -> bool:
    return bool(version and present.version) and _numbers(version or "")[:2] > _numbers(present.version)[:2]


def spelled(engine: str, version: str) -> str:
    return f"{engine.upper()}_{version.replace('.', '_')}"


def plain(version: str) -> str:
    """Convert the API's name for a version to the form that an XR uses."""
    return version.partition("_")[2].replace("_", ".")


def _machine(present: Present, version: str | None, tier: str | None, disk_gb: int | None) -> Machine:
    if _needs_another_disk(tier, present):
        tier = present.kept("tier").text("tier")
    hyperdisk = bool(tier and tier.startswith(_HYPERDISK_TIERS))
    edition = None
    if tier:
        # Each edition has tiers of its own, and the default edition depends on the version.
        known = present.text("edition") if tier == present.text("tier") else ""
        edition = known or (PLUS if tier.startswith(_PLUS_TIERS) else "ENTERPRISE")
    # From 8.0.35, Google chooses the minor version, and the provider accepts any of them for MYSQL_8_0.
    if version and version.startswith(_MYSQL_8_0) and _numbers(version) >= _AUTO_UPGRADED:
        version = _MYSQL_8_0
    loses_cache = edition not in (None, PLUS) and present.is_on("dataCacheConfig", "dataCacheEnabled")
    return Machine(
        version=version or None,
        tier=tier or None,
        edition=edition,
        # Sending a size below the current one can block every update.
        disk_gb=max(disk_gb, present.number("diskSize"), _SMALLEST_HYPERDISK_GB * hyperdisk) if disk_gb else None,
        disk_type=_HYPERDISK if hyperdisk else None,
        auto_upgrade=present.is_on("autoUpgradeEnabled") or None,
        data_cache=False if loses_cache else None,
    )


def _would_lose_pooler(given: GcpInput, present: Present) -> bool:
    tier = given.size.class_for(given.spec.engine) if given.size else None
    leaves_plus = tier and tier != present.text("tier") and not tier.startswith(_PLUS_TIERS)
    return bool(leaves_plus) and pooler.keeps_edition(given, present)


def _needs_another_disk(tier: str | None, present: Present) -> bool:
    if not (tier and present.text("diskType")):
        return False
    hyperdisk = tier.startswith(_HYPERDISK_TIERS)
    other_series = hyperdisk != present.text("tier").startswith(_HYPERDISK_TIERS)
    return other_series and hyperdisk != (present.text("diskType") == _HYPERDISK)


def _upgrade_obstacle(given: GcpInput, present: Present) -> str:
    """The spec of an adopted or restored instance may not have stated its version, so the core cannot check this."""
    spec = given.spec
    if not (spec.version and is_upgrade(spelled(spec.engine, spec.version), present)):
        return ""
    may_have_begun = given.reached.version and not is_lower(given.reached.version, spec.version)
    if spec.read_replicas and companions.replicas(given) and not may_have_begun:
        return "cannot be raised while there are read replicas; set readReplicas to 0 first"
    return rules.skipped_version(spec.engine, plain(present.version), spec.version)


def _numbers(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"[0-9]{1,9}", version)))

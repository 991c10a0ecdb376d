"""Maps each feature to its spec field, and handles features that the back end does not support."""

from collections.abc import Callable
from typing import Any

from function.api.problems import InvalidError, Problem
from function.api.spec import DatabaseSpec, Rotation
from function.backend_api.backend import Backend
from function.backend_api.features import Feature
from function.backend_api.issues import Issue, unsupported
from function.core.observe.owner import Owner
from function.core.platform import Platform
from function.frozen import Struct


class Use(Struct, frozen=True):
    field: str
    asked: Callable[[DatabaseSpec], object]
    without: Callable[[DatabaseSpec], dict[str, Any]]
    """The changes that remove the feature from a spec."""
    essential: bool = False
    """Without this feature a new database would not be the one requested, so it is not created."""


def _credentials(spec: DatabaseSpec, **changes: Any) -> dict[str, Any]:
    return {"credentials": spec.credentials.model_copy(update=changes)}


def _backup(spec: DatabaseSpec, **changes: Any) -> dict[str, Any]:
    return {"backup": spec.backup and spec.backup.model_copy(update=changes)}


def _without_grace_periods(spec: DatabaseSpec) -> dict[str, Any]:
    rotations = [user.rotation.model_copy(update={"grace_period": None}) for user in spec.users]
    pairs = zip(spec.users, rotations, strict=True)
    return {"users": [user.model_copy(update={"rotation": rotation}) for user, rotation in pairs]}


def _without_extensions(spec: DatabaseSpec) -> dict[str, Any]:
    return {"extensions": [], "databases": [each.model_copy(update={"extensions": []}) for each in spec.databases]}


USES: dict[Feature, Use] = {
    Feature.FIRST_DATABASE: Use("spec.database", lambda s: s.database, lambda _: {"database": None}),
    Feature.STORAGE: Use("spec.storageGB", lambda s: s.storage_gb, lambda _: {"storage_gb": None}),
    Feature.HIGH_AVAILABILITY: Use(
        "spec.highAvailability", lambda s: s.high_availability, lambda _: {"high_availability": False}
    ),
    Feature.SERVER_PARAMETERS: Use(
        "spec.serverParameters", lambda s: s.server_parameters, lambda _: {"server_parameters": {}}
    ),
    Feature.OWN_PASSWORD: Use(
        "spec.credentials.secretRef",
        lambda s: s.credentials.secret_ref,
        lambda s: _credentials(s, secret_ref=None),
        essential=True,
    ),
    Feature.ROTATION: Use(
        "spec.credentials.rotation",
        lambda s: s.credentials.rotation.token or s.credentials.rotation.every,
        lambda s: _credentials(s, rotation=Rotation()),
    ),
    Feature.BACKUP: Use("spec.backup", lambda s: s.backup, lambda _: {"backup": None}),
    Feature.BACKUP_SCHEDULE: Use(
        "spec.backup.schedule", lambda s: s.backup and s.backup.schedule, lambda s: _backup(s, schedule=None)
    ),
    Feature.BACKUP_GENERATION: Use(
        "spec.backup.generation", lambda s: s.backup and s.backup.generation, lambda s: _backup(s, generation=None)
    ),
    Feature.POOLER: Use("spec.pooler", lambda s: s.pooler, lambda _: {"pooler": None}),
    Feature.READ_REPLICAS: Use("spec.readReplicas", lambda s: s.read_replicas, lambda _: {"read_replicas": 0}),
    # An existing database keeps these three even if Settings change, so there is nothing to remove.
    Feature.RESTORE: Use("spec.restoreFrom", lambda s: s.restore_from, lambda _: {}, essential=True),
    Feature.RESTORE_SNAPSHOT: Use(
        "spec.restoreFrom.snapshot", lambda s: s.restore_from and s.restore_from.snapshot, lambda _: {}, essential=True
    ),
    Feature.ADOPT: Use("spec.adopt", lambda s: s.adopt, lambda _: {}, essential=True),
    Feature.DATABASES: Use("spec.databases", lambda s: s.databases, lambda _: {"databases": []}),
    Feature.USERS: Use("spec.users", lambda s: s.users, lambda _: {"users": []}),
    Feature.ALTERNATING_LOGINS: Use(
        "spec.users[].rotation.gracePeriod",
        lambda s: any(user.rotation.grace_period for user in s.users),
        _without_grace_periods,
    ),
    Feature.ORPHAN: Use(
        "spec.deletionPolicy",
        lambda s: s.deletion_policy == "Orphan",
        lambda _: {"deletion_policy": "Delete"},
        essential=True,
    ),
    Feature.EXTENSIONS: Use(
        "spec.extensions", lambda s: s.extensions or any(each.extensions for each in s.databases), _without_extensions
    ),
    Feature.MAINTENANCE_WINDOW: Use(
        "spec.maintenanceWindow", lambda s: s.maintenance_window, lambda _: {"maintenance_window": None}
    ),
}
"""In the order of Feature, so that a field comes before its subfields."""

UNIVERSAL_FIELDS = frozenset(
    {
        "engine",
        "version",
        "size",
        "credentials.username",
        "secret",
        "administratorSecret",
        "deletionProtection",
        "writeConnectionSecretToRef",
    }
)
"""Every back end supports these. Any other spec field must be a Feature, which each back end has to declare."""


def supported_part(spec: DatabaseSpec, platform: Platform) -> tuple[DatabaseSpec, list[Issue]]:
    issues = []
    for feature, why in platform.lacking.items():
        use = USES.get(feature)
        if use and use.asked(spec) and (changes := use.without(spec)):
            # If an operator has no backups configured, `enabled: false` is already satisfied.
            wants_none = feature is Feature.BACKUP and spec.backup and not spec.backup.enabled
            if not (wants_none and platform.backend.in_cluster):
                issues.append(unsupported(*_lacking(use.field, platform, why)))
            spec = spec.model_copy(update=changes)
    return spec, issues


def refuse_essentials(spec: DatabaseSpec, owner: Owner, platform: Platform) -> None:
    """Reject a new database that needs an essential feature which the back end lacks."""
    backend = platform.backend
    if spec.engine in backend.spec.engines and backend.server_kind(spec.engine, owner.legacy) is None:
        fix = "use a v1-style XR or its claim (XSQLDatabase, SQLDatabaseClaim)"
        message = f"{backend.name} has only cluster-scoped kinds, which a namespaced XR cannot compose; {fix}"
        raise InvalidError(Problem("Settings.backend", message))
    uses = ((USES[feature], why) for feature, why in platform.lacking.items() if feature in USES)
    problems = [_lacking(use.field, platform, why) for use, why in uses if use.essential and use.asked(spec)]
    if problems:
        raise InvalidError(*problems)


def logins_of(user: str, backend: Backend[Any]) -> list[str]:
    """Name the SQL logins of an entry in spec.users."""
    return [user] if backend.spec.features[Feature.ALTERNATING_LOGINS] else [user, f"{user}_b"]


def extra_keys(spec: DatabaseSpec, backend: Backend[Any]) -> set[str]:
    """Name the keys beyond the standard ones that the Secret will have."""
    keys = {"reader-endpoint"} if spec.read_replicas else set()
    return keys.union(backend.extra_keys, backend.pooler_keys if spec.pooler else ())


def _lacking(field: str, platform: Platform, why: str) -> Problem:
    return Problem(field, f"is not supported on {platform.backend.name}: {why}")

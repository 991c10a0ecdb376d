"""Fills in what a spec leaves out. A default that changes later never changes an existing database."""

from typing import Any

from function.api.spec import Backup, Credentials, DatabaseSpec, User
from function.backend_api.build import RETENTION_DAYS
from function.backend_api.features import Feature
from function.core.formats.presets import PRESETS
from function.core.platform import Platform
from function.core.state.effective_spec import FirstDefaults

_STORAGE_GB = 20
_BACKUP = Backup(retentionDays=RETENTION_DAYS)


def inherits(spec: DatabaseSpec, platform: Platform) -> bool:
    """Whether the server comes with a version, disk, login and databases of its own."""
    return bool(spec.adopt or (spec.restore_from and not platform.backend.in_cluster))


def first_defaults(spec: DatabaseSpec, platform: Platform) -> FirstDefaults:
    settings, defaults = platform.settings, platform.settings.defaults
    formats = tuple(name for name in dict.fromkeys(defaults.formats) if spec.engine in PRESETS[name].engines)
    if spec.adopt:
        return FirstDefaults(deletion_protection=defaults.deletion_protection, formats=formats)
    return FirstDefaults(
        size=defaults.size or ("small" if "small" in settings.sizes else min(settings.sizes)),
        high_availability=defaults.high_availability,
        backup=defaults.backup or (None if Feature.BACKUP in platform.lacking else _BACKUP),
        deletion_protection=defaults.deletion_protection,
        deletion_policy=defaults.deletion_policy,
        rotate_every=defaults.rotation.every if defaults.rotation else None,
        server_parameters=dict(defaults.server_parameters.get(spec.engine, {})),
        formats=formats,
        maintenance_window=defaults.maintenance_window,
    )


def with_defaults(
    spec: DatabaseSpec, platform: Platform, first: FirstDefaults, in_force: DatabaseSpec | None
) -> DatabaseSpec:
    # If a field is removed, an irreversible setting keeps its value, and any other returns to its default at creation.
    version, storage_gb, database, username = _lasting(spec, platform, in_force)
    version = with_full_version(spec).version or version
    database = spec.database or database
    adopted = (in_force or spec).adopt
    changes: dict[str, Any] = {
        "version": version,
        "storage_gb": spec.storage_gb or storage_gb,
        "database": database,
        "credentials": spec.credentials.model_copy(update={"username": spec.credentials.username or username}),
        "size": spec.size or first.size,
        "high_availability": _or(spec.high_availability, first.high_availability),
        # A default retention could be shorter than an adopted server's own, and would delete its older backups.
        "backup": spec.backup if adopted else _backup(spec.backup, first.backup),
        "deletion_policy": spec.deletion_policy or ("Orphan" if adopted else first.deletion_policy),
        "deletion_protection": _or(spec.deletion_protection, first.deletion_protection),
        "maintenance_window": spec.maintenance_window or first.maintenance_window,
        "users": [user if user.database else user.model_copy(update={"database": database}) for user in spec.users],
    }
    if first.server_parameters:
        changes["server_parameters"] = {**first.server_parameters, **spec.server_parameters}
    if first.formats and "formats" not in spec.secret.model_fields_set:
        changes["secret"] = spec.secret.model_copy(update={"formats": list(first.formats)})
    if every := first.rotate_every:
        changes["users"] = [_rotating(user, every) for user in changes["users"]]
        if not spec.credentials.secret_ref:
            changes["credentials"] = _rotating(changes["credentials"], every)
    return spec.model_copy(update=changes)


def with_full_version(spec: DatabaseSpec) -> DatabaseSpec:
    """MySQL's major versions have two numbers, and 8 means 8.0."""
    is_short = spec.engine == "mysql" and spec.version and "." not in spec.version
    return spec.model_copy(update={"version": f"{spec.version}.0"}) if is_short else spec


def _lasting(
    spec: DatabaseSpec, platform: Platform, in_force: DatabaseSpec | None
) -> tuple[str | None, int | None, str | None, str | None]:
    if in_force:
        return in_force.version, in_force.storage_gb, in_force.database, in_force.credentials.username
    rules = platform.backend.spec.engines.get(spec.engine)
    if rules is None or inherits(spec, platform):
        return None, None, None, None
    defaults = platform.settings.defaults
    storage_gb = None if Feature.STORAGE in platform.lacking else max(_STORAGE_GB, rules.storage_gb[0])
    return (
        defaults.versions.get(spec.engine, rules.default_version),
        defaults.storage_gb or storage_gb,
        None if Feature.FIRST_DATABASE in platform.lacking else defaults.database,
        defaults.username,
    )


def _backup(asked: Backup | None, default: Backup | None) -> Backup | None:
    base = asked or default
    if base is None:
        return None
    default = default or _BACKUP
    return base.model_copy(
        update={
            "schedule": base.schedule or default.schedule,
            "retention_days": base.retention_days or default.retention_days or RETENTION_DAYS,
        }
    )


def _rotating(login: Credentials | User, every: str) -> Credentials | User:
    rotation = login.rotation.model_copy(update={"every": login.rotation.every or every})
    return login.model_copy(update={"rotation": rotation})


def _or(asked: bool | None, default: bool | None) -> bool | None:
    return default if asked is None else asked

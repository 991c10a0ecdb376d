"""Holds back the parts of an edit that would replace or destroy a database, and lets the rest through."""

from collections.abc import Iterator
from typing import Any

from function.api.scalars import is_lower
from function.api.settings import Size
from function.api.spec import DatabaseSpec, User
from function.backend_api.backend import Backend
from function.backend_api.issues import Issue, held_back
from function.core.platform import Platform
from function.core.state.effective_spec import EffectiveSpec

_NEW_DATABASE = "change it back, or move the data to a new database"


def hold_back(new: DatabaseSpec, old: DatabaseSpec, backend: Backend[Any]) -> tuple[DatabaseSpec, list[Issue]]:
    """Return the new spec with the old value wherever the change cannot be made."""
    refused = dict(_never_allowed(new, old))
    kept: dict[str, Any] = {attribute: getattr(old, attribute) for attribute in refused}
    if "engine" in refused:
        # These were written for the other engine.
        kept.update(version=old.version, server_parameters=old.server_parameters)
    refused |= backend.spec.refused_edits(old, new.model_copy(update=kept))

    issues = []
    for attribute, refusal in refused.items():
        why, _, fix = refusal.partition("; ")
        value = kept[attribute] = getattr(old, attribute)
        shown = value if isinstance(value, str | int) else "the original value"
        field = f"spec.{DatabaseSpec.model_fields[attribute].alias}"
        issues.append(held_back(field, f"{why}, so {shown} is kept; {fix or _NEW_DATABASE}"))

    username = old.credentials.username
    if username and new.credentials.username != username:
        field = "spec.credentials.secretRef" if new.credentials.secret_ref else "spec.credentials.username"
        issues.append(held_back(field, f"the username cannot change, so {username} is kept; use that name"))
        kept["credentials"] = new.credentials.model_copy(update={"username": username})
    kept["users"], of_users = _hold_users(new, old)
    return new.model_copy(update=kept), issues + of_users


def hold_size(spec: DatabaseSpec, old: EffectiveSpec, platform: Platform) -> tuple[Size | None, list[Issue]]:
    """Return the entry of Settings.sizes that applies."""
    if spec.size is None:
        return None, []
    size = platform.settings.sizes.get(spec.size)
    if size is None or (size.instance_class and not size.class_for(spec.engine)):
        why = f"{spec.size!r} is no longer one of the platform's sizes; choose another"
        return old.size, [held_back("spec.size", why)]
    if (fixed := platform.backend.spec.fixed_size) and size != old.size:
        why = f"{fixed}, so the original size is kept"
        return old.size, [held_back(f"Settings.sizes.{spec.size}", why)]
    return size, []


def _never_allowed(new: DatabaseSpec, old: DatabaseSpec) -> Iterator[tuple[str, str]]:
    if new.engine != old.engine:
        yield "engine", "cannot change on an existing database"
    elif new.version and old.version and is_lower(new.version, old.version):
        yield "version", "cannot be lowered"
    if new.storage_gb and old.storage_gb and new.storage_gb < old.storage_gb:
        yield "storage_gb", "cannot shrink"
    if old.database and new.database != old.database:
        yield "database", "cannot change; change it back, and list additional databases in spec.databases"
    if new.restore_from != old.restore_from:
        yield "restore_from", "cannot be added, changed or removed; change it back, and restore into a new XR or claim"
    if new.adopt != old.adopt:
        yield "adopt", "cannot be added, changed or removed; change it back"


def _hold_users(new: DatabaseSpec, old: DatabaseSpec) -> tuple[list[User], list[Issue]]:
    before = {user.name: user for user in old.users}
    users, issues = [], []
    for index, user in enumerate(new.users):
        was = before.get(user.name, user)
        kept = {"database": was.database or user.database, "access": was.access}
        for attribute, value in kept.items():
            if getattr(user, attribute) not in (None, value):
                why = f"cannot change, so {value} is kept; add a user with another name instead"
                issues.append(held_back(f"spec.users[{index}].{attribute}", why))
        users.append(user.model_copy(update=kept))
    return users, issues

"""Holds back the parts of an edit that would replace or destroy a database, and lets the rest through."""

from typing import Any

from function.api.scalars import is_lower
from function.api.spec import DatabaseSpec, User
from function.core.backend import Backend
from function.core.notices import Notices

_NEW_DATABASE = "put it back, or move the data to a new database"


def hold_back(new: DatabaseSpec, old: DatabaseSpec, backend: Backend[Any], notices: Notices) -> DatabaseSpec:
    """Return the new spec with the old value wherever the change cannot be made."""
    kept: dict[str, Any] = {}

    def hold(attribute: str, why: str, fix: str = _NEW_DATABASE) -> None:
        value = kept[attribute] = getattr(old, attribute)
        field = DatabaseSpec.model_fields[attribute].alias
        shown = value if isinstance(value, str | int) else "what was first applied"
        notices.held_back(f"spec.{field}", f"{why}, so {shown} stays in force; {fix}")

    if new.engine != old.engine:
        hold("engine", "cannot change on an existing database")
        # These were written for the other engine.
        kept.update(version=old.version, server_parameters=old.server_parameters)
    elif new.version and old.version and is_lower(new.version, old.version):
        hold("version", "cannot be lowered")
    if new.storage_gb and old.storage_gb and new.storage_gb < old.storage_gb:
        hold("storage_gb", "cannot shrink")
    if old.database and new.database != old.database:
        hold("database", "cannot change", "put it back, and list further ones in spec.databases")
    if new.restore_from != old.restore_from:
        hold("restore_from", "cannot be added, changed or removed", "put it back; a restore is a new database")
    if new.adopt != old.adopt:
        hold("adopt", "cannot be added, changed or removed", "put it back")
    for attribute, refusal in backend.refused_edits(old, new.model_copy(update=kept)).items():
        hold(attribute, *refusal.split("; ", 1))

    username = old.credentials.username
    if username and new.credentials.username != username:
        field = "spec.credentials.secretRef" if new.credentials.secret_ref else "spec.credentials.username"
        notices.held_back(field, f"the username cannot change, so {username} stays in force; put it back")
        kept["credentials"] = new.credentials.model_copy(update={"username": username})
    kept["users"] = _hold_users(new, old, notices)
    return new.model_copy(update=kept)


def _hold_users(new: DatabaseSpec, old: DatabaseSpec, notices: Notices) -> list[User]:
    before = {user.name: user for user in old.users}
    users = []
    for index, user in enumerate(new.users):
        was = before.get(user.name, user)
        for attribute in ("database", "access"):
            if getattr(user, attribute) != getattr(was, attribute):
                notices.held_back(
                    f"spec.users[{index}].{attribute}",
                    f"cannot change, so {getattr(was, attribute)} stays in force; add a user of another name instead",
                )
        users.append(user.model_copy(update={"database": was.database, "access": was.access}))
    return users

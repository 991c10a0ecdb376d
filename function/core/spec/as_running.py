"""Corrects a spec with what is observed on the server, and reports the differences that cannot be resolved."""

from collections.abc import Iterator
from typing import Any

from function.api.scalars import is_lower
from function.api.spec import DatabaseSpec
from function.backend_api.features import Feature
from function.backend_api.issues import Issue, applying, held_back
from function.backend_api.observation import ServerObservation
from function.backend_api.rules import major_version
from function.core.observe.world import World
from function.core.platform import Platform
from function.core.spec import other_xrs
from function.core.spec.written import with_username
from function.core.state.effective_spec import EffectiveSpec


def as_built(spec: DatabaseSpec, seen: ServerObservation, platform: Platform) -> DatabaseSpec:
    """Take the engine, username and first database from a server that has lost the function's annotation."""
    if spec.adopt or spec.restore_from:
        return spec
    username = seen.observed.get("username") or seen.requested.get("username")
    database = spec.database if Feature.FIRST_DATABASE in platform.lacking else seen.database
    spec = spec.model_copy(update={"engine": seen.engine or spec.engine, "database": database or spec.database})
    return with_username(spec, username) if username else spec


def with_observed_names(old: DatabaseSpec, asked: DatabaseSpec, seen: ServerObservation, world: World) -> DatabaseSpec:
    """Use the server's own username and database name where they differ from those last sent.

    That happens if the server already existed, or was created just before a correction. No names are sent for a
    cloud's adopted or restored server, so there a name can be corrected until the server confirms it.
    """
    username, database = seen.observed.get("username"), asked.database if asked.database == seen.database else None
    if old.adopt or old.restore_from:
        wanted = asked.credentials.username
        if wanted == old.credentials.username:
            username = None
        elif not username:
            username = seen.requested.get("username") if _may_be_using_username(seen, world) else wanted
        is_unreported = seen.known_databases is not None and old.database not in seen.known_databases
        database = asked.database if is_unreported or seen.database not in (None, old.database) else database
    else:
        database = database or seen.created_with_database
    if username and username != old.credentials.username:
        old = with_username(old, username)
    return old.model_copy(update={"database": database}) if database and database != old.database else old


def _may_be_using_username(seen: ServerObservation, world: World) -> bool:
    record = world.record
    has_published = not record.found or "password" in record.secrets.last_published
    is_claimed = seen.claims_user and (seen.available or record.state.was_available)
    # An operator creates the administrator on a restored server too.
    return has_published or is_claimed or world.backend.in_cluster


def with_first_database(effective: EffectiveSpec, world: World) -> tuple[DatabaseSpec, list[Issue]]:
    """Default each user's database to the first one. An adopted or restored server reports its own."""
    spec = effective.spec
    if all(user.database for user in spec.users):
        return spec, []
    seen, first = world.observation, None
    if seen and seen.available:
        first = seen.database or other_xrs.first_database_of_source(world, effective)
    fields = [f"spec.users[{index}].database" for index, user in enumerate(spec.users) if not user.database]
    if first:
        changes: dict[str, Any] = {"database": first}
        users = [user if user.database else user.model_copy(update=changes) for user in spec.users]
        return spec.model_copy(update={"users": users}), []
    if seen and seen.available:
        why = "is required, because the server does not report its first database; set this field or spec.database"
        return spec, [held_back(field, why) for field in fields]
    return spec, [applying(field, "waiting for the server to report its first database") for field in fields]


def disagreements(spec: DatabaseSpec, world: World, *, inherited: bool) -> Iterator[Issue]:
    seen = world.observation
    if seen is None:
        return
    runs = seen.engine or world.record.secrets.last_published.get("engine", spec.engine)
    if inherited and runs != spec.engine:
        yield held_back(
            "spec.engine", f"the server runs {runs}, not {spec.engine}; create a new XR or claim with that engine"
        )
    elif spec.version and seen.running.version and (written := world.request.xr.text("spec", "version")):
        major = major_version(spec.engine, seen.running.version)
        # The XR may already ask for a later version, which waits for the maintenance window.
        if is_lower(spec.version, major) and not is_lower(major, written):
            yield held_back("spec.version", f'the server runs {major}, which cannot be lowered; set it to "{major}"')
    asked, username = spec.credentials.username, seen.observed.get("username")
    if asked and username and asked != username:
        why = f"the server's username is {username}, which cannot change and is what the Secret has"
        field = "secretRef" if spec.credentials.secret_ref else "username"
        yield held_back(f"spec.credentials.{field}", f"{why}; use that name")

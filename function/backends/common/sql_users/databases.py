"""The entries of spec.databases, and what the users of a database need in it."""

from collections import defaultdict

from function.backend_api import issues, manifests
from function.backends.common import managed
from function.backends.common.sql_users import steps
from function.backends.common.sql_users.dialect import ACCESS, Dialect, database_key
from function.backends.common.sql_users.site import Site
from function.backends.common.sql_users.steps import Step


def build(site: Site, dialect: Dialect) -> dict[str, tuple[str, ...]]:
    """Return, for each database, the keys of the steps that must be done before a login gets its rights there."""
    spec = site.given.spec
    levels: dict[str, set[str]] = defaultdict(set)
    for user in spec.users:
        levels[user.database or ""].add(user.access)
    listed = {entry.name for entry in spec.databases}
    # A restored or adopted server's first database may be known only from the users that name it.
    first = [name for name in (spec.database, *levels) if name and name not in listed] if spec.users else []
    fields = {entry.name: f"spec.databases[{index}]" for index, entry in enumerate(spec.databases) if not entry.drop}
    fields |= dict.fromkeys(first, "spec.users")

    needs: dict[str, list[str]] = {}
    closings: list[str] = []
    for name, field in fields.items():
        needed = dialect.prepare(name, levels[name], further=name in listed)
        for step in needed:
            site.take(step)
        needs[name] = [step.key for step in needed]
        site.report_waiting(needs[name], field, f"setting up the database {name}")
        closings += (step.key for step in needed if step.closes_database and not _cannot_be_made(site, step.parent))
    _keep_spare(site, needs)
    _drop(site)
    # A new login could connect to any database that is still open to PUBLIC, so it waits until all are closed.
    return {name: (*keys, *closings) for name, keys in needs.items()}


def _keep_spare(site: Site, needs: dict[str, list[str]]) -> None:
    """Roles and grants are not created for an access level that has no user, but existing ones are kept."""
    for key in site.listed.difference(*needs.values()):
        is_of_listed_database = key.startswith(ACCESS) and key.removeprefix(ACCESS).partition(":")[0] in needs
        spare = site.given.resources.get(key) if is_of_listed_database else None
        if spare and steps.server_of(spare) == site.given.replacements and not managed.health(spare).error:
            site.resources[key] = manifests.repeat(spare)


def _cannot_be_made(site: Site, key: str) -> bool:
    database = site.composed(key)
    return database is not None and not (health := managed.health(database)).ready and bool(health.error)


def _drop(site: Site) -> None:
    """A database is dropped only once. If someone later creates another with the same name, it is left alone."""
    began, finished = site.recall("dropping"), site.recall("dropped")
    dropping, dropped = [], []
    for index, entry in enumerate(site.given.spec.databases):
        if not entry.drop:
            continue
        name, field = entry.name, f"spec.databases[{index}].drop"
        step = Step(database_key(name), "Database", {}, name)
        if name not in began and name not in finished:
            # The resource may not exist, if the entry was removed earlier. Its absence counts only once the drop is
            # noted.
            site.permit_deletion(step)
            if (observed := site.given.resources.get(step.key)) and steps.will_delete(observed):
                dropping.append(name)
        elif name in began and site.remove(step):
            dropping.append(name)
        else:
            dropped.append(name)
            continue
        site.issues.append(
            issues.applying(field, f"{name} is being dropped; keep the entry until this message disappears")
        )
        if (database := site.find(step.key, step.kind)) and managed.health(database).error:
            site.report_ending(database, field, f"dropping {name}")
    site.note("dropping", dropping)
    site.note("dropped", dropped)

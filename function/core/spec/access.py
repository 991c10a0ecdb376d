"""Finds the database that `restoreFrom` or `adopt` names, and checks that this namespace may use it."""

from fnmatch import fnmatchcase

from function.api.problems import InvalidError, Problem
from function.api.settings import Access
from function.api.spec import DatabaseSpec, Existing, Restore
from function.backend_api.features import Feature
from function.backend_api.names import Names, Origin, archive_path
from function.core.observe.owner import Owner
from function.core.platform import Platform


def resolve(spec: DatabaseSpec, owner: Owner, names: Names, platform: Platform) -> Origin | None:
    existing = spec.restore_from or spec.adopt
    if existing is None:
        return None
    action, field = ("restore", "spec.restoreFrom") if spec.restore_from else ("adopt", "spec.adopt")
    rules = [
        rule
        for rule in platform.settings.access
        if action in rule.allow
        and any(fnmatchcase(owner.namespace, pattern) for pattern in rule.namespaces)
        and _covers(rule, existing, owner)
    ]
    if not rules:
        what = existing.server or f"{existing.namespace or owner.namespace}/{existing.name}"
        fix = "check the name, or ask the platform team for a rule in Settings.access"
        raise InvalidError(Problem(field, f"the namespace {owner.namespace} may not {action} {what}; {fix}"))

    origin = _origin(existing, owner, platform)
    if isinstance(existing, Restore):
        origin = Origin(origin.cloud, archive_path(origin.archive, existing.generation))
        if existing.snapshot and platform.backend.spec.snapshots_are_global:
            _check_snapshot(existing.snapshot, existing, origin, rules)
        finds_earlier_one = existing.snapshot or platform.backend.in_cluster or platform.settings.lookup.enabled
        if origin.cloud == names.cloud and not finds_earlier_one:
            raise InvalidError(
                Problem(field, "names this same database; name a snapshot, or give the new database another name")
            )
    return origin


def archive_problems(spec: DatabaseSpec, names: Names, origin: Origin | None, platform: Platform) -> list[Problem]:
    """A restored database must not write backups to its source's folder. Only operator back ends have generations."""
    why = platform.backend.spec.features[Feature.BACKUP_GENERATION]
    if why and spec.restore_from and spec.restore_from.generation:
        return [Problem("spec.restoreFrom.generation", why)]
    if not (origin and spec.restore_from and spec.backup and platform.backend.in_cluster):
        return []
    if archive_path(names.archive, spec.backup.generation) != origin.archive:
        return []
    fix = f"set it to {(spec.restore_from.generation or 1) + 1}"
    return [Problem("spec.backup.generation", f"would write new backups into the folder that is being restored; {fix}")]


def _covers(rule: Access, existing: Existing, owner: Owner) -> bool:
    if existing.server:
        return existing.server in rule.servers
    named = f"{existing.namespace or owner.namespace}/{existing.name}"
    return any(fnmatchcase(named, pattern.replace("{namespace}", owner.namespace)) for pattern in rule.databases)


def _origin(existing: Existing, owner: Owner, platform: Platform) -> Origin:
    if existing.server:
        return Origin(cloud=existing.server, archive=existing.server)
    source = Names.derive(
        platform.settings.installation,
        existing.kind or owner.kind,
        existing.namespace or owner.namespace,
        existing.name or "",
        private_namespace="",
        shared=False,
    )
    return Origin(cloud=source.cloud, archive=source.archive)


def _check_snapshot(snapshot: str, existing: Existing, origin: Origin, rules: list[Access]) -> None:
    # Generated cloud names end in a hash, so a snapshot whose name starts with one belongs to that database. A cloud
    # service may add its own name and a colon as a prefix.
    if existing.name and snapshot.rpartition(":")[2].startswith(f"{origin.cloud}-"):
        return
    if not any(fnmatchcase(snapshot, pattern) for rule in rules for pattern in rule.snapshots):
        own = f"start with {origin.cloud}-, or " if existing.name else ""
        raise InvalidError(Problem("spec.restoreFrom.snapshot", f"must {own}be listed in Settings.access[].snapshots"))

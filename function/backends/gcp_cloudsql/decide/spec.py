"""Which specs Cloud SQL accepts."""

import re
from collections.abc import Iterable, Iterator, Mapping

from function.api.problems import Problem
from function.api.scalars import Engine
from function.api.spec import DatabaseSpec
from function.backend_api.backend import SpecRules
from function.backend_api.features import SUPPORTED, Feature
from function.backend_api.rules import EngineRules, NameRule, PasswordRule, major_version
from function.backends.common import companions, daily_backups, reserved, windows
from function.backends.gcp_cloudsql.settings import GcpSettings

# The provider evaluates ${...} in any text.
_PASSWORD = PasswordRule(forbidden=("${",))
_STORAGE_GB = (10, 65536)
_MYSQL_VERSIONS = ("5.6", "5.7", "8.0", "8.4", "9.7")


def _name(longest: int, taken: Iterable[str], *prefixes: str) -> NameRule:
    expected = f"up to {longest} letters, digits, '_' and '-', starting with a letter or '_'"
    return NameRule(rf"[A-Za-z_][A-Za-z0-9_-]{{0,{longest - 1}}}", expected, frozenset(taken), prefixes)


ENGINES: dict[Engine, EngineRules] = {
    "postgres": EngineRules(
        versions=("12", "13", "14", "15", "16", "17", "18"),
        default_version="16",
        username=_name(63, reserved.POSTGRES_LOGINS, "cloudsql", "pg_"),
        further_username=_name(63, reserved.POSTGRES_LOGINS | {"postgres"}, "cloudsql", "pg_"),
        database=_name(63, reserved.POSTGRES_DATABASES | {"cloudsqladmin"}),
        password=_PASSWORD,
        storage_gb=_STORAGE_GB,
    ),
    "mysql": EngineRules(
        versions=_MYSQL_VERSIONS[1:],
        default_version="8.4",
        username=_name(32, {"public"}, "cloudsql"),
        further_username=_name(32, {"public", "root"}, "cloudsql"),
        database=_name(64, reserved.MYSQL_DATABASES),
        password=_PASSWORD,
        storage_gb=_STORAGE_GB,
    ),
}


def _problems(spec: DatabaseSpec, section: GcpSettings) -> Iterator[Problem]:
    backup, restore, credentials = spec.backup, spec.restore_from, spec.credentials
    yield from daily_backups.problems(backup, "gcp-cloudsql")
    yield from windows.problems(spec)
    if backup and not backup.enabled and spec.engine == "mysql" and (spec.high_availability or spec.read_replicas):
        yield Problem("spec.backup.enabled", "MySQL needs backups for a standby or replicas; remove the field")
    if spec.adopt and not (credentials.username or credentials.secret_ref):
        fix = "name an existing user here or in secretRef"
        yield Problem("spec.credentials.username", f"is required, because an instance does not list its users; {fix}")
    if restore and restore.snapshot and not re.fullmatch(r"[0-9]{1,15}", restore.snapshot):
        yield Problem("spec.restoreFrom.snapshot", "must be a backup's number, from gcloud sql backups list")
    if restore and restore.snapshot and not spec.version:
        yield Problem(
            "spec.version",
            "is required, because a backup is restored into a new instance; use the version of the backup",
        )


def skipped_version(engine: Engine, old: str, new: str) -> str:
    """Say why there is no upgrade from one version straight to the other, if there is none."""
    majors = (major_version(engine, old), major_version(engine, new))
    if engine == "postgres" or not all(major in _MYSQL_VERSIONS for major in majors):
        return ""
    between = _MYSQL_VERSIONS[_MYSQL_VERSIONS.index(majors[0]) + 1 : _MYSQL_VERSIONS.index(majors[1])]
    return f"MySQL is upgraded one major version at a time; upgrade to {between[0]} first" if between else ""


def _refused_edits(old: DatabaseSpec, new: DatabaseSpec) -> Mapping[str, str]:
    if old.version and new.version and (why := skipped_version(new.engine, old.version, new.version)):
        return {"version": why}
    return companions.upgrade_refusal(old, new)


RULES = SpecRules(
    engines=ENGINES,
    features={
        Feature.FIRST_DATABASE: SUPPORTED,
        Feature.STORAGE: SUPPORTED,
        Feature.HIGH_AVAILABILITY: SUPPORTED,
        Feature.SERVER_PARAMETERS: SUPPORTED,
        Feature.OWN_PASSWORD: SUPPORTED,
        Feature.ROTATION: SUPPORTED,
        Feature.BACKUP: SUPPORTED,
        Feature.BACKUP_SCHEDULE: SUPPORTED,
        Feature.BACKUP_GENERATION: "Cloud SQL already keeps each instance's backups separate; remove the field",
        Feature.TAGS: SUPPORTED,
        Feature.LOG_EXPORT: SUPPORTED,
        Feature.QUERY_INSIGHTS: SUPPORTED,
        Feature.POOLER: SUPPORTED,
        Feature.READ_REPLICAS: SUPPORTED,
        Feature.MAINTENANCE_WINDOW: SUPPORTED,
        Feature.RESTORE: SUPPORTED,
        Feature.RESTORE_SNAPSHOT: SUPPORTED,
        Feature.ADOPT: SUPPORTED,
        Feature.DATABASES: SUPPORTED,
        Feature.EXTENSIONS: SUPPORTED,
        Feature.USERS: SUPPORTED,
        Feature.ALTERNATING_LOGINS: SUPPORTED,
        Feature.ORPHAN: SUPPORTED,
        Feature.LOOKUP: "look-ups exist for AWS only; remove the field",
    },
    problems=_problems,
    refused_edits=_refused_edits,
)

"""What the operator accepts, and what its installed version can do."""

from collections.abc import Iterator, Mapping

from function.api.problems import Problem
from function.api.scalars import is_lower
from function.api.spec import DatabaseSpec
from function.backend_api import issues
from function.backend_api.backend import SpecRules
from function.backend_api.features import SUPPORTED, Feature
from function.backend_api.issues import HOUR, Issue
from function.backend_api.rules import EngineRules, NameRule
from function.backends.cloudnative_pg.decide import parameters
from function.backends.cloudnative_pg.decide.backups import Schedule
from function.backends.cloudnative_pg.kinds import CLUSTER, major_of
from function.backends.cloudnative_pg.settings import CloudNativePGSettings, Given
from function.backends.common import operators, reserved

_NAME = r"[A-Za-z_][A-Za-z0-9_-]{0,62}", "up to 63 letters, digits, '_' and '-', starting with a letter or '_'"
_USERNAME = NameRule(*_NAME, reserved.POSTGRES_LOGINS | {"postgres", "streaming_replica"}, ("pg_", "cnpg_"))
_DATABASE = NameRule(*_NAME, reserved.POSTGRES_DATABASES)
_FIRST_UPGRADE_TARGET = "16"


def _problems(spec: DatabaseSpec, section: CloudNativePGSettings) -> Iterator[Problem]:
    yield from parameters.problems(spec)
    yield from operators.pooler_problems(spec, least_for_each=1)


def _refused_edits(old: DatabaseSpec, new: DatabaseSpec) -> Mapping[str, str]:
    refused = operators.refused_edits(old, new)
    if new.version and new.version != old.version and is_lower(new.version, _FIRST_UPGRADE_TARGET):
        refused["version"] = f"the operator upgrades only to {_FIRST_UPGRADE_TARGET} or later"
    return refused


RULES = SpecRules(
    engines={
        "postgres": EngineRules(operators.VERSIONS, operators.DEFAULT_VERSION, _USERNAME, _DATABASE, operators.PASSWORD)
    },
    features={
        Feature.FIRST_DATABASE: SUPPORTED,
        Feature.STORAGE: SUPPORTED,
        Feature.HIGH_AVAILABILITY: SUPPORTED,
        Feature.SERVER_PARAMETERS: SUPPORTED,
        Feature.OWN_PASSWORD: SUPPORTED,
        Feature.ROTATION: SUPPORTED,
        Feature.BACKUP: SUPPORTED,
        Feature.BACKUP_SCHEDULE: SUPPORTED,
        Feature.BACKUP_GENERATION: SUPPORTED,
        Feature.TAGS: SUPPORTED,
        Feature.LOG_EXPORT: operators.NO_LOG_EXPORT,
        Feature.QUERY_INSIGHTS: SUPPORTED,
        Feature.POOLER: SUPPORTED,
        Feature.READ_REPLICAS: SUPPORTED,
        Feature.MAINTENANCE_WINDOW: SUPPORTED,
        Feature.RESTORE: SUPPORTED,
        Feature.RESTORE_SNAPSHOT: SUPPORTED,
        Feature.DATABASES: SUPPORTED,
        Feature.EXTENSIONS: SUPPORTED,
        Feature.USERS: SUPPORTED,
        Feature.ALTERNATING_LOGINS: "the operator cannot make two logins act as one role, so each user has one login",
        **operators.UNSUPPORTED,
    },
    problems=_problems,
    refused_edits=_refused_edits,
)


def image(given: Given, backup_first: Schedule | None) -> tuple[str, list[Issue]]:
    wanted = given.section.image(given.spec.version)
    running = given.server.text("spec", "imageName") if given.server else ""
    is_upgrade = running not in ("", wanted) and major_of(running) != given.spec.version
    if is_upgrade and not given.installed.has(CLUSTER, "status", "pgDataImageInfo", since="1.26"):
        why = f"the installed operator cannot upgrade a major version, so {major_of(running)} keeps running"
        return running, [issues.unsupported("spec.version", f"{why}; it needs CloudNativePG 1.26 or later")]
    if is_upgrade and backup_first and not backup_first.has_backed_up:
        return running, [issues.applying("spec.version", "waits for a backup of the old version", 12 * HOUR)]
    return wanted, []


def copying(given: Given) -> Iterator[Issue]:
    """A restore and a new replica copy all the data, so they get more time before they count as stalled."""
    phase = given.server.text("status", "phase") if given.server else ""
    if phase == "Creating a new replica":
        field = "spec.readReplicas" if given.spec.read_replicas else "spec.highAvailability"
        yield issues.applying(field, "a new instance is copying the data", 12 * HOUR)
    elif phase == "Setting up primary" and given.spec.restore_from:
        yield issues.applying("spec.restoreFrom", "the first instance is restoring the data", 12 * HOUR)

"""What the operator accepts, and what it can do for users and databases."""

from collections.abc import Iterator
from typing import NamedTuple

from function.api.problems import Problem
from function.api.spec import DatabaseSpec
from function.backend_api import issues
from function.backend_api.backend import SpecRules
from function.backend_api.build import Handover
from function.backend_api.features import SUPPORTED, Feature
from function.backend_api.issues import Issue
from function.backend_api.rules import EngineRules, NameRule
from function.backends.common import operators, reserved
from function.backends.zalando.decide import parameters
from function.backends.zalando.kinds import DATABASE_NAME, POOLER_LOGIN, PROTECTED_ROLES
from function.backends.zalando.settings import Given, ZalandoSettings

# With a dot, the operator can write the Secret into another namespace.
_USERNAME = NameRule(
    r"[a-z]([a-z0-9_-]{0,61}[a-z0-9])?",
    "lower-case letters and digits, with '_' or '-' inside and no dot",
    PROTECTED_ROLES | reserved.POSTGRES_LOGINS | {POOLER_LOGIN, "robot_zmon", "zalandos"},
    ("pg_",),
)


def _problems(spec: DatabaseSpec, section: ZalandoSettings) -> Iterator[Problem]:
    yield from parameters.problems(spec)
    # Each pod's pool is half of its share.
    yield from operators.pooler_problems(spec, least_for_each=2)
    secrets = {section.secret_name("", spec.credentials.username or ""): spec.credentials.username}
    for index, user in enumerate(spec.users):
        if (other := secrets.setdefault(section.secret_name("", user.name), user.name)) != user.name:
            why = f"differs from {other} only in '_' and '-', so the operator would give both one Secret"
            yield Problem(f"spec.users[{index}].name", f"{why}; choose another name")


RULES = SpecRules(
    engines={
        "postgres": EngineRules(
            operators.VERSIONS, operators.DEFAULT_VERSION, _USERNAME, DATABASE_NAME, operators.PASSWORD
        )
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
        Feature.TAGS: "the operator copies only the labels listed in its inherited_labels; remove the field",
        Feature.LOG_EXPORT: operators.NO_LOG_EXPORT,
        Feature.QUERY_INSIGHTS: "Spilo always loads pg_stat_statements, so this is not needed; remove the field",
        Feature.POOLER: SUPPORTED,
        Feature.READ_REPLICAS: SUPPORTED,
        Feature.MAINTENANCE_WINDOW: SUPPORTED,
        Feature.RESTORE: SUPPORTED,
        Feature.RESTORE_SNAPSHOT: "Spilo chooses the backup itself; use restoreFrom.time",
        Feature.DATABASES: SUPPORTED,
        Feature.EXTENSIONS: SUPPORTED,
        Feature.USERS: SUPPORTED,
        Feature.ALTERNATING_LOGINS: "the operator cannot make two logins share rights, so each user has one login",
        **operators.UNSUPPORTED,
    },
    problems=_problems,
    refused_edits=operators.refused_edits,
)


class Roles(NamedTuple):
    """The logins and databases that the operator is to make."""

    flags: dict[str, list[str]]
    """By username."""
    owners: dict[str, str]
    """By database."""


def roles_beside_provider_sql(given: Given) -> tuple[Roles, list[Issue]]:
    """The operator manages the administrator and the first database, and must not be told about the rest."""
    spec, found = given.spec, []
    if spec.pooler and any(not each.drop for each in spec.databases):
        why = "the operator does not set it up for databases that provider-sql creates"
        found.append(
            issues.unsupported(
                "spec.pooler", f"serves only {spec.database}, because {why}; use the Secret's key endpoint for those"
            )
        )
    admin = spec.credentials.username or ""
    return Roles({admin: ["createrole", "createdb"]}, {spec.database: admin} if spec.database else {}), found


def roles(given: Given) -> tuple[Roles, list[Issue]]:
    """Ownership of a database is the only right that the operator can give to a login whose name we choose."""
    spec, found = given.spec, []
    admin = spec.credentials.username or ""
    stored = [login.username for login in given.logins if login.password.handover is not Handover.NOT_STORED]
    # The operator revokes nothing. A removed login stays listed without our Secret, so it gets a new password.
    logins = [admin, *stored, *given.ended_logins]

    owners = {spec.database: admin} if spec.database else {}
    for index, database in enumerate(spec.databases):
        if database.drop:
            why = f"the operator never drops a database; as its owner run DROP DATABASE on {database.name}"
            found.append(issues.unsupported(f"spec.databases[{index}].drop", f"{why}, and then remove the entry"))
        else:
            owners[database.name] = admin
    for index, user in enumerate(spec.users):
        name = user.database or ""
        if user.access == "owner" and name != spec.database and owners.get(name) == admin:
            owners[name] = user.name if user.name in logins else admin
        else:
            message = (
                f"the operator creates the login but cannot give it {user.access} access, so it has only what "
                f"{owners.get(name)} grants it with SQL; for a new database, ask your platform team to set "
                "Settings.zalando.providerSql"
            )
            found.append(issues.unsupported(f"spec.users[{index}].access", message))
    return Roles({name: [] for name in logins}, owners), found

"""The rules for an XR that RDS instances and Aurora clusters share."""

from collections.abc import Iterator

from function.api.problems import Problem
from function.api.scalars import Engine
from function.api.spec import DatabaseSpec
from function.backend_api.rules import EngineRules, NameRule, PasswordRule
from function.backends.common import daily_backups, reserved, windows

ENGINES: dict[str, Engine] = {
    "postgres": "postgres",
    "mysql": "mysql",
    "mariadb": "mariadb",
    "aurora-postgresql": "postgres",
    "aurora-mysql": "mysql",
}
"""Keyed by RDS's engine name."""
NO_GENERATIONS = "RDS already keeps each server's backups separate; remove the field"
NO_POOLER = (
    "RDS has no built-in pooler, and the function does not compose RDS Proxy, which needs an IAM role and logins in "
    "Secrets Manager; compose the provider's Proxy in a later pipeline step, using the pipeline context"
)

_MAX_RETENTION_DAYS = 35
_ALWAYS_TAKEN = frozenset({"database", "default", "grant", "group", "order", "rdsadmin", "select", "table", "user"})
# RDS rejects an engine's reserved words in the names that RDS creates. Other names are quoted in SQL, so they may use
# them.
_SQL_WORDS = frozenset(
    {
        *("all", "and", "as", "asc", "binary", "both", "case", "check", "collate", "column", "constraint", "create"),
        *("cross", "current_date", "current_time", "current_timestamp", "current_user", "desc", "distinct", "else"),
        *("false", "fetch", "for", "foreign", "from", "having", "in", "inner", "into", "is", "join", "leading"),
        *("left", "like", "limit", "localtime", "localtimestamp", "natural", "not", "null", "on", "or", "outer"),
        *("primary", "references", "right", "then", "to", "trailing", "true", "union", "unique", "using", "when"),
        *("where", "with"),
    }
)
_POSTGRES_WORDS = _SQL_WORDS | {
    *("analyse", "analyze", "any", "array", "asymmetric", "authorization", "cast", "current_role", "deferrable", "do"),
    *("end", "except", "freeze", "full", "ilike", "initially", "intersect", "isnull", "notnull", "offset", "only"),
    *("overlaps", "placing", "returning", "session_user", "similar", "some", "symmetric", "verbose"),
}
# PostgreSQL does not reserve these, but RDS is known to reject them. Its full list is not published.
_POSTGRES_DATABASE_WORDS = _POSTGRES_WORDS | {"admin", "catalog", "flag", "identity"}


def engine_rules(
    engine: Engine, versions: tuple[str, ...], *, default: str, longest_password: int = 41, minor: bool = True
) -> EngineRules:
    postgres = engine == "postgres"
    logins = _ALWAYS_TAKEN | (reserved.POSTGRES_LOGINS | {"admin"} if postgres else {"rdsrepladmin"})
    prefixes = ("pg_", "rds_") if postgres else ()
    # RDS lets the first database be postgres.
    system = reserved.POSTGRES_DATABASES - {"postgres"} if postgres else reserved.MYSQL_DATABASES
    return EngineRules(
        versions,
        default,
        username=_name(16, logins | (_POSTGRES_WORDS if postgres else _SQL_WORDS), prefixes),
        database=_name(63, _ALWAYS_TAKEN | system),
        password=PasswordRule(8, longest_password, ("/", '"', "@", " ", "${"), ascii_only=True),
        further_username=_name(63 if postgres else 32, logins, prefixes),
        takes_minor_version=minor,
        storage_gb=(20, 65536),
    )


def problems(spec: DatabaseSpec, backend: str) -> Iterator[Problem]:
    backup, wish = spec.backup, spec.restore_from
    yield from daily_backups.problems(backup, backend)
    yield from windows.problems(spec)
    if backup and (backup.retention_days or 0) > _MAX_RETENTION_DAYS:
        yield Problem("spec.backup.retentionDays", f"is too long for RDS; use up to {_MAX_RETENTION_DAYS}")
    # An ARN can point to another account, where anyone can give a snapshot the same name as one of ours.
    if wish and wish.name and (wish.snapshot or "").lower().startswith("arn:"):
        yield Problem("spec.restoreFrom.snapshot", "must be the snapshot's name, not its ARN")
    words = _POSTGRES_DATABASE_WORDS if spec.engine == "postgres" else _SQL_WORDS
    if not wish and not spec.adopt and (spec.database or "").lower() in words:
        fix = "choose another name, and list this one in spec.databases if you need it"
        yield Problem("spec.database", f"is a word that RDS reserves; {fix}")


def _name(longest: int, taken: frozenset[str], taken_prefixes: tuple[str, ...] = ()) -> NameRule:
    expected = f"at most {longest} letters, digits and '_', starting with a letter"
    return NameRule(rf"[A-Za-z][A-Za-z0-9_]{{0,{longest - 1}}}", expected, taken, taken_prefixes)

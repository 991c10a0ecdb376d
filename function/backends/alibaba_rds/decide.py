"""What the provider accepts."""

from collections.abc import Iterator, Mapping

from function.api.problems import Problem
from function.api.spec import DatabaseSpec
from function.backend_api.backend import SpecRules
from function.backend_api.features import SUPPORTED, Feature
from function.backend_api.rules import EngineRules, NameRule, PasswordRule
from function.backends.alibaba_rds.settings import AlibabaSettings

_STORAGE_STEP = 5
_IGNORES_EDITS = "the provider ignores every edit"
_NO_FIELD = "the provider has no field for it; use the Alibaba Cloud console"
_OWN_PASSWORD = "the provider generates the password itself and cannot change it"
_USERNAME = NameRule(
    r"[a-z][a-z0-9_]{0,14}[a-z0-9]",
    "2 to 16 lower-case letters, digits and '_', starting with a letter and not ending with '_'",
    frozenset({"root", "admin", "postgres", "aurora", "replicator", "user", "select", "table"}),
    ("pg_",),
)
_DATABASE = NameRule(".+", "a name")


def _rules(*versions: str, default: str) -> EngineRules:
    return EngineRules(versions, default, _USERNAME, _DATABASE, PasswordRule(), storage_gb=(20, 32000))


def _problems(spec: DatabaseSpec, section: AlibabaSettings) -> Iterator[Problem]:
    if spec.storage_gb and (over := spec.storage_gb % _STORAGE_STEP):
        fix = f"use {spec.storage_gb - over + _STORAGE_STEP}"
        yield Problem("spec.storageGB", f"must be a multiple of {_STORAGE_STEP} on alibaba-rds; {fix}")


def _refused_edits(old: DatabaseSpec, new: DatabaseSpec) -> Mapping[str, str]:
    edited = (name for name in ("version", "size", "storage_gb") if getattr(old, name) != getattr(new, name))
    return dict.fromkeys(edited, _IGNORES_EDITS)


RULES = SpecRules(
    engines={
        "postgres": _rules("10", "11", "12", "13", "14", "15", "16", "17", "18", default="16"),
        "mysql": _rules("5.6", "5.7", "8.0", default="8.0"),
    },
    features={
        Feature.FIRST_DATABASE: "the provider creates no database; PostgreSQL has the database postgres",
        Feature.STORAGE: SUPPORTED,
        Feature.HIGH_AVAILABILITY: "the provider has no field for it; choose a size whose class has a standby",
        Feature.SERVER_PARAMETERS: _NO_FIELD,
        Feature.OWN_PASSWORD: f"{_OWN_PASSWORD}; remove the field",
        Feature.ROTATION: f"{_OWN_PASSWORD}; delete the account in the console, and the provider creates a new one",
        Feature.BACKUP: _NO_FIELD,
        Feature.BACKUP_SCHEDULE: _NO_FIELD,
        Feature.BACKUP_GENERATION: _NO_FIELD,
        Feature.TAGS: _NO_FIELD,
        Feature.LOG_EXPORT: _NO_FIELD,
        Feature.QUERY_INSIGHTS: _NO_FIELD,
        Feature.POOLER: _NO_FIELD,
        Feature.READ_REPLICAS: _NO_FIELD,
        Feature.MAINTENANCE_WINDOW: f"{_IGNORES_EDITS}, and has no field for it; use the Alibaba Cloud console",
        Feature.RESTORE: _NO_FIELD,
        Feature.RESTORE_SNAPSHOT: _NO_FIELD,
        Feature.ADOPT: "the provider cannot import an instance; remove the field",
        Feature.EXTENSIONS: "the provider's account may not create extensions; use the Alibaba Cloud console",
        Feature.DATABASES: "the provider's account may not create databases; use the Alibaba Cloud console",
        Feature.USERS: "the provider's account may not create users; use the Alibaba Cloud console",
        Feature.ALTERNATING_LOGINS: "this back end does not support spec.users",
        Feature.ORPHAN: SUPPORTED,
        Feature.LOOKUP: "look-ups exist for AWS only; use fallback.port",
    },
    problems=_problems,
    refused_edits=_refused_edits,
    fixed_size=_IGNORES_EDITS,
)

"""Which specs a flexible server accepts."""

from collections.abc import Iterator

from function.api.problems import Problem
from function.api.spec import DatabaseSpec
from function.backend_api.backend import SpecRules
from function.backend_api.features import SUPPORTED, Feature
from function.backend_api.rules import EngineRules, NameRule, PasswordRule
from function.backends.azure.decide import pooler
from function.backends.azure.settings import AzureSettings
from function.backends.common import companions, reserved

_RESERVED = frozenset({"admin", "administrator", "azure_superuser", "guest", "public", "root"})
# The provider evaluates ${...} in any text.
_PASSWORD = PasswordRule(shortest=8, longest=128, forbidden=("${",), character_classes=3)
_DATABASE = (r"[A-Za-z_][A-Za-z0-9_-]{0,62}", "up to 63 letters, digits, '_' and '-', starting with a letter or '_'")
_POSTGRES_LOGIN = (r"[A-Za-z_][A-Za-z0-9_]{0,62}", "up to 63 letters, digits and '_', not starting with a digit")
_RETENTION_DAYS = {"postgres": range(7, 36), "mysql": range(1, 36)}


def _problems(spec: DatabaseSpec, section: AzureSettings) -> Iterator[Problem]:
    if section.private_network and spec.engine not in section.private_network:
        fix = f"ask your platform team to set Settings.azure.privateNetwork.{spec.engine}"
        yield Problem("spec.engine", f"the Composition has no network for {spec.engine}; {fix}")
    yield from pooler.problems(spec)
    days = _RETENTION_DAYS[spec.engine]
    if spec.backup and not spec.backup.enabled:
        yield Problem("spec.backup.enabled", "Azure always takes backups; remove the field")
    elif spec.backup and (spec.backup.retention_days or days[0]) not in days:
        yield Problem("spec.backup.retentionDays", f"is out of range on azure; use {days[0]} to {days[-1]}")


RULES = SpecRules(
    engines={
        "postgres": EngineRules(
            versions=("11", "12", "13", "14", "15", "16", "17", "18"),
            default_version="16",
            username=NameRule(*_POSTGRES_LOGIN, _RESERVED | {"azure_pg_admin", "azuresu", "none"}, ("pg_",)),
            further_username=NameRule(*_POSTGRES_LOGIN, _RESERVED | {"none", "replication"}, ("azure", "pg_")),
            database=NameRule(*_DATABASE, reserved.POSTGRES_DATABASES | {"azure_maintenance", "azure_sys"}),
            password=_PASSWORD,
            storage_gb=(1, 32767),
        ),
        "mysql": EngineRules(
            versions=("5.7", "8.0", "8.4"),
            default_version="8.4",
            username=NameRule(r"[A-Za-z0-9_]{1,32}", "up to 32 letters, digits and '_'", _RESERVED),
            database=NameRule(*_DATABASE, reserved.MYSQL_DATABASES),
            password=_PASSWORD,
            storage_gb=(20, 16384),
        ),
    },
    features={
        Feature.FIRST_DATABASE: SUPPORTED,
        Feature.STORAGE: SUPPORTED,
        Feature.HIGH_AVAILABILITY: SUPPORTED,
        Feature.SERVER_PARAMETERS: SUPPORTED,
        Feature.OWN_PASSWORD: SUPPORTED,
        Feature.ROTATION: SUPPORTED,
        Feature.BACKUP: SUPPORTED,
        Feature.READ_REPLICAS: SUPPORTED,
        Feature.MAINTENANCE_WINDOW: SUPPORTED,
        Feature.RESTORE: SUPPORTED,
        Feature.ADOPT: SUPPORTED,
        Feature.DATABASES: SUPPORTED,
        Feature.EXTENSIONS: SUPPORTED,
        Feature.USERS: SUPPORTED,
        Feature.ALTERNATING_LOGINS: SUPPORTED,
        Feature.ORPHAN: SUPPORTED,
        Feature.BACKUP_SCHEDULE: "Azure chooses when backups run; remove the field",
        Feature.BACKUP_GENERATION: "Azure already keeps each server's backups separate; remove the field",
        Feature.TAGS: SUPPORTED,
        Feature.LOG_EXPORT: "Azure exports logs through a diagnostic setting, which belongs to another provider and "
        "needs a workspace; remove the field, and compose one in a later step",
        Feature.QUERY_INSIGHTS: SUPPORTED,
        Feature.POOLER: SUPPORTED,
        Feature.RESTORE_SNAPSHOT: "the provider restores to a point in time only; use restoreFrom.time",
        Feature.LOOKUP: "look-ups exist for AWS only; remove the field",
    },
    problems=_problems,
    refused_edits=companions.upgrade_refusal,
)

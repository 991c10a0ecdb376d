"""The operator's kind and its own roles, and the annotations that the builder and the reader share."""

from function.api import GROUP
from function.backend_api.objects import Kind
from function.backend_api.rules import NameRule
from function.backends.common import reserved

POSTGRESQL = Kind("acid.zalan.do/v1", "postgresql")

PROTECTED_ROLES = frozenset({"admin", "cron_admin", "postgres", "standby"})
"""The operator silently skips these."""
DATABASE_NAME = NameRule(r"[A-Za-z_][A-Za-z0-9_]*", "letters, digits and '_'", reserved.POSTGRES_DATABASES)
POOLER_LOGIN = "pooler"
ARCHIVE_VARIABLE = "WALG_S3_PREFIX"

APPLICATION = f"{GROUP}/application"
"""The first database and its owner, as database/owner. The spec's maps have no order."""
HAS_SERVED = f"{GROUP}/has-served"
UPGRADING_FROM = f"{GROUP}/upgrading-from"
"""During an upgrade: the version that was running and the value of UPGRADE_SUCCEEDED then, as version/time."""

# The operator's own annotations, from 1.14. Each holds a time. Nothing else shows which version runs.
UPGRADE_SUCCEEDED = "last-major-upgrade-success"
UPGRADE_FAILED = "last-major-upgrade-failure"

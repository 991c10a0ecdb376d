"""The operator's kinds, and the keys and annotations that the builder and the reader share."""

import re

from function.api import GROUP
from function.backend_api.objects import Kind

CLUSTER = Kind("postgresql.cnpg.io/v1", "Cluster")
DATABASE = Kind("postgresql.cnpg.io/v1", "Database")
POOLER = Kind("postgresql.cnpg.io/v1", "Pooler")
SCHEDULED_BACKUP = Kind("postgresql.cnpg.io/v1", "ScheduledBackup")
OBJECT_STORE = Kind("barmancloud.cnpg.io/v1", "ObjectStore")

POOLER_KEY = "pooler"
BACKUP_STORE_KEY = "backup-store"
RESTORE_STORE_KEY = "restore-store"
DATABASE_PREFIX = "database-"
SCHEDULE_PREFIX = "backup-schedule-"

OWNER_ROLE_PREFIX = "owner:"
"""The prefix of the role that owns one database."""

OWNERSHIP = f"{GROUP}/ownership-by"
"""On a restored Cluster: the key of the Database that hands the first database to its owner."""
ARCHIVE = f"{GROUP}/archive"
"""On the Cluster: the URL that it archives to."""
BACKUP_METHOD = f"{GROUP}/backup-method"
ROLES_CHECK = f"{GROUP}/roles-check"
"""On the Cluster, while a role is pending: changing it makes the primary reconcile its roles."""
BACKED_UP = f"{GROUP}/backed-up"
"""On a ScheduledBackup: its archive has had its first backup."""


def major_of(image: str) -> str:
    """The operator takes PostgreSQL's version from an image's tag."""
    tag = re.search(r":([0-9]+)[^/:]*$", image.partition("@")[0])
    return tag[1] if tag else ""

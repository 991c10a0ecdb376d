"""The optional features. Each back end must declare whether it supports each one."""

from enum import Enum
from typing import Final

SUPPORTED: Final = ""
"""Marks a feature as supported. Any other text says why it is not, and what to do instead."""


class Feature(Enum):
    """Each value is the feature's row in the manual's table.

    Add new ones at the end: a back end written for release 0.1.0 is assumed to lack all that follow LOOKUP.
    """

    FIRST_DATABASE = "`database`"
    STORAGE = "`storageGB`"
    HIGH_AVAILABILITY = "`highAvailability`"
    SERVER_PARAMETERS = "`serverParameters`"
    OWN_PASSWORD = "`credentials.secretRef`"
    ROTATION = "`credentials.rotation`"
    BACKUP = "`backup`"
    BACKUP_SCHEDULE = "`backup.schedule`"
    BACKUP_GENERATION = "`backup.generation`"
    POOLER = "`pooler`"
    READ_REPLICAS = "`readReplicas`"
    RESTORE = "`restoreFrom`"
    RESTORE_SNAPSHOT = "`restoreFrom.snapshot`"
    ADOPT = "`adopt`"
    DATABASES = "`databases`"
    USERS = "`users`"
    ALTERNATING_LOGINS = "`users[].rotation.gracePeriod`"
    ORPHAN = "`deletionPolicy: Orphan`"
    LOOKUP = "`Settings.lookup`"
    EXTENSIONS = "`extensions`"
    TAGS = "`Settings.tagsFrom`"
    LOG_EXPORT = "`Settings.monitoring.logs`"
    QUERY_INSIGHTS = "`Settings.monitoring.queryInsights`"
    MAINTENANCE_WINDOW = "`maintenanceWindow`"

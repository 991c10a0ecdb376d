"""Which changes make the operator restart PostgreSQL or replace its pods. More instances and a larger disk do not."""

from collections.abc import Iterator

from function.backend_api.restarts import Edit, Restart
from function.backends.cloudnative_pg import kinds
from function.backends.cloudnative_pg.decide import parameters
from function.backends.common import operator_pods, operator_restarts, static_parameters
from function.backends.common.operator_restarts import of_pods
from function.frozen import copy_with

# The operator preloads an extension's library while any of its parameters is set.
_PRELOADED = ("auto_explain.", "pg_failover_slots.", "pg_stat_statements.", "pgaudit.")
_OPERATORS_DEFAULTS = {
    "archive_mode": "on",
    "dynamic_shared_memory_type": "posix",
    "logging_collector": "on",
    "max_replication_slots": "32",
    "max_worker_processes": "32",
    "shared_memory_type": "mmap",
    "shared_preload_libraries": "",
    "wal_level": "logical",
    "wal_log_hints": "on",
}


def _is_static(name: str, _: object = None) -> bool:
    return static_parameters.restarts_postgres(name) or name.startswith(_PRELOADED)


CLUSTER = {
    "spec.imageName": of_pods("spec.version"),
    "spec.resources": Restart("spec.size", operator_pods.is_resized),
    "spec.postgresql.parameters": Restart("spec.serverParameters", names=_is_static, unset=_OPERATORS_DEFAULTS),
    "spec.plugins": copy_with(of_pods("spec.backup"), needs=(kinds.BACKUP_STORE_KEY,)),
    "spec.env": of_pods("spec.backup"),
    "spec.affinity.nodeAffinity": of_pods("Settings.cloudNativePG.nodeAffinity"),
    **operator_restarts.overridable(
        (
            *("affinity.additionalPodAffinity", "affinity.additionalPodAntiAffinity", "affinity.enablePodAntiAffinity"),
            *("affinity.nodeSelector", "affinity.tolerations", "affinity.topologyKey", "envFrom"),
            *("ephemeralVolumeSource", "ephemeralVolumesSizeLimit", "imageCatalogRef", "podSecurityContext"),
            *("postgresql.extensions", "postgresql.shared_preload_libraries", "priorityClassName", "probes.readiness"),
            *("probes.startup", "projectedVolumeTemplate", "schedulerName", "seccompProfile", "securityContext"),
            *("tablespaces", "topologySpreadConstraints", "walStorage.storageClass"),
        )
    ),
}


def edits(edit: Edit) -> Iterator[str]:
    yield from operator_restarts.edits(edit, _is_static)
    yield from edit.switches_backups(are_on=None)
    old, new = (spec.backup and spec.backup.generation for spec in (edit.old, edit.new))
    if old != new and edit.server and edit.server.has("spec", "plugins"):
        yield "backup.generation"
    yield from (f"extensions.{name}" for name in edit.added_extensions if parameters.for_extensions([name]))

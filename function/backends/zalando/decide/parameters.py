"""Server parameters that PostgreSQL rejects, or that Patroni replaces with only a line in its log."""

from collections.abc import Iterator

from function.api.problems import Problem
from function.api.spec import DatabaseSpec
from function.backends.common import postgres_parameters

_FIXED = ("cluster_name", "hot_standby", "listen_addresses", "port")
_LEAST = {
    "max_connections": 25,
    "max_locks_per_transaction": 32,
    "max_replication_slots": 4,
    "max_wal_senders": 3,
    "max_worker_processes": 2,
    "wal_keep_size": 16,
}


def problems(spec: DatabaseSpec) -> Iterator[Problem]:
    version = spec.version or ""
    yield from postgres_parameters.problems(spec.server_parameters, version)
    for name, value in sorted(spec.server_parameters.items()):
        field, least = f"spec.serverParameters.{name}", _LEAST.get(name.lower())
        if name.lower() in _FIXED:
            yield Problem(field, "is set by Patroni itself; remove it")
        elif name.lower() == "wal_level" and value.lower() == "minimal":
            yield Problem(field, "must be logical or replica, as Patroni would ignore minimal")
        elif (
            least and (number := postgres_parameters.in_base_unit(name, value, version)) is not None and number < least
        ):
            yield Problem(field, f"must be {least} or more, because Patroni ignores lower values")

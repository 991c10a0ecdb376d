"""Server parameters that the operator or PostgreSQL rejects. One of them would make the webhook block every change."""

import re
from collections.abc import Collection, Iterator, Mapping

from function.api.problems import Problem
from function.api.settings import Size
from function.api.spec import DatabaseSpec
from function.backend_api import issues
from function.backend_api.issues import Issue
from function.backends.common import operators, postgres_parameters

_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]*(\.[A-Za-z_][A-Za-z0-9_]*)?")
_FIXED = re.compile(
    r"(archive|restore|recovery_end|archive_cleanup)_command|archive_mode|allow_system_table_mods|bonjour.*"
    r"|cluster_name|(config|external_pid|hba|ident|promote_trigger)_file|data_directory|data_sync_retry|event_source"
    r"|hot_standby|jit_provider|listen_addresses|log_(destination|directory|file_mode|filename|.*rotation.*)"
    r"|logging_collector|pg_failover_slots\.(primary_dsn|standby_slot_names)|port|primary_(conninfo|slot_name)"
    r"|recovery_(min_apply_delay|target.*)|restart_after_crash|shared_preload_libraries|stats_temp_directory"
    r"|ssl(_.*_file|_ecdh_curve|_passphrase.*|_prefer_server_ciphers)?|synchronized_standby_slots"
    r"|synchronous_standby_names|syslog_.*|temp_tablespaces|unix_socket_.*"
)
_PRELOADED_BY_DEFAULT_VALUE = {
    "pg_stat_statements": ("pg_stat_statements.track", "top"),
    "pgaudit": ("pgaudit.log", "none"),
}
_POSTGRES_UNITS = {"kB": 2**10, "MB": 2**20, "GB": 2**30, "TB": 2**40}
_KUBERNETES_UNITS = {"M": 10**6, "G": 10**9, "T": 10**12, "Mi": 2**20, "Gi": 2**30, "Ti": 2**40}
_DEFAULT_SIZES = {"shared_buffers": "128MB", "min_wal_size": "80MB", "max_wal_size": "1GB"}


def problems(spec: DatabaseSpec) -> Iterator[Problem]:
    refused = dict(_refused_by_webhook(spec))
    yield from (Problem(f"spec.serverParameters.{name}", why) for name, why in refused.items())
    others = {name: value for name, value in spec.server_parameters.items() if name not in refused}
    yield from postgres_parameters.problems(others, spec.version or "")


def _refused_by_webhook(spec: DatabaseSpec) -> Iterator[tuple[str, str]]:
    parameters = spec.server_parameters
    for name in sorted(parameters):
        if not _NAME.fullmatch(name):
            yield name[:80], "is not a name that the operator accepts; use no '-', and at most one '.'"
        elif _FIXED.fullmatch(name.lower()):
            yield name, "is set by the operator itself; remove it"

    sizes = {name: _bytes(parameters.get(name, default), _POSTGRES_UNITS) for name, default in _DEFAULT_SIZES.items()}
    for name in (name for name, size in sizes.items() if not size):
        yield name, "must be a whole number of kB, MB, GB or TB, such as 256MB"
    if sizes["min_wal_size"] >= sizes["max_wal_size"] > 0:
        yield "max_wal_size", "must be more than min_wal_size, which is 80MB unless set"
    if parameters.get("wal_level", "logical") not in ("logical", "replica"):
        yield "wal_level", "must be logical or replica, as the operator always archives the log"
    if operators.instances(spec) > 1 and postgres_parameters.as_boolean(parameters.get("wal_log_hints", "on")) is False:
        yield "wal_log_hints", "must be on with highAvailability or readReplicas"
    has_failover_slots = any(name.startswith("pg_failover_slots.") for name in parameters)
    if has_failover_slots and not postgres_parameters.as_boolean(parameters.get("hot_standby_feedback", "off")):
        yield "hot_standby_feedback", "must be on when any pg_failover_slots parameter is set"


def for_extensions(names: Collection[str]) -> dict[str, str]:
    """The operator preloads these extensions while one of their parameters is set, and drops them when none is."""
    return dict(setting for name, setting in _PRELOADED_BY_DEFAULT_VALUE.items() if name in names)


def fitting(parameters: Mapping[str, str], size: Size | None) -> tuple[dict[str, str], list[Issue]]:
    """Leave out a shared_buffers that the pods' memory cannot hold."""
    fit, memory = dict(parameters), size.memory if size else None
    buffers = fit.get("shared_buffers")
    if buffers and memory and _bytes(buffers, _POSTGRES_UNITS) > _bytes(memory, _KUBERNETES_UNITS):
        del fit["shared_buffers"]
        message = f"is more than the size's {memory} of memory, so it is left out; lower it, or choose a larger size"
        return fit, [issues.held_back("spec.serverParameters.shared_buffers", message)]
    return fit, []


def _bytes(text: str, units: Mapping[str, int]) -> float:
    number = r"[0-9]+" if units is _POSTGRES_UNITS else r"[0-9]+(?:\.[0-9]+)?"
    match = re.fullmatch(rf"({number})([A-Za-z]+)", text)
    return float(match[1]) * units.get(match[2], 0) if match else 0

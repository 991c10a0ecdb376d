"""The clouds need server parameters as numbers without a unit, while the engines' manuals write 64MB or 30s."""

import re
from fractions import Fraction

from function.api.scalars import Engine
from function.backends.common import postgres_parameters

_POSTGRES_NAMES = {
    "B": "log_parameter_max_length log_parameter_max_length_on_error track_activity_query_size",
    "kB": "autovacuum_work_mem gin_pending_list_limit log_temp_files logical_decoding_work_mem maintenance_work_mem "
    "max_stack_depth temp_file_limit vacuum_buffer_usage_limit work_mem",
    "8kB": "backend_flush_after bgwriter_flush_after checkpoint_flush_after effective_cache_size "
    "min_parallel_index_scan_size min_parallel_table_scan_size shared_buffers temp_buffers wal_buffers",
    "MB": "max_slot_wal_keep_size max_wal_size min_wal_size wal_keep_size",
    "ms": "autovacuum_vacuum_cost_delay bgwriter_delay client_connection_check_interval deadlock_timeout "
    "idle_in_transaction_session_timeout idle_session_timeout lock_timeout log_autovacuum_min_duration "
    "log_min_duration_sample log_min_duration_statement max_standby_archive_delay max_standby_streaming_delay "
    "statement_timeout tcp_user_timeout transaction_timeout vacuum_cost_delay wal_receiver_timeout "
    "wal_sender_timeout wal_writer_delay",
    "s": "authentication_timeout autovacuum_naptime checkpoint_timeout checkpoint_warning tcp_keepalives_idle "
    "tcp_keepalives_interval wal_receiver_status_interval",
}
POSTGRES_UNITS = {name: unit for unit, names in _POSTGRES_NAMES.items() for name in names.split()}
"""What a bare number means, as in pg_settings."""

_WITH_UNIT = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,6})?) *([A-Za-z]{1,3})")
_MYSQL_SUFFIXES = {"K": 2**10, "M": 2**20, "G": 2**30, "T": 2**40}


def plain_number(engine: Engine, name: str, value: str) -> str:
    """Return the same amount without its unit. Any other value is returned unchanged, for the cloud to validate."""
    match = _WITH_UNIT.fullmatch(value)
    if match is None:
        return value
    amount, unit = Fraction(match[1]), match[2]
    if engine != "postgres":
        factor = _MYSQL_SUFFIXES.get(unit.upper())
        return str(amount * factor) if factor and match[1].isdigit() else value
    base_unit = POSTGRES_UNITS.get(name.lower())
    base, factors = postgres_parameters.units(base_unit) if base_unit else (1, {})
    if unit not in factors:
        return value
    rounded = round(amount * factors[unit] / base)
    # Zero often means "off", so a small amount must not be rounded to it.
    return str(rounded) if rounded or not amount else value

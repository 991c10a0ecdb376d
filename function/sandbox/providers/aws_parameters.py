"""How RDS validates a parameter in a group. It has hundreds: the common ones are checked, and the rest accepted.

Follows USER_ParamValuesRef.md and the two Reference.ParameterGroups.md of awsdocs/amazon-aurora-user-guide at 287c604.
"""

import re

from function.sandbox.providers.aws_rules import COMBINATION, INVALID
from function.sandbox.providers.cloud import Fields, require

_STATIC = frozenset(
    {
        *("cron.max_running_jobs", "innodb_log_file_size", "lower_case_table_names", "max_locks_per_transaction"),
        *("max_prepared_transactions", "max_wal_senders", "max_worker_processes", "performance_schema"),
        *("rds.logical_replication", "shared_buffers", "shared_preload_libraries"),
    }
)
_NOT_ON_AURORA = re.compile(r"checkpoint_.*|bgwriter_.*|(min|max)_wal_size|innodb_(io_capacity.*|log_file_size)")
_NUMERIC = re.compile(r".*_(mem|size|buffers|timeout|packet|duration_statement)")
_DEFAULTS = {"local_infile": "1", "track_io_timing": "1"}


def check(family: str, parameter: Fields) -> None:
    name, value = parameter.get("name", ""), str(parameter.get("value"))
    lacking = family.startswith("aurora") and _NOT_ON_AURORA.fullmatch(name)
    require(not lacking, f"{INVALID}: Could not find parameter with name: {name}")
    has_unit = _NUMERIC.fullmatch(name) and re.fullmatch(r"[0-9.]+ ?[A-Za-z]+", value)
    require(not has_unit, f"{INVALID}: Invalid parameter value: {value} for: {name} is not an integer")
    static = name in _STATIC or (name == "max_connections" and "postgres" in family)
    deferred = parameter.get("applyMethod") == "pending-reboot"
    require(deferred or not static, f"{COMBINATION}: cannot use immediate apply method for static parameter")


def as_kept(parameter: Fields) -> Fields:
    """RDS ignores the apply method of a value that is the default, and the provider then sends it again and again."""
    unchanged = _DEFAULTS.get(parameter.get("name", "")) == parameter.get("value")
    return parameter | {"applyMethod": "pending-reboot"} if unchanged else parameter

"""The parameters that an engine reads only at startup."""

from function.api.scalars import Engine

_POSTGRES_STATIC = frozenset(
    {
        *("autovacuum_freeze_max_age", "autovacuum_max_workers", "autovacuum_multixact_freeze_max_age"),
        *("autovacuum_worker_slots", "commit_timestamp_buffers", "cron.database_name", "cron.log_run"),
        *("cron.log_statement", "cron.max_running_jobs", "cron.use_background_workers", "huge_page_size"),
        *("huge_pages", "io_max_combine_limit", "io_max_concurrency", "io_method", "max_active_replication_origins"),
        *("max_connections", "max_files_per_process", "max_locks_per_transaction", "max_logical_replication_workers"),
        *("max_notify_queue_pages", "max_pred_locks_per_transaction", "max_prepared_transactions"),
        *("max_replication_slots", "max_wal_senders", "max_worker_processes", "min_dynamic_shared_memory"),
        *("multixact_member_buffers", "multixact_offset_buffers", "notify_buffers", "pg_stat_statements.max"),
        *("rds.logical_replication", "reserved_connections", "serializable_buffers", "shared_buffers"),
        *("shared_preload_libraries", "subtransaction_buffers", "superuser_reserved_connections"),
        *("track_activity_query_size", "track_commit_timestamp", "transaction_buffers", "wal_buffers"),
        "wal_decode_buffer_size",
    }
)
_POSTGRES_STATIC_BEYOND_RDS = frozenset(
    {
        *("archive_mode", "cluster_name", "data_sync_retry", "debug_io_direct"),
        *("dynamic_shared_memory_type", "hot_standby", "ignore_invalid_pages", "jit_provider", "logging_collector"),
        *("old_snapshot_threshold", "shared_memory_type", "trace_connection_negotiation", "wal_level", "wal_log_hints"),
    }
)
_MYSQL_STATIC = frozenset(
    {
        *("back_log", "binlog_format", "enforce_gtid_consistency", "ft_max_word_len", "ft_min_word_len", "gtid-mode"),
        *("innodb_autoinc_lock_mode", "innodb_buffer_pool_instances", "innodb_ft_max_token_size"),
        *("innodb_ft_min_token_size", "innodb_log_file_size", "innodb_purge_threads", "innodb_read_io_threads"),
        *("innodb_rollback_on_timeout", "innodb_write_io_threads", "lower_case_table_names", "max_digest_length"),
        *("performance_schema", "skip_name_resolve", "table_open_cache_instances"),
    }
)


def is_static(engine: Engine, name: str) -> bool:
    """Whether RDS treats the parameter as static, and so does not apply it to a running server."""
    return name in (_POSTGRES_STATIC if engine == "postgres" else _MYSQL_STATIC)


def restarts_postgres(name: str) -> bool:
    return name.lower() in _POSTGRES_STATIC or name.lower() in _POSTGRES_STATIC_BEYOND_RDS

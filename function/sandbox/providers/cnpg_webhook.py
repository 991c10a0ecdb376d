"""CloudNativePG's admission webhook for a Cluster: what it fills in and what it refuses."""

import re
from collections.abc import Iterator

from function.sandbox.kube import Object
from function.sandbox.objects import dig

PLUGIN = "barman-cloud.cloudnative-pg.io"
_DEFAULT_IMAGE = "ghcr.io/cloudnative-pg/postgresql:18.4-system-trixie"
_METHODS = ("initdb", "recovery", "pg_basebackup")
_PARAMETERS = {"archive_timeout": "5min", "max_worker_processes": "32", "wal_level": "logical"}
_FIXED_PARAMETER = re.compile(
    r"allow_system_table_mods|archive_(mode|command|cleanup_command)|bonjour(_name)?|cluster_name|event_source"
    r"|(config|external_pid|hba|ident|promote_trigger)_file|data_(directory|sync_retry)|hot_standby|jit_provider"
    r"|listen_addresses|logging_collector|port|primary_(conninfo|slot_name)|restore_command|restart_after_crash"
    r"|recovery_(target\w*|end_command|min_apply_delay)|shared_preload_libraries|temp_tablespaces|unix_socket_\w+"
    r"|log_(destination|directory|file_mode|filename|rotation_\w+|truncate_on_rotation)|stats_temp_directory"
    r"|ssl|ssl_(\w+_file|ecdh_curve|passphrase_\w+|prefer_server_ciphers)|syslog_\w+"
    r"|synchronous_standby_names|synchronized_standby_slots"
)
_ON = ("on", "true", "t", "yes", "y", "1")
_UNITS = {"": 1, "m": 1e-3} | {
    unit: base**power
    for base, units in ((1000, "k M G T P"), (1024, "Ki Mi Gi Ti Pi"))
    for power, unit in enumerate(units.split(), start=1)
}


def bootstrap(spec: Object) -> tuple[str, Object]:
    """Return the bootstrap method and its settings."""
    given = spec.get("bootstrap") or {}
    return next(((method, given[method]) for method in _METHODS if given.get(method) is not None), ("initdb", {}))


def major(spec: Object) -> int:
    """Return the PostgreSQL major version, or 0 if the image's tag has none."""
    if from_catalog := dig(spec, "imageCatalogRef", "major"):
        return int(from_catalog)
    tag = re.search(r":(\d+)[^/:]*$", spec.get("imageName", "").partition("@")[0])
    return int(tag[1]) if tag else 0


def is_reserved(role: str) -> bool:
    return role in ("postgres", "streaming_replica") or role.startswith(("pg_", "cnpg_"))


def archivers(spec: Object) -> list[Object]:
    return [each for each in spec.get("plugins") or () if each.get("isWALArchiver") and each.get("enabled", True)]


def recovery_source(spec: Object) -> Object | None:
    name = dig(spec, "bootstrap", "recovery", "source")
    return next((each for each in spec.get("externalClusters") or () if each["name"] == name), None)


def defaults(spec: Object) -> Object:
    """Return a merge patch of the defaults that the spec lacks."""
    method, settings = bootstrap(spec)
    database = settings.get("database") or "app"
    application = {"database": database, "owner": database}
    if method == "initdb":
        application |= {"encoding": "UTF8", "localeCollate": "C", "localeCType": "C"}
    wanted: Object = {
        "affinity": {"podAntiAffinityType": "preferred"},
        "bootstrap": {method: application},
        "postgresql": {"parameters": _PARAMETERS},
    }
    if "imageCatalogRef" not in spec:
        wanted["imageName"] = _DEFAULT_IMAGE
    if "backup" in spec:
        wanted["backup"] = {"target": "prefer-standby"}
    return _lacking(spec, wanted)


def problems(name: str, spec: Object, old: Object | None, data_major: int) -> list[str]:
    """Return why a defaulted spec would be refused. `old` is the last one admitted."""
    found = [*_name(name), *_values(spec), *_parameters(spec), *_sources(spec), *_roles(spec)]
    return found or list(_changes(old, spec, data_major or major(old)) if old else ())


def _lacking(present: Object, wanted: Object) -> Object:
    patch = {}
    for key, value in wanted.items():
        if isinstance(value, dict):
            if inner := _lacking(present.get(key) or {}, value):
                patch[key] = inner
        elif not present.get(key):
            patch[key] = value
    return patch


def _quantity(text: object) -> float | None:
    match = re.fullmatch(r"(\d+(?:\.\d+)?)([A-Za-z]*)", str(text))
    return float(match[1]) * _UNITS[match[2]] if match and match[2] in _UNITS else None


def _size(spec: Object, volume: str) -> float | None:
    claimed = dig(spec, volume, "pvcTemplate", "resources", "requests", "storage")
    return _quantity(dig(spec, volume, "size") or claimed)


def _name(name: str) -> Iterator[str]:
    if not re.fullmatch(r"[a-z]([-a-z0-9]*[a-z0-9])?", name):
        yield "metadata.name: cluster name must be a valid DNS label"
    if len(name) > 50:
        yield "metadata.name: the maximum length of a cluster name is 50 characters"


def _values(spec: Object) -> Iterator[str]:
    if not major(spec):
        yield "spec.imageName: invalid version tag"
    if _size(spec, "storage") is None:
        yield "spec.storage.size: the size is missing or is not a quantity"
    for resource, requested in (dig(spec, "resources", "requests") or {}).items():
        limit = _quantity(dig(spec, "resources", "limits", resource))
        if limit and (_quantity(requested) or 0) > limit:
            yield f"spec.resources.requests.{resource}: the request is greater than the limit"


def _parameters(spec: Object) -> Iterator[str]:
    parameters, path = dig(spec, "postgresql", "parameters") or {}, "spec.postgresql.parameters"
    for key in parameters:
        if not re.fullmatch(r"[A-Za-z_][\w$]*(\.[A-Za-z_][\w$]*)?", key):
            yield f"{path}.{key}: must be a valid PostgreSQL configuration parameter name"
        elif _FIXED_PARAMETER.fullmatch(key):
            yield f"{path}.{key}: Can't set fixed configuration parameter"
    if parameters["wal_level"] not in ("logical", "replica"):
        yield f"{path}.wal_level: should be set at `logical` or `replica` when `archive_mode` is `on`"
    if spec.get("instances", 1) > 1 and parameters.get("wal_log_hints", "on").lower() not in _ON:
        yield f"{path}.wal_log_hints: must be set to `on` when `instances` > 1"
    uses_failover_slots = any(key.startswith("pg_failover_slots.") for key in parameters)
    if uses_failover_slots and parameters.get("hot_standby_feedback", "").lower() not in _ON:
        yield f"{path}.hot_standby_feedback: must be enabled to use pg_failover_slots extension"


def _sources(spec: Object) -> Iterator[str]:
    if sum(dig(spec, "bootstrap", method) is not None for method in _METHODS) > 1:
        yield "spec.bootstrap: Only one bootstrap method can be specified at a time"
    if (source := dig(spec, "bootstrap", "recovery", "source")) and not recovery_source(spec):
        yield f"spec.bootstrap.recovery.source: External cluster {source} not found"
    for external in spec.get("externalClusters") or ():
        if not external.keys() & {"connectionParameters", "plugin", "barmanObjectStore"}:
            yield "spec.externalClusters: one of connectionParameters, plugin and barmanObjectStore is required"
    if store := dig(spec, "backup", "barmanObjectStore"):
        if archivers(spec):
            yield "spec.plugins: Cannot enable a WAL archiver plugin when barmanObjectStore is configured"
        if len(store.keys() & {"s3Credentials", "azureCredentials", "googleCredentials"}) != 1:
            yield "spec.backup.barmanObjectStore: one and only one kind of credentials is required"
    if len(archivers(spec)) > 1:
        yield "spec.plugins: Cannot enable more than one WAL archiver plugin"


def _roles(spec: Object) -> Iterator[str]:
    roles = dig(spec, "managed", "roles") or ()
    if len({role["name"] for role in roles}) < len(roles):
        yield "spec.managed.roles: Role name is duplicate of another"
    for role in roles:
        if is_reserved(role["name"]):
            yield f"spec.managed.roles: {role['name']}: This role is reserved for operator use"
        if role.get("disablePassword") and role.get("passwordSecret"):
            yield f"spec.managed.roles: {role['name']}: This role both sets and disables a password"


def _changes(old: Object, spec: Object, data_major: int) -> Iterator[str]:
    for volume in ("storage", "walStorage"):
        if (_size(spec, volume) or 0) < (_size(old, volume) or 0):
            yield f"spec.{volume}: can't shrink or remove existing storage"
    for key, default in (("postgresUID", 26), ("postgresGID", 26), ("serviceAccountName", "")):
        if spec.get(key, default) != old.get(key, default):
            yield f"spec.{key}: the field is immutable"
    if major(spec) < data_major:
        yield f"spec.imageName: can't downgrade from major {data_major} to {major(spec)}"
    elif data_major < major(spec) < 16:
        yield "spec.imageName: a major upgrade needs a target of 16 or later"

"""Checks a spec, with its defaults, against the back end's rules and the platform's limits."""

import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from itertools import chain, islice

from function.api.problems import Problem, suggestion
from function.api.spec import DatabaseSpec
from function.backend_api.rules import EngineRules, NameRule, major_version
from function.core.formats import CA_KEY
from function.core.platform import Platform
from function.core.spec import defaults, extension_checks, features, secret_shapes

# Tuning that can harm only the team's own database. Other parameters can run programs, turn TLS off or log passwords.
HARMLESS_PARAMETERS = (
    "autovacuum*",
    "character_set_server",
    "checkpoint_*",
    "collation_server",
    "deadlock_timeout",
    "default_statistics_target",
    "effective_*",
    "idle_*_timeout",
    "innodb_buffer_pool_size",
    "innodb_lock_wait_timeout",
    "interactive_timeout",
    "jit",
    "lock_timeout",
    "log_connections",
    "log_disconnections",
    "log_lock_waits",
    "log_min_duration_statement",
    "long_query_time",
    "maintenance_work_mem",
    "max_allowed_packet",
    "max_connections",
    "max_locks_per_transaction",
    "max_parallel_*",
    "max_wal_size",
    "min_wal_size",
    "random_page_cost",
    "shared_buffers",
    "slow_query_log",
    "sql_mode",
    "statement_timeout",
    "time_zone",
    "timezone",
    "wait_timeout",
    "work_mem",
)


def spec_problems(spec: DatabaseSpec, platform: Platform, default_parameters: Mapping[str, str]) -> list[Problem]:
    backend = platform.backend
    rules = backend.spec.engines.get(spec.engine)
    if rules is None:
        offered = " or ".join(backend.spec.engines)
        return [Problem("spec.engine", f"{spec.engine} is not offered on {backend.name}; use {offered}")]
    return [
        *_version(spec, rules, platform),
        *_capacity(spec, rules, platform),
        *_names(spec, rules, platform),
        *_parameters(spec, platform, default_parameters),
        *extension_checks.problems(spec, platform.settings.limits),
        *_secret(spec, platform),
        *backend.spec.problems(spec, platform.section),
    ]


def _version(spec: DatabaseSpec, rules: EngineRules, platform: Platform) -> Iterator[Problem]:
    if spec.version is None:
        return
    offered = platform.settings.limits.versions.get(spec.engine) or rules.versions
    major = major_version(spec.engine, spec.version)
    if major not in offered:
        choices = ", ".join(f'"{version}"' for version in offered)
        yield Problem("spec.version", f'"{spec.version}" is not offered for {spec.engine}; use one of: {choices}')
    elif major != spec.version and not rules.takes_minor_version:
        yield Problem("spec.version", f'{platform.backend.name} chooses the minor version itself; use "{major}"')


def _capacity(spec: DatabaseSpec, rules: EngineRules, platform: Platform) -> Iterator[Problem]:
    sizes, limits = platform.settings.sizes, platform.settings.limits
    if spec.size and spec.size not in sizes:
        yield Problem("spec.size", f"{spec.size!r} is not one of the platform's sizes; {suggestion(spec.size, sizes)}")
    elif spec.size and sizes[spec.size].instance_class and not sizes[spec.size].class_for(spec.engine):
        yield Problem("spec.size", f"{spec.size!r} has no instance class for {spec.engine}; choose another size")
    least, most = rules.storage_gb[0], min(rules.storage_gb[1], limits.max_storage_gb or rules.storage_gb[1])
    if spec.storage_gb and not least <= spec.storage_gb <= most:
        yield Problem("spec.storageGB", f"{spec.storage_gb} is out of range; use {least} to {most}")
    if spec.read_replicas > limits.max_read_replicas:
        yield Problem("spec.readReplicas", f"{spec.read_replicas} is too many; use up to {limits.max_read_replicas}")


def _names(spec: DatabaseSpec, rules: EngineRules, platform: Platform) -> Iterator[Problem]:
    admin = spec.credentials.username
    if admin and spec.credentials.secret_ref and (problem := rules.username.problem(admin)):
        yield Problem("spec.credentials.secretRef", f"the username {problem}")
    elif admin:
        yield from _name("spec.credentials.username", admin, rules.username)
    if spec.database and not spec.adopt:
        yield from _name("spec.database", spec.database, rules.database)
    for index, database in enumerate(spec.databases):
        yield from _name(f"spec.databases[{index}].name", database.name, rules.database)
        if database.name == spec.database:
            yield Problem(f"spec.databases[{index}].name", f"{database.name!r} is the first database; remove the entry")

    databases = {spec.database, *(database.name for database in spec.databases if not database.drop)}
    dropped = {database.name for database in spec.databases if database.drop}
    taken = {admin}
    for index, user in enumerate(spec.users):
        field = f"spec.users[{index}]"
        logins = features.logins_of(user.name, platform.backend)
        problems = (_name(f"{field}.name", login, rules.further_username or rules.username) for login in logins)
        yield from islice(chain.from_iterable(problems), 1)
        if clash := taken.intersection(logins):
            yield Problem(
                f"{field}.name",
                f"the login {clash.pop()!r} is already used by the administrator or another user; choose another name",
            )
        taken.update(logins)
        # An adopted or restored server has databases that the spec does not list.
        unlisted = defaults.inherits(spec, platform) and spec.database is None and user.database not in dropped
        if not unlisted and (user.database is None or user.database not in databases):
            yield Problem(
                f"{field}.database", "must be spec.database or an entry of spec.databases that is not dropped"
            )


def _name(field: str, name: str, rule: NameRule) -> Iterator[Problem]:
    if problem := rule.problem(name):
        yield Problem(field, f"{name!r} {problem}")


def _parameters(spec: DatabaseSpec, platform: Platform, platforms: Mapping[str, str]) -> Iterator[Problem]:
    allowed = platform.settings.limits.server_parameters
    for name, value in sorted(spec.server_parameters.items()):
        field = f"spec.serverParameters.{name[:80]}"
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_.-]{0,79}", name):
            yield Problem(field, "is not a valid parameter name; use letters, digits, '_' and '.'")
        elif platforms.get(name) != value and not any(
            fnmatchcase(name, each) for each in (HARMLESS_PARAMETERS if allowed is None else allowed)
        ):
            yield Problem(
                field,
                "is not allowed; check its spelling, or ask the platform team to add it to "
                "Settings.limits.serverParameters",
            )
        if re.search(r"[\x00-\x1f\x7f]|\$\{", value):
            yield Problem(field, "must not contain a control character or '${', which a provider would evaluate")


def _secret(spec: DatabaseSpec, platform: Platform) -> Iterator[Problem]:
    available = features.extra_keys(spec, platform.backend) | ({CA_KEY} if platform.settings.ca_bundle else set())
    yield from secret_shapes.shape_problems(spec, available)
    yield from secret_shapes.annotation_problems(spec, platform.settings.limits.secret_annotations)

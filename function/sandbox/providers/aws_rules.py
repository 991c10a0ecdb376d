"""What RDS accepts: names, logins, tags, windows, engines and versions.

Follows the RDS model of botocore 1.43, and the versions that cfn-lint 1.64 lists.
"""

import re
from collections.abc import Mapping
from itertools import zip_longest
from typing import Any, NamedTuple

from function.sandbox.providers.cloud import Record, require
from function.sandbox.providers.fields import version_numbers
from function.sandbox.providers.resource import ProviderError
from function.sandbox.sql import Engine

ACCOUNT = "123456789012"
INVALID = "InvalidParameterValue"
COMBINATION = "InvalidParameterCombination"
RESERVED_WORDS = frozenset(
    {"all", "check", "database", "default", "grant", "group", "order", "select", "table", "union", "user", "where"}
)
RESERVED_FOR_POSTGRES_DATABASES = frozenset({"admin", "catalog", "flag", "identity"})


class RdsEngine(NamedTuple):
    server: Engine
    port: int
    versions: dict[str, str]
    """Each major version and the minor one that it starts at. The last is the default."""


_POSTGRES = {"12": "12.22", "13": "13.20", "14": "14.17", "15": "15.12", "16": "16.8", "18": "18.1", "17": "17.4"}
ENGINES = {
    "postgres": RdsEngine("postgres", 5432, _POSTGRES),
    "mysql": RdsEngine("mysql", 3306, {"5.7": "5.7.44", "8.0": "8.0.41", "9.7": "9.7.4", "8.4": "8.4.5"}),
    "mariadb": RdsEngine(
        "mariadb",
        3306,
        {
            "10.5": "10.5.28",
            "10.6": "10.6.21",
            "10.11": "10.11.11",
            "11.8": "11.8.3",
            "12.3": "12.3.2",
            "11.4": "11.4.5",
        },
    ),
    "aurora-postgresql": RdsEngine("postgres", 5432, _POSTGRES | {"18": "18.3"}),
    "aurora-mysql": RdsEngine(
        "mysql",
        3306,
        {"5.7": "5.7.mysql_aurora.2.12.4", "8.4": "8.4.mysql_aurora.8.4.7", "8.0": "8.0.mysql_aurora.3.08.2"},
    ),
}


def arn(region: str | None, resource_type: str, name: str) -> str:
    return f"arn:aws:rds:{region}:{ACCOUNT}:{resource_type}:{name}"


def resource_id(record: Record) -> str:
    """Return the ID that RDS gives an instance or a cluster. Unlike a name, it is never reused."""
    prefix = "cluster" if record.kind in ("Cluster", "DBCluster") else "db"
    return f"{prefix}-{record.serial:026X}"


def name_in(identifier: str) -> str:
    """Return the name that an identifier or an ARN stands for."""
    return identifier.rpartition(":")[2].lower()


def major(engine: str, version: str) -> str:
    return ".".join(version.split(".")[: 1 if ENGINES[engine].server == "postgres" else 2])


def family(engine: str, version: str) -> str:
    return engine + major(engine, version)


def full_version(engine: str, version: str | None) -> str:
    """Return the version that a request for this one gets."""
    versions = ENGINES[engine].versions
    if not version:
        return list(versions.values())[-1]
    if major(engine, version) not in versions:
        raise ProviderError(f"{COMBINATION}: Cannot find version {version} for {engine}")
    return versions.get(version, version)


def is_newer(version: str, than: str) -> bool:
    return version_numbers(version) > version_numbers(than)


def ranks_higher(version: str, than: str) -> bool:
    """Compare as the provider does: a number beats a missing part and any text, such as `46-rds`."""
    for ours, theirs in zip_longest(version.split("."), than.split("."), fillvalue=""):
        if not ours or not theirs:
            return bool(ours)
        if ours.isdecimal() != theirs.isdecimal():
            return ours.isdecimal()
        if ours.isdecimal() and int(ours) != int(theirs):
            return int(ours) > int(theirs)
    return False


def check_upgrade(engine: str, running: str, target: str) -> None:
    old, new = major(engine, running), major(engine, target)
    skips = engine.endswith("mysql") and any(
        is_newer(new, each) and is_newer(each, old) for each in ENGINES[engine].versions
    )
    possible = not skips and not is_newer(running, target)
    require(possible, f"{COMBINATION}: Cannot upgrade {engine} from {running} to {target}")


def next_minor(version: str) -> str:
    if aurora := re.fullmatch(r"(8\.0\.mysql_aurora\.3)\.(\d+)\.\d+", version):
        return f"{aurora[1]}.{int(aurora[2]) + 1:02}.0"
    head, _, last = version.rpartition(".")
    return f"{head}.{int(last) + 1}"


def check_identifier(what: str, name: str, longest: int = 63) -> None:
    legal = re.fullmatch(r"[A-Za-z](-?[A-Za-z0-9])*", name) and len(name) <= longest
    require(legal, f"{INVALID}: {what} must be a letter, then letters, digits and single hyphens, {longest} at most")


def check_class(name: str) -> None:
    require(
        re.fullmatch(r"db\.([a-z][a-z0-9-]*\.\w+|serverless)", name), f"{INVALID}: Invalid DB Instance class: {name}"
    )


def check_username(engine: str, username: str) -> None:
    require(re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,15}", username), f"{INVALID}: Invalid master user name")
    name = username.lower()
    reserved = name in RESERVED_WORDS or name == "rdsadmin"
    if ENGINES[engine].server == "postgres":
        reserved = reserved or name in ("admin", "public") or name.startswith("pg_")
    require(not reserved, f"{INVALID}: MasterUsername {username} is a reserved word of the engine")


def check_database_name(engine: str, name: str) -> None:
    postgres = ENGINES[engine].server == "postgres"
    legal = re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name) and len(name) <= (63 if postgres else 64)
    require(legal, f"{INVALID}: DBName must begin with a letter and hold only letters, digits and underscores")
    taken = (
        ("template0", "template1", *RESERVED_FOR_POSTGRES_DATABASES)
        if postgres
        else ("mysql", "sys", "information_schema", "performance_schema")
    )
    reserved = name.lower() in RESERVED_WORDS or name.lower() in ("rdsadmin", *taken)
    require(not reserved, f"{INVALID}: DBName {name} is a reserved word of the engine")


def check_tags(tags: dict[str, str]) -> None:
    for key, value in tags.items():
        legal = re.fullmatch(r"(?!aws:|rds:)[\w .:/=+@-]{1,128}", key) and re.fullmatch(r"[\w .:/=+@-]{0,256}", value)
        require(legal, f"{INVALID}: the tag {key} may hold only letters, digits, white space and _.:/=+-@")


def overlap(window: str, other: str) -> bool:
    """Whether two windows, daily or weekly, share a time of day."""
    return not _minutes(window).isdisjoint(_minutes(other))


def _minutes(window: str) -> set[int]:
    times = [int(hour) * 60 + int(minute) for hour, minute in re.findall(r"(\d\d):(\d\d)", window)]
    return {(times[0] + passed) % 1440 for passed in range((times[-1] - times[0]) % 1440)} if times else set()


def check_password(engine: str, password: str) -> None:
    longest = 128 if engine == "postgres" else 41
    require(8 <= len(password) <= longest, f"{INVALID}: MasterUserPassword must have 8 to {longest} characters")
    legal = all("!" <= character <= "~" and character not in '/"@' for character in password)
    require(legal, f"{INVALID}: MasterUserPassword may hold only printable ASCII besides '/', '@', '\"' and ' '")


def check_monitoring(fields: Mapping[str, Any]) -> None:
    """Follows EnableCloudwatchLogsExports in the API's model, and the guides' classes for Performance Insights."""
    engine = fields["engine"]
    offered = {"postgresql", "upgrade"} if "postgres" in engine else {"audit", "error", "general", "slowquery"}
    offered = offered - {"upgrade"} | {"instance"} if engine.startswith("aurora") else offered
    for name in fields.get("enabledCloudwatchLogsExports") or ():
        require(name in offered | {"iam-db-auth-error"}, f"{COMBINATION}: {engine} has no log of the type {name}")
    family, _, size = str(fields.get("instanceClass")).removeprefix("db.").partition(".")
    is_too_small = (
        family in ("t2", "t3") if engine == "aurora-mysql" else family[0] == "t" and size in ("micro", "small")
    )
    lacking = fields.get("performanceInsightsEnabled") and "postgres" not in engine and is_too_small
    require(not lacking, f"{COMBINATION}: Performance Insights not supported for this configuration")

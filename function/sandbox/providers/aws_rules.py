"""What RDS accepts: names, logins, engines and versions."""

import re
from typing import NamedTuple

from function.sandbox.providers.cloud import require
from function.sandbox.providers.fields import version_numbers
from function.sandbox.providers.resource import ProviderError
from function.sandbox.sql import Engine

ACCOUNT = "123456789012"
INVALID = "InvalidParameterValue"
COMBINATION = "InvalidParameterCombination"
RESERVED_WORDS = frozenset({"user", "select", "table", "database", "grant", "order", "group", "default"})


class RdsEngine(NamedTuple):
    server: Engine
    port: int
    versions: dict[str, str]
    """Each major version and the minor one that it starts at. The last is the default."""


_POSTGRES = {"12": "12.22", "13": "13.20", "14": "14.17", "15": "15.12", "16": "16.8", "18": "18.1", "17": "17.4"}
ENGINES = {
    "postgres": RdsEngine("postgres", 5432, _POSTGRES),
    "mysql": RdsEngine("mysql", 3306, {"5.7": "5.7.44", "8.0": "8.0.41", "8.4": "8.4.5"}),
    "mariadb": RdsEngine(
        "mariadb", 3306, {"10.5": "10.5.28", "10.6": "10.6.21", "10.11": "10.11.11", "11.8": "11.8.3", "11.4": "11.4.5"}
    ),
    "aurora-postgresql": RdsEngine("postgres", 5432, _POSTGRES),
    "aurora-mysql": RdsEngine(
        "mysql",
        3306,
        {"5.7": "5.7.mysql_aurora.2.12.4", "8.4": "8.4.mysql_aurora.8.4.7", "8.0": "8.0.mysql_aurora.3.08.2"},
    ),
}


def arn(region: str | None, resource_type: str, name: str) -> str:
    return f"arn:aws:rds:{region}:{ACCOUNT}:{resource_type}:{name}"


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


def next_minor(version: str) -> str:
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
    taken = ("template0", "template1") if postgres else ("mysql", "sys", "information_schema", "performance_schema")
    reserved = name.lower() in RESERVED_WORDS or name.lower() in ("rdsadmin", *taken)
    require(not reserved, f"{INVALID}: DBName {name} is a reserved word of the engine")


def check_password(engine: str, password: str) -> None:
    longest = {"postgres": 128, "aurora-postgresql": 99}.get(engine, 41)
    require(8 <= len(password) <= longest, f"{INVALID}: MasterUserPassword must have 8 to {longest} characters")
    legal = all("!" <= character <= "~" and character not in '/"@' for character in password)
    require(legal, f"{INVALID}: MasterUserPassword may hold only printable ASCII besides '/', '@', '\"' and ' '")

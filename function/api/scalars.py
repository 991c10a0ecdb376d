"""Scalar types and their accepted forms. The model and the generated schema share each pattern."""

import re
from datetime import UTC, datetime
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema

Engine = Literal["postgres", "mysql", "mariadb"]

ENGINE_SPELLINGS: dict[str, Engine] = {
    "postgres": "postgres",
    "Postgres": "postgres",
    "postgresql": "postgres",
    "Postgresql": "postgres",
    "PostgreSQL": "postgres",
    "mysql": "mysql",
    "MySQL": "mysql",
    "mariadb": "mariadb",
    "MariaDB": "mariadb",
}

_VERSION = r"^[1-9][0-9]?(\.[0-9]{1,3}){0,2}$"
_DURATION = r"^([0-9]{1,5}[dhms]){1,4}$"
_TIME = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}(\.[0-9]{1,6})?(Z|[+-][0-9]{2}:[0-9]{2})$"
_CRON = r"^[0-9*/,-]+( +[0-9*/,-]+){4}$"
_CRON_RANGES = (("minute", 0, 59), ("hour", 0, 23), ("day", 1, 31), ("month", 1, 12), ("weekday", 0, 6))
_CACHED_VERSIONS = 256
_UNIT_SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1}


def seconds(duration: str) -> int:
    return sum(int(count) * _UNIT_SECONDS[unit] for count, unit in re.findall(r"([0-9]+)([dhms])", duration))


def as_time(moment: int) -> str:
    """Format seconds since 1970 as a Kubernetes timestamp."""
    return f"{datetime.fromtimestamp(moment, UTC):%Y-%m-%dT%H:%M:%SZ}"


def each_once(names: list[str]) -> list[str]:
    for name in names:
        if names.count(name) > 1:
            raise ValueError(f"{name!r} is listed twice; remove one")
    return names


def version_parts(version: str) -> tuple[int, ...]:
    """Parse the numbers that a version starts with. A provider may report any text as a version."""
    numbers = re.match(r"([0-9]{1,9}(\.|$))*", version)
    return tuple(map(int, re.findall(r"[0-9]+", numbers[0] if numbers else "")))


@lru_cache(maxsize=_CACHED_VERSIONS)
def is_lower(version: str, than: str) -> bool:
    """Compare only the parts that both have, so "16" is not lower than "16.4"."""
    left, right = version_parts(version), version_parts(than)
    shared = min(len(left), len(right))
    return left[:shared] < right[:shared]


def _engine(value: Any) -> Any:
    return ENGINE_SPELLINGS.get(value, value) if isinstance(value, str) else value


def _whole_number_as_text(value: Any) -> Any:
    if isinstance(value, float):
        raise ValueError(f"the unquoted number {value} is ambiguous ({value} or {value}0?); put it in quotes")
    return str(value) if type(value) is int else value


def _matching(pattern: str, expected: str) -> AfterValidator:
    compiled = re.compile(pattern)

    def check(value: str) -> str:
        if not compiled.fullmatch(value):
            raise ValueError(f"{value!r} is not {expected}")
        return value

    return AfterValidator(check)


def text_like(pattern: str, max_length: int, expected: str) -> tuple[Any, ...]:
    """Annotations for a string with a pattern, whose error says in words what is expected."""
    return Field(max_length=max_length, json_schema_extra={"pattern": pattern}), _matching(pattern, expected)


def _utc(value: str) -> str:
    try:
        return datetime.fromisoformat(value).astimezone(UTC).isoformat().replace("+00:00", "Z")
    except (ValueError, OverflowError):
        raise ValueError(f"{value!r} is not a real date and time") from None


def _cron(value: str) -> str:
    fields = value.split()
    for field, (name, lowest, highest) in zip(fields, _CRON_RANGES, strict=True):
        for item in field.split(","):
            match = re.fullmatch(r"(?:\*|([0-9]+)(?:-([0-9]+))?)(?:/0*[1-9][0-9]*)?", item)
            bounds = [int(number) for number in match.groups() if number] if match else []
            if not match or bounds != sorted(bounds) or not all(lowest <= number <= highest for number in bounds):
                raise ValueError(f"the {name} {item!r} must be *, a number from {lowest} to {highest}, or a range")
    return " ".join(fields)


def _int_or_string(**constraints: Any) -> WithJsonSchema:
    return WithJsonSchema({"x-kubernetes-int-or-string": True, **constraints})


EngineName = Annotated[
    Engine, BeforeValidator(_engine), WithJsonSchema({"type": "string", "enum": list(ENGINE_SPELLINGS)})
]
Version = Annotated[
    str,
    Field(max_length=10),
    _matching(_VERSION, 'a version such as "16" or "8.0"'),
    BeforeValidator(_whole_number_as_text),
    _int_or_string(pattern=_VERSION, maxLength=10, minimum=1, maximum=99),
]
Text = Annotated[str, Field(max_length=1024), BeforeValidator(_whole_number_as_text), _int_or_string(maxLength=1024)]
Duration = Annotated[str, *text_like(_DURATION, 24, "a duration such as 720h, 30d or 1h30m")]
Time = Annotated[str, *text_like(_TIME, 32, "a time with its zone, such as 2026-01-31T12:00:00Z"), AfterValidator(_utc)]
Cron = Annotated[str, *text_like(_CRON, 100, 'a five-field cron schedule such as "30 0 * * *"'), AfterValidator(_cron)]
ObjectName = Annotated[
    str,
    *text_like(
        r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$",
        253,
        "a Kubernetes name: lower-case letters, digits, '-' and '.', starting and ending with a letter or digit",
    ),
]
Label = Annotated[
    str,
    *text_like(
        r"^[a-z0-9]([-a-z0-9]*[a-z0-9])?$",
        63,
        "made of lower-case letters, digits and '-', starting and ending with a letter or digit",
    ),
]
SecretKey = Annotated[str, *text_like(r"^[-._a-zA-Z0-9]+$", 253, "a Secret key: letters, digits, '-', '_' and '.'")]
SqlName = Annotated[
    str,
    *text_like(r"^[A-Za-z_][A-Za-z0-9_-]*$", 63, "an SQL name: a letter or '_', then letters, digits, '_' and '-'"),
]
CloudId = Annotated[
    str, *text_like(r"^[A-Za-z0-9][A-Za-z0-9:._-]*$", 255, "a plain name: letters, digits, '-', '_', '.' and ':'")
]
SslMode = Literal["disable", "allow", "prefer", "require", "verify-ca", "verify-full"]

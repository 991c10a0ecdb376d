"""The names and values that PostgreSQL accepts in its configuration file.

The operators write that file without checking it. A running server ignores a bad line, but then fails to restart.
postgres_parameters.json has each version's changes to pg_settings; tests/backends/postgres_parameters.py writes it.
"""

import functools
import json
import re
from collections.abc import Iterator, Mapping
from importlib import resources
from typing import Any

from function.api.problems import Problem
from function.api.suggestions import closest

_MEMORY = {"B": 1, "kB": 2**10, "MB": 2**20, "GB": 2**30, "TB": 2**40}
_TIME = {"us": 1, "ms": 10**3, "s": 10**6, "min": 60 * 10**6, "h": 3600 * 10**6, "d": 86400 * 10**6}
_NUMBER = re.compile(r" *([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]{1,2})?) *([A-Za-z]*) *")
_TRUE, _FALSE = ("on", "true", "yes", "1"), ("off", "false", "no", "0")
_LONGEST_NUMBER = 40


def problems(parameters: Mapping[str, str], version: str) -> Iterator[Problem]:
    """Check names and values. Extension parameters (with a dot), text values and unknown versions are not checked."""
    known = _definitions(version) if parameters else {}
    for name, value in sorted(parameters.items()) if known else ():
        if name.lower() in known:
            if expected := _expected(known[name.lower()], value):
                yield Problem(f"spec.serverParameters.{name}", f"must be {expected}")
        elif "." not in name:
            fix = f"did you mean {meant}?" if (meant := closest(name, known)) else "correct the name, or remove it"
            yield Problem(f"spec.serverParameters.{name[:80]}", f"is not a parameter of PostgreSQL {version}; {fix}")


def as_boolean(value: str) -> bool | None:
    return True if value.lower() in _TRUE else False if value.lower() in _FALSE else None


def in_base_unit(name: str, value: str, version: str) -> float | None:
    """Return a number as pg_settings shows it, such as 65536 for a work_mem of 64MB. None if it is no such number."""
    kind, *details = _definitions(version).get(name.lower(), ("string",))
    return _number(value, kind, details[2]) if kind in ("integer", "real") else None


@functools.lru_cache(maxsize=8)
def _definitions(version: str) -> dict[str, list[Any]]:
    changes = json.loads(resources.files(__package__).joinpath("postgres_parameters.json").read_bytes())
    known: dict[str, list[Any] | None] = {}
    for major, changed in changes.items():
        known |= changed
        if major == version:
            return {name: definition for name, definition in known.items() if definition}
    return {}


def _expected(definition: list[Any], value: str) -> str:
    """Describe the allowed values, or return an empty string if this value is allowed."""
    kind, *details = definition
    if kind in ("integer", "real"):
        least, most, unit = details
        number = _number(value, kind, unit)
        if number is not None and least <= number <= most:
            return ""
        or_amount = f" in units of {unit}, or an amount that ends in one of {', '.join(units(unit)[1])}" if unit else ""
        return f"a number from {least:.10g} to {most:.10g}{or_amount}"
    choices = ["on", "off"] if kind == "bool" else details
    is_switch = "on" in choices and as_boolean(value) is not None
    if kind == "string" or is_switch or value.lower() in map(str.lower, choices):
        return ""
    return f"one of {', '.join(filter(None, choices))}"


def _number(value: str, kind: str, unit: str | None) -> float | None:
    match = _NUMBER.fullmatch(value) if len(value) <= _LONGEST_NUMBER else None
    if match is None:
        return None
    digits, written = match.groups()
    number = float(digits)
    if kind == "integer" and (octal := re.match(r"[-+]?0[0-9]+", digits)):
        # As in C, a leading zero means octal.
        if not re.fullmatch(r"[-+]?[0-7]+", digits):
            return None
        number = int(octal[0], 8)
    if written:
        base, factors = units(unit) if unit else (1, {})
        if written not in factors:
            return None
        number *= factors[written] / base
    return round(number) if kind == "integer" else number


def units(unit: str) -> tuple[int, Mapping[str, int]]:
    """Return the size of a base unit, such as 8kB, and of each unit of its kind."""
    name = unit.lstrip("0123456789")
    factors = _MEMORY if name in _MEMORY else _TIME
    return int(unit.removesuffix(name) or 1) * factors[name], factors

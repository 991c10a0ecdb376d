"""What a back end accepts as names, versions and passwords, declared as data."""

import re
from dataclasses import dataclass

from function.api.scalars import Engine

DEFAULT_PORTS: dict[Engine, int] = {"postgres": 5432, "mysql": 3306, "mariadb": 3306}

_NOT_UTF_8 = r"[\ud800-\udfff]"
_CHARACTER_CLASSES = (r"[a-z]", r"[A-Z]", r"[0-9]", r"[^a-zA-Z0-9]")


@dataclass(frozen=True, slots=True)
class NameRule:
    pattern: str
    expected: str
    """The pattern in words."""
    reserved: frozenset[str] = frozenset()
    reserved_prefixes: tuple[str, ...] = ()

    def problem(self, name: str) -> str | None:
        """Say what is wrong without repeating the name, which may come from a Secret."""
        if not re.fullmatch(self.pattern, name):
            return f"must be {self.expected}"
        if name.lower() in self.reserved or name.lower().startswith(self.reserved_prefixes):
            return "is reserved; choose another name"
        return None


@dataclass(frozen=True, slots=True)
class PasswordRule:
    shortest: int = 1
    longest: int = 256
    forbidden: tuple[str, ...] = ()
    """Characters or strings."""
    ascii_only: bool = False
    character_classes: int = 1
    """How many of lower case, upper case, digits and symbols it needs."""
    trimmed: bool = False
    """The provider strips white space from both ends."""
    refused_shapes: tuple[tuple[str, str], ...] = ()
    """More (pattern, error message) pairs."""

    def problem(self, password: str) -> str | None:
        """Say what is wrong without giving any of the password away."""
        if problem := text_problem(password):
            return problem
        if not self.shortest <= len(password) <= self.longest:
            return f"must be {self.shortest} to {self.longest} characters long"
        if self.ascii_only and not password.isascii():
            return "must be ASCII only"
        if any(text in password for text in self.forbidden):
            return f"must not contain any of {', '.join(map(repr, self.forbidden))}"
        if self.trimmed and password != password.strip():
            return "must not start or end with white space, which the provider would strip"
        if sum(bool(re.search(pattern, password)) for pattern in _CHARACTER_CLASSES) < self.character_classes:
            return f"needs at least {self.character_classes} of: lower case, upper case, digits, symbols"
        return next((complaint for pattern, complaint in self.refused_shapes if re.search(pattern, password)), None)


@dataclass(frozen=True, slots=True)
class EngineRules:
    versions: tuple[str, ...]
    """The major versions on offer, unless Settings list others."""
    default_version: str
    username: NameRule
    database: NameRule
    password: PasswordRule
    further_username: NameRule | None = None
    """For spec.users, where the rule differs from the administrator's."""
    takes_minor_version: bool = False
    storage_gb: tuple[int, int] = (1, 65536)


def major_version(engine: Engine, version: str) -> str:
    return ".".join(version.split(".")[: 1 if engine == "postgres" else 2])


def as_text(value: str) -> str:
    """Return the value if it is UTF-8 text, otherwise "". A Secret can hold any bytes."""
    return value if value.isascii() or not re.search(_NOT_UTF_8, value) else ""


def text_problem(value: str) -> str | None:
    """Say why a value from a Secret cannot be a username or password anywhere."""
    if value.endswith(("\n", "\r")):
        return "ends with a newline, which `echo | base64` and editors add; use `echo -n` or stringData"
    if value.startswith("\ufeff"):
        return "starts with a byte order mark, which some editors add; save it as UTF-8 without one"
    if re.search(_NOT_UTF_8, value):
        return "is not UTF-8 text; check that it was base64-encoded exactly once"
    if re.search(r"[\x00-\x1f\x7f]", value):
        return "contains a control character, such as a tab or a newline; remove it"
    return None

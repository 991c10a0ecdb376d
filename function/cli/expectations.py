"""An `expect` event: what a script says must hold, and how the simulation differs from it."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple, Self

from pydantic import Field, field_validator, model_validator

from function.api import problems
from function.api.base import Model
from function.cli import masking
from function.core.publish import paths
from function.sandbox.conditions import Condition, conditions_of
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import describe
from function.sandbox.simulation import Simulation

_LONGEST_VALUE = 200


class _Condition(Model):
    status: Literal["True", "False", "Unknown"] | None = None
    reason: str | None = None
    message: str | None = None
    """A substring of the message."""

    @model_validator(mode="before")
    @classmethod
    def _spelled_out(cls, given: Any) -> Any:
        """Take a bare status, and one that YAML has read as a boolean."""
        fields = given if isinstance(given, dict) else {"status": given}
        return {**fields, "status": str(fields["status"])} if isinstance(fields.get("status"), bool) else fields

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.status or self.reason or self.message):
            raise ValueError("give a status, a reason or a part of the message")
        return self


class Expectation(Model):
    exists: bool = True
    conditions: dict[str, _Condition] = Field(default_factory=dict)
    secret: Any = None
    """Whether there is one, or what is expected of each key: its value, or whether it has one."""
    login_works: bool | None = None
    xr: dict[str, Any] = Field(default_factory=dict)
    resources: dict[str, Any] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        empty = [name for name in self.model_fields_set if getattr(self, name) in (None, {})]
        if empty:
            raise ValueError(f"{Expectation.model_fields[min(empty)].alias} is empty; fill it in or remove it")
        if not self.model_fields_set:
            names = ", ".join(str(field.alias) for field in Expectation.model_fields.values())
            raise ValueError(f"give at least one of {names}")
        if not self.exists and self.model_fields_set != {"exists"}:
            raise ValueError("exists: false cannot be combined with other checks")
        return self

    @field_validator("secret")
    @classmethod
    def _keys(cls, secret: Any) -> Any:
        values = secret.values() if isinstance(secret, dict) else ()
        if not isinstance(secret, bool | dict) or not all(isinstance(value, str | int) for value in values):
            raise ValueError("must be true, false, or a mapping of each key to true, false or its value as text")
        return secret

    @field_validator("xr")
    @classmethod
    def _field_paths(cls, fields: dict[str, Any]) -> dict[str, Any]:
        for path in fields:
            paths.parse(path)
        return fields

    @field_validator("resources")
    @classmethod
    def _resources(cls, resources: dict[str, Any]) -> dict[str, Any]:
        for key, fields in resources.items():
            if not isinstance(fields, bool | dict):
                raise ValueError(f"{key} must be true, false, or a mapping of field paths to values")
            for path in fields if isinstance(fields, dict) else ():
                paths.parse(path)
        return resources


class Verdict(NamedTuple):
    """How one `expect` event came out."""

    place: str
    """The file and line."""
    after_pass: int
    failures: list[str]


def failures(world: Simulation, of: Ref, expected: Expectation) -> list[str]:
    """Describe each difference from the expectation, without showing any password."""
    exists = world.cluster.peek(of) is not None
    if exists != expected.exists:
        return [f"{describe(of)} {'still exists' if exists else 'does not exist'}"]
    mask = masking.Mask(world.cluster.objects().values())
    # A claim has conditions of its own, and lacks those that are not meant for it.
    conditions = conditions_of(world.xr(of)) | world.conditions(of)
    found = [
        *(line for name, wanted in expected.conditions.items() for line in _condition(name, wanted, conditions)),
        *_secret(expected.secret, world.published(of)),
        *_fields("the XR", expected.xr, world.xr(of) or {"metadata": {}}, mask),
        *_resources(expected.resources, world.resources(of), mask),
    ]
    if expected.login_works not in (None, world.login_works(of)):
        found.append(f"the Secret's login {'does not work' if expected.login_works else 'works'}")
    return [mask.text(line) for line in found]


def _condition(name: str, wanted: _Condition, conditions: Mapping[str, Condition]) -> Iterator[str]:
    found = conditions.get(name)
    if found is None:
        yield f"there is no condition {name}, only {', '.join(sorted(conditions)) or 'none'}"
    elif (
        wanted.status not in (None, found.status)
        or wanted.reason not in (None, found.reason)
        or (wanted.message or "") not in found.message
    ):
        parts = ", ".join(f"{field} {value}" for field, value in wanted.model_dump(exclude_none=True).items())
        yield f"{name}: expected {parts}, found {found.status} ({found.reason}): {found.message}".removesuffix(": ")


def _secret(wanted: bool | Mapping[str, str | int] | None, secret: Mapping[str, str] | None) -> Iterator[str]:
    if wanted is None:
        return
    if bool(wanted) != (secret is not None):
        yield "no Secret is published" if wanted else "a Secret is published"
    if secret is None or isinstance(wanted, bool):
        return
    for key, value in wanted.items():
        if value is False:
            if key in secret:
                yield f"the Secret has the key {key}"
        elif key not in secret:
            yield f"the Secret has no key {key}, only {', '.join(sorted(secret))}"
        elif value is True:
            if not secret[key]:
                yield f"the Secret's {key} is empty"
        elif str(value) != secret[key]:
            yield _differs(f"the Secret's {key}", str(value), secret[key], shown=key in masking.PLAIN_KEYS)


def _resources(wanted: Mapping[str, Any], resources: Mapping[str, Object], mask: masking.Mask) -> Iterator[str]:
    for key, fields in wanted.items():
        if fields is False:
            if key in resources:
                yield f"the {resources[key]['kind']} {key} exists"
        elif key not in resources:
            yield f"no composed resource has the key {key}; " + (
                problems.suggestion(key, resources) if resources else "nothing is composed"
            )
        elif fields is not True:
            yield from _fields(f"{resources[key]['kind']} {key}", fields, resources[key], mask)


def _fields(name: str, wanted: Mapping[str, Any], obj: Object, mask: masking.Mask) -> Iterator[str]:
    real, masked = masking.decoded(obj), mask.resource(obj)
    for text, value in wanted.items():
        for path, expected in _leaves(paths.parse(text), value):
            found = _at(real, path)
            if not _same(expected, found):
                is_harmless = found == _at(masked, path) and not masking.may_hold_password(obj, path, expected)
                yield _differs(f"{name}: {_spelled(path)}", expected, found, shown=is_harmless)


def _leaves(path: paths.Path, value: Any) -> Iterator[tuple[paths.Path, Any]]:
    """A mapping checks only the fields that it names."""
    if isinstance(value, dict) and value:
        for key, item in value.items():
            yield from _leaves((*path, key), item)
    else:
        yield path, value


def _at(value: Any, path: paths.Path) -> Any:
    for step in path:
        if isinstance(value, list):
            value = value[step] if isinstance(step, int) and step < len(value) else None
        else:
            value = value.get(str(step)) if isinstance(value, dict) else None
    return value


def _same(expected: Any, found: Any) -> bool:
    """To Python, true is 1."""
    return bool(expected == found) and isinstance(expected, bool) == isinstance(found, bool)


def _spelled(path: paths.Path) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) or "." in step else f".{step}" for step in path)[1:]


def _differs(what: str, expected: Any, found: Any, *, shown: bool) -> str:
    if shown:
        return f"{what}: expected {_quoted(expected)}, found {_quoted(found)}"
    if found is None:
        return f"{what}: expected a value, found nothing"
    article = "a" if expected is None else "another"
    return f"{what}: found {article} value, which is not shown because it may contain a password"


def _quoted(value: Any) -> str:
    text = "nothing" if value is None else json.dumps(value, ensure_ascii=False)
    # Truncating a long value could leave half a password, which the masking would miss.
    return text if len(text) <= _LONGEST_VALUE else f"a value of {len(text)} characters"

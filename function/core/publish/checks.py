"""Validates a Publish input."""

from collections.abc import Collection, Iterator
from typing import get_args

from pydantic import TypeAdapter, ValidationError

from function.api.problems import Problem, suggestion
from function.api.publish import Publish, SecretSource, ValueSource
from function.api.scalars import Engine, ObjectName
from function.api.secret import SecretShape
from function.backend_api.rules import text_problem
from function.core import formats
from function.core.connection import addresses
from function.core.formats.checks import key_name_problem
from function.core.publish import paths

ROOT = "Publish"
ENGINES: tuple[str, ...] = get_args(Engine)

_MAPPABLE = frozenset({*formats.CORE_KEYS, "database", *formats.STANDARD_EXTRA_KEYS})
_STATED = ("engine", "sslmode")
_PLAIN = SecretShape()
_OBJECT_NAME: TypeAdapter[str] = TypeAdapter(ObjectName)


def problems(step: Publish) -> list[Problem]:
    """List the problems that do not depend on which database the step finds."""
    engines = (step.engine,) if step.engine else ENGINES
    return [*source_problems(step), *shape_problems(step, engines, formats.EXTRA_KEYS)]


def source_problems(step: Publish) -> Iterator[Problem]:
    yield from _path_problems(f"{ROOT}.identityPath", step.identity_path)
    yield from _name_problems(f"{ROOT}.secretName", step.secret_name, "XR")
    for name, text in (("user", step.user), ("database", step.database)):
        if text and (problem := text_problem(text)):
            yield Problem(f"{ROOT}.{name}", problem)
    if step.user and "username" in step.mapping:
        yield Problem(f"{ROOT}.user", f"{ROOT}.mapping.username sets the username too; remove one of the two")
    if step.ca_bundle and formats.CA_KEY in step.mapping:
        yield Problem(f"{ROOT}.caBundle", f"{ROOT}.mapping.ca.crt sets the CA too; remove one of the two")
    if "password" in step.keep_keys:
        fix = f"give its source under {ROOT}.mapping.password"
        yield Problem(f"{ROOT}.keepKeys", f"cannot list password, because the other keys must match it; {fix}")
    for key, sources in step.mapping.items():
        field = f"{ROOT}.mapping.{key}"
        if key in _STATED:
            yield Problem(field, f"cannot be mapped; set {ROOT}.{key} instead")
        elif key == "database" and step.database:
            yield Problem(field, f"{ROOT}.database sets the database too; remove one of the two")
        elif key not in _MAPPABLE and (problem := key_name_problem(key, _PLAIN, None, ())):
            yield Problem(field, problem)
        for index, source in enumerate(sources):
            yield from _one_source_problems(f"{field}[{index}]", key, source, last=index == len(sources) - 1)
    for index, key in enumerate(step.required):
        if key not in formats.CORE_KEYS and key not in step.mapping:
            fix = suggestion(key, {*formats.CORE_KEYS, *step.mapping})
            yield Problem(f"{ROOT}.required[{index}]", f"{key[:64]!r} has no sources under mapping; {fix}")


def shape_problems(step: Publish, engines: Collection[str | None], extras: Collection[str]) -> list[Problem]:
    """List the entries of `secret` that are invalid for every engine that the database may have."""
    if step.secret == _PLAIN:
        return []
    available = {*extras, *step.mapping} - {*formats.CORE_KEYS, "database"}
    available |= {formats.CA_KEY} if step.ca_bundle else set()
    first, *others = (dict(formats.check_shape(step.secret, engine, available)) for engine in engines)
    return [
        Problem(f"{ROOT}.secret.{path}", message)
        for path, message in first.items()
        if all(path in other for other in others)
    ]


def _one_source_problems(field: str, key: str, source: ValueSource, *, last: bool) -> Iterator[Problem]:
    given = (source.field_path, source.connection_detail, source.secret_key, source.value)
    if sum(each is not None for each in given) != 1:
        yield Problem(field, "needs exactly one of fieldPath, connectionDetail, secretKey and value")
    yield from _path_problems(f"{field}.fieldPath", source.field_path)
    if source.secret_key:
        yield from _secret_problems(f"{field}.secretKey", source.secret_key, source.resource)
    if source.value is None:
        return
    if key == "password":
        yield Problem(f"{field}.value", "must not hold a password; put it in a Secret and use secretKey")
    elif not addresses.clean({key: source.value}).get(key):
        yield Problem(
            f"{field}.value", f"{source.value[:64]!r} is not a valid {key}; correct it, or remove this source"
        )
    elif key in ("username", "database") and (problem := text_problem(source.value)):
        yield Problem(f"{field}.value", problem)
    if not last:
        yield Problem(f"{field}.value", "always has a value, so the sources after it are never used; put it last")
    if source.resource:
        yield Problem(f"{field}.resource", "has no effect together with value; remove it")


def _secret_problems(field: str, source: SecretSource, resource: str | None) -> Iterator[Problem]:
    yield from _path_problems(f"{field}.nameFrom", source.name_from)
    if source.name and source.name_from:
        yield Problem(field, "has both name and nameFrom; remove one")
    elif not (source.name or source.name_from or resource):
        yield Problem(field, "names no Secret; give name or nameFrom, or name a composed Secret in resource")
    else:
        yield from _name_problems(f"{field}.name", source.name, "resource")


def _name_problems(field: str, name: str | None, whose: str) -> Iterator[Problem]:
    if name and not is_object_name(name.replace("{name}", "a")):
        fix = f"use lower-case letters, digits, '-' and '.', and {{name}} for the {whose}'s name"
        yield Problem(field, f"{name!r} cannot be a Secret's name; {fix}")


def _path_problems(field: str, text: str | None) -> Iterator[Problem]:
    try:
        if text:
            paths.parse(text)
    except paths.PathError as error:
        yield Problem(field, str(error))


def is_object_name(name: str) -> bool:
    try:
        _OBJECT_NAME.validate_python(name)
    except ValidationError:
        return False
    return True

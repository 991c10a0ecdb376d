"""Validates the options of each Secret that a spec asks for."""

from collections.abc import Collection, Iterator
from fnmatch import fnmatchcase

from function.api.problems import Problem
from function.api.secret import SecretShape
from function.api.spec import DatabaseSpec
from function.core import formats

SHARED_FIELD, ADMINISTRATOR_FIELD = "spec.secret", "spec.administratorSecret"
# The effective spec is stored in an annotation, and Kubernetes limits an object's annotations to 256 KiB.
_MAX_OWN_SIZE = 64 * 1024


def of_administrator(spec: DatabaseSpec) -> SecretShape:
    return formats.overlaid(spec.secret, spec.administrator_secret, spec.engine)


def user_field(index: int) -> str:
    return f"spec.users[{index}].secret"


def shape_problems(spec: DatabaseSpec, available: Collection[str]) -> Iterator[Problem]:
    """`available` names the keys beyond the standard ones that the Secrets will have."""
    shared = formats.check_shape(spec.secret, spec.engine, available)
    yield from (Problem(f"{SHARED_FIELD}.{path}", message) for path, message in shared)
    size = 0
    for field, own in _own_shapes(spec):
        together = formats.check_shape(formats.overlaid(spec.secret, own, spec.engine), spec.engine, available)
        keys = [each for each in together if each[0].startswith("keys.") and each not in shared]
        for path, message in dict.fromkeys([*formats.check_shape(own, spec.engine, available), *keys]):
            is_shared = path.startswith("keys.") and path.removeprefix("keys.") not in own.keys
            yield Problem(f"{SHARED_FIELD if is_shared else field}.{path}", message)
        before, size = size, size + len(own.model_dump_json(exclude_defaults=True).encode())
        if before <= _MAX_OWN_SIZE < size:
            fix = f"move the options that they share to {SHARED_FIELD}"
            yield Problem(
                field, f"the options of the individual Secrets exceed {_MAX_OWN_SIZE // 1024} KiB in all; {fix}"
            )


def annotation_problems(spec: DatabaseSpec, allowed: Collection[str]) -> Iterator[Problem]:
    for field, shape in ((SHARED_FIELD, spec.secret), *_own_shapes(spec)):
        for name in sorted(shape.annotations):
            if not any(fnmatchcase(name, each) for each in allowed):
                fix = "remove it, or ask the platform team to add it to Settings.limits.secretAnnotations"
                yield Problem(f"{field}.annotations.{name}", f"is not allowed; {fix}")


def _own_shapes(spec: DatabaseSpec) -> Iterator[tuple[str, SecretShape]]:
    if spec.administrator_secret:
        yield ADMINISTRATOR_FIELD, spec.administrator_secret
    yield from ((user_field(index), user.secret) for index, user in enumerate(spec.users) if user.secret)

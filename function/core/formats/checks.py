"""Validates a Secret's options before any value is known."""

import re
from collections.abc import Collection, Iterator

from function.api.secret import SecretShape
from function.core.formats import metadata, presets, standard, template

_SECRET_KEY = re.compile(r"(?!\.\.|\.\Z)[A-Za-z0-9._-]{1,253}")


def check_shape(shape: SecretShape, engine: str | None, available: Collection[str]) -> list[tuple[str, str]]:
    """Return (field path below `secret`, message with the fix) for each entry that cannot be published.

    `available` names the extras that this database has or will have.
    """
    problems = list(_format_problems(shape, engine, available))
    for name in sorted(shape.keys):
        if problem := _key_problem(name, shape, engine, available):
            problems.append((f"keys.{name}", problem))
    for name, value in sorted(shape.labels.items()):
        if problem := metadata.label_problem(name, value):
            problems.append((f"labels.{name}", problem))
    for name in sorted(shape.annotations):
        if problem := metadata.name_problem(name):
            problems.append((f"annotations.{name}", problem))
    return problems


def key_names(shape: SecretShape, engine: str | None, available: Collection[str]) -> set[str]:
    """Return every key that the Secret could have."""
    names = {*standard.names(engine), *available}
    for preset in fitting_presets(shape, engine).values():
        names.update(preset.keys_for(shape))
    return names | {name for name in shape.keys if not _key_problem(name, shape, engine, available)}


def fitting_presets(shape: SecretShape, engine: str | None) -> dict[str, presets.Preset]:
    """Return those of the shape's formats that fit the engine."""
    return {name: presets.for_engine(name, engine) for name in shape.formats if engine in presets.PRESETS[name].engines}


def key_name_problem(name: str, shape: SecretShape, engine: str | None, available: Collection[str]) -> str | None:
    """Say why a user's own key cannot have this name, if so."""
    if not _SECRET_KEY.fullmatch(name):
        return "Kubernetes would reject this key: use 1 to 253 letters, digits, '-', '_' or '.', not starting with '..'"
    if name in standard.RESERVED_KEYS or name in available:
        return f"{name!r} is one of the Secret's own keys and cannot be overridden: choose another name"
    for format_name, preset in fitting_presets(shape, engine).items():
        if name in preset.keys_for(shape):
            return f"the format {format_name} writes this key: choose another name, or remove the format"
    return None


def _key_problem(name: str, shape: SecretShape, engine: str | None, available: Collection[str]) -> str | None:
    if problem := key_name_problem(name, shape, engine, available):
        return problem
    try:
        parts = template.parse(shape.keys[name])
    except template.TemplateError as error:
        return str(error)
    known = {*standard.names(engine), *available}
    for part in parts:
        if isinstance(part, str) or part.key in known:
            continue
        if part.key in standard.RESERVED_KEYS:
            return f"the template names {part.key!r}, which this database lacks: use one of {', '.join(sorted(known))}"
        return f"the template names the unknown key {part.key!r}: {template.suggestion(part.key, known)}"
    return None


def _format_problems(shape: SecretShape, engine: str | None, available: Collection[str]) -> Iterator[tuple[str, str]]:
    for index, name in enumerate(shape.formats):
        path, preset = f"formats[{index}]", presets.for_engine(name, engine)
        if name in shape.formats[:index]:
            yield path, f"{name} is listed twice: remove one"
        elif engine is None and engine not in preset.engines:
            yield path, f"{name} needs the database's engine: set the engine, or write the keys under `keys`"
        elif engine not in preset.engines:
            fitting = sorted(other for other, candidate in presets.PRESETS.items() if engine in candidate.engines)
            yield path, f"{name} does not work with {engine}: use one of {', '.join(fitting)}"
        elif taken := [key for key in preset.keys_for(shape) if key in available]:
            yield path, f"{name} writes {', '.join(taken)}, which the Secret already has: remove one of the two"
        else:
            for earlier in shape.formats[:index]:
                if key := presets.clash(earlier, name, engine):
                    fix = "remove one, or give each application its own user and formats"
                    yield path, f"{name} and {earlier} write different values to {key}: {fix}"

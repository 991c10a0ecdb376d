"""Says what is wrong with a field, and how to fix it."""

import typing
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from function.api.suggestions import closest, our_field

M = TypeVar("M", bound=BaseModel)

_MAX_PROBLEMS = 10
_MAX_QUOTED = 64
_EXPECTED = {
    "bool_type": "must be true or false, without quotes",
    "dict_type": "must be a mapping of names to values",
    "float_type": "must be a number, without quotes",
    "int_type": "must be a whole number, without quotes or a unit",
    "list_type": "must be a list",
    "missing": "is required; add it",
    "model_type": "must be a mapping of fields",
    "string_type": "must be a string; quote it",
}


class Problem(NamedTuple):
    field: str
    """The path from the top of the XR (spec.size) or of the input (Settings.region)."""
    message: str

    def __str__(self) -> str:
        return f"{self.field}: {self.message}"


class InvalidError(Exception):
    """The user's input is invalid."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("; ".join(map(str, problems)))
        self.problems = problems


def parse(model: type[M], data: Any, root: str) -> M:
    """Validate `data`. `root` is its field path, for error messages."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        by_field: dict[str, Problem] = {}
        for details in error.errors(include_url=False):
            problem = _explain(model, details, root)
            by_field.setdefault(problem.field, problem)
        raise InvalidError(*sorted(by_field.values())[:_MAX_PROBLEMS]) from None


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Suggest the closest choice or, if none is close, list them all."""
    names = sorted(choices)
    close = closest(word, names)
    return f"did you mean {close}?" if close else f"use one of: {', '.join(names)}"


def unknown_fields(model: type[BaseModel], data: Any, root: str) -> list[Problem]:
    """Name the fields that the model lacks, whatever else is wrong."""
    try:
        model.model_validate(data)
    except ValidationError as error:
        return sorted(_explain(model, item, root) for item in error.errors() if item["type"] == "extra_forbidden")
    return []


def _explain(model: type[BaseModel], details: ErrorDetails, root: str) -> Problem:
    path, parent = _locate(model, details["loc"])
    kind, context = details["type"], details.get("ctx", {})
    if kind == "extra_forbidden":
        message = f"unknown field; {_where_it_belongs(parent, str(details['loc'][-1]), root + path)}"
    elif kind == "literal_error" and isinstance(word := details["input"], str):
        choices = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        close = closest(word, choices)
        message = f"{word[:_MAX_QUOTED]!r} is not one of {', '.join(choices)}" + (
            f"; did you mean {close}?" if close else ""
        )
    elif kind == "value_error":
        message = str(context["error"])
    else:
        message = _EXPECTED.get(kind) or details["msg"][0].lower() + details["msg"][1:]
    return Problem(root + path, message)


def _locate(model: type[BaseModel], location: Sequence[str | int]) -> tuple[str, type[BaseModel]]:
    """Turn pydantic's error location into a field path, and find the innermost model on it."""
    path = ""
    for step in location:
        if isinstance(step, int):
            path += f"[{step}]"
        elif "[" not in step and step not in ("str", "int", "constrained-int"):  # Those name a union's member.
            path += f".{step[:_MAX_QUOTED]}"
    for step in location[:-1]:
        model = dict(_submodels(model)).get(str(step), model)
    return path, model


def _where_it_belongs(parent: type[BaseModel], name: str, path: str) -> str:
    if name == "password" and path.startswith("spec.users["):
        return "the function generates each user's password; remove it"
    if name == "password":
        return "a password does not belong here; put it in a Secret, and name the Secret in spec.credentials.secretRef"
    if (parent.__name__, name) == ("SecretName", "namespace"):
        return "the Secret is always in this resource's own namespace; remove it"
    if ours := our_field(path):
        within, _, field = ours.rpartition(".")
        return f"did you mean {field if within == path.rpartition('.')[0] else ours}?"
    return suggestion(name, (field.alias or key for key, field in parent.model_fields.items()))


def _submodels(model: type[BaseModel]) -> Iterator[tuple[str, type[BaseModel]]]:
    for key, field in model.model_fields.items():
        pending: list[Any] = [field.annotation]
        while pending:
            annotation = pending.pop()
            if isinstance(annotation, type) and issubclass(annotation, BaseModel):
                yield field.alias or key, annotation
            pending.extend(typing.get_args(annotation))

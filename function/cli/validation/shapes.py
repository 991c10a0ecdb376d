"""Validates a part of a document against a model."""

from typing import Any, TypeVar

from pydantic import BaseModel

from function.api import problems
from function.cli import inputs
from function.cli.validation.report import Place, Report
from function.manifests import Document

M = TypeVar("M", bound=BaseModel)


def parsed(model: type[M], data: Any, root: str, document: Document, report: Report) -> M | None:
    """Validate the data at the field path `root`, and report every problem."""
    try:
        return problems.parse(model, inputs.without_nulls(data), root)
    except problems.InvalidError as error:
        report.add(Place(document), error.problems)
        return None

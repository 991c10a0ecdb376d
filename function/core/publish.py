"""One pass of the Publish input."""

from collections.abc import Sequence

from function.api.problems import InvalidError, Problem
from function.api.publish import Publish
from function.core.backend import Reader
from function.core.plan import Call


def publish(call: Call, step: Publish, readers: Sequence[Reader]) -> None:
    raise InvalidError(Problem("input.kind", "Publish is not available yet"))

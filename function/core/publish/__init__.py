"""The Publish input: a complete Secret for a database that earlier steps composed."""

from function.core.publish.checks import problems
from function.core.publish.step import publish

__all__ = ["problems", "publish"]

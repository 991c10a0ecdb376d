"""The Publish input: a complete Secret for a database that earlier steps composed. Start reading at `step.py`."""

from function.compat.call import taking_a_call
from function.core.publish import step
from function.core.publish.checks import problems

publish = taking_a_call(step.publish)
"""The entry point with the signature of release 0.1.0."""

__all__ = ["problems", "publish"]

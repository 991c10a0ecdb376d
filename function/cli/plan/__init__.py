"""The `plan` command: what edits, or this version of the function, would do to the live databases.

It runs the real function on an in-memory copy of each database until the copy converges. Such a run is called a
rehearsal. The plan is the difference between a rehearsal with the edits and one without them.
"""

from function.cli.plan.command import plan

__all__ = ["plan"]

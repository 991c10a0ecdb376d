"""What one call did, for logs and metrics. Nothing in it is secret."""

from typing import NamedTuple


class Outcome(NamedTuple):
    tag: str = ""
    kind: str = ""
    namespace: str = ""
    name: str = ""
    backend: str = ""
    """A known back end's name, or empty: it becomes a metric label."""
    fatal: bool = False
    missing: tuple[str, ...] = ()
    """Those of endpoint, port, username and password that are not known yet."""
    published: bool = False
    rotated: bool = False
    """A new password was published in this call."""
    lookup_failures: tuple[str, ...] = ()
    """`login`, `cloud` or both."""
    reasons: tuple[str, ...] = ()
    """The reasons of the conditions that are false."""
    crash: str | None = None
    """For a bug: the exception's type and code locations, never its message."""

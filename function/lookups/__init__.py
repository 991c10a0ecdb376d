"""The only outbound I/O: cloud look-ups and the login probe."""

from function.lookups.dispatch import Lookups

__all__ = ["Lookups"]

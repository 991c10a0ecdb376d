"""The immutable values that the steps pass to one another.

A call builds about a hundred, and msgspec builds and reads them several times faster than named tuples or frozen
dataclasses. Named tuples remain for values that callers unpack, the interface of release 0.1.0, and the back ends.
"""

from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    # mypy checks the names and types of the changed fields only for this one.
    from dataclasses import replace as copy_with
else:
    from msgspec.structs import replace as copy_with

__all__ = ["Struct", "copy_with"]

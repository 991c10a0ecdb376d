"""An object read from a file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple


class Lines(NamedTuple):
    """The line of a field or list item, and those of everything below it."""

    line: int
    below: Mapping[str | int, "Lines"]


@dataclass(frozen=True, slots=True)
class Document:
    """One Kubernetes object, and where it came from."""

    body: dict[str, Any] = field(repr=False)
    path: Path
    lines: Lines = field(repr=False)

    def line_of(self, field_path: Sequence[str | int] = ()) -> int:
        """Return a field's line, counted from 1, or that of its nearest parent that exists."""
        lines = self.lines
        for step in field_path:
            if step not in lines.below:
                break
            lines = lines.below[step]
        return lines.line

"""What `validate` found, and where."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from function.api.problems import Problem
from function.cli.masking import MASK
from function.manifests import Document, ManifestError

Steps = tuple[str | int, ...]

_ANY_FIX = "correct the value"
_BEFORE_FIX = re.compile(r"; |: (?=(?:choose|did you mean|remove|state|use|write) )")
_QUOTED = re.compile(r"""^('.*'|".*")(?= is not )""")


class Finding(NamedTuple):
    file: str
    line: int
    field: str
    message: str
    fix: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.field + ': ' if self.field else ''}{self.message}\n    fix: {self.fix}"


class Place(NamedTuple):
    """A document, or a part of one whose field paths have their own root, such as `Settings`."""

    document: Document
    steps: Steps = ()

    def line_of(self, path: str) -> int:
        value: Any = self.document.body
        for step in self.steps:
            value = value[step]
        below = path.partition(".")[2] if self.steps else path
        return self.document.line_of((*self.steps, *_steps(value, below)))


@dataclass(slots=True)
class Report:
    show_secrets: bool = False
    checked: Counter[str] = field(default_factory=Counter)
    skipped: list[str] = field(default_factory=list)
    """What could not be checked, and why."""
    warnings: list[Finding] = field(default_factory=list)
    """They do not change the exit code."""
    _found: dict[tuple[str, int, str], Finding] = field(default_factory=dict)

    @property
    def findings(self) -> list[Finding]:
        return sorted(self._found.values())

    def add(self, place: Place, problems: Iterable[Problem]) -> None:
        """Record the first problem of each field."""
        for problem in problems:
            self._keep(self._finding(place, problem))

    def warn(self, place: Place, problems: Iterable[Problem]) -> None:
        self.warnings += (self._finding(place, problem) for problem in problems)

    def unreadable(self, error: ManifestError) -> None:
        message, _, fix = error.message.partition(": ")
        self._keep(Finding(str(error.path), error.line or 1, "", message, fix or "correct the file"))

    def skip(self, document: Document, why: str) -> None:
        note = f"{document.path}:{document.line_of()}: {why}"
        if note not in self.skipped:
            self.skipped.append(note)

    def _finding(self, place: Place, problem: Problem) -> Finding:
        path = problem.field.removeprefix(".")
        message, fix, *_ = *_BEFORE_FIX.split(self._discreet(problem), maxsplit=1), _ANY_FIX
        return Finding(str(place.document.path), place.line_of(path), path, message, fix)

    def _keep(self, finding: Finding) -> None:
        self._found.setdefault((finding.file, finding.line, finding.field), finding)

    def _discreet(self, problem: Problem) -> str:
        # Someone who misunderstands passwordKey writes the password itself there.
        hide = "password" in problem.field.lower() and not self.show_secrets
        return _QUOTED.sub(MASK, problem.message) if hide else problem.message


def spelled(steps: Iterable[str | int]) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in steps).removeprefix(".")


def _steps(value: Any, path: str) -> Steps:
    """Follow a field path as far as it exists. A key may contain dots."""
    if isinstance(value, list) and (index := re.match(r"\[([0-9]+)\]\.?", path)) and int(index[1]) < len(value):
        return int(index[1]), *_steps(value[int(index[1])], path[index.end() :])
    for key in sorted(value, key=len, reverse=True) if isinstance(value, dict) else ():
        if path == key or path.startswith((f"{key}.", f"{key}[")):
            return key, *_steps(value[key], path.removeprefix(key).removeprefix("."))
    return ()

"""Collects what was written and is not in force, for the SpecApplied condition."""

from function.api.problems import Problem
from function.api.status import Reason
from function.core.plan import Verdict

_GRAVEST_FIRST = (
    Reason.INVALID_SPEC,
    Reason.SECRET_NAME_TAKEN,
    Reason.EDIT_HELD_BACK,
    Reason.UNSUPPORTED,
    Reason.UNKNOWN_FIELD,
)
_MAX_SHOWN = 20
_APPLIED = Verdict(True, Reason.APPLIED)


class Notices:
    __slots__ = ("found", "remarks")

    def __init__(self) -> None:
        self.found: dict[Problem, Reason] = {}
        self.remarks: list[Problem] = []
        """Worth knowing, though nothing is wrong."""

    def add(self, reason: Reason, *problems: Problem) -> None:
        self.found.update(dict.fromkeys(problems, reason))

    def held_back(self, field: str, message: str) -> None:
        self.add(Reason.EDIT_HELD_BACK, Problem(field, message))

    def unsupported(self, field: str, message: str) -> None:
        self.add(Reason.UNSUPPORTED, Problem(field, message))

    def verdict(self) -> Verdict:
        if not self.found:
            return Verdict(True, Reason.APPLIED, ". ".join(map(str, self.remarks))) if self.remarks else _APPLIED
        problems = sorted(self.found, key=lambda problem: (_GRAVEST_FIRST.index(self.found[problem]), problem))
        return Verdict(False, self.found[problems[0]], ". ".join(map(str, problems[:_MAX_SHOWN])), warn=True)

"""The data types of a plan."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple

from function.sandbox.kube import Ref

NOT_BUILT_BY_US = "not planned, because other pipeline steps compose this database and plan does not run them"


class CannotPlanError(Exception):
    """One database cannot be planned. The message gives the cause and the fix."""


class Effect(StrEnum):
    """Ordered from most to least serious."""

    DATA_LOSS = "data-loss"
    NEW_PASSWORD = "new-password"
    RESTART = "restart"
    HELD_BACK = "held-back"
    ONLINE = "online"


class Consequence(NamedTuple):
    """One thing that happened in a rehearsal."""

    effect: Effect
    resource: str
    """The key of the composed resource, or empty."""
    path: str
    """The path that changes in that resource. For a held-back edit, the field that the function's message names."""
    old: Any = None
    new: Any = None
    at: datetime | None = None
    """When it happens. None means immediately."""
    field: str = ""
    """The field of the XR or of Settings that causes it, if known."""
    words: str = ""

    @property
    def subject(self) -> tuple[Effect, str, str]:
        """The key that identifies the same consequence in two rehearsals."""
        return self.effect, self.resource, self.words if self.effect is Effect.HELD_BACK else self.path


class Change(NamedTuple):
    """One edit and its consequences."""

    field: str
    old: Any
    new: Any
    consequences: Sequence[Consequence]
    is_edit: bool = True
    """False if the cause is not in the files: it is this version of the function, or an earlier, pending edit."""

    @property
    def effects(self) -> list[Effect]:
        """Every effect, most serious first. `online` is listed only if there is no other."""
        found = {each.effect for each in self.consequences} - {Effect.ONLINE}
        return [effect for effect in Effect if effect in found] or [Effect.ONLINE]

    @property
    def effect(self) -> Effect:
        return self.effects[0]

    @property
    def at(self) -> datetime | None:
        """When the most serious effect happens. None means immediately."""
        times = [each.at for each in self.consequences if each.effect is self.effect]
        return None if None in times else min(filter(None, times), default=None)

    @property
    def message(self) -> str:
        return ". ".join(dict.fromkeys(each.words for each in self.consequences if each.words))


class Planned(NamedTuple):
    """The plan for one database."""

    owner: Ref
    backend: str = ""
    changes: Sequence[Change] = ()
    notes: Sequence[str] = ()
    error: str = ""
    """Why it could not be planned."""

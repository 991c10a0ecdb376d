"""The weekly window in which a server may be restarted."""

from typing import Annotated

from pydantic import AfterValidator

from function.api.base import Model, cel
from function.api.scalars import seconds, text_like

DAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
DAY_MINUTES = 24 * 60
WEEK_MINUTES = 7 * DAY_MINUTES
# RDS accepts no shorter window, and needs time on the same day for a backup.
_SHORTEST, _LONGEST = "30m", "23h"
_RANGE = f"must be from {_SHORTEST} to {_LONGEST}"
_FIRST_MONDAY = 4 * DAY_MINUTES * 60


def _in_range(duration: str) -> str:
    if not seconds(_SHORTEST) <= seconds(duration) <= seconds(_LONGEST):
        raise ValueError(_RANGE)
    return duration


_START = rf"^({'|'.join(DAYS)}) ([01][0-9]|2[0-3]):[0-5][0-9]$"
_LENGTH = r"^([0-9]{1,2}h([0-9]{1,2}m)?|[0-9]{1,4}m)$"
_IN_RANGE = f"duration(self) >= duration('{_SHORTEST}') && duration(self) <= duration('{_LONGEST}')"
LENGTH_RULE = cel((_IN_RANGE, _RANGE))


class MaintenanceWindow(Model):
    """The weekly time for changes that restart the server."""

    start: Annotated[str, *text_like(_START, 32, 'a day in lower case and a time, such as "sun 04:00"')]
    """A day and a time in UTC, such as "sun 04:00"."""
    duration: Annotated[
        str, *text_like(_LENGTH, 24, "hours and minutes, such as 1h, 90m or 2h30m"), AfterValidator(_in_range)
    ] = "1h"
    """How long the window stays open, from 30m to 23h."""

    @property
    def first_minute(self) -> int:
        """Counted from Monday 00:00."""
        day, hour, minute = self.start.replace(":", " ").split()
        return DAYS.index(day) * DAY_MINUTES + int(hour) * 60 + int(minute)

    @property
    def minutes(self) -> int:
        return seconds(self.duration) // 60

    def opening(self, now: int) -> int:
        """Return the start of the current window, or else of the next one. Times are seconds since 1970."""
        since = (now - _FIRST_MONDAY - self.first_minute * 60) % (WEEK_MINUTES * 60)
        return now - since + (0 if since < self.minutes * 60 else WEEK_MINUTES * 60)

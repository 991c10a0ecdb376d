"""The clouds take one backup a day at a set time, and do not accept a cron schedule."""

import re
from collections.abc import Iterator

from function.api.problems import Problem
from function.api.spec import Backup

_DAILY = re.compile(r"([0-9]+) ([0-9]+) \* \* \*")


def time(backup: Backup, *, minutes_later: int = 0) -> str | None:
    """Return the schedule as HH:MM, if it means once a day."""
    daily = _DAILY.fullmatch(backup.schedule or "")
    if daily is None:
        return None
    hour, minute = divmod(int(daily[2]) * 60 + int(daily[1]) + minutes_later, 60)
    return f"{hour % 24:02}:{minute:02}"


def problems(backup: Backup | None, backend: str) -> Iterator[Problem]:
    if backup and backup.schedule and not time(backup):
        yield Problem("spec.backup.schedule", f'must run once a day on {backend}, such as "30 0 * * *"')

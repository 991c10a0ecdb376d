"""When each major version stops getting fixes. The dates are those that endoflife.date listed on `AS_OF`."""

from datetime import date, timedelta
from typing import NamedTuple

AS_OF = date(2026, 8, 22)
NEAR = timedelta(days=180)

_OF_THE_ENGINE = {
    "postgres": {
        "10": "2022-11-10",
        "11": "2023-11-09",
        "12": "2024-11-21",
        "13": "2025-11-13",
        "14": "2026-11-12",
        "15": "2027-11-11",
        "16": "2028-11-09",
        "17": "2029-11-08",
        "18": "2030-11-14",
    },
    "mysql": {"5.6": "2021-02-28", "5.7": "2023-10-31", "8.0": "2026-04-30", "8.4": "2032-04-30", "9.7": "2034-04-21"},
    "mariadb": {
        "10.4": "2024-06-18",
        "10.5": "2025-06-24",
        "10.6": "2026-07-06",
        "10.11": "2028-02-16",
        "11.4": "2029-05-29",
        "11.8": "2028-06-04",
        "12.3": "2029-06-12",
    },
}
_AWS_POSTGRES = {
    "11": "2024-02-29",
    "12": "2025-02-28",
    "13": "2026-02-28",
    "14": "2027-02-28",
    "15": "2028-02-29",
    "16": "2029-02-28",
    "17": "2030-02-28",
    "18": "2031-02-28",
}
# The end of a cloud's standard support, where it is known and differs from the engine's date.
_OF_THE_CLOUD = {
    ("aws-rds", "postgres"): _AWS_POSTGRES,
    ("aws-rds", "mysql"): {"5.7": "2024-02-29", "8.0": "2026-07-31", "8.4": "2029-07-31"},
    ("aws-rds", "mariadb"): {
        "10.4": "2025-02-28",
        "10.5": "2026-08-31",
        "10.6": "2026-12-31",
        "10.11": "2028-02-29",
        "11.4": "2029-05-31",
        "11.8": "2028-06-30",
        "12.3": "2029-06-30",
    },
    ("aws-aurora", "postgres"): _AWS_POSTGRES,
    ("azure", "postgres"): {"11": "2026-07-31", "12": "2026-07-31", "13": "2026-07-31"},
    ("azure", "mysql"): {"5.7": "2026-07-31", "8.0": "2026-12-31"},
}


class Support(NamedTuple):
    ends: date
    by: str
    """The name of the back end or engine that the date applies to."""

    def warning(self, today: date) -> str:
        if self.ends - today > NEAR:
            return ""
        return f"{'ended' if self.ends < today else 'ends'} {self.ends}"


def of(backend: str, engine: str, version: str) -> Support | None:
    major = ".".join(version.split(".")[: 1 if engine == "postgres" else 2])
    for by, dates in ((backend, _OF_THE_CLOUD.get((backend, engine), {})), (engine, _OF_THE_ENGINE.get(engine, {}))):
        if major in dates:
            return Support(date.fromisoformat(dates[major]), by)
    return None

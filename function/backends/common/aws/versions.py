"""Which version an RDS server runs, and which it can reach."""

import re
from collections.abc import Sequence

from function.api.scalars import is_lower
from function.backend_api import issues
from function.backend_api.issues import Issue
from function.backend_api.objects import Observed
from function.backend_api.rules import major_version
from function.backends.common import managed
from function.backends.common.aws.resources import AwsInput

_NUMBERS = re.compile(r"[0-9]+(\.[0-9]+)*")
_MYSQL_SERIES = ("5.7", "8.0", "8.4", "9.7")


def numbers(version: str) -> str:
    """Return a version as an XR writes it, without a suffix such as `-rds.20260624` or `.mysql_aurora.3.08.2`."""
    found = _NUMBERS.match(version)
    return found[0] if found else ""


def running(server: Observed | None) -> str:
    return numbers(server.text("status", "atProvider", "engineVersionActual")) if server else ""


def creation_is_failing(server: Observed | None) -> bool:
    """If so, any version in the status is a deleted server's."""
    return server is not None and managed.failed_to_create(server) and managed.health(server).state == "Creating"


def starts_afresh(given: AwsInput) -> bool:
    """Whether the next server will be an empty one, which can have any version."""
    return not given.origin and creation_is_failing(given.server)


def reachable(given: AwsInput) -> tuple[str | None, Sequence[Issue]]:
    """Return the version to aim for. RDS upgrades MySQL by one series at a time."""
    wanted = given.spec.version
    if given.spec.engine == "mysql" and wanted and (runs := running(given.server)):
        for series in _MYSQL_SERIES:
            if is_lower(runs, series) and is_lower(series, wanted):
                why = f"RDS cannot upgrade MySQL {major_version('mysql', runs)} to {wanted} in one step"
                return major_version("mysql", runs), [
                    issues.held_back("spec.version", f"{why}; upgrade to {series} first")
                ]
    return wanted, ()

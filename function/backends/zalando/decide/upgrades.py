"""Which version to request, and where to archive until that version runs.

The operator first restarts the pods with the new manifest, and only then upgrades them. If the archive changed with the
version, the new archive would begin with the old version's backup and timelines, and could not be restored.
"""

from typing import NamedTuple

from function.api.scalars import is_lower
from function.backend_api import issues
from function.backend_api.issues import Issue
from function.backend_api.objects import Observed
from function.backends.common import operators
from function.backends.zalando import read
from function.backends.zalando.kinds import ARCHIVE_VARIABLE, POSTGRESQL, UPGRADE_FAILED, UPGRADE_SUCCEEDED
from function.backends.zalando.settings import Given

_IN_EVERY_OPERATOR = ("14", "15", "16")
_FIRST_OPERATOR = {"17": "1.14", "18": "2.0"}


class Stage(NamedTuple):
    version: str
    """Empty if no cluster can be made."""
    archive: str | None
    upgrading_from: str | None = None


def stage(given: Given) -> tuple[Stage, list[Issue]]:
    server, archive = given.server, operators.archive_url(given)
    version, found = _offered_version(given)
    if server is None:
        return Stage(version, archive), found
    if given.was_available:
        now, waits = _of_started_cluster(server, version, archive, given.spec.version)
    else:
        now, waits = _of_starting_cluster(server, version, archive)
    return now, found + waits


def _of_starting_cluster(server: Observed, version: str, archive: str | None) -> tuple[Stage, list[Issue]]:
    """If a higher version were sent now, nothing would show whether the cluster started with it or needs an upgrade."""
    sent = read.sent_version(server)
    if read.health(server).error or not is_lower(sent, version):
        return Stage(version, archive), []
    waits = issues.applying("spec.version", "waits until the cluster has started")
    return Stage(sent, archive and _archive_in_use(server)), [waits]


def _of_started_cluster(
    server: Observed, version: str, archive: str | None, asked_version: str | None
) -> tuple[Stage, list[Issue]]:
    running, sent = read.running_version(server), read.sent_version(server)
    if running != asked_version:
        archive = archive and _archive_in_use(server)
    if not (running and is_lower(running, version)):
        return Stage(version, archive), []

    found = []
    if not server.annotation(UPGRADE_FAILED):
        # The operator does not say which version it reached, so it is asked for one at a time.
        version = sent if sent != running else version
        by_hand = (
            f"upgrade it by hand, then set the annotation {UPGRADE_SUCCEEDED} on the postgresql resource to the "
            f"current time. If {version} runs already, only set that annotation"
        )
        message = f"{running} still runs. If the operator is older than 1.14, or its upgrades are off, {by_hand}"
        found.append(issues.applying("spec.version", message))
    return Stage(version, archive, f"{running}/{server.annotation(UPGRADE_SUCCEEDED)}"), found


def _offered_version(given: Given) -> tuple[str, list[Issue]]:
    """The CRD lists its versions, and any other would fail the whole apply."""
    wanted, sent = given.spec.version or "", read.sent_version(given.server) if given.server else ""
    if wanted in _IN_EVERY_OPERATOR or wanted == sent:
        return wanted, []
    if given.installed.has(
        POSTGRESQL, "spec", "postgresql", "version", value=wanted, since=_FIRST_OPERATOR.get(wanted)
    ):
        return wanted, []
    outcome = f"{sent} keeps running, with its archive" if sent else "no cluster is created"
    fix = "upgrade the operator" if sent else "choose another version, or upgrade the operator"
    message = f"the installed operator has no PostgreSQL {wanted}, so {outcome}; {fix}"
    return sent, [issues.unsupported("spec.version", message)]


def _archive_in_use(server: Observed) -> str | None:
    variables = server.each("spec", "env")
    return next((each.text("value") for each in variables if each.text("name") == ARCHIVE_VARIABLE), None)

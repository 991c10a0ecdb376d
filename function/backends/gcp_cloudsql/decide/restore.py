"""The time to clone from when the source may have been deleted, and what to report when Cloud SQL rejects a clone."""

from collections.abc import Iterator

from function.backend_api.issues import Issue, held_back
from function.backend_api.names import SERVER
from function.backends.common import restore_source
from function.backends.gcp_cloudsql import kinds
from function.backends.gcp_cloudsql.kinds import GcpInput


def point_in_time(given: GcpInput) -> str | None:
    """Return the time to clone from. None means now, which is unsafe once the source has been found missing.

    The provider retries forever, and would clone the next instance to get that name. Using the XR's creation time
    prevents that, because a later instance has no backup from then.
    """
    if not (given.spec.restore_from and given.origin):
        return None
    if given.spec.restore_from.time:
        return given.spec.restore_from.time
    server, created = given.resources.get(SERVER), restore_source.xr_created_at(given)
    sent = server.at("spec", "initProvider", "clone") if server else None
    if given.server is None and restore_source.is_absent(given):
        return created
    is_pinned = sent and (sent.text("sourceInstanceName"), sent.text("pointInTime")) == (given.origin.cloud, created)
    return created if is_pinned else None


def issues(given: GcpInput) -> Iterator[Issue]:
    """The provider can neither name a final backup nor show an instance's age."""
    if not (kinds.is_clone(given) and given.origin and restore_source.was_refused(given)):
        return
    name = given.origin.cloud
    fix = (
        "find its final backup with gcloud sql backups list, and run gcloud sql backups restore BACKUP "
        f"--restore-instance={given.names.cloud}; this XR then manages that instance"
    )
    if restore_source.is_absent(given):
        yield held_back("spec.restoreFrom", f"the project has no instance {name}; if it was deleted, {fix}")
    elif restore_source.reported(given) and point_in_time(given):
        why = (
            f"Cloud SQL rejected the clone. If {name} was deleted and recreated, the new instance does not have the "
            "old backups"
        )
        yield held_back("spec.restoreFrom", f"{why}; in that case {fix}")

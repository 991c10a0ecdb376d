"""How to request a restore when the source may have been deleted, and what to report when Azure rejects it."""

from collections.abc import Iterator

from function.backend_api.issues import Issue, held_back
from function.backends.azure.kinds import AzureInput
from function.backends.common import restore_source

_AT_A_TIME, _OF_A_DELETED_SERVER = "PointInTimeRestore", "ReviveDropped"
_TIME_TO_GIVE = {
    "postgres": "the time of the deletion in Azure's activity log",
    "mysql": "at least 15 minutes before the deletion",
}


def create_mode(given: AzureInput) -> str:
    """MySQL uses the same mode for live and deleted sources. A server keeps the mode it was first requested with."""
    if given.server and (sent := given.server.text("spec", "forProvider", "createMode")):
        return sent if sent == _OF_A_DELETED_SERVER else _AT_A_TIME
    is_revived = given.spec.engine == "postgres" and restore_source.is_absent(given)
    return _OF_A_DELETED_SERVER if is_revived else _AT_A_TIME


def issues(given: AzureInput) -> Iterator[Issue]:
    """The provider does not report a server's age, so only Azure's error reveals a new server with the old name."""
    if not (given.spec.restore_from and given.origin and restore_source.was_refused(given)):
        return
    name = given.origin.cloud
    if restore_source.is_absent(given):
        why = f"the resource group has no server {name}, and Azure keeps a deleted server's backups for five days"
        fix = (
            "check the name and, if the server was deleted, that restoreFrom.time is "
            f"{_TIME_TO_GIVE[given.spec.engine]}"
        )
        yield held_back("spec.restoreFrom", f"{why}; {fix}")
    elif restore_source.reported(given):
        why = (
            f"Azure rejected the restore. If {name} was deleted and recreated, the new server has none of the old "
            "backups"
        )
        fix = f"restore the deleted server in Azure under the name {given.names.cloud}, and this XR then manages it"
        yield held_back("spec.restoreFrom", f"{why}; in that case {fix}")

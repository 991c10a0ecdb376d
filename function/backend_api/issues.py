"""The reasons why a field is not applied to the server. The condition SpecApplied is built from these."""

from function.api.status import Reason
from function.frozen import Struct

MINUTE = 60
HOUR = 3600


class Issue(Struct, frozen=True):
    reason: Reason
    field: str
    """The path from the top of the XR (spec.size) or of the input (Settings.region)."""
    message: str
    """It must not change while the issue lasts, so it has no current time or request ID."""
    takes: int = 0
    """For a pending change: the seconds without progress after which it is stalled. 0 if it waits for a window."""
    resource: str = ""
    """The key of the resource that it waits for, which a stalled change names, or whose provider gave the error."""

    def __str__(self) -> str:
        return f"{self.field}: {self.message}"


def held_back(field: str, message: str) -> Issue:
    """The field is not applied, and a person must act. End the message with the fix."""
    return Issue(Reason.EDIT_HELD_BACK, field, message)


def unsupported(field: str, message: str) -> Issue:
    return Issue(Reason.UNSUPPORTED, field, message)


def applying(field: str, message: str, takes: int = HOUR) -> Issue:
    """The field is not applied yet, but will be without anyone's help."""
    return Issue(Reason.APPLYING, field, message, takes)


def remark(field: str, message: str) -> Issue:
    """Worth knowing, though nothing is wrong."""
    return Issue(Reason.APPLIED, field, message)

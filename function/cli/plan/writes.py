"""A change to a composed resource, and the parts of it that matter to users."""

from datetime import datetime
from typing import Any, NamedTuple

from function.api import GROUP
from function.cli.plan import fields
from function.core.state import keys
from function.sandbox.kube import Object
from function.sandbox.objects import FieldPath

DETAILS = "connection details"
"""Used as the resource key of the Secret that Crossplane writes for a v1-style XR."""

_BOOKKEEPING = (f"{GROUP}/", "crossplane.io/")


class Write(NamedTuple):
    key: str
    observed: Object | None
    """The whole resource before the write."""
    old: Object | None
    new: Object | None
    at: datetime | None
    """When it happens. None means immediately."""


def is_private_secret(write: Write) -> bool:
    obj = write.new or write.observed or {}
    return obj.get("kind") == "Secret" and not write.key.startswith(keys.CONNECTION_PREFIX)


def noticeable(write: Write) -> list[tuple[FieldPath, Any, Any]]:
    """Return the changed fields, except the function's and Crossplane's own labels and annotations."""
    found = fields.differences(write.old, write.new)
    return [each for each in found if not (each[0][0] == "metadata" and each[0][-1].startswith(_BOOKKEEPING))]


def is_of_consequence(write: Write) -> bool:
    """Whether this write can lead to more changes in the next reconcile."""
    return write.old is None or write.new is None or (write.key != keys.RECORD and bool(noticeable(write)))

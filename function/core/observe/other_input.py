"""Detects that the step's input changed between Publish and Settings while a database exists.

Neither input composes the other's resources, so Crossplane would delete them. A fatal result prevents that.
"""

from collections.abc import Callable, Sequence

from function.api.problems import InvalidError, Problem
from function.backend_api.backend import Reader
from function.backend_api.names import OWNER, SERVER, Names
from function.backend_api.objects import SECRET
from function.core.observe.resources import Resources
from function.core.request import Request
from function.core.state import keys
from function.core.state.record import PublishNotes, Record

Readers = Callable[[], Sequence[Reader]]

_TO_SETTINGS = (
    "so Settings would replace it with an empty one. Nothing is applied; restore the earlier pipeline. To move the "
    "database, orphan its resources, delete this XR, and name the server in spec.adopt of a new XR"
)
_TO_PUBLISH = (
    "this database was built by the Settings input, so Publish would delete it. Nothing is applied; restore the "
    "Settings input. To move the database, set spec.deletionPolicy to Orphan, delete this XR, and import the server "
    "in a new XR"
)


def refuse_database_of_other_steps(request: Request, resources: Resources, names: Names, readers: Readers) -> None:
    """For an XR whose server lacks this function's annotations. Another step may use the same resource key."""
    name = keys.publish_record_name(names)
    record = resources.find(keys.PUBLISH_RECORD, SECRET, name, names.namespace, names.owner).resource
    if record and PublishNotes.read(record).resource and keys.PUBLISH_RECORD not in request.desired_keys:
        raise InvalidError(Problem("input.kind", f"other steps built this XR's database, {_TO_SETTINGS}"))
    if (server := resources.any(SERVER)) and server.text("metadata", "name") == names.object:
        return
    for key in resources.listed():
        found = None if key in request.desired_keys else resources.get(key)
        if found and not found.annotation(OWNER) and any(reader.owns(found) for reader in readers()):
            raise InvalidError(Problem("input.kind", f"another pipeline built the database {key}, {_TO_SETTINGS}"))


def refuse_database_of_settings(request: Request, resources: Resources, names: Names, *, is_new: bool) -> None:
    """`is_new` means that Publish has no record of this XR, which may be too stale to list its server."""
    server = resources.any(SERVER)
    built = server is not None and server.annotation(keys.EFFECTIVE_SPEC) != ""
    if is_new and not built:
        # Request it by name, because an earlier step may use the same resource key.
        record = request.require(SECRET, keys.record_name(names), names.namespace)
        is_ours = record is not None and record.annotation(OWNER) == names.owner
        built = is_ours and Record.read(record).found and keys.RECORD not in request.desired_keys
    if built:
        raise InvalidError(Problem("input.kind", _TO_PUBLISH))

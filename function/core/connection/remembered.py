"""What earlier reconciles knew about the server. If the record is lost, it is recovered from the published Secret."""

from collections.abc import Mapping

from function.backend_api.rules import as_text
from function.core import formats
from function.core.connection import addresses
from function.core.connection.secret_target import SecretTarget
from function.core.state.record import Record, State
from function.frozen import Struct

_RECOVERED = (*formats.CORE_KEYS, "database", "sslmode", *formats.EXTRA_KEYS)
_ENGINES = {"postgresql": "postgres", "mysql": "mysql"}


class Remembered(Struct, frozen=True):
    """Each step that learns something returns an updated copy."""

    state: State
    known: Mapping[str, str]
    """Values seen for the current server."""
    last_published: Mapping[str, str]
    """The last complete set of values, which may be the previous server's."""

    def __repr__(self) -> str:
        return f"Remembered({self.state!r})"


def recall(record: Record, target: SecretTarget, requested: Mapping[str, str], *, trust_copy: bool) -> Remembered:
    """`trust_copy` says whether the address in the published Secret may count as the server's."""
    state, secrets = record.state, record.secrets
    previous = {} if secrets.last_published else {key: as_text(target.previous(key)) for key in _RECOVERED}
    previous = previous and addresses.clean(previous)
    if not all(key in previous for key in formats.CORE_KEYS):
        return Remembered(state, secrets.known, secrets.last_published)
    engine = _ENGINES.get(target.previous("type"))
    seen = [key for key in ("endpoint", "port", "username") if previous[key] != requested.get(key)]
    known = {key: previous[key] for key in seen} if trust_copy and not state.replaced else {}
    return Remembered(state, {**known, **secrets.known}, previous | ({"engine": engine} if engine else {}))

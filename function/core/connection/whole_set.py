"""A new set of values replaces the published one only when it is complete."""

from collections.abc import Mapping

from function.core import formats
from function.core.connection.merge import Value
from function.core.connection.remembered import Remembered
from function.core.state.codec import changed
from function.frozen import Struct, copy_with


class WholeSet(Struct, frozen=True):
    connection: formats.Connection | None
    values: Mapping[str, Value]
    missing: tuple[str, ...]
    """The keys still unknown for the current server. `connection` may be the previous server's."""
    remembered: Remembered
    withheld: formats.Connection | None = None
    """A complete set that waits for something else before its first publication."""
    without_login: formats.Connection | None = None
    """The present server's address and further keys, while only the administrator's login is missing."""

    def __repr__(self) -> str:
        return f"WholeSet(missing={self.missing})"


def assemble(
    values: Mapping[str, Value],
    descriptive: Mapping[str, str | None],
    provider: str,
    remembered: Remembered,
    required: tuple[str, ...] = formats.CORE_KEYS,
    *,
    first_must_wait: bool = False,
) -> WholeSet:
    """`descriptive` has the engine, database, sslmode and any further keys."""
    missing = tuple(key for key in required if key not in values)
    whole = {key: text for key, text in descriptive.items() if text}
    whole.update((key, value.text) for key, value in values.items())
    without_login = None
    if not missing:
        remembered = copy_with(remembered, state=changed(remembered.state, replaced=False))
        if first_must_wait and not remembered.last_published:
            return WholeSet(None, values, missing, remembered, _connection(whole, provider))
        remembered = copy_with(remembered, last_published=whole)
    elif "endpoint" in values and "port" in values and not remembered.state.replaced:
        without_login = _as_connection(whole | {"username": "", "password": ""}, provider)
    return WholeSet(_connection(remembered.last_published, provider), values, missing, remembered, None, without_login)


def _connection(whole: Mapping[str, str], provider: str) -> formats.Connection | None:
    """Check only the four core keys, so that a newly required key does not unpublish the last complete set."""
    return _as_connection(whole, provider) if all(map(whole.get, formats.CORE_KEYS)) else None


def _as_connection(whole: Mapping[str, str], provider: str) -> formats.Connection:
    extras = dict(whole)
    engine = extras.pop("engine", None)
    return formats.Connection(
        engine=engine if engine in ("postgres", "mysql", "mariadb") else None,
        endpoint=extras.pop("endpoint"),
        port=extras.pop("port"),
        username=extras.pop("username"),
        password=extras.pop("password"),
        database=extras.pop("database", None),
        sslmode=extras.pop("sslmode", "prefer"),
        provider=provider,
        extras=extras,
    )

"""The keys that every Secret has."""

from function.core.formats import uris
from function.core.formats.connection import Connection

CORE_KEYS = ("endpoint", "port", "username", "password")
_PLAIN_KEYS = frozenset({*CORE_KEYS, "host", "sslmode", "type", "provider", "database"})
_ALL_KEYS = _PLAIN_KEYS | {"uri", "jdbc-uri"}
STANDARD_EXTRA_KEYS = ("ca.crt", "reader-endpoint", "pooler-endpoint")
EXTRA_KEYS = (*STANDARD_EXTRA_KEYS, "connection-name", "pooler-port")
"""Every additional key that a back end may add. The last two are reserved only on the clouds that have them."""
RESERVED_KEYS = _ALL_KEYS | set(STANDARD_EXTRA_KEYS)
"""Names that mean the same in every Secret, so a user's key cannot have one even while it is absent."""

# Spring Cloud Bindings knows MariaDB only as mysql.
_BINDING_TYPES = {"postgres": "postgresql", "mysql": "mysql", "mariadb": "mysql", None: "database"}


def names(engine: str | None) -> frozenset[str]:
    """Return the standard keys that a database of this engine can have."""
    return _PLAIN_KEYS if engine is None else _ALL_KEYS


def data(connection: Connection) -> dict[str, str]:
    """Return the standard keys and the extras. An extra never replaces a standard key."""
    keys = {
        "endpoint": connection.endpoint,
        "port": connection.port,
        "username": connection.username,
        "password": connection.password,
        "host": connection.endpoint,
        "sslmode": connection.sslmode,
        "type": _BINDING_TYPES[connection.engine],
        "provider": connection.provider,
    }
    if connection.database:
        keys["database"] = connection.database
    if connection.engine is not None:
        keys["uri"] = uris.uri(connection)
        keys["jdbc-uri"] = uris.jdbc_uri(connection)
    for name, value in connection.extras.items():
        if value:
            keys.setdefault(name, value)
    return keys

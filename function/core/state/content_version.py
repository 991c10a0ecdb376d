"""The annotation that changes whenever a published Secret's content does.

The digest hashes a `repr`. If that `repr` changes, every Secret is rewritten and every pod that watches one restarts.
"""

from function.api.secret import SecretShape
from function.backend_api.names import digest
from function.core import formats

# Never add to this set: a new Secret key must not change the digest of existing Secrets.
_HASHED_EXTRAS = frozenset({"ca.crt", "reader-endpoint", "pooler-endpoint"})


def write(connection: formats.Connection, shape: SecretShape, generation: int) -> str:
    """The password is represented by a counter, because a hash of it could be brute-forced."""
    public = (connection.endpoint, connection.port, connection.username, connection.database, connection.sslmode)
    extras = sorted(item for item in connection.extras.items() if item[0] in _HASHED_EXTRAS)
    mount = (shape.mount_path,) if shape.mount_path else ()
    return f"{generation}-{digest(repr((public, extras, shape.formats, sorted(shape.keys.items()), *mount)), 12)}"


def generation(annotation: str) -> int:
    count = annotation.partition("-")[0]
    return int(count[:9]) if count.isascii() and count.isdigit() else 0

"""The names, keys and annotations that identify resources. They are a stored format, so never change them."""

import hashlib
import re
from dataclasses import dataclass

from function.api import GROUP

SERVER = "server"
"""The key of the resource that holds the data."""
OWNER = f"{GROUP}/owner"
PASSWORD_REVISION = f"{GROUP}/password-revision"
RELEASED = f"{GROUP}/released"
"""On a managed resource that is only observed, because what it stands for is no longer part of this database."""
PAUSED = "crossplane.io/paused"
CREATE_PENDING = "crossplane.io/external-create-pending"

_SLUG_LENGTH = 23
_NOT_IN_SLUG = re.compile(r"[^a-z0-9]+")
# App teams choose their names. Where all teams share one set of names, the hash must be too long to brute-force.
_SHARED_DIGITS = 16
_OWN_DIGITS = 8


@dataclass(frozen=True, slots=True)
class Names:
    owner: str
    """The value of our ownership annotation."""
    object: str
    """The server's Kubernetes name, and the prefix of other objects' names. A DNS label of at most 40 characters."""
    cloud: str
    """The server's name in the cloud, and the prefix of other cloud names. A DNS label of at most 40 characters."""
    namespace: str
    """Where private Secrets and namespaced resources live."""
    archive: str
    """The folder for the server's backups, below the platform's bucket."""

    @classmethod
    def derive(
        cls, installation: str, kind: str, namespace: str, name: str, *, private_namespace: str, shared: bool
    ) -> "Names":
        owner = f"{kind}/{namespace}/{name}"
        return cls(
            owner=owner,
            object=hashed(name, owner, _SHARED_DIGITS if shared else _OWN_DIGITS),
            cloud=hashed(f"{namespace}-{name}", f"{installation}/{owner}", _SHARED_DIGITS),
            namespace=private_namespace,
            archive=f"{installation}/{namespace}/{kind.lower()}/{name}",
        )

    def child(self, role: str, text: str) -> str:
        """Name the object of kind `role` for a user-chosen name, such as a database's."""
        return f"{self.object}-{role}-{hashed(text, text, _OWN_DIGITS)}"


@dataclass(frozen=True, slots=True)
class Origin:
    """The server that a database was restored from, or has adopted."""

    cloud: str
    archive: str
    """The folder of its backups, below the platform's bucket."""
    snapshot: str = ""
    """The final snapshot that a restore by name resolved to."""
    backups: str = ""
    """Or the cloud's ID of the automatic backups that it resolved to, if their server is deleted or in another region.
    """


def provider_secret_name(names: Names) -> str:
    return f"{names.object}-provider"


def archive_path(archive: str, generation: int | None) -> str:
    # No Kubernetes name has an underscore, so no other database's folder is spelled like this.
    return f"{archive}_{generation}" if generation and generation > 1 else archive


def hashed(readable: str, identity: str, digits: int) -> str:
    """Make a name that is legal everywhere: it starts like `readable`, and differs whenever `identity` does."""
    slug = _NOT_IN_SLUG.sub("-", readable.lower()).strip("-")
    if not slug[:1].isalpha():
        slug = f"db-{slug}"
    return f"{slug[:_SLUG_LENGTH].rstrip('-')}-{digest(identity, digits)}"


def digest(text: str, digits: int = _SHARED_DIGITS) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:digits]

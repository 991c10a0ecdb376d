"""Whose database this is, and the names that follow from that. Names are a stored format: they never change."""

import hashlib
import re
from dataclasses import dataclass

from function.api.problems import InvalidError, Problem
from function.core.observed import Fields, Observed

_SLUG_LENGTH = 23
# A team chooses its names. Where all teams share one name space, it must not be able to search for a collision.
_SHARED_DIGITS = 16
_OWN_DIGITS = 8


@dataclass(slots=True)
class Owner:
    """The XR, or its claim where it has one."""

    kind: str
    namespace: str
    """The team's namespace: the only one where we read or publish users' Secrets."""
    name: str
    private_namespace: str
    legacy: bool
    """A v1-style XR: it composes cluster-scoped kinds and publishes composite connection details."""
    claim: Fields | None

    @classmethod
    def of(cls, xr: Observed) -> "Owner":
        kind, name, namespace = xr.text("kind"), xr.metadata.text("name"), xr.metadata.text("namespace")
        if not kind or not name:
            raise InvalidError(Problem("metadata.name", "the request has no named composite resource; add the name"))
        if namespace:
            return cls(kind, namespace, name, namespace, legacy=False, claim=None)

        private = xr.text("spec", "writeConnectionSecretToRef", "namespace")
        claim = xr.at("spec", "claimRef")
        claimed = claim.text("name") and claim.text("namespace")
        if private and claimed:
            return cls(claim.text("kind"), claim.text("namespace"), claim.text("name"), private, True, claim)
        if private:
            return cls(kind, private, name, private, legacy=True, claim=None)
        if claimed:
            fix = "is missing, so private Secrets have nowhere to live"
            raise InvalidError(
                Problem(
                    "spec.writeConnectionSecretToRef",
                    f"{fix}; set writeConnectionSecretsToNamespace in the Composition",
                )
            )
        raise InvalidError(
            Problem(
                "metadata.namespace",
                "is missing, and Crossplane discards the connection details of a cluster-scoped v2 XR; use a "
                "namespaced XR, or a v1-style one with spec.writeConnectionSecretToRef.namespace",
            )
        )

    @property
    def guards_private_secrets(self) -> bool:
        """Whether the private Secrets, the provider's among them, are out of the team's reach."""
        return self.legacy and (self.claim is None or self.private_namespace != self.namespace)


@dataclass(slots=True)
class Names:
    owner: str
    """The value of our ownership annotation."""
    object: str
    """The server's Kubernetes name, and the stem of the others. A DNS label of at most 40 characters."""
    cloud: str
    """The server's name in the cloud, and the stem of the others. A DNS label of at most 40 characters."""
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

    @classmethod
    def of(cls, owner: Owner, installation: str) -> "Names":
        return cls.derive(
            installation,
            owner.kind,
            owner.namespace,
            owner.name,
            private_namespace=owner.private_namespace,
            shared=owner.legacy,
        )

    def child(self, role: str, text: str) -> str:
        """Name the object that plays `role` for a user's text, such as a database's name."""
        return f"{self.object}-{role}-{hashed(text, text, _OWN_DIGITS)}"


def hashed(readable: str, identity: str, digits: int) -> str:
    """Make a name that is legal everywhere: it starts like `readable`, and differs whenever `identity` does."""
    slug = re.sub(r"[^a-z0-9]+", "-", readable.lower()).strip("-")
    if not slug[:1].isalpha():
        slug = f"db-{slug}"
    return f"{slug[:_SLUG_LENGTH].rstrip('-')}-{digest(identity, digits)}"


def digest(text: str, digits: int = _SHARED_DIGITS) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:digits]

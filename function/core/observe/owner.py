"""The XR or claim that owns the database."""

from function.api.problems import InvalidError, Problem
from function.backend_api.names import Names
from function.backend_api.objects import Fields, Observed
from function.frozen import Struct


class Owner(Struct, frozen=True):
    """The XR, or its claim where it has one."""

    kind: str
    namespace: str
    """The app team's namespace: the only one where its Secrets are read or published."""
    name: str
    private_namespace: str
    legacy: bool
    """A v1-style XR: it composes cluster-scoped kinds and publishes composite connection details."""
    claim: Fields | None

    @classmethod
    def of(cls, xr: Observed) -> "Owner":
        kind, name, namespace = xr.text("kind"), xr.metadata.text("name"), xr.metadata.text("namespace")
        if not kind or not name:
            raise InvalidError(
                Problem("metadata.name", "the request has no composite resource with a name; add the name")
            )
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
            fix = "is missing, so there is no namespace for the private Secrets"
            raise InvalidError(
                Problem(
                    "spec.writeConnectionSecretToRef",
                    f"{fix}; set writeConnectionSecretsToNamespace in the Composition",
                )
            )
        raise InvalidError(
            Problem(
                "metadata.namespace",
                "is missing, and so is spec.writeConnectionSecretToRef.namespace. Crossplane discards the connection "
                "details of a cluster-scoped v2 XR; use a namespaced XR, or a v1-style XR with that field or with "
                "writeConnectionSecretsToNamespace in its Composition",
            )
        )

    @property
    def guards_private_secrets(self) -> bool:
        """Whether the private Secrets, including the provider's, are outside the app team's namespace."""
        return self.legacy and (self.claim is None or self.private_namespace != self.namespace)


def names_of(owner: Owner, installation: str) -> Names:
    return Names.derive(
        installation,
        owner.kind,
        owner.namespace,
        owner.name,
        private_namespace=owner.private_namespace,
        shared=owner.legacy,
    )

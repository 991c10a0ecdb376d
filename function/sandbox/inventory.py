"""Finds the XRs and claims in a cluster, and what belongs to each."""

from function.sandbox import composed
from function.sandbox.cluster import Cluster
from function.sandbox.connection import CONNECTION_TYPE, connection_secret_ref, is_controllable
from function.sandbox.definitions import Definitions
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import controller_uid, dig, secret_ref

_COMPOSITION = ("apiextensions.crossplane.io/v1", "Composition")
_OUR_GROUP = "database.fn.crossplane.io/"


def is_ours(obj: Object) -> bool:
    """Whether this function composed it, rather than another step."""
    return f"{_OUR_GROUP}owner" in (obj["metadata"].get("annotations") or {})


def _is_a_users(secret: Object) -> bool:
    """The owner of a user's Secret ends in `#<user>`."""
    return "#" in str(dig(secret, "metadata", "annotations", f"{_OUR_GROUP}owner"))


class Inventory:
    def __init__(self, cluster: Cluster, definitions: Definitions) -> None:
        self._cluster = cluster
        self._definitions = definitions

    def xrs(self) -> list[Ref]:
        return [Ref.to(xr) for kind in self._composite_types() for xr in self._cluster.peek_all(*kind)]

    def claims(self) -> dict[Ref, str]:
        """Return each claim, and the kind of its XR."""
        claims: dict[Ref, str] = {}
        for api_version, kind in self._composite_types():
            offered = dig(self._definitions.xrd(api_version, kind), "spec", "claimNames", "kind")
            for claim_kind in [offered] if offered else [f"{kind.removeprefix('X')}Claim", f"{kind}Claim"]:
                # SQLDatabaseClaim could be guessed for SQLDatabase too, whose Composition may come later.
                for claim in self._cluster.peek_all(api_version, claim_kind):
                    claims.setdefault(Ref.to(claim), kind)
        return claims

    def composition_for(self, xr: Object) -> Object | None:
        name = dig(composed.machinery_field(xr, "compositionRef"), "name")
        wanted = dig(composed.machinery_field(xr, "compositionSelector"), "matchLabels")
        if not name and wanted is None:
            name = dig(self._definitions.xrd(xr["apiVersion"], xr["kind"]), "spec", "defaultCompositionRef", "name")
        labels = wanted if isinstance(wanted, dict) else {}
        for composition in self._cluster.peek_all(*_COMPOSITION):
            metadata, kind = composition["metadata"], composition["spec"]["compositeTypeRef"]
            selected = metadata["name"] == name if name else labels.items() <= (metadata.get("labels") or {}).items()
            if selected and (kind["apiVersion"], kind["kind"]) == Ref.to(xr)[:2]:
                return composition
        return None

    def publish_input(self, xr: Object) -> Object | None:
        given = (step.get("input") for step in dig(self.composition_for(xr), "spec", "pipeline") or ())
        ours = (each for each in given if str(dig(each, "apiVersion")).startswith(_OUR_GROUP))
        return next((each for each in ours if each.get("kind") == "Publish"), None)

    def resources(self, xr: Object) -> dict[str, Object]:
        found = [obj for ref in composed.referenced(xr) if (obj := self._cluster.peek(ref))]
        ours = [obj for obj in found if controller_uid(obj) in (None, xr["metadata"]["uid"])]
        return {key: obj for obj in ours if (key := composed.resource_key(obj))}

    def published_ref(self, owner: Object) -> Ref | None:
        is_claim = Ref.to(owner) in self.claims()
        if not is_claim and not self._definitions.is_legacy(owner):
            return self._composed_secret(owner)
        ref = connection_secret_ref(owner)
        secret = self._cluster.peek(ref) if ref else None
        # Crossplane creates a v1-style XR's Secret empty on the first pass, whatever a function does.
        return ref if secret and is_controllable(secret, owner) and (is_claim or secret.get("data")) else None

    def _composed_secret(self, xr: Object) -> Ref | None:
        """Find the application's Secret among a namespaced XR's: by its name, or else by its type and keys."""
        publish = self.publish_input(xr)
        names = (
            str(dig(publish, "secretName") or "").replace("{name}", xr["metadata"]["name"]),
            dig(xr, "status", "connection", "secretName"),
            dig(xr, "spec", "writeConnectionSecretToRef", "name"),
            f"{xr['metadata']['name']}-connection",
        )
        for ref in (secret_ref(str(name), Ref.to(xr).namespace) for name in names if name):
            secret = self._cluster.peek(ref)
            if secret and publish and not is_ours(secret):
                continue
            if secret and composed.resource_key(secret) and controller_uid(secret) in (None, xr["metadata"]["uid"]):
                return ref
        for obj in self.resources(xr).values():
            looks_right = is_ours(obj) and dig(obj, "data", "endpoint") if publish else dig(obj, "data", "uri")
            if obj.get("type") == CONNECTION_TYPE and looks_right and not _is_a_users(obj):
                return Ref.to(obj)
        return None

    def _composite_types(self) -> list[tuple[str, str]]:
        types = [composition["spec"]["compositeTypeRef"] for composition in self._cluster.peek_all(*_COMPOSITION)]
        return list(dict.fromkeys((entry["apiVersion"], entry["kind"]) for entry in types))

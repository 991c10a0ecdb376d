"""Reads the objects of one live database, and checks that it is safe to move."""

from collections.abc import Sequence
from typing import NamedTuple

from function.backend_api.manifests import CONNECTION_TYPE, as_dict, as_list
from function.backend_api.names import OWNER
from function.cli.live import Live, group_of, machinery
from function.cli.migrate import servers
from function.cli.migrate.errors import CannotMoveError
from function.cli.migrate.fields import external_name
from function.core.state import keys
from function.sandbox.composed import resource_key
from function.sandbox.conditions import conditions_of
from function.sandbox.connection import connection_secret_ref
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import SECRET, controller_uid, describe, dig, is_paused, secret_ref

OWN_CONDITIONS = ("ConnectionReady", "CredentialsSynced", "SpecApplied")


class Source(NamedTuple):
    xr: Object
    claim: Object | None
    composed: Sequence[Object]
    server: Object
    secret_ref: Ref
    secret: Object | None
    """None if --live does not contain it."""
    unseen: Sequence[Ref]
    """The composed Secrets that --live does not contain."""

    def __repr__(self) -> str:
        return f"Source({self.secret_ref})"

    @property
    def owner(self) -> Object:
        """The object that the app team applies: the claim, or else the XR."""
        return self.claim or self.xr

    @property
    def is_ours(self) -> bool:
        return is_ours(self.server)

    @property
    def managed(self) -> list[Object]:
        """The managed resources. Deleting one can delete something in the cloud."""
        return [each for each in self.composed if dig(each, "spec", "forProvider") is not None]

    @property
    def usages(self) -> list[Object]:
        return [each for each in self.composed if each["kind"] in ("Usage", "ClusterUsage")]

    @property
    def protections(self) -> list[Object]:
        """The Usages that block deletion. Those with spec.by only set the order of deletion."""
        return [each for each in self.usages if not dig(each, "spec", "by")]

    @property
    def other_published(self) -> list[Object]:
        """The Secrets that a Publish step wrote, other than the one that is handed over."""
        return [each for each in self.composed if _is_our_published_secret(each) and Ref.to(each) != self.secret_ref]

    @property
    def kept(self) -> list[Ref]:
        """The objects that must survive the old XR's deletion, because something may still use them."""
        going = [*self.managed, *self.usages, *filter(_is_our_private_secret, self.composed)]
        details = filter(None, map(connection_secret_ref, self.managed))
        readable = [] if self.is_ours else [ref for ref in details if ref.namespace == self.secret_ref.namespace]
        others = [Ref.to(each) for each in self.composed if each not in going]
        return sorted({*others, *readable, *self.unseen} - {self.secret_ref})


def is_ours(resource: Object) -> bool:
    return bool(dig(resource, "metadata", "annotations", keys.EFFECTIVE_SPEC))


def owner_ref(xr: Object) -> Ref:
    claim = as_dict(dig(xr, "spec", "claimRef"))
    return _ref(claim) if claim else Ref.to(xr)


def composed_refs(xr: Object) -> list[Ref]:
    own = Ref.to(xr).namespace
    refs = map(_ref, as_list(machinery(xr, "resourceRefs"), dict))
    return [ref._replace(namespace=own or ref.namespace) for ref in refs]


def read(xr: Object, live: Live) -> Source:
    claim = _claim(xr, live)
    refs = composed_refs(xr)
    unseen = [] if live.is_whole else [ref for ref in refs if ref[:2] == SECRET and not live.get(ref)]
    composed = [_composed(ref, xr, live) for ref in refs if ref not in unseen]
    found = list(filter(servers.is_server, composed))
    if len(found) != 1:
        raise CannotMoveError(f"it composes {len(found)} primary servers, but a SQLDatabase adopts exactly one")
    [server] = found
    ref = _application_secret(claim or xr, composed, server)
    source = Source(xr, claim, composed, server, ref, live.get(ref), unseen)
    _check_at_rest(source)
    _check_secret(source, live)
    return source


def login_resource(source: Source, username: str) -> Object | None:
    """Return the User of that name, in the server's own API group."""
    group = group_of(source.server["apiVersion"])
    users = (each for each in source.managed if (group_of(each["apiVersion"]), each["kind"]) == (group, "User"))
    return next((each for each in users if external_name(each) == username), None)


def _ref(reference: Object) -> Ref:
    return Ref(*(str(reference.get(field) or "") for field in ("apiVersion", "kind", "name", "namespace")))


def _existing(ref: Ref, live: Live) -> Object:
    found = live.get(ref) if ref.name else None
    if found is None:
        fix = "does not exist; wait until the XR is Ready" if live.is_whole else "is not in --live; add it"
        raise CannotMoveError(f"{describe(ref)} {fix}")
    return found


def _claim(xr: Object, live: Live) -> Object | None:
    if not dig(xr, "spec", "claimRef"):
        return None
    claim = _existing(owner_ref(xr), live)
    if dig(claim, "spec", "resourceRef", "name") != xr["metadata"]["name"]:
        raise CannotMoveError(f"{describe(Ref.to(xr))} refers to it, but not the reverse; correct its spec.resourceRef")
    return claim


def _composed(ref: Ref, xr: Object, live: Live) -> Object:
    """Check the owner: a team can put any reference in its XR, and must not gain access to another team's server."""
    found = _existing(ref, live)
    if controller_uid(found) != xr["metadata"].get("uid", ""):
        raise CannotMoveError(f"its XR lists {describe(ref)} but does not control it; check who owns it")
    if machinery(found, "resourceRefs") or dig(found, "spec", "resourceRef"):
        raise CannotMoveError(f"it composes the XR or claim {describe(ref)}, and nested XRs cannot be moved")
    return found


def _is_our_secret(resource: Object) -> bool:
    return Ref.to(resource)[:2] == SECRET and bool(dig(resource, "metadata", "annotations", OWNER))


def _is_our_published_secret(resource: Object) -> bool:
    return _is_our_secret(resource) and (resource_key(resource) or "").startswith(keys.CONNECTION_PREFIX)


def _is_our_private_secret(resource: Object) -> bool:
    return _is_our_secret(resource) and not _is_our_published_secret(resource)


def _application_secret(owner: Object, composed: Sequence[Object], server: Object) -> Ref:
    if named := connection_secret_ref(owner):
        return named
    if Ref.to(owner).namespace and not dig(owner, "spec", "resourceRef"):
        published = [Ref.to(each) for each in composed if each.get("type") == CONNECTION_TYPE]
        if len(published) == 1:
            return secret_ref(published[0].name, published[0].namespace)
        if not published and (details := connection_secret_ref(server)):
            return details
    raise CannotMoveError("it is not clear which Secret applications read; set spec.writeConnectionSecretToRef")


def _check_at_rest(source: Source) -> None:
    if not all(each["metadata"].get("uid") for each in (source.owner, source.xr, *source.composed)):
        raise CannotMoveError("an object has no metadata.uid; pass kubectl's output to --live unchanged")
    if controller_uid(source.owner) is not None:
        raise CannotMoveError("another resource controls it, and would recreate it after the move")
    for each in (source.owner, source.xr, *source.managed):
        name = describe(Ref.to(each))
        if is_paused(each):
            raise CannotMoveError(f"{name} is paused; finish or undo the earlier move, or remove crossplane.io/paused")
        if "deletionTimestamp" in each["metadata"]:
            raise CannotMoveError(f"{name} is being deleted")
    awaited = [(source.server, "Ready"), *((source.xr, each) for each in OWN_CONDITIONS if source.is_ours)]
    for each, condition_type in awaited:
        found = conditions_of(each).get(condition_type)
        if found is None or found.status != "True":
            reason = found and found.reason
            fix = f"its reason is {reason}, so wait or follow its message" if reason else "wait until it is"
            raise CannotMoveError(f"{condition_type} is not true on {describe(Ref.to(each))}; {fix}")
    if source.is_ours and dig(source.xr, "spec", "users"):
        raise CannotMoveError("it has spec.users, whose passwords and Secrets cannot be moved")


def _check_secret(source: Source, live: Live) -> None:
    name = describe(source.secret_ref)
    if source.secret is None:
        if live.is_whole:
            raise CannotMoveError(f"{name} does not exist; wait until it is published")
        return
    writers = {each["metadata"].get("uid") for each in (source.owner, *source.managed)}
    controller, type_ = controller_uid(source.secret), source.secret.get("type", "Opaque")
    # As in Crossplane, a connection Secret with no controller (after a restore, say) belongs to whoever refers to it.
    if controller not in writers and (controller is not None or type_ != CONNECTION_TYPE):
        raise CannotMoveError(f"{name} belongs to something other than this claim or XR, so it cannot be handed over")
    if type_ not in (CONNECTION_TYPE, "Opaque") or source.secret.get("immutable"):
        raise CannotMoveError(f"{name} is immutable or of a special type, so a SQLDatabase cannot write it")

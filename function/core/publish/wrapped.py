"""Looks inside a resource that only wraps another object, and finds connection details that Crossplane omits."""

from dataclasses import replace

from function.backend_api.backend import Reader
from function.backend_api.objects import SECRET, Observed, ObservedResources
from function.backend_api.observation import LoginObservation, ServerObservation
from function.core.observe.resources import Resources
from function.core.publish.checks import is_object_name
from function.core.request import Request
from function.frozen import copy_with

MANIFEST = ("spec", "forProvider", "manifest")
_OBSERVED_MANIFEST = ("status", "atProvider", "manifest")
_REFERENCE = ("spec", "writeConnectionSecretToRef")


def is_wrapper(resource: Observed) -> bool:
    return bool(resource.text(*MANIFEST, "kind"))


def inside(resource: Observed) -> Observed:
    """Return the wrapped object as last observed, or as desired until then. Return any other resource unchanged."""
    if not is_wrapper(resource):
        return resource
    return resource.object_at(*(_OBSERVED_MANIFEST if resource.text(*_OBSERVED_MANIFEST, "kind") else MANIFEST))


def with_own_details(request: Request, resource: Observed, name: str) -> Observed:
    """Take the details from a Secret only if the resource owns it: an app team may have chosen the name."""
    namespace = resource.metadata.text("namespace") or resource.text(*_REFERENCE, "namespace")
    uid = resource.metadata.text("uid")
    if not (uid and namespace and is_object_name(name)) or request.xr.metadata.text("namespace") not in ("", namespace):
        return resource
    secret = request.require(SECRET, name, namespace)
    is_own = secret and any(each.text("uid") == uid for each in secret.metadata.each("ownerReferences"))
    return resource.with_details_from(secret) if secret and is_own else resource


def opened(request: Request, resource: Observed) -> Observed:
    """Like `inside`, but add a wrapped managed resource's own connection details."""
    inner = inside(resource)
    return resource if inner is resource else with_own_details(request, inner, inner.text(*_REFERENCE, "name"))


def reader_through(wrapper: Observed, reader: Reader) -> Reader:
    """Add what only the wrapper reports: its apply error, and the login of an object in another cluster."""
    synced = wrapper.condition("Synced")
    is_refused = synced.text("status") == "False" and synced.text("reason") != "ReconcilePaused"
    username, password = wrapper.detail("username"), wrapper.detail("password")

    def read(server: Observed, resources: ObservedResources) -> ServerObservation:
        seen = reader.read(server, resources)
        if username and password and not reader.writes_connection_secret:
            seen = copy_with(seen, provider={**seen.provider, "username": username}, login=LoginObservation(password))
        return copy_with(seen, error=seen.error or (synced.text("message") if is_refused else ""))

    return replace(reader, read=read, gives_way=True)


class OpenedResources(Resources):
    """`get` returns the wrapped objects, for readers. `any` returns the wrappers, for mappings."""

    __slots__ = ()

    def get(self, key: str) -> Observed | None:
        found = super().get(key)
        return opened(self._request, found) if found and "." in inside(found).text("apiVersion") else None

"""The managed resources that accompany a cloud server: its database, replicas, parameters and rules."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from function.api import GROUP
from function.api.spec import DatabaseSpec
from function.backend_api import manifests
from function.backend_api.build import BuildInput, Built
from function.backend_api.contents import Database
from function.backend_api.names import OWNER, RELEASED
from function.backend_api.objects import Manifest, Observed, ObservedResources
from function.backend_api.observation import LoginObservation
from function.backends.common import managed
from function.frozen import copy_with

DATABASE = "database"
REPLICA = "replica-"
RESOURCE_NAME = "crossplane.io/composition-resource-name"
AWAITS_DATABASE = f"{GROUP}/awaits-database"
PLATFORM_NETWORK = f"{GROUP}/platform-network"
"""Annotation on a server: the parts of its network that the platform team manages."""


def of(server: Observed, composed: ObservedResources, kind: str, prefix: str) -> Iterator[Observed]:
    """Yield the objects of a kind in the server's API group. If we composed the server, select them by key prefix."""
    group = server.text("apiVersion").partition("/")[0]
    candidates = map(composed.get, composed.listed(prefix)) if server.annotation(OWNER) else composed.of_kind(kind)
    return (each for each in candidates if each and each.text("apiVersion").partition("/")[0] == group)


def external_name(resource: Observed) -> str:
    return resource.annotation(managed.EXTERNAL_NAME) or resource.metadata.text("name")


def is_ready(resource: Observed | None) -> bool:
    return resource is not None and resource.condition("Ready").text("status") == "True"


def database(resource: Observed) -> Database:
    ready, _, error = managed.health(resource)
    return Database(external_name(resource), exists=ready, error=error)


def known(resource: Observed | None, *path: str) -> str:
    """Return a field from the status or, while that is blank, from the spec that was last sent."""
    if resource is None:
        return ""
    return resource.text("status", "atProvider", *path) or resource.text("spec", "forProvider", *path)


def kept(resource: Observed | None, *path: str) -> str:
    """Return what to send for a field that must stay as it is. See `managed.enforced`."""
    sent = resource and managed.enforced(resource)
    return (sent and sent.text(*path)) or known(resource, *path)


def grown(least: int, path: tuple[str, ...], *resources: Observed | None) -> int:
    """Return the largest of `least` and the sizes in the resources' status and spec."""
    places = (("status", "atProvider"), ("spec", "forProvider"))
    return max([least, *(each.number(*place, *path) for each in resources if each for place in places)])


def awaiting(spec: DatabaseSpec) -> dict[str, str]:
    """Return the annotations for a server. A new server's login is unusable until its first database exists."""
    return {} if spec.adopt or spec.restore_from else {AWAITS_DATABASE: "true"}


def awaiting_database(login: LoginObservation, databases: Sequence[Observed]) -> LoginObservation:
    ready, _, error = managed.health(databases[0]) if databases else (False, "", "")
    return copy_with(login, usable=login.usable and ready, error=login.error or error)


def ours(given: BuildInput[Any], *prefixes: str) -> dict[str, Observed]:
    """Return our resources whose key has one of the prefixes. Another step's keys can have them too."""
    listed = ((key, given.resources.get(key)) for key in given.resources.listed() if key.startswith(prefixes))
    return {key: each for key, each in listed if each and each.annotation(OWNER) == given.names.owner}


def replicas(given: BuildInput[Any]) -> dict[str, Observed]:
    return {key: each for key, each in ours(given, REPLICA).items() if not each.annotation(RELEASED)}


def retiring(given: BuildInput[Any], wanted: Mapping[str, Manifest], *prefixes: str) -> Built:
    """Give unwanted resources the Delete policy before they are removed. Under Orphan they would stay in effect."""
    leaving = {}
    for key, observed in ours(given, *prefixes).items():
        if key not in wanted and not observed.annotation(RELEASED):
            policies = observed.get("spec", "managementPolicies")
            if not manifests.allows(policies, "Delete"):
                patch = {"spec": {"managementPolicies": [*policies, "Delete"]}}
                leaving[key] = manifests.merged(manifests.repeat(observed), patch)
    return Built(leaving, retiring=tuple(leaving))


def released(observed: Observed) -> Manifest:
    patch = {"metadata": {"annotations": {RELEASED: "true"}}, "spec": {"managementPolicies": ["Observe"]}}
    manifest: Manifest = manifests.merged(manifests.repeat(observed), patch)
    return manifest


def releasing(unwanted: Mapping[str, Observed]) -> dict[str, Manifest]:
    """Release these resources before they are removed, so that nothing is deleted in the cloud."""
    return {key: released(each) for key, each in unwanted.items() if not each.annotation(RELEASED)}


def upgrade_refusal(old: DatabaseSpec, new: DatabaseSpec) -> dict[str, str]:
    """A server and its replicas must be upgraded in a set order, which a single edit cannot ensure."""
    if old.version and new.version != old.version and (old.read_replicas or new.read_replicas):
        return {"version": "cannot be raised while there are read replicas; set readReplicas to 0 first"}
    return {}

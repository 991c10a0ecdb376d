"""A replica that someone has promoted is a server with data of its own, so it is neither changed nor deleted.

Its resource stays for as long as the server has that name. A new one would find the server, and update it at once.
"""

from collections.abc import Callable
from typing import Any

from function.backend_api import manifests
from function.backend_api.build import BuildInput, Built
from function.backend_api.issues import Issue, held_back, remark
from function.backend_api.names import RELEASED
from function.backend_api.objects import Kind, Observed
from function.backends.common import companions, managed
from function.frozen import copy_with

ShowsPromotion = Callable[[Observed], bool]
"""Reads a status that is not blank."""


def is_promoted(replica: Observed, shows_promotion: ShowsPromotion) -> bool:
    if managed.is_not_found(replica):
        return False  # It was deleted, so a new replica can take its name.
    if companions.is_ready(replica) and replica.has("status", "atProvider", "id"):
        return shows_promotion(replica)
    return bool(replica.annotation(RELEASED))


def leave_alone(given: BuildInput[Any], built: Built, shows_promotion: ShowsPromotion, *part_prefixes: str) -> Built:
    """Release each promoted replica, and its parts: their keys are a prefix, the replica's key and a hyphen.

    Any other replica that a stale XR hides stays as it is, since its disk may be larger than a new one's.
    """
    hidden = _hidden(given, built)
    built |= Built({key: manifests.repeat(each) for key, each in hidden.items()})
    for key, replica in (companions.ours(given, companions.REPLICA) | hidden).items():
        if is_promoted(replica, shows_promotion):
            parts = tuple(f"{prefix}{key}-" for prefix in part_prefixes)
            resources = {each: manifest for each, manifest in built.resources.items() if not each.startswith(parts)}
            resources |= {key: companions.released(replica), **companions.releasing(companions.ours(given, *parts))}
            built = copy_with(built, resources=resources, issues=(*built.issues, _issue(given, key)))
    return built


def _hidden(given: BuildInput[Any], built: Built) -> dict[str, Observed]:
    """Return the replicas that were built as new, but exist: a stale XR does not list them."""
    found, listed = {}, given.resources.listed(companions.REPLICA)
    for key, manifest in built.resources.items():
        if key.startswith(companions.REPLICA) and key not in listed:
            kind, metadata = Kind(manifest["apiVersion"], manifest["kind"]), manifest["metadata"]
            name, namespace = metadata["name"], metadata["namespace"] or ""
            if replica := given.resources.find(key, kind, name, namespace, given.names.owner).resource:
                found[key] = replica
    return found


def _issue(given: BuildInput[Any], key: str) -> Issue:
    number, field = int(key.removeprefix(companions.REPLICA)), "spec.readReplicas"
    why = f"{key} was promoted to a server of its own, which the function neither changes nor deletes"
    if number > given.spec.read_replicas:
        return remark(field, why)
    return held_back(field, f"{why}. Set the field to {number - 1}, or delete that server to get a new replica")

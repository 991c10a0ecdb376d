"""A replica that someone has promoted is a server with data of its own, so it is neither changed nor deleted."""

from collections.abc import Callable
from typing import Any

from function.backend_api.build import BuildInput, Built
from function.backend_api.issues import Issue, held_back
from function.backend_api.objects import Observed
from function.backends.common import companions, managed
from function.frozen import copy_with

ShowsPromotion = Callable[[Observed], bool]
"""Reads a status that is not blank."""


def is_promoted(replica: Observed, shows_promotion: ShowsPromotion) -> bool:
    if managed.is_not_found(replica):
        return False  # It was deleted, so a new replica can take its name.
    if companions.is_ready(replica) and replica.has("status", "atProvider", "id"):
        return shows_promotion(replica)
    return managed.is_only_observed(replica)


def leave_alone(given: BuildInput[Any], built: Built, shows_promotion: ShowsPromotion, *part_prefixes: str) -> Built:
    """Only observe each promoted replica, and the parts whose keys are a prefix, the replica's key and a hyphen."""
    for key in given.resources.listed(companions.REPLICA):
        if (replica := given.resources.get(key)) and is_promoted(replica, shows_promotion):
            parts = tuple(f"{prefix}{key}-" for prefix in part_prefixes)
            own = {key, *(each for each in (*built.resources, *given.resources.listed()) if each.startswith(parts))}
            resources = {each: manifest for each, manifest in built.resources.items() if each not in own}
            for each in sorted(own):
                resources |= companions.releasing(given, each, is_wanted=each in built.resources)
            built = copy_with(built, resources=resources, issues=(*built.issues, *_issues(given, key)))
    return built


def _issues(given: BuildInput[Any], key: str) -> list[Issue]:
    number = int(key.removeprefix(companions.REPLICA))
    fix = f"Set the field to {number - 1} to release it, or delete it in the cloud to get a new replica"
    why = f"{key} was promoted to a server of its own, which the function neither changes nor deletes. {fix}"
    return [held_back("spec.readReplicas", why)] if number <= given.spec.read_replicas else []

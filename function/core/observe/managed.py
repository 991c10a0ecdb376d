"""Crossplane's standard signs of whether a provider is working on a managed resource."""

from function.backend_api.names import PAUSED
from function.backend_api.objects import Observed


def is_paused(resource: Observed) -> bool:
    return resource.annotation(PAUSED) == "true"


def has_unread_edit(resource: Observed) -> bool:
    """Best effort: some providers never set observedGeneration, and none sets it every time."""
    read = resource.condition("Synced").number("observedGeneration")
    return 0 < read < resource.number("metadata", "generation")

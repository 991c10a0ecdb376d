"""Crossplane's standard signs of whether a provider is working on a managed resource."""

from function.backend_api.names import PAUSED
from function.backend_api.objects import Observed


def is_paused(resource: Observed) -> bool:
    return resource.annotation(PAUSED) == "true"


def has_unread_edit(resource: Observed) -> bool:
    """Best effort: some providers never set observedGeneration, and none sets it every time.

    The end of a pause is an edit too, although it does not raise the generation.
    """
    synced = resource.condition("Synced")
    is_behind = 0 < synced.number("observedGeneration") < resource.number("metadata", "generation")
    return is_behind or synced.text("reason") == "ReconcilePaused"

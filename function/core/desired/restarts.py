"""Uses the back end's table to find the changes to a composed resource that restart the server."""

from collections.abc import Iterator
from typing import Any

from function.backend_api import manifests
from function.backend_api.backend import Backend
from function.backend_api.objects import Manifest
from function.backend_api.restarts import Restart
from function.core.desired.fields import rules_for, without_none
from function.frozen import Struct


class RestartingChange(Struct, frozen=True):
    path: str
    field: str
    """The field of the XR or of Settings that it comes from."""
    old: Any
    new: Any
    name: str = ""
    """The parameter, where the path holds several."""


def between(backend: Backend[Any], key: str, old: Manifest | None, new: Manifest | None) -> list[RestartingChange]:
    """`old` is what was last applied, with the status if there is one. None is a resource that does not exist."""
    table = rules_for(backend, key).restarts.items()
    counted = ((path, rule) for path, rule in table if rule.is_own_resource or (old is not None and new is not None))
    return [change for path, rule in counted for change in _of_field(path, rule, old, new)]


def by_name(parameters: Any) -> dict[str, Any]:
    if isinstance(parameters, list):
        return {str(each.get("name")): each.get("value") for each in manifests.as_list(parameters, dict)}
    return manifests.as_dict(parameters)


def _of_field(path: str, rule: Restart, old: Manifest | None, new: Manifest | None) -> Iterator[RestartingChange]:
    sent, asked = (without_none(manifests.dig(each, path.split("."))) for each in (old, new))
    if sent == asked:
        return
    reported = manifests.dig(
        old, (rule.reported_at or path.replace("spec.forProvider", "status.atProvider")).split(".")
    )
    present = sent if reported in (None, "") else without_none(reported)
    if rule.names is None:
        if rule.when(present, asked):
            yield RestartingChange(path, rule.field, present, asked)
        return
    before, has, after = ({**rule.unset, **by_name(each)} for each in (sent, present, asked))
    for name in sorted(before.keys() | after.keys()):
        if after.get(name) not in (before.get(name), has.get(name)) and rule.names(name, old or {}):
            yield RestartingChange(path, f"{rule.field}.{name}", has.get(name), after.get(name), name)

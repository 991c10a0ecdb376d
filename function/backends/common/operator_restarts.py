"""Restart rules that both operators share. Each replaces its pods when anything in the pod template changes."""

from collections.abc import Callable, Iterable, Iterator

from function.backend_api.restarts import OVERRIDES, Edit, Restart
from function.backends.common.operator_pods import is_resized


def of_pods(field: str = OVERRIDES) -> Restart:
    """Removing a field also changes the pods."""
    return Restart(field, lambda present, asked: (present or None) != (asked or None))


def overridable(paths: Iterable[str]) -> dict[str, Restart]:
    return {f"spec.{path}": of_pods() for path in paths}


def edits(edit: Edit, is_static: Callable[[str], bool]) -> Iterator[str]:
    for field in edit.upgrade():
        # The new backup generation is for the new version, so both are applied together.
        yield from (field, "backup.generation")
    old, new = (size and size.model_dump(include={"cpu", "memory"}) for size in (edit.old_size, edit.new_size))
    if is_resized(old, new):
        yield "size"
    yield from edit.parameters(is_static)

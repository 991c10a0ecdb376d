"""Where live objects come from."""

from collections.abc import Sequence
from typing import Any, Protocol

import click

from function.sandbox.kube import Object, Ref
from function.sandbox.objects import dig


class ForbiddenError(click.ClickException):
    """The account lacks a permission. A command that can do without it catches this."""


class Live(Protocol):
    """The objects that it returns are shared, and must not be changed."""

    is_whole: bool
    """Whether an object that is not found is known not to exist."""

    def composites(self) -> Sequence[Object]: ...

    def get(self, ref: Ref) -> Object | None:
        """Read one object, with a request of its own."""

    def listed(self, ref: Ref) -> Object | None:
        """Find one object in the list of its kind, which is read once."""

    def every(self, group: str, kind: str) -> Sequence[Object]: ...

    def instances(self, api_version: str, kind: str) -> Sequence[Object]:
        """Return the objects of a kind in that version: of a namespaced one, at least the chosen namespaces'."""

    def crd(self, api_version: str, kind: str) -> Object | None: ...


def group_of(api_version: str) -> str:
    return api_version.rpartition("/")[0]


def machinery(xr: Object, field: str) -> Any:
    """Read one of Crossplane's own fields, wherever this style of XR has it."""
    return dig(xr, "spec", "crossplane", field) or dig(xr, "spec", field)

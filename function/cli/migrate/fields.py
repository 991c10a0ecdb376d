"""Reads a managed resource's fields, whichever API version it has."""

from typing import Any

from function.backend_api.manifests import as_dict, as_list
from function.backends.common.managed import EXTERNAL_NAME
from function.sandbox.kube import Object
from function.sandbox.objects import dig


def known(resource: Object, field: str) -> Any:
    """Return the field from status.atProvider or, if it is not there, from spec.forProvider."""
    reported = dig(resource, "status", "atProvider", field)
    return dig(resource, "spec", "forProvider", field) if reported is None else reported


def block(value: Any) -> Object:
    """Older API versions wrap each block in a list."""
    return next(iter(as_list(value, dict)), as_dict(value))


def external_name(resource: Object) -> str:
    return str(dig(resource, "metadata", "annotations", EXTERNAL_NAME) or resource["metadata"]["name"])

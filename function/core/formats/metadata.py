"""The labels and annotations that a user may put on the Secret."""

import re

from function.api.secret import SecretShape

_NAME = re.compile(r"[A-Za-z0-9]([A-Za-z0-9._-]{0,61}[A-Za-z0-9])?")
_DOMAIN = re.compile(r"[a-z0-9]([a-z0-9-]*[a-z0-9])?(\.[a-z0-9]([a-z0-9-]*[a-z0-9])?)*")
_MAX_DOMAIN = 253
_NAME_RULE = "up to 63 letters, digits, '-', '_' or '.', starting and ending with a letter or digit"


def secret_labels(shape: SecretShape) -> dict[str, str]:
    """Return the shape's labels, without those that check_shape reports."""
    return {name: value for name, value in shape.labels.items() if not label_problem(name, value)}


def secret_annotations(shape: SecretShape) -> dict[str, str]:
    """Return the shape's annotations, without those that check_shape reports."""
    return {name: value for name, value in shape.annotations.items() if not name_problem(name)}


def label_problem(name: str, value: str) -> str | None:
    """Say why a label cannot be set, if so."""
    if value and not _NAME.fullmatch(value):
        return f"Kubernetes would reject this label's value: use {_NAME_RULE}, or make it an annotation"
    return name_problem(name)


def name_problem(name: str) -> str | None:
    """Say why a label or annotation cannot have this name, if so."""
    domain, slash, rest = name.rpartition("/")
    if not _NAME.fullmatch(rest) or (slash and not (len(domain) <= _MAX_DOMAIN and _DOMAIN.fullmatch(domain))):
        return f"Kubernetes would reject this name: use {_NAME_RULE}, after an optional lower-case domain and '/'"
    if f".{domain}".endswith(".crossplane.io"):
        return "names under crossplane.io belong to Crossplane and this function: use a domain of your own"
    return None

"""Hides the passwords in Secrets and in other resources.

A template can encode a password beyond recognition, so a Secret is not searched: a value is shown only when it is
known to hold no password, or when it is one of our two URIs, in which the password's place is known.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from function.core.formats import escaping
from function.core.status.redaction import redact
from function.sandbox.inventory import is_ours
from function.sandbox.kube import Object
from function.sandbox.objects import SECRET, secret_bytes

MASK = "********"

PLAIN_KEYS = (
    *("endpoint", "port", "username", "host", "database", "sslmode", "type", "provider"),
    *("ca.crt", "reader-endpoint", "pooler-endpoint", "pooler-port", "connection-name"),
)
_URI_KEYS = ("uri", "jdbc-uri")
_PASSWORD_NAME = re.compile(r"(password|passwd|pwd)$", re.IGNORECASE)
_SECRET_PARTS = ("data", "stringData")


def masked(secret: Mapping[str, str]) -> dict[str, str]:
    password = secret.get("password", "")
    shown = {secret[key]: secret[key] for key in PLAIN_KEYS if key in secret}
    shown |= {secret[key]: _masked_uri(secret[key], password) for key in _URI_KEYS if key in secret}
    shown[password] = MASK
    return {key: value if key in PLAIN_KEYS else shown.get(value, MASK) for key, value in secret.items()}


def _masked_uri(uri: str, password: str) -> str:
    for place in (":{}@", "password={}") if password else ():
        for spelling in (escaping.url(password), password):
            if place.format(spelling) in uri:
                return uri.replace(place.format(spelling), place.format(MASK))
    return MASK


def decoded(obj: Object) -> Object:
    """Return a Secret with `stringData` in place of `data`, and any other object as it is."""
    if not _is_secret(obj):
        return obj
    text = {key: value.decode(errors="replace") for key, value in secret_bytes(obj).items()}
    return {**{name: value for name, value in obj.items() if name != "data"}, "stringData": text}


def may_hold_password(obj: Object, path: Sequence[str | int], value: Any) -> bool:
    """Whether a value that is meant for this place of the object could be a password, or have one in it."""
    if any(step in _SECRET_PARTS for step in path):
        return not (_is_secret(obj) and path[-1] in PLAIN_KEYS)
    field = {str(path[-1]): value}
    return bool(_by_name(field) != field)


class Mask:
    """Other functions may put a password anywhere, so this also searches for the passwords in all Secrets."""

    def __init__(self, objects: Iterable[Object]) -> None:
        secrets = (decoded(obj)["stringData"] for obj in objects if _is_secret(obj))
        self._passwords = {value for each in secrets for key, value in each.items() if _PASSWORD_NAME.search(key)}

    def resource(self, obj: Object) -> Object:
        if _is_secret(obj):
            secret = decoded(obj)
            return {**secret, "stringData": masked(secret["stringData"])}
        # Our resources contain none, and masking a password such as `postgres` everywhere would reveal it.
        hidden: Object = _by_name(obj)
        searched = ("status",) if is_ours(obj) else hidden
        return {name: self._searched(value) if name in searched else value for name, value in hidden.items()}

    def text(self, message: str) -> str:
        return redact(message, self._passwords, ())

    def _searched(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._searched(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self._searched(item) for item in value]
        return MASK if isinstance(value, str) and redact(value, self._passwords, None) != value else value


def _is_secret(obj: Object) -> bool:
    return (obj.get("apiVersion"), obj.get("kind")) == SECRET


def _by_name(value: Any) -> Any:
    """Mask the fields that are called a password, and the data of a Secret that another resource wraps."""
    if isinstance(value, list):
        return [_by_name(item) for item in value]
    if not isinstance(value, dict):
        return value
    hidden: Object = {}
    for key, item in value.items():
        name = value.get("name") if key == "value" else key
        if _is_secret(value) and key in _SECRET_PARTS and isinstance(item, dict):
            hidden[key] = dict.fromkeys(item, MASK)
        elif type(item) in (str, int) and _PASSWORD_NAME.search(str(name)):
            hidden[key] = MASK
        else:
            hidden[key] = _by_name(item)
    return hidden

"""Decides what happens to each key of the application's Secret. It returns no value but the username and database."""

import base64
from collections.abc import Collection, Mapping
from typing import NamedTuple

from function.backend_api.manifests import as_dict
from function.cli.live import Live
from function.cli.migrate.errors import CannotMoveError
from function.cli.migrate.servers import Server
from function.core.formats.standard import EXTRA_KEYS, RESERVED_KEYS
from function.sandbox.connection import connection_secret_ref
from function.sandbox.kube import Object
from function.sandbox.objects import describe, dig


class Keys(NamedTuple):
    username: str
    database: str
    templates: Mapping[str, str] = {}
    """Templates for old keys that hold a standard value under another name, so that they stay up to date."""
    left: Collection[str] = ()
    """The old keys that stay as they are."""


class KeyOptions(NamedTuple):
    username_key: str
    password_key: str
    may_change: Collection[str]


def decide(old: Mapping[str, str] | None, server: Server, options: KeyOptions) -> Keys:
    """`old` is the Secret's data, if that was read."""
    username = _username((old or {}).get(options.username_key, ""), server, options)
    if old is None:
        return Keys(username, server.database or "")
    password = old.get(options.password_key)
    if not password:
        raise CannotMoveError(f"its Secret has no key {options.password_key}; name the right key with --password-key")
    new = {"endpoint": server.host, "host": server.host, "port": server.port, "username": username}
    for key, value in new.items():
        if value and old.get(key) and old[key] != value and key not in options.may_change:
            fix = f"if applications can handle that, give --allow-change {key}"
            raise CannotMoveError(f"the key {key} of its Secret would change to {value}; {fix}")

    # A value that equals the username could also be the database's name. Neither changes, so it needs no template.
    spellings = {
        server.host: "{{ host }}",
        server.port: "{{ port }}",
        f"{server.host}:{server.port}": "{{ host }}:{{ port }}",
        password: "{{ password }}",
    }
    own = {key: value for key, value in old.items() if value and key not in (*RESERVED_KEYS, *EXTRA_KEYS)}
    templates = {key: spellings[value] for key, value in own.items() if value in spellings}
    left = sorted(key for key, value in own.items() if key not in templates and value != username)
    database = "" if server.database is None else old.get("database") or server.database
    return Keys(username, database, templates, left)


def check_password(published: str, holder: Object | None, live: Live) -> None:
    """Reject a Secret whose password is not the provider's, such as a placeholder. Adoption would trust it."""
    ref = connection_secret_ref(holder) if holder else None
    details = live.get(ref) if ref else None
    stored = as_dict(dig(details, "data"))
    reported = {text for key, text in stored.items() if key.endswith("password") and text}
    if ref and reported and base64.b64encode(published.encode(errors="surrogateescape")).decode() not in reported:
        raise CannotMoveError(
            f"the password in its Secret differs from the one that the provider reports in {describe(ref)}; correct "
            "the Secret, or set verifyLogin.enabled in --settings so that the step try tests the password"
        )


def _username(published: str, server: Server, options: KeyOptions) -> str:
    # Azure's provider adds @server, which a flexible server rejects.
    published = published.removesuffix(f"@{server.name}")
    if published and published != server.username and not server.takes_any_user:
        raise CannotMoveError(
            f"the username in its Secret is not the administrator's ({server.username}), and only that login can be "
            "adopted; use kind: Publish"
        )
    if not (published or server.username):
        raise CannotMoveError(f"its Secret has no key {options.username_key}; name the right key with --username-key")
    return published or server.username

"""The logins and databases that another step's resources give a server. The core chooses among them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from function.backend_api.observation import LoginObservation
from function.frozen import Struct


class SecretLayout(NamedTuple):
    """How to read the Secret that an operator or a chart keeps a login in."""

    username_key: str = "username"
    """Empty if it has only the password."""
    password_key: str = "password"
    namespace: str = ""
    """Empty for the server's own."""
    marks: Sequence[tuple[str, str, str]] = ()
    """Marks that prove the Secret is the server's if it has no owner reference: (labels or annotations, name, value).
    """
    fix: str = ""
    """What to do if it cannot be read."""
    reload_label: str = ""
    """With this label, a change counts as applied without waiting for the operator's report."""


class Login(Struct, frozen=True):
    username: str
    """Empty until its resource has a name."""
    seen: LoginObservation = LoginObservation()
    secret: str = ""
    """Where the provider reports no password: the Secret that has it."""
    built_in: bool = False
    """The server has it whether or not the Composition asks."""
    resource: str = ""
    """The name in the Composition of its own resource, once that is observed."""
    suffix: str = ""
    """A pattern for what the operator may add to the username when it rotates the login."""
    layout: SecretLayout = SecretLayout()

    def has_username(self, text: str) -> bool:
        return bool(self.username and re.fullmatch(f"{re.escape(self.username)}(?:{self.suffix})?", text))


class Database(Struct, frozen=True):
    name: str
    """Empty until its resource has a name."""
    owner: str = ""
    built_in: bool = False
    exists: bool = True
    error: str = ""
    """Why it is missing or, if it may exist, what could be wrong with it."""


class Contents(Struct, frozen=True):
    logins: Sequence[Login] | None = None
    """None if the server has only the login in its `ServerObservation`, or if its logins are unknown."""
    databases: Sequence[Database] | None = None
    """None if they are unknown."""

"""What every published Secret must be, and the promises to each entry of spec.users."""

import ipaddress
import re
from dataclasses import dataclass, field
from datetime import timedelta
from urllib.parse import unquote, urlsplit

from function.sandbox.conditions import conditions_of
from function.sandbox.objects import dig
from tests.support.promise import promise

FOUR = ("endpoint", "port", "username", "password")
ALWAYS = (*FOUR, "host", "uri", "jdbc-uri", "sslmode", "type", "provider")


def check_shape(secret, name="the Secret"):
    promise(1, all(map(secret.get, ALWAYS)), f"{name} has only {sorted(secret)}")
    promise(2, is_bare_host(secret["endpoint"]), f"{secret['endpoint']} is not a bare host")
    promise(2, re.fullmatch("[1-9][0-9]*", secret["port"]), f"{secret['port']} is not a port")
    uri = urlsplit(secret["uri"])
    derived = uri.hostname, str(uri.port), unquote(uri.username), unquote(uri.password)
    promise(2, derived == tuple(secret[key] for key in FOUR), f"uri disagrees with the four keys of {name}")


def is_bare_host(text):
    try:
        return bool(ipaddress.ip_address(text))
    except ValueError:
        return bool(re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9.-]*", text))


def is_accepted(secret, logins_by_address):
    return logins_by_address.get((secret["endpoint"], secret["port"]), {}).get(secret["username"]) == secret["password"]


@dataclass
class UserHistory:
    token: str | None
    secret_name: str
    passwords: list = field(default_factory=list)
    changes_allowed: int = 0
    secret: dict | None = None
    """As it is now."""
    last: dict | None = None
    lost: bool = False
    """No whole copy of its Secret was left, so it may be absent for now."""
    previous: dict | None = None
    """The Secret before a switch to the other login, while its grace period lasts."""
    previous_until: object = None
    lost_password: str | None = None
    """Its Secret was deleted with the record, so it gets no grace period if a stale read publishes the other login."""


class UserSecrets:
    """Follows the Secret of each user that names one."""

    def __init__(self, watch):
        self.watch = watch
        self.listed = {}
        self.removed = {}
        """The last Secret of each user that has left the spec."""
        self.awaiting_a_new_server = False
        """A user's deleted Secret does not return with the address of a server that is gone: a documented limit."""

    def check(self, xr, *, whole_pass):
        entries = dig(xr, "spec", "users")
        entries = entries if isinstance(entries, list) else ()
        entries = {each["name"]: each for each in entries if dig(each, "name") and dig(each, "secretName")}
        for name in self.listed.keys() - entries.keys():
            if last := self.listed.pop(name).last:
                self.removed[name] = last
        for name, entry in entries.items():
            token = dig(entry, "rotation", "token")
            if name not in self.listed:
                # If the function has not yet ended its earlier life, that Secret stands until it is replaced.
                returning = self.removed.pop(name, None) is not None
                self.listed[name] = UserHistory(token, entry["secretName"], changes_allowed=returning, lost=returning)
            history = self.listed[name]
            history.changes_allowed += token != history.token
            history.lost |= history.secret_name != entry["secretName"]
            history.token, history.secret_name = token, entry["secretName"]
            self._check_user(name, entry, history, whole_pass)

        # CredentialsSynced stays true until the function has seen the new server.
        conditions = (conditions_of(xr)[each] for each in ("DatabaseAvailable", "CredentialsSynced"))
        if self.awaiting_a_new_server and whole_pass and all(each.status == "True" for each in conditions):
            logins = self.watch.simulation.servers.logins_by_address()
            working = (each.secret and is_accepted(each.secret, logins) for each in self.listed.values())
            self.awaiting_a_new_server = not (self.listed and all(working))

    def forget_grace_periods(self):
        for history in self.listed.values():
            history.previous = None

    def _check_user(self, name, entry, history, whole_pass):
        simulation = self.watch.simulation
        secret = history.secret = simulation.secret(entry["secretName"])
        if secret is None:
            promise(
                1,
                history.lost or self.awaiting_a_new_server or not history.last or not whole_pass,
                f"{name}'s Secret was published, and is gone",
            )
            return
        if secret != history.last:
            check_shape(secret, f"{name}'s Secret")
            promise(2, self.watch.has_had(secret), f"the server at that address has never had {name}'s login")
            self._note_change(name, entry, history, secret)
        history.last, history.lost = secret, history.lost and not whole_pass
        if history.previous and simulation.now < history.previous_until:
            server = simulation.servers.find(history.previous["endpoint"], int(history.previous["port"]))
            works = server and server.accepts(history.previous["username"], history.previous["password"])
            promise(2, works, f"{name}'s previous login ended within its grace period")

    def _note_change(self, name, entry, history, secret):
        if secret["password"] in history.passwords[-1:]:
            return
        history.passwords.append(secret["password"])
        asked = dig(entry, "rotation", "every") or len(history.passwords) - 1 <= history.changes_allowed
        promise(3, asked, f"{name}'s password changed unasked")
        took_turns = history.last and history.last["username"] != secret["username"]
        # A Secret that comes from a backup may hold a login that has been ended since, and a lost server has none.
        if (
            took_turns
            and history.last["password"] != history.lost_password
            and not (self.watch.restored or self.awaiting_a_new_server)
            and not dig(entry, "rotation", "gracePeriod")
            and history.last["endpoint"] == secret["endpoint"]
        ):
            history.previous, history.previous_until = history.last, self.watch.simulation.now + timedelta(hours=1)

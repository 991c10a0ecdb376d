"""Writes a password to the Secret that the provider reads, and decides when the provider may use that Secret."""

from function.backend_api import manifests
from function.backend_api.backend import SecretLayout
from function.backend_api.build import Handover, PasswordSecret
from function.backend_api.names import OWNER, PASSWORD_REVISION, Names
from function.backend_api.objects import Found
from function.core.credentials.login import Login
from function.core.response import CONVERGED_SECONDS, NEXT_STEP_SECONDS, NO_EFFECTS, Effects
from function.frozen import Struct, copy_with


class Slot(Struct, frozen=True):
    """The Secret from which the provider reads one login's password."""

    key: str
    layout: SecretLayout
    found: Found
    is_outdated: bool = False
    """The Secret must be deleted: Crossplane ignores a rename, and an unused password would be mistaken for a copy."""


class Handed(Struct, frozen=True):
    login: Login
    slot: Slot
    reference: PasswordSecret
    password: str
    """The password to write to the Secret."""

    def __repr__(self) -> str:
        return f"Handed({self.login!r})"


def hand_over(login: Login, slot: Slot, names: Names, *, withhold: bool = False) -> Handed:
    """With `withhold`, the server already has a password, and the provider must first see it without ours."""
    seen = login.seen
    password = login.temporary or login.desired
    if password not in seen.recorded and password != seen.handed:
        # The server may already have a superseded password, and the confirmed one would take it back.
        on_its_way = next((each for each in login.superseded if each in seen.recorded), "")
        # A temporary password waits for the record, since nothing else would tell it from the desired one.
        password = seen.handed or on_its_way or login.confirmed or ("" if login.temporary else password)
    in_place = _is_in_place(login, password)
    if seen.handed and (in_place or seen.revision > login.revision) and login.revision != seen.revision:
        login = copy_with(login, revision=seen.revision)

    if withhold and not login.given:
        handover, login = Handover.WITHHELD, copy_with(login, given_late=True)
    elif login.given or in_place:
        # Crossplane applies resources in any order, so writing the Secret again is not enough: it must be observed.
        handover = Handover.GIVEN if seen.handed else Handover.LOST
        login = login if login.given else copy_with(login, given=True)
    else:
        handover = Handover.WITHHELD if login.given_late else Handover.NOT_STORED
    name = seen.secret.text("metadata", "name") if seen.secret else slot.layout.name
    return Handed(login, slot, PasswordSecret(name, names.namespace, handover, str(login.revision)), password)


def password_secret(handed: Handed, names: Names) -> Effects:
    login, slot, password = handed.login, handed.slot, handed.password
    if slot.is_outdated:
        return Effects(due_in=NEXT_STEP_SECONDS)
    if not password or slot.found.obstacle:
        return NO_EFFECTS
    in_place = _is_in_place(login, password)
    revision = login.revision if in_place else max(login.seen.revision, login.revision) + 1
    secret = manifests.secret(
        handed.reference.name,
        names.namespace,
        {"username": login.username, "password": password},
        {OWNER: names.owner, PASSWORD_REVISION: str(revision)},
        type_=slot.layout.type,
        labels=slot.layout.labels,
    )
    is_done = in_place and (login.temporary or login.desired) in (password, *login.seen.recorded)
    return Effects({slot.key: secret}, due_in=CONVERGED_SECONDS if is_done else NEXT_STEP_SECONDS)


def _is_in_place(login: Login, password: str) -> bool:
    secret = login.seen.secret
    return secret is not None and password == login.seen.handed != "" and secret.data("username") == login.username

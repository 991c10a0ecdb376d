"""Keeps a password change out of any update that makes another change to the server.

An update can fail halfway. If it had already set the password, applications would be locked out with no sign of why.
"""

from typing import Any

from function.backend_api import manifests
from function.backend_api.issues import Issue, applying
from function.backend_api.objects import Manifest, Observed
from function.core.credentials.handover import Handed
from function.core.desired.fields import contains, without_none
from function.frozen import Struct, copy_with

_EDIT_WAITS = applying("spec", "a change to the server waits until the new password is set")


class Turn(Struct, frozen=True):
    server: Manifest
    handed: Handed
    issues: tuple[Issue, ...] = ()
    password_waits_for: str = ""


def is_changing_password(handed: Handed) -> bool:
    """A first password does not count: nobody can be locked out, and the server may need it before anything else."""
    login = handed.login
    return login.confirmed != "" and {handed.password, login.seen.handed} - {login.confirmed, ""} != set()


def take_turns(server: Manifest, observed: Observed, handed: Handed, unfinished: list[Issue], now: int) -> Turn:
    """`unfinished` lists the other changes to the server that are pending or about to be sent."""
    login, seen = handed.login, handed.login.seen
    # The provider does not send a password that it reports, even falsely. Any error is then about another change.
    is_in_flight = seen.handed not in ("", login.confirmed, seen.report.password)
    # If its Secret was deleted, nothing shows whether a password change is pending. A new edit waits, just in case.
    if is_in_flight or (not seen.handed and _without_edits(server, observed) is not None):
        last_sent = _without_edits(server, observed)
        if last_sent is None:
            return Turn(server, handed)
        if seen.refusal:
            # The edit, such as a larger disk, may be what fixes the error. So it goes before the password.
            return Turn(
                last_sent, copy_with(handed, password=login.confirmed), (_EDIT_WAITS,), "an edit is applied first"
            )
        return Turn(last_sent, handed, (_EDIT_WAITS,))
    present = seen.handed or login.confirmed
    if handed.password == present:
        return Turn(server, handed)
    if unfinished:
        return Turn(server, copy_with(handed, password=present), (), str(unfinished[0]))
    # Restart the stall timer: the provider was not the cause of the wait.
    return Turn(server, copy_with(handed, login=copy_with(login, pending_since=now)))


def _without_edits(server: Manifest, observed: Observed) -> Manifest | None:
    """Return the server with the fields that were last sent, or None if those are the ones wanted."""
    wanted = without_none(server["spec"]["forProvider"])
    sent = manifests.as_dict(manifests.repeat(observed).get("spec"))
    last: dict[str, Any] = manifests.as_dict(sent.get("forProvider"))
    # A new reference to the password's Secret is part of the password change, not another edit.
    last |= {name: value for name, value in wanted.items() if name.endswith("SecretRef")}
    # Without managedFields, the fields that the provider filled in would look like removals.
    removes = observed.has("metadata", "managedFields") and not contains(wanted, last)
    if contains(last, wanted) and not removes:
        return None
    # An edit may move a field here from initProvider, and one that is in neither would be cleared.
    initial = manifests.as_dict(sent.get("initProvider")) | without_none(server["spec"].get("initProvider") or {})
    return server | {"spec": server["spec"] | {"forProvider": last, "initProvider": initial or None}}

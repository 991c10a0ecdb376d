"""Turns a rehearsal into consequences: field changes, restarts, new passwords, data loss and held-back edits."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from function import backends
from function.api.status import ConditionType, Reason
from function.backend_api.backend import Backend
from function.backend_api.names import SERVER
from function.cli.fleet import stored
from function.cli.plan import fields
from function.cli.plan.model import Consequence, Effect
from function.cli.plan.rehearsal import Copy, Rehearsal
from function.cli.plan.writes import Write, is_private_secret, noticeable
from function.core.desired import restarts
from function.core.desired.fields import rules_for
from function.core.state.keys import RECORD
from function.core.state.record import Record
from function.sandbox.conditions import SYNCED, Condition, conditions_of
from function.sandbox.kube import Object
from function.sandbox.objects import dig

IN_FORCE = "what is in force"
"""Used as a resource key when the function has accepted an edit, even if no composed resource changes yet."""
OLD_VALUE, NEW_VALUE = "(old value)", "(new value)"
"""Shown instead of a Secret's values."""

_REFUSING = {
    ConditionType.SPEC_APPLIED: (
        *(Reason.EDIT_HELD_BACK, Reason.UNSUPPORTED, Reason.UNKNOWN_FIELD, Reason.SECRET_NAME_TAKEN, Reason.PAUSED),
        *(Reason.INVALID_SPEC, Reason.INVALID_INPUT, Reason.SERVER_IN_USE, Reason.CLAIM_NAMES_NO_SECRET),
    ),
    ConditionType.CREDENTIALS_SYNCED: (
        *(Reason.ROTATION_UNSUPPORTED, Reason.USER_SECRET_INVALID, Reason.WAITING_FOR_USER_SECRET),
    ),
    ConditionType.CONNECTION_READY: (Reason.SECRET_NAME_TAKEN, Reason.CLAIM_NAMES_NO_SECRET),
}
_REFUSING_ALL = (Reason.INVALID_SPEC, Reason.INVALID_INPUT, Reason.SERVER_IN_USE)
_NEXT_ISSUE = re.compile(r"(?:\.|;) (?=(?:spec|Settings|metadata)\b[^ :]*(?:(?:,| or) [^ :]+)*: |[\w-]+: spec\.)")
_PROVIDERS_WORDS = "as the provider says of"


class Outcome(NamedTuple):
    consequences: dict[tuple[Effect, str, str], Consequence]
    """Keyed by `Consequence.subject`."""
    refusal: str = ""
    """Set when the function rejects the whole spec or input, so that no edit is applied."""
    unfinished: str = ""
    """The message of SpecApplied, if a change was still pending when the rehearsal ended."""
    waiting: Iterable[Mapping[str, Any]] = ()

    def beyond(self, other: "Outcome") -> dict[tuple[Effect, str, str], Consequence]:
        return {subject: each for subject, each in self.consequences.items() if other.consequences.get(subject) != each}


def of(rehearsal: Rehearsal, start: Copy) -> Outcome:
    said, before, after = (
        rehearsal.conditions,
        stored.in_force(start.resources),
        stored.in_force(rehearsal.copy.resources),
    )
    found = list(held_back(said, rehearsal.run.fatal))
    if rehearsal.writes and (name := before.get("backend") or after.get("backend")) in backends.NAMES:
        record = stored.record(start.resources.get(RECORD), start.resources.get(SERVER))
        exists = record.state.was_available or _is_being_made(start.resources.get(SERVER))
        for write in rehearsal.writes:
            found += _of_write(write, backends.load(name), exists=exists)
        found += _new_passwords(record, rehearsal)
        if exists and not any(each.effect is Effect.RESTART for each in found):
            found += _restarts_not_reached(said, _asked(before), _asked(after))
        for path, old, new in fields.differences(_asked(before), _asked(after)):
            found.append(Consequence(Effect.ONLINE, IN_FORCE, ".".join(path), old, new))

    consequences: dict[tuple[Effect, str, str], Consequence] = {}
    for each in found:
        first = consequences.get(each.subject, each)
        # Keep the first old value and the last new one. Some fields are sent only until the server has them, and a
        # list can grow over several reconciles.
        consequences[each.subject] = first if each.new is None else first._replace(new=each.new)
    spec = said.get(ConditionType.SPEC_APPLIED, Condition("", "True", ""))
    refuses_all = spec.reason in _REFUSING_ALL or spec.message.startswith("Settings.backend: ")
    refusal = rehearsal.run.fatal or (spec.message if refuses_all else "")
    return Outcome(consequences, refusal, spec.message if spec.status == "Unknown" else "", rehearsal.waiting)


def held_back(said: Mapping[str, Condition], fatal: str | None = None) -> Iterator[Consequence]:
    refusing = (said[name] for name, reasons in _REFUSING.items() if name in said and said[name].reason in reasons)
    for message in [fatal] if fatal else [each.message for each in refusing]:
        for words in _NEXT_ISSUE.split(message):
            if _PROVIDERS_WORDS not in words:
                field = words.partition(": ")[0] if ": " in words else "spec"
                yield Consequence(Effect.HELD_BACK, "", field, field=field, words=words)


def _is_being_made(server: Object | None) -> bool:
    """A server that is being created comes up with its original spec, so an edit restarts it like any other."""
    is_refused = conditions_of(server).get("Synced", SYNCED).status == "False"
    return server is not None and bool(server.get("status")) and not is_refused


def _restarts_not_reached(said: Mapping[str, Condition], before: Object, after: Object) -> Iterator[Consequence]:
    """A version or size change that is still pending at the end of the rehearsal will restart the server later."""
    waiting = said.get(ConditionType.SPEC_APPLIED)
    for field, path in (("spec.version", ("spec", "version")), ("spec.size", ("size",))):
        old, new = dig(before, *path), dig(after, *path)
        if waiting and waiting.status == "Unknown" and old != new and f"{field}: " in waiting.message:
            yield Consequence(Effect.RESTART, SERVER, field, old, new, field=field)


def _asked(in_force: Mapping[str, Any]) -> dict[str, Any]:
    return {"spec": in_force.get("spec"), "size": in_force.get("size")}


def _of_write(write: Write, backend: Backend[Any], *, exists: bool) -> Iterator[Consequence]:
    if is_private_secret(write):
        return
    key, observed, old, new, at = write
    rules, kind = rules_for(backend, key), dig(new or observed, "kind") or "Secret"
    if old is None or new is None:
        name = f"{kind} {dig(new or observed, 'metadata', 'name')}"
        yield Consequence(Effect.ONLINE, key, "", old and name, new and name, at, rules.serves)
    else:
        for steps, was, becomes in noticeable(write):
            path = ".".join(steps)
            if kind == "Secret" and steps[0] == "data":
                was, becomes = None if was is None else OLD_VALUE, None if becomes is None else NEW_VALUE
            carried = (each.field for prefix, each in rules.carries.items() if f"{path}.".startswith(f"{prefix}."))
            yield Consequence(Effect.ONLINE, key, path, was, becomes, at, next(carried, ""))
    if exists:
        last = old and {**old, **{part: dig(observed, part) for part in ("apiVersion", "kind", "status")}}
        for each in restarts.between(backend, key, last, new):
            path = f"{each.path}[{each.name}]" if each.name else each.path
            yield Consequence(Effect.RESTART, key, path, each.old, each.new, at, each.field)
        if words := _loss(write, holds_data=rules.holds_data):
            yield Consequence(Effect.DATA_LOSS, key, "", at=at, field=rules.serves, words=words)


def _loss(write: Write, *, holds_data: bool) -> str:
    obj = write.new or write.observed or {}
    name = dig(obj, "spec", "name") or dig(obj, "metadata", "annotations", "crossplane.io/external-name")
    if write.new:
        drops = dig(obj, "spec", "ensure") == "absent" != dig(write.old, "spec", "ensure")
    else:
        policies = dig(obj, "spec", "managementPolicies")
        drops = not {"Delete", "*"}.isdisjoint(policies) if policies else holds_data
    if drops and obj["kind"] == "Database":
        return f"the database {name} is dropped, with all its data"
    return f"the {obj['kind']} {obj['metadata']['name']} is deleted, with its data" if drops and holds_data else ""


def _new_passwords(before: Record, rehearsal: Rehearsal) -> Iterator[Consequence]:
    """Find the passwords that change. New users do not count. With two alternating logins, the published one does."""
    current = {user: _password(before, user) for user in before.secrets.passwords}
    seen = None
    for at, secret in rehearsal.records:
        if secret is seen:
            continue
        seen, after = secret, stored.record(secret)
        for user in after.secrets.passwords.keys() & current.keys():
            account = after.state.accounts[user]
            index = 1 - account.active if account.switching else account.active
            passwords, logins = after.secrets.passwords[user][index:], account.logins[index:]
            if not (passwords and logins) or logins[0].untouched or not _was_in_use(before, user):
                continue
            if passwords[0].desired not in ("", current[user]):
                whose, field = (
                    (f"the user {user}", f"spec.users[{user}]") if user else ("the administrator", "spec.credentials")
                )
                words = f"{whose} gets a new password, and applications must read the Secret again"
                yield Consequence(Effect.NEW_PASSWORD, "", field, at=at, field=field, words=words)


def _password(record: Record, user: str) -> str:
    account = record.state.accounts.get(user)
    passwords = record.secrets.passwords[user][account.active if account else 0 :]
    return passwords[0].confirmed if passwords else ""


def _was_in_use(record: Record, user: str) -> bool:
    account = record.state.accounts.get(user)
    return account is not None and any(each.ever_published or each.untouched for each in account.logins)

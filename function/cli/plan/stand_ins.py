"""Builds placeholders for Secrets that cannot be read, so that the function behaves as it would with the real ones."""

from dataclasses import replace
from datetime import datetime

from function.backend_api import manifests
from function.backend_api.names import OWNER, SERVER, digest
from function.cli.fleet import stored
from function.cli.fleet.function import Function
from function.cli.plan.rehearsal import Copy, Inputs, Rehearsal
from function.cli.plan.writes import is_of_consequence
from function.core.state import keys
from function.core.state.record import LoginState, Passwords, SecretState
from function.sandbox import composed
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import dig, encode_data

_USERNAME = "app"


def made_up(purpose: str) -> str:
    """Return a password that every back end accepts."""
    return f"Aa1{digest(purpose, 20)}"


def rebuild_secrets(function: Function, copy: Copy, inputs: Inputs, now: datetime) -> bool:
    """Rebuild the record with placeholder passwords, and let the function rebuild the other Secrets from it.

    The rest of the record comes from its copy in the server's annotation. Return whether the database is converged.
    """
    in_force, spare = stored.in_force(copy.resources), stored.record(None, copy.resources.get(SERVER))
    if not (spare.stored_state and in_force):
        return False
    accounts, passwords = {}, {}
    for user, account in spare.state.accounts.items():
        own = tuple(_passwords(f"{user}/{index}", login) for index, login in enumerate(account.logins))
        logins = zip(account.logins, own, strict=True)
        marked = tuple(replace(login, fingerprint=login.fingerprint and digest(new.desired)) for login, new in logins)
        accounts[user], passwords[user] = replace(account, logins=marked), own
    shown = dig(copy.xr, "status", "connection") or {}
    known = {key: str(shown[key]) for key in ("endpoint", "port") if shown.get(key)}
    secrets = SecretState(in_force["backend"], in_force["spec"]["engine"], passwords, known)
    data, _ = spare.write(replace(spare.state, accounts=accounts), secrets)
    names = in_force["names"]
    secret = manifests.secret(f"{names['object']}-record", names["namespace"], data, {OWNER: names["owner"]})
    copy.resources[keys.RECORD] = composed.bind(keys.RECORD, secret, None, copy.xr)

    rehearsal = Rehearsal(function, copy.fork(copy.xr), inputs, now)
    written = rehearsal.step()
    copy.resources |= {key: each for key, each in rehearsal.copy.resources.items() if each["kind"] == "Secret"}
    copy.details[""] = rehearsal.copy.details.get("", {})
    others = (each for each in written if (each.new or each.observed or {}).get("kind") != "Secret")
    if rehearsal.is_all_true and not any(map(is_of_consequence, others)):
        made = {key: each for key, each in rehearsal.copy.sent.items() if each.get("kind") == "Secret"}
        copy.note_sent(rehearsal.first_sent | made)
        return True
    return False


def login_secret(ref: Ref, spec: Object, copy: Copy) -> Object | None:
    """Return a placeholder for the Secret in secretRef. Its password is new only if the reference has changed."""
    reference, in_force = (
        dig(spec, "credentials", "secretRef"),
        dig(stored.in_force(copy.resources), "spec", "credentials"),
    )
    if dig(reference, "name") != ref.name:
        return None
    password = made_up(f"{ref.name}/{reference.get('passwordKey')}")
    if _place(reference) == _place(dig(in_force, "secretRef")):
        own = stored.record(copy.resources.get(keys.RECORD)).secrets.passwords.get(keys.ADMINISTRATOR)
        password = (own and own[0].desired) or made_up(f"{keys.ADMINISTRATOR}/0")
    username = dig(in_force, "username") or dig(spec, "credentials", "username") or _USERNAME
    values = {str(reference.get("usernameKey", "username")): str(username), str(_place(reference)[1]): password}
    metadata = {"name": ref.name, "namespace": ref.namespace}
    return {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": encode_data(values)}


def _place(reference: Object | None) -> tuple[object, object]:
    return dig(reference, "name"), dig(reference, "passwordKey") or "password"


def _passwords(purpose: str, login: LoginState) -> Passwords:
    if not login.evidence:
        return Passwords() if login.untouched else Passwords(made_up(purpose))
    return Passwords(made_up(purpose), made_up(f"before {purpose}" if login.pending_since else purpose))

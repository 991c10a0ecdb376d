"""Reads the login from the Secret that spec.credentials.secretRef names."""

from function.api.spec import LoginSecretRef
from function.api.status import Reason
from function.backend_api.names import OWNER
from function.backend_api.rules import EngineRules, text_problem
from function.core.observe.resources import Resources
from function.core.response import Condition
from function.frozen import Struct


class SuppliedLogin(Struct, frozen=True):
    username: str = ""
    password: str = ""
    trouble: Condition | None = None

    def __repr__(self) -> str:
        return f"SuppliedLogin(trouble={self.trouble!r})"


def read(
    reference: LoginSecretRef, resources: Resources, namespace: str, rules: EngineRules | None, own_owner: str
) -> SuppliedLogin:
    where = f"the Secret {namespace}/{reference.name}"
    secret = resources.secret(reference.name, namespace)
    if secret is None:
        keys = f"{reference.username_key} and {reference.password_key}"
        return _waiting(f"{where} does not exist; create it with the keys {keys}")
    if secret.annotation(OWNER).partition("#")[0] == own_owner:
        return _invalid(f"{where} is published by this database; name a Secret of your own")
    username, password = secret.data(reference.username_key), secret.data(reference.password_key)
    for key, value in ((reference.username_key, username), (reference.password_key, password)):
        if not value:
            return _waiting(f"{where} has no value for the key {key}; add it")
    if problem := text_problem(username) or (rules and rules.username.problem(username)):
        return _invalid(f"the username in the key {reference.username_key} of {where} {problem}")
    if problem := rules.password.problem(password) if rules else None:
        return _invalid(f"the password in the key {reference.password_key} of {where} {problem}")
    return SuppliedLogin(username, password)


def _waiting(message: str) -> SuppliedLogin:
    return SuppliedLogin(trouble=Condition(False, Reason.WAITING_FOR_USER_SECRET, _about(message), warn=True))


def _invalid(message: str) -> SuppliedLogin:
    return SuppliedLogin(trouble=Condition(False, Reason.USER_SECRET_INVALID, _about(message), warn=True))


def _about(message: str) -> str:
    return f"spec.credentials.secretRef: {message}"

"""What a CloudNativePG primary does about passwords and declared roles."""

from dataclasses import dataclass, field
from typing import NamedTuple

from function.sandbox.kube import Object
from function.sandbox.objects import secret_bytes
from function.sandbox.providers.catalog import ATTRIBUTES, Postgres
from function.sandbox.providers.cnpg_webhook import is_reserved
from function.sandbox.sql import SqlError


class Credentials(NamedTuple):
    """A Secret as the primary read it."""

    version: str
    username: str | None
    password: str | None

    @classmethod
    def of(cls, secret: Object) -> "Credentials":
        data = {key: value.decode(errors="replace") for key, value in secret_bytes(secret).items()}
        return cls(secret["metadata"]["resourceVersion"], data.get("username"), data.get("password"))


@dataclass
class RoleSynchronizer:
    postgres: Postgres
    refuse_changes: bool = False
    applied: dict[str, str] = field(default_factory=dict)
    """The version of each bootstrap Secret that was applied. A restart loses it."""
    needs_another_round: bool = False
    _errors: dict[str, list[str]] = field(default_factory=dict)
    _given: dict[str, str] = field(default_factory=dict)
    _password_status: dict[str, Object] = field(default_factory=dict)
    _transaction: int = 740

    def refresh(self, role: str, secret_name: str, secret: Credentials | None) -> None:
        """Give a bootstrap role its Secret's password, untrimmed. No status reports this."""
        if secret is None or self.applied.get(secret_name) == secret.version:
            return
        self._set_password(role, _password_for(role, secret))
        self.applied[secret_name] = secret.version

    def synchronize(self, roles: list[Object], secrets: dict[str, Credentials]) -> Object:
        """Do one round, and return `managedRolesStatus`.

        In one round, an existing role gets either its attributes and password, or its memberships. Only the first
        changes the status, and so triggers another round. After the second, the role stays pending until something else
        triggers one.
        """
        errors: dict[str, list[str]] = {}
        pending, existing = set(), self.postgres.role_names()
        self.needs_another_round = False
        for role in roles:
            name = role["name"]
            try:
                was_changed = self._apply(role, secrets)
                if not self._lacks_memberships(role):
                    continue
                if name in existing:
                    pending.add(name)
                if was_changed and name in existing:
                    self.needs_another_round = True
                else:
                    self._join(role)
            except SqlError as error:
                errors[name] = [str(error)]
        # A new error changes the status too. A role that was listed before one that it joins gets its turn then.
        self.needs_another_round |= errors != self._errors
        self._errors = errors
        pending |= errors.keys()

        managed = {role["name"] for role in roles}
        others = self.postgres.role_names() - managed
        by_status = {
            "reconciled": managed - pending,
            "pending-reconciliation": pending,
            "reserved": {name for name in others if is_reserved(name)} | {"streaming_replica"},
            "not-managed": {name for name in others if not is_reserved(name)},
        }
        status = {
            "byStatus": {state: sorted(names) for state, names in by_status.items() if names},
            "passwordStatus": dict(self._password_status),
            "cannotReconcile": errors,
        }
        return {key: value for key, value in status.items() if value}

    def apply_object(self, spec: Object, secrets: dict[str, Credentials]) -> str:
        """Apply a DatabaseRole, all in one round, and return the version of its Secret."""
        _, version = self._alter(spec, secrets)
        self._join(spec)
        return version

    def _apply(self, spec: Object, secrets: dict[str, Credentials]) -> bool:
        """Return whether the role's entry in the status changed."""
        name = spec["name"]
        if spec.get("ensure") == "absent":
            self.postgres.drop_role(name)
            return False
        changed, version = self._alter(spec, secrets)
        state = {"resourceVersion": version} if version else {}
        last = self._password_status.get(name)
        if changed or last is None or last.get("resourceVersion") != state.get("resourceVersion"):
            self._transaction += 1
            self._password_status[name] = {**state, "transactionID": self._transaction}
        return self._password_status[name] != last

    def _alter(self, spec: Object, secrets: dict[str, Credentials]) -> tuple[bool, str]:
        """Return whether the role changed, and the version of its Secret."""
        name, password, version = spec["name"], None, ""
        if selector := spec.get("passwordSecret"):
            if not (secret := secrets.get(selector["name"])):
                raise SqlError(f'secrets "{selector["name"]}" not found')
            password, version = _password_for(name, secret).strip(), secret.version

        attributes = {each: bool(spec.get(each.lower(), each == "INHERIT")) for each in ATTRIBUTES}
        changed = self.postgres.ensure_role(name, attributes)
        self.postgres.limit_connections(name, spec.get("connectionLimit", -1))
        if password is not None or spec.get("disablePassword"):
            changed |= self._set_password(name, password or "")
        return changed, version

    def _lacks_memberships(self, spec: Object) -> bool:
        role = self.postgres.role(spec["name"])
        return role is not None and role.member_of.keys() != set(spec.get("inRoles") or ())

    def _join(self, spec: Object) -> None:
        if role := self.postgres.role(spec["name"]):
            wanted = set(spec.get("inRoles") or ())
            for group in sorted(wanted - role.member_of.keys()):
                self.postgres.join(spec["name"], group)
            for group in sorted(role.member_of.keys() - wanted):
                self.postgres.leave(spec["name"], group)

    def _set_password(self, role: str, password: str) -> bool:
        if self.refuse_changes and self._given.get(role, password) != password:
            raise SqlError(f"could not alter role {role}: cannot execute ALTER ROLE in a read-only transaction")
        self._given[role] = password
        return self.postgres.set_password(role, password)


def _password_for(role: str, secret: Credentials) -> str:
    if secret.username is None or secret.password is None:
        raise SqlError(f"the secret of role {role} lacks the username or password key")
    if secret.username != role:
        raise SqlError(f"the username in the secret does not match role {role}")
    return secret.password

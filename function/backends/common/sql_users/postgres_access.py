"""The roles and grants of one PostgreSQL database, as steps with dependencies."""

from function.backend_api.names import digest
from function.backends.common.sql_users.dialect import ACCESS
from function.backends.common.sql_users.steps import Parameters, Step

# Listed one by one, because the provider never matches ALL against default privileges.
ON_OBJECTS = {
    "readWrite": {"table": ["SELECT", "INSERT", "UPDATE", "DELETE"], "sequence": ["USAGE", "SELECT"]},
    "readOnly": {"table": ["SELECT"], "sequence": ["SELECT"]},
}
_ON_DATABASE = {
    "owner": ["CONNECT", "CREATE", "TEMPORARY"],
    "readWrite": ["CONNECT", "TEMPORARY"],
    "readOnly": ["CONNECT"],
}
_NAME_BYTES = 63
_CLOSED_KEY, _CLOSED_ROLE = f"{ACCESS}:closed", "function-database:closed"


def group(database: str, access: str) -> str:
    """Return the name of a role that holds rights.

    It cannot clash with a username, which has no colon. A restored database gets the same names.
    """
    name = f"{database}:{access.lower()}"
    if len(name) <= _NAME_BYTES:
        return name
    suffix = f":{digest(database, 8)}:{access.lower()}"
    return database[: _NAME_BYTES - len(suffix)] + suffix


def access_key(database: str, part: str) -> str:
    return f"{ACCESS}{database}:{part}"


def attributes(*, login: bool) -> Parameters:
    """The provider compares the seven attributes by position, so all of them are set."""
    powers = dict.fromkeys(("superUser", "createDb", "createRole", "replication", "bypassRls"), False)
    return {"privileges": powers | {"inherit": True, "login": login}}


class Access:
    """Collects the steps. A role is added when a grant first names it."""

    def __init__(self, database: str) -> None:
        self._database = database
        self._steps: dict[str, Step] = {}
        self._database_key = ""
        self._writers: dict[str, tuple[str, ...]] = {}

    @property
    def steps(self) -> list[Step]:
        return list(self._steps.values())

    def join(self, login: str, level: str, part: str) -> None:
        self._member(part, login, self._name(level), self._role(level))

    def inherit(self, level: str, shared: str) -> None:
        self._member(f"{level}-shares", self._name(level), self._name(shared), self._role(level), self._role(shared))

    def lend(self, predefined: str, level: str) -> None:
        self._member(f"{level}-{predefined}", self._name(level), predefined, self._role(level))

    def create(self, database: Step) -> None:
        """Add the database itself, after its owner."""
        self._database_key = self._add(database._replace(after=tuple(self._steps)))

    def close(self) -> None:
        """Revoke PUBLIC's right to connect.

        The provider does that only when it creates a missing grant, and never checks it afterwards. So the grant goes
        to a role that has no members and no other purpose: if the grant exists, the database was closed.
        """
        role = self._add(Step(_CLOSED_KEY, "Role", attributes(login=False), _CLOSED_ROLE))
        grant = {"role": _CLOSED_ROLE, "privileges": ["CONNECT"], "revokePublicOnDb": True}
        self._add(self._inside("closed", "Grant", grant, "database", role)._replace(closes_database=True))

    def admit(self, login: str) -> None:
        self._add(self._inside(f"{login}-database", "Grant", {"role": login, "privileges": ["CONNECT"]}, "database"))

    def connect(self, level: str) -> None:
        grant = {"role": self._name(level), "privileges": _ON_DATABASE[level]}
        self._add(self._inside(f"{level}-database", "Grant", grant, "database", self._role(level)))

    def create_in_public(self, level: str) -> None:
        grant = {"role": self._name(level), "schema": "public", "privileges": ["USAGE", "CREATE"]}
        self._add(self._inside(f"{level}-schema", "Grant", grant, "schema", self._role(level)))

    def share_tables_of_administrator(self, admin: str, level: str, privileges: dict[str, list[str]]) -> None:
        self._by_default(admin, level, privileges)

    def share_tables_of_owner(self, level: str, privileges: dict[str, list[str]]) -> None:
        self._by_default(self._name("owner"), level, privileges, access_key(self._database, "administrator"))

    def _by_default(self, maker: str, level: str, privileges: dict[str, list[str]], *after: str) -> None:
        role = self._role(level)
        for object_type, granted in privileges.items():
            default = {
                "role": self._name(level),
                "targetRole": maker,
                "schema": "public",
                "objectType": object_type,
                "privileges": granted,
            }
            part, row = f"{level}-{object_type}s", f"{object_type}s of {maker}"
            self._add(self._inside(part, "DefaultPrivileges", default, row, role, *after))

    def _role(self, level: str) -> str:
        return self._add(Step(access_key(self._database, level), "Role", attributes(login=False), self._name(level)))

    def _member(self, part: str, role: str, of: str, *after: str) -> None:
        self._add(Step(access_key(self._database, part), "Grant", {"role": role, "memberOf": of}, after=after))

    def _inside(self, part: str, kind: str, parameters: Parameters, row: str, *after: str) -> Step:
        """Two grants that write the same catalog row at once would conflict, so each waits for the earlier ones."""
        key, parent = access_key(self._database, part), self._database_key
        earlier = self._writers.get(row, (parent,) if parent else ())
        self._writers[row] = (*earlier, key)
        return Step(key, kind, parameters | {"database": self._database}, after=(*earlier, *after), parent=parent)

    def _name(self, level: str) -> str:
        return group(self._database, level)

    def _add(self, step: Step) -> str:
        self._steps.setdefault(step.key, step)
        return step.key

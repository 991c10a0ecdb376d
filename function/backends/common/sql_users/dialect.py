"""What differs between provider-sql's PostgreSQL and MySQL kinds."""

from collections.abc import Collection
from typing import NamedTuple, Protocol

from function.backend_api.objects import Observed
from function.backends.common.sql_users.steps import Parameters, Step

ACCESS = "sql-access-"
RIGHTS = "sql-rights-"


def database_key(name: str) -> str:
    return f"sql-database-{name}"


class Rights(NamedTuple):
    """The rights of one login. The key holds every field, because editing a Grant would leave its old rights behind."""

    login: str
    access: str
    database: str

    @classmethod
    def from_key(cls, key: str) -> "Rights":
        return cls(*key.removeprefix(RIGHTS).split(":"))

    @property
    def key(self) -> str:
        return RIGHTS + ":".join(self)


class Dialect(Protocol):
    source: str
    """The ProviderConfig's credentials.source."""
    login_kind: str

    def connection(self) -> dict[str, str]:
        """Return the rest of the ProviderConfig's spec."""

    def prepare(self, database: str, levels: Collection[str], *, further: bool) -> list[Step]:
        """List, in order, the steps that a database needs for these access levels. With `further`, also create it."""

    def login(self, rights: Rights) -> Parameters: ...

    def before_login(self, rights: Rights) -> tuple[str, ...]:
        """Return the keys of the steps that the login itself waits for."""

    def grant(self, rights: Rights) -> Parameters: ...

    def locked_login(self) -> Parameters: ...

    def is_locked(self, login: Observed) -> bool: ...

    def outlives_login(self, rights: Rights) -> bool:
        """Whether a locked login must keep these rights so that the objects it created keep working."""

"""The SQL servers that simulated providers run: in memory for `simulate`, real ones in the tests."""

from typing import Literal, Protocol

Engine = Literal["postgres", "mysql", "mariadb"]


class SqlServer(Protocol):
    """One database server, seen by the provider that administers it."""

    engine: Engine
    host: str
    port: int

    def set_login(self, username: str, password: str, *, admin: bool = False) -> None:
        """Create the login or change its password. An admin may create roles and databases."""

    def drop_login(self, username: str) -> None: ...

    def logins(self) -> dict[str, str]:
        """Return each login's present password."""

    def create_database(self, name: str, owner: str | None) -> None:
        """Create the database unless it exists. An existing one keeps its owner."""

    def drop_database(self, name: str) -> None: ...

    def databases(self) -> dict[str, str | None]:
        """Return each database's owner."""

    def execute(self, statement: str, *, username: str, database: str | None = None) -> None:
        """Run a statement as that login, raising `SqlError` if it is refused. A server in memory only records it."""

    def accepts(self, username: str, password: str) -> bool: ...


class SqlError(Exception):
    """The server refused a statement."""


class SqlServers(Protocol):
    """Starts, finds and destroys servers."""

    def start(self, engine: Engine, host: str, port: int) -> SqlServer:
        """Start a server. A real one listens on loopback instead, so providers report the result's host and port."""

    def alias(self, server: SqlServer, host: str) -> None:
        """Make the server reachable under a further host name: a reader, a pooler or a new address."""

    def find(self, host: str, port: int) -> SqlServer | None: ...

    def destroy(self, server: SqlServer) -> None: ...

"""SQL servers that are only a table of logins and a table of databases."""

from dataclasses import dataclass, field

from function.sandbox.sql import Engine, SqlError, SqlServer


@dataclass(eq=False)
class MemoryServer:
    """An in-memory `SqlServer`."""

    engine: Engine
    host: str
    port: int
    admins: set[str] = field(default_factory=set)
    statements: list[tuple[str, str | None, str]] = field(default_factory=list, repr=False)
    """The login, database and text of each statement that was run."""
    _logins: dict[str, str] = field(default_factory=dict, repr=False)
    _databases: dict[str, str | None] = field(default_factory=dict)

    def set_login(self, username: str, password: str, *, admin: bool = False) -> None:
        self._logins[username] = password
        if admin:
            self.admins.add(username)

    def drop_login(self, username: str) -> None:
        self._logins.pop(username, None)
        self.admins.discard(username)

    def logins(self) -> dict[str, str]:
        return dict(self._logins)

    def create_database(self, name: str, owner: str | None) -> None:
        self._databases.setdefault(name, owner)

    def drop_database(self, name: str) -> None:
        self._databases.pop(name, None)

    def databases(self) -> dict[str, str | None]:
        return dict(self._databases)

    def execute(self, statement: str, *, username: str, database: str | None = None) -> None:
        if username not in self._logins:
            raise SqlError(f"login {username!r} does not exist")
        self.statements.append((username, database, statement))

    def accepts(self, username: str, password: str) -> bool:
        return self._logins.get(username) == password


class MemoryServers:
    """In-memory `SqlServers`."""

    def __init__(self) -> None:
        self.running: list[SqlServer] = []
        self.destroyed: list[SqlServer] = []
        self._by_address: dict[tuple[str, int], SqlServer] = {}

    def start(self, engine: Engine, host: str, port: int) -> SqlServer:
        server = MemoryServer(engine, host, port)
        self.running.append(server)
        self.alias(server, host)
        return server

    def alias(self, server: SqlServer, host: str) -> None:
        self._by_address[host, server.port] = server

    def find(self, host: str, port: int) -> SqlServer | None:
        return self._by_address.get((host, port))

    def destroy(self, server: SqlServer) -> None:
        if server in self.running:
            self.running.remove(server)
            self.destroyed.append(server)
        self._by_address = {address: other for address, other in self._by_address.items() if other is not server}

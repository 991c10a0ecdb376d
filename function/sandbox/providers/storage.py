"""The logins and databases behind a cloud server, which exist before the server accepts connections."""

from dataclasses import dataclass, field

from function.sandbox.sql import SqlServer


@dataclass
class Contents:
    """What a snapshot holds and a restore brings back."""

    logins: dict[str, str] = field(default_factory=dict, repr=False)
    databases: dict[str, str | None] = field(default_factory=dict)
    admins: set[str] = field(default_factory=set)

    def copy(self) -> "Contents":
        return Contents(dict(self.logins), dict(self.databases), set(self.admins))


class Storage:
    """An SQL server that refuses every login until it is opened."""

    def __init__(self, sql: SqlServer, contents: Contents) -> None:
        self.sql = sql
        self._admins = set(contents.admins)
        self._closed: Contents | None = contents.copy()

    def contents(self) -> Contents:
        present = self._closed or Contents(self.sql.logins(), self.sql.databases())
        return Contents(dict(present.logins), dict(present.databases), set(self._admins))

    def open(self) -> None:
        contents, self._closed = self._closed, None
        if contents is None:
            return
        for username, password in contents.logins.items():
            self.sql.set_login(username, password, admin=username in self._admins)
        for name, owner in contents.databases.items():
            self.sql.create_database(name, owner if owner in contents.logins else None)

    def close(self, decoy: str) -> None:
        """Refuse every login again. A login that owns something cannot be dropped, so it gets the decoy password."""
        if self._closed is None:
            self._closed = self.contents()
            for username in self._closed.logins:
                self.sql.set_login(username, decoy, admin=username in self._admins)

    def set_admin(self, username: str, password: str) -> None:
        self._admins.add(username)
        if self._closed:
            self._closed.logins[username] = password
        else:
            self.sql.set_login(username, password, admin=True)

    def drop_login(self, username: str) -> None:
        self._admins.discard(username)
        self.sql.drop_login(username)

    def overwrite(self, contents: Contents) -> None:
        """Replace everything, as restoring a backup onto a live server does."""
        for name in self.sql.databases():
            self.sql.drop_database(name)
        for username in self.sql.logins():
            self.sql.drop_login(username)
        self._admins, self._closed = set(contents.admins), contents.copy()
        self.open()

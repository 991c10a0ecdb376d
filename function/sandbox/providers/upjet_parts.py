"""Resources that are inside a server and are deleted with it."""

from abc import abstractmethod
from typing import ClassVar

from function.sandbox.providers.cloud import Destroyed, Fields, Record, require
from function.sandbox.providers.resource import ProviderError
from function.sandbox.providers.upjet import Terraformed, UpjetProvider


class Part(Terraformed[UpjetProvider]):
    @abstractmethod
    def server(self, wanted: Fields) -> Record | None: ...

    def is_present(self, server: Record, name: str) -> bool:
        """Whether the server has it although no resource made it, as after a restore."""
        return False

    def check(self, server: Record, name: str, wanted: Fields) -> None:
        """Refuse a request to create that the cloud refuses."""

    def find(self, name: str, wanted: Fields) -> Record | None:
        server = self.server(wanted)
        if server is None or server.state == "creating":
            return None
        record = self.cloud.find(self.kind, name, str(server.serial))
        if record is None and self.is_present(server, name):
            record = self._add(server, name, wanted)
            record.state = "available"
        return record

    def build(self, name: str, wanted: Fields) -> Record:
        server = self.server(wanted)
        if server is None:
            raise ProviderError("ParentResourceNotFound: the server does not exist")
        require(server.state not in ("creating", "deleting"), "the server is busy with another operation")
        self.check(server, name, wanted)
        return self._add(server, name, wanted)

    def _add(self, server: Record, name: str, wanted: Fields) -> Record:
        return self.cloud.add(self.kind, name, str(server.serial), self.remote(wanted), server)


class Database(Part):
    system_databases: ClassVar[frozenset[str]] = frozenset()

    def is_present(self, server: Record, name: str) -> bool:
        return name in server.data.contents().databases

    def check(self, server: Record, name: str, wanted: Fields) -> None:
        postgres = server.data.sql.engine == "postgres"
        builtin = ("postgres", "template0", "template1") if postgres else ("mysql", "sys", "performance_schema")
        require(not server.primary, "a read replica cannot be written to")
        require(len(name) <= (63 if postgres else 64), "the database name is too long")
        require(name not in (*builtin, *self.system_databases), f"{name} is a system database")

    def on_available(self, record: Record) -> None:
        record.data.sql.create_database(record.name, min(record.data.contents().admins, default=None))

    def destroy(self, record: Record, wanted: Fields) -> None:
        if wanted.get("deletionPolicy") != "ABANDON":
            record.data.sql.drop_database(record.name)
            self.cloud.destroyed.append(Destroyed("database", f"{record.server.name}/{record.name}"))
        self.cloud.remove(record)

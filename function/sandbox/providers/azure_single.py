"""provider-upjet-azure's single Server for PostgreSQL, after config/namespaced/postgresql: creation and a new password.

Azure has retired the service. This simulates it as it was.
"""

from collections.abc import Collection
from typing import ClassVar

from function.sandbox.kube import Kube
from function.sandbox.providers.base import NOT_SIMULATED
from function.sandbox.providers.cloud import Fields, Record, require
from function.sandbox.providers.storage import Contents
from function.sandbox.providers.upjet import Login, Terraformed, UpjetProvider
from function.sandbox.sql import SqlServers

_PORT = 5432


class AzureSingle(UpjetProvider):
    groups = ("dbforpostgresql.azure.upbound.io", "dbforpostgresql.azure.m.upbound.io")
    blocking_faults: ClassVar[frozenset[str]] = frozenset()

    def __init__(self, kube: Kube, servers: SqlServers) -> None:
        super().__init__(kube, servers)
        self.install(_Server(self))

    def has_work_in(self, groups: Collection[str]) -> bool:
        """It shares its API groups with the flexible servers."""
        return super().has_work_in(groups) and any(self.kube.peek_all(*kind) for kind in self.clients)

    def make_existing(self, name: str, engine: str, version: str, contents: Contents, fields: Fields) -> Record:
        record = self.add("Server", name, "", fields)
        self.start(record, "postgres", f"{name}.postgres.database.azure.com", _PORT, contents)
        return record

    def befall(self, event: str, record: Record) -> None:
        """It has no events."""


def _username(name: str, fields: Fields) -> str:
    return f"{fields['administratorLogin']}@{name}"


class _Server(Terraformed[AzureSingle]):
    group, kind, cluster_version = "dbforpostgresql.azure", "Server", "v1beta2"
    is_server, steps = True, 3
    login = Login("administratorLoginPasswordSecretRef", ("password", "attribute.administrator_login_password"))
    force_new = frozenset({"administratorLogin", "location", "version"})

    def find(self, name: str, wanted: Fields) -> Record | None:
        return self.cloud.find(self.kind, name, "")

    def build(self, name: str, wanted: Fields) -> Record:
        require(wanted.get("createMode", "Default") == "Default", f"createMode {NOT_SIMULATED}")
        has_login = wanted.get("administratorLogin") and wanted.get("password")
        require(has_login, "`administrator_login` and `administrator_login_password` must not be empty")
        username = _username(name, wanted)
        contents = Contents({username: wanted["password"]}, admins={username})
        return self.cloud.make_existing(name, "postgres", "", contents, self.remote(wanted))

    def outputs(self, record: Record, wanted: Fields) -> Fields:
        return {"id": f"/providers/Microsoft.DBforPostgreSQL/servers/{record.name}", "fqdn": record.host}

    def details(self, record: Record, shown: Fields) -> dict[str, str]:
        return {"username": _username(record.name, shown), "endpoint": record.host, "port": str(_PORT)}

    def apply(self, record: Record, changes: Fields, wanted: Fields) -> None:
        super().apply(record, changes, wanted)
        if changes.get("password"):
            record.data.set_admin(_username(record.name, record.fields), changes["password"])

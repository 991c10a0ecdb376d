"""provider-upjet-azure, and the flexible servers behind it.

Follows provider-upjet-azure at a983cb4, which wraps terraform-provider-azurerm v4.80.0 with upjet at 4f6e6e1.
"""

import re
from typing import ClassVar

from function.sandbox.kube import Kube
from function.sandbox.providers import azure_parts
from function.sandbox.providers.azure_mysql import MysqlServer
from function.sandbox.providers.azure_postgres import PostgresServer
from function.sandbox.providers.azure_servers import MODE, STANDBY, SUBSCRIPTION, KeepsDeleted
from function.sandbox.providers.cloud import Fields, Record, require
from function.sandbox.providers.fields import flatten
from function.sandbox.providers.storage import Contents
from function.sandbox.providers.upjet import SHARED_FAULTS, Terraformed, UpjetProvider
from function.sandbox.sql import SqlServers


class Azure(KeepsDeleted):
    """A restore starts from the server itself, so seeded snapshots are not used."""

    groups = tuple(
        f"{service}azure.{scope}upbound.io"
        for service in ("", "dbforpostgresql.", "dbformysql.")
        for scope in ("m.", "")
    )
    events = ("storage-autoscaled", "failover", "server-recreated")
    known_faults: ClassVar[dict[str, str]] = SHARED_FAULTS | {
        "port-never": "Neither the status nor MySQL's connection details have a port, as with the real provider",
    }

    def __init__(self, kube: Kube, servers: SqlServers) -> None:
        super().__init__(kube, servers)
        self._servers = {"postgres": PostgresServer(self), "mysql": MysqlServer(self)}
        self.install(
            ResourceGroup(self),
            *self._servers.values(),
            azure_parts.PostgresDatabase(self),
            azure_parts.PostgresConfiguration(self),
            azure_parts.PostgresFirewallRule(self),
            azure_parts.MysqlDatabase(self),
            azure_parts.MysqlConfiguration(self),
            azure_parts.MysqlFirewallRule(self),
        )

    def make_existing(self, name: str, engine: str, version: str, contents: Contents, fields: Fields) -> Record:
        client = self._servers[engine]
        usual = {
            "administratorLogin": next(iter(contents.logins)),
            "skuName": "GP_Standard_D2ds_v4",
            "version": "8.0.21" if version == "8.0" else version,
        }
        return client.launch(name, client.defaults | usual | flatten(fields), contents)

    def befall(self, event: str, record: Record) -> None:
        client, fields = self._servers[record.kind], record.fields
        if event == "storage-autoscaled" and fields.get(client.grow_field):
            fields[client.size_field] = client.grown(fields[client.size_field])
        elif event == "failover" and fields.get(MODE):
            fields["zone"], fields[STANDBY] = fields[STANDBY], fields["zone"]


class ResourceGroup(Terraformed[UpjetProvider]):
    group = "azure"
    kind = "ResourceGroup"
    force_new = frozenset({"location"})

    def find(self, name: str, wanted: Fields) -> Record | None:
        return self.cloud.find(self.kind, name.lower(), "")

    def build(self, name: str, wanted: Fields) -> Record:
        require(re.fullmatch(r"[\w().-]{0,89}[\w()-]", name), "InvalidResourceGroup: the name is not valid")
        return self.cloud.add(self.kind, name.lower(), "", dict(wanted))

    def outputs(self, record: Record, wanted: Fields) -> Fields:
        return {"id": f"{SUBSCRIPTION}/resourceGroups/{record.name}"}

    def destroy(self, record: Record, wanted: Fields) -> None:
        """Also delete every server in the group, including orphaned ones."""
        for server in self.cloud.all("postgres") + self.cloud.all("mysql"):
            if server.place == record.name:
                self.cloud.destroy(server)
        self.cloud.remove(record)

"""provider-upjet-gcp at 8da2207, and the Cloud SQL behind it. Each kind's module names the files that it follows."""

from typing import ClassVar

from function.sandbox.kube import Kube
from function.sandbox.providers.cloud import Fields, Record
from function.sandbox.providers.fields import flatten
from function.sandbox.providers.gcp_instance import DatabaseInstance
from function.sandbox.providers.gcp_parts import Database, User
from function.sandbox.providers.gcp_rules import BACKUP, DISK, ZONE
from function.sandbox.providers.storage import Contents
from function.sandbox.providers.upjet import SHARED_FAULTS, UpjetProvider
from function.sandbox.sql import SqlServers


class Gcp(UpjetProvider):
    """A snapshot is a backup run here, so its name is a number."""

    groups: ClassVar[tuple[str, ...]] = ("sql.gcp.m.upbound.io", "sql.gcp.upbound.io")
    events: ClassVar[tuple[str, ...]] = (
        "minor-upgrade",
        "storage-autoscaled",
        "failover",
        "endpoint-changed",
        "server-recreated",
    )
    known_faults: ClassVar[dict[str, str]] = SHARED_FAULTS | {
        "address-late": "An instance is Ready several steps before it has an address",
        "port-never": "The provider reports no port, as the real one always does",
        "minor-upgrade": "Cloud SQL installs a maintenance version, and MYSQL_8_0 becomes MYSQL_8_0_41",
        "endpoint-changed": "The instance gets new IP addresses",
    }

    def __init__(self, kube: Kube, servers: SqlServers) -> None:
        super().__init__(kube, servers)
        self._instances = DatabaseInstance(self)
        self.install(self._instances, User(self), Database(self))

    def make_existing(self, name: str, engine: str, version: str, contents: Contents, fields: Fields) -> Record:
        logs = "pointInTimeRecoveryEnabled" if engine == "postgres" else "binaryLogEnabled"
        usual = {
            "databaseVersion": f"{engine.upper()}_{version.replace('.', '_')}",
            "settings.edition": "ENTERPRISE",
            "settings.tier": "db-custom-2-7680",
            f"{BACKUP}.enabled": True,
            f"{BACKUP}.{logs}": True,
        }
        return self._instances.launch(name, self._instances.defaults | usual | flatten(fields), contents)

    def befall(self, event: str, record: Record) -> None:
        fields = record.fields
        if event == "minor-upgrade":
            if fields["databaseVersion"] == "MYSQL_8_0":
                fields["databaseVersion"] = "MYSQL_8_0_41"
            fields["maintenanceVersion"] = f"{fields['databaseVersion']}.R20250727.00_{self.now:02}"
        elif event == "storage-autoscaled" and fields.get("settings.diskAutoresize"):
            grown = fields[DISK] + 5 + fields[DISK] // 25
            fields[DISK] = max(fields[DISK], min(grown, fields.get("settings.diskAutoresizeLimit") or grown))
        elif event == "failover" and fields.get("settings.availabilityType") == "REGIONAL":
            fields[ZONE] = fields[ZONE][:-1] + ("c" if fields[ZONE].endswith("b") else "b")
        elif event == "endpoint-changed":
            record.notes["address_number"] = self.next_serial()
            self._instances.assign_addresses(record)

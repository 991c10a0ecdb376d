"""provider-upjet-azure's MySQL flexible server.

Follows internal/services/mysql/mysql_flexible_server_resource.go of terraform-provider-azurerm v4.80.0, and
config/namespaced/dbformysql/config.go of provider-upjet-azure at a983cb4.
"""

import re
from typing import ClassVar

from function.sandbox.providers.azure_servers import FORCE_NEW, MODE, RESERVED_LOGINS, STANDBY, FlexibleServer
from function.sandbox.providers.cloud import Fields, Record, require
from function.sandbox.providers.upjet import Login

NETWORK = ("delegatedSubnetId", "privateDnsZoneId")


class MysqlServer(FlexibleServer):
    group = "dbformysql.azure"
    engine = "mysql"
    port = 3306
    namespace = "Microsoft.DBforMySQL"
    versions = ("5.7", "8.0.21", "8.4")
    size_field = "storage.sizeGb"
    grow_field = "storage.autoGrowEnabled"
    login = Login("administratorPasswordSecretRef", ("attribute.administrator_password",))
    chosen: ClassVar[Fields] = {"version": "8.0.21", "storage.sizeGb": 20, "storage.iops": 360, grow_field: True}
    defaults: ClassVar[Fields] = {"backupRetentionDays": 7, grow_field: True}
    local = frozenset({"createMode", "pointInTimeRestoreTimeInUtc"})
    computed = frozenset(
        {
            *("administratorLogin", "publicNetworkAccess", "replicationRole", "skuName", "storage", "storage.iops"),
            *("storage.sizeGb", "version", "zone", STANDBY),
        }
    )
    force_new = FORCE_NEW | {"createMode", "privateDnsZoneId"}

    def check_login(self, login: str) -> None:
        legal = login.lower() not in RESERVED_LOGINS and re.fullmatch(r"\w{1,32}", login, re.ASCII)
        require(legal, "InvalidLoginName: not allowed")

    def grown(self, size: int) -> int:
        return size + max(5, size // 20)

    def check_settings(self, fields: Fields) -> None:
        super().check_settings(fields)
        require(20 <= fields[self.size_field] <= 16384, "ParameterOutOfRange: storage is from 20 to 16384 GB")
        require(1 <= fields["backupRetentionDays"] <= 35, "ParameterOutOfRange: backups are kept 1 to 35 days")
        require(not fields.get(MODE) or fields.get(self.grow_field), "high availability needs storage auto-grow")

    def outputs(self, record: Record, wanted: Fields) -> Fields:
        access = record.fields.get("publicNetworkAccess")
        access = access or ("Disabled" if record.fields.get("delegatedSubnetId") else "Enabled")
        role = "Replica" if record.primary else "Source" if self.cloud.replicas(record) else "None"
        return super().outputs(record, wanted) | {"publicNetworkAccess": access, "replicationRole": role}

    def requests(self, changes: Fields, wanted: Fields) -> list[Fields]:
        """The version is sent last, so a rejected upgrade leaves the new password set and the old one published."""
        standby = ("highAvailability", "zone")
        if wanted.get(self.grow_field):
            return self.in_turn(changes, ("storage",), standby, None, ("version",))
        return self.in_turn(changes, standby, None, ("storage",), ("version",))

    def check_update(self, record: Record, changes: Fields, wanted: Fields) -> None:
        super().check_update(record, changes, wanted)
        fields = record.fields | changes
        require(changes.get(MODE) != "ZoneRedundant", "zone-redundant high availability is set only at creation")
        require(not record.primary or fields.get(self.grow_field), "a replica needs storage auto-grow")
        if "version" in changes:
            steps = self.versions.index(changes["version"]) - self.versions.index(record.fields["version"])
            require(steps == 1, "an upgrade goes to the next major version only")
            require(not fields["skuName"].startswith("B_"), "the Burstable tier has no major upgrades")
            upgraded = all(each.fields["version"] == changes["version"] for each in self.cloud.replicas(record))
            require(upgraded, "the read replicas must be upgraded first")

    def copied(self, source: Fields, wanted: Fields) -> Fields:
        fields = {path: source[path] for path in ("skuName", self.size_field)} | wanted
        if not wanted.get("delegatedSubnetId"):
            fields |= {path: source.get(path) for path in NETWORK}
        if wanted["createMode"] == "Replica":
            require(fields.get(self.grow_field, True), "a replica needs storage auto-grow")
            return fields | {self.size_field: max(fields[self.size_field], source[self.size_field])}
        self.check_settings(self.chosen | fields)
        tiers = [("B", "GP", "MO").index(each["skuName"].partition("_")[0]) for each in (source, fields)]
        require(tiers[0] <= tiers[1], "a restored server cannot be below its source's compute tier")
        require(fields[self.size_field] >= source[self.size_field], "a restored server needs its source's storage")
        # Azure reports a source only for a replica, and the provider copies that.
        return fields | {"sourceServerId": None}

"""provider-upjet-azure's PostgreSQL flexible server.

Follows internal/services/postgres/postgresql_flexible_server_resource.go of terraform-provider-azurerm v4.80.0, and
config/namespaced/postgresql/config.go of provider-upjet-azure at a983cb4.
"""

import re
import weakref
from functools import partial
from typing import ClassVar

from function.sandbox.providers.azure_servers import FORCE_NEW, RESERVED_LOGINS, FlexibleServer
from function.sandbox.providers.catalog import Catalog
from function.sandbox.providers.cloud import CloudProvider, Fields, Record, require
from function.sandbox.providers.fields import version_numbers
from function.sandbox.providers.resource import Reference
from function.sandbox.providers.storage import Contents
from function.sandbox.providers.upjet import Login

TIERS = {
    32768: 4,
    65536: 6,
    131072: 10,
    262144: 15,
    524288: 20,
    1048576: 30,
    2097152: 40,
    4193280: 50,
    4194304: 50,
    8388608: 60,
    16777216: 70,
    33553408: 80,
}
"""The sizes of a Premium SSD in MB, and the number of each one's lowest performance tier."""


class PostgresServer(FlexibleServer):
    group = "dbforpostgresql.azure"
    engine = "postgres"
    port = 5432
    namespace = "Microsoft.DBforPostgreSQL"
    versions = tuple(str(major) for major in range(11, 19))
    size_field = "storageMb"
    grow_field = "autoGrowEnabled"
    login = Login("administratorPasswordSecretRef", ("password", "attribute.administrator_password"))
    references = (
        *FlexibleServer.references,
        Reference("sourceServerId", "FlexibleServer", lambda target: target.at_provider.get("id", "")),
    )
    chosen: ClassVar[Fields] = {
        "storageMb": 32768,
        "backupRetentionDays": 7,
        "authentication.passwordAuthEnabled": True,
    }
    defaults: ClassVar[Fields] = {"publicNetworkAccessEnabled": True, "authentication.passwordAuthEnabled": True}
    local = frozenset({"createMode", "pointInTimeRestoreTimeInUtc", "replicationRole", "sourceServerId"})
    computed = frozenset(
        {
            *("administratorLogin", "authentication", "backupRetentionDays", "privateDnsZoneId", "skuName"),
            *("storageMb", "storageTier", "version"),
        }
    )
    force_new = FORCE_NEW
    revives = "ReviveDropped"

    def check_login(self, login: str) -> None:
        reserved = login.lower() in RESERVED_LOGINS | {"azure_pg_admin", "azuresu"} or login.startswith("pg_")
        require(not reserved and re.fullmatch(r"[A-Za-z_]\w{0,62}", login, re.ASCII), "InvalidLoginName: not allowed")

    def launch(self, name: str, fields: Fields, contents: Contents) -> Record:
        record = super().launch(name, fields, contents)
        # A catalog lasts as long as its server, and so must not keep the cloud that has that server alive.
        refusal = partial(_extension_refusal, weakref.proxy(self.cloud), record.serial)
        Catalog.of(record.data.sql).extension_refusal = refusal
        return record

    def grown(self, size: int) -> int:
        """Auto-grow never crosses the boundary of 4096 GB."""
        larger = next((each for each in TIERS if each > size), size)
        return size if size <= 4194304 <= larger else larger

    def outputs(self, record: Record, wanted: Fields) -> Fields:
        """A disk that has outgrown its tier gets the lowest that fits. A Premium SSD v2 has none."""
        size, tier = record.fields["storageMb"], record.fields.get("storageTier", "")
        if size in TIERS and not _fits(tier, size):
            record.fields["storageTier"] = f"P{TIERS[size]}"
        return super().outputs(record, wanted) | {"storageTier": record.fields.get("storageTier")}

    def check_plan(self, record: Record, wanted: Fields) -> None:
        size, tier = wanted.get("storageMb") or record.fields["storageMb"], wanted.get("storageTier")
        require(size in TIERS, "panic: runtime error: invalid memory address or nil pointer dereference")
        require(not tier or _fits(tier, size), f"invalid 'storage_tier' \"{tier}\" for defined 'storage_mb' size")
        skus = record.fields["skuName"], wanted.get("skuName") or record.fields["skuName"]
        confidential = {bool(re.search("_Standard_.C", sku)) for sku in skus}
        require(len(confidential) == 1, "migration between `non-confidential` and `confidential` compute types")

    def requests(self, changes: Fields, wanted: Fields) -> list[Fields]:
        if not (wanted.get("password") or wanted.get("createMode")) or "zone" in changes:
            return [changes]
        return self.in_turn(changes, ("autoGrowEnabled", "storageMb", "storageTier"), None)

    def copied(self, source: Fields, wanted: Fields) -> Fields:
        size = wanted.get("storageMb", 32768)
        fields = {"skuName": source["skuName"]} | wanted
        if wanted["createMode"] == "Replica":
            _check_follows(fields | {"storageMb": size}, source)
        return fields | {"storageMb": max(size, source["storageMb"])}

    def check_settings(self, fields: Fields) -> None:
        super().check_settings(fields)
        require(fields["storageMb"] in TIERS, "ParameterOutOfRange: storage_mb is not one of the sizes on offer")
        require(7 <= fields["backupRetentionDays"] <= 35, "ParameterOutOfRange: backups are kept 7 to 35 days")
        both = fields.get("delegatedSubnetId") and fields.get("publicNetworkAccessEnabled")
        require(not both, "ConflictingPublicNetworkAccessAndVirtualNetworkConfiguration")

    def details(self, record: Record, shown: Fields) -> dict[str, str]:
        username = f"{shown['administratorLogin']}@{record.name}"
        return {"endpoint": record.host, "port": str(record.data.sql.port), "username": username}

    def replaces(self, record: Record, path: str, wanted: Fields) -> bool:
        lower = path == "version" and version_numbers(wanted[path]) < version_numbers(record.fields[path])
        return lower or super().replaces(record, path, wanted)

    def check_update(self, record: Record, changes: Fields, wanted: Fields) -> None:
        if wanted.get("createMode", "Default") == "Default":
            require(wanted.get("password"), "`administrator_password` is required when password authentication is on")
        replicated = record.primary or self.cloud.replicas(record)
        require(not ("version" in changes and replicated), "a major upgrade needs the read replicas deleted first")
        super().check_update(record, changes, wanted)
        if changes.keys() & {"autoGrowEnabled", "skuName", "storageMb"}:
            for replica in self.cloud.replicas(record):
                _check_follows(replica.fields, record.fields | changes)
            if record.primary:
                _check_follows(record.fields | changes, record.primary.fields)

    def restarted_by(self, record: Record, before: Fields) -> list[str]:
        """The disk goes offline when it crosses the 4 TiB boundary."""
        old, new = before["storageMb"], record.fields["storageMb"]
        is_offline = old != new and old <= 4194304 and new > 4193280
        return super().restarted_by(record, before) + ["storageMb"] * is_offline

    def check_delete(self, record: Record, wanted: Fields) -> None:
        running = any(replica.state != "deleting" for replica in self.cloud.replicas(record))
        require(not running, "the server still has read replicas")


def _extension_refusal(cloud: CloudProvider, server_serial: int, extension: str) -> str:
    def listed(parameter: str, default: str) -> bool:
        found = cloud.find("FlexibleServerConfiguration", parameter, str(server_serial))
        return extension in (found.fields["value"] if found else default).lower().split(",")

    if not listed("azure.extensions", ""):
        return f'extension "{extension}" is not allow-listed for users in Azure Database for PostgreSQL'
    is_preloaded = listed("shared_preload_libraries", "pg_cron,pg_stat_statements")
    if extension in ("pg_cron", "pgaudit", "timescaledb") and not is_preloaded:
        return f"{extension} must be loaded via shared_preload_libraries"
    return ""


def _cores(fields: Fields) -> int:
    digits = re.search(r"\d+", fields["skuName"])
    return int(digits[0]) if digits else 0


def _fits(tier: str, size: int) -> bool:
    return tier[1:].isdecimal() and TIERS[size] <= int(tier[1:]) <= (50 if TIERS[size] <= 50 else 80)


def _check_follows(replica: Fields, primary: Fields) -> None:
    require(_cores(replica) >= _cores(primary), "a replica needs at least its primary's cores")
    require(replica["storageMb"] >= primary["storageMb"], "a replica needs at least its primary's storage")
    grows = replica.get("autoGrowEnabled") or not primary.get("autoGrowEnabled")
    require(grows, "a replica needs storage auto-grow while its primary has it")

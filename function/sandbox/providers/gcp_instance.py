"""provider-upjet-gcp's DatabaseInstance, which reports its addresses and CA but never a port or a username.

Follows config/namespaced/sql/config.go of crossplane-contrib/provider-upjet-gcp at 8da2207, and
google/services/sql/resource_sql_database_instance.go of hashicorp/terraform-provider-google at e40b756 (v7.39.0).
"""

import base64
import hashlib
import ipaddress
import re
from datetime import datetime
from typing import ClassVar

from function.sandbox.providers import gcp_rules, start_parameters
from function.sandbox.providers.cloud import Destroyed, Fields, Record, require
from function.sandbox.providers.fields import differing, has_block, version_numbers, within
from function.sandbox.providers.gcp_rules import BACKUP, BACKUP_COUNT, DATA_CACHE, DISK, IP, LOG_DAYS
from function.sandbox.providers.resource import ProviderError
from function.sandbox.providers.storage import Contents
from function.sandbox.providers.upjet import Login, Terraformed, UpjetProvider

PROJECT = "sandbox-project"
"""The project of the provider's own configuration."""
AUTO_UPGRADE = "settings.autoUpgradeEnabled"
CA_DETAILS = {
    "Cert": "cert",
    "CommonName": "common_name",
    "CreateTime": "create_time",
    "ExpirationTime": "expiration_time",
    "Sha1Fingerprint": "sha1_fingerprint",
}


class DatabaseInstance(Terraformed[UpjetProvider]):
    group = "sql.gcp"
    kind = "DatabaseInstance"
    cluster_version = "v1beta2"
    is_server = True
    steps = 3
    login = Login("rootPasswordSecretRef", ("password", "attribute.root_password"))
    referred: ClassVar[Fields] = {
        "settings.ipConfiguration.privateNetwork": "projects/stand-in/global/networks/stand-in"
    }
    defaults: ClassVar[Fields] = {
        "deletionProtection": True,
        "settings.activationPolicy": "ALWAYS",
        "settings.availabilityType": "ZONAL",
        "settings.diskAutoresize": True,
        f"{BACKUP}.backupRetentionSettings.retentionUnit": "COUNT",
        f"{IP}.ipv4Enabled": True,
    }
    local = frozenset({"clone", "deletionProtection", "finalBackupDescription", "restoreBackupContext"})
    computed = frozenset(
        {
            *("encryptionKeyName", "maintenanceVersion", "masterInstanceName", "project", "region", "settings"),
            *("settings.diskType", "settings.edition", "settings.locationPreference", "settings.userLabels"),
            *(DISK, IP, f"{IP}.sslMode", BACKUP, f"{BACKUP}.startTime", LOG_DAYS),
            *(
                f"{BACKUP}.backupRetentionSettings",
                "settings.dataCacheConfig",
                "settings.insightsConfig",
                gcp_rules.POOL,
            ),
        }
    )
    force_new = frozenset(
        {
            *("encryptionKeyName", "masterInstanceName", "project", "region", "replicaConfiguration"),
            *("settings.collation", "settings.diskType"),
        }
    )

    def find(self, name: str, wanted: Fields) -> Record | None:
        if "databaseVersion" in wanted:
            _check_recovery(wanted, wanted)
        record = self.cloud.find(self.kind, name, wanted.get("project", PROJECT))
        if record:
            record.fields.setdefault("project", record.place)
            if "region" in wanted:
                record.fields.setdefault("region", wanted["region"])
        return record

    def build(self, name: str, wanted: Fields) -> Record:
        fields, contents = {"project": PROJECT} | wanted, Contents()
        legal = re.fullmatch(r"[a-z]([a-z0-9-]*[a-z0-9])?", name) and len(f"{fields['project']}:{name}") <= 98
        require(legal, "Error 400: Invalid request: the instance name is not valid")
        if wanted.get("masterInstanceName"):
            return self._create_replica(name, fields)
        if has_block(wanted, "clone"):
            return self._clone(name, fields)
        self._check_new(fields)
        if has_block(wanted, "restoreBackupContext"):
            try:
                contents, fields[DISK] = self._backup(wanted, gcp_rules.completed(fields))
            except ProviderError:
                self._leave_behind(name, fields, contents)
                raise
        elif wanted.get("password") and "POSTGRES" in wanted["databaseVersion"]:
            contents = Contents({"postgres": wanted["password"]}, admins={"postgres"})
        return self.launch(name, fields, _without_root(contents, fields))

    def launch(self, name: str, fields: Fields, contents: Contents) -> Record:
        record = self._add(name, fields)
        record.notes["created"] = self.cloud.kube.now()
        postgres = "POSTGRES" in fields["databaseVersion"]
        first = next(iter(self._names(record).values()))
        self.cloud.start(record, "postgres" if postgres else "mysql", first, 5432 if postgres else 3306, contents)
        self.assign_addresses(record)
        return record

    def assign_addresses(self, record: Record) -> None:
        addresses = {use: self.cloud.address(record, host) for use, host in self._names(record).items()}
        if addresses.get("dns", "").endswith("."):
            self.cloud.address(record, addresses["dns"].rstrip("."))
        record.notes["addresses"] = addresses

    def outputs(self, record: Record, wanted: Fields) -> Fields:
        addresses = record.notes["addresses"] if self.shows_address(record) else {}
        listed = [{"ipAddress": addresses[use], "type": use} for use in ("PRIMARY", "PRIVATE") if use in addresses]
        region = record.fields.get("region")
        shown = {
            "id": record.name,
            "serviceAccountEmailAddress": f"p1-{record.serial:06d}@gcp-sa-cloud-sql.iam.gserviceaccount.com",
            "connectionName": f"{record.place}:{region}:{record.name}",
            "instanceType": "READ_REPLICA_INSTANCE" if record.primary else "CLOUD_SQL_INSTANCE",
            "replicaNames": [replica.name for replica in self.cloud.replicas(record)] or None,
            "ipAddress": listed or None,
            "firstIpAddress": listed[0]["ipAddress"] if listed else "",
            "publicIpAddress": addresses.get("PRIMARY", ""),
            "privateIpAddress": addresses.get("PRIVATE", ""),
            "dnsName": addresses.get("dns", ""),
        }
        if "dns" in addresses:
            name = {"name": addresses["dns"], "connectionType": "PRIVATE_SERVICE_CONNECT", "dnsScope": "INSTANCE"}
            attachment = f"projects/tenant/regions/{region}/serviceAttachments/a-{record.serial:012x}"
            shown |= {"dnsNames": [name], "pscServiceAttachmentLink": attachment}
        return shown

    def details(self, record: Record, shown: Fields) -> dict[str, str]:
        details = {
            "publicIP": shown["publicIpAddress"],
            "privateIP": shown["privateIpAddress"],
            "connectionName": shown["connectionName"],
        }
        if record.state != "creating":
            for (suffix, attribute), value in zip(CA_DETAILS.items(), _authority(record), strict=True):
                details[f"serverCACertificate{suffix}"] = details[f"attribute.server_ca_cert.0.{attribute}"] = value
        return details

    def tolerates(self, record: Record, path: str, wanted: Fields) -> bool:
        if path == DISK:
            return bool(wanted.get("settings.diskAutoresize") and wanted[path] < record.fields[path])
        if path == "databaseVersion" and wanted[path] == "MYSQL_8_0":
            return (8, 0, 35) <= version_numbers(record.fields[path]) < (8, 1)
        return False

    def replaces(self, record: Record, path: str, wanted: Fields) -> bool:
        if path == DISK:
            return bool(wanted[path] < record.fields[path])
        if path == AUTO_UPGRADE:
            return not wanted.get(path)
        return (path == f"{IP}.privateNetwork" and not wanted.get(path)) or super().replaces(record, path, wanted)

    def check_plan(self, record: Record, wanted: Fields) -> None:
        _check_recovery(wanted if has_block(wanted, BACKUP) else record.fields, wanted)

    def requests(self, changes: Fields, wanted: Fields) -> list[Fields]:
        upgrade = {path: value for path, value in changes.items() if path == "databaseVersion"}
        return [upgrade, changes] if upgrade and upgrade != changes else [changes]

    def check_update(self, record: Record, changes: Fields, wanted: Fields) -> None:
        if "databaseVersion" in changes:
            gcp_rules.check_upgrade(record.fields["databaseVersion"], changes["databaseVersion"])
            behind = [gcp_rules.major(each.fields["databaseVersion"]) for each in self.cloud.replicas(record)]
            alone = all(version >= gcp_rules.major(changes["databaseVersion"]) for version in behind)
            require(alone, "Error 400: Invalid request: replicas must be upgraded with their primary")
        if _restores(changes, wanted):
            self._backup(wanted, record.fields)
        require(changes.get("password", True), "Error 400: the root password cannot be empty")
        # A change of edition is a request of its own, which resets the data cache and leaves the pool as it is.
        keeps_pool = changes.get("settings.edition") == "ENTERPRISE" and gcp_rules.pools(record.fields)
        require(not keeps_pool, "Error 400: Connection pool is only supported for Enterprise Plus edition")
        gcp_rules.check(record.fields | changes | ({DATA_CACHE: False} if "settings.edition" in changes else {}))
        if changes.keys() & {LOG_DAYS, BACKUP_COUNT}:
            gcp_rules.check_retention(record.fields | changes)
        if record.primary:
            gcp_rules.check_replica(record.fields | changes, record.primary.fields)

    def apply(self, record: Record, changes: Fields, wanted: Fields) -> None:
        old, new = (gcp_rules.major(each["databaseVersion"]) for each in (record.fields, record.fields | changes))
        if record.storage and new != old:
            # Cloud SQL takes this backup by itself. A backup's number is its time in milliseconds.
            self.cloud.take_snapshot(record, str(int(self.cloud.kube.now().timestamp() * 1000)))
        super().apply(record, changes, wanted)
        if "settings.edition" in changes:
            record.fields[DATA_CACHE] = changes["settings.edition"] == "ENTERPRISE_PLUS"
        if "databaseVersion" in changes and not changes["databaseVersion"].startswith("MYSQL_8_0"):
            record.fields.pop(AUTO_UPGRADE, None)
        for replica in self.cloud.replicas(record):
            replica.fields[DISK] = max(replica.fields[DISK], record.fields[DISK])
        self.assign_addresses(record)
        if changes.get("password") and record.data.sql.engine == "postgres":
            record.data.set_admin("postgres", changes["password"])
        if _restores(changes, wanted):
            self.cloud.destroyed.append(Destroyed("data", record.name))
            contents, record.fields[DISK] = self._backup(wanted, record.fields)
            record.data.overwrite(contents)
            for part in self.cloud.children(record):
                self.cloud.remove(part)

    def restarted_by(self, record: Record, before: Fields) -> list[str]:
        causes = differing(
            before,
            record.fields,
            *("databaseVersion", "maintenanceVersion", "settings.tier", "settings.edition", DATA_CACHE),
            *("settings.availabilityType", "settings.insightsConfig.queryStringLength", f"{IP}.privateNetwork"),
            *(f"{BACKUP}.pointInTimeRecoveryEnabled", f"{BACKUP}.binaryLogEnabled"),
        )
        old, new = (
            {flag.get("name"): flag.get("value") for flag in each.get("settings.databaseFlags") or ()}
            for each in (before, record.fields)
        )
        own = ("cloudsql.enable_pgaudit", "cloudsql.enable_pg_cron", "cloudsql.logical_decoding", "default_time_zone")
        static = start_parameters.POSTGRES if record.data.sql.engine == "postgres" else start_parameters.MYSQL
        if gcp_rules.pools(record.fields) and not gcp_rules.pools(before):
            causes.append(gcp_rules.POOL)
        return causes + differing(old, new, *static, *own)

    def check_delete(self, record: Record, wanted: Fields) -> None:
        require(not wanted.get("deletionProtection"), "failed to delete instance because deletion_protection is true")
        require(not record.fields.get("settings.deletionProtectionEnabled"), "Error 400: The instance is protected")
        running = any(replica.state != "deleting" for replica in self.cloud.replicas(record))
        require(not running, "Error 400: Invalid request: the instance still has read replicas")

    def final_snapshot(self, record: Record, wanted: Fields) -> str:
        """A final backup belongs to the project, and has a name in place of the number that the provider takes."""
        is_taken = record.storage and record.fields.get("settings.finalBackupConfig.enabled")
        return f"projects/{record.place}/backups/{record.serial}" if is_taken else ""

    def _add(self, name: str, fields: Fields) -> Record:
        return self.cloud.add(self.kind, name, fields.get("project"), self.remote(gcp_rules.completed(fields)))

    def _check_new(self, fields: Fields) -> None:
        gcp_rules.check(gcp_rules.completed(fields))
        if LOG_DAYS in fields:
            gcp_rules.check_retention(gcp_rules.completed(fields))

    def _clone(self, name: str, wanted: Fields) -> Record:
        """The clone request has only the names and the time. A second request then replaces the source's settings."""
        source = self._source(
            wanted["clone.sourceInstanceName"], wanted.get("clone.sourceProject") or wanted["project"]
        )
        timeless = "clone.pointInTime" not in wanted
        require(timeless or gcp_rules.keeps_logs(source.fields), "Error 400: the source has no point-in-time recovery")
        if not timeless and any(each.name == source.name for each in self.cloud.destroyed):
            is_covered = datetime.fromisoformat(wanted["clone.pointInTime"]) >= source.notes["created"]
            require(is_covered, "Error 400: no backup of the source is from before the point in time")
        source.fields.setdefault("region", wanted.get("region"))
        copied = source.fields | {"project": wanted["project"]}
        contents = _without_root(source.data.contents(), copied)
        if not has_block(wanted, "settings"):
            return self.launch(name, copied, contents)
        kept = {DISK, "settings.diskType", "settings.edition"}
        fields = {path: value for path, value in copied.items() if path in kept or not within(path, {"settings"})}
        fields |= {path: value for path, value in wanted.items() if within(path, {"settings"})}
        try:
            require(fields[DISK] >= copied[DISK], "Error 400: Invalid request: the disk cannot shrink")
            stays = fields.get(f"{IP}.privateNetwork") or not copied.get(f"{IP}.privateNetwork")
            require(stays, "Error 400: Invalid request: a private network cannot be removed")
            self._check_new(fields)
        except ProviderError:
            self._leave_behind(name, copied, contents)
            raise
        return self.launch(name, fields, contents)

    def _leave_behind(self, name: str, fields: Fields, contents: Contents) -> None:
        """A create that fails after its first request leaves an instance, which the provider finds next time."""
        record = self.launch(name, fields, contents)
        record.state = "available"
        record.data.open()

    def _create_replica(self, name: str, fields: Fields) -> Record:
        require("replica-broken" not in self.cloud.faults, "Error 500: the replica could not be created")
        source = self._source(fields["masterInstanceName"].rpartition(":")[2], fields["project"])
        same_major = gcp_rules.major(fields["databaseVersion"]) == gcp_rules.major(source.fields["databaseVersion"])
        require(same_major, "Error 400: a replica must have its primary's version")
        inherited = ("region", DISK, "settings.diskType", "encryptionKeyName")
        fields = {path: source.fields[path] for path in inherited if path in source.fields} | fields
        gcp_rules.check_replica(fields, source.fields)
        self._check_new(fields)
        record = self._add(name, fields)
        record.primary = source
        self.assign_addresses(record)
        return record

    def _source(self, name: str, project: str) -> Record:
        source = self.find(name, {"project": project})
        if source is None or source.state == "creating":
            raise ProviderError(f"Error 404: the instance {name} does not exist or is not ready")
        return source

    def _backup(self, wanted: Fields, target: Fields) -> tuple[Contents, int]:
        """Return the backup's contents, and the size of the disk once they are restored."""
        snapshot = self.cloud.snapshots.get(str(int(wanted.get("restoreBackupContext.backupRunId", 0))))
        if snapshot is None:
            raise ProviderError("Error 404: the backup run does not exist")
        fits = gcp_rules.major(snapshot.fields["databaseVersion"]) == gcp_rules.major(target["databaseVersion"])
        require(fits, "Error 400: the backup is of another database version")
        return snapshot.contents.copy(), max(snapshot.fields[DISK], target[DISK])

    def _names(self, record: Record) -> dict[str, str]:
        """Return the instance's addresses, keyed by the API's name for their type."""
        number = record.notes.setdefault("address_number", record.serial)
        offered = {
            "PRIMARY": record.fields.get(f"{IP}.ipv4Enabled") and str(ipaddress.ip_address("198.18.0.1") + number),
            "PRIVATE": record.fields.get(f"{IP}.privateNetwork") and str(ipaddress.ip_address("10.64.0.1") + number),
            "dns": gcp_rules.uses_psc(record.fields)
            and f"{record.serial:012x}.{record.fields.get('region')}.sql.goog.",
        }
        return {use: host for use, host in offered.items() if host}


def _check_recovery(backups: Fields, wanted: Fields) -> None:
    """Terraform checks the spec's version, even if the spec has none."""
    fits = not backups.get(f"{BACKUP}.pointInTimeRecoveryEnabled") or "POSTGRES" in wanted.get("databaseVersion", "")
    require(fits, "point_in_time_recovery_enabled is not available for MySQL; use binary_log_enabled")


def _without_root(contents: Contents, fields: Fields) -> Contents:
    """Terraform deletes root from every new MySQL instance that is no replica."""
    if "MYSQL" in fields["databaseVersion"]:
        contents.logins.pop("root", None)
    return contents


def _restores(changes: Fields, wanted: Fields) -> bool:
    return has_block(changes, "restoreBackupContext") and has_block(wanted, "restoreBackupContext")


def _authority(record: Record) -> tuple[str, ...]:
    """Return the values of `CA_DETAILS`. The certificate looks like PEM but verifies nothing."""
    digest = hashlib.sha384(f"{record.name}{record.serial}".encode()).digest()
    pem = f"-----BEGIN CERTIFICATE-----\n{base64.b64encode(digest).decode()}\n-----END CERTIFICATE-----"
    return pem, "C=US,CN=Google Cloud SQL Server CA", "2025-01-01T00:00:00Z", "2035-01-01T00:00:00Z", digest[:20].hex()

"""provider-upjet-gcp's DatabaseInstance, which tells its addresses and CA but never a port or a username."""

import base64
import hashlib
import ipaddress
import re
from typing import ClassVar

from function.sandbox.providers.cloud import Destroyed, Fields, Record, require
from function.sandbox.providers.fields import has_block, version_numbers
from function.sandbox.providers.resource import ProviderError
from function.sandbox.providers.storage import Contents
from function.sandbox.providers.upjet import Login, Terraformed, UpjetProvider

PROJECT = "sandbox-project"
"""The project of the provider's own configuration."""
IP, BACKUP = "settings.ipConfiguration", "settings.backupConfiguration"
DISK, ZONE = "settings.diskSize", "settings.locationPreference.zone"
VERSIONS = r"POSTGRES_(9_6|1[0-8])|MYSQL_(5_[67]|8_0(_\d+)?|8_4)"
TIERS = {
    "ENTERPRISE": r"db-(f1-micro|g1-small|n1-(standard|highmem)-\d+|custom-(?P<cpus>\d+)-(?P<mb>\d+)|custom-N4-.*)",
    "ENTERPRISE_PLUS": r"db-(perf-optimized-N|c4a-highmem)-\d+",
}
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
    defaults: ClassVar[Fields] = {
        "deletionProtection": True,
        "settings.activationPolicy": "ALWAYS",
        "settings.availabilityType": "ZONAL",
        "settings.diskAutoresize": True,
        f"{IP}.ipv4Enabled": True,
    }
    local = frozenset({"clone", "deletionProtection", "finalBackupDescription", "restoreBackupContext"})
    computed = frozenset(
        {
            *("encryptionKeyName", "maintenanceVersion", "masterInstanceName", "project", "region", "settings"),
            *("settings.diskType", "settings.edition", "settings.locationPreference", "settings.userLabels"),
            *(DISK, IP, f"{IP}.sslMode", BACKUP, f"{BACKUP}.startTime"),
        }
    )
    force_new = frozenset(
        {
            *("encryptionKeyName", "masterInstanceName", "project", "region", "replicaConfiguration"),
            *("settings.collation", "settings.diskType"),
        }
    )

    def find(self, name: str, wanted: Fields) -> Record | None:
        mysql_with_pitr = "MYSQL" in wanted.get("databaseVersion", "") and wanted.get(
            f"{BACKUP}.pointInTimeRecoveryEnabled"
        )
        require(
            not mysql_with_pitr, "point_in_time_recovery_enabled is not available for MySQL; use binary_log_enabled"
        )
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
            source = self._source(
                wanted["clone.sourceInstanceName"], wanted.get("clone.sourceProject", fields["project"])
            )
            logged = source.fields.get(f"{BACKUP}.pointInTimeRecoveryEnabled") or source.fields.get(
                f"{BACKUP}.binaryLogEnabled"
            )
            require(logged or "clone.pointInTime" not in wanted, "Error 400: the source has no point-in-time recovery")
            kept = ("databaseVersion", "region", DISK, "settings.diskType", "settings.edition")
            fields = (fields if has_block(wanted, "settings") else source.fields | fields).copy()
            fields |= {path: source.fields[path] for path in kept if path in source.fields}
            fields[DISK] = max(fields[DISK], wanted.get(DISK, 0))
            contents = source.data.contents()
        elif has_block(wanted, "restoreBackupContext"):
            contents = self._backup(wanted)
        elif wanted.get("password") and "POSTGRES" in wanted["databaseVersion"]:
            contents = Contents({"postgres": wanted["password"]}, admins={"postgres"})
        if "MYSQL" in fields["databaseVersion"]:
            # Terraform deletes root from every new instance that is no replica.
            contents.logins.pop("root", None)
        self._check(_completed(fields))
        return self.launch(name, fields, contents)

    def launch(self, name: str, fields: Fields, contents: Contents) -> Record:
        record = self._add(name, fields)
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
        return (path == f"{IP}.privateNetwork" and not wanted.get(path)) or super().replaces(record, path, wanted)

    def check_update(self, record: Record, changes: Fields, wanted: Fields) -> None:
        if "databaseVersion" in changes:
            old, new = record.fields["databaseVersion"], changes["databaseVersion"]
            higher = old[:5] == new[:5] and version_numbers(new) > version_numbers(old)
            require(higher, f"Error 400: Invalid request: {old} cannot be upgraded to {new}")
        if _restores(changes, wanted):
            self._backup(wanted)
        require(changes.get("password", True), "Error 400: the root password cannot be empty")
        self._check(record.fields | changes)

    def apply(self, record: Record, changes: Fields, wanted: Fields) -> None:
        super().apply(record, changes, wanted)
        self.assign_addresses(record)
        if changes.get("password") and record.data.sql.engine == "postgres":
            record.data.set_admin("postgres", changes["password"])
        if _restores(changes, wanted):
            self.cloud.destroyed.append(Destroyed("data", record.name))
            record.data.overwrite(self._backup(wanted))
            for part in self.cloud.children(record):
                self.cloud.remove(part)

    def check_delete(self, record: Record, wanted: Fields) -> None:
        require(not wanted.get("deletionProtection"), "failed to delete instance because deletion_protection is true")
        require(not record.fields.get("settings.deletionProtectionEnabled"), "Error 400: The instance is protected")
        running = any(replica.state != "deleting" for replica in self.cloud.replicas(record))
        require(not running, "Error 400: Invalid request: the instance still has read replicas")

    def final_snapshot(self, record: Record, wanted: Fields) -> str:
        return str(record.serial) if record.storage and record.fields.get("settings.finalBackupConfig.enabled") else ""

    def _add(self, name: str, fields: Fields) -> Record:
        return self.cloud.add(self.kind, name, fields.get("project"), self.remote(_completed(fields)))

    def _create_replica(self, name: str, fields: Fields) -> Record:
        require("replica-broken" not in self.cloud.faults, "Error 500: the replica could not be created")
        source = self._source(fields["masterInstanceName"].rpartition(":")[2], fields["project"])
        same_major = (
            version_numbers(fields["databaseVersion"])[:2] == version_numbers(source.fields["databaseVersion"])[:2]
        )
        require(same_major, "Error 400: a replica must have its primary's version")
        logged = source.data.sql.engine == "postgres" or source.fields.get(f"{BACKUP}.binaryLogEnabled")
        require(logged, "Error 400: the primary needs backups and binary logging")
        fields = {"region": source.fields.get("region"), DISK: source.fields[DISK]} | fields
        fields[DISK] = max(fields[DISK], source.fields[DISK])
        self._check(_completed(fields))
        record = self._add(name, fields)
        record.primary = source
        self.assign_addresses(record)
        return record

    def _source(self, name: str, project: str) -> Record:
        source = self.find(name, {"project": project})
        if source is None or source.state == "creating":
            raise ProviderError(f"Error 404: the instance {name} does not exist or is not ready")
        return source

    def _backup(self, wanted: Fields) -> Contents:
        snapshot = self.cloud.snapshots.get(str(int(wanted.get("restoreBackupContext.backupRunId", 0))))
        if snapshot is None:
            raise ProviderError("Error 404: the backup run does not exist")
        fits = version_numbers(snapshot.fields["databaseVersion"])[:2] == version_numbers(wanted["databaseVersion"])[:2]
        require(fits, "Error 400: the backup is of another database version")
        return snapshot.contents.copy()

    def _names(self, record: Record) -> dict[str, str]:
        """Return the instance's addresses, by the API's word for their type."""
        number = record.notes.setdefault("address_number", record.serial)
        offered = {
            "PRIMARY": record.fields.get(f"{IP}.ipv4Enabled") and str(ipaddress.ip_address("198.18.0.1") + number),
            "PRIVATE": record.fields.get(f"{IP}.privateNetwork") and str(ipaddress.ip_address("10.64.0.1") + number),
            "dns": _uses_psc(record.fields) and f"{record.serial:012x}.{record.fields.get('region')}.sql.goog.",
        }
        return {use: host for use, host in offered.items() if host}

    def _check(self, fields: Fields) -> None:
        """Check the fields that an instance would have after a request."""
        invalid, mysql = "Error 400: Invalid request:", "MYSQL" in fields["databaseVersion"]
        require(re.fullmatch(VERSIONS, fields["databaseVersion"]), f"{invalid} the database version is not valid")
        require(fields.get("region"), f"{invalid} the region is missing")
        _check_tier(fields.get("settings.tier") or "", fields["settings.edition"])
        require(10 <= fields[DISK] <= 65536, f"{invalid} the disk must have 10 to 65536 GB")
        network = fields.get(f"{IP}.privateNetwork")
        require(not network or "/global/networks/" in network, f"{invalid} the private network is not a network's link")
        reachable = fields.get(f"{IP}.ipv4Enabled") or network or _uses_psc(fields)
        require(reachable, f"{invalid} at least one of public IP, private IP or PSC connectivity must be enabled")
        backups, logs = fields.get(f"{BACKUP}.enabled"), fields.get(f"{BACKUP}.binaryLogEnabled")
        require(mysql or not logs, f"{invalid} binary logging is for MySQL only")
        if fields.get("masterInstanceName"):
            require(not backups, f"{invalid} backups cannot be enabled for a read replica")
        else:
            require(
                backups or not (logs or fields.get(f"{BACKUP}.pointInTimeRecoveryEnabled")),
                f"{invalid} backups are off",
            )
            regional = fields.get("settings.availabilityType") == "REGIONAL"
            require(logs or not (mysql and regional), f"{invalid} a highly available MySQL needs binary logging")
        for key, value in (fields.get("settings.userLabels") or {}).items():
            legal = re.fullmatch(r"[a-z][a-z0-9_-]{0,62}", key) and re.fullmatch(r"[a-z0-9_-]{0,63}", value)
            require(legal, f"{invalid} the label {key} is not valid")


def _completed(fields: Fields) -> Fields:
    """Add what Cloud SQL chooses for the fields that a request leaves out."""
    version = fields["databaseVersion"]
    plus = version_numbers(version) >= ((16,) if "POSTGRES" in version else (8, 4))
    chosen = {
        "maintenanceVersion": f"{version}.R20250302.00_01",
        "settings.diskType": "PD_SSD",
        "settings.edition": "ENTERPRISE_PLUS" if plus else "ENTERPRISE",
        DISK: 10,
        ZONE: f"{fields.get('region', 'us-central1')}-b",
        f"{IP}.ipv4Enabled": True,
        f"{IP}.sslMode": "ALLOW_UNENCRYPTED_AND_ENCRYPTED",
    }
    return chosen | fields


def _check_tier(tier: str, edition: str) -> None:
    match = re.fullmatch(TIERS.get(edition, "(?!)"), tier)
    if match is None:
        raise ProviderError(f"Error 400: Invalid request: Invalid Tier ({tier}) for ({edition}) Edition")
    if match.groupdict().get("cpus"):
        cpus, megabytes = int(match["cpus"]), int(match["mb"])
        legal = (
            (cpus == 1 or cpus % 2 == 0) and megabytes % 256 == 0 and max(3840, 922 * cpus) <= megabytes <= 6656 * cpus
        )
        require(legal, f"Error 400: Invalid request: the custom tier {tier} is not on offer")


def _uses_psc(fields: Fields) -> bool:
    return any(config.get("pscEnabled") for config in fields.get(f"{IP}.pscConfig") or ())


def _restores(changes: Fields, wanted: Fields) -> bool:
    return has_block(changes, "restoreBackupContext") and has_block(wanted, "restoreBackupContext")


def _authority(record: Record) -> tuple[str, ...]:
    """Return the values of `CA_DETAILS`. The certificate has the look of PEM and verifies nothing."""
    digest = hashlib.sha384(f"{record.name}{record.serial}".encode()).digest()
    pem = f"-----BEGIN CERTIFICATE-----\n{base64.b64encode(digest).decode()}\n-----END CERTIFICATE-----"
    return pem, "C=US,CN=Google Cloud SQL Server CA", "2025-01-01T00:00:00Z", "2035-01-01T00:00:00Z", digest[:20].hex()

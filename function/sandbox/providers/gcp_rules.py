"""What Cloud SQL chooses for an instance, and what it refuses.

Follows the API's model (sqladmin v1beta4, revision 20261018), and mockgcp/mocksql/sqlinstance.go of
GoogleCloudPlatform/k8s-config-connector at 0785936.
"""

import ipaddress
import re

from function.sandbox.providers.cloud import Fields, require
from function.sandbox.providers.fields import version_numbers
from function.sandbox.providers.resource import ProviderError

IP, BACKUP = "settings.ipConfiguration", "settings.backupConfiguration"
DISK, ZONE = "settings.diskSize", "settings.locationPreference.zone"
LOG_DAYS, BACKUP_COUNT = f"{BACKUP}.transactionLogRetentionDays", f"{BACKUP}.backupRetentionSettings.retainedBackups"
DATA_CACHE = "settings.dataCacheConfig.dataCacheEnabled"
POOL = "settings.connectionPoolConfig"
VERSIONS = r"POSTGRES_(9_6|1[0-8])|MYSQL_(5_[67]|8_0(_\d+)?|8_4|9_7)"
TIERS = {
    "ENTERPRISE": r"db-(f1-micro|g1-small|n1-(standard|highmem)-\d+|custom-(?P<cpus>\d+)-(?P<mb>\d+)|custom-N4-.*)",
    "ENTERPRISE_PLUS": r"db-(perf-optimized-(N|C4)|c4a-highmem)-\d+",
}

_INVALID = "Error 400: Invalid request:"
_MYSQL_MAJORS: list[tuple[int, ...]] = [(5, 6), (5, 7), (8, 0), (8, 4), (9, 7)]
_HYPERDISK_TIERS = ("db-c4a-", "db-custom-N4-", "db-perf-optimized-C4-")
_PRIVATE_BLOCKS = [ipaddress.IPv4Network(block) for block in ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16")]


def completed(fields: Fields) -> Fields:
    """Add what Cloud SQL chooses for the fields that a request leaves out."""
    version = fields["databaseVersion"]
    plus_by_default = version_numbers(version) >= ((16,) if "POSTGRES" in version else (8, 4))
    edition = fields.get("settings.edition") or ("ENTERPRISE_PLUS" if plus_by_default else "ENTERPRISE")
    plus, hyperdisk = edition == "ENTERPRISE_PLUS", _needs_hyperdisk(fields)
    chosen = {
        "maintenanceVersion": f"{version}.R20250302.00_01",
        "settings.diskType": "HYPERDISK_BALANCED" if hyperdisk else "PD_SSD",
        "settings.edition": edition,
        DISK: 20 if hyperdisk else 10,
        ZONE: f"{fields.get('region', 'us-central1')}-b",
        DATA_CACHE: plus,
        BACKUP_COUNT: 15 if plus else 7,
        LOG_DAYS: 14 if plus else 7,
        f"{BACKUP}.backupRetentionSettings.retentionUnit": "COUNT",
        f"{BACKUP}.startTime": "12:00",
        f"{IP}.ipv4Enabled": True,
        f"{IP}.sslMode": "ALLOW_UNENCRYPTED_AND_ENCRYPTED",
    }
    return chosen | fields


def check(fields: Fields) -> None:
    """Check the fields that an instance would have after a request."""
    require(re.fullmatch(VERSIONS, fields["databaseVersion"]), f"{_INVALID} the database version is not valid")
    require(fields.get("region"), f"{_INVALID} the region is missing")
    _check_machine(fields)
    _check_network(fields)
    _check_backups(fields)
    for flag in fields.get("settings.databaseFlags") or ():
        mistyped = re.fullmatch(r"[0-9.]+ ?([kKMGT]B?|ms|s|min)|true|false", flag.get("value", ""))
        require(not mistyped, f"Error 400: Value requested is not valid. Failed to set {flag['name']}")
    for key, value in (fields.get("settings.userLabels") or {}).items():
        legal = re.fullmatch(r"[a-z][a-z0-9_-]{0,62}", key) and re.fullmatch(r"[a-z0-9_-]{0,63}", value)
        require(legal, f"{_INVALID} the label {key} is not valid")


def check_retention(fields: Fields) -> None:
    """Check a request that sets how long logs are kept. Cloud SQL's own defaults are exempt."""
    enough = not keeps_logs(fields) or fields[BACKUP_COUNT] > fields[LOG_DAYS]
    require(enough, f"{_INVALID} backup retention should be > transaction log retention")


def check_upgrade(old: str, new: str) -> None:
    possible = re.fullmatch(VERSIONS, new) and old[:5] == new[:5] and version_numbers(new) > version_numbers(old)
    if possible and old.startswith("MYSQL"):
        possible = _MYSQL_MAJORS.index(major(new)) - _MYSQL_MAJORS.index(major(old)) <= 1
    require(possible, f"{_INVALID} {old} cannot be upgraded to {new}")


def check_replica(fields: Fields, primary: Fields) -> None:
    require(
        "POSTGRES" in fields["databaseVersion"] or keeps_logs(primary), "Error 400: the primary needs binary logging"
    )
    require(fields[DISK] >= primary[DISK], f"{_INVALID} a replica's disk cannot be smaller than its primary's")
    network = f"{IP}.privateNetwork"
    require(fields.get(network) == primary.get(network), f"{_INVALID} a replica must be in its primary's network")


def major(version: str) -> tuple[int, ...]:
    return version_numbers(version)[:2]


def keeps_logs(fields: Fields) -> bool:
    return bool(fields.get(f"{BACKUP}.pointInTimeRecoveryEnabled") or fields.get(f"{BACKUP}.binaryLogEnabled"))


def pools(fields: Fields) -> bool:
    return any(config.get("connectionPoolingEnabled") for config in fields.get(POOL) or ())


def uses_psc(fields: Fields) -> bool:
    return any(config.get("pscEnabled") for config in fields.get(f"{IP}.pscConfig") or ())


def _needs_hyperdisk(fields: Fields) -> bool:
    return str(fields.get("settings.tier")).startswith(_HYPERDISK_TIERS)


def _check_machine(fields: Fields) -> None:
    _check_tier(fields.get("settings.tier") or "", fields["settings.edition"])
    plus_only = fields.get(DATA_CACHE) or pools(fields)
    fits = not plus_only or fields["settings.edition"] == "ENTERPRISE_PLUS"
    require(fits, f"{_INVALID} only the Enterprise Plus edition has a data cache or a connection pool")
    hyperdisk = fields["settings.diskType"] == "HYPERDISK_BALANCED"
    require(hyperdisk == _needs_hyperdisk(fields), f"{_INVALID} the tier does not take this type of disk")
    smallest = 20 if hyperdisk else 10
    require(smallest <= fields[DISK] <= 65536, f"{_INVALID} the disk must have {smallest} to 65536 GB")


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


def _check_network(fields: Fields) -> None:
    network, public = fields.get(f"{IP}.privateNetwork"), fields.get(f"{IP}.ipv4Enabled")
    require(not network or "/global/networks/" in network, f"{_INVALID} the private network is not a network's link")
    reachable = public or network or uses_psc(fields)
    require(reachable, f"{_INVALID} at least one of public IP, private IP or PSC connectivity must be enabled")
    require(network or not (public and uses_psc(fields)), f"{_INVALID} PSC cannot be enabled with only a public IP")
    for entry in fields.get(f"{IP}.authorizedNetworks") or ():
        try:
            routable = not any(map(ipaddress.IPv4Network(entry.get("value")).subnet_of, _PRIVATE_BLOCKS))
        except ValueError:
            routable = False
        require(routable, f"{_INVALID} Non-routable or private authorized network ({entry.get('value')})")


def _check_backups(fields: Fields) -> None:
    mysql, backups = "MYSQL" in fields["databaseVersion"], fields.get(f"{BACKUP}.enabled")
    require(mysql or not fields.get(f"{BACKUP}.binaryLogEnabled"), f"{_INVALID} binary logging is for MySQL only")
    final = "settings.finalBackupConfig"
    consistent = fields.get(f"{final}.enabled") or not fields.get(f"{final}.retentionDays")
    require(consistent, f"{_INVALID} Final backup retention days cannot be set when final backup is disabled")
    most = 35 if fields["settings.edition"] == "ENTERPRISE_PLUS" else 7
    require(fields[LOG_DAYS] <= most, f"{_INVALID} The number of transaction log retention days must be 1 to {most}")
    if fields.get("masterInstanceName"):
        require(not backups, f"{_INVALID} backups cannot be enabled for a read replica")
        return
    require(backups or not keeps_logs(fields), f"{_INVALID} backups are off")
    regional = fields.get("settings.availabilityType") == "REGIONAL"
    require(keeps_logs(fields) or not (mysql and regional), f"{_INVALID} a highly available MySQL needs binary logging")

"""provider-upjet-azure's flexible servers, for PostgreSQL and MySQL."""

import re
from abc import abstractmethod
from typing import ClassVar

from function.sandbox.providers.cloud import Fields, Record, require
from function.sandbox.providers.fields import version_numbers
from function.sandbox.providers.resource import ProviderError, Reference
from function.sandbox.providers.storage import Contents
from function.sandbox.providers.upjet import Login, Terraformed, UpjetProvider
from function.sandbox.sql import Engine

SUBSCRIPTION = "/subscriptions/00000000-0000-0000-0000-000000000000"
MODE, STANDBY = "highAvailability.mode", "highAvailability.standbyAvailabilityZone"
RESERVED_LOGINS = frozenset({"azure_superuser", "admin", "administrator", "root", "guest", "public"})
FORCE_NEW = frozenset(
    {
        *("administratorLogin", "delegatedSubnetId", "geoRedundantBackupEnabled", "location"),
        *("pointInTimeRestoreTimeInUtc", "resourceGroupName", "sourceServerId"),
    }
)


class FlexibleServer(Terraformed[UpjetProvider]):
    kind = "FlexibleServer"
    cluster_version = "v1beta2"
    is_server = True
    steps = 3
    references: ClassVar[tuple[Reference, ...]] = (Reference("resourceGroupName", "ResourceGroup"),)
    engine: ClassVar[Engine]
    port: ClassVar[int]
    namespace: ClassVar[str]
    versions: ClassVar[tuple[str, ...]]
    size_field: ClassVar[str]
    grow_field: ClassVar[str]
    chosen: ClassVar[Fields]
    """What Azure picks for the fields that a request leaves out."""

    @abstractmethod
    def check_login(self, login: str) -> None: ...

    @abstractmethod
    def grown(self, size: int) -> int:
        """Return the size that auto-grow leads to."""

    def check_settings(self, fields: Fields) -> None:
        """Check the fields that a server would have after a request."""
        sku = fields.get("skuName") or ""
        require(re.fullmatch(r"(B|GP|MO)_Standard_\w+", sku), f"sku_name {sku} has unknown sku tier")
        require(fields.get("version") in self.versions, f"ParameterOutOfRange: versions are {', '.join(self.versions)}")
        require(not (fields.get(MODE) and sku.startswith("B_")), "the Burstable tier has no high availability")
        require(fields.get(MODE) in (None, "ZoneRedundant", "SameZone"), "the high availability mode is not valid")
        private = fields.get("delegatedSubnetId")
        require(not private or fields.get("privateDnsZoneId"), "EmptyPrivateDnsZoneArmResourceId: a subnet needs one")
        for name in fields.get("tags") or ():
            require(not re.search(r"[<>%&\\?/]", name), f"InvalidTagNameCharacters: {name}")

    def find(self, name: str, wanted: Fields) -> Record | None:
        record = self.cloud.find(self.engine, name, wanted.get("resourceGroupName", "").lower())
        if record:
            for path in wanted.keys() & {"resourceGroupName", "location"}:
                record.fields.setdefault(path, wanted[path])
        return record

    def find_by_id(self, server_id: str) -> Record | None:
        pattern = rf"/subscriptions/[^/]+/resourceGroups/([^/]+)/providers/{self.namespace}/flexibleServers/([^/]+)"
        match = re.fullmatch(pattern, server_id, re.IGNORECASE)
        if match is None:
            raise ProviderError(f'parsing "{server_id}": it is not the ID of a flexible server')
        return self.find(match[2], {"resourceGroupName": match[1]})

    def id_of(self, record: Record) -> str:
        group = record.fields["resourceGroupName"]
        return f"{SUBSCRIPTION}/resourceGroups/{group}/providers/{self.namespace}/flexibleServers/{record.name}"

    def build(self, name: str, wanted: Fields) -> Record:
        group = wanted.get("resourceGroupName", "")
        require(re.fullmatch(r"[a-z0-9][a-z0-9-]{1,61}[a-z0-9]", name), "InvalidServerName: the name is not valid")
        taken = any(other.name == name for other in self.cloud.all(self.engine))
        require(not taken, "ServerNameAlreadyExists: the name is in use somewhere in Azure")
        missing = not group or self.cloud.is_missing("ResourceGroup", group.lower(), "", "resourceGroupName")
        require(not missing, f"ResourceGroupNotFound: Resource group '{group}' could not be found")
        require(wanted.get("replicationRole") is None, "`replication_role` cannot be set while creating")
        clash = wanted.get(MODE) == "ZoneRedundant" and wanted.get("zone", "?") == wanted.get(STANDBY)
        require(not clash, "the standby of a zone-redundant server must be in another zone")
        if wanted.get("createMode", "Default") != "Default":
            return self._copy(name, wanted)

        for path in ("administratorLogin", "password", "skuName"):
            require(wanted.get(path), f"`{path}` is required when `create_mode` is `Default`")
        self.check_login(wanted["administratorLogin"])
        _check_password(wanted["password"])
        self.check_settings(self.chosen | wanted)
        login = wanted["administratorLogin"]
        return self.launch(name, wanted, Contents({login: wanted["password"]}, admins={login}))

    def launch(self, name: str, fields: Fields, contents: Contents) -> Record:
        record = self._add(name, fields)
        self.cloud.start(record, self.engine, self._host(name), self.port, contents)
        return record

    def outputs(self, record: Record, wanted: Fields) -> Fields:
        return {"id": self.id_of(record), "fqdn": record.host}

    def tolerates(self, record: Record, path: str, wanted: Fields) -> bool:
        if path == "location":
            return bool(record.fields[path].replace(" ", "").lower() == wanted[path].replace(" ", "").lower())
        return False

    def replaces(self, record: Record, path: str, wanted: Fields) -> bool:
        shrinks = path == self.size_field and wanted[path] < record.fields[path]
        return shrinks or super().replaces(record, path, wanted)

    def check_update(self, record: Record, changes: Fields, wanted: Fields) -> None:
        present = record.fields
        if "zone" in changes:
            swapped = present.get(STANDBY) and (changes["zone"], changes.get(STANDBY)) == (
                present[STANDBY],
                present["zone"],
            )
            require(swapped, "`zone` can only be changed when exchanged with the standby's zone")
        elif STANDBY in changes and MODE not in changes:
            require(present.get(MODE) != "ZoneRedundant", "the standby's zone can only be exchanged with `zone`")
        if "replicationRole" in changes:
            promotes = record.primary and changes["replicationRole"] == "None"
            require(promotes, "`replication_role` only can be updated to `None` for replica server")
        if "version" in changes:
            require(version_numbers(changes["version"]) > version_numbers(present["version"]), "no downgrade exists")
        if "password" in changes:
            require(not record.primary, "the password of a read replica cannot be reset")
            _check_password(changes["password"] or "")
        self.check_settings(present | changes)

    def apply(self, record: Record, changes: Fields, wanted: Fields) -> None:
        # The standby's zone is sent only at create. Afterwards only a failover moves it.
        moved = {path: value for path, value in changes.items() if path != STANDBY or "zone" in changes}
        super().apply(record, moved, wanted)
        if MODE in changes:
            record.fields[STANDBY] = _standby_zone(record.fields)
        if "replicationRole" in changes:
            self.promote(record)
        if changes.get("password"):
            record.data.set_admin(record.fields["administratorLogin"], changes["password"])

    def promote(self, replica: Record) -> None:
        self.cloud.promote(replica, self._host(replica.name))

    def _host(self, name: str) -> str:
        return f"{name}.{self.engine}.database.azure.com"

    def _add(self, name: str, fields: Fields) -> Record:
        zone = fields.get("zone") or ("2" if fields.get(STANDBY) == "1" else "1")
        fields = self.chosen | self.remote(fields) | {"zone": zone}
        fields.setdefault(STANDBY, _standby_zone(fields))
        group = fields.get("resourceGroupName")
        return self.cloud.add(self.engine, name, group and group.lower(), fields)

    def _copy(self, name: str, wanted: Fields) -> Record:
        """Restore or replicate. The copy has its source's login and password, whatever the request says."""
        mode = wanted["createMode"]
        require(mode in ("Replica", "PointInTimeRestore", "GeoRestore"), f"`create_mode` {mode} is not simulated")
        require(wanted.get("sourceServerId"), f"`source_server_id` is required when `create_mode` is {mode}")
        source = self.find_by_id(wanted["sourceServerId"])
        if source is None or source.state == "creating":
            raise ProviderError("ResourceNotFound: the source server does not exist or is not ready")
        fields = {path: source.fields[path] for path in ("skuName", self.size_field)} | wanted
        fields |= {path: source.fields[path] for path in ("administratorLogin", "version")}
        fields = {path: value for path, value in fields.items() if path not in (MODE, STANDBY)}
        fields[self.size_field] = max(fields[self.size_field], source.fields[self.size_field])
        self.check_settings(self.chosen | fields)
        if mode != "Replica":
            timed = mode == "GeoRestore" or wanted.get("pointInTimeRestoreTimeInUtc")
            require(timed, "`point_in_time_restore_time_in_utc` is required when `create_mode` is PointInTimeRestore")
            return self.launch(name, fields, source.data.contents())
        require("replica-broken" not in self.cloud.faults, "InternalServerError: the replica could not be created")
        require(not source.fields["skuName"].startswith("B_"), "the Burstable tier has no read replicas")
        record = self._add(name, fields)
        record.primary = source
        record.host = self.cloud.address(record, self._host(name))
        return record


class PostgresServer(FlexibleServer):
    group = "dbforpostgresql.azure"
    engine = "postgres"
    port = 5432
    namespace = "Microsoft.DBforPostgreSQL"
    versions = tuple(str(major) for major in range(11, 19))
    size_field = "storageMb"
    grow_field = "autoGrowEnabled"
    sizes = (*(32768 * 2**power for power in range(7)), 4193280, 4194304, 8388608, 16777216, 33553408)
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

    def check_login(self, login: str) -> None:
        reserved = login.lower() in RESERVED_LOGINS | {"azure_pg_admin", "azuresu"} or login.startswith("pg_")
        require(not reserved and re.fullmatch(r"[A-Za-z_]\w{0,62}", login, re.ASCII), "InvalidLoginName: not allowed")

    def grown(self, size: int) -> int:
        return next((larger for larger in self.sizes if larger > size), size)

    def check_settings(self, fields: Fields) -> None:
        super().check_settings(fields)
        require(fields["storageMb"] in self.sizes, "ParameterOutOfRange: storage_mb is not one of the sizes on offer")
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

    def check_delete(self, record: Record, wanted: Fields) -> None:
        running = any(replica.state != "deleting" for replica in self.cloud.replicas(record))
        require(not running, "the server still has read replicas")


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


def _standby_zone(fields: Fields) -> str | None:
    zone = fields["zone"]
    return {"ZoneRedundant": "2" if zone == "1" else "1", "SameZone": zone}.get(fields.get(MODE, ""))


def _check_password(password: str) -> None:
    kinds = sum(bool(re.search(kind, password)) for kind in ("[A-Z]", "[a-z]", "[0-9]", "[^A-Za-z0-9]"))
    legal = 8 <= len(password) <= 128 and kinds >= 3
    require(legal, "PasswordNotComplex: use 8 to 128 characters from three of upper case, lower case, digits, symbols")

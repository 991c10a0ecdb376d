"""What provider-upjet-azure's two kinds of flexible server have in common.

Follows config/externalname.go of provider-upjet-azure at a983cb4, and the sources that each kind's module names.
"""

import re
from abc import abstractmethod
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import ClassVar, NamedTuple

from function.sandbox.kube import Kube
from function.sandbox.providers.cloud import Fields, Record, require
from function.sandbox.providers.fields import differing, has_block, version_numbers, within
from function.sandbox.providers.resource import ProviderError, Reference
from function.sandbox.providers.storage import Contents
from function.sandbox.providers.upjet import Terraformed, UpjetProvider
from function.sandbox.sql import Engine, SqlServers

SUBSCRIPTION = "/subscriptions/00000000-0000-0000-0000-000000000000"
MODE, STANDBY = "highAvailability.mode", "highAvailability.standbyAvailabilityZone"
KEY = "customerManagedKey"
RESERVED_LOGINS = frozenset({"azure_superuser", "admin", "administrator", "root", "guest", "public"})
FORCE_NEW = frozenset(
    {
        *("administratorLogin", "delegatedSubnetId", "geoRedundantBackupEnabled", "location"),
        *("pointInTimeRestoreTimeInUtc", "resourceGroupName", "sourceServerId"),
    }
)

KEPT_AFTER_DELETION = timedelta(days=5)


class Deleted(NamedTuple):
    """The backups that Azure still has of a deleted server."""

    record: Record
    contents: Contents
    time: datetime


class KeepsDeleted(UpjetProvider):
    def __init__(self, kube: Kube, servers: SqlServers) -> None:
        super().__init__(kube, servers)
        self.deleted: dict[tuple[str, str], Deleted] = {}
        """The last deleted server of each engine and name."""

    def remove(self, record: Record) -> None:
        if record.storage and record.state != "gone":
            self.deleted[record.kind, record.name] = Deleted(record, record.data.contents(), self.kube.now())
        super().remove(record)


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
    revives: ClassVar[str] = "PointInTimeRestore"
    """The mode that restores a deleted server."""
    size_field: ClassVar[str]
    grow_field: ClassVar[str]
    chosen: ClassVar[Fields]
    """What Azure picks for the fields that a request leaves out."""

    @abstractmethod
    def check_login(self, login: str) -> None: ...

    @abstractmethod
    def grown(self, size: int) -> int:
        """Return the size that auto-grow leads to."""

    @abstractmethod
    def copied(self, source: Fields, wanted: Fields) -> Fields:
        """Check a request to restore or replicate, and return the new server's fields."""

    def in_turn(self, changes: Fields, *requests: tuple[str, ...] | None) -> list[Fields]:
        """Split the changes among requests, each given by its fields. None takes all remaining fields."""
        named = {path for paths in requests for path in paths or ()}
        shares = (
            {
                path: value
                for path, value in changes.items()
                if (within(path, paths) if paths else not within(path, named))
            }
            for paths in requests
        )
        return [share for share in shares if share]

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
                record.fields.setdefault(path, _region(wanted) if path == "location" else wanted[path])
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
        record.notes["created"] = self.cloud.kube.now()
        self.cloud.start(record, self.engine, self._host(name), self.port, contents)
        return record

    def outputs(self, record: Record, wanted: Fields) -> Fields:
        return {"id": self.id_of(record), "fqdn": record.host}

    def tolerates(self, record: Record, path: str, wanted: Fields) -> bool:
        return path == "location" and record.fields[path] == _region(wanted)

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
        burstable = str(changes.get("skuName")).startswith("B_")
        require(not (burstable and self.cloud.replicas(record)), "the Burstable tier has no read replicas")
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

    def restarted_by(self, record: Record, before: Fields) -> list[str]:
        return differing(before, record.fields, "skuName", "version", "zone")

    def promote(self, replica: Record) -> None:
        self.cloud.promote(replica, self._host(replica.name))

    def _host(self, name: str) -> str:
        return f"{name}.{self.engine}.database.azure.com"

    def _add(self, name: str, fields: Fields) -> Record:
        zone = fields.get("zone") or ("2" if fields.get(STANDBY) == "1" else "1")
        fields = self.chosen | self.remote(fields) | {"zone": zone}
        if "location" in fields:
            fields["location"] = _region(fields)
        fields.setdefault(STANDBY, _standby_zone(fields))
        group = fields.get("resourceGroupName")
        return self.cloud.add(self.engine, name, group and group.lower(), fields)

    def _source(self, wanted: Fields) -> tuple[Record, Callable[[], Contents]]:
        """Follows Microsoft's guides to restoring a deleted server. They do not cover a name that has been reused."""
        mode, source = wanted["createMode"], self.find_by_id(wanted["sourceServerId"])
        kept = self.cloud.deleted if isinstance(self.cloud, KeepsDeleted) else {}
        deleted = kept.get((self.engine, wanted["sourceServerId"].rpartition("/")[2]))
        now, asked = self.cloud.kube.now(), wanted.get("pointInTimeRestoreTimeInUtc")
        time = datetime.fromisoformat(asked) if asked else now
        if source is None and deleted and mode == self.revives and now - deleted.time < KEPT_AFTER_DELETION:
            require(mode != "PointInTimeRestore" or time <= deleted.time, "InvalidRestorePoint: it was deleted by then")
            return deleted.record, deleted.contents.copy
        if source is None or source.state == "creating" or mode == "ReviveDropped":
            raise ProviderError("ResourceNotFound: the source server does not exist or is not ready")
        require(not deleted or time >= source.notes["created"], "InvalidRestorePoint: the server is younger than that")
        return source, source.data.contents

    def _copy(self, name: str, wanted: Fields) -> Record:
        """Restore or replicate. The copy has its source's login and password, whatever the request says."""
        mode = wanted["createMode"]
        require(
            mode in ("Replica", "PointInTimeRestore", "GeoRestore", self.revives),
            f"`create_mode` {mode} is not simulated",
        )
        require(wanted.get("sourceServerId"), f"`source_server_id` is required when `create_mode` is {mode}")
        source, contents = self._source(wanted)
        fields = self.copied(source.fields, wanted)
        fields |= {path: source.fields[path] for path in ("administratorLogin", "version")}
        fields = {path: value for path, value in fields.items() if value is not None and path not in (MODE, STANDBY)}
        self.check_settings(self.chosen | fields)
        private = [bool(each.get("delegatedSubnetId")) for each in (source.fields, fields)]
        require(private[0] == private[1], "a copy or replica cannot move between public and private access")
        nearby = source.fields.get("location") in (None, _region(fields))
        require(nearby or mode != "PointInTimeRestore", "a point-in-time restore stays in its source's region")
        if mode != "Replica":
            timed = mode == "GeoRestore" or wanted.get("pointInTimeRestoreTimeInUtc")
            require(timed, "`point_in_time_restore_time_in_utc` is required when `create_mode` is PointInTimeRestore")
            return self.launch(name, fields, contents())
        require("replica-broken" not in self.cloud.faults, "InternalServerError: the replica could not be created")
        require(not source.fields["skuName"].startswith("B_"), "the Burstable tier has no read replicas")
        require(has_block(fields, KEY) or not has_block(source.fields, KEY), "a replica needs its primary's own key")
        record = self._add(name, fields)
        record.primary = source
        record.host = self.cloud.address(record, self._host(name))
        return record


def _region(fields: Fields) -> str:
    return str(fields.get("location", "")).replace(" ", "").lower()


def _standby_zone(fields: Fields) -> str | None:
    zone = fields["zone"]
    return {"ZoneRedundant": "2" if zone == "1" else "1", "SameZone": zone}.get(fields.get(MODE, ""))


def _check_password(password: str) -> None:
    kinds = sum(bool(re.search(kind, password)) for kind in ("[A-Z]", "[a-z]", "[0-9]", "[^A-Za-z0-9]"))
    legal = 8 <= len(password) <= 128 and kinds >= 3
    require(legal, "PasswordNotComplex: use 8 to 128 characters from three of upper case, lower case, digits, symbols")

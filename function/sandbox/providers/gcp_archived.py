"""Cloud SQL under its two earlier providers. Only creation and deletion are simulated."""

from typing import ClassVar

from function.sandbox.kube import Kube
from function.sandbox.objects import dig
from function.sandbox.providers.base import NOT_SIMULATED
from function.sandbox.providers.cloud import CloudProvider, Fields, Record, require
from function.sandbox.providers.gcp import Gcp
from function.sandbox.providers.gcp_instance import DatabaseInstance
from function.sandbox.providers.gcp_parts import Database, User
from function.sandbox.providers.resource import Client, Details, Observation, Resource
from function.sandbox.providers.storage import Contents
from function.sandbox.sql import SqlServers

KIND = "CloudSQLInstance"


class GcpContrib(CloudProvider):
    """provider-gcp's pkg/controller/database/cloudsql.go, which reports the password only at creation."""

    groups = ("database.gcp.crossplane.io",)

    def __init__(self, kube: Kube, servers: SqlServers) -> None:
        super().__init__(kube, servers)
        self.clients[f"{self.groups[0]}/v1beta1", KIND] = _Instances(self)

    def make_existing(self, name: str, engine: str, version: str, contents: Contents, fields: Fields) -> Record:
        record = self.add(KIND, name, "", fields)
        network = "10.96.0" if dig(fields, "settings", "ipConfiguration", "privateNetwork") else "198.19.0"
        if engine == "postgres":
            self.start(record, "postgres", f"{network}.{record.serial}", 5432, contents)
        else:
            self.start(record, "mysql", f"{network}.{record.serial}", 3306, contents)
        return record

    def befall(self, event: str, record: Record) -> None:
        """It has no events."""


class _Instances(Client):
    def __init__(self, cloud: GcpContrib) -> None:
        self.cloud = cloud

    def observe(self, resource: Resource) -> Observation:
        record = self.cloud.find(KIND, resource.external_name, "")
        if record is None:
            return Observation(exists=False)
        is_running = record.state == "available"
        is_private = dig(record.fields, "settings", "ipConfiguration", "privateNetwork")
        connection_name = f"project:{record.fields.get('region')}:{record.name}"
        resource.at_provider = {
            "state": "RUNNABLE" if is_running else "PENDING_CREATE",
            "connectionName": connection_name,
            "serviceAccountEmailAddress": f"p1-{record.serial:06}@gcp-sa-cloud-sql.iam.gserviceaccount.com",
            "ipAddresses": [{"type": "PRIVATE" if is_private else "PRIMARY", "ipAddress": record.host}],
        }
        resource.set_condition("Ready", is_running, "Available" if is_running else "Creating")
        resource.requeue = not is_running
        details = {"username": _administrator(resource), "connectionName": connection_name, "endpoint": record.host}
        return Observation(exists=True, details=details | {"privateIP" if is_private else "publicIP": record.host})

    def create(self, resource: Resource) -> Details:
        cloud, wanted = self.cloud, resource.for_provider
        version = wanted.get("databaseVersion", "")
        is_played = version.startswith(("POSTGRES", "MYSQL")) and not wanted.get("masterInstanceName")
        require(is_played, f"a replica, or an instance of another engine than PostgreSQL and MySQL, {NOT_SIMULATED}")
        username, password = _administrator(resource), cloud.new_password()
        contents = Contents({username: password}, admins={username})
        engine = version.partition("_")[0].lower()
        record = cloud.make_existing(resource.external_name, engine, version, contents, dict(wanted))

        def run() -> None:
            if record.state == "creating":
                record.state = "available"
                record.data.open()

        cloud.later(3, run)
        return {"password": password}

    def update(self, resource: Resource) -> Details:
        return {}

    def delete(self, resource: Resource) -> None:
        if record := self.cloud.find(KIND, resource.external_name, ""):
            self.cloud.destroy(record)


def _administrator(resource: Resource) -> str:
    return "postgres" if resource.for_provider.get("databaseVersion", "").startswith("POSTGRES") else "root"


class GcpJet(Gcp):
    """provider-jet-gcp at 81520e4. It is simulated like its successor, which reports more status fields."""

    groups = ("sql.gcp.jet.crossplane.io",)
    events = ()
    known_faults: ClassVar[dict[str, str]] = {}

    def __init__(self, kube: Kube, servers: SqlServers) -> None:
        super().__init__(kube, servers)
        self._instances = _JetInstance(self)
        clients = (self._instances, User(self), Database(self))
        self.clients = {(f"{self.groups[0]}/v1alpha2", each.kind): each for each in clients}


class _JetInstance(DatabaseInstance):
    def launch(self, name: str, fields: Fields, contents: Contents) -> Record:
        """Terraform's provider, at 4.18.0, sends a root password only to SQL Server."""
        logins = {user: password for user, password in contents.logins.items() if user != "postgres"}
        return super().launch(name, fields, Contents(logins, contents.databases, contents.admins))

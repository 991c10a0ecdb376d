"""crossplane-contrib provider-aws's DBInstance and DBCluster, which report the wanted password at every observation.

Follows pkg/controller/rds/{dbinstance,dbcluster}/setup.go and pkg/clients/rds/common.go at 405d4d4.
"""

from typing import ClassVar

from function.sandbox.kube import Kube
from function.sandbox.providers.aws_contrib import CREATE_STEPS, ENGINES, RESETTING
from function.sandbox.providers.aws_rules import resource_id
from function.sandbox.providers.base import NOT_SIMULATED
from function.sandbox.providers.cloud import CloudProvider, Fields, Record, require
from function.sandbox.providers.resource import Client, Details, Observation, ProviderError, Reference, Resource
from function.sandbox.providers.storage import Contents
from function.sandbox.sql import SqlServers

_ENGINES = ENGINES | {"aurora-postgresql": ENGINES["postgres"], "aurora-mysql": ENGINES["mysql"]}


class AwsContribRds(CloudProvider):
    """Simulates creation, members and replicas, a new password and deletion, but no other edits and no restores."""

    groups = ("rds.aws.crossplane.io",)
    events = ("server-recreated",)
    known_faults: ClassVar[dict[str, str]] = {
        "create-refused": "The cloud refuses to create an instance or a cluster",
        "server-recreated": "Someone deletes the server, and the provider creates another at the same address",
    }

    def __init__(self, kube: Kube, servers: SqlServers) -> None:
        super().__init__(kube, servers)
        for client in (_Clusters(self), _Instances(self)):
            self.clients[f"{self.groups[0]}/v1alpha1", client.kind] = client

    def make_existing(self, name: str, engine: str, version: str, contents: Contents, fields: Fields) -> Record:
        given = {"engine": engine, "masterUsername": next(iter(contents.logins))} | fields
        kind = "DBCluster" if engine.startswith("aurora") else "DBInstance"
        record = self.add(kind, name, fields.get("region"), given)
        self.launch(record, contents)
        return record

    def launch(self, record: Record, contents: Contents) -> None:
        engine, port = _ENGINES[record.fields["engine"]]
        self.start(record, engine, _host(record), record.fields.get("port", port), contents)

    def befall(self, event: str, record: Record) -> None:
        """Its one event is common to all clouds."""


def _host(record: Record, role: str = "") -> str:
    prefix = "cluster-" if record.kind == "DBCluster" else ""
    return f"{record.name}.{prefix}{role}c7hq2zt5n4de.{record.place or 'eu-west-1'}.rds.amazonaws.com"


class _Servers(Client):
    kind: ClassVar[str]
    database_field: ClassVar[str]

    def __init__(self, cloud: AwsContribRds) -> None:
        self.cloud = cloud
        self._cache: dict[str, str] = {}
        """The password last sent, by the resource's UID. The real provider keeps it in a separate Secret."""

    def observation(self, resource: Resource, record: Record, details: Details) -> Observation:
        record.manager = resource.ref
        reason = {"available": "Available", "creating": "Creating", "deleting": "Deleting"}.get(record.state)
        resource.set_condition("Ready", record.state == "available", reason or "Unavailable")
        resource.requeue = record.state != "available"
        is_sent = self._given(resource) in ("", self._cache.get(resource.metadata["uid"]))
        return Observation(exists=True, up_to_date=is_sent, details={**details, **self.login(resource)})

    def login(self, resource: Resource) -> dict[str, str]:
        password = self._given(resource) or self._cache.get(resource.metadata["uid"], "")
        return {"username": resource.for_provider.get("masterUsername", ""), "password": password}

    def create(self, resource: Resource) -> Details:
        cloud, spec = self.cloud, resource.for_provider
        require(not spec.get("restoreFrom"), f"restoreFrom {NOT_SIMULATED}")
        has_password = spec.get("masterUserPasswordSecretRef") or spec.get("autogeneratePassword")
        require(has_password, "pre-create failed: neither masterUserPasswordSecretRef nor autogeneratePassword is set")
        require("create-refused" not in cloud.faults, f"cannot create {self.kind} in AWS: InstanceQuotaExceeded")
        require(spec.get("engine") in _ENGINES, f"the engine {spec.get('engine')} {NOT_SIMULATED}")
        username, database = spec.get("masterUsername", ""), spec.get(self.database_field)
        require(username, f"cannot create {self.kind} in AWS: the parameter MasterUsername must be provided")
        password = self._cache[resource.metadata["uid"]] = self._given(resource) or cloud.new_password()
        record = cloud.add(self.kind, resource.external_name, spec.get("region", ""), dict(spec))
        cloud.launch(record, Contents({username: password}, {database: username} if database else {}, {username}))
        needs_member = self.kind == "DBCluster" and spec["engine"].startswith("aurora")
        self.bring_up(record, serves=not needs_member or spec.get("engineMode") == "serverless")
        return self.login(resource) if self.kind == "DBInstance" else {}

    def bring_up(self, record: Record, *, serves: bool) -> None:
        def run() -> None:
            if record.state == "creating":
                record.state = "available"
                if serves:
                    record.data.open()
                if record.parent and record.parent.manager:
                    self.cloud.wake(record.parent.manager)

        self.cloud.later(CREATE_STEPS, run)

    def update(self, resource: Resource) -> Details:
        record, password = self.described(resource), self._given(resource)
        if record is None or record.state != "available":
            return {}
        self._cache[resource.metadata["uid"]] = password
        if record.storage is None:
            return {}
        record.state, resource.requeue = RESETTING, True

        def reset() -> None:
            if record.state == RESETTING:
                record.state = "available"
                record.data.set_admin(record.fields["masterUsername"], password)

        self.cloud.later(2, reset)
        return {}

    def delete(self, resource: Resource) -> None:
        record = self.described(resource)
        if record and record.state != "deleting":
            record.state = "deleting"
            self.cloud.later(2, lambda: self.cloud.destroy(record))

    def described(self, resource: Resource) -> Record | None:
        return self.cloud.find(self.kind, resource.external_name, resource.for_provider.get("region", ""))

    def _given(self, resource: Resource) -> str:
        selector = resource.for_provider.get("masterUserPasswordSecretRef")
        if not selector:
            return ""
        secret = resource.read_secret(selector)
        if secret is None:
            raise ProviderError(f'cannot get password secret: Secret "{selector["name"]}" not found')
        return str(secret.get(selector["key"], ""))


class _Clusters(_Servers):
    kind, database_field = "DBCluster", "databaseName"

    def observe(self, resource: Resource) -> Observation:
        record = self.described(resource)
        if record is None:
            return Observation(exists=False)
        addresses = {"endpoint": record.host, "readerEndpoint": self.cloud.address(record, _host(record, "ro-"))}
        resource.at_provider = addresses | {
            "status": record.state,
            "dbClusterIdentifier": record.name,
            "port": record.data.sql.port,
            "dbClusterResourceID": resource_id(record),
            "dbClusterMembers": [{"dbInstanceIdentifier": each.name} for each in self.cloud.children(record)],
        }
        return self.observation(resource, record, addresses | {"port": str(record.data.sql.port)})


class _Instances(_Servers):
    kind, database_field = "DBInstance", "dbName"
    references = (Reference("dbClusterIdentifier", "DBCluster"), Reference("sourceDBInstanceID", "DBInstance"))

    def observe(self, resource: Resource) -> Observation:
        record = self.described(resource)
        if record is None:
            return Observation(exists=False)
        status: Fields = {"dbInstanceStatus": record.state, "dbiResourceID": resource_id(record)}
        details = {}
        if record.state != "creating":
            status["endpoint"] = {"address": record.host, "port": record.data.sql.port}
            details = {"endpoint": record.host, "port": str(record.data.sql.port)}
        if record.primary:
            status["readReplicaSourceDBInstanceIdentifier"] = record.primary.name
        resource.at_provider = status
        return self.observation(resource, record, details)

    def create(self, resource: Resource) -> Details:
        spec, cloud = resource.for_provider, self.cloud
        cluster, source = spec.get("dbClusterIdentifier"), spec.get("sourceDBInstanceID")
        if not cluster and not source:
            return super().create(resource)
        kind, region = "DBCluster" if cluster else "DBInstance", spec.get("region", "")
        origin = cloud.find(kind, str(cluster or source), region)
        if origin is None or (source and origin.state != "available"):
            raise ProviderError(f"cannot create DBInstance in AWS: {kind} {cluster or source} is not available")
        record = cloud.add(self.kind, resource.external_name, region, dict(spec), origin if cluster else None)
        record.primary = None if cluster else origin
        record.host = cloud.address(record, _host(record))
        self.bring_up(record, serves=True)
        return self.login(resource)

"""crossplane-contrib provider-aws's RDSInstance, which reports the login only on create and update."""

from typing import ClassVar

from function.sandbox.kube import Kube
from function.sandbox.providers.aws_rules import resource_id
from function.sandbox.providers.cloud import CloudProvider, Fields, Record, require
from function.sandbox.providers.resource import Client, Details, Observation, ProviderError, Resource
from function.sandbox.providers.storage import Contents
from function.sandbox.sql import Engine, SqlServers

KIND = "RDSInstance"
ENGINES: dict[str, tuple[Engine, int]] = {
    "postgres": ("postgres", 5432),
    "mysql": ("mysql", 3306),
    "mariadb": ("mariadb", 3306),
}
RESETTING = "resetting-master-credentials"
CREATE_STEPS = 3


class AwsContrib(CloudProvider):
    """Simulates creation, a new password and deletion, but no other edits and no restores."""

    groups = ("database.aws.crossplane.io",)
    events = ("server-recreated",)
    known_faults: ClassVar[dict[str, str]] = {
        "create-refused": "The cloud refuses to create an instance",
        "server-recreated": "Someone deletes the instance, and the provider creates another at the same address",
    }

    def __init__(self, kube: Kube, servers: SqlServers) -> None:
        super().__init__(kube, servers)
        self.clients[f"{self.groups[0]}/v1beta1", KIND] = _Instances(self)

    def make_existing(self, name: str, engine: str, version: str, contents: Contents, fields: Fields) -> Record:
        given = {"engine": engine, "masterUsername": next(iter(contents.logins))} | fields
        record = self.add(KIND, name, fields.get("region"), given)
        server, port = ENGINES[engine]
        host = f"{name}.c3xk9wq2m1ab.{fields.get('region', 'eu-west-1')}.rds.amazonaws.com"
        self.start(record, server, host, fields.get("port", port), contents)
        return record

    def befall(self, event: str, record: Record) -> None:
        """Its one event is common to all clouds."""


class _Instances(Client):
    def __init__(self, cloud: AwsContrib) -> None:
        self.cloud = cloud

    def observe(self, resource: Resource) -> Observation:
        record = self._described(resource)
        if record is None:
            return Observation(exists=False)
        record.manager = resource.ref
        has_address = record.state != "creating"
        endpoint = {"address": record.host, "port": record.data.sql.port} if has_address else {}
        resource.at_provider = {
            "dbInstanceStatus": record.state,
            "dbResourceId": resource_id(record),
            "endpoint": endpoint,
        }
        reason = {"available": "Available", "creating": "Creating", "deleting": "Deleting"}.get(record.state)
        resource.set_condition("Ready", record.state == "available", reason or "Unavailable")
        resource.requeue = record.state != "available"
        known = {"masterUsername": record.fields["masterUsername"], "port": endpoint.get("port")}
        unset = {field: value for field, value in known.items() if value and field not in resource.for_provider}
        return Observation(
            exists=True,
            up_to_date=not self._changed_password(resource),
            details={"endpoint": record.host, "port": str(record.data.sql.port)} if has_address else {},
            late_initialized={"spec": {"forProvider": unset}} if unset else None,
        )

    def create(self, resource: Resource) -> Details:
        cloud, spec = self.cloud, resource.for_provider
        if resource.at_provider.get("dbInstanceStatus") == "creating":
            return {}
        username, password = spec.get("masterUsername", ""), self._given_password(resource) or cloud.new_password()
        refusal = "cannot create RDS instance"
        require("create-refused" not in cloud.faults, f"{refusal}: InstanceQuotaExceeded")
        require(spec.get("engine") in ENGINES, f"{refusal}: InvalidParameterValue: Invalid DB engine")
        require(username, f"{refusal}: InvalidParameterValue: The parameter MasterUsername must be provided")
        contents = Contents({username: password}, {spec["dbName"]: username} if spec.get("dbName") else {}, {username})
        record = cloud.make_existing(resource.external_name, spec["engine"], "", contents, dict(spec))

        def run() -> None:
            if record.state == "creating":
                record.state = "available"
                record.data.open()

        cloud.later(CREATE_STEPS, run)
        return {"username": username, "password": password}

    def update(self, resource: Resource) -> Details:
        record, password = self._described(resource), self._changed_password(resource)
        if record is None or record.state == "creating":
            return {}
        require(record.state == "available", "cannot modify RDS instance: InvalidDBInstanceState")
        record.state, resource.requeue = RESETTING, True

        def reset() -> None:
            if record.state == RESETTING:
                record.state = "available"
                record.data.set_admin(record.fields["masterUsername"], password)

        self.cloud.later(2, reset)
        username = resource.for_provider.get("masterUsername")
        return {"password": password} | ({"username": username} if username else {})

    def delete(self, resource: Resource) -> None:
        record = self._described(resource)
        if record and record.state != "deleting":
            record.state = "deleting"
            self.cloud.later(2, lambda: self.cloud.destroy(record))

    def _described(self, resource: Resource) -> Record | None:
        return self.cloud.find(KIND, resource.external_name, resource.for_provider.get("region", ""))

    def _given_password(self, resource: Resource) -> str:
        selector = resource.for_provider.get("masterPasswordSecretRef")
        if not selector:
            return ""
        secret = resource.read_secret(selector)
        if secret is None:
            raise ProviderError(f'cannot get password secret: Secret "{selector["name"]}" not found')
        return secret.get(selector["key"], "")

    def _changed_password(self, resource: Resource) -> str:
        """The provider knows of a change only by comparing with its own connection Secret."""
        given, output = self._given_password(resource), resource.spec.get("writeConnectionSecretToRef")
        return given if output and given != (resource.read_secret(output) or {}).get("password") else ""

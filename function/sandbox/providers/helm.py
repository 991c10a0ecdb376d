"""provider-helm's Release of four database charts, in the control plane's own cluster whatever its provider config.

Follows pkg/controller/*/release at 4854188, Bitnami's charts at 5165628 and CloudPirates' at 983ec96. A Release is
Ready once it is deployed, whether or not its pod can start. Upgrades are not simulated.
"""

import base64
from functools import reduce
from typing import Any, NamedTuple

from function.sandbox.kube import Kube, Object
from function.sandbox.objects import dig, encode_data, merge_patch, secret_ref
from function.sandbox.providers.base import NOT_SIMULATED
from function.sandbox.providers.cloud import CloudProvider, Fields, Record, require
from function.sandbox.providers.resource import Client, Details, Observation, ProviderError, Resource, read_secret
from function.sandbox.providers.storage import Contents
from function.sandbox.sql import Engine, SqlServers

KIND = "Release"
_VERSIONS = ("helm.crossplane.io/v1beta1", "helm.crossplane.io/v1alpha1", "helm.m.crossplane.io/v1beta1")
_CHARTS = {"postgresql": "bitnami", "mysql": "bitnami", "mariadb": "bitnami", "postgres": "cloudpirates"}


class _Rendered(NamedTuple):
    engine: Engine
    service: str
    port: int
    auth: Object
    logins: dict[str, tuple[str, str]]
    """For each username, the Secret's key and the password that the values give."""
    database: str


class Helm(CloudProvider):
    groups = ("helm.crossplane.io", "helm.m.crossplane.io")

    def __init__(self, kube: Kube, servers: SqlServers) -> None:
        super().__init__(kube, servers)
        self.clients |= dict.fromkeys(((version, KIND) for version in _VERSIONS), _Releases(self))

    def plays_object(self, obj: Object) -> bool:
        wanted = dig(obj, "spec", "forProvider") or {}
        publisher = _CHARTS.get(str(dig(wanted, "chart", "name")))
        is_known = publisher is not None and publisher in str(dig(wanted, "chart", "repository"))
        return super().plays_object(obj) and is_known and not (wanted.get("valuesFrom") or wanted.get("patchesFrom"))

    def make_existing(self, name: str, engine: str, version: str, contents: Contents, fields: Fields) -> Record:
        raise ValueError(f"a release that exists already {NOT_SIMULATED}")

    def befall(self, event: str, record: Record) -> None:
        """It has no events."""

    def _visit(self, client: Client, resource: Resource) -> None:
        if self.plays_object(resource.obj):
            super()._visit(client, resource)


class _Releases(Client):
    def __init__(self, helm: Helm) -> None:
        self.helm = helm

    def observe(self, resource: Resource) -> Observation:
        record = self._found(resource)
        if record is None:
            return Observation(exists=False)
        self._start_pod(record)
        resource.at_provider = {"state": "deployed", "revision": 1, "releaseDescription": "Install complete"}
        entries = () if resource.deleting else resource.spec.get("connectionDetails") or ()
        details = {each["toConnectionSecretKey"]: self._detail(resource, each) for each in entries}
        resource.set_condition("Ready", True, "Available")
        return Observation(exists=True, details=details)

    def create(self, resource: Resource) -> Details:
        helm, namespace, values = self.helm, _namespace(resource), self._values(resource)
        chart, release = resource.for_provider["chart"]["name"], resource.external_name
        short = values.get("nameOverride") or chart
        name = str(values.get("fullnameOverride") or (release if short in release else f"{release}-{short}"))
        name = name[:63].removesuffix("-")
        rendered = _render(chart, name, values)
        record = helm.add(KIND, release, namespace, {})
        record.notes |= {"rendered": rendered, "secret": rendered.auth.get("existingSecret") or name}
        if not rendered.auth.get("existingSecret"):
            data = encode_data({key: given or helm.new_password() for key, given in rendered.logins.values()})
            metadata = {"name": name, "namespace": namespace, "annotations": _marks(resource)}
            if helm.kube.peek(secret_ref(name, namespace)):
                helm.remove(record)
                raise ProviderError(f'Secret "{name}" exists and cannot be imported into the current release')
            helm.kube.create({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": data})
        return {}

    def update(self, resource: Resource) -> Details:
        return {}

    def delete(self, resource: Resource) -> None:
        if record := self._found(resource):
            if not record.notes["rendered"].auth.get("existingSecret"):
                self.helm.kube.delete(secret_ref(record.notes["secret"], _namespace(resource)))
            self.helm.destroy(record)

    def _found(self, resource: Resource) -> Record | None:
        return self.helm.find(KIND, resource.external_name, _namespace(resource))

    def _start_pod(self, record: Record) -> None:
        """It waits for its Secret, and sets the passwords only on an empty volume."""
        rendered: _Rendered = record.notes["rendered"]
        secret = read_secret(self.helm.kube, record.notes["secret"], record.place or "") or {}
        logins = {username: secret.get(key, "") for username, (key, _) in rendered.logins.items()}
        if record.storage or not all(logins.values()):
            return
        databases = {rendered.database: next(reversed(logins), None)} if rendered.database else {}
        host = f"{rendered.service}.{record.place}.svc"
        self.helm.start(record, rendered.engine, host, rendered.port, Contents(logins, databases, set(logins)))
        self.helm.address(record, f"{host}.cluster.local")
        record.state = "available"
        record.data.open()

    def _values(self, resource: Resource) -> Object:
        values: Object = resource.for_provider.get("values") or {}
        for entry in resource.for_provider.get("set") or ():
            value: Any = entry.get("value")
            if selector := dig(entry, "valueFrom", "secretKeyRef"):
                value = (resource.read_secret(selector) or {}).get(selector.get("key", "value"))
            require(value or not dig(entry, "valueFrom", "configMapKeyRef"), f"a configMapKeyRef {NOT_SIMULATED}")
            require(value, "failed to compose values: missing value for --set")
            value = {"true": True, "false": False}.get(value, value)
            values = merge_patch(values, reduce(lambda inner, key: {key: inner}, entry["name"].split(".")[::-1], value))
        return values

    def _detail(self, resource: Resource, entry: Object) -> str:
        require(entry.get("kind") == "Secret", f"a connection detail from a {entry.get('kind')} {NOT_SIMULATED}")
        namespace = _namespace(resource) if ".m." in resource.ref.api_version else entry.get("namespace", "")
        secret = self.helm.kube.peek(secret_ref(entry["name"], namespace))
        require(secret, "cannot get connection details: cannot get object")
        is_part = _marks(resource).items() <= (dig(secret, "metadata", "annotations") or {}).items()
        require(is_part or entry.get("skipPartOfReleaseCheck"), "cannot get connection details: not part of release")
        value = dig(secret, "data", entry["fieldPath"].removeprefix("data").strip(".[]"))
        require(value, f"cannot get connection details: failed to get value at fieldPath: {entry['fieldPath']}")
        return base64.b64decode(value).decode()


def _namespace(resource: Resource) -> str:
    return str(resource.for_provider.get("namespace") or resource.ref.namespace)


def _marks(resource: Resource) -> dict[str, str]:
    return {
        "meta.helm.sh/release-name": resource.external_name,
        "meta.helm.sh/release-namespace": _namespace(resource),
    }


def _render(chart: str, name: str, values: Object) -> _Rendered:
    auth = {key: value for key, value in (values.get("auth") or {}).items() if value is not None}
    if chart == "postgres":
        key = (auth.get("existingSecret") and dig(auth, "secretKeys", "adminPasswordKey")) or "postgres-password"
        user = auth.get("username") or "postgres"
        port = int(dig(values, "service", "port") or 5432)
        logins = {user: (key, auth.get("password", ""))}
        return _Rendered("postgres", name, port, auth, logins, auth.get("database") or user)

    service = f"{name}-primary" if values.get("architecture") == "replication" else name
    ports = dig(values, "primary", "service", "ports") or {}
    if chart != "postgresql":
        logins = {"root": (f"{chart}-root-password", auth.get("rootPassword", ""))}
        if auth.get("username"):
            logins[auth["username"]] = f"{chart}-password", auth.get("password", "")
        database = auth.get("database", "my_database") if auth.get("createDatabase", True) else ""
        engine: Engine = "mysql" if chart == "mysql" else "mariadb"
        return _Rendered(engine, service, int(ports.get("mysql") or 3306), auth, logins, database)

    shared = dig(values, "global", "postgresql") or {}
    auth |= {key: value for key, value in (shared.get("auth") or {}).items() if value}
    keys = (auth.get("existingSecret") and auth.get("secretKeys")) or {}
    logins = {}
    if auth.get("enablePostgresUser", True):
        logins["postgres"] = keys.get("adminPasswordKey") or "postgres-password", auth.get("postgresPassword", "")
    if auth.get("username") not in (None, "", "postgres"):
        logins[auth["username"]] = keys.get("userPasswordKey") or "password", auth.get("password", "")
    port = int(dig(shared, "service", "ports", "postgresql") or ports.get("postgresql") or 5432)
    return _Rendered("postgres", service, port, auth, logins, auth.get("database", ""))

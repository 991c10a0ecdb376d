"""What every provider-sql kind shares: logging in with a ProviderConfig, and deciding on a password."""

import secrets
import string
from abc import abstractmethod
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from function.sandbox.kube import Object, Ref
from function.sandbox.objects import dig
from function.sandbox.providers.cloud import Destroyed
from function.sandbox.providers.managed import FINALIZER, ManagedProvider
from function.sandbox.providers.resource import Client, Details, Observation, ProviderError, Resource, read_secret
from function.sandbox.sql import SqlError, SqlServer

_SLOW_STEPS = 5


@dataclass
class Ledger:
    """What the kinds share."""

    destroyed: list[Destroyed] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    """What a server would have logged: each statement and connection that it refused."""
    rows_in_use: set[tuple[object, ...]] = field(default_factory=set)
    """The catalog rows that this step has written."""


class Connection(NamedTuple):
    server: SqlServer
    username: str
    endpoint: str
    port: str

    def details(self, username: str, password: str) -> Details:
        return {"username": username, "password": password, "endpoint": self.endpoint, "port": self.port}


def config_of(obj: Object) -> Ref:
    """Name a managed resource's ProviderConfig."""
    selector, namespace = dig(obj, "spec", "providerConfigRef") or {}, obj["metadata"].get("namespace", "")
    kind = selector.get("kind", "ClusterProviderConfig") if namespace else "ProviderConfig"
    name = selector.get("name", "default")
    return Ref(obj["apiVersion"], kind, name, namespace if kind == "ProviderConfig" else "")


class SqlClient(Client):
    """Logs in again for every call, so a stale Secret or a lost server blocks deletion too."""

    postgres: ClassVar[bool]

    def __init__(self, provider: ManagedProvider, ledger: Ledger) -> None:
        self.provider = provider
        self._ledger = ledger
        self._waited: Counter[Ref] = Counter()

    @abstractmethod
    def look(self, resource: Resource, connection: Connection) -> Observation: ...

    @abstractmethod
    def add(self, resource: Resource, connection: Connection) -> Details | None: ...

    @abstractmethod
    def remove(self, resource: Resource, connection: Connection) -> None: ...

    def change(self, resource: Resource, connection: Connection) -> Details | None:
        """Update the external resource. By default that is the same SQL as creating it."""
        return self.add(resource, connection)

    def observe(self, resource: Resource) -> Observation:
        with self._connected(resource) as connection:
            observation = self.look(resource, connection)
        if observation.exists:
            resource.set_condition("Ready", True, "Available")
        if observation.late_initialized and FINALIZER not in resource.metadata.get("finalizers", ()):
            # Adding the finalizer saves the whole object, whatever the policies say of late initialisation.
            resource.patch(observation.late_initialized)
        return observation

    def create(self, resource: Resource) -> Details:
        if resource.ref.kind == "Grant" and self.delayed(resource, "grant-late"):
            return {}
        with self._connected(resource) as connection:
            details = self.add(resource, connection)
        self.provider.say(f"{resource}: created")
        return details or {}

    def update(self, resource: Resource) -> Details:
        with self._connected(resource) as connection:
            return self.change(resource, connection) or {}

    def delete(self, resource: Resource) -> None:
        with self._connected(resource) as connection:
            self.remove(resource, connection)
        if resource.ref.kind == "Database":
            self._ledger.destroyed.append(Destroyed("database", resource.external_name))

    def delayed(self, resource: Resource, fault: str) -> bool:
        """Whether the fault holds the call back for this step."""
        self._waited[resource.ref] += 1
        if fault in self.provider.faults and self._waited[resource.ref] <= _SLOW_STEPS:
            resource.requeue = True
            return True
        del self._waited[resource.ref]
        return False

    def write_row(self, connection: Connection, *row: str) -> None:
        """The provider reconciles five resources of a kind at once, and PostgreSQL locks no row for a GRANT."""
        if (connection.server, *row) in self._ledger.rows_in_use:
            raise SqlError("tuple concurrently updated")
        self._ledger.rows_in_use.add((connection.server, *row))

    def changed_password(self, resource: Resource) -> str | None:
        """Return the password that an update must set now, if any."""
        password, changed = wanted_password(resource)
        if not changed or self.delayed(resource, "slow-password"):
            return None
        if "password-refused" in self.provider.faults:
            raise SqlError("permission denied to alter the password")
        return password or generate_password()

    @contextmanager
    def _connected(self, resource: Resource) -> Iterator[Connection]:
        connection = self._connect(resource)
        try:
            yield connection
        except SqlError as error:
            self._ledger.failures.append(f"{resource}: {error}")
            raise ProviderError(str(error)) from error

    def _connect(self, resource: Resource) -> Connection:
        ref = config_of(resource.obj)
        config = resource.kube.get(ref)
        if config is None:
            raise ProviderError(f'cannot get ProviderConfig: {ref.kind} "{ref.name}" not found')
        credentials = config["spec"]["credentials"]
        selector = credentials.get("connectionSecretRef")
        if not selector:
            raise ProviderError("ProviderConfig does not reference a credentials Secret")
        data = read_secret(resource.kube, selector["name"], ref.namespace or selector.get("namespace", ""))
        if data is None:
            raise ProviderError(f'cannot get credentials Secret: Secret "{selector["name"]}" not found')

        keys = credentials.get("secretKeyMapping") or {}
        endpoint, port, username, password = (
            data.get(keys.get(key) or key, "") for key in ("endpoint", "port", "username", "password")
        )
        server = self.provider.servers.find(endpoint, int(port)) if port.isdecimal() else None
        if server is None or (server.engine == "postgres") != self.postgres:
            raise ProviderError(f"dial tcp {endpoint}:{port}: connection refused")
        if not server.accepts(username, password):
            raise ProviderError(f'password authentication failed for user "{username}"')
        return Connection(server, username, endpoint, port)


def wanted_password(resource: Resource) -> tuple[str, bool]:
    """Return the referenced password, and whether it must be set. Only the connection Secret is compared with it."""
    output = resource.spec.get("writeConnectionSecretToRef")
    published = (resource.read_secret(output) or {}).get("password", "") if output else None
    selector = resource.for_provider.get("passwordSecretRef")
    if not selector:
        lost = published == "" and not resource.at_provider.get("lastPasswordChange")
        return "", lost and resource.ref.kind == "Role"
    data = resource.read_secret(selector)
    if data is None:
        raise ProviderError(f'cannot get password secret: Secret "{selector["name"]}" not found')
    password = data.get(selector["key"], "")
    return password, bool(password) and published not in (None, password)


def generate_password() -> str:
    return "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(27))


def required(resource: Resource, field: str) -> str:
    if value := resource.for_provider.get(field):
        return str(value)
    raise ProviderError(f"{field} not passed or could not be resolved")

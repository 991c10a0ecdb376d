"""provider-alibaba v0.5.0, which reports an instance's address and port once, and its password once, minutes later."""

import re
from typing import ClassVar

from function.sandbox.kube import Kube, Object
from function.sandbox.providers.cloud import CloudProvider, Fields, Record
from function.sandbox.providers.resource import Client, Details, Observation, ProviderError, Resource
from function.sandbox.providers.storage import Contents
from function.sandbox.sql import Engine, SqlServers

KIND = "RDSInstance"
ENGINES: dict[str, tuple[Engine, int, str]] = {
    "postgresql": ("postgres", 3433, r"9\.4|1[0-8]\.0"),
    "mysql": ("mysql", 3306, r"5\.[567]|8\.[04]"),
}
"""Each engine's server, port and versions."""
RESERVED_ACCOUNTS = frozenset({"root", "admin", "postgres", "aurora", "replicator", "user", "select", "table"})
STATES = {"creating": "Creating", "available": "Running", "deleting": "Deleting"}
CREATE_STEPS = 3
REFUSED_TRIES = 4
ACCESS_KEY_ID = "LTAIsimulated"
SERVER_ERROR = "SDK.ServerError\nErrorCode: "
# Each real retry has a new request ID, which would stop a simulation from ever converging.
BEFORE_MESSAGE = "\nRecommend: \nRequestId: 00000000-0000-4000-8000-000000000000\nMessage: "


class Alibaba(CloudProvider):
    groups = ("database.alibaba.crossplane.io",)
    reports_generation = False
    can_be_paused = False
    events = ("account-deleted", "server-recreated")
    blocking_faults = frozenset({"create-refused", "create-answer-lost", "password-lost", "last-release"})
    known_faults: ClassVar[dict[str, str]] = {
        "port-only-at-create": "The provider reports the address and port only at creation, as the real one does",
        "port-empty": "The provider reports an empty port at creation",
        "port-never": "The port never reaches the provider's Secret",
        "address-late": "Create is throttled several times, so the provider's Secret is empty for a while",
        "ready-before-account": "The instance is Ready several steps before its account can be created",
        "create-timeout": "Create succeeds but times out, and the retry gets the same instance",
        "create-answer-lost": "The provider fails to write its Secret after Create, so the address and port are lost",
        "password-lost": "The account is created but the response is lost, so the provider never reports the password",
        "account-call-cut": "The network fails while the account is created, and the error quotes the password",
        "last-release": "The provider is v0.6.0, which can neither create nor observe an instance",
        "create-refused": "The cloud refuses to create an instance",
        "account-deleted": "Someone deletes the account, and the provider recreates it with a new password",
        "server-recreated": "Someone deletes the instance, and the provider creates another at a new address",
    }

    def __init__(self, kube: Kube, servers: SqlServers) -> None:
        super().__init__(kube, servers)
        self.clients[f"{self.groups[0]}/v1alpha1", KIND] = _Instances(self)

    def say(self, line: str) -> None:
        """Keep it to one line, without the request's parameters."""
        super().say(re.sub(r'"https:\S+"', "(request)", line.replace(SERVER_ERROR, "").replace(BEFORE_MESSAGE, ": ")))

    def _reconcile(self, client: Client, resource: Resource) -> None:
        resource.at_provider = resource.at_provider or {"dbInstanceID": "", "accountReady": False}
        if "last-release" in self.faults:
            raise ProviderError("connect failed: cloud resource is not supported")
        super()._reconcile(client, resource)

    def make_existing(self, name: str, engine: str, version: str, contents: Contents, fields: Fields) -> Record:
        spelled = "PostgreSQL" if engine == "postgres" else "MySQL"
        return self.launch(name, {"engine": spelled, "engineVersion": version} | fields, contents)

    def befall(self, event: str, record: Record) -> None:
        for username in record.notes["accounts"]:
            # A real server cannot drop a login that owns something, so it is locked out instead.
            record.data.set_admin(username, self.new_password())
        record.notes["accounts"].clear()

    def launch(self, name: str, fields: Fields, contents: Contents) -> Record:
        engine, port, _ = ENGINES[fields["engine"].lower()]
        record = self.add(KIND, name, "", dict(fields))
        prefix, zone = ("pgm", "pg") if engine == "postgres" else ("rm", "mysql")
        record.notes |= {"id": f"{prefix}-2ze{record.serial:013x}", "accounts": set(contents.logins)}
        self.start(record, engine, f"{record.notes['id']}.{zone}.rds.aliyuncs.com", port, contents)
        return record


class _Instances(Client):
    def __init__(self, cloud: Alibaba) -> None:
        self.cloud = cloud

    def observe(self, resource: Resource) -> Observation:
        record = self._described(resource)
        if record is None:
            return Observation(exists=False)
        record.manager = resource.ref
        resource.at_provider = _at_provider(record.notes["id"], STATES[record.state])
        details = {"username": resource.for_provider.get("masterUsername", "")}
        if record.state == "available":
            resource.set_condition("Ready", True, "Available")
            try:
                details |= self._make_account(resource, record, details["username"])
            except ProviderError as error:
                raise ProviderError(f"cannot create RDS database account: {error}") from error
            resource.at_provider = resource.at_provider | {"accountReady": True}
        else:
            resource.set_condition("Ready", False, STATES[record.state])
            resource.requeue = True
        return Observation(exists=True, details=details)

    def create(self, resource: Resource) -> Details:
        cloud, spec, name = self.cloud, resource.for_provider, resource.external_name
        if resource.at_provider.get("dbInstanceStatus") == "Creating":
            return {}
        try:
            _require(not self._struck(resource, "address-late"), "Throttling.User", "the request was throttled")
            # The external name is the request's idempotency token. It imports nothing.
            record = next((each for each in cloud.all(KIND) if each.notes.get("token") == name), None)
            record = record or self._launch(name, spec)
            if cloud.strikes("create-timeout", record):
                resource.requeue = True
                raise _network_error("Action=CreateDBInstance", "Client.Timeout exceeded while awaiting headers")
        except ProviderError as error:
            raise ProviderError(f"cannot create RDS instance: {error}") from error

        resource.at_provider = resource.at_provider | {"dbInstanceID": record.notes["id"]}
        if "create-answer-lost" in cloud.faults:
            return {}
        details = {"username": spec.get("masterUsername", ""), "endpoint": record.host}
        if "port-never" not in cloud.faults:
            details["port"] = "" if "port-empty" in cloud.faults else str(record.data.sql.port)
        return details

    def update(self, resource: Resource) -> Details:
        return {}

    def delete(self, resource: Resource) -> None:
        record = self._described(resource)
        if record and record.state != "deleting":
            record.state = "deleting"
            self.cloud.later(2, lambda: self.cloud.destroy(record))

    def _described(self, resource: Resource) -> Record | None:
        instance_id = resource.at_provider.get("dbInstanceID")
        return next((record for record in self.cloud.all(KIND) if record.notes["id"] == instance_id), None)

    def _launch(self, name: str, spec: Object) -> Record:
        self._check_request(name, spec)
        record = self.cloud.launch(name, spec, Contents())
        record.notes["token"] = name

        def run() -> None:
            if record.state == "creating":
                record.state = "available"
                record.data.open()

        self.cloud.later(CREATE_STEPS, run)
        return record

    def _make_account(self, resource: Resource, record: Record, username: str) -> Details:
        """Request the account, as every observation does. A duplicate counts as success, and returns no password."""
        if username in record.notes["accounts"]:
            return {}
        password = self.cloud.new_password()
        if self._struck(resource, "account-call-cut"):
            raise _network_error(f"AccountName={username}&AccountPassword={password}&Action=CreateAccount", "EOF")
        longest = 63 if record.data.sql.engine == "postgres" else 32
        legal = re.fullmatch(r"[a-z][a-z0-9_]*[a-z0-9]", username) and len(username) <= longest
        _require(legal, "InvalidAccountName.Malformed", "the account name is not valid")
        _require(username not in RESERVED_ACCOUNTS, "InvalidAccountName.Forbid", "the name is a keyword")
        _require(not self._struck(resource, "ready-before-account"), "IncorrectDBInstanceState", "it is not ready")
        record.data.set_admin(username, password)
        record.notes["accounts"].add(username)
        return {} if "password-lost" in self.cloud.faults else {"password": password}

    def _struck(self, resource: Resource, fault: str) -> bool:
        """Whether this attempt fails under a fault that fails the first few attempts."""
        struck = any(self.cloud.strikes(fault, (resource.ref, attempt)) for attempt in range(REFUSED_TRIES))
        resource.requeue |= struck
        return struck

    def _check_request(self, name: str, spec: Object) -> None:
        _require("create-refused" not in self.cloud.faults, "QuotaExceeded.CreateInstance", "the quota is used up")
        engine, storage = spec.get("engine", "").lower(), spec.get("dbInstanceStorageInGB", 0)
        _require(engine in ENGINES, "InvalidEngine.Malformed", "the engine is not valid")
        _require(5 <= storage <= 64000 and storage % 5 == 0, "InvalidDBInstanceStorage.Format", "use steps of 5 GB")
        for value, pattern, code in (
            (spec.get("engineVersion", ""), ENGINES[engine][2], "InvalidEngineVersion.Malformed"),
            (spec.get("dbInstanceClass", ""), r"\w+(\.\w+)+", "InvalidDBInstanceClass.NotFound"),
            (spec.get("securityIPList", ""), r"[\d./]+(,[\d./]+)*", "InvalidSecurityIPList.Malformed"),
            (name, r"[A-Za-z][\w-]{1,63}", "InvalidDBInstanceDescription.Malformed"),
        ):
            _require(re.fullmatch(pattern, value), code, "the value is not valid")


def _at_provider(instance_id: str, state: str) -> Object:
    return {"dbInstanceID": instance_id, "dbInstanceStatus": state, "accountReady": False}


def _require(condition: object, code: str, message: str) -> None:
    """Reject a call, in the SDK's error format."""
    if not condition:
        raise ProviderError(f"{SERVER_ERROR}{code}{BEFORE_MESSAGE}{message}")


def _network_error(parameters: str, cause: str) -> ProviderError:
    """Go's error quotes the whole URL, and the SDK sends every parameter in the URL."""
    return ProviderError(f'Post "https://rds.aliyuncs.com/?AccessKeyId={ACCESS_KEY_ID}&{parameters}": {cause}')

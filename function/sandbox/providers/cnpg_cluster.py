"""The life of one CloudNativePG Cluster: admission, bootstrap, phases, passwords and archiving."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from function.sandbox.kube import Object
from function.sandbox.objects import controller_reference, controller_uid, dig, secret_ref, timestamp
from function.sandbox.providers import cnpg_archives, cnpg_secrets, cnpg_webhook, start_parameters
from function.sandbox.providers.cloud import Refusal
from function.sandbox.providers.cnpg_roles import Credentials, RoleSynchronizer
from function.sandbox.providers.fields import differing
from function.sandbox.providers.operator import Archive, Instance, Operator
from function.sandbox.providers.resource import ProviderError
from function.sandbox.sql import SqlError

HEALTHY = "Cluster in healthy state"
FIRST_PRIMARY = "Setting up primary"
_WAITING = "Waiting for the instances to become active"
_NEW_REPLICA = "Creating a new replica"
_UPGRADING = "Upgrading cluster"
_MAJOR_UPGRADE = "Upgrading Postgres major version"
_UNRECOVERABLE = "Cluster is unrecoverable and needs manual intervention"
_FAILING_OVER = "Failing over"
_INVALID = "Invalid cluster definition"
_PLUGIN_FAILURE = "Cluster cannot proceed to reconciliation due to an error while interacting with plugins"
_DISRUPTIONS = {"rollout": [_UPGRADING, _UPGRADING, _WAITING], "failover": [_FAILING_OVER, _WAITING]}
_POD_FIELDS = ("imageName", "imageCatalogRef", "resources", "affinity", "env", "plugins")
_SLOW_STEPS = 6
_UPGRADE_JOB_STEPS = 2
_JOB_RETRIES_LAST = timedelta(minutes=10)
_CERTIFICATE_LIFE = timedelta(days=90)


@dataclass
class RunningCluster(Instance):
    spec: Object = field(default_factory=dict)
    """The last spec admitted."""
    phase: str = ""
    roles: RoleSynchronizer | None = None
    seen: object = None
    last_backup: str = ""
    """When the last backup ended, to whichever archive."""
    _upgrade_step: int = 0
    """At 1 the instances stop. From 2 on the Job runs."""
    _data_image: str = ""
    _failing_since: datetime | None = None
    _phases: list[str] = field(default_factory=list)
    _disrupted_by: set[str] = field(default_factory=set)
    _failovers: int = 0
    _versions: dict[str, str] = field(default_factory=dict)
    _password_delay: int = 0
    _roles_status: Object = field(default_factory=dict)
    _archiving: bool | None = None
    _expirations: dict[str, str] = field(default_factory=dict)

    def reconcile(self, operator: "Controller", obj: Object, *, poll: bool) -> None:
        metadata = obj["metadata"]
        watched = obj["spec"], metadata.get("labels"), metadata.get("annotations")
        self._disrupt(operator.faults)
        under_way = (
            (self.roles and self.roles.needs_another_round)
            or self._phases
            or self._password_delay
            or self.problem
            or self.phase != HEALTHY
        )
        if not (poll or under_way or watched != self.seen or self._secret_changed(operator)):
            return
        self.seen = watched

        before = self.phase
        problem = self._admit(operator, obj) or self._run(operator, obj)
        operator.note_problem(self, problem)
        if self.phase != before:
            operator.say(f"{self}: {self.phase}")
        operator.write_status(obj, self._status(obj, timestamp(operator.kube.now())))

    def _admit(self, operator: "Controller", obj: Object) -> str:
        """Do the webhook's work as the operator does where its webhook is not installed."""
        if patch := cnpg_webhook.defaults(obj["spec"]):
            obj = operator.kube.patch(self.ref, {"spec": patch}) or obj
        old, spec = self.spec, obj["spec"]
        if problems := cnpg_webhook.problems(self.ref.name, spec, old or None, self.major):
            self.phase = _INVALID
            if "; ".join(problems) != self.problem:
                operator.refusals += [Refusal(self.ref, problem.partition(":")[0]) for problem in problems]
            return "; ".join(problems)
        if self.postgres:
            changed = operator.note_update(self.ref, old, spec)
            if cnpg_webhook.major(spec) == self.major and not changed.isdisjoint(_POD_FIELDS):
                self._phases += _DISRUPTIONS["rollout"]
            operator.note_restart(self.ref.name, [*changed.intersection(_POD_FIELDS), *_awaiting_start(old, spec)])
            self._phases += [_NEW_REPLICA] * (spec.get("instances", 1) - old.get("instances", 1))
        self.spec = spec
        return ""

    def _run(self, operator: "Controller", obj: Object) -> str:
        try:
            url = cnpg_archives.destination(operator.kube, self.ref, self.spec)
        except ProviderError as error:
            self.phase = _PLUGIN_FAILURE
            return str(error)
        self._create_children(operator, obj)
        secrets = self._read_secrets(operator)
        versions = {name: secret.version for name, secret in secrets.items()}
        if versions != self._versions:
            self._password_delay = _SLOW_STEPS if "slow-password" in operator.faults else 1
        elif self._password_delay and self.roles:
            self._password_delay -= 1
        self._versions = versions

        if not self.roles:
            return self._bootstrap(operator, secrets)
        if cnpg_webhook.major(self.spec) > self.major:
            return self._upgrade(operator, url)
        self._upgrade_step, self._data_image = 0, self.spec.get("imageName", "")
        self.phase = self._phases.pop(0) if self._phases else HEALTHY
        self._failovers += self.phase == _FAILING_OVER
        operator.working |= self.phase != HEALTHY or self._password_delay > 0 or self._disrupt(operator.faults)
        for suffix in ("r", "ro") if self.spec.get("instances", 1) > 1 else ("r",):
            operator.route(self.roles.postgres.server, f"{self.ref.name}-{suffix}", self.ref.namespace)
        archive_problem = self._archive_to(operator, url)
        return ("" if self._password_delay else self._sync_roles(operator, self.roles, secrets)) or archive_problem

    def _upgrade(self, operator: "Controller", url: str | None) -> str:
        self.phase = _MAJOR_UPGRADE
        if self._upgrade_step == 0 and self.archive:
            # The primary reads the new spec before it stops, and archives its last segment to the location in that
            # spec.
            if self.archive is not operator.archives.get(url or ""):
                self.archive.flaw = "lacks the last commits before the upgrade"
            self.archive.close()
        self._upgrade_step += 1
        if self._upgrade_step > 1 and "upgrade-stuck" in operator.faults:
            return "pg_upgrade failed"
        if self._upgrade_step > 1 + _UPGRADE_JOB_STEPS:
            self.major, self._phases = cnpg_webhook.major(self.spec), [_WAITING]
        operator.working = True
        return ""

    def _disrupt(self, faults: set[str]) -> bool:
        """Start each disruption once for each time that its fault is switched on."""
        self._disrupted_by &= faults
        if self.phase == HEALTHY:
            for fault in sorted(faults & _DISRUPTIONS.keys() - self._disrupted_by):
                self._disrupted_by.add(fault)
                self._phases += _DISRUPTIONS[fault]
        return bool(self._phases)

    def _bootstrap(self, operator: "Controller", secrets: dict[str, Credentials]) -> str:
        method, settings = cnpg_webhook.bootstrap(self.spec)
        if self.phase == _UNRECOVERABLE:
            return self.problem
        if self.phase != FIRST_PRIMARY:
            self.phase, operator.working = FIRST_PRIMARY, True
            return ""
        if "create-refused" in operator.faults:
            return "the first instance's pod is forbidden: exceeded quota"
        backup = None
        if method != "initdb":
            try:
                backup = cnpg_archives.recover(operator.kube, operator.archives, self.ref, self.spec)
            except ProviderError as error:
                self._failing_since = self._failing_since or operator.kube.now()
                if operator.kube.now() - self._failing_since > _JOB_RETRIES_LAST:
                    self.phase = _UNRECOVERABLE
                return str(error)
        elif self._application_secret not in secrets:
            return f'secret "{self._application_secret}" not found'

        postgres = operator.start_server(self, f"{self.ref.name}-rw", backup)
        if not postgres.role(settings["owner"]):
            postgres.create_role(settings["owner"], {"LOGIN": True})
        if settings["database"] not in postgres.databases():
            postgres.create_database(settings["database"], settings["owner"])
            try:
                for statement in settings.get("postInitApplicationSQL") or ():
                    postgres.run(statement, settings["database"])
            except SqlError as error:
                operator.servers.destroy(postgres.server)
                self.postgres = None
                return f"could not execute init Application queries: {error}"
        self.roles, self.major = RoleSynchronizer(postgres), cnpg_webhook.major(self.spec)
        self.phase, operator.working = _WAITING, True
        self._phases = [_NEW_REPLICA] * (self.spec.get("instances", 1) - 1)
        return ""

    def _sync_roles(self, operator: "Controller", roles: RoleSynchronizer, secrets: dict[str, Credentials]) -> str:
        roles.refuse_changes = "password-refused" in operator.faults
        problems, before = [], roles.postgres.server.logins()
        for role, name in self._bootstrap_logins.items():
            try:
                roles.refresh(role, name, secrets.get(name))
            except SqlError as error:
                problems.append(str(error))
        if managed := dig(self.spec, "managed", "roles"):
            self._roles_status = roles.synchronize(managed, secrets)
            operator.working |= roles.needs_another_round
            problems += [errors[0] for errors in self._roles_status.get("cannotReconcile", {}).values()]
        for role, password in roles.postgres.server.logins().items():
            if before.get(role) != password:
                operator.say(f"{self}: set the password of {role}")
        return "; ".join(dict.fromkeys(problems))

    def _archive_to(self, operator: "Controller", url: str | None) -> str:
        if self.archive is None or self.archive is not operator.archives.get(url or ""):
            self.stop_archiving()
            # The check for an empty location ends with the first WAL file archived.
            if url in operator.archives and not self._archiving:
                self._archiving = False
                return f"WAL archive check failed for {url}: Expected empty archive"
            if url:
                self.archive = operator.archives.setdefault(url, Archive(self.major, None))
                self._archiving = True
        if self.archive and self.archive.major == self.major:
            self.archive.writer = self.postgres
        elif self.archive:
            self.archive.flaw = "holds two major versions"
        return ""

    @property
    def _application_secret(self) -> str:
        return dig(cnpg_webhook.bootstrap(self.spec)[1], "secret", "name") or f"{self.ref.name}-app"

    @property
    def _bootstrap_logins(self) -> dict[str, str]:
        """Each role whose password the primary keeps by itself, and its Secret."""
        logins = {cnpg_webhook.bootstrap(self.spec)[1]["owner"]: self._application_secret}
        if self.spec.get("enableSuperuserAccess"):
            superuser = dig(self.spec, "superuserSecret", "name") or f"{self.ref.name}-superuser"
            # The primary sets the owner's password after the superuser's, so that one wins if they are one role.
            logins.setdefault("postgres", superuser)
        return logins

    @property
    def _role_secrets(self) -> list[str]:
        roles = dig(self.spec, "managed", "roles") or ()
        return [role["passwordSecret"]["name"] for role in roles if role.get("passwordSecret")]

    def _create_children(self, operator: "Controller", obj: Object) -> None:
        name, namespace, owners = self.ref.name, self.ref.namespace, [controller_reference(obj)]
        for suffix in ("rw", "ro", "r"):
            operator.ensure_service(f"{name}-{suffix}", namespace, owners)
        authority = secret_ref(f"{name}-ca", namespace)
        if not dig(self.spec, "certificates", "serverCASecret") and operator.kube.get(authority) is None:
            operator.create_secret(authority, owners, "Opaque", cnpg_secrets.certificate_authority(name))
        if issued := dig(operator.kube.get(secret_ref(self._authority, namespace)), "metadata", "creationTimestamp"):
            expiry = datetime.fromisoformat(issued) + _CERTIFICATE_LIFE
            self._expirations = {self._authority: f"{expiry:%Y-%m-%d %H:%M:%S} +0000 UTC"}
        settings = cnpg_webhook.bootstrap(self.spec)[1]
        for role, secret in self._bootstrap_logins.items():
            given = self.spec.get("superuserSecret") if secret != self._application_secret else settings.get("secret")
            if not given and operator.kube.get(ref := secret_ref(secret, namespace)) is None:
                database = "*" if secret != self._application_secret else settings["database"]
                values = cnpg_secrets.login(f"{name}-rw", namespace, role, database)
                operator.create_secret(ref, owners, "kubernetes.io/basic-auth", values)

    def _secrets(self, operator: "Controller") -> dict[str, Object | None]:
        names = {*self._bootstrap_logins.values(), *self._role_secrets}
        return {name: operator.kube.get(secret_ref(name, self.ref.namespace)) for name in names}

    def _secret_changed(self, operator: "Controller") -> bool:
        """Whether a Secret wakes the operator, which watches only those that it owns or that carry the label."""
        for name, secret in self._secrets(operator).items():
            if secret is None:
                if name == f"{self.ref.name}-app" and name in self._versions:
                    return True
            elif secret["metadata"]["resourceVersion"] != self._versions.get(name) and (
                "cnpg.io/reload" in (secret["metadata"].get("labels") or ()) or controller_uid(secret) == self.uid
            ):
                return True
        return operator.kube.get(secret_ref(self._authority, self.ref.namespace)) is None

    def _read_secrets(self, operator: "Controller") -> dict[str, Credentials]:
        return {name: Credentials.of(secret) for name, secret in self._secrets(operator).items() if secret}

    @property
    def _authority(self) -> str:
        return dig(self.spec, "certificates", "serverCASecret") or f"{self.ref.name}-ca"

    def _status(self, obj: Object, now: str) -> Object:
        name, healthy, instances = self.ref.name, self.phase == HEALTHY, self.spec.get("instances", 1)
        if healthy:
            conditions = [_condition(obj, now, "Ready", True, "ClusterIsReady", "Cluster is Ready")]
        else:
            conditions = [_condition(obj, now, "Ready", False, "ClusterIsNotReady", "Cluster Is Not Ready")]
        if self._archiving is not None:
            reason = "ContinuousArchivingSuccess" if self._archiving else "ContinuousArchivingFailing"
            message = "Continuous archiving is working" if self._archiving else "Expected empty archive"
            conditions.append(_condition(obj, now, "ContinuousArchiving", self._archiving, reason, message))
        if self.last_backup:
            kind = "LastBackupSucceeded"
            conditions.append(_condition({}, self.last_backup, kind, True, kind, "Backup was successful"))

        status: Object = {"phase": self.phase, "conditions": conditions}
        if self.phase in (_INVALID, _PLUGIN_FAILURE):
            status["phaseReason"] = self.problem
        elif self.phase == FIRST_PRIMARY:
            status["phaseReason"] = f"Creating primary instance {name}-1"
        elif self.phase == _UNRECOVERABLE:
            status["phaseReason"] = f"Instance creation failed for the following jobs: {name}-1-full-recovery."
        if self.spec:
            role_versions = {each: self._versions[each] for each in self._role_secrets if each in self._versions}
            versions = {
                "applicationSecretVersion": self._versions.get(self._application_secret),
                "managedRoleSecretVersion": role_versions,
            }
            status |= {
                "instances": instances,
                "image": self.spec.get("imageName"),
                "writeService": f"{name}-rw",
                "readService": f"{name}-r",
                "certificates": {"serverCASecret": self._authority, "expirations": self._expirations},
                "secretsResourceVersion": {key: value for key, value in versions.items() if value},
            }
        if self.postgres:
            status |= {
                "readyInstances": instances if healthy or self.phase == _INVALID else instances - 1,
                "currentPrimary": f"{name}-{self._failovers % instances + 1}",
                "pgDataImageInfo": {"image": self._data_image, "majorVersion": self.major},
                "jobCount": int(self._upgrade_step > 1),
                "managedRolesStatus": self._roles_status,
            }
        return {key: value for key, value in status.items() if value}


Controller = Operator[RunningCluster]


def _awaiting_start(old: Object, new: Object) -> list[str]:
    """Name the parameters that leave PostgreSQL pending a restart, which the operator then makes."""
    before, after = (dict(dig(spec, "postgresql", "parameters") or {}) for spec in (old, new))
    for parameters in (before, after):
        extensions = {name.partition(".")[0] for name in parameters if "." in name}
        managed = extensions & {"pgaudit", "pg_stat_statements", "auto_explain", "pg_failover_slots"}
        parameters["shared_preload_libraries"] = sorted(managed)
    return differing(before, after, *start_parameters.POSTGRES)


def _condition(obj: Object, now: str, kind: str, holds: bool, reason: str, message: str) -> Object:
    wanted = {"type": kind, "status": str(holds), "reason": reason, "message": message}
    same = (each for each in dig(obj, "status", "conditions") or () if wanted.items() <= each.items())
    return next(same, None) or {**wanted, "lastTransitionTime": now}

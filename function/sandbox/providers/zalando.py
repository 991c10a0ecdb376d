"""The Zalando postgres-operator 2.0 in its default configuration.

It follows pkg/cluster/{cluster,sync,majorversionupgrade}.go of v2.0.1. tests/operators runs the real one.
"""

import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import ClassVar

from function.sandbox.kube import Object, Ref
from function.sandbox.objects import dig, encode_data, secret_ref, timestamp
from function.sandbox.providers import start_parameters, zalando_roles, zalando_spilo
from function.sandbox.providers.catalog import Backup, Postgres
from function.sandbox.providers.fields import differing
from function.sandbox.providers.operator import Archive, Instance, Operator
from function.sandbox.providers.resource import ProviderError, read_secret
from function.sandbox.providers.zalando_roles import User
from function.sandbox.sql import SqlError

API_VERSION = "acid.zalan.do/v1"
_USER_FIELDS = ("users", "preparedDatabases", "usersWithSecretRotation", "usersWithInPlaceSecretRotation")
_DATABASE_FIELDS = ("databases", "preparedDatabases")
_UPGRADED, _UPGRADE_FAILED = "last-major-upgrade-success", "last-major-upgrade-failure"
_SLOW_STEPS = 6


@dataclass
class Operation:
    """A create, update or sync. It works on the manifest that started it, and later edits wait their turn."""

    failure: str
    steps: int
    syncs_databases: bool = True
    error: str = ""


@dataclass
class SpiloCluster(Instance):
    manifest: Object = field(default_factory=dict)
    users: dict[str, User] = field(default_factory=dict)
    children: set[Ref] = field(default_factory=set)
    operation: Operation | None = None
    sync_due: bool = False

    @property
    def spec(self) -> Object:
        return self.manifest.get("spec") or {}

    @property
    def owners(self) -> list[Object]:
        """Children copy the manifest's own owner references."""
        return dig(self.manifest, "metadata", "ownerReferences") or []


class Zalando(Operator[SpiloCluster]):
    """Reconciles `postgresql` objects. It watches no Secret, and a poll is its full sync."""

    groups = ("acid.zalan.do",)
    known_faults: ClassVar[dict[str, str]] = {
        "slow-password": "An update reaches the roles long after it started",
        "password-refused": "Roles cannot be altered, so an update fails, but a later sync still reports Running",
        "upgrade-refused": "The upgrade script fails, and the old version keeps running",
        "create-refused": "The pods never start, so the status is CreateFailed",
    }

    def restart(self) -> None:
        super().restart()
        for cluster in self.instances.values():
            cluster.operation, cluster.users, cluster.sync_due = None, {}, True

    def reconcile(self, *, poll: bool) -> None:
        objects = {Ref.to(obj): obj for obj in self.kube.list(API_VERSION, "postgresql")}
        for cluster in self.remove_deleted(objects):
            for child in sorted(cluster.children):
                self.kube.delete(child)
        for ref, obj in objects.items():
            if ref not in self.instances:
                self.instances[ref] = SpiloCluster(ref, obj["metadata"]["uid"])
            cluster = self.instances[ref]
            cluster.sync_due |= poll
            if not cluster.operation:
                self._begin(cluster, obj)
            if operation := cluster.operation:
                operation.steps -= 1
                if operation.steps < 0:
                    self._finish(cluster, operation, obj)
            self.working |= bool(cluster.operation) or cluster.sync_due or _edited(cluster, obj)

    def _begin(self, cluster: SpiloCluster, obj: Object) -> None:
        old, spec = cluster.spec, obj["spec"]
        reads_secrets = True
        if not cluster.manifest:
            operation = Operation("CreateFailed", steps=2)
            self._report(cluster, obj, "Creating")
        elif cluster.sync_due and not (cluster.users and _edited(cluster, obj)):
            operation, cluster.sync_due = Operation("SyncFailed", steps=0), False
        elif _edited(cluster, obj):
            changed = self.note_update(cluster.ref, old, spec)
            new_pooler = zalando_roles.wants_pooler(spec) and not zalando_roles.wants_pooler(old)
            reads_secrets = new_pooler or not changed.isdisjoint(_USER_FIELDS) or not cluster.users
            steps = _SLOW_STEPS if "slow-password" in self.faults else 1
            operation = Operation("UpdateFailed", steps, syncs_databases=not changed.isdisjoint(_DATABASE_FIELDS))
            self._report(cluster, obj, "Updating")
        else:
            return

        if cluster.postgres:
            self.note_restart(cluster.ref.name, _restarted_by(old, spec))
        cluster.manifest, cluster.operation = obj, operation
        try:
            self._create_services(cluster, "", "-repl")
            if reads_secrets:
                cluster.users = {}
                cluster.users = zalando_roles.users(cluster.ref.name, spec)
                for name, user in cluster.users.items():
                    if user.flags.get("LOGIN"):
                        self._sync_secret(cluster, name, user)
        except ProviderError as error:
            operation.error = str(error)

    def _finish(self, cluster: SpiloCluster, operation: Operation, obj: Object) -> None:
        cluster.operation = None
        try:
            if operation.error:
                raise ProviderError(operation.error)
            logged = self._sync_server(cluster, operation)
        except (ProviderError, SqlError) as error:
            self.note_problem(cluster, str(error))
            self._report(cluster, obj, operation.failure)
        else:
            self.note_problem(cluster, "; ".join(logged))
            self._report(cluster, obj, "Running")

    def _report(self, cluster: SpiloCluster, obj: Object, status: str) -> None:
        if dig(obj, "status", "PostgresClusterStatus") != status:
            self.say(f"{cluster}: {status}")
            self.write_status(obj, {"PostgresClusterStatus": status})

    def _create_services(self, cluster: SpiloCluster, *suffixes: str) -> None:
        for suffix in suffixes:
            name = cluster.ref.name + suffix
            if not re.fullmatch(r"[a-z]([-a-z0-9]{0,61}[a-z0-9])?", name):
                raise ProviderError(f'could not create service "{name}": the name must be a DNS-1035 label')
            cluster.children.add(self.ensure_service(name, cluster.ref.namespace, cluster.owners))

    def _sync_secret(self, cluster: SpiloCluster, name: str, user: User) -> None:
        """Create the user's Secret, or adopt the one that is there and take its password."""
        ref = _credentials(name, cluster.ref.name, cluster.ref.namespace)
        cluster.children.add(ref)
        generated = {"username": name, "password": user.password}
        secret = self.kube.get(ref)
        if secret is None:
            self.create_secret(ref, cluster.owners, "Opaque", generated)
            return
        data = read_secret(self.kube, ref.name, ref.namespace) or {}
        found = data.get("username", "")
        if found == name:
            user.password = data.get("password", "")
        elif found.replace("-", "_") == name.replace("-", "_"):
            raise ProviderError(f"could not update secret because of user name mismatch: {name} and {found}")
        else:
            self.kube.patch(ref, {"data": encode_data(generated)})
            self.say(f"Secret/{ref.name}: had another username, so the operator reset its username and password")
        if (secret["metadata"].get("ownerReferences") or []) != cluster.owners:
            self.kube.patch(ref, {"metadata": {"ownerReferences": cluster.owners or None}})

    def _sync_server(self, cluster: SpiloCluster, operation: Operation) -> list[str]:
        """Bring up the pods, roles, databases and poolers. Returns the problems that are only logged."""
        name, spec = cluster.ref.name, cluster.spec
        variables = zalando_spilo.environment(self.kube, cluster.ref.namespace, spec)
        major = int(dig(spec, "postgresql", "version") or 0)
        logged = [f"user {each} is protected and was skipped" for each in zalando_roles.skipped_users(spec)]
        postgres = cluster.postgres
        if postgres is None:
            if "create-refused" in self.faults:
                raise ProviderError("pod labels error: still failing after 200 retries")
            postgres = self.start_server(cluster, name, self._clone(cluster, variables, major))
            cluster.major = major
            zalando_roles.sync_roles(postgres, cluster.users)
        elif "password-refused" not in self.faults:
            self._sync_roles(cluster, postgres)
        elif operation.failure == "SyncFailed":
            logged.append("could not sync roles")
        else:
            raise ProviderError("could not sync roles")

        if operation.syncs_databases:
            skipped = zalando_roles.sync_databases(postgres, name, spec, cluster.users)
            logged += [f"database {each} has a bad name or an unknown owner and was skipped" for each in skipped]
        logged += self._archive(cluster, zalando_spilo.location(variables))
        self._route(cluster, postgres)
        if (failure := self._upgrade(cluster, major)) and operation.failure != "SyncFailed":
            raise ProviderError(failure)
        return logged

    def _upgrade(self, cluster: SpiloCluster, major: int) -> str:
        """It comes last, when the pods already have the new manifest's variables. Returns why it failed."""
        annotations = dig(cluster.manifest, "metadata", "annotations") or {}
        now = self.kube.now()
        if major <= cluster.major:
            if _UPGRADE_FAILED in annotations:
                self._annotate(cluster, _UPGRADE_FAILED, None)
        elif _UPGRADE_FAILED in annotations:
            pass
        elif "upgrade-refused" in self.faults:
            self._annotate(cluster, _UPGRADE_FAILED, timestamp(now))
            return f"upgrade from {cluster.major} to {major} FAILED"
        else:
            if cluster.archive:
                cluster.archive.close()
                cluster.archive.flaw = "holds two major versions"
            cluster.major = major
            self.note_restart(cluster.ref.name, ["pg_upgrade"])
            if last := annotations.get(_UPGRADED):
                # An upgrade takes time, also where the clock stands still.
                now = max(now, datetime.fromisoformat(last) + timedelta(seconds=1))
            self._annotate(cluster, _UPGRADED, timestamp(now))
            self.say(f"{cluster}: upgraded to {major}")
        return ""

    def _annotate(self, cluster: SpiloCluster, name: str, value: str | None) -> None:
        self.kube.patch(cluster.ref, {"metadata": {"annotations": {name: value}}})
        self.working = True

    def _sync_roles(self, cluster: SpiloCluster, postgres: Postgres) -> None:
        before = postgres.server.logins()
        zalando_roles.sync_roles(postgres, cluster.users)
        for name, password in postgres.server.logins().items():
            if before.get(name) != password:
                self.say(f"{cluster}: set the password of {name}")

    def _clone(self, cluster: SpiloCluster, variables: dict[str, str], major: int) -> Backup | None:
        if variables.get("CLONE_METHOD") != "CLONE_WITH_BASEBACKUP":
            return zalando_spilo.clone_from_archive(self.archives, variables, major)
        name = variables.get("CLONE_SCOPE", "")
        source = self.instances.get(cluster.ref._replace(name=name))
        if not (source and source.postgres and self.kube.get(_credentials("standby", name, cluster.ref.namespace))):
            raise ProviderError(f'clone failed: cannot reach cluster "{name}" as its standby user')
        return source.postgres.backup()

    def _archive(self, cluster: SpiloCluster, url: str | None) -> list[str]:
        """Spilo takes a base backup when it starts, and never checks whose archive it writes to."""
        if cluster.archive and cluster.archive is self.archives.get(url or ""):
            return []
        cluster.stop_archiving()
        if url is None:
            return []
        taken = url in self.archives
        cluster.archive = self.archives[url] = Archive(cluster.major, cluster.postgres, has_base_backup=True)
        return [f"wrote over the archive in {url}"] if taken else []

    def _route(self, cluster: SpiloCluster, postgres: Postgres) -> None:
        spec = cluster.spec
        poolers = {
            "-pooler": zalando_roles.wants_pooler(spec),
            "-pooler-repl": spec.get("enableReplicaConnectionPooler"),
        }
        enabled = [suffix for suffix, wanted in poolers.items() if wanted]
        self._create_services(cluster, *enabled)
        for suffix in ("-repl", *enabled):
            if spec.get("numberOfInstances", 1) > 1 or not suffix.endswith("-repl"):
                self.route(postgres.server, cluster.ref.name + suffix, cluster.ref.namespace)


def _edited(cluster: SpiloCluster, obj: Object) -> bool:
    """Whether the spec or an annotation changed. Labels are ignored."""
    annotations = dig(cluster.manifest, "metadata", "annotations")
    return bool(obj["spec"] != cluster.spec or obj["metadata"].get("annotations") != annotations)


def _restarted_by(old: Object, new: Object) -> list[str]:
    """The pods are replaced when their template differs, and Patroni restarts an instance that is pending one."""
    before, after = (spec.get("postgresql") or {} for spec in (old, new))
    return [
        *differing(old, new, "resources", "env", "dockerImage", "nodeAffinity", "tolerations", "sidecars"),
        *differing(before, after, "version"),
        *differing(before.get("parameters") or {}, after.get("parameters") or {}, *start_parameters.POSTGRES),
    ]


def _credentials(user: str, cluster: str, namespace: str) -> Ref:
    return secret_ref(f"{user.replace('_', '-')}.{cluster}.credentials.postgresql.acid.zalan.do", namespace)

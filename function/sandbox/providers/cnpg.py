"""CloudNativePG 1.30 with the Barman Cloud plugin.

It follows internal/controller, internal/management/controller, internal/webhook/v1 and pkg/reconciler/majorupgrade of
v1.30.0. tests/operators runs the real one, without the plugin.
"""

from collections.abc import Iterable
from typing import ClassVar

from function.sandbox.kube import Object, Ref
from function.sandbox.objects import controller_reference, dig, timestamp
from function.sandbox.providers import cnpg_role_objects, cnpg_webhook
from function.sandbox.providers.catalog import Postgres
from function.sandbox.providers.cloud import Destroyed
from function.sandbox.providers.cnpg_cluster import HEALTHY, RunningCluster
from function.sandbox.providers.operator import Operator
from function.sandbox.sql import SqlError

API_VERSION = "postgresql.cnpg.io/v1"
_DATABASE_FINALIZER = "cnpg.io/deleteDatabase"


class CloudNativePG(Operator[RunningCluster]):
    """Reconciles Clusters, DatabaseRoles, Databases, Poolers and ScheduledBackups, and reads ObjectStores."""

    groups = ("postgresql.cnpg.io", "barmancloud.cnpg.io")
    known_faults: ClassVar[dict[str, str]] = {
        "slow-password": "The operator reports a Secret's new version long before the primary applies it",
        "password-refused": "The primary cannot change a password that it has set",
        "rollout": "A healthy cluster restarts its pods once, and is not Ready meanwhile",
        "failover": "A healthy cluster loses its primary once, and is not Ready meanwhile",
        "upgrade-stuck": "The pg_upgrade Job fails, no status shows it, and the cluster stays down",
        "create-refused": "The first instance cannot start, so the cluster stays in `Setting up primary`",
    }

    def restart(self) -> None:
        super().restart()
        for cluster in self.instances.values():
            cluster.seen = None
            if cluster.roles:
                cluster.roles.applied.clear()

    def reconcile(self, *, poll: bool) -> None:
        objects = {Ref.to(obj): obj for obj in self.kube.list(API_VERSION, "Cluster")}
        for cluster in self.remove_deleted(objects):
            self._release_contents(cluster.ref)
        for ref, obj in objects.items():
            if ref not in self.instances:
                self.instances[ref] = RunningCluster(ref, obj["metadata"]["uid"])
            if not obj["metadata"].get("deletionTimestamp"):
                self.instances[ref].reconcile(self, obj, poll=poll)

        roles = self.kube.list(API_VERSION, "DatabaseRole")
        managers = _managers(roles)
        for obj in roles:
            manager = managers.setdefault(_target(obj), Ref.to(obj))
            cnpg_role_objects.reconcile(self, obj, self._cluster_of(obj), manager)
        databases = self.kube.list(API_VERSION, "Database")
        managers = _managers(databases)
        for obj in databases:
            self._database(obj, managers)
        for obj in self.kube.list(API_VERSION, "Pooler"):
            self._pooler(obj)
        for obj in self.kube.list(API_VERSION, "ScheduledBackup"):
            self._scheduled_backup(obj, due=poll)

    def _release_contents(self, cluster: Ref) -> None:
        """Clear each one's observedGeneration, so that a new cluster of that name applies it again."""
        for obj in (*self.kube.list(API_VERSION, "Database"), *self.kube.list(API_VERSION, "DatabaseRole")):
            if _target(obj)[:2] == (cluster.namespace, cluster.name):
                message = "cluster resource has been deleted, skipping reconciliation"
                self.write_status(obj, {"applied": False, "message": message})

    def _cluster_of(self, obj: Object) -> RunningCluster | None:
        name = obj["spec"]["cluster"]["name"]
        return self.instances.get(Ref(API_VERSION, "Cluster", name, obj["metadata"]["namespace"]))

    def _database(self, obj: Object, managers: dict[tuple[str, ...], Ref]) -> None:
        """Apply each generation once: a later drift on the server is not noticed."""
        ref, metadata, spec = Ref.to(obj), obj["metadata"], obj["spec"]
        postgres = cluster.postgres if (cluster := self._cluster_of(obj)) else None
        finalizers, name = metadata.get("finalizers") or [], spec["name"]
        if metadata.get("deletionTimestamp"):
            if _DATABASE_FINALIZER in finalizers:
                if postgres and spec.get("databaseReclaimPolicy") == "delete":
                    postgres.drop_database(name)
                    self.destroyed.append(Destroyed("database", name))
                kept = [each for each in finalizers if each != _DATABASE_FINALIZER]
                self.kube.patch(ref, {"metadata": {"finalizers": kept}})
            return
        if postgres is None or dig(obj, "status", "observedGeneration") == metadata["generation"]:
            return

        if _DATABASE_FINALIZER not in finalizers:
            self.kube.patch(ref, {"metadata": {"finalizers": [*finalizers, _DATABASE_FINALIZER]}})
        try:
            if name in ("postgres", "template0", "template1"):
                raise SqlError(f"the name {name} is reserved")
            if (manager := managers.setdefault(_target(obj), ref)) != ref:
                raise SqlError(f'"{name}" is already managed by object "{manager.name}"')
            if spec.get("ensure") == "absent":
                postgres.drop_database(name)
                self.destroyed.append(Destroyed("database", name))
            elif name in postgres.databases():
                postgres.set_owner(name, spec["owner"])
            else:
                postgres.create_database(name, spec["owner"])
        except SqlError as error:
            self.refuse(obj, "message", str(error), {**(obj.get("status") or {}), "applied": False})
            return
        wanted = () if spec.get("ensure") == "absent" else spec.get("extensions") or ()
        extensions = [_apply_extension(postgres, name, each) for each in wanted]
        # With nothing to reconcile, the operator leaves the list as it was.
        extensions = extensions or dig(obj, "status", "extensions")
        status = {"extensions": extensions} if extensions else {}
        if all(each["applied"] for each in extensions or ()):
            self.write_status(obj, {**status, "applied": True, "observedGeneration": metadata["generation"]})
            self.say(f"Database/{ref.name}: applied")
        else:
            failed = {**(obj.get("status") or {}), **status, "applied": False}
            self.refuse(obj, "message", "database object reconciliation failed", failed)

    def _pooler(self, obj: Object) -> None:
        ref, spec, cluster = Ref.to(obj), obj["spec"], self._cluster_of(obj)
        if ref.name == spec["cluster"]["name"]:
            self.refuse(obj, "error", "the pooler resource cannot have the same name of a cluster", {})
        elif spec.get("pgbouncer") is None:
            self.refuse(obj, "error", "required pgbouncer configuration", {})
        elif cluster and cluster.postgres:
            self.ensure_service(ref.name, ref.namespace, [controller_reference(obj)])
            if spec.get("type") != "ro" or cluster.spec.get("instances", 1) > 1:
                self.route(cluster.postgres.server, ref.name, ref.namespace)
            phase = "paused" if spec["pgbouncer"].get("paused") else "active"
            self.write_status(obj, {"instances": spec.get("instances", 1), "phase": phase})

    def _scheduled_backup(self, obj: Object, *, due: bool) -> None:
        """Take a base backup at once if `immediate`, and otherwise at each poll, which stands in for the schedule."""
        spec, cluster = obj["spec"], self._cluster_of(obj)
        schedule = spec.get("schedule", "")
        through_plugin = spec.get("method") == "plugin"
        if not schedule.startswith("@") and len(schedule.split()) not in (5, 6):
            self.refuse(obj, "error", "spec.schedule: Expected 5 to 6 fields", {})
            return
        if through_plugin and not dig(spec, "pluginConfiguration", "name"):
            self.refuse(obj, "error", "spec.pluginConfiguration: cannot be empty when the method is plugin", {})
            return
        first = not dig(obj, "status", "lastCheckTime")
        if spec.get("suspend") or not (cluster and cluster.phase == HEALTHY and (first or due)):
            return

        if first:
            self.write_status(obj, {"lastCheckTime": timestamp(self.kube.now())})
            if len(schedule.split()) == 5:
                self.complain(
                    f"ScheduledBackup/{obj['metadata']['name']}: the schedule has five fields, so the first "
                    "is read as seconds"
                )
        archive = cluster.archive
        usable = archive and through_plugin == bool(cnpg_webhook.archivers(cluster.spec))
        if archive and usable and (due or spec.get("immediate")) and (first or not archive.has_base_backup):
            archive.has_base_backup = True
            cluster.last_backup, cluster.seen, self.working = timestamp(self.kube.now()), None, True
            self.say(f"{cluster}: took a base backup")


def _apply_extension(postgres: Postgres, database: str, wanted: Object) -> Object:
    name = wanted["name"]
    try:
        (postgres.drop_extension if wanted.get("ensure") == "absent" else postgres.create_extension)(name, database)
    except SqlError as error:
        return {"name": name, "applied": False, "message": str(error)}
    return {"name": name, "applied": True}


def _managers(objects: Iterable[Object]) -> dict[tuple[str, ...], Ref]:
    """The first object to be applied keeps its database or role."""
    return {_target(each): Ref.to(each) for each in objects if dig(each, "status", "observedGeneration")}


def _target(obj: Object) -> tuple[str, ...]:
    return obj["metadata"]["namespace"], obj["spec"]["cluster"]["name"], obj["spec"]["name"]

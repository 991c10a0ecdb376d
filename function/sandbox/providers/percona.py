"""The users of Percona's PostgreSQL operator. Backups, standbys and the pooler are not simulated.

Follows internal/controller/postgrescluster/postgres.go and percona/controller/pgcluster/status.go at v2.7.0.
"""

from function.sandbox.kube import Object, Ref
from function.sandbox.objects import dig, encode_data, secret_ref
from function.sandbox.providers.catalog import Postgres
from function.sandbox.providers.operator import PORT, Instance, Operator, new_password
from function.sandbox.providers.resource import read_secret

API_VERSION, KIND = "pgv2.percona.com/v2", "PerconaPGCluster"


class Percona(Operator[Instance]):
    groups = ("pgv2.percona.com",)

    def plays(self, api_version: str, kind: str) -> bool:
        return (api_version, kind) == (API_VERSION, KIND)

    def reconcile(self, *, poll: bool) -> None:
        clusters = {Ref.to(each): each for each in self.kube.peek_all(API_VERSION, KIND)}
        self.remove_deleted(clusters)
        for ref, cluster in clusters.items():
            is_new = ref not in self.instances
            instance = self.instances.setdefault(ref, Instance(ref, cluster["metadata"]["uid"]))
            host, port = f"{ref.name}-primary.{ref.namespace}.svc", dig(cluster, "spec", "port") or PORT
            # The Secrets come before the server.
            logins = [(user, self._password(ref, user, host, port)) for user in _users(cluster)]
            if is_new:
                self.working = True
            else:
                instance.postgres = instance.postgres or Postgres.as_superuser(
                    self.servers.start("postgres", host, port)
                )
                for user, password in logins:
                    _apply(instance.postgres, user, password)
            state = "initializing" if is_new else "ready"
            self.write_status(cluster, {"state": state, "host": f"{ref.name}-pgbouncer.{ref.namespace}.svc"})

    def _password(self, cluster: Ref, user: Object, host: str, port: int) -> str:
        """Make the user's Secret, which has no owner, unless it is there."""
        name = user.get("secretName") or f"{cluster.name}-pguser-{user['name']}"
        present = read_secret(self.kube, name, cluster.namespace)
        if present and present.get("password"):
            return present["password"]
        values: dict[str, str] = {"host": host, "port": str(port), "user": user["name"], "password": new_password()}
        labels = {
            "postgres-operator.crunchydata.com/cluster": cluster.name,
            "postgres-operator.crunchydata.com/pguser": user["name"],
        }
        metadata = {"name": name, "namespace": cluster.namespace, "labels": labels}
        secret = {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": encode_data(values)}
        if not self.kube.patch(secret_ref(name, cluster.namespace), secret):
            self.kube.create(secret)
        self.say(f"Secret/{name}: generated")
        return values["password"]


def _users(cluster: Object) -> list[Object]:
    name = cluster["metadata"]["name"]
    listed = [each for each in dig(cluster, "spec", "users") or () if each["name"] != "monitor"]
    return listed or [{"name": name, "databases": [name]}]


def _apply(postgres: Postgres, user: Object, password: str) -> None:
    postgres.ensure_role(user["name"], {"LOGIN": "NOLOGIN" not in user.get("options", "").upper()})
    postgres.set_password(user["name"], password)
    for database in user.get("databases") or ():
        if database not in postgres.databases():
            postgres.create_database(database, "postgres")

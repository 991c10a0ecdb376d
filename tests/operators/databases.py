"""One database under real Crossplane and a real operator, whose Pods the stand-in node runs."""

import yaml

from function.sandbox.kube import Ref
from function.sandbox.objects import dig
from tests.support.crossplane_database import CONDITIONS, Database
from tests.support.kube_client import condition
from tests.support.processes import eventually

_PATIENCE_SECONDS = 300
_STEP_SECONDS = 1


class RunningDatabase(Database):
    def __init__(self, crossplane, manifest, composition, node, secret_name):
        super().__init__(crossplane, manifest, composition, [lambda *_: node], None)
        self.node = node
        self._secret_name = secret_name

    def until(self, check, what):
        def stepped():
            return check() or self.step()

        return eventually(stepped, lambda: self._report(what), timeout=_PATIENCE_SECONDS, interval=_STEP_SECONDS)

    def edit(self, **spec):
        super().edit(**spec)
        return self

    def converge(self, conditions=CONDITIONS):
        """Real pods renew their leases, so the cluster never falls silent."""

        def is_current():
            xr = self.kube.get(self.ref)
            # After an edit during a reconcile, only Responsive still has the generation that was reconciled.
            seen = {condition(xr, each).get("observedGeneration") for each in ("Synced", "Responsive")}
            return seen == {xr["metadata"]["generation"]}

        return self.until(lambda: is_current() and self.holds(*conditions) and self.secret(), "the conditions")

    def secret(self, name=None):
        return super().secret(name or self._secret_name)

    def versions(self, name=None):
        return super().versions(self._secret_name if name in (None, "db-conn") else name)

    def server(self):
        return self.composed().get("server")

    def psql(self, statement, secret=None):
        """Run a statement with nothing but a Secret's keys."""
        secret = secret or self.secret()
        keys = {"HOST": "host", "PORT": "port", "USER": "username", "DATABASE": "database", "SSLMODE": "sslmode"}
        variables = {f"PG{name}": secret[key] for name, key in (keys | {"PASSWORD": "password"}).items()}
        return self.node.psql(statement, **variables)

    def query(self, statement, secret=None):
        result = self.psql(statement, secret)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    def logs_in(self, secret):
        return self.psql("SELECT 1", secret).returncode == 0

    def delete(self):
        server = self.server()
        self.kube.delete(self.ref)
        name = dig(server, "metadata", "name") or self.ref.name

        def gone():
            pods = (pod for pod in self.node.pods.values() if pod.ref.name.startswith(name))
            return not any(pods) and not (server and self.kube.get(Ref.to(server)))

        self.until(gone, "the server and its pods to be deleted")

    def _report(self, what):
        xr = self.kube.get(self.ref)
        state = xr and {"database": xr.get("status"), "server": dig(self.server(), "status")}
        logs = [
            f"{pod.ref.name}:\n{pod.log.read_text()[-3000:]}" for pod in self.node.pods.values() if pod.log.exists()
        ]
        return "\n".join([f"{what}:", yaml.safe_dump(state, width=200), *logs])

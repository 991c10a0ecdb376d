"""The real provider-sql under real Crossplane, with real SQL servers. Only the cloud is simulated.

FUNCTION_DATABASE_PEERS holds the program `provider-sql`, and its `package/crds` as `provider-sql-crds/`.
"""

import contextlib
import time

from function.sandbox.kube import Ref
from function.sandbox.objects import dig, merge_patch
from function.sandbox.providers import Aws
from tests.support import tools
from tests.support.crossplane_database import CONDITIONS, Database, example
from tests.support.kube_client import condition, read_manifests
from tests.support.mariadb import MariaDbServer
from tests.support.private_network import PrivateNetwork
from tests.support.processes import Process, eventually
from tests.support.sql_servers import RealSqlServers
from tests.support.users import USUAL, Team

NAME = "provider-sql"
_PATIENCE_SECONDS = 900


def crds():
    return read_manifests(*sorted(tools.hand_built("FUNCTION_DATABASE_PEERS", f"{NAME}-crds").glob("*.yaml")))


class RealProviderSql:
    """The program with no flags and only its own rights. It can reach the API server, and the servers of `servers`."""

    def __init__(self, cluster, factory, folder):
        program = tools.hand_built("FUNCTION_DATABASE_PEERS", NAME)
        self._factory = factory
        self.servers = RealSqlServers(self)
        with contextlib.ExitStack() as stack:
            self._network = stack.enter_context(contextlib.closing(PrivateNetwork(folder)))
            self._network.admit(cluster.port)
            stack.callback(self.servers.close)
            environment = {"KUBECONFIG": cluster.kubeconfig(NAME, administrator=False), "HOME": folder}
            self.process = Process(self._network.command(program), folder / f"{NAME}.log", env=environment)
            stack.callback(self.process.stop)
            self.process.wait_until(lambda: self._network.listening(8080))
            self.close = stack.pop_all().close

    def start(self, engine):
        """Start an SQL server for `servers`."""
        server = self._factory.start(engine, MariaDbServer if engine == "mariadb" else None)
        self._network.admit(server.port)
        return server


class RealWorld(Team):
    """As `World`, but in real time."""

    def __init__(self, crossplane, servers, namespace, users=(), *, scope="namespaced", engine="postgres", spec=None):
        super().__init__(users, engine, spec)
        self.crossplane, self.kube, self.servers = crossplane, crossplane.kube, servers
        owner, composition = example(USUAL, namespace, claim=scope == "claim")
        self.database = Database(
            crossplane, merge_patch(owner, {"spec": self.first_spec}), composition, [Aws], servers
        ).create()
        self._edited_generation = 0

    def edit(self, patch):
        edited = self.kube.patch(self.database.ref, patch)["spec"]

        def xr_with_the_edit():
            xr = self.kube.get(self.database.xr_ref)
            return all(xr["spec"].get(field) == edited.get(field) for field in patch["spec"]) and xr

        self._edited_generation = eventually(xr_with_the_edit, "the XR to have the edit")["metadata"]["generation"]

    def secret(self, name):
        return self.database.secret(name)

    def published(self):
        return self.database.secret()

    def resources(self):
        return self.database.composed()

    def server_is_ready(self):
        """Whether the cloud says so. The function may hear of it later."""
        return condition(self.resources().get("server"), "Ready").get("status") == "True"

    def replace_server(self):
        self.database.cloud.trigger("server-recreated")
        self.database.step(poll=True)

    def orphan_and_apply_again(self):
        self.edit({"spec": {"deletionPolicy": "Orphan"}})
        self.settle().remove()
        self.database.create()
        self._edited_generation = 0
        self.users = {each["name"]: dict(each) for each in self.first_spec["users"]}

    def poll(self, *keys):
        """Stand in for the end of the provider's ten minutes between two looks at these resources."""
        for key, resource in self.resources().items():
            if key in keys:
                self.kube.patch(
                    Ref.to(resource), {"metadata": {"annotations": {"test.invalid/poll": str(time.time())}}}
                )

    def until(self, check):
        def stepped():
            self.database.step()
            return check()

        return eventually(stepped, self._report, timeout=_PATIENCE_SECONDS, interval=1)

    def troubles(self):
        xr = self.kube.get(self.database.xr_ref)
        conditions = {each["type"]: each for each in dig(xr, "status", "conditions") or ()}
        # Synced has the generation at which a pass ended, even if it began before the edit. Responsive has the other.
        began, ended = (dig(conditions, name, "observedGeneration") or 0 for name in ("Responsive", "Synced"))
        if began < self._edited_generation or ended != xr["metadata"]["generation"]:
            return {"Synced": "the last edit has not been seen"}
        shown = {name: conditions.get(name, {}) for name in CONDITIONS}
        return {
            name: f"{each.get('reason')}: {each.get('message')}"
            for name, each in shown.items()
            if each.get("status") != "True"
        }

    def settle(self):
        self.until(lambda: not self.troubles() and all(map(self.secret_of, self.users)))
        return self

    def remove(self):
        """Delete the XR or claim, which needs no SQL and so leaves nothing behind."""
        self.kube.delete(self.database.ref)
        eventually(lambda: self.database.step() or not self._leftovers(), self._leftovers, timeout=300, interval=3)

    def _leftovers(self):
        return [Ref.to(obj) for obj in self.database.objects()]

    def provider_failures(self):
        """Return what the provider has failed to do. MySQL logs no failed statement, so this is the only evidence."""
        names = {each["metadata"]["name"] for key, each in self.resources().items() if key.startswith("sql-")}
        return [
            event["message"]
            for event in self.kube.list("v1", "Event")
            if event["involvedObject"]["name"] in names and "External" in event["reason"] and event["type"] == "Warning"
        ]

    def _report(self):
        waiting = {
            key: [each.get("message") or each["reason"] for each in dig(resource, "status", "conditions") or ()]
            for key, resource in self.resources().items()
            if key.startswith("sql-")
        }
        return f"{self.troubles()}\n{waiting}"

"""A stand-in for a node: it runs Pods as plain processes, binds volumes, and routes Services.

Each Pod has a network of its own with only loopback. Operators and clients share `network`, where every Pod and
Service has a loopback address. A Pod reaches the admitted ports and no other Pod, so there are no replicas or poolers.
"""

import contextlib
import functools
import ipaddress
import itertools
import subprocess

from function.sandbox.kube import Ref
from function.sandbox.objects import dig
from tests.operators.containers import bubblewrap
from tests.operators.exec_server import ExecServer
from tests.operators.pods import Pod
from tests.support import tools
from tests.support.kube_client import ApiError
from tests.support.private_network import PrivateNetwork
from tests.support.processes import LOOPBACK, Process, clean_environment

_NAME = "node"
_POSTGRES_PORT = 5432


class Node:
    """It acts only in `step`, like the simulated providers. `images` maps a part of an image's name to an `Image`."""

    def __init__(self, cluster, folder):
        self.cluster, self.folder = cluster, folder
        self.kube = cluster.client("kubelet")
        self.images = {}
        self.admitted_ports = [cluster.port]
        self.pods = {}
        self.network = PrivateNetwork(folder)
        self.network.admit(cluster.port)
        self._addresses = (str(ipaddress.ip_address("127.1.0.1") + n) for n in itertools.count())
        self._selectors = {}
        self._hosts = folder / "hosts"
        self._hosts.write_text(f"{LOOPBACK} localhost\n")
        self._exec_server = ExecServer(cluster.authority.server().write(folder / "kubelet"), self._exec)
        node = self.kube.apply({"apiVersion": "v1", "kind": "Node", "metadata": {"name": _NAME}})
        status = {
            "addresses": [{"type": "InternalIP", "address": LOOPBACK}],
            "daemonEndpoints": {"kubeletEndpoint": {"Port": self._exec_server.server_port}},
        }
        self.kube.set_status(Ref.to(node), status)
        self._controllers = Process(
            [
                tools.binary("kube-controller-manager"),
                f"--kubeconfig={cluster.kubeconfig('workload-controllers')}",
                "--controllers=job-controller,statefulset-controller,persistentvolumeclaim-protection-controller",
                "--leader-elect=false",
                "--secure-port=0",
            ],
            folder / "controllers.log",
        )

    def close(self):
        for pod in self.pods.values():
            pod.close()
        self._controllers.stop()
        self._exec_server.close()
        self.network.close()

    def command(self, *words):
        """Return a command line that runs the words in the cluster's network, where Services have their names."""
        return self.network.command(*bubblewrap("--dev-bind", "/", "/", "--ro-bind", self._hosts, "/etc/hosts"), *words)

    def psql(self, statement, *arguments, **variables):
        """Run a statement as an application's pod would, knowing only the arguments and variables given."""
        words = tools.binary("psql"), "-X", "--no-password", "-At", "-c", statement, *arguments
        env = clean_environment(HOME=self.folder, **variables)
        return subprocess.run(self.command(*words), env=env, capture_output=True, text=True, timeout=60)

    def find_image(self, name):
        (image,) = (image for part, image in self.images.items() if part in name)
        return image

    def volume(self, claim, namespace):
        uid = self.kube.get(Ref("v1", "PersistentVolumeClaim", claim, namespace))["metadata"]["uid"]
        folder = self.folder / "volumes" / uid
        folder.mkdir(parents=True, exist_ok=True)
        return folder

    def step(self, *, poll=False):
        for claim in self.kube.list("v1", "PersistentVolumeClaim"):
            self._bind(claim)
        for service in self.kube.list("v1", "Service"):
            self._route(service)
        manifests = {each["metadata"]["uid"]: each for each in self.kube.list("v1", "Pod")}
        for uid in self.pods.keys() - manifests.keys():
            self.pods.pop(uid).close()
        for uid, manifest in manifests.items():
            with _unless_changed_meanwhile():
                self._run(uid, manifest)
        return []

    def logs(self):
        """Return all that every Pod has logged."""
        return "".join(path.read_text(errors="replace") for path in sorted(self.folder.glob("pods/*/log")))

    def _exec(self, namespace, name, command):
        (pod,) = (each for each in list(self.pods.values()) if each.ref == Ref("v1", "Pod", name, namespace))
        return pod.run(command)

    def _bind(self, claim):
        size = claim["spec"]["resources"]["requests"]
        if dig(claim, "status", "capacity") != size:
            self.kube.set_status(Ref.to(claim), {"phase": "Bound", "capacity": size})

    def _run(self, uid, manifest):
        ref = Ref.to(manifest)
        path = f"/api/v1/namespaces/{ref.namespace}/pods/{ref.name}"
        if uid in self.pods:
            self.pods[uid].manifest = manifest
        if manifest["metadata"].get("deletionTimestamp"):
            if uid not in self.pods or self.pods[uid].has_stopped():
                self.kube.request("DELETE", path, {"gracePeriodSeconds": 0, "preconditions": {"uid": uid}})
            return
        if uid not in self.pods:
            self.kube.request("POST", f"{path}/binding", {"metadata": {"name": ref.name}, "target": {"name": _NAME}})
            pod = self.pods[uid] = Pod(self, manifest, next(self._addresses))
            for port in pod.main.get("ports", ()):
                self.network.route(pod.address, port["containerPort"], pod.network.socket)
        self.pods[uid].step()

    def _route(self, service):
        ref = Ref.to(service)
        if ref not in self._selectors:
            address = next(self._addresses)
            self.network.route(address, _POSTGRES_PORT, functools.partial(self._socket_behind, ref))
            with self._hosts.open("a") as hosts:
                hosts.write(f"{address} {ref.name}.{ref.namespace}.svc {ref.name}.{ref.namespace}.svc.cluster.local\n")
        self._selectors[ref] = service["spec"].get("selector")

    def _socket_behind(self, service):
        selector = self._selectors.get(service)
        for pod in list(self.pods.values()):
            # Not the labels of the last step: an operator labels the primary just before it reports a healthy cluster.
            labels = dig(self.kube.get(pod.ref), "metadata", "labels") or {}
            if selector and pod.ready and pod.ref.namespace == service.namespace and selector.items() <= labels.items():
                return pod.network.socket()
        raise ConnectionRefusedError(f"{service} has no endpoints")


@contextlib.contextmanager
def _unless_changed_meanwhile():
    try:
        yield
    except ApiError as error:
        if error.status not in (404, 409):
            raise

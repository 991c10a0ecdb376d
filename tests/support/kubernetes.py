"""A real Kubernetes control plane on loopback: etcd, the API server and, if asked for, the garbage collector."""

import contextlib
import json

import urllib3

from function.sandbox.kube import Ref
from tests.support import audit, tools
from tests.support.kube_client import ApiError, KubeClient, read_manifests
from tests.support.processes import LOOPBACK, Process, eventually, free_port, listening

CRD = "apiextensions.k8s.io/v1", "CustomResourceDefinition"


def provider_crds(*providers, old=False):
    """Return the CRDs in these subfolders of the CRD folder, with `old` an earlier release's where there is one."""
    paths = []
    for provider in providers:
        folder = tools.crd_folder(provider)
        files = {path.name: path for path in folder.glob("*.yaml")}
        if old:
            files |= {path.name: path for path in folder.glob("old/*.yaml")}
        paths += sorted(files.values())
    return read_manifests(*paths)


def open_crd(api_version, kind, plural):
    """A CRD that says no more than that the kind is installed."""
    group, version = api_version.split("/")
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.{group}"},
        "spec": {
            "group": group,
            "names": {"kind": kind, "plural": plural},
            "scope": "Cluster" if kind.startswith("Cluster") else "Namespaced",
            "versions": [{"name": version, "served": True, "storage": True, "schema": schema}],
        },
    }


class Kubernetes:
    """A cluster without nodes. `kube` is an administrator's client, and `audit` tells who wrote what.

    The audit log is large and slows the API server, so a benchmark leaves it empty with `audited=False`.
    """

    def __init__(self, folder, authority, *, audited=True):
        self.folder = folder
        self.authority = authority
        self.port = free_port()
        self.url = f"https://{LOOPBACK}:{self.port}"
        self.kube = self.client("admin")
        self.audit = audit.AuditLog(folder / "audit.log")
        self.processes = {}
        self._installed = {}
        try:
            self._start_api_server(self._start_etcd(), audit.POLICY if audited else audit.NOTHING)
        except BaseException:
            self.close()
            raise

    def close(self):
        for process in reversed(self.processes.values()):
            process.stop()

    def client(self, user, *, administrator=True):
        """Return a client whose writes show under this name, in the audit log and as their field manager."""
        return KubeClient(self.url, self._credentials(user, administrator=administrator), user)

    def kubeconfig(self, user="admin", *, administrator=True):
        """Return the path of a kubeconfig for this user, who is an administrator or has only what RBAC gives it."""
        folder = self._credentials(user, administrator=administrator)
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "test",
            "contexts": [{"name": "test", "context": {"cluster": "test", "user": user}}],
            "clusters": [{"name": "test", "cluster": {"server": self.url, "certificate-authority": "ca.crt"}}],
            "users": [{"name": user, "user": {"client-certificate": "tls.crt", "client-key": "tls.key"}}],
        }
        (folder / "kubeconfig").write_text(json.dumps(config))
        return folder / "kubeconfig"

    def install_crds(self, crds):
        """Install or replace the CRDs and wait until they are served. One that is installed already costs nothing."""
        new = [crd for crd in crds if self._installed.get(crd["metadata"]["name"]) != crd]
        for crd in new:
            self.kube.apply({key: value for key, value in crd.items() if key != "status"})
        for crd in new:
            self.wait_for_crd(crd["metadata"]["name"])
            self._installed[crd["metadata"]["name"]] = crd
        if new:
            self.notice_new_kinds()

    def wait_for_crd(self, name):
        spec = self.kube.wait_for_condition(Ref(*CRD, name), "Established")["spec"]
        served = [f"{spec['group']}/{version['name']}" for version in spec["versions"] if version["served"]]
        eventually(lambda: all(self.kube.serves(version, spec["names"]["kind"]) for version in served), name)

    def start_garbage_collector(self):
        """From now on objects go with their owners and with their namespace, and ClusterRoles are aggregated."""
        command = [
            tools.binary("kube-controller-manager"),
            f"--kubeconfig={self.kubeconfig('garbage-collector')}",
            "--controllers=garbage-collector-controller,namespace-controller,clusterrole-aggregation-controller",
            "--leader-elect=false",
            f"--bind-address={LOOPBACK}",
            "--secure-port=0",
            "--kube-api-qps=200",
            "--kube-api-burst=200",
        ]
        if running := self.processes.get("garbage-collector"):
            running.stop()
        self._run("garbage-collector", command)

    def notice_new_kinds(self):
        """Restart the garbage collector if it runs: by itself it looks for new kinds only every 30 seconds."""
        if "garbage-collector" in self.processes:
            self.start_garbage_collector()

    def _run(self, name, command):
        self.processes[name] = Process(command, self.folder / f"{name}.log")
        return self.processes[name]

    def _credentials(self, user, *, administrator=True):
        folder = self.folder / ("administrators" if administrator else "users") / user
        group = "system:masters" if administrator else None
        return folder if folder.exists() else self.authority.client(user, group).write(folder)

    def _start_etcd(self):
        port = free_port()
        clients, peers = f"http://{LOOPBACK}:{port}", f"http://{LOOPBACK}:{free_port()}"
        command = [
            tools.binary("etcd"),
            f"--data-dir={self.folder / 'etcd'}",
            f"--listen-client-urls={clients}",
            f"--advertise-client-urls={clients}",
            f"--listen-peer-urls={peers}",
            f"--initial-advertise-peer-urls={peers}",
            f"--initial-cluster=default={peers}",
            "--unsafe-no-fsync",
        ]
        self._run("etcd", command).wait_until(lambda: listening(port))
        return clients

    def _start_api_server(self, etcd, audit_policy):
        tls = self.authority.server().write(self.folder / "tls")
        as_client = self.authority.client("kube-apiserver").write(self.folder / "kubelet-client")
        policy = self.folder / "audit-policy.json"
        policy.write_text(json.dumps(audit_policy))
        command = [
            tools.binary("kube-apiserver"),
            f"--etcd-servers={etcd}",
            f"--bind-address={LOOPBACK}",
            f"--advertise-address={LOOPBACK}",
            f"--secure-port={self.port}",
            f"--tls-cert-file={tls / 'tls.crt'}",
            f"--tls-private-key-file={tls / 'tls.key'}",
            f"--client-ca-file={tls / 'ca.crt'}",
            f"--kubelet-client-certificate={as_client / 'tls.crt'}",
            f"--kubelet-client-key={as_client / 'tls.key'}",
            f"--service-account-issuer={self.url}",
            f"--service-account-key-file={tls / 'tls.crt'}",
            f"--service-account-signing-key-file={tls / 'tls.key'}",
            f"--audit-policy-file={policy}",
            f"--audit-log-path={self.audit.path}",
            "--audit-log-maxsize=10000",  # Megabytes. A rotation would lose the reader's place.
            "--service-cluster-ip-range=10.0.0.0/24",
            "--endpoint-reconciler-type=none",
            "--authorization-mode=RBAC",
            "--disable-admission-plugins=ServiceAccount",
        ]
        self._run("kube-apiserver", command).wait_until(self._ready)

    def _ready(self):
        with contextlib.suppress(ApiError, urllib3.exceptions.HTTPError):
            ready = listening(self.port) and self.kube.request("GET", "/readyz") == "ok"
            return ready and self.kube.get(Ref("v1", "Namespace", "default"))
        return False

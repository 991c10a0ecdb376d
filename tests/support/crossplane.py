"""Real Crossplane, as a plain process beside a real API server.

FUNCTION_DATABASE_CROSSPLANE names a folder that holds the core program `crossplane`, and of the same release `crds/`,
`webhookconfigurations/` and `chart.yaml`, which is the output of `helm template` for its chart. Crossplane listens on
every interface, so it runs in a private network.
"""

import base64
import contextlib
import functools
import itertools
import json
import subprocess

import urllib3
from prometheus_client.parser import text_string_to_metric_families

from function.sandbox.kube import Ref
from tests.support import crossplane_rbac, tools
from tests.support.kube_client import read_manifests
from tests.support.kubernetes import Kubernetes
from tests.support.private_network import PrivateNetwork
from tests.support.processes import LOOPBACK, Process, clean_environment, eventually, free_port

NAMESPACE = "crossplane-system"
PAUSED = {"crossplane.io/paused": "true"}

release_file = functools.partial(tools.hand_built, "FUNCTION_DATABASE_CROSSPLANE")


def definition(group, version, kind, fields, **spec):
    """Return an XRD of this XRD API version, for a kind whose spec has these fields."""
    schema = {"type": "object", "properties": {"spec": {"type": "object", "properties": fields}}}
    return {
        "apiVersion": f"apiextensions.crossplane.io/{version}",
        "kind": "CompositeResourceDefinition",
        "metadata": {"name": f"{kind.lower()}s.{group}"},
        "spec": {
            "group": group,
            "names": {"kind": kind, "plural": f"{kind.lower()}s"},
            "versions": [{"name": "v1", "served": True, "referenceable": True, "schema": {"openAPIV3Schema": schema}}],
            **spec,
        },
    }


class Crossplane:
    """A cluster of its own (`cluster`, with the client `kube`) in which Crossplane acts as the user "crossplane".

    It has its default circuit breaker, and only the rights that its chart and its RBAC manager give it. Add kinds for
    it to compose with `install_provider` or `install_operator`.
    """

    def __init__(self, folder, authority, *, package_runtime="External", audited=True):
        self._program = release_file("crossplane")
        self.version = _version(self._program)
        self._folder = folder
        self._package_runtime = package_runtime
        self.package_cache = folder / "packages"
        self._webhook_port, self._health_port, self._metrics_port = free_port(), free_port(), free_port()
        self._nudges = itertools.count()
        self.function_certificates = authority.server().write(folder / "function")
        """The folder for a function's `--tls-certs-dir`."""

        with contextlib.ExitStack() as stack:
            self._network = stack.enter_context(contextlib.closing(PrivateNetwork(folder)))
            self.cluster = stack.enter_context(contextlib.closing(Kubernetes(folder, authority, audited=audited)))
            self.kube = self.cluster.kube
            self._network.admit(self.cluster.port)
            for port in (self._webhook_port, self._health_port, self._metrics_port):
                self._network.expose(port)
            self.kube.create_namespace(NAMESPACE)
            self.cluster.install_crds(read_manifests(*sorted(release_file("crds").glob("*.yaml"))))
            self._install_webhooks()
            self.cluster.start_garbage_collector()
            crossplane_rbac.install_chart_roles(self.kube, release_file("chart.yaml"))
            stack.enter_context(self._start_rbac_manager())
            self.start()
            stack.callback(self.stop)
            self.close = stack.pop_all().close

    def start(self, *flags):
        """Start the process, with any further flags of `crossplane core start`."""
        authority = self.cluster.authority
        command = self._network.command(
            self._program,
            "core",
            "start",
            "--debug",
            f"--namespace={NAMESPACE}",
            f"--package-runtime={self._package_runtime}",
            f"--xpkg-cache-dir={self.package_cache}",
            f"--webhook-port={self._webhook_port}",
            f"--health-probe-port={self._health_port}",
            f"--metrics-port={self._metrics_port}",
            f"--tls-server-certs-dir={authority.server().write(self._folder / 'webhook')}",
            f"--tls-client-certs-dir={authority.client('crossplane').write(self._folder / 'client')}",
            *flags,
        )
        self.process = self._run("crossplane", command)
        self.process.wait_until(self._ready)

    def stop(self):
        """End the process without warning, as a crash would."""
        self.process.stop()

    def restart(self, *flags):
        self.stop()
        self.start(*flags)

    def install_provider(self, name, crds):
        """Install a provider's CRDs, with the roles that the RBAC manager writes for them.

        The provider's own role goes to `cluster.kubeconfig(name, administrator=False)`.
        """
        self._install_kinds(crds)
        crossplane_rbac.register_provider(self.kube, name, crds)

    def install_operator(self, example, crds):
        """Install an operator's CRDs, and the `rbac.yaml` of this example."""
        self._install_kinds(crds)
        for role in read_manifests(tools.REPOSITORY / "example" / example / "rbac.yaml"):
            self.kube.apply(role)
            rule = role["rules"][0]
            crossplane_rbac.wait_for_access(self.kube, "crossplane", rule["apiGroups"][0], rule["resources"][0])

    def check_rights(self):
        """Assert that the API server has refused Crossplane nothing since the last check."""
        refused = self.cluster.audit.take_refusals(lambda refusal: refusal.user == "crossplane")
        assert not refused, f"Crossplane lacks rights: {sorted({f'{each.verb} {each.path}' for each in refused})}"

    def add_function(self, name, port):
        """Have Crossplane call a function that serves on loopback with `function_certificates`, or move it there.

        Its Function and FunctionRevision are paused, so that the package manager pulls nothing and leaves them be.
        """
        self._network.admit(port)
        api_version, package = "pkg.crossplane.io/v1", f"registry.invalid/{name}:v0.0.0"
        metadata = {"name": name, "annotations": PAUSED}
        self.kube.apply(
            {"apiVersion": api_version, "kind": "Function", "metadata": metadata, "spec": {"package": package}}
        )
        revision = {
            "apiVersion": api_version,
            "kind": "FunctionRevision",
            "metadata": {**metadata, "labels": {"pkg.crossplane.io/package": name}},
            "spec": {"image": package, "desiredState": "Active", "revision": 1},
        }
        self.kube.apply(revision)
        self.kube.set_status(Ref.to(revision), {"endpoint": f"{LOOPBACK}:{port}", "capabilities": ["composition"]})

    def install(self, *manifests):
        """Apply XRDs, Compositions and anything else, in order, and wait until each XRD's kinds are served."""
        for manifest in manifests:
            self.kube.apply(manifest)
            if manifest["kind"] == "CompositeResourceDefinition":
                self._wait_for_definition(manifest)
        if any(manifest["kind"] == "CompositeResourceDefinition" for manifest in manifests):
            self.cluster.notice_new_kinds()

    def composite_of(self, claim):
        """Return the `Ref` of a claim's XR, once it has one."""
        reference = self.kube.wait_for(claim, lambda obj: obj["spec"].get("resourceRef"))["spec"]["resourceRef"]
        return Ref(reference["apiVersion"], reference["kind"], reference["name"])

    def composed(self, xr):
        """Return the XR's composed resources that exist now, by their keys in the function's desired state."""
        spec = self.kube.get(xr)["spec"]
        references = spec.get("crossplane", spec).get("resourceRefs", [])
        refs = [Ref(r["apiVersion"], r["kind"], r["name"], r.get("namespace", xr.namespace)) for r in references]
        objects = filter(None, map(self.kube.get, refs))
        return {obj["metadata"]["annotations"]["crossplane.io/composition-resource-name"]: obj for obj in objects}

    def nudge(self, xr):
        """Bring the XR's next pass forward, as the end of the function's TTL would. It does not wait for it."""
        self.kube.patch(xr, {"metadata": {"annotations": {"test.invalid/nudge": str(next(self._nudges))}}})

    def metrics(self):
        """Return Crossplane's Prometheus metrics as text."""
        return urllib3.request("GET", f"http://{LOOPBACK}:{self._metrics_port}/metrics").data.decode()

    def total(self, metric, *, of=None, **labels):
        """Return the sum of a metric's samples that have these labels, now or in an earlier answer of `metrics`."""
        families = text_string_to_metric_families(of or self.metrics())
        samples = (sample for family in families for sample in family.samples)
        return sum(each.value for each in samples if each.name == metric and labels.items() <= each.labels.items())

    def breaker_openings(self):
        """Return how often an XR's circuit breaker has opened since Crossplane last started."""
        return self.total("circuit_breaker_opens_total")

    def _run(self, user, command):
        environment = {"KUBECONFIG": self.cluster.kubeconfig(user, administrator=False), "HOME": self._folder}
        return Process(command, self._folder / f"{user}.log", env=environment)

    def _start_rbac_manager(self):
        flag = "--provider-clusterrole=crossplane:allowed-provider-permissions"
        return self._run("rbac-manager", self._network.command(self._program, "rbac", "start", flag))

    def _install_kinds(self, crds):
        def described_groups():
            index = json.loads(self.kube.request("GET", "/openapi/v3"))  # It is served as plain text.
            return {path.split("/")[1] for path in index["paths"] if path.startswith("apis/")}

        self.cluster.install_crds(crds)
        # Crossplane keeps the first OpenAPI index that it reads after a CRD changes, and that index lags.
        eventually(lambda: {crd["spec"]["group"] for crd in crds} <= described_groups(), "the OpenAPI index")

    def _ready(self):
        url = f"http://{LOOPBACK}:{self._health_port}/readyz"
        return self._network.listening(self._health_port) and urllib3.request("GET", url).status == 200

    def _install_webhooks(self):
        for configuration in read_manifests(*release_file("webhookconfigurations").glob("*.yaml")):
            for webhook in configuration["webhooks"]:
                webhook["clientConfig"] = {
                    "url": f"https://{LOOPBACK}:{self._webhook_port}{webhook['clientConfig']['service']['path']}",
                    "caBundle": base64.b64encode(self.cluster.authority.pem).decode(),
                }
            self.kube.apply(configuration)

    def _wait_for_definition(self, xrd):
        spec = xrd["spec"]
        for names, condition_type in (("names", "Established"), ("claimNames", "Offered")):
            if names in spec:
                self.kube.wait_for_condition(Ref.to(xrd), condition_type)
                self.cluster.wait_for_crd(f"{spec[names]['plural']}.{spec['group']}")
                crossplane_rbac.wait_for_access(self.kube, "crossplane", spec["group"], spec[names]["plural"])
        # In any installation, a new kind's first watch races the role that the RBAC manager writes for it.
        self.cluster.audit.take_refusals(lambda refusal: refusal.path.startswith(f"/apis/{spec['group']}/"))


def _version(program):
    """Return the release as (major, minor)."""
    result = subprocess.run([program, "--version"], env=clean_environment(), capture_output=True, text=True, check=True)
    major, minor, *_ = result.stdout.strip().removeprefix("v").split(".")
    return int(major), int(minor)

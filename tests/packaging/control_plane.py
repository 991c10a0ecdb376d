"""Real Crossplane that pulls from a real registry, and a stand-in for the kubelet that runs the function's image."""

import contextlib
import json
import subprocess

from function.sandbox.kube import Ref
from function.sandbox.objects import dig
from tests.support import tools
from tests.support.crossplane import NAMESPACE, Crossplane, release_file
from tests.support.private_network import PrivateNetwork
from tests.support.processes import LOOPBACK, Process, clean_environment, free_port, listening

POD_ADDRESS = "127.0.0.2"


class Registry:
    def __init__(self, folder):
        self.port = free_port()
        self.address = f"{LOOPBACK}:{self.port}"
        self._folder = folder
        command = [tools.binary("crane"), "registry", "serve", f"--address={self.address}"]
        self.close = Process(command, folder / "registry.log").wait_until(lambda: listening(self.port)).stop

    def unpack(self, image, root):
        """Write an image's files to the folder `root`, and return the image's configuration."""
        archive = self._folder / "image.tar"
        self._crane("export", image, archive)
        root.mkdir()
        subprocess.run(["tar", "--extract", f"--file={archive}", f"--directory={root}"], check=True)
        archive.unlink()
        return json.loads(self._crane("config", image))["config"]

    def _crane(self, *arguments):
        return subprocess.check_output([tools.binary("crane"), *arguments], env=clean_environment(HOME=self._folder))


class ControlPlane(Crossplane):
    """It also runs the chart's init container, so the certificates between it and a function are Crossplane's own."""

    def __init__(self, folder, authority, registry):
        self._registry = registry
        self._hosts = folder / "hosts"
        self._hosts.write_text(f"{LOOPBACK} localhost\n")
        super().__init__(folder, authority, package_runtime="Deployment")
        self._network.admit(registry.port)
        self.package_cache.mkdir()

    def start(self, *flags):
        command = self._network.command(
            self._program,
            "core",
            "init",
            "--enable-webhooks=false",
            "--tlsca-secret-name=crossplane-root-ca",
            "--tls-client-secret-name=crossplane-tls-client",
        )
        environment = clean_environment(
            KUBECONFIG=self.cluster.kubeconfig(), HOME=self._folder, CRDS_PATH=release_file("crds")
        )
        subprocess.run(command, env=environment, check=True, timeout=300)
        client = self._mount("crossplane-tls-client", self._folder / "crossplane-tls-client")
        super().start(f"--tls-client-certs-dir={client}", *flags)

    def deployment(self, function):
        """Return the Deployment of a Function's revision, once the package manager has made it."""
        ref = Ref("pkg.crossplane.io/v1", "Function", function)
        installed = self.kube.wait_for(ref, lambda obj: dig(obj, "status", "currentRevision"), timeout=120)
        revision = installed["status"]["currentRevision"]
        return self.kube.wait_for(Ref("apps/v1", "Deployment", revision, NAMESPACE), timeout=120)

    @contextlib.contextmanager
    def pod(self, function):
        """Run the image's own files with the Deployment's user, arguments, environment and Secrets."""
        deployment = self.deployment(function)
        pod = deployment["spec"]["template"]["spec"]
        [container] = pod["containers"]
        root = self._folder / "root"
        image = self._registry.unpack(container["image"], root)
        secrets = {volume["name"]: volume["secret"]["secretName"] for volume in pod["volumes"]}
        for mount in container["volumeMounts"]:
            self._mount(secrets[mount["name"]], root / mount["mountPath"].lstrip("/"))
        environment = dict(variable.split("=", 1) for variable in image["Env"])
        environment |= {variable["name"]: variable["value"] for variable in container["env"] if "value" in variable}
        user = pod["securityContext"] | container["securityContext"]
        command = [
            tools.binary("unshare"),
            f"--root={root}",
            f"--setuid={user['runAsUser']}",
            f"--setgid={user['runAsGroup']}",
            *image["Entrypoint"],
            *container.get("args", ()),
        ]

        service = self.kube.get(Ref("v1", "Service", function, NAMESPACE))
        assert service["spec"]["selector"].items() <= deployment["spec"]["template"]["metadata"]["labels"].items()
        [port] = (each["port"] for each in service["spec"]["ports"])
        with (
            contextlib.closing(PrivateNetwork(root.parent)) as network,
            Process(network.command(*command), self._folder / "pod.log", env=environment) as process,
        ):
            process.wait_until(lambda: network.listening(port))
            self._network.route(POD_ADDRESS, port, network.socket)
            with self._hosts.open("a") as hosts:
                hosts.write(f"{POD_ADDRESS} {function}.{NAMESPACE}\n")
            self.kube.set_status(Ref.to(deployment), {"conditions": [{"type": "Available", "status": "True"}]})
            yield process

    def _mount(self, secret, folder):
        folder.mkdir(parents=True, exist_ok=True)
        for key, value in self.kube.secret(secret, NAMESPACE).items():
            (folder / key).write_text(value)
        return folder

    def _run(self, user, command):
        """Give the process a hosts file of its own, which stands in for the cluster's DNS."""
        script = 'mount --bind "$0" /etc/hosts && exec "$@"'
        return super()._run(user, [tools.binary("unshare"), "--mount", "sh", "-c", script, self._hosts, *command])

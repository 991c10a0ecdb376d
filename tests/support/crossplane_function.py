"""Our real server as Crossplane's function: a process that speaks mutual TLS, and can die and return on its port."""

import grpc

from tests.server.running import Server
from tests.support.processes import LOOPBACK, free_port

NAME = "function-database"


class FunctionProcess:
    def __init__(self, crossplane, folder):
        self._crossplane = crossplane
        self._folder = folder
        self._lives = 0
        self.port = free_port()
        self.server = None
        self.start()

    def start(self):
        """Start it unless it runs."""
        if self.server is None:
            self._lives += 1
            folder = self._folder / f"life-{self._lives}"
            folder.mkdir()
            flags = f"--address={LOOPBACK}:{self.port}", f"--tls-certs-dir={self._crossplane.function_certificates}"
            self.server = Server(folder, *flags, "--debug", module="function")

    def kill(self):
        if self.server:
            self.server.stop()
        self.server = None

    def register(self):
        self._crossplane.add_function(NAME, self.port)

    def call(self, req):
        """Call it with a certificate such as Crossplane has."""
        client = self._crossplane.cluster.authority.client("crossplane")
        return self.server.call(req, grpc.ssl_channel_credentials(client.ca, client.key, client.certificate))

    def logs(self):
        """Return all that it has logged, in all its lives."""
        return "".join(path.read_text() for path in sorted(self._folder.glob("life-*/server.log")))

"""Other projects' composition functions, from the folder that FUNCTION_DATABASE_PEERS names."""

import contextlib

from tests.support import tools
from tests.support.private_network import PrivateNetwork
from tests.support.processes import LOOPBACK, Process, free_port


@contextlib.contextmanager
def peer_function(name, folder, *, certificates=None):
    """Serve a Go function, over mutual TLS if given a certificates folder, and yield its loopback port and process.

    It runs in a private network, because no flag keeps its metrics off every interface.
    """
    program, port = tools.hand_built("FUNCTION_DATABASE_PEERS", name), free_port()
    security = f"--tls-certs-dir={certificates}" if certificates else "--insecure"
    with contextlib.closing(PrivateNetwork(folder)) as network:
        network.expose(port)
        command = network.command(program, f"--address={LOOPBACK}:{port}", security)
        with Process(command, folder / f"{name}.log") as process:
            yield port, process.wait_until(lambda: network.listening(port))

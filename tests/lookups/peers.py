"""Misbehaving peers on loopback."""

import contextlib
import socketserver
import threading

from tests.support.processes import LOOPBACK


@contextlib.contextmanager
def serving(server):
    """Run a `socketserver` server in the background, and yield its port."""
    server.daemon_threads = True
    with server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


def scripted(converse):
    """A server that calls `converse` with each connection."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with contextlib.suppress(OSError):
                converse(self.request)

    return serving(socketserver.ThreadingTCPServer((LOOPBACK, 0), Handler))


def read_to_end(connection):
    return b"".join(iter(lambda: connection.recv(4096), b""))

"""Runs servers as child processes on loopback, and waits for things to happen."""

import contextlib
import os
import secrets
import socket
import subprocess
import time
from pathlib import Path

LOOPBACK = "127.0.0.1"

# Below the ports that the kernel gives to outgoing connections, which could take one before its server starts.
_PORTS = range(12000, 30000)
_handed_out = set()


def free_port():
    """Return a loopback port that is free now and that no earlier call returned."""
    while True:
        port = secrets.choice(_PORTS)
        with socket.socket() as probe, contextlib.suppress(OSError):
            probe.bind((LOOPBACK, port))
            if port not in _handed_out:
                _handed_out.add(port)
                return port


def listening(port):
    """Whether a loopback port accepts connections."""
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def eventually(check, what, *, timeout=60, interval=0.05):
    """Call `check` until it returns something true, and return that. `what` may be a callable, asked on failure."""
    deadline = time.monotonic() + timeout
    while not (result := check()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {timeout} s for {what() if callable(what) else what}")
        time.sleep(interval)
    return result


def clean_environment(**variables):
    """Return an environment with none of the developer's credentials, proxies or client settings."""
    return {"PATH": os.environ.get("PATH", os.defpath), **{name: str(value) for name, value in variables.items()}}


class Process:
    """A child process whose output goes to a log file."""

    def __init__(self, command, log, *, env=None, **options):
        self.name = Path(command[0]).name
        self.log = log
        with log.open("ab") as output:
            self._child = subprocess.Popen(
                [str(word) for word in command],
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                env=clean_environment(**env or {}),
                **options,
            )
        self.pid = self._child.pid

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def wait_until(self, ready, *, timeout=120):
        """Wait until `ready` returns true. If the process ends or is late, stop it and raise with its log's end."""

        def check():
            if self._child.poll() is not None:
                raise RuntimeError(f"{self.name} ended with code {self._child.returncode}:\n{self.tail()}")
            return ready()

        try:
            eventually(check, lambda: f"{self.name} to start:\n{self.tail()}", timeout=timeout)
        except BaseException:
            self.stop()
            raise
        return self

    def tail(self, lines=30):
        return "\n".join(self.log.read_text(errors="replace").splitlines()[-lines:])

    def stop(self, signal=None):
        """End the process at once, or with the given signal where it has children of its own to end."""
        if signal is None:
            self._child.kill()
        else:
            self._child.send_signal(signal)
        try:
            self._child.wait(15)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()

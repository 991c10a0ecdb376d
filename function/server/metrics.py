"""Prometheus metrics. Every label has a small, fixed set of values: none names an XR."""

import prometheus_client as prometheus

from function.outcome import Outcome
from function.server.config import Address, StartError

_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.05, 0.25, 1, 5, 15)


class Metrics:
    def __init__(self) -> None:
        self._registry = prometheus.CollectorRegistry()
        prometheus.disable_created_metrics()  # type: ignore[no-untyped-call]
        prometheus.ProcessCollector(registry=self._registry)
        self._calls = self._counter("calls", "Calls answered.", "backend", "result")
        self._incomplete = self._counter("incomplete_secrets", "Calls that found a key missing.", "backend", "key")
        self._rotations = self._counter("rotations", "Calls that published a new password.", "backend")
        self._lookup_failures = self._counter("lookup_failures", "Calls with a failed look-up.", "backend", "lookup")
        self.duration = prometheus.Histogram(
            "function_database_call_duration_seconds",
            "Time to decode, run and encode a call, look-ups included.",
            buckets=_BUCKETS,
            registry=self._registry,
        )

    def _counter(self, name: str, description: str, *labels: str) -> prometheus.Counter:
        return prometheus.Counter(f"function_database_{name}_total", description, labels, registry=self._registry)

    def record(self, outcome: Outcome) -> None:
        backend = outcome.backend or "none"
        self._calls.labels(backend, "crash" if outcome.crash else "fatal" if outcome.fatal else "ok").inc()
        for key in outcome.missing:
            self._incomplete.labels(backend, key).inc()
        for lookup in outcome.lookup_failures:
            self._lookup_failures.labels(backend, lookup).inc()
        if outcome.rotated:
            self._rotations.labels(backend).inc()

    def listen(self, address: Address) -> Address:
        """Serve from a background thread until the process ends. Returns the address with its real port."""
        try:
            server, _ = prometheus.start_http_server(address.port, address.host, self._registry)
        except OSError as error:
            raise StartError(f"cannot serve metrics on {address}: {error.strerror}; change --metrics-address") from None
        return address._replace(port=server.server_port)

"""External Secrets' PushSecret, for entries that push a whole Secret. Every store exists, and is a dictionary.

Follows pkg/controllers/pushsecret/pushsecret_controller.go at cc5bfbc. It does not watch the Secret: it pushes when its
generation, labels or annotations have changed, and otherwise once an hour.
"""

import hashlib
import json
from datetime import datetime, timedelta
from typing import ClassVar

from function.sandbox.conditions import Condition, with_conditions
from function.sandbox.kube import Kube, Object, Ref
from function.sandbox.objects import SECRET, dig, secret_bytes, timestamp
from function.sandbox.providers.base import Provider
from function.sandbox.sql import SqlServers

_KIND = ("external-secrets.io/v1alpha1", "PushSecret")
_REFRESH_INTERVAL = timedelta(hours=1)


class ExternalSecrets(Provider):
    groups = ("external-secrets.io",)
    known_faults: ClassVar[dict[str, str]] = {"store-refuses": "The secret store refuses every push"}

    def __init__(self, kube: Kube, servers: SqlServers) -> None:
        super().__init__(kube, servers)
        self.pushes: list[tuple[str, str, dict[str, bytes]]] = []
        """Each push's store, remote key and data."""

    def plays(self, api_version: str, kind: str) -> bool:
        return (api_version, kind) == _KIND

    def step(self, *, poll: bool = False) -> list[str]:
        return [line for obj in self.kube.list(*_KIND) if self._is_due(obj) and (line := self._push(obj))]

    def busy(self) -> bool:
        return False

    def restart(self) -> None:
        """Its whole state is in the status, so a restart loses nothing."""

    def _is_due(self, obj: Object) -> bool:
        if dig(obj, "status", "syncedResourceVersion") != _version(obj):
            return True
        return datetime.fromisoformat(obj["status"]["refreshTime"]) + _REFRESH_INTERVAL < self.kube.now()

    def _push(self, obj: Object) -> str:
        ref, spec, now = Ref.to(obj), obj["spec"], timestamp(self.kube.now())
        before = obj.get("status") or {}
        secret = self.kube.get(Ref(*SECRET, dig(spec, "selector", "secret", "name") or "", ref.namespace))
        if secret is None or "store-refuses" in self.faults:
            why = "set secret failed: permission denied" if secret else "could not get source secret"
            status = with_conditions(before, [Condition("Ready", "False", "Errored", why)], now)
        else:
            for store in spec["secretStoreRefs"]:
                for entry in spec.get("data", ()):
                    key = entry["match"]["remoteRef"]["remoteKey"]
                    self.pushes.append((store.get("name", ""), key, dict(secret_bytes(secret))))
            why = "PushSecret synced successfully"
            synced = before | {"refreshTime": now, "syncedResourceVersion": _version(obj)}
            status = with_conditions(synced, [Condition("Ready", "True", "Synced", why)], now)
        if status == before:
            return ""
        self.kube.set_status(ref, status)
        return f"PushSecret/{ref.name}: {why}"


def _version(obj: Object) -> str:
    metadata = obj["metadata"]
    marks = json.dumps([metadata.get("annotations"), metadata.get("labels")], sort_keys=True)
    return f"{metadata['generation']}-{hashlib.sha3_224(marks.encode()).hexdigest()}"

"""Reads who wrote what, and who was refused what, from the API server's audit log."""

import json
from typing import NamedTuple

_WRITING = ["create", "update", "patch", "delete"]
_NO_WRITES_KEPT = [
    {"group": "apiextensions.k8s.io"},
    {"group": "authorization.k8s.io"},
    {"group": "", "resources": ["events"]},
]
POLICY = {
    "apiVersion": "audit.k8s.io/v1",
    "kind": "Policy",
    "omitStages": ["RequestReceived"],
    "omitManagedFields": True,
    "rules": [
        {"level": "None", "users": ["system:apiserver"]},
        {"level": "Metadata", "resources": _NO_WRITES_KEPT, "verbs": _WRITING},
        {"level": "RequestResponse", "verbs": _WRITING},
        # Nothing is refused to an administrator, whose reads are most of the traffic.
        {"level": "None", "userGroups": ["system:masters"]},
        {"level": "Metadata"},
    ],
}
NOTHING = POLICY | {"rules": [{"level": "None"}]}


class Write(NamedTuple):
    """A write that the API server accepted."""

    user: str
    verb: str
    resource: str
    """The plural in lower case, such as "secrets"."""
    namespace: str
    name: str
    changed: bool
    """False when it left the object as it was, as most of a controller's writes do."""
    result: dict
    """The object afterwards, or a Status where it was deleted."""
    subresource: str = ""


class Refusal(NamedTuple):
    """A request that the API server answered with 403."""

    user: str
    verb: str
    path: str


class AuditLog:
    def __init__(self, path):
        self.path = path
        self._offset = 0
        self._writes = []
        self._refusals = []
        self._versions = set()

    def writes(self, *, since=0, **fields):
        """Return the writes after a `mark` whose fields have the given values, oldest first."""
        self._read()
        return [write for write in self._writes[since:] if all(getattr(write, k) == v for k, v in fields.items())]

    def mark(self):
        """Return the log's present end, for `writes(since=...)`."""
        return len(self.writes())

    def take_refusals(self, matches=bool):
        """Return the refusals that match and that no earlier call has returned."""
        self._read()
        taken = list(filter(matches, self._refusals))
        self._refusals = [refusal for refusal in self._refusals if not matches(refusal)]
        return taken

    def _read(self):
        with self.path.open("rb") as log:
            log.seek(self._offset)
            # One read: line by line, the rest of a half-written line would pass for a whole one.
            whole_lines = [line for line in log.read().splitlines(keepends=True) if line.endswith(b"\n")]
        self._offset += sum(map(len, whole_lines))
        for entry in map(json.loads, whole_lines):
            code = entry["responseStatus"]["code"]
            if code == 403:
                path = entry["requestURI"].partition("?")[0]
                self._refusals.append(Refusal(entry["user"]["username"], entry["verb"], path))
            elif code < 300 and entry["level"] == "RequestResponse" and "dryRun=" not in entry["requestURI"]:
                self._writes.append(self._write(entry))

    def _write(self, entry):
        target, result = entry["objectRef"], entry.get("responseObject", {})
        metadata = result.get("metadata", {})
        version = metadata.get("uid"), metadata.get("resourceVersion")
        changed = entry["verb"] == "delete" or version not in self._versions
        self._versions.add(version)
        name = metadata.get("name") or target.get("name", "")
        user, namespace = entry["user"]["username"], target.get("namespace", "")
        subresource = target.get("subresource", "")
        return Write(user, entry["verb"], target["resource"], namespace, name, changed, result, subresource)

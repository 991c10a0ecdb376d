"""Finds the keys that pods read from Secrets, and reports those that will never be there."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from function.api.problems import Problem, suggestion
from function.api.suggestions import closest
from function.cli.validation.published import Published
from function.cli.validation.report import Place, Report, Steps, spelled
from function.core.formats import RESERVED_KEYS
from function.manifests import Document
from function.sandbox.objects import dig

_TEMPLATE = ("spec", "template", "spec")
_POD_SPECS = {
    "Pod": ("spec",),
    "CronJob": ("spec", "jobTemplate", *_TEMPLATE),
    **dict.fromkeys(("Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "Job"), _TEMPLATE),
}
_API_VERSIONS = ("v1", "apps/v1", "batch/v1")
_HOW_TO_GET = {
    "pooler-endpoint": "set spec.pooler on the database, or use endpoint",
    "pooler-port": "set spec.pooler on the database; a pooler inside the cluster listens on port",
    "reader-endpoint": "set spec.readReplicas on the database, or use endpoint",
}


class _Use(NamedTuple):
    steps: Steps
    secret: Any
    key: Any
    optional: Any


def check(document: Document, secrets: Sequence[Published], report: Report) -> None:
    kind = document.body["kind"]
    if (root := _POD_SPECS.get(kind)) is None:
        if document.body["apiVersion"] in _API_VERSIONS and (meant := closest(kind, _POD_SPECS)):
            report.skip(document, f"this object, because Kubernetes has no kind {kind!r}; did you mean {meant}?")
        return
    report.checked["workload"] += 1
    namespace = dig(document.body, "metadata", "namespace")
    for use in _uses(dig(document.body, *root), root):
        named = [each for each in secrets if each.name == use.secret]
        found = [each for each in named if not namespace or each.namespace in (None, namespace)]
        key = str(use.key)
        # One manifest may serve databases with and without a pooler, say.
        if not found or any(key in each.keys for each in found) or (use.optional is True and key in RESERVED_KEYS):
            continue
        message = f"the Secret {found[0].name} of {found[0].publisher} will never have the key {key!r}"
        fix = (found[0].is_of_settings and _HOW_TO_GET.get(key)) or suggestion(key, found[0].keys)
        report.add(Place(document), [Problem(spelled(use.steps), f"{message}; {fix}")])


def _uses(pod: Any, root: Steps) -> Iterator[_Use]:
    for group in ("initContainers", "containers", "ephemeralContainers"):
        for container_at, container in _entries(pod, group, root):
            for at, variable in _entries(container, "env", container_at):
                reference = dig(variable, "valueFrom", "secretKeyRef")
                if isinstance(reference, dict):
                    steps = (*at, "valueFrom", "secretKeyRef", "key")
                    yield _Use(steps, reference.get("name"), reference.get("key", ""), reference.get("optional"))
    for volume_at, volume in _entries(pod, "volumes", root):
        yield from _items(dig(volume, "secret"), "secretName", (*volume_at, "secret"))
        for at, source in _entries(dig(volume, "projected"), "sources", (*volume_at, "projected")):
            yield from _items(dig(source, "secret"), "name", (*at, "secret"))


def _items(source: Any, name_field: str, root: Steps) -> Iterator[_Use]:
    for at, item in _entries(source, "items", root):
        yield _Use((*at, "key"), source.get(name_field), dig(item, "key") or "", source.get("optional"))


def _entries(parent: Any, name: str, root: Steps) -> list[tuple[Steps, Any]]:
    entries = dig(parent, name)
    return [((*root, name, index), entry) for index, entry in enumerate(entries if isinstance(entries, list) else ())]

"""Reads what `--live` names. A fleet's export is far beyond the limits of the reader that keeps every field's line."""

import json
import sys
from pathlib import Path

import yaml

from function import manifests
from function.cli import inputs
from function.sandbox.kube import Object
from function.sandbox.objects import dig

_LARGE_BYTES = 2**20


class _Loader(yaml.CSafeLoader):
    """Kubernetes treats a timestamp as a string."""


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)


def read(path: Path) -> list[Object]:
    if path != Path("-") and path.is_dir():
        return [each for file in manifests.files_in(path) for each in read(file)]
    try:
        data = sys.stdin.buffer.read() if path == Path("-") else path.read_bytes()
    except OSError as error:
        raise manifests.ManifestError(path, None, f"cannot be read ({error.strerror}): check its permissions") from None
    if len(data) <= _LARGE_BYTES:
        return [each.body for each in inputs.checked(manifests.parse(data, path))]
    try:
        documents = [json.loads(data)] if data.startswith(b"{") else list(yaml.load_all(data, _Loader))
    except (ValueError, RecursionError, yaml.YAMLError):
        # A parser's error quotes the file, which may contain Secrets.
        raise manifests.ManifestError(path, None, "is not complete YAML or JSON: save kubectl's output again") from None
    objects = [each for document in documents if document for each in _items(document)]
    for each in objects:
        if not all(isinstance(dig(each, *field), str) for field in (["apiVersion"], ["kind"], ["metadata", "name"])):
            raise manifests.ManifestError(path, None, "has an object with no kind or name: give kubectl's own output")
    return objects


def _items(document: Object) -> list[Object]:
    items = dig(document, "items")
    return items if isinstance(items, list) else [document]

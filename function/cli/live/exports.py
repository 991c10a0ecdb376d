"""Reads what `--live` and `--crds` name. A cluster's export is too large for the reader that keeps every line."""

import json
import sys
from collections.abc import Callable
from pathlib import Path

import yaml

from function import manifests
from function.cli import inputs
from function.manifests.document import Lines
from function.sandbox.kube import Object
from function.sandbox.objects import dig

_LARGE_BYTES = 2**20
_NO_LINES = Lines(1, {})
_Documents = list[manifests.Document]


class _Loader(yaml.CSafeLoader):
    """Kubernetes treats a timestamp as a string, and also a lone `=`, which some CRDs allow as a value."""


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda _, node: node.value)
_Loader.add_constructor("tag:yaml.org,2002:value", lambda _, node: node.value)


def read(path: Path) -> list[Object]:
    return [each.body for each in load(path, inputs.checked)]


def crds(path: Path) -> list[Object]:
    given = [each.body for each in inputs.checked(load(path))]
    if not any(obj["kind"].endswith("ResourceDefinition") for obj in given):
        raise inputs.no_crd(path)
    return given


def load(path: Path, check: Callable[[_Documents], _Documents] = list) -> _Documents:
    """Read a file or folder. A large file's documents have no line numbers, and are too many to `check`."""
    if path != Path("-") and path.is_dir():
        return [each for file in manifests.files_in(path) for each in load(file, check)]
    try:
        data = sys.stdin.buffer.read() if path == Path("-") else path.read_bytes()
    except OSError as error:
        raise manifests.ManifestError(path, None, f"cannot be read ({error.strerror}): check its permissions") from None
    if len(data) <= _LARGE_BYTES:
        return check(manifests.parse(data, path))
    return [manifests.Document(each, path, _NO_LINES) for each in _parse_large(data, path)]


def _parse_large(data: bytes, path: Path) -> list[Object]:
    try:
        documents = [json.loads(data)] if data.startswith(b"{") else list(yaml.load_all(data, _Loader))
    except (ValueError, RecursionError, yaml.YAMLError):
        # A parser's error quotes the file, which may contain Secrets.
        raise manifests.ManifestError(
            path, None, "is not complete YAML or JSON in UTF-8: save kubectl's output again"
        ) from None
    objects = [each for document in documents if document for each in _items(document)]
    for each in objects:
        if not all(isinstance(dig(each, *field), str) for field in (["apiVersion"], ["kind"], ["metadata", "name"])):
            raise manifests.ManifestError(path, None, "has an object with no kind or name: give kubectl's own output")
    return objects


def _items(document: Object) -> list[Object]:
    items = dig(document, "items")
    return items if isinstance(items, list) else [document]

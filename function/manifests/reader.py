"""Reads files, folders and standard input into documents."""

import contextlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from function.manifests import json_nodes, limits, tree, yaml_nodes
from function.manifests.document import Document, Lines
from function.manifests.errors import STDIN, ContentError, ManifestError

_SUFFIXES = (".yaml", ".yml", ".json")
_JSON_OBJECT = re.compile(rb'\s*\{\s*"')


def load(path: Path) -> list[Document]:
    """Read a file, the YAML and JSON files directly in a folder (by name), or standard input for `-`."""
    with _naming(path):
        if path != STDIN and path.is_dir():
            return [document for file in files_in(path) for document in load(file)]
        return parse(_content(path), path)


def parse(data: bytes, path: Path) -> list[Document]:
    """Read a file's content. Empty documents are dropped, and a List gives its items."""
    with _naming(path):
        values = _values(data, path)
        return [found for value, lines in values if value is not None for found in _objects(value, lines, path)]


def load_value(path: Path) -> Any:
    """Read a file that holds one value, which need not be an object."""
    with _naming(path):
        return parse_value(_content(path), path)


def parse_value(data: bytes, path: Path) -> Any:
    with _naming(path):
        values = [found for found in _values(data, path) if found[0] is not None]
        if len(values) > 1:
            raise ContentError(values[1][1].line, "a second document where one value should be: remove it")
        return values[0][0] if values else None


@contextlib.contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except ContentError as error:
        raise ManifestError(path, error.line, error.message) from None
    except FileNotFoundError:
        raise ManifestError(path, None, "no such file or folder: check the path") from None
    except OSError as error:
        raise ManifestError(
            path, None, f"cannot be read ({error.strerror}): check the path and its permissions"
        ) from None


def _content(path: Path) -> bytes:
    if path == STDIN:
        return sys.stdin.buffer.read(limits.MAX_BYTES + 1)
    with path.open("rb") as stream:
        return stream.read(limits.MAX_BYTES + 1)


def _values(data: bytes, path: Path) -> list[tuple[Any, Lines]]:
    if len(data) > limits.MAX_BYTES:
        raise ContentError(None, limits.TOO_LARGE)
    # Standard input and a pipe have no suffix to go by.
    is_json = path.suffix.lower() == ".json" if path.suffix else _JSON_OBJECT.match(data)
    return list(map(tree.Builder().build, json_nodes.read(data) if is_json else yaml_nodes.read(data)))


def files_in(folder: Path) -> list[Path]:
    named = (file for file in folder.iterdir() if file.suffix.lower() in _SUFFIXES and not file.name.startswith("."))
    files = sorted(file for file in named if not file.is_dir())
    if not files:
        raise ManifestError(folder, None, "no .yaml, .yml or .json file directly in this folder: check the path")
    return files


def _objects(value: Any, lines: Lines, path: Path) -> Iterator[Document]:
    if isinstance(value, list):
        raise ContentError(lines.line, "a list where an object should be: put --- between objects, or use kind: List")
    if not isinstance(value, dict):
        raise ContentError(lines.line, "a single value where an object should be: write fields such as 'kind: Secret'")
    kind, items = value.get("kind"), value.get("items")
    # kubectl goes by the items, whatever the kind.
    if isinstance(items, list):
        for index, item in enumerate(items):
            yield from _objects(item, lines.below["items"].below[index], path)
    elif kind != "List":
        yield Document(value, path, lines)
    elif items is not None:
        raise ContentError(lines.below["items"].line, "a List's items are not a list: start each with '- '")

"""Reads and writes Kubernetes manifests as kubectl does, and remembers each field's line."""

from function.manifests.document import Document
from function.manifests.errors import ManifestError
from function.manifests.reader import files_in, load, load_value, parse, parse_value
from function.manifests.writer import dump

__all__ = ["Document", "ManifestError", "dump", "files_in", "load", "load_value", "parse", "parse_value"]

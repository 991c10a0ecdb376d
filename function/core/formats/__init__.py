"""Turns a connection into the keys of a Secret, in the formats that applications read."""

from function.core.formats.checks import check_shape, key_names
from function.core.formats.connection import CA_KEY, VERIFYING_MODES, Connection
from function.core.formats.data import omissions, remarks, secret_data
from function.core.formats.metadata import secret_annotations, secret_labels
from function.core.formats.overlay import overlaid
from function.core.formats.standard import CORE_KEYS, EXTRA_KEYS, RESERVED_KEYS, STANDARD_EXTRA_KEYS

__all__ = [
    "CA_KEY",
    "CORE_KEYS",
    "EXTRA_KEYS",
    "RESERVED_KEYS",
    "STANDARD_EXTRA_KEYS",
    "VERIFYING_MODES",
    "Connection",
    "check_shape",
    "key_names",
    "omissions",
    "overlaid",
    "remarks",
    "secret_annotations",
    "secret_data",
    "secret_labels",
]

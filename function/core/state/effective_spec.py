"""The spec in effect, stored only on the server resource, where app teams cannot edit it.

This is a stored format: add fields with defaults, and never change one.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal

from function.api.maintenance import MaintenanceWindow
from function.api.problems import InvalidError, Problem
from function.api.secret import Format
from function.api.settings import BackendName, Size
from function.api.spec import Backup, DatabaseSpec
from function.backend_api.names import Names, Origin
from function.core.state.codec import Codec, Stored
from function.core.state.keys import EFFECTIVE_SPEC


@dataclass(frozen=True, slots=True)
class FirstDefaults:
    """The defaults that applied at creation, for the fields that a user may set and later remove."""

    size: str | None = None
    high_availability: bool | None = None
    backup: Backup | None = None
    deletion_protection: bool = False
    deletion_policy: Literal["Delete", "Orphan"] = "Delete"
    rotate_every: str | None = None
    server_parameters: Mapping[str, str] = field(default_factory=dict)
    formats: tuple[Format, ...] = ()
    maintenance_window: MaintenanceWindow | None = None


@dataclass(frozen=True, slots=True)
class EffectiveSpec:
    format: Literal[1]
    """Increase only for a change that earlier releases must refuse to read."""
    backend: BackendName
    names: Names
    incarnation: str
    spec: DatabaseSpec
    defaults: FirstDefaults
    pinned: Mapping[str, Any]
    """The Settings fields that cannot change on an existing database, as JSON by path."""
    size: Size | None = None
    origin: Origin | None = None
    ended_logins: tuple[str, ...] = ()
    overridden: tuple[str, ...] = ()
    """The guarded fields, as key:path, that an override has ever set."""
    clean_input: str = ""
    """Release 0.1.0 skips validation while this digest matches, so the first change clears it."""
    extensions_ever_listed: tuple[str, ...] = ()
    """Extensions are never dropped, so the server must keep allowing and preloading all of these."""
    storage_before: int = 0
    """While a disk resize is pending: the last observed storageGB."""
    applied_now: str = ""
    """The last value of the XR's apply-now annotation that was acted on."""
    settings_sent: str = ""
    """With a maintenance window: the digest of the last Settings that were sent in full."""

    @property
    def server_name(self) -> str:
        """The server's name in the cloud. An adopted server keeps its original name."""
        return self.origin.cloud if self.origin and self.spec.adopt else self.names.cloud


CODEC = Codec(EffectiveSpec)
_CACHED_DATABASES = 512


@lru_cache(maxsize=_CACHED_DATABASES)
def read(text: str) -> Stored[EffectiveSpec] | None:
    stored = CODEC.read(text)
    if text and stored is None:
        fix = "cannot be read; if a newer release of this function wrote it, return to that release"
        raise InvalidError(Problem(f"the server's annotation {EFFECTIVE_SPEC}", fix))
    return stored

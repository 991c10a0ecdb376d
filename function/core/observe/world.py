"""Everything that this request shows of one database."""

import re
from dataclasses import replace
from typing import Any, get_args

from function.api.problems import InvalidError, Problem
from function.api.scalars import ENGINE_SPELLINGS
from function.api.settings import BackendName
from function.api.spec import CROSSPLANE_FIELDS
from function.backend_api.backend import Backend
from function.backend_api.names import OWNER, SERVER, Names, digest
from function.backend_api.objects import SECRET, Found, Observed
from function.backend_api.observation import ServerObservation
from function.core.observe import managed, other_input
from function.core.observe.owner import Owner, names_of
from function.core.observe.resources import Resources
from function.core.platform import Backends, Platform
from function.core.request import Request
from function.core.state import effective_spec, keys
from function.core.state.codec import Stored
from function.core.state.effective_spec import EffectiveSpec
from function.core.state.record import Record, State
from function.frozen import Struct

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
_TIME_DIGITS = 14
_NOT_DIGIT = re.compile(r"[^0-9]")


class World(Struct, frozen=True):
    request: Request
    owner: Owner
    names: Names
    resources: Resources
    platform: Platform
    backend: Backend[Any]
    """The back end that created the server, even if Settings now name another."""
    server: Observed | None
    observation: ServerObservation | None
    effective: Stored[EffectiveSpec] | None
    record: Record
    input_digest: str
    """Changes with the XR's spec or Settings."""
    obstacle: Found | None
    """Someone else's object that has the name of the record or the server."""

    @property
    def xr_created(self) -> str:
        """The digits of the XR's creation time. Restoring a control plane from a backup gives it a new one."""
        return _NOT_DIGIT.sub("", self.request.xr.text("metadata", "creationTimestamp"))[:_TIME_DIGITS]

    @property
    def trusted_state(self) -> State:
        """App teams can edit the record, and marking a CRD field as missing would remove it from the overrides."""
        state, stored = self.record.state, self.record.stored_state
        if all(state.installed_fields.values()) or (
            stored and self.server and stored.text == self.server.annotation(keys.STATE)
        ):
            return state
        return replace(state, installed_fields={})

    @property
    def server_is_with_provider(self) -> bool:
        """The server's resource exists and is not paused, so the provider may act on it."""
        return self.server is not None and not managed.is_paused(self.server)

    @property
    def never_made(self) -> bool:
        """There is evidence that no server exists, and none was ever available."""
        absent = self.observation is not None and self.observation.absent
        return absent and self.record.stored_state is not None and not self.record.state.was_available


def observe(request: Request, platform: Platform, backends: Backends, readers: other_input.Readers) -> World:
    owner, resources = Owner.of(request.xr), Resources(request)
    server = resources.any(SERVER)
    effective, backend = _built_by(server, platform, backends)
    names = effective.value.names if effective else names_of(owner, platform.settings.installation)
    record = resources.find(keys.RECORD, SECRET, keys.record_name(names), names.namespace, names.owner)
    hidden = Found()
    if effective is None and not (server and server.annotation(OWNER)):
        other_input.refuse_database_of_other_steps(request, resources, names, readers)
    if server is None:
        hidden = _find_server(request, resources, owner, names, Record.read(record.resource), platform, backends)
    if hidden.resource:
        server = resources.with_details(hidden.resource)
        resources = Resources(request, server)
        effective, backend = _built_by(server, platform, backends)
        names = effective.value.names if effective else names

    xr = request.xr
    spec_digest = xr.digest("spec", leaving_out=CROSSPLANE_FIELDS)
    return World(
        request=request,
        owner=owner,
        names=names,
        resources=resources,
        platform=platform,
        backend=backend,
        server=server,
        observation=backend.reader.read(server, resources) if server else None,
        effective=effective,
        record=Record.read(record.resource, server.annotation(keys.STATE) if server else ""),
        input_digest=digest(f"{platform.digest}{spec_digest}{xr.annotation(LAST_APPLIED)}"),
        obstacle=record if record.obstacle else hidden if hidden.obstacle else None,
    )


def _built_by(
    server: Observed | None, platform: Platform, backends: Backends
) -> tuple[Stored[EffectiveSpec] | None, Backend[Any]]:
    if server is None:
        return None, platform.backend
    effective = effective_spec.read(server.annotation(keys.EFFECTIVE_SPEC))
    backend = backends(effective.value.backend) if effective else platform.backend
    # An app team can list any of its objects as the server, so check the kind before trusting the annotation.
    if not backend.reader.owns(server):
        fix = "switch back to the Composition that created it"
        message = f"{backend.name} cannot take over the {server.text('kind')} that is composed as {SERVER!r}; {fix}"
        raise InvalidError(Problem("Settings.backend", message))
    return effective, backend


def _find_server(
    request: Request,
    resources: Resources,
    owner: Owner,
    names: Names,
    record: Record,
    platform: Platform,
    backends: Backends,
) -> Found:
    """Request the server by name, as the kind in the record or, with no record, the kind that is wanted now."""
    recorded = record.secrets.backend in get_args(BackendName)
    backend = backends(record.secrets.backend) if recorded else platform.backend
    engine = ENGINE_SPELLINGS.get(record.secrets.engine if recorded else request.xr.text("spec", "engine"))
    kind = backend.server_kind(engine, owner.legacy) if engine and engine in backend.spec.engines else None
    if kind is None:
        return Found()
    namespace = names.namespace if backend.in_cluster or not owner.legacy else ""
    return resources.find(SERVER, kind, names.object, namespace, names.owner)

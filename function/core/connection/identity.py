"""Detects that the server was replaced, so that the values of two servers are never mixed."""

from dataclasses import replace

from function.backend_api.observation import ServerObservation
from function.core.connection import addresses
from function.core.connection.remembered import Remembered
from function.core.response import CONVERGED_SECONDS
from function.core.state.codec import changed
from function.core.state.record import State
from function.core.state.waiting import SECONDS_BETWEEN_COUNTS, count_reconcile
from function.frozen import Struct, copy_with

# A provider writes its Secret before its status, so a new address may be the first sign of a new server.
_PASSES_OF_DOUBT = 6
# No cache is stale for longer. If the previous server is still observed after this, it was renamed back.
_MOST_OUTDATED_READS = 10


class Server(Struct, frozen=True):
    seen: ServerObservation
    """The observation, without any values that belong to a previous server."""
    remembered: Remembered
    just_replaced: bool
    doubted: bool
    """The provider's connection details may be another server's, so no new value is taken from them yet."""

    @property
    def replaced(self) -> bool:
        """The published Secret still has the previous server's values."""
        return self.remembered.state.replaced

    @property
    def was_available(self) -> bool:
        return self.remembered.state.was_available

    @property
    def due_in(self) -> int:
        return SECONDS_BETWEEN_COUNTS if self.doubted else CONVERGED_SECONDS


def identify(seen: ServerObservation, remembered: Remembered, now: int) -> Server:
    state = remembered.state
    seen = copy_with(seen, observed=addresses.clean(seen.observed), provider=addresses.clean(seen.provider))
    is_earlier = seen.identity == state.former_identity != "" or "" < seen.created_at < state.created_at
    is_outdated = is_earlier and state.outdated_reads < _MOST_OUTDATED_READS
    just_replaced = not is_outdated and _is_another(seen, state)
    if is_outdated:
        seen = copy_with(seen, observed={}, available=False, state="")
    elif just_replaced:
        remembered = copy_with(remembered, known={})
        state = _after_replacement(state, seen)
    state = changed(
        state,
        identity=state.identity if is_outdated else seen.identity or state.identity,
        created_at=state.created_at if is_outdated else seen.created_at or state.created_at,
        outdated_reads=state.outdated_reads + 1 if is_outdated else 0,
        was_available=state.was_available or seen.available,
    )
    server = Server(seen, copy_with(remembered, state=state), just_replaced, doubted=False)
    return _doubt_provider_address(server, now)


def _is_another(seen: ServerObservation, state: State) -> bool:
    made_again = state.was_available and "" < state.created_at < seen.created_at
    return made_again or ("" not in (seen.identity, state.identity) and seen.identity != state.identity)


def _after_replacement(state: State, seen: ServerObservation) -> State:
    keeps_identity = seen.identity in ("", state.identity)
    return replace(
        state,
        replaced=True,
        replacements=state.replacements + 1,
        former_identity=state.former_identity if keeps_identity else state.identity,
        former_address=state.provider_address,
        provider_address="",
        doubts=0,
        doubted_at=0,
        assumed=(),
        extra_versions={},
        verified_database="",
    )


def _doubt_provider_address(server: Server, now: int) -> Server:
    seen, known, state = server.seen, server.remembered.known, server.remembered.state
    host = seen.provider.get("endpoint")
    if not host:
        return server
    address = f"{host}:{seen.provider.get('port', '')}"
    unconfirmed = host != seen.observed.get("endpoint")
    if unconfirmed and state.replaced and address == state.former_address:
        return _without_provider_address(server)
    last_host = state.provider_address.rpartition(":")[0] or known.get("endpoint", "")
    moved = unconfirmed and last_host not in ("", host) and state.identity
    if not moved or host == known.get("endpoint"):
        # A move that outlasted the doubt may still prove to be a new server's, and must not count as left over then.
        provider_address = state.provider_address if moved else address
        return _with_state(server, changed(state, provider_address=provider_address, doubts=0, doubted_at=0))
    if state.doubts >= _PASSES_OF_DOUBT:
        return server
    # Count a reconcile in favour of the new address only if the status still has the same instance ID.
    if seen.identity == state.identity:
        doubts, doubted_at = count_reconcile(state.doubts, state.doubted_at, now)
        server = _with_state(server, replace(state, doubts=doubts, doubted_at=doubted_at))
    return copy_with(_without_provider_address(server), doubted=True)


def _with_state(server: Server, state: State) -> Server:
    remembered = server.remembered
    return server if state is remembered.state else copy_with(server, remembered=copy_with(remembered, state=state))


def _without_provider_address(server: Server) -> Server:
    rest = {key: text for key, text in server.seen.provider.items() if key not in ("endpoint", "port")}
    return copy_with(server, seen=copy_with(server.seen, provider=rest))

"""Prepares the merge. Publish generates no password, so it is merged like any value and checked afterwards."""

from collections.abc import Mapping
from typing import NamedTuple

from function.api.publish import Publish
from function.api.status import Evidence, Source
from function.backend_api.observation import ServerObservation
from function.core import formats
from function.core.connection import merge
from function.core.connection.identity import Server
from function.core.connection.remembered import Remembered, recall
from function.core.connection.secret_target import SecretTarget
from function.core.publish.checks import ROOT
from function.core.state.record import Record
from function.frozen import copy_with

# No Secret key has a space, so this cannot collide with a mapped key.
_WHOSE_PASSWORD = "password of"
_LEFT_OVER = (
    "the server was replaced, but its connection details still have the previous server's password; if the new "
    f"server has the same password, name the Secret that sets it under {ROOT}.mapping.password"
)


class Gathered(NamedTuple):
    values: dict[str, merge.Value]
    """Those that may be published together."""
    seen: ServerObservation
    remembered: Remembered


def recall_with_mapping(
    step: Publish, record: Record, target: SecretTarget, requested: Mapping[str, str]
) -> Remembered:
    """If the record is lost, also recover the password and the mapped keys from the published Secret."""
    remembered = recall(record, target, requested, trust_copy=True)
    last = remembered.last_published
    if record.secrets.last_published or not last:
        return remembered
    further = {key: text for key in ("password", *step.mapping) if (text := last.get(key) or target.previous(key))}
    known = (
        {} if remembered.state.replaced else {key: text for key, text in further.items() if text != requested.get(key)}
    )
    return Remembered(
        remembered.state, {_WHOSE_PASSWORD: last["username"], **known, **remembered.known}, {**last, **further}
    )


def gather(step: Publish, server: Server, details_first: frozenset[str], evidence: Evidence) -> Gathered:
    seen, remembered = _without_old_password(step, server, evidence), server.remembered
    outranked = details_first & seen.provider.keys()
    seen = copy_with(seen, observed={key: text for key, text in seen.observed.items() if key not in outranked})
    candidates = merge.Candidates({}, remembered.known, merge.assumptions(step.fallback, step.engine or seen.engine))
    keys = tuple(dict.fromkeys((*formats.CORE_KEYS, *step.mapping)))
    values, remembered = _remember_as_pair(merge.merge(seen, candidates, remembered.state.assumed, keys), remembered)

    # A provider publishes a password as soon as it requests it, possibly for a new server that is not up yet.
    if seen.login.to_be_made or not seen.available:
        shown = (key for key in ("endpoint", "password") if key in values)
        if server.replaced or any(values[key].text != remembered.last_published.get(key) for key in shown):
            values.pop("password", None)
    return Gathered(values, seen, remembered)


def last_published(remembered: Remembered) -> dict[str, merge.Value]:
    """The last complete set of values, for a reconcile that cannot observe the server."""
    state = remembered.state
    last = {} if state.replaced else remembered.last_published
    return {
        key: merge.Value(text, Source.ASSUMED if key in state.assumed else Source.REMEMBERED)
        for key, text in last.items()
    }


def _without_old_password(step: Publish, server: Server, evidence: Evidence) -> ServerObservation:
    """Drop a password that is left over from the previous server: a provider never clears its Secret.

    Two servers really share a password only if the provider was given it and reports it back.
    """
    seen, last = server.seen, server.remembered.last_published
    if server.doubted:
        return copy_with(seen, provider={key: text for key, text in seen.provider.items() if key != "password"})
    shown, echoed = seen.provider.get("password"), evidence is Evidence.ECHOED and "password" not in step.mapping
    if not shown or not server.replaced or shown != last.get("password") or echoed:
        return seen
    fresh = {key for key, text in seen.provider.items() if text != last.get(key)}
    if "endpoint" in fresh:
        fresh.add("port")  # The two are published together, and perhaps only once.
    provider = {key: text for key, text in seen.provider.items() if key in fresh}
    return copy_with(seen, provider=provider, never={**seen.never, "password": _LEFT_OVER})


def _remember_as_pair(values: dict[str, merge.Value], before: Remembered) -> tuple[dict[str, merge.Value], Remembered]:
    """Use a remembered password only with the username that it was seen with."""
    username, password, whose = values.get("username"), values.get("password"), before.known.get(_WHOSE_PASSWORD, "")
    if password and password.source is Source.REMEMBERED and username and whose not in ("", username.text):
        values = {key: value for key, value in values.items() if key != "password"}
    remembered = merge.remember(values, before)
    if "password" in values and (whose := username.text if username else whose):
        remembered = copy_with(remembered, known={**remembered.known, _WHOSE_PASSWORD: whose})
    return values, remembered

"""Gathers every Secret value except the password, and decides whether the address is safe to connect to."""

from collections.abc import Mapping

from function.api.status import Source
from function.core import formats
from function.core.connection import addresses, extras, merge, tls
from function.core.connection.identity import Server
from function.core.connection.remembered import Remembered
from function.core.observe.world import World
from function.core.questions import CloudAnswer, CloudQuestion
from function.core.response import NO_EFFECTS, WAITING_SECONDS, Effects, total
from function.core.spec import features
from function.core.spec.resolve import ResolvedSpec
from function.core.state.keys import TRUSTED_ADDRESS
from function.frozen import Struct

_NOTHING = CloudAnswer()


class Address(Struct, frozen=True):
    values: Mapping[str, merge.Value]
    """Those of endpoint, port and username that are known."""
    engine: str
    database: str | None
    sslmode: str
    extras: Mapping[str, str]
    cloud: CloudAnswer
    trusted: tuple[str, str] | None
    """The host and port, if an app team cannot have chosen them."""
    last_trusted: str
    """As host:port, for the server's annotation."""
    remembered: Remembered
    effects: Effects


def merge_address(world: World, spec: ResolvedSpec, server: Server) -> Address:
    seen, asked, remembered = server.seen, spec.effective.spec, server.remembered
    last_trusted = world.server.annotation(TRUSTED_ADDRESS) if world.server and not server.replaced else ""
    host, _, port = last_trusted.rpartition(":")
    vouched = {"endpoint": host, "port": port} if host else {}
    known = remembered.known or {key: text for key, text in vouched.items() if text != seen.requested.get(key)}
    # The record has no requested values, and a back end may need the server's status to tell one.
    known = {**{key: text for key, text in vouched.items() if not seen.requested.get(key)}, **known}
    if any(key not in seen.observed and key not in seen.provider for key in known):
        known = addresses.clean(known)  # The record can be edited.
    cloud, effects = _look_up(world, spec, server)
    looked_up = {"endpoint": cloud.endpoint or "", "port": str(cloud.port or ""), "username": cloud.username or ""}
    assumed = merge.assumptions(spec.settings.fallback, asked.engine)
    candidates = merge.Candidates({} if cloud is _NOTHING else addresses.clean(looked_up), known, assumed)
    values = merge.merge(seen, candidates, remembered.state.assumed)

    def is_trusted(key: str) -> bool:
        text, source = values.get(key) or ("", None)
        if source in (Source.OBSERVED, Source.LOOKUP, Source.REQUESTED):
            return True
        is_vouched = text in (vouched.get(key), seen.requested.get(key), assumed.get(key))
        return bool(text) and (is_vouched or world.owner.guards_private_secrets)

    trusted = (values["endpoint"].text, values["port"].text) if is_trusted("endpoint") and is_trusted("port") else None
    wanted = sorted(features.extra_keys(asked, world.backend)) if world.server else ()
    offered = {key: seen.extras.get(key, "") for key in wanted}
    if offered.get("reader-endpoint") == "":
        offered["reader-endpoint"] = cloud.reader_endpoint or ""
    further, remembered = extras.read(offered, world.resources, world.names.namespace, remembered)
    sslmode, bundle = spec.settings.sslmode or seen.sslmode, spec.settings.ca_bundle
    if bundle or sslmode in formats.VERIFYING_MODES:
        authority, issues = tls.read_bundle(bundle, world.request, remembered, "Settings")
        further = authority | further
        has_ca = bundle is not None or formats.CA_KEY in world.backend.extra_keys
        endpoint = values["endpoint"].text if "endpoint" in values else ""
        issues += tls.mode_issues(sslmode, endpoint, "Settings", has_ca=has_ca)
        effects = total(effects, Effects(issues=issues))
    last = remembered.last_published
    # An adopted or restored server runs its own engine, whatever the spec says.
    own_engine = (world.server and seen.engine) or last.get("engine") if spec.effective.origin else None
    return Address(
        values=values,
        engine=own_engine or asked.engine,
        database=asked.database or seen.database or last.get("database"),
        sslmode=sslmode,
        extras=further,
        cloud=cloud,
        trusted=trusted,
        last_trusted=":".join(trusted) if trusted else last_trusted,
        remembered=remembered,
        effects=effects,
    )


def _look_up(world: World, spec: ResolvedSpec, server: Server) -> tuple[CloudAnswer, Effects]:
    lookup, seen = spec.settings.lookup, server.seen
    if not lookup.enabled or (target := seen.cloud) is None:
        return _NOTHING, NO_EFFECTS
    reported = all(key in seen.observed or key in seen.provider for key in ("endpoint", "port"))
    if reported and not target.manages_password:
        return _NOTHING, NO_EFFECTS
    question = CloudQuestion(
        target.service,
        target.region,
        target.identifier,
        target.manages_password,
        lookup.credentials,
        lookup.timeout_seconds,
        lookup.cache_seconds,
    )
    answer = world.request.look_up(question, CloudAnswer) or _NOTHING
    return answer, Effects(due_in=max(int(lookup.cache_seconds), WAITING_SECONDS))

"""Turns each live database into a SQLDatabase, with one Composition for all those that need the same Settings."""

import json
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from function import backends
from function.api import GROUP
from function.api.problems import InvalidError, parse
from function.api.spec import CROSSPLANE_FIELDS, DatabaseSpec, Existing
from function.backend_api.manifests import as_dict, as_list
from function.backend_api.names import digest
from function.cli.live import Live, group_of, machinery
from function.cli.migrate import networks, secret_keys, servers, source
from function.cli.migrate.errors import CannotMoveError
from function.cli.migrate.secret_keys import KeyOptions, Keys
from function.cli.migrate.servers import Server, Surroundings
from function.cli.migrate.source import Source
from function.core import platform
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import describe, dig, merge_patch, secret_bytes, secret_ref

MOVED_FROM = f"{GROUP}/moved-from"
"""Holds the old XR's UID. The scripts put it on each object that they create or hand over, to recognise it later."""

_INPUT = {"apiVersion": f"{GROUP}/v1alpha1", "kind": "Settings"}
_COMPOSITION = ("apiextensions.crossplane.io/v1", "Composition")
_KEPT_SETTINGS = (
    "installation",
    "sizes",
    "defaults",
    "limits",
    "fallback",
    "sslmode",
    "caBundle",
    "verifyLogin",
    "lookup",
)
# The fields of a SQLDatabaseClaim that the new spec sets, or that the adopted server keeps without being asked.
_COVERED_BY_THE_MOVE = CROSSPLANE_FIELDS | {
    *("engine", "version", "size", "storageGB", "highAvailability", "database", "credentials", "secret"),
    *("restoreFrom", "adopt", "deletionPolicy", "deletionProtection", "writeConnectionSecretToRef"),
}
_GITOPS = ("argocd.argoproj.io/", "kustomize.toolkit.fluxcd.io/", "helm.toolkit.fluxcd.io/", "meta.helm.sh/")


class Options(NamedTuple):
    namespaces: Collection[str]
    kinds: Collection[str]
    settings: Object
    keys: KeyOptions
    group: str
    function_name: str


class Move(NamedTuple):
    source: Source
    server: Server
    target: Ref
    """The SQLDatabase."""
    spec: Object
    settings: Object
    """Without access rules."""
    login: Ref | None
    """The Secret that the login is copied to, or None if the claim already has a secretRef."""
    username: str
    notes: Sequence[str]

    @property
    def trial_secret(self) -> Ref:
        return secret_ref(f"{self.target.name}-trial", self.target.namespace)


class Plan(NamedTuple):
    compositions: Sequence[tuple[Object, Sequence[Move]]]
    refusals: Sequence[str]

    @property
    def moves(self) -> list[Move]:
        return sorted((move for _, moves in self.compositions for move in moves), key=lambda move: move.target[::-1])


def make(live: Live, options: Options) -> Plan:
    moves, refusals = [], []
    for xr in sorted(live.composites(), key=lambda each: source.owner_ref(each)[::-1]):
        try:
            if _is_wanted(xr, live, options):
                moves.append(_move(source.read(xr, live), live, options))
        except CannotMoveError as error:
            refusals.append(f"{describe(source.owner_ref(xr))}: {error}")
    by_settings: dict[str, list[Move]] = {}
    for move in moves:
        if rival := next((other for other in moves if other is not move and _clash(move, other)), None):
            why = f"it has the same name or the same server as {describe(Ref.to(rival.source.owner))}"
            refusals.append(f"{describe(Ref.to(move.source.owner))}: {why}; choose one with --kind or --namespace")
        else:
            by_settings.setdefault(json.dumps(move.settings, sort_keys=True), []).append(move)
    return Plan([(_composition(each, options), each) for each in by_settings.values()], refusals)


def _is_wanted(xr: Object, live: Live, options: Options) -> bool:
    owner = source.owner_ref(xr)
    if options.namespaces and owner.namespace not in options.namespaces:
        return False
    if options.kinds and not {owner.kind, xr["kind"]}.intersection(options.kinds):
        return False
    kinds = {(group_of(ref.api_version), ref.kind): ref for ref in source.composed_refs(xr)}
    # Skip kinds, such as a Helm Release, that are a database only in some cases.
    readers = [each for each in backends.readers() if each.recognises is None]
    refs = [ref for kind, ref in kinds.items() if any(kind in each.server_kinds for each in readers)]
    if Ref.to(xr).namespace and any(source.is_ours(live.get(ref) or {}) for ref in refs):
        return False
    if refs and not any(map(servers.can_be_adopted, refs)):
        raise CannotMoveError(f"no back end can adopt its {refs[0].kind} of {refs[0].api_version}; use kind: Publish")
    for ref in () if refs else (each for each in source.composed_refs(xr) if each.kind == "Object"):
        inner = as_dict(dig(live.get(ref), "spec", "forProvider", "manifest"))
        if any((group_of(str(inner.get("apiVersion"))), inner.get("kind")) in each.server_kinds for each in readers):
            raise CannotMoveError(f"its {inner['kind']} is inside an Object, which cannot be moved; use kind: Publish")
    return bool(refs)


def _clash(one: Move, other: Move) -> bool:
    return one.target == other.target or (one.server.host, one.server.name) == (other.server.host, other.server.name)


def _move(found: Source, live: Live, options: Options) -> Move:
    try:
        data = {key: value.decode(errors="surrogateescape") for key, value in secret_bytes(found.secret).items()}
    except (ValueError, TypeError):
        raise CannotMoveError("its Secret's data is not base64; pass it to --live unchanged, or omit it") from None
    server = servers.read(found.server, Surroundings(live, found.composed, list(data.values())))
    keys = secret_keys.decide(data if found.secret else None, server, options.keys)
    target = Ref(
        f"{options.group}/v1alpha1", "SQLDatabase", found.owner["metadata"]["name"], found.secret_ref.namespace
    )
    if live.get(target):
        raise CannotMoveError(f"{describe(target)} already exists")
    written = as_dict(found.xr.get("spec")) if found.is_ours else {}
    own_login = dig(written, "credentials", "secretRef")
    login = None if own_login else secret_ref(f"{target.name}-login", target.namespace)
    shape = as_dict(written.get("secret")) if found.is_ours else {"keys": keys.templates}
    spec = {
        "engine": server.engine,
        "database": keys.database,
        "adopt": {"server": server.name},
        "credentials": {"secretRef": {"name": login.name} if login else own_login},
        "secret": {part: value for part, value in shape.items() if value},
        "deletionPolicy": "Orphan",
        "deletionProtection": bool(found.protections),
        "writeConnectionSecretToRef": {"name": found.secret_ref.name},
    }
    spec = {field: value for field, value in spec.items() if value}
    try:
        # Check the name and namespace too, because they become folder names.
        parse(Existing, {"name": target.name, "namespace": target.namespace}, "metadata")
        parse(DatabaseSpec, spec, "spec")
    except InvalidError as error:
        raise CannotMoveError(f"the new SQLDatabase would be invalid: {error}") from None
    settings = _settings(found, server, live, options)
    if found.secret and not (found.is_ours or dig(settings, "verifyLogin", "enabled")):
        holder = source.login_resource(found, keys.username) if server.takes_any_user else found.server
        secret_keys.check_password(data[options.keys.password_key], holder, live)
    notes = list(_notes(found, keys))
    if dropped := _not_copied(written, _own_settings(found, live), settings):
        notes.append(f"these fields are not copied: {', '.join(dropped)}; add those that you need after the move")
    return Move(found, server, target, spec, settings, login, keys.username, notes)


def _not_copied(old_spec: Object, old_settings: Object, settings: Object) -> list[str]:
    """List what a SQLDatabaseClaim and its Composition set, and the new manifests leave out."""
    in_spec = [f"spec.{name}" for name, value in old_spec.items() if value and name not in _COVERED_BY_THE_MOVE]
    in_settings = [f"Settings.{name}" for name, value in old_settings.items() if value and name not in settings]
    return [*sorted(in_spec), *sorted(in_settings)]


def _settings(found: Source, server: Server, live: Live, options: Options) -> Object:
    own = _own_settings(found, live)
    settings = {**_INPUT, "installation": "migrated", **server.settings}
    settings |= {field: own[field] for field in _KEPT_SETTINGS if field in own}
    if "aws" in own and "aws" in settings:
        settings["aws"] = own["aws"] | settings["aws"]
    settings = merge_patch(settings, options.settings)
    if isinstance(settings.get("aws"), dict):
        stated = as_dict(options.settings.get("aws"))
        settings["aws"] = networks.one_aws_way(settings["aws"], stated if stated else as_dict(own.get("aws")))
    try:
        platform.load(settings, backends.load)
    except InvalidError as error:
        raise CannotMoveError(f"its Settings are incomplete or invalid ({error}); give them with --settings") from None
    return dict(settings)


def _own_settings(found: Source, live: Live) -> Object:
    name = dig(machinery(found.xr, "compositionRef"), "name")
    composition = live.get(Ref(*_COMPOSITION, name)) if found.is_ours and name else None
    given = (as_dict(step.get("input")) for step in as_list(dig(composition, "spec", "pipeline"), dict))
    return next((each for each in given if _INPUT.items() <= each.items()), {})


def _notes(found: Source, keys: Keys) -> Iterator[str]:
    metadata = found.owner["metadata"]
    if any(name.startswith(_GITOPS) for part in ("labels", "annotations") for name in as_dict(metadata.get(part))):
        yield "Argo CD, Flux or Helm manages it; stop that first, without pruning, or the tool will recreate it"
    if found.secret is None:
        yield f"{describe(found.secret_ref)} is not in --live, so its custom keys will not be updated after a rotation"
    if (left := ", ".join(keys.left)) and not found.is_ours:
        yield f"these Secret keys will never be updated, unless you add templates to spec.secret.keys: {left}"
    if found.is_ours and dig(found.xr, "spec", "credentials", "rotation", "every"):
        yield "scheduled rotation will stop, because the password will come from a Secret"
    if unmanaged := sorted({each["kind"] for each in found.managed if each is not found.server}):
        yield f"these resources will stay in the cloud, unmanaged: {', '.join(unmanaged)}"
    if copies := [describe(Ref.to(each)) for each in found.other_published]:
        yield f"{', '.join(copies)} will no longer be updated; switch applications to {describe(found.secret_ref)}"
    if found.kept:
        yield f"these objects will stay in the cluster with no owner: {', '.join(map(describe, found.kept))}"


def _composition(moves: Sequence[Move], options: Options) -> Object:
    servers_of: dict[str, list[str]] = {}
    for move in moves:
        servers_of.setdefault(move.target.namespace, []).append(move.server.name)
    rules = [{"namespaces": [each], "allow": ["adopt"], "servers": servers_of[each]} for each in sorted(servers_of)]
    settings = moves[0].settings | {"access": [*moves[0].settings.get("access", ()), *rules]}
    step = {"step": "database", "functionRef": {"name": options.function_name}, "input": settings}
    kind = {"apiVersion": moves[0].target.api_version, "kind": moves[0].target.kind}
    spec = {"compositeTypeRef": kind, "mode": "Pipeline", "pipeline": [step]}
    # The name includes a hash of the spec, so that a later migration never overwrites these access rules.
    name = f"sqldatabase-{settings['backend']}-{digest(json.dumps(spec, sort_keys=True), 8)}"
    return {"apiVersion": _COMPOSITION[0], "kind": _COMPOSITION[1], "metadata": {"name": name}, "spec": spec}

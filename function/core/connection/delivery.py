"""Composes a PushSecret for each complete Secret, so that External Secrets copies it to the platform's secret store.

External Secrets does not watch the Secret. It pushes hourly, and when the PushSecret's spec or annotations change.
"""

from collections.abc import Mapping

from function.api.push_secret import PLACEHOLDER, PushSecret
from function.api.status import Reason
from function.backend_api import manifests
from function.backend_api.issues import MINUTE, Issue, applying, held_back
from function.backend_api.names import OWNER, digest
from function.backend_api.objects import Kind, Manifest, Observed
from function.core.connection.secret_target import ComposedSecret, SecretTarget, Written
from function.core.connection.targets import Targets
from function.core.formats import CORE_KEYS
from function.core.observe.installed import Installed
from function.core.observe.world import World
from function.core.response import NEXT_STEP_SECONDS, Effects, total
from function.core.spec.resolve import ResolvedSpec
from function.core.state import keys
from function.core.state.record import State
from function.frozen import Struct, copy_with

PUSH_SECRET = Kind("external-secrets.io/v1alpha1", "PushSecret")
_FIELD = "Settings.pushSecret"
_TAKES = 10 * MINUTE
_ID_DIGITS = 20
_NOT_INSTALLED = held_back(
    _FIELD, "the kind PushSecret is not installed; install External Secrets, or remove the field"
)


class _Source(Struct, frozen=True):
    """A Secret as it is now."""

    whole: Observed | None
    """The Secret, but only if it has the published login."""
    is_changing: bool


def deliver(
    world: World, spec: ResolvedSpec, asked: PushSecret, targets: Targets, written: Mapping[str, Written]
) -> Effects:
    effects = []
    for user, target in {keys.ADMINISTRATOR: targets.administrator, **targets.users}.items():
        if path := asked.user_path if user else asked.administrator_path:
            effects.append(_deliver_one(world, spec, asked, user, path, _source(world, target, written[user])))
    return total(*effects)


def _deliver_one(world: World, spec: ResolvedSpec, asked: PushSecret, user: str, path: str, source: _Source) -> Effects:
    names, key = world.names, keys.push_key(user)
    name = names.child("push", user) if user else f"{names.object}-push"
    # Users' Secrets are in the team's namespace. A v1-style XR's own Secret is in the private namespace.
    namespace = world.owner.namespace if user else names.namespace
    whose = f"the Secret of the user {user}" if user else "the administrator's Secret"
    # Crossplane stops at a kind that it cannot get or apply, which would keep it from applying the Secrets.
    if world.resources.any(key) is None and not _is_installed(world, spec):
        return Effects(issues=[_NOT_INSTALLED])
    found = world.resources.find(key, PUSH_SECRET, name, namespace, names.owner)
    existing = found.resource
    if found.obstacle:
        why = f"the {found.obstacle} already exists and does not belong to this XR, so {whose} is not pushed; delete it"
        return Effects(issues=[applying(_FIELD, why, _TAKES) if found.leaving else held_back(_FIELD, why)])

    waiting = Issue(Reason.APPLYING, _FIELD, "a Secret has not been pushed to the store yet", _TAKES, key)
    if source.whole is None or source.is_changing:
        resources = {key: manifests.repeat(existing)} if existing else {}
        effects = Effects(resources, [waiting] if source.is_changing else [])
        return copy_with(effects, due_in=NEXT_STEP_SECONDS) if source.is_changing else effects

    version = source.whole.metadata.text("resourceVersion")
    is_new = existing is None or existing.annotation(keys.PUSHES_VERSION) != version
    synced = existing.text("status", "syncedResourceVersion") if existing else ""
    before = existing.annotation(keys.PUSHED_BEFORE) if existing and not is_new else synced
    annotations = {OWNER: names.owner, keys.PUSHES_VERSION: version, keys.PUSHED_BEFORE: before or None}
    manifest: Manifest = {
        "apiVersion": PUSH_SECRET.api_version,
        "kind": PUSH_SECRET.kind,
        "metadata": {"name": name, "namespace": namespace, "annotations": annotations},
        "spec": {
            "secretStoreRefs": [{"name": asked.store_ref.name, "kind": asked.store_ref.kind}],
            "selector": {"secret": {"name": source.whole.metadata.text("name")}},
            "data": [
                {"match": {"remoteRef": {"remoteKey": _filled(path, world, spec, user)}}, "metadata": asked.metadata}
            ],
            "updatePolicy": "Replace",
            # With Delete, the store's copy would be deleted whenever the Secret is briefly missing.
            "deletionPolicy": "None",
        },
    }
    ready = existing.condition("Ready") if existing else None
    if ready and ready.text("status") == "False":
        why = f"{whose} is not pushed; External Secrets says of {key}: {ready.text('message')}"
        return Effects({key: manifest}, [held_back(_FIELD, why)])
    is_pushed = existing is not None and synced != before and _has_pushed_this(existing, manifest, synced)
    return Effects({key: manifest}, [] if is_pushed else [waiting])


def _source(world: World, target: SecretTarget, written: Written) -> _Source:
    if isinstance(target, ComposedSecret):
        secret = target.existing.get(written.name)
        wanted = written.effects.resources.get(keys.CONNECTION_PREFIX + written.name, {}).get("data", {})
        if not written.name or secret is None:
            return _Source(None, is_changing=written.name != "")
        return _Source(secret, any(manifests.encode(secret.data(key)) != value for key, value in wanted.items()))
    # Crossplane writes this one, and leaves out the keys that the XRD does not list.
    name = world.request.xr.text("spec", "writeConnectionSecretToRef", "name")
    secret = world.resources.secret(name, world.names.namespace) if name else None
    wanted = written.details
    if secret is None or not all(secret.data(key) and wanted.get(key) for key in CORE_KEYS):
        return _Source(None, is_changing=secret is None and bool(wanted.get("password")))
    return _Source(secret, any(secret.data(key) not in ("", value) for key, value in wanted.items()))


def _has_pushed_this(existing: Observed, manifest: Manifest, synced: str) -> bool:
    """`synced` is a generation and a hash that only External Secrets can compute, so the hash is not checked."""
    sent, asked = existing.at("spec"), manifest["spec"]
    paths = [each.text("match", "remoteRef", "remoteKey") for each in sent.each("data")]
    return (
        synced.partition("-")[0] == existing.metadata.text("generation")
        and sent.get("secretStoreRefs") == asked["secretStoreRefs"]
        and paths == [asked["data"][0]["match"]["remoteRef"]["remoteKey"]]
    )


def _is_installed(world: World, spec: ResolvedSpec) -> bool:
    witness = world.backend.server_kind(spec.effective.spec.engine, world.owner.legacy) or PUSH_SECRET
    return Installed(world.request, State(), world.input_digest, witness, None).has(PUSH_SECRET)


def _filled(path: str, world: World, spec: ResolvedSpec, user: str) -> str:
    identity = digest(f"{spec.settings.installation}/{world.names.owner}#{user}", _ID_DIGITS)
    values = {"namespace": world.owner.namespace, "name": world.owner.name, "user": user, "id": identity}
    return PLACEHOLDER.sub(lambda match: values[match[1]], path)

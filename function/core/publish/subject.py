"""Finds the database among the resources of earlier steps, and makes sure that it publishes connection details."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from function.api.problems import InvalidError, Problem, suggestion
from function.api.publish import Publish
from function.backend_api import composites
from function.backend_api.backend import Reader
from function.backend_api.names import Names
from function.backend_api.objects import Manifest, Observed
from function.core.observe.owner import Owner
from function.core.publish import proposal, wrapped
from function.core.publish.checks import ROOT
from function.core.request import Request
from function.frozen import Struct

_REFERENCE = ("spec", "writeConnectionSecretToRef")
# The port may come with the endpoint, or from the fallback.
_NEEDED = ("endpoint", "username", "password")
_LOGIN_PASSWORDS = tuple(
    (place, field)
    for place in ("forProvider", "initProvider")
    for field in ("passwordSecretRef", "accountPasswordSecretRef")
)


class Subject(Struct, frozen=True):
    key: str
    reader: Reader
    manifest: Observed
    """The server as observed, or as desired until then. For a wrapper, the object inside it."""
    observed: bool


def find(request: Request, step: Publish, readers: Sequence[Reader]) -> Subject | Problem:
    """Find the database. The last of `readers` has no kinds of its own, and reads all other kinds.

    Finding none or several is not fatal: an earlier step may compose the database later.
    """
    if step.resource:
        return _named(request, step, step.resource, readers)
    desired = request.desired_keys
    found = list(_servers(request, desired, readers)) or list(_servers(request, request.keys, readers))
    found = [each for each in found if not each.reader.gives_way] or found
    if len(found) == 1:
        return found[0]
    if found:
        message = (
            f"is required, because there are {len(found)} databases; {suggestion('', (each.key for each in found))}"
        )
    elif desired:
        manifests = (wrapped.inside(each) for key in desired if (each := request.desired(key)))
        kinds = ", ".join(sorted({each.text("kind") for each in manifests}))
        fix = proposal.advice(request) or "name it here, and give the sources of its keys under mapping"
        message = f"the composed resources ({kinds}) include no database of a known kind, other than replicas; {fix}"
    else:
        message = (
            "no database was found, because earlier steps compose nothing; put this step after the one that composes it"
        )
    return Problem(f"{ROOT}.resource", message)


def _servers(request: Request, keys: Collection[str], readers: Sequence[Reader]) -> Iterator[Subject]:
    """A nested XR counts only if it composes a database: a cache's connection details would look the same."""
    by_kind = _by_kind(readers)
    always_databases = {kind for kind, reader in by_kind.items() if reader.recognises is None}
    for key in sorted(keys):
        found = _recognised(request, key, by_kind)
        if found is None or found.reader.is_replica(found.manifest):
            continue
        if _kind(found.manifest) in by_kind or composites.composed_kinds(found.manifest) & always_databases:
            yield found


def _named(request: Request, step: Publish, key: str, readers: Sequence[Reader]) -> Subject | Problem:
    observed = request.get(key)
    manifest = observed or request.desired(key)
    if manifest is None:
        return Problem(f"{ROOT}.resource", _not_composed(request, key))
    unmapped = [each for each in _NEEDED if each not in step.mapping]
    found = _recognised(request, key, _by_kind(readers))
    if found and (unmapped or not found.reader.gives_way):
        return found
    if unmapped:
        what = f"{manifest.text('kind')} ({manifest.text('apiVersion')}) is not a known kind of database"
        fix = ". For a start, ".join(
            filter(None, (f"give the sources of {', '.join(unmapped)}", proposal.advice_for(key, manifest)))
        )
        raise InvalidError(Problem(f"{ROOT}.mapping", f"{what}; {fix}"))
    return Subject(key, readers[-1], manifest, observed is not None)


def _by_kind(readers: Sequence[Reader]) -> dict[tuple[str, str], Reader]:
    return {kind: reader for reader in readers for kind in reader.server_kinds}


def _recognised(request: Request, key: str, by_kind: Mapping[tuple[str, str], Reader]) -> Subject | None:
    observed = request.get(key)
    outer = observed or request.desired(key)
    if outer is None:
        return None
    manifest = wrapped.inside(outer)
    if (reader := by_kind.get(_kind(manifest))) and reader.owns(manifest):
        if manifest is not outer:
            reader, manifest = wrapped.reader_through(outer, reader), wrapped.opened(request, outer)
        return Subject(key, reader, manifest, observed is not None)
    reader = by_kind.get(composites.ANY_COMPOSITE)
    if reader is None or not composites.is_composite(outer):
        return None
    if outer.metadata.text("namespace") or request.xr.metadata.text("namespace"):
        # A namespaced XR has no connection details, and its schema may lack the reference. It composes a Secret.
        name = outer.text("status", "connection", "secretName") or outer.text(*_REFERENCE, "name")
        manifest = wrapped.with_own_details(request, outer, name or f"{outer.metadata.text('name')}-connection")
        reader = replace(reader, writes_connection_secret=False)
    return Subject(key, reader, manifest, observed is not None)


def _not_composed(request: Request, key: str) -> str:
    keys = request.desired_keys
    return f"no earlier step composes {key!r}; {suggestion(key, keys) if keys else 'put this step last'}"


def _kind(manifest: Observed) -> tuple[str, str]:
    return manifest.text("apiVersion").partition("/")[0], manifest.text("kind")


def details_references(
    request: Request, step: Publish, subject: Subject | None, owner: Owner, names: Names
) -> dict[str, Manifest]:
    """Add writeConnectionSecretToRef to each resource whose details are read, and never remove one that was added."""
    patches: dict[str, Manifest] = {}
    by_reader = set(_read_by_reader(request, subject)) if subject else set()
    by_mapping = {
        source.resource or subject.key
        for sources in step.mapping.values()
        for source in sources
        if subject and source.connection_detail
    }
    for key in request.desired_keys:
        desired, observed = request.desired(key), request.get(key)
        if desired is None:
            continue
        is_wrapper = wrapped.is_wrapper(desired)
        needed = key in by_mapping or (key in by_reader and not is_wrapper)
        spec = _reference(desired, observed, needed, names.child("details", key), owner, names)
        if is_wrapper:
            asked, sent = desired.object_at(*wrapped.MANIFEST), observed and observed.object_at(*wrapped.MANIFEST)
            if inner := _reference(asked, sent, key in by_reader, names.child("inner-details", key), owner, names):
                spec["forProvider"] = {"manifest": {"spec": inner}}
        if spec:
            patches[key] = {"spec": spec}
    return patches


def _reference(
    desired: Observed, observed: Observed | None, needed: bool, name: str, owner: Owner, names: Names
) -> Manifest:
    """Return what to add to a resource's spec."""
    if desired.text(*_REFERENCE, "name"):
        return {}
    present = observed and observed.text(*_REFERENCE, "name")
    if observed and present and (needed or present == name):
        # That Secret may hold values that the provider publishes only once.
        return {_REFERENCE[-1]: observed.get(*_REFERENCE)}
    namespaced = not owner.legacy or (desired.metadata.text("namespace") and not _is_cluster_scoped(desired))
    return {_REFERENCE[-1]: {"name": name, "namespace": None if namespaced else names.namespace}} if needed else {}


def _is_cluster_scoped(managed: Observed) -> bool:
    """Compositions often give such a resource a namespace, which the API server drops."""
    group = _kind(managed)[0]
    return group.endswith((".upbound.io", ".crossplane.io")) and ".m." not in group


def _read_by_reader(request: Request, subject: Subject) -> Iterator[str]:
    if not subject.reader.writes_connection_secret:
        return
    yield subject.key
    group, kind = _kind(subject.manifest)
    # Some providers keep the login in a resource of its own beside the server.
    for key in request.desired_keys:
        desired = (outer := request.desired(key)) and wrapped.inside(outer)
        if desired and any(desired.has("spec", *path) for path in _LOGIN_PASSWORDS):
            its_group, its_kind = _kind(desired)
            if its_group == group and its_kind != kind:
                yield key


def absent_resources(request: Request, step: Publish) -> Iterator[Problem]:
    """Report the mapping sources that name a resource which no step composes, at least not yet."""
    for key, sources in step.mapping.items():
        for index, source in enumerate(sources):
            if source.resource and source.resource not in request.desired_keys:
                yield Problem(f"{ROOT}.mapping.{key}[{index}].resource", _not_composed(request, source.resource))


def secrets_of_others(request: Request, namespace: str) -> dict[str, str]:
    """Map the name of each Secret that earlier steps use in a namespace to a description of that use."""
    taken = {}
    for key in sorted(request.desired_keys):
        desired = request.desired(key)
        if desired is None:
            continue
        if _kind(desired) == ("v1", "Secret"):
            name, where, what = desired.metadata.text("name"), desired.metadata, f"composed by an earlier step as {key}"
        else:
            where = desired.at(*_REFERENCE)
            name, what = where.text("name"), f"the provider's own Secret for {key}"
        if name and where.text("namespace") in ("", namespace):
            taken[name] = what
    return taken

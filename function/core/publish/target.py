"""Where the keys go: a composed Secret, or a v1-style XR's connection details, which earlier steps may share."""

from collections.abc import Collection, Iterator, Mapping

from function.api.problems import InvalidError, Problem
from function.api.publish import Publish
from function.api.spec import CROSSPLANE_FIELDS
from function.backend_api.issues import Issue, unsupported
from function.backend_api.names import digest
from function.backend_api.rules import as_text
from function.core import formats
from function.core.connection import claim
from function.core.connection.secret_target import (
    ComposedSecret,
    CompositeDetails,
    SecretTarget,
    Written,
    default_secret_name,
    observed_by_owner,
)
from function.core.observe.owner import Owner
from function.core.observe.resources import Resources
from function.core.publish import subject
from function.core.publish.checks import ROOT, is_object_name
from function.core.publish.choice import Standing
from function.core.publish.record import PublishRecord
from function.core.publish.shared_details import Share, SharedDetails, earlier_value, our_keys
from function.core.request import Request
from function.core.response import Condition
from function.frozen import Struct, copy_with

_XR_FIELD = f"{claim.SECRET_FIELD}.name"
_CHOSEN = ("username", "password", "database")


class Target(Struct, frozen=True):
    secret: SecretTarget
    trouble: Issue | None
    claim_secret: str = ""
    claim_input: str = ""
    shared: SharedDetails | None = None
    """Only for a v1-style XR."""
    name_left: str = ""
    """The name that the Secret would have had if an earlier step's Secret did not use it."""

    @property
    def has_only_the_claims_copy(self) -> bool:
        return isinstance(self.secret, CompositeDetails) and self.secret.copy is not None


def find(
    request: Request,
    step: Publish,
    resources: Resources,
    owner: Owner,
    kept: PublishRecord,
    reserved: Mapping[str, str],
) -> Target:
    xr = request.xr
    if owner.legacy:
        edit = digest(xr.digest("spec", leaving_out=CROSSPLANE_FIELDS))
        found = claim.read(
            request, resources, owner, kept.record.state, edit, reserved, needs_copy=not kept.record.found
        )
        shared = SharedDetails.find(request, step, kept, found.object)
        return Target(found.details, found.trouble, found.secret_name, found.checked_input, shared)

    name = (
        _stated_name(step, owner) or xr.text("spec", "writeConnectionSecretToRef", "name") or default_secret_name(owner)
    )
    field = f"{ROOT}.secretName" if step.secret_name else _XR_FIELD
    if not is_object_name(name):
        fix = "use lower-case letters, digits, '-' and '.'"
        raise InvalidError(Problem(field, f"{name[:64]!r} cannot be a Secret's name; {fix}"))
    ours = kept.names.owner
    observed = observed_by_owner(resources).get(ours, {})
    left = "" if step.secret_name or not _leaves_name(request, name, owner, kept, observed) else name
    name = _second_name(owner) if left else name
    secret = ComposedSecret.find(resources, name, owner.namespace, ours, observed, kept.account, reserved)
    trouble = claim.name_taken(field, name, secret.obstacle) if secret.obstacle else None
    if trouble and (left or name in reserved) and not step.secret_name:
        example = '"{name}-published"' if left else '"{name}-database"'
        trouble = copy_with(trouble, message=f"{trouble.message} in {ROOT}.secretName, such as {example}")
    return Target(secret, trouble, name_left=left)


def _leaves_name(request: Request, name: str, owner: Owner, kept: PublishRecord, published: Collection[str]) -> bool:
    """Whether to leave the name to an earlier step's Secret. A Secret that is already published is never renamed."""
    if kept.notes.name_left == name:
        return True
    used = {*published, kept.account.secret_name} - {""}
    if used == {_second_name(owner)} and not kept.record.found:
        return name not in used
    return used <= {_second_name(owner)} and name in subject.secrets_of_others(request, owner.namespace)


def _second_name(owner: Owner) -> str:
    return default_secret_name(owner).removesuffix("-connection") + "-database"


def with_name(ready: Condition, where: Target) -> Condition:
    """Add the Secret's name to the condition if it is not the name that the XR asks for."""
    if not (where.name_left and ready.ok):
        return ready
    said = (
        f"The Secret is {where.secret.name}, because an earlier step used the name {where.name_left}; to choose "
        f"another, set {ROOT}.secretName"
    )
    return ready._replace(message=f"{said}. {ready.message}".removesuffix(". "))


def _stated_name(step: Publish, owner: Owner) -> str:
    return (step.secret_name or "").replace("{name}", owner.name)


def standing(request: Request, resources: Resources, owner: Owner, kept: PublishRecord) -> Standing:
    """What is already published. The claim's Secret is ignored: the app team could put any login there."""
    last, database = kept.record.secrets.last_published, ""
    is_ours = bool(last)
    if owner.legacy:
        ours = our_keys(request, kept)
        is_ours = "password" in ours or (is_ours and bool(ours))
        database = earlier_value(request, ours, "database")
        if kept.notes.from_claim:
            return Standing(database=last.get("database", ""))
        if not is_ours:
            last = {key: earlier_value(request, ours, key) for key in _CHOSEN}
        elif not last:
            last = {key: request.xr.detail(key) for key in _CHOSEN}
    elif not last and (published := observed_by_owner(resources).get(kept.names.owner)):
        last, is_ours = {key: next(iter(published.values())).data(key) for key in _CHOSEN}, True
    username, password, named = (as_text(last.get(key, "")) for key in _CHOSEN)
    return Standing(username, password, named, named != "" and named == database, is_ours)


def write(
    where: Target, connection: formats.Connection | None, step: Publish, kept: PublishRecord
) -> tuple[Written, Share]:
    secret, shared = where.secret, where.shared
    nothing = Share({}, shared.ours if shared else kept.notes.details)
    if shared is None:
        written = secret.write(connection, step.secret, kept.account) if connection else secret.keep(kept.account)
        return written, nothing
    if connection is None:
        return Written("", kept.account), nothing
    written = secret.write(connection, step.secret, kept.account)
    return written, shared.share(written.details, step.keep_keys)


def ignored(request: Request, step: Publish, owner: Owner) -> Iterator[Issue]:
    """Report the Secret options that have no effect on this style of XR."""
    if owner.legacy:
        shape = step.secret
        written = {
            "secretName": step.secret_name,
            "secret.labels": shape.labels,
            "secret.annotations": shape.annotations,
        }
        for field in (field for field, value in written.items() if value):
            yield unsupported(f"{ROOT}.{field}", "Crossplane writes a v1-style XR's Secret; remove the field")
        return
    if step.keep_keys:
        why = "a namespaced XR's Secret has no keys from earlier steps"
        yield unsupported(f"{ROOT}.keepKeys", f"{why}; remove the field, and add keys of your own under secret.keys")
    reference, name = request.xr.at("spec", "writeConnectionSecretToRef"), _stated_name(step, owner)
    asked = reference.text("name")
    if name and asked not in ("", name) and asked not in subject.secrets_of_others(request, owner.namespace):
        yield unsupported(_XR_FIELD, f"the Composition names the Secret {name}; remove the field")
    if reference.text("namespace") not in ("", owner.namespace):
        message = "the Secret is always in the XR's own namespace; remove the field"
        yield unsupported(f"{claim.SECRET_FIELD}.namespace", message)

"""Reads the claim, because Crossplane does not copy the name of its Secret to the XR."""

from collections.abc import Mapping

from function.api.status import Reason
from function.backend_api import manifests
from function.backend_api.issues import Issue
from function.backend_api.objects import Kind, Observed
from function.core.connection.secret_target import CompositeDetails
from function.core.observe.owner import Owner
from function.core.observe.resources import Resources, controller_of
from function.core.request import Request
from function.core.state.record import State
from function.frozen import Struct

SECRET_FIELD = "spec.writeConnectionSecretToRef"


class Claim(Struct, frozen=True):
    details: CompositeDetails
    secret_name: str = ""
    checked_input: str = ""
    """The input digest when the claim last passed its checks."""
    object: Observed | None = None
    """The claim, if this reconcile needed to read it."""
    trouble: Issue | None = None


def name_taken(field: str, name: str, why: str) -> Issue:
    return Issue(
        Reason.SECRET_NAME_TAKEN, field, f"the Secret {name} is not written, because {why}; choose another name"
    )


def read(
    request: Request,
    resources: Resources,
    owner: Owner,
    state: State,
    input_digest: str,
    reserved: Mapping[str, str],
    *,
    needs_copy: bool,
) -> Claim:
    """Read the claim after each edit that reaches the XR, and for as long as it has a problem.

    With `needs_copy`, the claim's Secret is used if the XR's own is gone.
    """
    xr = request.xr
    details = CompositeDetails(xr, xr.text("spec", "writeConnectionSecretToRef", "name"))
    if owner.claim is None:
        return Claim(details)
    name, checked, found = state.claim_secret, state.claim_input, None
    if checked != input_digest and owner.kind and (api_version := owner.claim.text("apiVersion")):
        found = request.require(Kind(api_version, owner.kind), owner.name, owner.namespace)
    if found:
        name, checked = found.text("spec", "writeConnectionSecretToRef", "name"), input_digest
        if trouble := _trouble(name, resources, owner, reserved):
            return Claim(details, name, "", found, trouble)
    if name:
        copy = resources.secret(name, owner.namespace) if needs_copy and not xr.detail("password") else None
        # A restored control plane's Secrets have no owner until their data next changes.
        is_ours = copy and (_is_the_claims(copy, owner, found) or (state.restored_at and _is_unowned(copy)))
        details = CompositeDetails(xr, name, copy if is_ours else None)
    return Claim(details, name, checked, found)


def _trouble(name: str, resources: Resources, owner: Owner, reserved: Mapping[str, str]) -> Issue | None:
    if not name:
        message = "is missing, and Crossplane has no default for a claim; add it, with the Secret's name"
        return Issue(Reason.CLAIM_NAMES_NO_SECRET, SECRET_FIELD, message)
    if name in reserved:
        return name_taken(f"{SECRET_FIELD}.name", name, f"it is {reserved[name]}")
    secret = resources.secret(name, owner.namespace)
    if secret and not _can_be_written(secret, owner):
        return name_taken(f"{SECRET_FIELD}.name", name, "it exists and belongs to someone else")
    return None


def _can_be_written(secret: Observed, owner: Owner) -> bool:
    """Crossplane's rule: it takes over a Secret with no controller only if its type is that of a connection Secret."""
    return _is_the_claims(secret, owner, None) or _is_unowned(secret)


def _is_unowned(secret: Observed) -> bool:
    return not controller_of(secret).has("name") and secret.text("type") == manifests.CONNECTION_TYPE


def _is_the_claims(secret: Observed, owner: Owner, claim: Observed | None) -> bool:
    """Check the UID too: an earlier claim of the same name briefly leaves a Secret with another server's values."""
    controller = controller_of(secret)
    uid = claim.metadata.text("uid") if claim else ""
    named = (controller.text("kind"), controller.text("name")) == (owner.kind, owner.name)
    return named and uid in ("", controller.text("uid"))

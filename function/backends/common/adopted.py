"""Keeps an adopted server as it is. Terraform clears most fields that a spec omits, so they are copied from status."""

from collections.abc import Collection, Mapping
from itertools import product
from typing import Any

from function.backend_api.build import BuildInput
from function.backend_api.objects import InstalledFields, Kind, Manifest, Observed
from function.backends.common import managed


def watching(given: BuildInput[Any]) -> list[str]:
    """Return the management policies that change nothing on the server."""
    return ["Observe"] if given.spec.deletion_policy == "Orphan" else ["Observe", "Delete"]


def differs(asked: Any, present: Any) -> bool:
    """Whether any requested value differs from the present one. None requests nothing; absent equals false."""
    if isinstance(asked, Mapping):
        within = present if isinstance(present, Mapping) else {}
        return any(differs(value, within.get(name)) for name, value in asked.items())
    return asked is not None and asked != present and bool(asked or present)


def changed(present: Any, asked: Any) -> Any:
    """Return the present value with the requested values merged in. None requests nothing."""
    if isinstance(asked, Mapping):
        within = present if isinstance(present, dict) else {}
        return within | {name: changed(within.get(name), value) for name, value in asked.items()}
    return present if asked is None else asked


def writable(value: Any, installed: InstalledFields, kind: Kind, path: tuple[str, ...], skip: Collection[str]) -> Any:
    """Return part of a status without the fields that the spec lacks at `path`, and those named in `skip`."""
    if isinstance(value, list):
        return [writable(item, installed, kind, path, skip) for item in value]
    if not isinstance(value, dict) or path[-1] in ("tags", "userLabels"):
        return value
    return {
        name: writable(child, installed, kind, (*path, name), skip)
        for name, child in value.items()
        if name not in skip and installed.has(kind, *path, name)
    }


def leaving_the_rest(
    given: BuildInput[Any],
    manifest: Manifest,
    observed: Observed | None,
    resettable: tuple[str, ...],
    asked: Mapping[str, Any],
) -> Manifest:
    """Rewrite a manifest so that an update changes only what the XR sets, and no update runs if it sets nothing.

    This is for kinds with flat fields. `resettable` lists the fields that Terraform would clear; the first must be one
    that every resource has. They go in `initProvider`, because Upjet ignores differences in fields that are only there.
    That does not work for lists and maps, which are copied to `forProvider`.
    """
    spec = manifest["spec"]
    wanted = spec["forProvider"]
    present = _present(observed, resettable)
    # The provider sets these tags itself.
    tags = {key: value for key, value in present.pop("tags", {}).items() if not key.startswith("crossplane-")}
    wanted["tags"] = tags or None
    kept = spec.setdefault("initProvider", {})
    for field, value in present.items():
        if wanted.get(field) is None:
            (wanted if isinstance(value, list) else kept)[field] = value
    spec["initProvider"] = kept or None

    asks = any(value is not None for value in asked.values())
    if not (asks and _has_been_seen(observed, resettable[0]) and "Update" in spec["managementPolicies"]):
        spec["managementPolicies"] = watching(given)
    elif "Delete" in watching(given):
        # Crossplane accepts Update and Delete together only with Create. Creating would fail: the spec has no username.
        spec["managementPolicies"] = ["Observe", "Create", "Update", "Delete"]
    else:
        spec["managementPolicies"] = ["Observe", "Update"]
    return manifest


def _has_been_seen(observed: Observed | None, field: str) -> bool:
    """Whether the provider has ever reported the resource. Until then, an update would clear unknown fields."""
    if observed is None:
        return False
    return observed.has("status", "atProvider", field) or "Update" in (observed.get("spec", "managementPolicies") or ())


def _present(observed: Observed | None, resettable: tuple[str, ...]) -> dict[str, Any]:
    """Read the fields from the status or, while that is blank, from the spec that was last sent.

    Lists and tags stay as last sent while the provider enforces them.
    """
    if observed is None:
        return {}
    status = observed.at("status", "atProvider")
    sent = [observed.at("spec", "forProvider"), observed.at("spec", "initProvider")]
    places = [status] if status.has(resettable[0]) else sent
    enforced, present = managed.enforced(observed), {}
    for place, field in product(places, (*resettable, "tags")):
        value = place.get(field)
        if enforced and (field == "tags" or isinstance(value or enforced.get(field), list)):
            value = enforced.get(field)
        if value not in (None, "", [], {}):
            present[field] = value
    return present

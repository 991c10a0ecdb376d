"""An instance's flags and labels. The provider sends each set whole, so anything left out is removed."""

import json
from collections.abc import Mapping

from function.backend_api.manifests import as_dict, dig
from function.backends.common import parameter_values
from function.backends.gcp_cloudsql import kinds
from function.backends.gcp_cloudsql.decide import monitoring
from function.backends.gcp_cloudsql.kinds import GcpInput
from function.backends.gcp_cloudsql.present import Present

_BOOLEANS = {"true": "on", "false": "off"}
_LONGEST_LABEL = 63
_LAST_LABEL = {"managed-by": "crossplane"}


def asked(given: GcpInput, present: Present) -> dict[str, str]:
    """Convert spec.serverParameters to Cloud SQL's form. Leave existing values alone: a rewrite might restart it."""
    has, engine = present.flags, given.spec.engine
    return {
        name: value
        if has.get(name) == value
        else _BOOLEANS.get(value.lower()) or parameter_values.plain_number(engine, name, value)
        for name, value in (monitoring.flags(given) | given.spec.server_parameters).items()
    }


def inherited(given: GcpInput, present: Present) -> dict[str, str]:
    """Return the flags that a clone inherited: those it had before the function first sent it settings."""
    server = given.server
    if not kinds.is_clone(given):
        return {}
    if server is None or not server.has("spec", "forProvider", "settings"):
        return present.flags
    try:
        noted = as_dict(json.loads(server.annotation(kinds.INHERITED_FLAGS) or "{}"))
    except (ValueError, RecursionError):
        return {}
    return {name: str(value) for name, value in noted.items()}


def listed(flags: Mapping[str, str]) -> list[dict[str, str]] | None:
    return [{"name": name, "value": value} for name, value in sorted(flags.items())] or None


def labels(given: GcpInput, key: str) -> Mapping[str, str] | None:
    """The provider reads an empty set of labels as "no change", so the last label can be replaced but not removed."""
    if given.section.labels or given.tags:
        of_xr = {name: value.lower().replace(".", "_")[:_LONGEST_LABEL] for name, value in given.tags.items()}
        return given.section.labels | of_xr
    path = ("spec", "forProvider", "settings", "userLabels")
    observed = given.resources.get(key)
    overridden = any(dig(patch, path) for _, _, patch in given.overrides)
    return _LAST_LABEL if observed and observed.has(*path) and not overridden else None

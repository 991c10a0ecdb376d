"""The two XRDs. They have no CEL transition rules: the function holds back a harmful edit, and says why."""

from typing import Any

from function.api import GROUP, VERSION
from function.api.base import cel
from function.api.maintenance import LENGTH_RULE
from function.api.spec import MIN_ROTATION_SECONDS, DatabaseSpec
from function.api.status import ConditionType, DatabaseStatus
from function.schemas import dialects
from function.schemas.dialects import Schema

NAMESPACED_KIND = "SQLDatabase"
LEGACY_KIND = "XSQLDatabase"
CLAIM_KIND = "SQLDatabaseClaim"

_DESCRIPTION = "A SQL database, and one Secret with its endpoint, port, username and password."
_WIDE = {"priority": 1}


def namespaced(group: str = GROUP) -> dict[str, Any]:
    return _definition("v2", group, NAMESPACED_KIND, {"scope": "Namespaced"}, spec_schema(legacy=False))


def legacy(group: str = GROUP) -> dict[str, Any]:
    return _definition("v1", group, LEGACY_KIND, {"claimNames": _names(CLAIM_KIND)}, spec_schema(legacy=True))


def spec_schema(*, legacy: bool) -> Schema:
    """Return the spec's schema, with rules for what the models check in code."""
    spec = dialects.of(DatabaseSpec)
    fields = spec["properties"]
    for login in (fields["credentials"], fields["users"]["items"]):
        login["properties"]["rotation"]["properties"]["every"] |= _not_too_often()
    fields["backup"]["properties"]["schedule"] |= _real_schedule()
    fields["maintenanceWindow"]["properties"]["duration"] |= LENGTH_RULE
    fields["restoreFrom"]["properties"]["time"]["format"] = "date-time"
    if legacy:
        del fields["writeConnectionSecretToRef"]  # Crossplane adds its own.
    return spec


def _not_too_often() -> Schema:
    # CEL durations have no day unit. Any non-zero number of days is long enough, and 0d equals 0s.
    rule = f"self.matches('[1-9][0-9]*d') || duration(self.replace('d', 's')) >= duration('{MIN_ROTATION_SECONDS}s')"
    return cel((rule, f"is too short for a provider to finish a rotation; use {MIN_ROTATION_SECONDS // 60}m or more"))


def _real_schedule() -> Schema:
    def values(number: str) -> str:
        item = f"([*]|0*({number})(-0*({number}))?)(/0*[1-9][0-9]*)?"
        return f"{item}(,{item})*"

    fields = " +".join(map(values, ("[1-5]?[0-9]", "1?[0-9]|2[0-3]", "[1-9]|[12][0-9]|3[01]", "[1-9]|1[0-2]", "[0-6]")))
    ranges = "minute 0-59, hour 0-23, day 1-31, month 1-12 and weekday 0-6"
    ascending = "self.findAll('[0-9]+-[0-9]+').all(r, int(r.split('-', 2)[0]) <= int(r.split('-', 2)[1]))"
    return cel(
        (f"self.matches('^{fields}$')", f"must be five cron fields: {ranges}"),
        (ascending, "a range must run from its lower number to its higher"),
    )


def _definition(api_version: str, group: str, kind: str, style: dict[str, Any], spec: Schema) -> dict[str, Any]:
    schema: Schema = {
        "description": _DESCRIPTION,
        "type": "object",
        "required": ["spec"],
        "properties": {"spec": spec, "status": dialects.of(DatabaseStatus)},
    }
    schema = dialects.structural(schema)
    # The one default that the API server fills in: see core/status/details.py.
    schema["properties"]["status"]["properties"]["detailed"]["default"] = True
    version = {
        "name": VERSION,
        "served": True,
        "referenceable": True,
        "additionalPrinterColumns": _columns(),
        "schema": {"openAPIV3Schema": schema},
    }
    names = _names(kind)
    return {
        "apiVersion": f"apiextensions.crossplane.io/{api_version}",
        "kind": "CompositeResourceDefinition",
        "metadata": {"name": f"{names['plural']}.{group}"},
        "spec": {"group": group, "names": names, **style, "versions": [version]},
    }


def _names(kind: str) -> dict[str, str]:
    return {"kind": kind, "plural": f"{kind.lower()}s"}


def _columns() -> list[dict[str, Any]]:
    def column(name: str, path: str) -> dict[str, Any]:
        return {"name": name, "type": "string", "jsonPath": path}

    def reason(condition: ConditionType) -> str:
        return f".status.conditions[?(@.type=='{condition}')].reason"

    return [
        column("ENGINE", ".spec.engine"),
        column("VERSION", ".status.server.version"),
        column("SIZE", ".status.server.size"),
        column("SECRET", ".status.connection.secretName"),
        column("CONNECTION", reason(ConditionType.CONNECTION_READY)),
        column("SPEC", reason(ConditionType.SPEC_APPLIED)),
        column("CREDENTIALS", reason(ConditionType.CREDENTIALS_SYNCED)) | _WIDE,
        column("DATABASE", reason(ConditionType.DATABASE_AVAILABLE)) | _WIDE,
        column("DISK-GB", ".status.server.storageGB") | {"type": "integer"} | _WIDE,
        column("PASSWORD-AGE", ".status.rotation.last") | {"type": "date"} | _WIDE,
        column("NEXT-WINDOW", ".status.maintenance.nextWindow") | _WIDE,
        column("ID", ".status.server.id") | _WIDE,
        column("ENDPOINT", ".status.connection.endpoint") | _WIDE,
        column("PORT", ".status.connection.port") | _WIDE,
    ]

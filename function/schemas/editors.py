"""JSON Schemas that give editors completion and checks."""

from function.api import API_VERSION, VERSION
from function.api.spec import CROSSPLANE_FIELDS
from function.schemas import dialects, inputs, xrds
from function.schemas.dialects import Schema

_DRAFT = {"$schema": "http://json-schema.org/draft-07/schema#"}


def schemas() -> dict[str, Schema]:
    found = {
        "sqldatabase": _database(),
        "settings": inputs.settings_schema(),
        "publish": inputs.publish_schema(),
        "composition": _composition(),
    }
    return {name: _DRAFT | dialects.standard(schema) for name, schema in found.items()}


def _database() -> Schema:
    """One schema for the XRs and the claim, under any group."""
    spec = xrds.spec_schema(legacy=False)
    spec["properties"] |= {name: {"description": "Crossplane's own field."} for name in sorted(CROSSPLANE_FIELDS)}
    namespace = {"type": "string", "description": f"On an {xrds.LEGACY_KIND} only."}
    spec["properties"]["writeConnectionSecretToRef"]["properties"]["namespace"] = namespace
    return {
        "type": "object",
        "required": ["apiVersion", "kind", "metadata", "spec"],
        "additionalProperties": False,
        "properties": {
            "apiVersion": {"type": "string", "pattern": f"/{VERSION}$", "default": API_VERSION},
            "kind": {"enum": [xrds.NAMESPACED_KIND, xrds.CLAIM_KIND, xrds.LEGACY_KIND]},
            "metadata": {"type": "object"},
            "spec": spec,
            "status": {"type": "object"},
        },
    }


def _composition() -> Schema:
    """A Composition schema that checks only this function's inputs."""
    choices = [
        {
            "if": {
                "required": ["apiVersion", "kind"],
                "properties": {"apiVersion": {"const": API_VERSION}, "kind": {"const": kind}},
            },
            "then": {"$ref": f"{kind.lower()}.json"},
        }
        for kind in ("Settings", "Publish")
    ]
    pipeline = {"items": {"properties": {"input": {"allOf": choices}}}}
    return {"type": "object", "properties": {"spec": {"properties": {"pipeline": pipeline}}}}

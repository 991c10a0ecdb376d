"""A model's schema, in the dialects that the API server and editors read."""

import json
from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

Schema = dict[str, Any]

INT_OR_STRING = "x-kubernetes-int-or-string"
_ANYTHING = "x-kubernetes-preserve-unknown-fields"


def of(model: type[BaseModel]) -> Schema:
    """Return a self-contained schema, in which an optional field is one that may be left out."""
    schema = model.model_json_schema()
    definitions = schema.pop("$defs", {})

    def tidy(node: Schema) -> Schema:
        if members := node.pop("anyOf", None):
            members = [member for member in members if member != {"type": "null"}]
            node = (members[0] if len(members) == 1 else {"anyOf": members}) | node
        if reference := node.pop("$ref", None):
            node = definitions[reference.rpartition("/")[2]] | node
        if "const" in node:
            node["enum"] = [node.pop("const")]
        if "description" in node:
            node["description"] = " ".join(node["description"].split())
        if isinstance(node.get("default"), dict) or node.get("default") in (None, [], ""):
            node.pop("default", None)
        node.pop("title", None)
        return node

    return rewritten(schema, tidy)


def structural(schema: Schema) -> Schema:
    """Keep only what a CRD allows. Defaults go in the description, so a stored XR shows only what its author wrote."""

    def restrict(node: Schema) -> Schema:
        if "default" in node:
            node["description"] = described(node)
            del node["default"]
        if node.pop("anyOf", None) or not (node.get("type") or node.get(INT_OR_STRING)):
            node[_ANYTHING] = True
        if isinstance(node.get("additionalProperties"), bool) and node.pop("additionalProperties"):
            node[_ANYTHING] = True
        if patterned := node.pop("patternProperties", None):
            (node["additionalProperties"],) = patterned.values()
        for exclusive, bound in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
            if exclusive in node:
                node |= {bound: node[exclusive], exclusive: True}
        node.pop("propertyNames", None)
        return node

    return rewritten(schema, restrict)


def standard(schema: Schema) -> Schema:
    """Translate Kubernetes' own keywords into plain JSON Schema, where possible."""

    def translate(node: Schema) -> Schema:
        if node.get(INT_OR_STRING):
            node["type"] = ["string", "integer"]
        return {keyword: value for keyword, value in node.items() if not keyword.startswith("x-kubernetes-")}

    return rewritten(schema, translate)


def described(node: Schema) -> str:
    """Return the description, followed by the default if there is one."""
    text: str = node.get("description", "")
    if "default" not in node:
        return text
    return f"{text} Default {json.dumps(node['default'])}.".lstrip()


def rewritten(schema: Schema, change: Callable[[Schema], Schema]) -> Schema:
    """Apply `change` to a copy of each node, from the top down."""
    node = change(dict(schema))
    for keyword in ("items", "additionalProperties", "propertyNames"):
        if isinstance(node.get(keyword), dict):
            node[keyword] = rewritten(node[keyword], change)
    for keyword in ("properties", "patternProperties"):
        if keyword in node:
            node[keyword] = {name: rewritten(child, change) for name, child in node[keyword].items()}
    if "anyOf" in node:
        node["anyOf"] = [rewritten(member, change) for member in node["anyOf"]]
    return node

"""The manual's reference page: every field of the XR, its status and the inputs."""

from collections.abc import Iterator

from function.api import API_VERSION
from function.api.settings import Settings
from function.api.spec import DatabaseSpec
from function.api.status import DatabaseStatus
from function.schemas import dialects, inputs, markdown, xrds
from function.schemas.dialects import Schema

_ENVELOPE = ("apiVersion", "kind", "metadata")


def page() -> str:
    sections = [
        block
        for name, schema in inputs.sections().items()
        for block in (f"### {name}", markdown.prose(schema["description"]), _fields(schema, f"{name}."))
    ]
    publish = inputs.publish_schema()
    return markdown.page(
        "# Reference",
        f"Every kind here has `apiVersion: {API_VERSION}`; `init --group` publishes the XR under a group of your own. "
        "A required field is needed only if its parent is set. "
        "[Back ends](backends.md) says which fields each one supports.",
        "## The XR's spec",
        f"`{xrds.NAMESPACED_KIND}` is namespaced. `{xrds.CLAIM_KIND}` is the claim of the v1-style "
        f"`{xrds.LEGACY_KIND}`; there Crossplane owns `writeConnectionSecretToRef`, which has no default.",
        _fields(dialects.of(DatabaseSpec)),
        "## The XR's status",
        _fields(dialects.of(DatabaseStatus)),
        "## Settings",
        "The input of the Composition's step. It also takes one of the sections below: the one for its back end.",
        _fields(dialects.of(Settings)),
        *sections,
        "## Publish",
        markdown.prose(publish["description"]),
        _fields(publish),
        "## In an editor",
        "`schemas/` has JSON Schemas of all this. `init` copies them, and names them in the files that it writes:",
        "```yaml\n# yaml-language-server: $schema=schemas/sqldatabase.json\n```",
        "Use `sqldatabase.json` for XRs and claims, and `composition.json` for Compositions with either input.",
    )


def _fields(schema: Schema, prefix: str = "") -> str:
    fields = {name: field for name, field in schema["properties"].items() if prefix or name not in _ENVELOPE}
    return markdown.table(("Field", "Type", "Meaning"), _rows(schema | {"properties": fields}, prefix))


def _rows(schema: Schema, prefix: str) -> Iterator[tuple[str, str, str]]:
    for name, field in schema.get("properties", {}).items():
        required = ", required" if name in schema.get("required", ()) else ""
        yield f"`{prefix}{name}`", _type(field) + required, markdown.prose(dialects.described(field))
        for suffix, inner in (("", field), ("[]", field.get("items")), (".*", _values(field))):
            yield from _rows(inner or {}, f"{prefix}{name}{suffix}.")


def _values(field: Schema) -> Schema | None:
    values = next(iter(field.get("patternProperties", {}).values()), field.get("additionalProperties"))
    return values if isinstance(values, dict) else None


def _type(field: Schema) -> str:
    if "enum" in field:
        return ", ".join(f"`{choice}`" for choice in field["enum"])
    if "anyOf" in field:
        return " or ".join(map(_type, field["anyOf"]))
    if field.get(dialects.INT_OR_STRING):
        return "string or integer"
    if field.get("type") == "array":
        return f"list of {_type(field['items'])}" + (f" (up to {field['maxItems']})" if "maxItems" in field else "")
    if values := _values(field):
        return f"map of {_type(values)}"
    name = str(field.get("type", "anything"))
    if "maximum" in field and "minimum" in field:
        return f"{name} ({field['minimum']} to {field['maximum']})"
    return f"{name} (up to {field['maximum']})" if "maximum" in field else name

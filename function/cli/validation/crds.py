"""Checks composed resources against the CRDs that were given: fields, types, bounds and patterns, but no CEL rule."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from jsonschema import Draft4Validator, ValidationError, validators
from jsonschema.exceptions import UnknownType
from jsonschema.protocols import Validator

from function.api.problems import Problem, suggestion
from function.api.scalars import ENGINE_SPELLINGS
from function.cli import inputs
from function.cli.validation.compositions import Composition
from function.cli.validation.report import Place, Report, Steps, spelled
from function.manifests import Document
from function.sandbox.kube import Object
from function.sandbox.objects import dig
from function.schemas import dialects
from function.schemas.dialects import Schema

_ENVELOPE = ("apiVersion", "kind", "metadata")
_MAX_CHOICES = 12
# Kubernetes forbids $ref in a CRD, and following one would fetch a URL.
_Validator: type[Validator] = validators.extend(Draft4Validator, {"$ref": lambda *_: ()})  # type: ignore[no-untyped-call]


class Crds:
    def __init__(self, definitions: Sequence[Object]) -> None:
        self._by_kind = {(crd["spec"]["group"], dig(crd, "spec", "names", "kind")): crd for crd in definitions}
        self._validators: dict[tuple[str, str], Validator | None] = {}

    def check(self, key: str, resource: Object, xr: Document, composition: Composition, report: Report) -> None:
        api_version, kind = resource["apiVersion"], resource["kind"]
        group = api_version.rpartition("/")[0]
        if not self._by_kind or not group:
            return
        if (group, kind) not in self._by_kind:
            report.skip(xr, f"its {kind} ({group}), for which no CRD was given")
            return
        content = {name: value for name, value in inputs.without_nulls(resource).items() if name not in _ENVELOPE}
        try:
            validator = self._validator(api_version, kind)
            errors = list(validator.iter_errors(content)) if validator else []
        except (AttributeError, TypeError, ValueError, UnknownType, re.error):
            message = f"the CRD of {kind} has a malformed schema; give the CRD as its provider ships it"
            report.add(Place(xr), [Problem(f"{key}:kind", message)])
            return
        if validator is None:
            message = f"composes a {kind} as {api_version}, which its CRD does not serve; upgrade the provider"
            report.add(Place(xr), [Problem(f"{key}:apiVersion", message)])
            return
        engine = ENGINE_SPELLINGS.get(str(dig(xr.body, "spec", "engine")), "")
        places = (("engineOverrides", engine, key), ("overrides", key))
        for error in errors:
            for steps, message in _explained(error, kind, show_values=report.show_secrets):
                place = next((each for each in places if _touches(dig(composition.step, "input", *each), steps)), None)
                if composition.settings and place:
                    report.add(composition.settings, [Problem(f"Settings.{'.'.join(place)}.{spelled(steps)}", message)])
                else:
                    report.add(Place(xr), [Problem(f"{key}:{spelled(steps)}", message)])

    def _validator(self, api_version: str, kind: str) -> Validator | None:
        if (api_version, kind) not in self._validators:
            group, _, name = api_version.rpartition("/")
            versions = self._by_kind[group, kind]["spec"].get("versions") or ()
            served = [version for version in versions if version.get("name") == name and version.get("served", True)]
            schemas = [dig(version, "schema", "openAPIV3Schema") or {} for version in served]
            self._validators[api_version, kind] = _Validator(_strict(schemas[0])) if schemas else None
        return self._validators[api_version, kind]


def _strict(schema: Schema) -> Schema:
    """Return a JSON Schema with the checks of a strict API server."""

    def close(node: Schema) -> Schema:
        fields = node.get("properties") or {}
        is_open = node.get("x-kubernetes-preserve-unknown-fields") or node.get("x-kubernetes-embedded-resource")
        if node.get("type") == "object" and not is_open:
            node.setdefault("additionalProperties", False)
        if "required" in node:
            node["required"] = [name for name in node["required"] if "default" not in fields.get(name, {})]
        if not _compiles(node.get("pattern", "")):
            del node["pattern"]
        return node

    required = [name for name in schema.get("required", ()) if name not in _ENVELOPE]
    return dialects.standard(dialects.rewritten(schema | {"required": required}, close))


def _compiles(pattern: str) -> bool:
    """Go has some syntax that Python lacks, or reads differently."""
    try:
        return "[:" not in pattern and bool(re.compile(pattern))
    except re.error:
        return False


def _explained(error: ValidationError, kind: str, *, show_values: bool) -> Iterator[tuple[Steps, str]]:
    steps: Steps = tuple(error.absolute_path)
    instance: Any = error.instance
    bound: Any = error.validator_value
    if error.validator == "additionalProperties":
        known = dig(error.schema, "properties") or {}
        for name in sorted(instance.keys() - known.keys()):
            hint = suggestion(name, known)
            fix = hint if hint.endswith("?") or 0 < len(known) <= _MAX_CHOICES else "remove it, or upgrade the provider"
            yield (*steps, name), f"is not a field of {kind}; {fix}"
    elif error.validator == "required":
        for name in sorted(set(bound) - instance.keys()):
            yield (*steps, name), f"is required by the CRD of {kind}; set it in Settings.overrides"
    else:
        value = repr(instance) if show_values else "the value"
        spelling = " or ".join(map(str, bound)) if isinstance(bound, list) else bound
        wanted = {"type": f"the type {spelling}", "enum": spelling}.get(
            str(error.validator), f"a value within {error.validator} {spelling}"
        )
        yield steps, f"the CRD of {kind} rejects {value}; use {wanted}"


def _touches(patch: Any, steps: Steps) -> bool:
    """Whether the patch sets this field, something in it, or the list that it is in."""
    if not steps or isinstance(patch, list):
        return True
    return isinstance(patch, dict) and steps[0] in patch and _touches(patch[steps[0]], steps[1:])

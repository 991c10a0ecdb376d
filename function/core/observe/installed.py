"""Finds out which optional fields the installed CRDs have.

Schemas are large, so the answers are stored. They are checked again after an edit, or hourly while a field is missing.
"""

from collections.abc import Mapping

from function.api.scalars import is_lower
from function.backend_api.objects import Fields, Kind
from function.core.request import Request
from function.core.state.record import State

_RECHECK_SECONDS = 3600
_CRD = Kind("apiextensions.k8s.io/v1", "CustomResourceDefinition")


class Installed:
    """Answers a step's questions about the CRDs, and collects the answers for the record."""

    __slots__ = ("_answers", "_known", "_recent", "_request", "_server_kind", "_state", "_version")

    def __init__(
        self, request: Request, state: State, input_digest: str, server_kind: Kind, version: str | None
    ) -> None:
        self._request = request
        self._state = state
        self._server_kind = server_kind
        self._version = version
        self._recent = 0 <= request.now - state.fields_checked_at < _RECHECK_SECONDS
        due = not all(state.installed_fields.values()) and not self._recent
        self._known = state.installed_fields if state.input_digest == input_digest and not due else {}
        self._answers: dict[str, bool] = {}

    def has(self, kind: Kind, *path: str, value: str = "", since: str | None = None, likely: bool = True) -> bool:
        question = f"{kind.kind}:{'.'.join(path)}{value and f'={value}'}"
        answer = self._known.get(question)
        if answer is None:
            answer = self._look(kind, path, value, since, likely)
        self._answers[question] = answer
        return answer

    def to_remember(self) -> tuple[Mapping[str, bool], int]:
        """Return the answers, and when a "no" was last checked."""
        checked = any(not answer and question not in self._known for question, answer in self._answers.items())
        # Until the server's copy confirms the record, every reconcile checks. Storing each time would never converge.
        return self._answers, self._request.now if checked and not self._recent else self._state.fields_checked_at

    def _look(self, kind: Kind, path: tuple[str, ...], value: str, since: str | None, likely: bool) -> bool:
        request = self._request
        # Until Crossplane has answered, a yes would let the caller request an object of a kind that may be missing.
        meanwhile = likely and kind == self._server_kind
        # The server's own kind must be installed, so ignore a source of schemas that lacks it.
        if request.offers_schemas:
            schema, witness = request.schema(kind), request.schema(self._server_kind)
            if witness:
                return schema is not None and _has_path(schema, path, value)
            if not request.delivered_schema(kind):
                return meanwhile
        schema, witness = self._crd_schema(kind), self._crd_schema(self._server_kind)
        if witness:
            return schema is not None and _has_path(schema, path, value)
        # After empty schemas, waiting for the CRD too would take a stale read past Crossplane's six calls.
        if not (request.offers_schemas or request.delivered(_CRD, _crd_name(kind), "")):
            return meanwhile
        return not is_lower(self._version, since) if since and self._version else likely

    def _crd_schema(self, kind: Kind) -> Fields | None:
        version = kind.api_version.partition("/")[2]
        crd = self._request.require(_CRD, _crd_name(kind), "")
        versions = crd.each("spec", "versions") if crd else ()
        return next(
            (entry.at("schema", "openAPIV3Schema") for entry in versions if entry.text("name") == version), None
        )


def _crd_name(kind: Kind) -> str:
    singular = kind.kind.lower()
    plural = f"{singular[:-1]}ies" if singular.endswith("y") else f"{singular.removesuffix('s')}s"
    return f"{plural}.{kind.api_version.partition('/')[0]}"


def _has_path(schema: Fields, path: tuple[str, ...], value: str) -> bool:
    for step in path:
        while schema.has("items"):
            schema = schema.at("items")
        if schema.has("properties", step):
            schema = schema.at("properties", step)
        else:
            is_open = schema.has("additionalProperties") or schema.has("x-kubernetes-preserve-unknown-fields")
            return is_open or schema.has("$ref") or schema.has("allOf")
    return not value or value in (schema.get("enum") or [value])

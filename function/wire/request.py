"""A RunFunctionRequest as the core reads it. It notes whatever is asked for, so that it can be fetched."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function import passwords
from function.backend_api.objects import Fields, Kind, Observed
from function.core.questions import Answer, Question
from function.wire.fields import StructFields, StructObject

A = TypeVar("A")


class Selector(NamedTuple):
    kind: Kind
    name: str = ""
    namespace: str = ""
    label: tuple[str, str] | None = None


def _object(resource: fnv1.Resource) -> StructObject:
    return StructObject(resource.resource.fields, resource.connection_details)


def _key(kind: Kind, name: str, namespace: str) -> str:
    return f"{kind.kind}/{namespace}/{name}"


class WireRequest:
    def __init__(
        self,
        req: fnv1.RunFunctionRequest,
        now: int,
        new_password: Callable[[str], str],
        answers: Mapping[Question, Answer],
    ) -> None:
        self.now = now
        self.new_password = new_password
        self._answers = answers
        self._req = req
        observed = req.observed
        self._resources = observed.resources
        self.keys = list(self._resources)
        self.desired_keys = frozenset(req.desired.resources)
        self._objects: dict[str, StructObject] = {}
        self.xr = _object(observed.composite)
        self.awaiting = False
        self.required_resources: dict[str, Selector] = {}
        self.required_schemas: dict[str, Kind] = {}
        self.questions: dict[Question, None] = {}

    @property
    def offers_schemas(self) -> bool:
        return fnv1.CAPABILITY_REQUIRED_SCHEMAS in self._req.meta.capabilities

    def get(self, key: str) -> Observed | None:
        found = self._objects.get(key)
        if found is None and (resource := self._resources.get(key)) is not None:
            found = self._objects[key] = _object(resource)
        return found

    def desired(self, key: str) -> Observed | None:
        resource = self._req.desired.resources.get(key)
        return None if resource is None else _object(resource)

    def desired_detail(self, key: str) -> str:
        return self._req.desired.composite.connection_details.get(key, b"").decode(errors="surrogateescape")

    def require(self, kind: Kind, name: str, namespace: str) -> Observed | None:
        delivered = self._required(_key(kind, name, namespace), Selector(kind, name, namespace))
        # Some renderers match on the name alone.
        return next((each for each in delivered if each.metadata.text("namespace") == namespace), None)

    def delivered(self, kind: Kind, name: str, namespace: str) -> bool:
        return _key(kind, name, namespace) in self._req.required_resources

    def require_labelled(self, kind: Kind, label: str, value: str) -> Sequence[Observed]:
        return self._required(f"{kind.api_version}/{kind.kind}/{label}={value}", Selector(kind, label=(label, value)))

    def schema(self, kind: Kind) -> Fields | None:
        key = "/".join(kind)
        self.required_schemas[key] = kind
        delivered = self._req.required_schemas.get(key)
        if delivered is None:
            self.awaiting = True
            return None
        return StructFields(delivered.openapi_v3.fields) if delivered.openapi_v3.fields else None

    def delivered_schema(self, kind: Kind) -> bool:
        return "/".join(kind) in self._req.required_schemas

    def look_up(self, question: Question, answer_type: type[A]) -> A | None:
        answer = self._answers.get(question)
        if isinstance(answer, answer_type):
            return answer
        self.questions[question] = None
        return None

    def _required(self, key: str, selector: Selector) -> list[StructObject]:
        self.required_resources[key] = selector
        delivered = self._req.required_resources.get(key)
        self.awaiting |= delivered is None
        return [] if delivered is None else [_object(each) for each in delivered.items]


def RequestObservation(req: fnv1.RunFunctionRequest) -> WireRequest:  # noqa: N802
    """Return the observation for a `Call` of release 0.1.0, which has the time, passwords and answers itself."""
    return WireRequest(req, 0, passwords.generate, {})

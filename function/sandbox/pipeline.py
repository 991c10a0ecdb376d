"""Runs a Composition's steps as Crossplane does, fetching what each asks for until it asks for nothing new."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from crossplane.function.proto.v1 import run_function_pb2 as fnv1
from google.protobuf import struct_pb2
from google.protobuf.message import DecodeError

from function.sandbox.conditions import Condition, Event
from function.sandbox.definitions import Definitions
from function.sandbox.faults import Cache
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import SECRET, describe, dig, secret_bytes, secret_ref
from function.sandbox.structs import Conversions

Function = Callable[[fnv1.RunFunctionRequest], fnv1.RunFunctionResponse]

_MAX_CALLS = 6
_CAPABILITIES = (
    fnv1.CAPABILITY_CAPABILITIES,
    fnv1.CAPABILITY_REQUIRED_RESOURCES,
    fnv1.CAPABILITY_CREDENTIALS,
    fnv1.CAPABILITY_CONDITIONS,
    fnv1.CAPABILITY_REQUIRED_SCHEMAS,
)
_STATUSES = {fnv1.STATUS_CONDITION_TRUE: "True", fnv1.STATUS_CONDITION_FALSE: "False"}


class ReconcileError(Exception):
    """Ends a pass early. Its text becomes the message of the XR's `Synced` condition."""


class FunctionError(Exception):
    """A `Function` raises this where a gRPC call would fail. Any other exception is a bug, and is not caught."""


class Call(NamedTuple):
    step: str
    request: fnv1.RunFunctionRequest
    response: fnv1.RunFunctionResponse


@dataclass(slots=True)
class Run:
    """The results of the steps so far."""

    calls: list[Call] = field(default_factory=list)
    """Every call, those that only asked for requirements included."""
    desired: fnv1.State = field(default_factory=fnv1.State)
    context: struct_pb2.Struct = field(default_factory=struct_pb2.Struct)
    conditions: list[Condition] = field(default_factory=list)
    claim_condition_types: list[str] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    fatal: str | None = None
    """The message of a fatal result."""


@dataclass(slots=True)
class Pipeline:
    function_for: Callable[[Object], Function]
    """Gives the function that runs a step."""
    cache: Cache
    definitions: Definitions
    capabilities: bool = True
    """False behaves as Crossplane v2.0, which announces no capabilities and sends no schemas."""
    remembers_requirements: bool = False
    """True behaves as Crossplane v2.4, whose first call already holds what the step required in the previous pass."""
    conversions: Conversions = field(default_factory=Conversions)
    _required: dict[tuple[str, str], fnv1.Requirements] = field(default_factory=dict)

    def run(self, composition: Object, observed: fnv1.State, run: Run) -> None:
        """Run every step and record its results in `run`, even when this raises `ReconcileError`."""
        uid = observed.composite.resource.fields["metadata"].struct_value.fields["uid"].string_value
        required = {}
        for step in composition["spec"]["pipeline"]:
            try:
                earlier = self._required.get((uid, step["step"]), fnv1.Requirements())
                rsp = self._run_step(step, self._first_request(step, observed, earlier, run), run)
            except FunctionError as error:
                raise ReconcileError(f'cannot run Composition pipeline step "{step["step"]}": {error}') from error
            run.desired, run.context = rsp.desired, rsp.context
            _record(step["step"], rsp, run)
            required[uid, step["step"]] = fnv1.Requirements(resources=rsp.requirements.resources)
        if self.remembers_requirements:
            self._required |= required

    def _first_request(
        self, step: Object, observed: fnv1.State, earlier: fnv1.Requirements, run: Run
    ) -> fnv1.RunFunctionRequest:
        req = fnv1.RunFunctionRequest()
        req.observed.CopyFrom(observed)
        req.desired.CopyFrom(run.desired)
        req.context.CopyFrom(run.context)
        if step.get("input"):
            req.input.CopyFrom(self.conversions.to_struct(step["step"], step["input"]))
        for credential in step.get("credentials") or ():
            if credential.get("source") == "Secret" and (source := credential.get("secretRef")):
                ref = secret_ref(source["name"], source["namespace"])
                if not (secret := self.cache.get(ref)):
                    raise FunctionError(f'cannot get credential "{credential["name"]}": {describe(ref)} not found')
                req.credentials[credential["name"]].credential_data.data.update(secret_bytes(secret))
        self._deliver(earlier, req)
        self._deliver(_declared_requirements(step), req)
        req.meta.tag = hashlib.sha256(req.SerializeToString(deterministic=True)).hexdigest()
        if self.capabilities:
            req.meta.capabilities.extend(_CAPABILITIES)
        return req

    def _run_step(self, step: Object, first: fnv1.RunFunctionRequest, run: Run) -> fnv1.RunFunctionResponse:
        function = self.function_for(step)
        req, asked = first, fnv1.Requirements()
        for number in range(_MAX_CALLS):
            rsp = function(_over_the_wire(req))
            run.calls.append(Call(step["step"], req, rsp))
            if rsp.requirements == asked or any(result.severity == fnv1.SEVERITY_FATAL for result in rsp.results):
                return rsp
            req, asked = fnv1.RunFunctionRequest(), rsp.requirements
            req.CopyFrom(first)
            self._deliver(asked, req)
            if self.remembers_requirements and number == 0 and req == first:
                return rsp
            req.context.CopyFrom(rsp.context)
        raise FunctionError(f"requirements didn't stabilize after the maximum number of iterations ({_MAX_CALLS - 1})")

    def _deliver(self, asked: fnv1.Requirements, req: fnv1.RunFunctionRequest) -> None:
        for name, selector in asked.extra_resources.items():
            req.extra_resources[name].CopyFrom(self._fetch(selector))
        for name, selector in asked.resources.items():
            req.required_resources[name].CopyFrom(self._fetch(selector))
        if self.capabilities:
            for name, kind in asked.schemas.items():
                req.required_schemas[name].CopyFrom(self.definitions.schema(kind.api_version, kind.kind))

    def _fetch(self, selector: fnv1.ResourceSelector) -> fnv1.Resources:
        kind = (selector.api_version, selector.kind)
        namespace = "" if self.definitions.is_cluster_scoped(*kind) else selector.namespace
        if selector.HasField("match_name"):
            if not selector.match_name or (kind == SECRET and not namespace):
                raise FunctionError(f"cannot get required resource by name: a {selector.kind} needs its full name")
            named = self.cache.get(Ref(*kind, selector.match_name, namespace))
            found = [named] if named else []
        else:
            found = [obj for obj in self.cache.list(*kind) if _matches(obj, namespace, selector.match_labels.labels)]
            found.sort(key=lambda obj: f"{Ref.to(obj).namespace}/{Ref.to(obj).name}")
        resources = fnv1.Resources()
        for obj in found:
            resources.items.add().resource.CopyFrom(self.conversions.to_struct(Ref.to(obj), obj))
        return resources


def _over_the_wire(req: fnv1.RunFunctionRequest) -> fnv1.RunFunctionRequest:
    """Copy a request by way of its bytes, so that one too deeply nested for a server fails here too."""
    try:
        return fnv1.RunFunctionRequest.FromString(req.SerializeToString())
    except DecodeError as error:
        raise FunctionError("the request is nested more deeply than protobuf can decode") from error


def _matches(obj: Object, namespace: str, labels: Mapping[str, str]) -> bool:
    in_namespace = not namespace or obj["metadata"].get("namespace") == namespace
    return in_namespace and all(dig(obj, "metadata", "labels", key) == value for key, value in labels.items())


def _declared_requirements(step: Object) -> fnv1.Requirements:
    """Return what the Composition itself requires for a step."""
    asked = fnv1.Requirements()
    for entry in dig(step, "requirements", "requiredResources") or ():
        selector = asked.resources[entry["requirementName"]]
        selector.api_version, selector.kind = entry["apiVersion"], entry["kind"]
        selector.namespace = entry.get("namespace") or ""
        if entry.get("name"):
            selector.match_name = entry["name"]
        else:
            selector.match_labels.labels.update(entry.get("matchLabels") or {})
    for entry in dig(step, "requirements", "requiredSchemas") or ():
        kind = asked.schemas[entry["requirementName"]]
        kind.api_version, kind.kind = entry["apiVersion"], entry["kind"]
    return asked


def _record(step: str, rsp: fnv1.RunFunctionResponse, run: Run) -> None:
    for condition in rsp.conditions:
        status = _STATUSES.get(condition.status, "Unknown")
        run.conditions.append(Condition(condition.type, status, condition.reason, condition.message))
        if condition.target == fnv1.TARGET_COMPOSITE_AND_CLAIM:
            run.claim_condition_types.append(condition.type)
    for result in rsp.results:
        if result.severity == fnv1.SEVERITY_FATAL:
            run.fatal = result.message
            raise ReconcileError(f'pipeline step "{step}" returned a fatal result: {result.message}')
        kind = "Normal" if result.severity == fnv1.SEVERITY_NORMAL else "Warning"
        on_claim = result.target == fnv1.TARGET_COMPOSITE_AND_CLAIM
        run.events.append(Event(kind, result.reason or "ComposeResources", result.message, on_claim, step))

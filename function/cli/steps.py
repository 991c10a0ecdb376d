"""Decides what runs each step of a Composition: our function, a locally running function, or a file of results."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click
import grpc
from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function import manifests
from function.cli import inputs
from function.sandbox import composed, conditions
from function.sandbox.kube import Object
from function.sandbox.objects import dig, merge_patch
from function.sandbox.pipeline import Function, FunctionError
from function.sandbox.structs import from_struct

CALL_SECONDS = 60

_OUR_GROUP = "database.fn.crossplane.io/"
_OUR_NAME = "function-database"
_RUNTIME = "render.crossplane.io/runtime"
_TARGET = "render.crossplane.io/runtime-development-target"
_DEFAULT_TARGET = "localhost:9443"
_HOW_TO_RUN = f"run that function with --insecure and annotate it `{_RUNTIME}: Development` in the FUNCTIONS file"
_FILE_STEP = "--desired-resources"
_METHODS = tuple(
    f"/apiextensions.fn.proto.{version}.FunctionRunnerService/RunFunction" for version in ("v1", "v1beta1")
)

desired_resources_option = click.option(
    "--desired-resources",
    type=inputs.FILE_OR_FOLDER,
    help="Use these resources in place of the output of all other pipeline steps.",
)


class Steps(NamedTuple):
    composition: Object
    others: dict[str, Function]
    """The function of each step that is not ours, by the step's name."""
    functions: dict[str, Function]
    """The functions that nested XRs' Compositions call, by function name."""

    def options(self) -> dict[str, Any]:
        """Return the options for a `Simulation` of these steps."""
        return {"steps": self.others, "functions": self.functions, "stands_in": True}


def resolve(
    composition: Object,
    functions_path: Path | None,
    desired_path: Path | None,
    *,
    annotations: Mapping[str, str],
    timeout_seconds: float,
    further: Sequence[Object] = (),
) -> Steps:
    """Find a function for each step, also in `further` Compositions. `annotations` are set on every Function."""
    pipeline = composition["spec"]["pipeline"]
    functions = {obj["metadata"]["name"]: obj for obj in inputs.objects([functions_path]) if obj["kind"] == "Function"}

    def listening(name: str) -> Function | None:
        settings = {**(dig(functions.get(name), "metadata", "annotations") or {}), **annotations}
        is_local = settings.get(_RUNTIME) == "Development"
        return _listening_at(settings.get(_TARGET, _DEFAULT_TARGET), name, timeout_seconds) if is_local else None

    called = {_function(step) for each in further for step in each["spec"]["pipeline"] if not is_ours(step)}
    by_name = {name: listening(name) or _absent(name) for name in called}
    if desired_path:
        ours = [{"step": _FILE_STEP}, *filter(is_ours, pipeline)]
        replaced = merge_patch(composition, {"spec": {"pipeline": ours}})
        return Steps(replaced, {_FILE_STEP: _composing(desired_path)}, by_name)

    others = {}
    for step in (step for step in pipeline if not is_ours(step)):
        if (function := listening(_function(step))) is None:
            raise click.ClickException(
                f'step "{step["step"]}" calls {_function(step)}, and this command starts no containers. Either '
                f"{_HOW_TO_RUN}, or give what it composes with --desired-resources."
            )
        others[step["step"]] = function
    return Steps(composition, others, by_name)


def _function(step: Object) -> str:
    return str(step["functionRef"]["name"])


def _absent(name: str) -> Function:
    """An extra Composition may never be used, so a missing function is an error only when it is called."""

    def call(req: fnv1.RunFunctionRequest) -> fnv1.RunFunctionResponse:
        raise FunctionError(f"this command starts no containers, so {name} is not running: {_HOW_TO_RUN}")

    return call


def is_ours(step: Object) -> bool:
    api_version = str(dig(step, "input", "apiVersion"))
    return api_version.startswith(_OUR_GROUP) or step["functionRef"]["name"].endswith(_OUR_NAME)


def _listening_at(target: str, name: str, timeout_seconds: float) -> Function:
    def call(req: fnv1.RunFunctionRequest) -> fnv1.RunFunctionResponse:
        # Requests contain passwords and are not encrypted, so never send them through a proxy.
        with grpc.insecure_channel(target, [("grpc.enable_http_proxy", 0)]) as channel:
            for method in _METHODS:
                try:
                    stub = channel.unary_unary(
                        method, fnv1.RunFunctionRequest.SerializeToString, fnv1.RunFunctionResponse.FromString
                    )
                    return stub(req, timeout=timeout_seconds)
                except grpc.RpcError as error:
                    code, details = error.code(), error.details()
                    if code != grpc.StatusCode.UNIMPLEMENTED:
                        break
        if code == grpc.StatusCode.UNAVAILABLE:
            raise FunctionError(f"{name} does not answer at {target}: start it with --insecure, or correct {_TARGET}")
        raise FunctionError(f"{name} at {target} failed with {code.name}: {details}")

    return call


def _composing(path: Path) -> Function:
    """Return a function that desires the file's resources, and sets their readiness as function-auto-ready would."""
    resources = _by_key(inputs.objects([path], inputs.Desired), path)

    def compose(req: fnv1.RunFunctionRequest) -> fnv1.RunFunctionResponse:
        rsp = fnv1.RunFunctionResponse(context=req.context)
        xr_kind = req.observed.composite.resource["apiVersion"], req.observed.composite.resource["kind"]
        for key, obj in resources.items():
            # The output of a render starts with the XR itself.
            if (obj["apiVersion"], obj["kind"]) == xr_kind and not composed.resource_key(obj):
                continue
            rsp.desired.resources[key].resource.update(merge_patch(obj, {"metadata": {"ownerReferences": None}}))
            if observed := req.observed.resources.get(key):
                has_no_status = obj["apiVersion"] == "v1" or obj["kind"].endswith("ProviderConfig")
                is_ready = has_no_status or conditions.is_ready(from_struct(observed.resource))
                rsp.desired.resources[key].ready = fnv1.READY_TRUE if is_ready else fnv1.READY_UNSPECIFIED
        return rsp

    return compose


def _by_key(objects: Sequence[Object], path: Path) -> dict[str, Object]:
    resources = {}
    for obj in objects:
        key = composed.resource_key(obj) or dig(obj, "metadata", "name")
        if not key or key in resources:
            message = f"a {obj['kind']} has no unique name: annotate it with {composed.KEY_ANNOTATION}"
            raise manifests.ManifestError(path, None, message)
        resources[key] = obj
    return resources

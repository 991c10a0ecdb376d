"""Decides what runs each step of a Composition: our function, one that listens locally, or a file in its place."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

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

_OUR_GROUP = "database.fn.crossplane.io/"
_OUR_NAME = "function-database"
_RUNTIME = "render.crossplane.io/runtime"
_TARGET = "render.crossplane.io/runtime-development-target"
_DEFAULT_TARGET = "localhost:9443"
_FILE_STEP = "--desired-resources"
_METHODS = tuple(
    f"/apiextensions.fn.proto.{version}.FunctionRunnerService/RunFunction" for version in ("v1", "v1beta1")
)

desired_resources_option = click.option(
    "--desired-resources",
    type=inputs.FILE_OR_FOLDER,
    help="Resources that stand in for what all other functions of the pipeline would compose.",
)


class Steps(NamedTuple):
    composition: Object
    others: dict[str, Function]
    """The function of each step that is not ours, by the step's name."""


def resolve(
    composition: Object,
    functions_path: Path | None,
    desired_path: Path | None,
    *,
    annotations: Mapping[str, str],
    timeout_seconds: float,
) -> Steps:
    """Find a function for each step. `annotations` override those of every Function."""
    pipeline = composition["spec"]["pipeline"]
    functions = {obj["metadata"]["name"]: obj for obj in inputs.objects([functions_path]) if obj["kind"] == "Function"}
    if desired_path:
        ours = [{"step": _FILE_STEP}, *filter(is_ours, pipeline)]
        return Steps(merge_patch(composition, {"spec": {"pipeline": ours}}), {_FILE_STEP: _composing(desired_path)})

    others = {}
    for step in (step for step in pipeline if not is_ours(step)):
        name = step["functionRef"]["name"]
        settings = {**(dig(functions.get(name), "metadata", "annotations") or {}), **annotations}
        if settings.get(_RUNTIME) != "Development":
            raise click.ClickException(
                f'step "{step["step"]}" calls {name}, and this command starts no containers. Either run that function '
                f"with --insecure and annotate it `{_RUNTIME}: Development` in the FUNCTIONS file, or give what it "
                "composes with --desired-resources."
            )
        others[step["step"]] = _listening_at(settings.get(_TARGET, _DEFAULT_TARGET), name, timeout_seconds)
    return Steps(composition, others)


def is_ours(step: Object) -> bool:
    api_version = str(dig(step, "input", "apiVersion"))
    return api_version.startswith(_OUR_GROUP) or step["functionRef"]["name"].endswith(_OUR_NAME)


def _listening_at(target: str, name: str, timeout_seconds: float) -> Function:
    def call(req: fnv1.RunFunctionRequest) -> fnv1.RunFunctionResponse:
        # Requests hold passwords and travel unencrypted, so they never go by way of a proxy.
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
    """Return a function that desires the file's resources, and judges them as function-auto-ready would."""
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
                is_ready = obj["apiVersion"] == "v1" or conditions.is_ready(from_struct(observed.resource))
                rsp.desired.resources[key].ready = fnv1.READY_TRUE if is_ready else fnv1.READY_UNSPECIFIED
        return rsp

    return compose


def _by_key(objects: Sequence[Object], path: Path) -> dict[str, Object]:
    resources = {}
    for obj in objects:
        key = composed.resource_key(obj) or dig(obj, "metadata", "name")
        if not key or key in resources:
            message = f"a {obj['kind']} has no key of its own: annotate it with {composed.KEY_ANNOTATION}"
            raise manifests.ManifestError(path, None, message)
        resources[key] = obj
    return resources

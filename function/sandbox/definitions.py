"""What the CRDs, XRDs and OpenAPI documents that were given to a cluster say about its kinds."""

from collections.abc import Sequence
from typing import Any

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.sandbox.cluster import Cluster
from function.sandbox.kube import Object
from function.sandbox.objects import clone, dig
from function.sandbox.structs import to_struct

_CRD = ("apiextensions.k8s.io/v1", "CustomResourceDefinition")
_XRD_VERSIONS = ("apiextensions.crossplane.io/v1", "apiextensions.crossplane.io/v2")
_GVK = "x-kubernetes-group-version-kind"


class Definitions:
    def __init__(self, cluster: Cluster, openapi_documents: Sequence[Object] = ()) -> None:
        self._cluster = cluster
        self._documents = openapi_documents
        self._schemas: dict[tuple[str, str], tuple[Object | None, fnv1.Schema]] = {}

    def schema(self, api_version: str, kind: str) -> fnv1.Schema:
        """Return the schema that a function requires. An unknown kind gets an empty one."""
        crd = self._crd(api_version, kind)
        cached = self._schemas.get((api_version, kind))
        if cached is None or cached[0] is not crd:
            group, _, version = api_version.rpartition("/")
            gvk = [{"group": group, "version": version, "kind": kind}]
            schema = fnv1.Schema()
            if found := _version_schema(crd, version) or self._published_schema(gvk):
                schema.openapi_v3.CopyFrom(to_struct({**found, _GVK: gvk}))
            cached = self._schemas[api_version, kind] = (crd, schema)
        return cached[1]

    def is_cluster_scoped(self, api_version: str, kind: str) -> bool:
        """Whether the kind's CRD is cluster-scoped. False if it has no CRD."""
        return bool(dig(self._crd(api_version, kind), "spec", "scope") == "Cluster")

    def xrd(self, api_version: str, kind: str) -> Object | None:
        """Return the XRD that defines this kind of XR or claim."""
        xrds = [x for version in _XRD_VERSIONS for x in self._cluster.peek_all(version, "CompositeResourceDefinition")]
        return _defining(xrds, api_version, kind, "names") or _defining(xrds, api_version, kind, "claimNames")

    def is_legacy(self, xr: Object) -> bool:
        """Whether the XR is v1 style. Without an XRD, that means it has neither a namespace nor `spec.crossplane`."""
        if xrd := self.xrd(xr["apiVersion"], xr["kind"]):
            default = "LegacyCluster" if xrd["apiVersion"] == _XRD_VERSIONS[0] else "Namespaced"
            return bool(xrd["spec"].get("scope", default) == "LegacyCluster")
        return not xr["metadata"].get("namespace") and dig(xr, "spec", "crossplane") is None

    def with_defaults(self, obj: Object) -> Object:
        """Return an XR or claim with its XRD's defaults filled in."""
        return defaulted(obj, self.xrd(obj["apiVersion"], obj["kind"]))

    def status_as_read(self, xr: Object) -> Object:
        """Return the XR's status as the API server serves it: pruned by today's XRD, and with its defaults."""
        schema = self._status_schema(xr)
        status: Object = _defaulted(_pruned(xr["status"], schema), schema)
        return status

    def undeclared_status(self, xr: Object, status: Object) -> str:
        """Return the path of a field that the XRD lacks, which server-side apply rejects instead of pruning."""
        return _first_dropped(status, _pruned(status, self._status_schema(xr)), ".status")

    def _status_schema(self, xr: Object) -> Object | None:
        """An XRD without a status schema is treated as incomplete, and allows any status."""
        xrd = self.xrd(xr["apiVersion"], xr["kind"])
        schema = xrd and dig(_version_schema(xrd, xr["apiVersion"].rpartition("/")[2]), "properties", "status")
        if not isinstance(fields := dig(schema, "properties"), dict):
            return None
        crossplanes: Object = {name: {} for name in ("conditions", "connectionDetails", "claimConditionTypes")}
        return {**(schema or {}), "properties": fields | crossplanes}

    def _crd(self, api_version: str, kind: str) -> Object | None:
        return _defining(self._cluster.peek_all(*_CRD), api_version, kind, "names")

    def _published_schema(self, gvk: list[dict[str, str]]) -> Object | None:
        for document in self._documents:
            schemas = dig(document, "components", "schemas") or {}
            for name, schema in schemas.items():
                if dig(schema, _GVK) == gvk:
                    flattened: Object = _without_references(schema, schemas, (name,))
                    return flattened
        return None


def defaulted(obj: Object, xrd: Object | None) -> Object:
    filled: Object = _defaulted(obj, _version_schema(xrd, obj["apiVersion"].rpartition("/")[2]))
    return filled


def without_descriptions(crd: Any) -> Any:
    """Drop descriptions. They are most of a CRD, which is copied into every request that needs its schema."""
    if isinstance(crd, dict):
        kept = (item for item in crd.items() if item[0] != "description" or not isinstance(item[1], str))
        return {name: without_descriptions(value) for name, value in kept}
    return [without_descriptions(each) for each in crd] if isinstance(crd, list) else crd


def _defining(definitions: Sequence[Object], api_version: str, kind: str, names: str) -> Object | None:
    group = api_version.rpartition("/")[0]
    return next(
        (d for d in definitions if dig(d, "spec", names, "kind") == kind and d["spec"].get("group") == group), None
    )


def _version_schema(definition: Object | None, version: str) -> Object | None:
    for entry in dig(definition, "spec", "versions") or ():
        if dig(entry, "name") == version and entry.get("served", True):
            schema = dig(entry, "schema", "openAPIV3Schema")
            return schema if isinstance(schema, dict) else None
    return None


def _without_references(node: Any, schemas: Object, open_names: tuple[str, ...]) -> Any:
    """Put each referenced schema in its reference's place. One that contains itself becomes a plain object."""
    if isinstance(node, list):
        return [_without_references(item, schemas, open_names) for item in node]
    if not isinstance(node, dict):
        return node
    wrapped = node.get("allOf")
    reference = dig(wrapped[0] if isinstance(wrapped, list) and len(wrapped) == 1 else node, "$ref")
    if not isinstance(reference, str):
        return {key: _without_references(value, schemas, open_names) for key, value in node.items()}
    name = reference.rpartition("/")[2]
    if name in open_names or name not in schemas:
        return {"type": "object"}
    return _without_references(schemas[name], schemas, (*open_names, name))


def _pruned(value: Any, schema: Any) -> Any:
    if isinstance(value, list):
        return [_pruned(item, dig(schema, "items")) for item in value]
    fields = dig(schema, "properties")
    if not (isinstance(value, dict) and isinstance(fields, dict)) or schema.get("x-kubernetes-preserve-unknown-fields"):
        return value
    return {name: _pruned(item, fields[name]) for name, item in value.items() if name in fields}


def _first_dropped(value: Any, kept: Any, path: str) -> str:
    if value == kept:
        return ""
    if isinstance(value, list):
        parts = (_first_dropped(each, kept[index], f"{path}[{index}]") for index, each in enumerate(value))
    else:
        parts = (
            _first_dropped(each, kept[name], f"{path}.{name}") if name in kept else f"{path}.{name}"
            for name, each in value.items()
        )
    return next(filter(None, parts))


def _defaulted(value: Any, schema: Object | None) -> Any:
    if not isinstance(schema, dict):
        return value
    if isinstance(value, list):
        return [_defaulted(item, schema.get("items")) for item in value]
    if not isinstance(value, dict):
        return value
    properties = schema["properties"] if isinstance(schema.get("properties"), dict) else {}
    filled = dict(value)
    for name, field in properties.items():
        if filled.get(name) is None and dig(field, "default") is not None:
            filled[name] = clone(field["default"])
    return {
        name: _defaulted(item, properties.get(name, schema.get("additionalProperties")))
        for name, item in filled.items()
    }

"""Adds the bulk that a real cluster sends and the simulation leaves out: every status field, and managedFields."""

from functools import cache
from typing import Any

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from benchmarks import managed_fields
from function.sandbox.kube import Object
from function.sandbox.structs import from_struct, to_struct
from tests.support import tools
from tests.support.kube_client import read_manifests

_ARN = "arn:aws:ec2:eu-west-1:123456789012:security-group/sg-0123456789abcdef0"
_TAGS = {"crossplane-kind": "instance.rds.aws.m.upbound.io", "crossplane-name": "db", "crossplane-providerconfig": "x"}
_TIME = "2026-01-01T00:00:00Z"
_TYPICAL: Object = {
    "arn": _ARN,
    "availableMaintenanceVersions": ["POSTGRES_16_10.R20251004.01_14"],
    "backupTarget": "region",
    "databaseInsightsMode": "standard",
    "engineLifecycleSupport": "open-source-rds-extended-support",
    "hostedZoneId": "Z29XKXDKYMONMX",
    "ingress": [{"cidrBlocks": ["10.0.0.0/16"], "fromPort": 5432, "protocol": "tcp", "toPort": 5432}],
    "kmsKeyId": "arn:aws:kms:eu-west-1:123456789012:key/1234abcd-12ab-34cd-56ef-1234567890ab",
    "latestRestorableTime": _TIME,
    "licenseModel": "postgresql-license",
    "networkType": "IPV4",
    "optionGroupName": "default:postgres-16",
    "selfLink": "https://sqladmin.googleapis.com/sql/v1beta4/projects/example/instances/team-a-orders-0123456789abcdef",
    "supportedNetworkTypes": ["IPV4"],
    "tags": _TAGS,
    "tagsAll": _TAGS,
    "upgradeRolloutOrder": "second",
    "vpcId": "vpc-0123456789abcdef0",
}
"""Values for the fields of status.atProvider that a cloud fills and the simulation does not. The others are empty."""
_EMPTY: Object = {"string": "", "boolean": False, "number": 0, "integer": 0}
"""A provider leaves out an empty list or block."""

_POD = "orders-00000-0123abcd-1"
_CNPG_STATUS: Object = {
    "availableArchitectures": [{"goArch": each, "hash": "0123456789abcdef" * 4} for each in ("amd64", "arm64")],
    "cloudNativePGCommitHash": "0123abcd",
    "cloudNativePGOperatorHash": "0123456789abcdef" * 4,
    "configMapResourceVersion": {"metrics": {"cnpg-default-monitoring": "1000"}},
    "currentPrimaryTimestamp": _TIME,
    "healthyPVC": [_POD],
    "instanceNames": [_POD],
    "instancesReportedState": {_POD: {"ip": "10.0.0.10", "isPrimary": True, "timeLineID": 1}},
    "instancesStatus": {"healthy": [_POD]},
    "latestGeneratedNode": 1,
    "poolerIntegrations": {"pgBouncerIntegration": {}},
    "pvcCount": 1,
    "switchReplicaClusterStatus": {},
    "systemID": "7000000000000000000",
    "targetPrimary": _POD,
    "targetPrimaryTimestamp": _TIME,
    "timelineID": 1,
    "topology": {"instances": {_POD: {}}, "nodesUsed": 1, "successfullyExtracted": True},
}


def enrich(req: fnv1.RunFunctionRequest) -> fnv1.RunFunctionRequest:
    rich = fnv1.RunFunctionRequest()
    rich.CopyFrom(req)
    required = (item for found in rich.required_resources.values() for item in found.items)
    xr = rich.observed.composite
    for each in (xr, *rich.observed.resources.values(), *required):
        obj = with_every_status_field(from_struct(each.resource))
        written = managed_fields.of_xr if each is xr else managed_fields.of_composed
        obj["metadata"]["managedFields"] = written(obj)
        each.resource.CopyFrom(to_struct(obj))
    return rich


def with_every_status_field(obj: Object) -> Object:
    status = obj.get("status", {})
    if status and (obj["apiVersion"], obj["kind"]) == ("postgresql.cnpg.io/v1", "Cluster"):
        return obj | {"status": _CNPG_STATUS | status}
    if status.get("atProvider") and ".upbound.io/" in obj["apiVersion"]:
        schema = _at_provider_schema(obj["apiVersion"], obj["kind"])
        return obj | {"status": status | {"atProvider": _filled(status["atProvider"], schema)}}
    return obj


@cache
def _at_provider_schema(api_version: str, kind: str) -> Object:
    group, version = api_version.split("/")
    [crd] = read_manifests(*tools.crd_folder().glob(f"*/{group}_{kind.lower()}s.yaml"))
    [schema] = [each["schema"] for each in crd["spec"]["versions"] if each["name"] == version]
    return schema["openAPIV3Schema"]["properties"]["status"]["properties"]["atProvider"]


def _filled(value: Any, schema: Object) -> Any:
    if not (isinstance(value, dict) and "properties" in schema):
        return value
    return {
        name: _filled(value[name], field) if name in value else _TYPICAL.get(name, _EMPTY.get(field["type"]))
        for name, field in schema["properties"].items()
        if name in value or name in _TYPICAL or field["type"] in _EMPTY
    }

"""The shipped examples, in either scope and with changes."""

import copy
from functools import cache

from function import backends, manifests
from function.backend_api.features import SUPPORTED
from function.sandbox.objects import merge_patch
from tests.support.tools import REPOSITORY

NAMESPACE = "team-a"
PRIVATE_NAMESPACE = "crossplane-system"
SECRET = "db-conn"

CASES = [
    (backend, scope)
    for backend in backends.NAMES
    for scope in ("namespaced", "claim")
    if backends.load(backend).server_kind("postgres", scope == "claim")
]
"""Every back end, in every scope that it can compose."""


def supports(backend, feature):
    return backends.load(backend).spec.features[feature] == SUPPORTED


def is_claim_only(backend):
    return (backend, "namespaced") not in CASES


@cache
def read(backend, name):
    return manifests.load(REPOSITORY / "example" / backend / name)[0].body


def xr(backend, scope="namespaced", spec=None, name="orders", namespace=NAMESPACE):
    example = read(backend, "claim.yaml" if is_claim_only(backend) else "xr.yaml")
    kind = "SQLDatabaseClaim" if scope == "claim" else "SQLDatabase"
    changes = {"kind": kind, "metadata": {"name": name, "namespace": namespace}, "spec": spec or {}}
    return merge_patch(copy.deepcopy(example), changes)


def composition(backend, scope="namespaced", settings=None):
    example = copy.deepcopy(read(backend, "composition.yaml"))
    spec = example["spec"]
    spec["compositeTypeRef"]["kind"] = "XSQLDatabase" if scope == "claim" else "SQLDatabase"
    spec.pop("writeConnectionSecretsToNamespace", None)
    if scope == "claim":
        spec["writeConnectionSecretsToNamespace"] = PRIVATE_NAMESPACE
    step = spec["pipeline"][-1]
    step["input"] = merge_patch(step["input"], settings or {})
    return example


def login_secret(username="dbowner", password="Correct-Horse-7-Battery", name="my-login", namespace=NAMESPACE):
    metadata = {"name": name, "namespace": namespace}
    data = {"username": username, "password": password}
    return {"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": data}

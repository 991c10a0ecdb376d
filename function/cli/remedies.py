"""Suggests fixes for mistakes in other steps' resources that block the Secret and show in no condition."""

import re
from collections.abc import Iterator, Mapping

from function.sandbox import conditions
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import dig
from function.sandbox.providers.managed import ManagedProvider
from function.sandbox.simulation import Simulation

_BESIDE_BASE = ("patches", "connectionDetails", "readinessChecks")
_NOT_A_MEMBER = re.compile(r'must be able to SET ROLE "(.+)"')
_UNDECLARED = re.compile(r"\.(status\S+): field not declared in schema")
_NO_USERNAME = "MasterUsername must be provided"


def find(world: Simulation) -> list[str]:
    resources = dict(sorted(world.resources().items()))
    found = [*_undeclared_status(world), *_inside_base(resources)]
    for key, obj in resources.items():
        for remedy in (_other_group, _dangling_reference, _refusal):
            found += remedy(world, key, obj)
    return found


def _undeclared_status(world: Simulation) -> Iterator[str]:
    synced = conditions.conditions_of(world.xr()).get("Synced")
    if synced and (field := _UNDECLARED.search(synced.message)):
        yield f"A step writes {field[1]}, which the XRD lacks; declare it in the XRD's schema, or stop writing it"


def _inside_base(resources: Mapping[str, Object]) -> Iterator[str]:
    for field in _BESIDE_BASE:
        if keys := [key for key, obj in resources.items() if field in obj]:
            yield f"Crossplane would send {field} as a field of {', '.join(keys)}; move it out of base, or remove it"


def _other_group(world: Simulation, key: str, obj: Object) -> Iterator[str]:
    """Name the API version that has the kind, where the same provider serves it under another."""
    ref = Ref.to(obj)
    if ref not in world.stand_ins.unplayed or not ref.kind.endswith("Instance"):
        return
    served = (
        each for provider in world.providers if isinstance(provider, ManagedProvider) for each in provider.clients
    )
    for version, kind in served:
        # Upjet's providers have an Instance in most of their groups.
        if kind == ref.kind != "Instance" and _provider_of(version) == _provider_of(ref.api_version):
            yield f"If {ref.api_version} has no {kind} in your cluster, set the apiVersion of {key} to {version}"
            return


def _provider_of(api_version: str) -> str:
    return api_version.partition("/")[0].partition(".")[2]


def _dangling_reference(world: Simulation, key: str, obj: Object) -> Iterator[str]:
    """A reference by name that finds nothing, where the XR composes just one resource of the kind."""
    waiting = (each.unresolved.get(Ref.to(obj)) for each in world.providers if isinstance(each, ManagedProvider))
    for reference in filter(None, waiting):
        stem = reference.stem or reference.field
        targets = [name for name, each in world.resources().items() if each["kind"] == reference.kind]
        if dig(obj, "spec", "forProvider", f"{stem}Ref") and len(targets) == 1:
            selector = f"{stem}Selector: {{matchControllerRef: true}}"
            yield f"If {key} should refer to {targets[0]}, replace its spec.forProvider.{stem}Ref with {selector}"


def _refusal(world: Simulation, key: str, obj: Object) -> Iterator[str]:
    synced = conditions.conditions_of(obj).get("Synced")
    error = synced.message if synced else ""
    if _NO_USERNAME in error:
        yield f"{key} names no administrator; give it one, such as spec.forProvider.masterUsername: dbadmin"
    if (owner := _NOT_A_MEMBER.search(error)) and (administrator := _administrator(world, obj)):
        config = ", ".join(f"{field}: {value}" for field, value in obj["spec"]["providerConfigRef"].items())
        spec = f"{{forProvider: {{role: {administrator}, memberOf: {owner[1]}}}, providerConfigRef: {{{config}}}}}"
        yield (
            f"{administrator} is not a superuser, so it must be a member of the role that will own {key}; compose "
            f"{{apiVersion: {obj['apiVersion']}, kind: Grant, spec: {spec}}}"
        )


def _administrator(world: Simulation, obj: Object) -> str:
    """Return the username in the Secret of a provider-sql resource's provider config."""
    wanted = dig(obj, "spec", "providerConfigRef") or {}
    for config in world.cluster.peek_all(obj["apiVersion"], wanted.get("kind", "ProviderConfig")):
        secret = dig(config, "spec", "credentials", "connectionSecretRef")
        if secret and config["metadata"]["name"] == wanted.get("name"):
            namespace = secret.get("namespace") or config["metadata"].get("namespace")
            return (world.secret(secret["name"], namespace) or {}).get("username", "")
    return ""

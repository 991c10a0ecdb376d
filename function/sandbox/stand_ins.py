"""Stands in for what other Compositions need and no simulated provider handles, and records what it assumed."""

from collections.abc import Iterator, Sequence

from function.sandbox.cluster import Cluster
from function.sandbox.conditions import Condition, with_conditions
from function.sandbox.inventory import Inventory, is_ours
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import describe, dig, encode_data, timestamp
from function.sandbox.providers.base import Provider
from function.sandbox.providers.managed import ManagedProvider
from function.sandbox.providers.resource import Resource

_NEVER_RECONCILED = ("ProviderConfig", "Usage", "EnvironmentConfig")
_SURROUNDINGS = ("Subnet", "SubnetGroup", "SecurityGroup", "ResourceGroup", "ParameterGroup", "ClusterParameterGroup")
_ID_PREFIXES = {"Subnet": "subnet", "SecurityGroup": "sg"}
_READY = (Condition("Ready", "True", "Available", ""), Condition("Synced", "True", "ReconcileSuccess", ""))
_PASSWORD = "Stand1n-Stand1n"


class StandIns:
    def __init__(self, cluster: Cluster, inventory: Inventory, providers: Sequence[Provider]) -> None:
        self._cluster = cluster
        self._inventory = inventory
        self._providers = providers
        self.unplayed: dict[Ref, Object] = {}
        """The resources that were only marked Ready."""
        self.assumed: list[str] = []
        """A description of each thing that was assumed to exist."""
        self.assumes_passwords = False
        """Supply a missing password Secret even if no unsimulated resource could have written it."""

    def step(self, *, is_stuck: bool) -> None:
        """Nothing is assumed to exist while a later pass may still compose it."""
        xrs = set(self._inventory.xrs())
        for obj in list(self._composed()):
            ref = Ref.to(obj)
            if ref in xrs or ref.api_version == "v1" or ref.kind.endswith(_NEVER_RECONCILED):
                continue
            if not any(provider.plays_object(obj) for provider in self._providers):
                self._mark_ready(ref, obj)
            elif is_stuck:
                self._assume_reference(ref, obj)
                self._assume_password(obj)

    def _composed(self) -> Iterator[Object]:
        for xr in filter(None, map(self._cluster.peek, self._inventory.xrs())):
            for obj in self._inventory.resources(xr).values():
                if is_ours(obj):
                    continue
                yield obj
                wrapped = dig(obj, "status", "atProvider", "manifest")
                if dig(wrapped, "metadata", "name") and (inner := self._cluster.peek(Ref.to(wrapped))):
                    yield inner

    def _mark_ready(self, ref: Ref, obj: Object) -> None:
        self.unplayed[ref] = obj
        if not obj.get("status"):
            arn = {"arn": f"arn:aws:stand-in:::{ref.name}"} if ".aws." in ref.api_version else {}
            status = {"atProvider": {"id": ref.name, **arn}} if dig(obj, "spec", "forProvider") is not None else {}
            self._cluster.set_status(ref, with_conditions(status, _READY, timestamp(self._cluster.now()), 0))

    def _assume_reference(self, ref: Ref, obj: Object) -> None:
        """Assume that a network or resource group of another XR exists. One that this XR composes must really exist."""
        for provider in self._providers:
            reference = provider.unresolved.get(ref) if isinstance(provider, ManagedProvider) else None
            if reference is None or reference.kind not in _SURROUNDINGS:
                continue
            selector = dig(obj, "spec", "forProvider", f"{reference.stem or reference.field}Selector")
            if dig(selector, "matchControllerRef") and provider.plays(ref.api_version, reference.kind):
                continue
            value = [f"{_ID_PREFIXES[reference.kind]}-0000000{n}" for n in (1, 2)] if reference.many else "stand-in"
            self._cluster.patch(ref, {"spec": {"forProvider": {reference.field: value}}})
            self._note(f"the {reference.kind} that {describe(ref)} refers to")

    def _assume_password(self, obj: Object) -> None:
        resource = Resource(self._cluster, obj)
        for field, selector in resource.for_provider.items() if self.unplayed or self.assumes_passwords else ():
            if not field.lower().endswith("passwordsecretref") or not (dig(selector, "name") and dig(selector, "key")):
                continue
            ref = resource.secret_ref(selector)
            if ref.namespace and self._cluster.peek(ref) is None:
                metadata = {"name": ref.name, "namespace": ref.namespace}
                data = encode_data({selector["key"]: _PASSWORD})
                self._cluster.create({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "data": data})
                self._note(f"{describe(ref)}, with the password of {describe(resource.ref)}")

    def _note(self, what: str) -> None:
        if what not in self.assumed:
            self.assumed.append(what)

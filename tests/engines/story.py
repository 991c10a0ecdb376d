"""A database's life on a real engine, checked after each event and compared with its life on our simulator."""

import itertools

from function.cli import offline
from function.sandbox.conditions import conditions_of
from function.sandbox.objects import dig, merge_patch
from function.sandbox.providers import PROVIDERS
from function.sandbox.providers.fields import flatten
from function.sandbox.providers.resource import Resource
from tests.support import examples
from tests.support.watch import after_a_poll
from tests.upgrade import released


class Story:
    """An example's XR or claim. The methods that return requests take the options of `settle`."""

    def __init__(
        self, engine, backend, scope="namespaced", *, spec=None, settings=None, objects=(), compare=True, **options
    ):
        """`options` are those of `Simulation`, and the XR's `name` and `namespace`. The twin gets no `servers`."""
        self.engine, self.cloud = engine, engine.cloud
        name, servers = options.pop("name", "orders"), options.pop("servers", None)
        namespace = options.pop("namespace", examples.NAMESPACE)
        others = [each for each in PROVIDERS if set(each.groups).isdisjoint(self.cloud.simulator.groups)]

        def simulate(provider, **more):
            xr = examples.xr(backend, scope, spec, name, namespace)
            composition = examples.composition(backend, scope, settings)
            return offline.simulation(
                xr, composition, objects=objects, providers=[provider, *others], **options, **more
            )

        self.simulation = simulate(engine.provider, servers=servers)
        self.provider = self.simulation.providers[0]
        self.twin = simulate(self.cloud.simulator) if compare else None
        self.simulator = self.twin.providers[0] if compare else None
        self._tokens = itertools.count(2)
        self._requests_seen = 0
        self._present = None

    # Events that need a `settle` afterwards

    def each(self, act):
        """Do something to the simulation with the real engine, and to the one with the simulator."""
        for simulation in filter(None, (self.simulation, self.twin)):
            act(simulation)

    def go_back_to_the_release(self):
        """Have the last release's function run until `upgrade`."""
        self._present = self.simulation.function, self.twin and self.twin.function
        self.each(lambda simulation: setattr(simulation, "function", released.function_for(simulation)))

    def seed(self, name, **server):
        for cloud in filter(None, (self.cloud, self.simulator)):
            cloud.seed(name, **server)

    def trigger(self, event, server=None):
        for cloud in filter(None, (self.cloud, self.simulator)):
            cloud.trigger(event, server)

    def switch_fault(self, name, *, on=True):
        self.each(lambda simulation: simulation.switch_fault(name, on=on))

    # Events that return the requests which they caused

    def edit(self, spec, **expected):
        self.each(lambda simulation: simulation.edit({"spec": spec}))
        return self.settle(**expected)

    def edit_settings(self, patch, **expected):
        self.each(lambda simulation: simulation.edit_input(patch))
        return self.settle(**expected)

    def rotate(self, **expected):
        old = self.simulation.published()["password"]
        sent = self.edit({"credentials": {"rotation": {"token": str(next(self._tokens))}}}, **expected)
        assert self.simulation.published()["password"] != old, self.simulation.conditions()
        return sent

    def upgrade(self, **expected):
        for simulation, function in zip((self.simulation, self.twin), self._present, strict=True):
            if simulation:
                simulation.function = function
        return self.settle(**expected)

    def restart(self, **expected):
        self.each(lambda simulation: simulation.restart_providers())
        return self.settle(**expected)

    def delete(self, **expected):
        self.each(lambda simulation: simulation.delete())
        sent = self.settle(**{"login": False} | expected)
        if not expected.get("failing"):
            assert not [ref for ref in self.simulation.cluster.objects() if ref[:2] in self.engine.resources]
        return sent

    def give_up_promoted_replica(self):
        """The stand-in has promoted replica-1. Check that this is noticed, and lower readReplicas."""
        self.twin = None  # Its cloud still has the replica.
        assert "replica-1 was promoted" in after_a_poll(self.simulation, "SpecApplied")[2]
        self.provider.refusals.clear()  # The provider tries to undo the promotion in the reconcile that reports it.
        return self.edit({"readReplicas": 0})

    def settle(self, *, failing=(), login=True, refused=False):
        """Run until nothing changes, check the outcome, and return the requests since the last call.

        Args:
            failing: The keys of the resources that must end in error.
            login: Whether the published login must work.
            refused: Whether the cloud may have refused a request although nothing ends in error.
        """
        provider = self.provider
        for _ in self.simulation.run():
            assert not provider.panics, "the provider panicked"
            assert not provider.refusals, f"a change needs a replacement: {self.errors()}"
            assert not provider.lasting, "a difference outlasts its update"
            assert not provider.invalid, "the provider's validation objects"
        sent, self._requests_seen = self.cloud.requests[self._requests_seen :], len(self.cloud.requests)

        errors = self.errors()
        assert errors.keys() == set(failing), errors
        if not (failing or refused):
            assert not [request for request in sent if request.refusal], "the cloud refused a request"
        if login:
            assert self.simulation.login_works(), f"the Secret's login fails: {self.simulation.conditions()}"
        if self.twin:
            self.twin.converge()
            real, simulated = self._outcome(self.simulation), self._outcome(self.twin)
            unlike = {
                key: {"engine": real.get(key), "simulator": simulated.get(key)}
                for key in real | simulated
                if real.get(key) != simulated.get(key)
            }
            assert not unlike, f"the simulator ends otherwise: {unlike}, with the errors {_errors(self.twin)}"
        return sent

    # Looking

    def observed(self, key="server"):
        return self.simulation.resources()[key]["status"]["atProvider"]

    def errors(self):
        """Return the message of each composed resource that is not synced, by key."""
        return _errors(self.simulation)

    def plan(self, key, patch):
        """Return what the engine would do about a merge patch to a live resource's `forProvider`. Nothing is sent."""
        obj = merge_patch(self.simulation.resources()[key], {"spec": {"forProvider": patch}})
        resource = Resource(self.simulation.cluster, obj)
        terraform = self.engine.resources[obj["apiVersion"], obj["kind"]]
        return terraform.plan(resource, self.provider.tracker(resource).state, terraform.arguments(resource))

    def _outcome(self, simulation):
        outcome = {f"XR {kind}": (each.status, each.reason) for kind, each in simulation.conditions().items()}
        outcome["Secret keys"] = sorted(simulation.published() or ())
        outcome["login works"] = simulation.login_works()
        for key, obj in simulation.resources().items():
            if not self.engine.serves(obj):
                continue
            conditions = conditions_of(obj)
            outcome[key] = {kind: conditions[kind].status for kind in ("Ready", "Synced") if kind in conditions}
            observed = flatten(dig(obj, "status", "atProvider") or {})
            asked = flatten(dig(self.simulation.resources(), key, "spec", "forProvider") or {})
            for path in asked.keys() - self.cloud.incomparable:
                outcome[f"{key} {path}"] = _unordered(observed.get(path)) or None
        return outcome


def _errors(simulation):
    synced = {key: conditions_of(obj).get("Synced") for key, obj in simulation.resources().items()}
    return {key: each.message for key, each in synced.items() if each and each.status == "False"}


def _unordered(value):
    """Lists are sets to Terraform, whose state also spells out the zero values in their objects."""
    if isinstance(value, list):
        return sorted(map(_unordered, value), key=repr)
    if isinstance(value, dict):
        return {key: _unordered(item) for key, item in sorted(value.items()) if item}
    return value

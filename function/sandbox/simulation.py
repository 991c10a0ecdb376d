"""A whole control plane in one process: cluster, Crossplane, providers, SQL servers and a clock.

    simulation = Simulation(function, xr, composition)
    simulation.converge()
    simulation.edit({"spec": {"credentials": {"rotation": {"token": "2"}}}})
    simulation.step(Faults(stale_xr=True, stop_after=1))
    simulation.converge()
    assert simulation.login_works()

Nothing happens between calls, and the same seed gives the same order of events.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.sandbox.claim import ClaimReconciler, bound_xr
from function.sandbox.cluster import Cluster
from function.sandbox.composite import CompositeReconciler, Reconciliation
from function.sandbox.conditions import Condition, conditions_of
from function.sandbox.definitions import Definitions
from function.sandbox.faults import NO_FAULTS, Cache, Faults
from function.sandbox.inventory import Inventory
from function.sandbox.kube import Object, Ref
from function.sandbox.memory_sql import MemoryServers
from function.sandbox.objects import (
    SECRET,
    controller_uid,
    describe,
    dig,
    encode_data,
    merge_patch,
    secret_bytes,
    secret_ref,
)
from function.sandbox.pipeline import Function, Pipeline
from function.sandbox.providers import PROVIDERS
from function.sandbox.providers.base import Provider, Restart
from function.sandbox.sql import SqlServers
from function.sandbox.stand_ins import StandIns

START = datetime(2026, 1, 1, tzinfo=UTC)
REQUIRED_KEYS = ("endpoint", "port", "username", "password")


@dataclass(frozen=True, slots=True)
class Pass:
    """One step of a simulation, and the state that it left. Fields describe the main XR unless noted."""

    number: int
    time: datetime
    reconciliation: Reconciliation
    """The calls, the desired resources, what was applied and dropped, events, and any error."""
    others: dict[Ref, Reconciliation]
    """The same for every further XR."""
    conditions: dict[str, Condition]
    """The XR's conditions by type. A claim's are in `Simulation.conditions()`."""
    status: Object
    secret: dict[str, str] | None
    """The application's Secret, or None while it is absent."""
    created: list[Ref]
    """Every object that Crossplane created, for any XR."""
    deleted: list[Ref]
    """Every object that left the cluster during the step, whoever deleted it."""
    provider_log: list[str]
    writes: int
    """The changes that Crossplane made to the cluster."""
    quiet: bool
    """Nothing changed, and no provider has work under way."""

    @property
    def response(self) -> fnv1.RunFunctionResponse | None:
        """The last step's last response, or None where no function ran."""
        calls = self.reconciliation.calls
        return calls[-1].response if calls else None


class SimulationError(Exception):
    """The simulation was asked for something that it cannot do."""


class NotConvergedError(SimulationError):
    """Something still changed in the last pass allowed."""


class Simulation:
    """One main XR or claim under one Composition, and whatever else is applied to the cluster.

    Methods that take `of` act on the main XR or claim, or on the XR or claim that `of` names.
    """

    def __init__(
        self,
        function: Function,
        xr: Object,
        composition: Object,
        *,
        objects: Iterable[Object] = (),
        steps: Mapping[str, Function] | None = None,
        functions: Mapping[str, Function] | None = None,
        stands_in: bool = False,
        providers: Iterable[Callable[[Cluster, SqlServers], Provider]] = PROVIDERS,
        servers: SqlServers | None = None,
        capabilities: bool = True,
        remembers_requirements: bool = False,
        seed: int = 0,
        tick: timedelta = timedelta(seconds=10),
    ) -> None:
        """Set the world up, without running anything.

        Args:
            function: Runs every step that `steps` does not name. It may be replaced between passes.
            xr: The main XR, or a claim: a kind that ends in `Claim`, or that an XRD among `objects` offers as one.
            composition: Selected by every XR of its kind that asks for no other.
            objects: What exists beforehand: Secrets, CRDs, XRDs, further Compositions, XRs and claims.
            steps: Other functions, by step name.
            functions: Other functions, by their own name. They come before `steps`.
            stands_in: Whether to mark as Ready what no provider plays, and assume a network that is referred to.
            providers: By default all. Each is stepped from the moment that one of its API groups holds an object.
            servers: In memory unless given.
            capabilities: False behaves as Crossplane v2.0, which announces no capabilities and sends no schemas.
            remembers_requirements: True behaves as Crossplane v2.4, which sends at once what a step last required.
            seed: Decides the order in which resources are applied, and the name of a claim's XR.
            tick: How far the clock moves with each step.
        """
        self.function = function
        self.now = START
        self.tick = tick
        self.cluster = Cluster(lambda: self.now)
        self.servers = servers or MemoryServers()
        self.providers = [provider(self.cluster, self.servers) for provider in providers]
        self.main = Ref.to(xr)
        """The main XR or claim."""
        self.passes = 0

        rng, other_functions = random.Random(seed), steps or {}  # noqa: S311 - Orders events, and guards nothing.
        self._cache = Cache(self.cluster)
        self._definitions = Definitions(self.cluster)
        self._inventory = Inventory(self.cluster, self._definitions)
        self.stand_ins = StandIns(self.cluster, self._inventory, self.providers)
        self._stands_in = stands_in
        pipeline = Pipeline(
            lambda step: (
                (functions or {}).get(dig(step, "functionRef", "name"))
                or other_functions.get(step["step"], self.function)
            ),
            self._cache,
            self._definitions,
            capabilities,
            remembers_requirements,
        )
        self._composites = CompositeReconciler(self.cluster, pipeline, rng)
        self._claims = ClaimReconciler(self.cluster, rng)
        self._composition = Ref.to(composition)
        self._in_use: set[Provider] = set()
        self._provider_secrets: set[Ref] = set()
        self._created: list[Ref] = []
        self._deleted: list[Ref] = []
        self.cluster.watchers.append(self._watch)

        definitions_first = sorted(objects, key=lambda obj: not obj["kind"].endswith("Definition"))
        for obj in (composition, *definitions_first, xr):
            self.apply(obj)
        if self.main not in self._inventory.xrs() and self.main not in self._inventory.claims():
            wanted = composition["spec"]["compositeTypeRef"]
            raise SimulationError(
                f"the Composition is for {wanted['kind']} ({wanted['apiVersion']}), not for {self.main.kind} "
                f"({self.main.api_version}). If that is a claim, give its XRD too"
            )

    # Running

    def step(self, faults: Faults = NO_FAULTS, *, poll: bool = False, providers: bool = True) -> Pass:
        """Reconcile every claim and XR once, with these faults, and then let each provider act once.

        `poll` tells providers that their poll interval has run out; `providers=False` keeps them still.
        """
        self.passes += 1
        self.now += self.tick
        self._created, self._deleted = [], []
        start, was_busy = self.cluster.writes, self._busy()
        self._delete_secrets(faults)

        before = self.cluster.writes
        self._reconcile_claims()
        self._cache.begin_pass(faults)
        main = self.xr_ref()
        done = {ref: self._reconcile(ref, faults) for ref in self._inventory.xrs()}
        self._reconcile_claims()
        self.cluster.mark_usages_ready()
        writes, created = self.cluster.writes - before, self._created

        self._created = []
        log = self._step_providers(poll=poll) if providers else []
        if providers and self._stands_in:
            self.stand_ins.step(is_stuck=self.cluster.writes == start and not was_busy)
        xr = self.xr()
        return Pass(
            number=self.passes,
            time=self.now,
            reconciliation=done.pop(main) if main in done else Reconciliation(),
            others=done,
            conditions=conditions_of(xr),
            status=dig(xr, "status") or {},
            secret=self.published(),
            created=created,
            deleted=self._deleted,
            provider_log=log,
            writes=writes,
            quiet=self.cluster.writes == start and not was_busy and not self._busy(),
        )

    def wait_for_providers(self, *, max_steps: int = 10) -> None:
        """Let the providers finish the work that is under way, without a Crossplane reconcile or a clock tick."""
        for _ in range(max_steps):
            if not self._busy():
                return
            self._created = []
            self._step_providers(poll=False)

    def run(self, *, max_passes: int = 100, poll: bool = True) -> Iterator[Pass]:
        """Yield passes until three in a row are quiet; providers poll in the second, unless `poll` is False."""
        quiet = 0
        for _ in range(max_passes):
            done = self.step(poll=poll and quiet == 1)
            yield done
            quiet = quiet + 1 if done.quiet else 0
            if quiet == 3:
                return
        raise NotConvergedError(f"still changing after {max_passes} passes")

    def converge(self, *, max_passes: int = 100, poll: bool = True) -> list[Pass]:
        """Run until nothing changes, and return every pass. Raises `NotConvergedError`."""
        return list(self.run(max_passes=max_passes, poll=poll))

    # Reading. The objects returned belong to the cluster: do not change them.

    def databases(self) -> list[Ref]:
        """Return every claim, and every XR that neither a claim nor another XR has made."""
        xrs = [xr for ref in self._inventory.xrs() if (xr := self.cluster.peek(ref))]
        written = [Ref.to(xr) for xr in xrs if not (controller_uid(xr) or dig(xr, "spec", "claimRef"))]
        return [*self._inventory.claims(), *written]

    def xr_ref(self, of: Ref | None = None) -> Ref | None:
        """Return the XR's name: for a claim, that of the XR behind it, once there is one."""
        ref = of or self.main
        return bound_xr(self.cluster.peek(ref)) if ref in self._inventory.claims() else ref

    def xr(self, of: Ref | None = None) -> Object | None:
        ref = self.xr_ref(of)
        return self.cluster.peek(ref) if ref else None

    def conditions(self, of: Ref | None = None) -> dict[str, Condition]:
        """Return the conditions that the app team sees: for a claim, the claim's."""
        return conditions_of(self.cluster.peek(of or self.main))

    def resources(self, of: Ref | None = None) -> dict[str, Object]:
        """Return the composed resources that exist, by key."""
        xr = self.xr(of)
        return self._inventory.resources(xr) if xr else {}

    def published_ref(self, of: Ref | None = None) -> Ref | None:
        """Return the name of the application's Secret, while it exists. Someone else's of that name does not count."""
        owner = self.cluster.peek(of or self.main)
        return self._inventory.published_ref(owner) if owner else None

    def published(self, of: Ref | None = None) -> dict[str, str] | None:
        """Return the application's Secret as text, or None while it is absent."""
        ref = self.published_ref(of)
        return self.secret(ref.name, ref.namespace) if ref else None

    def secret(self, name: str, namespace: str | None = None) -> dict[str, str] | None:
        """Return any Secret as text. The namespace defaults to the main XR's or claim's, here and below."""
        secret = self.cluster.peek(self._secret_ref(name, namespace))
        return {key: value.decode(errors="replace") for key, value in secret_bytes(secret).items()} if secret else None

    def login_works(self, of: Ref | None = None) -> bool:
        """Whether a server at the published endpoint and port accepts the published username and password now."""
        secret = self.published(of) or {}
        if not all(map(secret.get, REQUIRED_KEYS)) or not secret["port"].isdecimal():
            return False
        server = self.servers.find(secret["endpoint"], int(secret["port"]))
        return server is not None and server.accepts(secret["username"], secret["password"])

    def restarts(self) -> list[Restart]:
        """Return every restart that a change caused on a simulated server, the earliest first."""
        restarts = (each for provider in self.providers for each in provider.server_restarts)
        return sorted(restarts, key=lambda each: each.time)

    def is_publish(self) -> bool:
        """Whether other steps build the main XR's database, and ours only publishes its Secret."""
        xr = self.xr()
        return xr is not None and self._inventory.publish_input(xr) is not None

    def providers_in_use(self) -> list[Provider]:
        groups = self.cluster.api_groups()
        self._in_use.update(provider for provider in self.providers if provider.has_work_in(groups))
        return [provider for provider in self.providers if provider in self._in_use]

    # Acting

    def apply(self, obj: Object) -> Ref:
        """Create or update any object as `kubectl apply --server-side` would, and set its status if it has one."""
        ref = Ref.to(obj)
        self.cluster.apply(self._definitions.with_defaults(obj), "kubectl")
        if obj.get("status"):
            self.cluster.set_status(ref, obj["status"])
        return ref

    def edit(self, patch: Object, of: Ref | None = None) -> None:
        """Change the XR or claim by a JSON merge patch, in which None removes a field."""
        ref = of or self.main
        edited = self.cluster.patch(ref, patch)
        if edited is None:
            raise SimulationError(f"cannot edit {describe(ref)}: it does not exist")
        self.cluster.patch(ref, self._definitions.with_defaults(edited))

    def edit_input(self, patch: Object, step: int = -1) -> None:
        """Change the input of one of the Composition's steps, by default the last, by a JSON merge patch."""
        pipeline = dig(self.cluster.get(self._composition), "spec", "pipeline")
        pipeline[step]["input"] = merge_patch(pipeline[step].get("input"), patch)
        self.edit({"spec": {"pipeline": pipeline}}, self._composition)

    def delete(self, of: Ref | None = None) -> None:
        """Delete the XR or claim, or any object. Raises `ConflictError` where a Usage protects it."""
        self.cluster.delete(of or self.main)

    def set_secret(self, name: str, values: Mapping[str, str], namespace: str | None = None) -> None:
        """Create a Secret, or replace all the data of one."""
        ref = self._secret_ref(name, namespace)
        if current := self.cluster.peek(ref):
            self.cluster.patch(ref, {"data": {**dict.fromkeys(current.get("data", {})), **encode_data(values)}})
        else:
            metadata = {"name": ref.name, "namespace": ref.namespace}
            self.cluster.create({"apiVersion": "v1", "kind": "Secret", "metadata": metadata, "stringData": {**values}})

    def delete_secret(self, name: str, namespace: str | None = None) -> None:
        ref = self._secret_ref(name, namespace)
        if self.cluster.peek(ref) is None:
            raise SimulationError(f"cannot delete {describe(ref)}: it does not exist")
        self.cluster.delete(ref)

    def advance(self, duration: timedelta) -> None:
        self.now += duration

    def switch_fault(self, name: str, *, on: bool = True) -> None:
        """Switch a provider fault on or off, in every provider that knows it."""
        knowing = [provider for provider in self.providers if name in provider.known_faults]
        if not knowing:
            raise SimulationError(f"no provider has a fault named {name!r}")
        for provider in knowing:
            (provider.faults.add if on else provider.faults.discard)(name)

    def restart_providers(self) -> None:
        for provider in self.providers_in_use():
            provider.restart()

    def backup(self) -> list[Object]:
        return list(self.cluster.objects().values())

    def restore(self, backup: Iterable[Object] | None = None) -> None:
        """Rebuild the control plane from a backup, by default of this moment: new UIDs, no status, no owners.

        The clouds and their servers stay as they are. Leave objects out of the backup to lose them.
        """
        self.cluster.restore(self.backup() if backup is None else backup)
        self._cache.begin_pass(NO_FAULTS)
        self.restart_providers()

    def _watch(self, old: Object | None, new: Object | None) -> None:
        if new and not old:
            self._created.append(Ref.to(new))
        elif old and not new:
            self._deleted.append(Ref.to(old))

    def _reconcile_claims(self) -> None:
        for ref, xr_kind in self._inventory.claims().items():
            self._claims.reconcile(ref, xr_kind)

    def _reconcile(self, ref: Ref, faults: Faults) -> Reconciliation:
        if (xr := self.cluster.peek(ref)) is None:
            return Reconciliation()
        if (composition := self._inventory.composition_for(xr)) is None:
            raise SimulationError(
                f"no Composition that was given fits the compositionRef or compositionSelector of {describe(ref)}"
            )
        return self._composites.reconcile(ref, composition, faults)

    def _secret_ref(self, name: str, namespace: str | None) -> Ref:
        if not (namespace := namespace or self.main.namespace):
            raise SimulationError(f"Secret {name} needs a namespace, since {describe(self.main)} has none")
        return secret_ref(name, namespace)

    def _delete_secrets(self, faults: Faults) -> None:
        doomed: set[Ref | None] = set(self._provider_secrets if faults.delete_provider_secrets else ())
        if faults.delete_private_secrets and (xr := self.xr()):
            secrets = self.cluster.peek_all(*SECRET)
            controlled = {Ref.to(secret) for secret in secrets if controller_uid(secret) == xr["metadata"]["uid"]}
            doomed |= controlled - {self.published_ref()}
        if faults.delete_published_secret:
            doomed.add(self.published_ref())
        for ref in sorted(filter(None, doomed)):
            self.cluster.delete(ref)

    def _step_providers(self, *, poll: bool) -> list[str]:
        try:
            log = [line for provider in self.providers_in_use() for line in provider.step(poll=poll)]
        except (TypeError, AttributeError) as error:
            # A real API server would have refused the resource, but this cluster knows no schemas.
            fix = "check the types in any overrides with validate --crds"
            raise SimulationError(f"a simulated provider found a field of the wrong type; {fix}") from error
        self._provider_secrets.update(ref for ref in self._created if ref[:2] == SECRET)
        return log

    def _busy(self) -> bool:
        return any(provider.busy() for provider in self.providers if provider in self._in_use)

"""Runs one reconcile of our step as Crossplane would, on objects that were read from a cluster."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import cached_property

from crossplane.function.proto.v1 import run_function_pb2 as fnv1

from function.cli.fleet import environment
from function.cli.fleet.compositions import CROSSPLANE
from function.cli.live import Live
from function.core.questions import Answer, CloudAnswer, LoginAnswer, LoginOutcome, LoginQuestion, Question
from function.fn import FunctionRunner
from function.sandbox import composed
from function.sandbox.cluster import Cluster
from function.sandbox.definitions import Definitions, without_descriptions
from function.sandbox.faults import Cache
from function.sandbox.kube import Object, Ref
from function.sandbox.pipeline import Pipeline, ReconcileError, Run
from function.sandbox.structs import Conversions, to_struct

Find = Callable[[Ref], Object | None]


class Installed(Definitions):
    """The cluster's objects that all its databases share."""

    def __init__(self, live: Live) -> None:
        super().__init__(Cluster())
        self.live = live
        self._crds: dict[tuple[str, str], Object | None] = {}

    @cached_property
    def environment_configs(self) -> dict[str, Object]:
        return {each["metadata"]["name"]: each for each in self.live.every(CROSSPLANE, environment.KIND)}

    def has_crd(self, api_version: str, kind: str) -> bool:
        return self._crd(api_version, kind) is not None

    def is_cluster_scoped(self, api_version: str, kind: str) -> bool:
        """Our function asks for a cluster-scoped object without a namespace, so no CRD needs reading for this."""
        return False

    def find(self, ref: Ref) -> Object | None:
        """The function asks for a few ConfigMaps and definitions, the same ones for every database."""
        is_shared = ref.kind == "ConfigMap" or ref.kind.endswith("ResourceDefinition")
        return self.live.get(ref) if is_shared else self.live.listed(ref)

    def _crd(self, api_version: str, kind: str) -> Object | None:
        if (api_version, kind) not in self._crds:
            self._crds[api_version, kind] = without_descriptions(self.live.crd(api_version, kind))
        return self._crds[api_version, kind]


class _Objects(Cache):
    def __init__(self, find: Find, live: Live) -> None:
        self._find, self._live = find, live

    def get(self, ref: Ref) -> Object | None:
        return self._find(ref)

    def list(self, api_version: str, kind: str) -> Sequence[Object]:
        return self._live.instances(api_version, kind)


class Function:
    """The real function, for one database. It makes no look-ups: logins succeed, and clouds return nothing."""

    def __init__(self, installed: Installed) -> None:
        self._installed = installed
        self._conversions = Conversions()
        self._required: dict[tuple[str, str], fnv1.Requirements] = {}

    def run(
        self,
        step: Object,
        xr: Object,
        observed: Mapping[str, Object],
        details: Mapping[str, Mapping[str, bytes]],
        *,
        find: Find,
        context: Object,
        now: datetime,
    ) -> Run:
        """`details` has the connection details by key, and the XR's own under the empty one."""
        state = fnv1.State()
        for key, obj in (("", xr), *observed.items()):
            resource = state.resources[key] if key else state.composite
            resource.resource.CopyFrom(self._conversions.to_struct(key, obj))
            resource.connection_details.update(details.get(key, {}))
        runner, objects = FunctionRunner(clock=lambda: now, ask=_answer), _Objects(find, self._installed.live)
        pipeline = Pipeline(
            lambda _: runner.run,
            objects,
            self._installed,
            remembers_requirements=True,
            conversions=self._conversions,
            _required=self._required,
        )
        # Its credentials are for look-ups, so they are not read.
        played = step | {"credentials": None} | _with_requirements(step, xr, observed)
        run = Run(context=to_struct(context))
        try:
            pipeline.run({"spec": {"pipeline": [played]}}, state, run)
        except ReconcileError as error:
            run.fatal = run.fatal or str(error)
        return run

    def desired(self, run: Run) -> dict[str, Object]:
        """Return the resources. One that has not changed since the last call is the same Python object."""
        return {key: self._conversions.from_struct(key, each.resource) for key, each in run.desired.resources.items()}


def _with_requirements(step: Object, xr: Object, observed: Mapping[str, Object]) -> Object:
    """The function asks by name for each of its Secrets that is not observed. Answering at once saves a call."""
    unseen = set(composed.referenced(xr)).difference(map(Ref.to, observed.values()))
    asked = [
        {
            "requirementName": f"Secret/{namespace}/{name}",
            "apiVersion": "v1",
            "kind": kind,
            "name": name,
            "namespace": namespace,
        }
        for _, kind, name, namespace in unseen
        if kind == "Secret" and namespace
    ]
    own = step.get("requirements") or {}
    return {"requirements": own | {"requiredResources": [*(own.get("requiredResources") or ()), *asked]}}


async def _answer(question: Question, credentials: Mapping[str, bytes] | None) -> Answer:
    return LoginAnswer(LoginOutcome.ACCEPTED) if isinstance(question, LoginQuestion) else CloudAnswer()

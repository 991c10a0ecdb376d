"""A Crossplane provider whose reads, differences and updates are a real Terraform provider's.

Follows pkg/controller/external_async_tfpluginsdk.go and api.go of crossplane/upjet at 4f6e6e1. An operation reaches
the cloud one step after it starts, and its outcome reaches the resource one step later. Only the retry of a failed
operation takes no time, so that a simulation with a lasting error still comes to rest.
"""

from dataclasses import dataclass, field

from function.sandbox.providers.cloud import Refusal, Update
from function.sandbox.providers.managed import ManagedProvider
from function.sandbox.providers.resource import EXTERNAL_NAME, Client, Observation, ProviderError
from tests.engines.plugin import DiagnosedError, PanicError
from tests.engines.resources import Plan


@dataclass
class Operation:
    action: str
    plan: Plan
    steps_left: int = 2
    error: str = ""
    reported: bool = False


@dataclass(eq=False)
class Tracker:
    """What the provider remembers of one resource."""

    state: dict | None = field(default=None, repr=False)
    plan: Plan = field(default_factory=Plan)
    running: Operation | None = None
    last: Operation | None = None
    deleted: bool = False


class EngineProvider(ManagedProvider):
    def __init__(self, engine, kube, servers):
        super().__init__(kube, servers)
        self.cloud = engine.cloud
        self.faults = engine.cloud.faults
        self.known_faults = engine.cloud.simulator.known_faults
        self.clients = {key: AsyncClient(self, terraform) for key, terraform in engine.resources.items()}
        self.groups = tuple({api_version.partition("/")[0] for api_version, _ in self.clients})
        self.trackers = {}
        self.under_way = []
        self.updates = []
        """Every update that was tried. Like `refusals`, it leaves out retries."""
        self.refusals = []
        """The changes that were not sent because they need a replacement."""
        self.lasting = []
        """The differences that a successful update left as they were."""
        self.invalid = {}
        """What the provider's validation said of each resource that it objected to."""
        self.panics = []

    def advance(self):
        for client, ref, tracker in list(self.under_way):
            operation = tracker.running
            operation.steps_left -= 1
            if operation.steps_left == 1:
                client.perform(ref, tracker, operation)
            else:
                self.under_way.remove((client, ref, tracker))
                tracker.running, tracker.last = None, operation
                self.wake(ref)

    def busy(self):
        return super().busy() or bool(self.under_way)

    def restart(self):
        super().restart()
        self.trackers.clear()
        self.under_way.clear()
        self.say("the provider restarted")

    def tracker(self, resource):
        return self.trackers.setdefault(resource.metadata["uid"], Tracker())

    def describe(self, service, region, identifier):
        return self.cloud.describe(service, region, identifier)


class AsyncClient(Client):
    creates_in_background = True

    def __init__(self, provider, terraform):
        self.provider, self.terraform = provider, terraform
        self.references = terraform.kind.references
        self.assigns_name = terraform.kind.name_argument is None

    def observe(self, resource):
        tracker = self.provider.tracker(resource)
        if tracker.running:
            return self._while_running(tracker)
        finished = tracker.last if tracker.last and not tracker.last.reported else None
        if finished:
            _show_outcome(resource, finished)
            finished.reported = not finished.error
        if resource.deleting and tracker.deleted:
            return Observation(exists=False)

        self._refresh(resource, tracker)
        state, changes = tracker.state, tracker.plan.changes
        if not state:
            return Observation(exists=False)
        if finished and not finished.error and changes and changes == finished.plan.changes:
            self.provider.lasting.append((resource.ref, self._masked(changes)))
        resource.at_provider = self.terraform.at_provider(state)
        resource.set_condition("Ready", True, "Available")
        if not changes and not resource.deleting:
            tracker.last = None
            _show_success(resource)
        return Observation(True, not changes, self.terraform.details(state), self._late_patch(resource, state))

    def create(self, resource):
        return self._start(resource, "create", self.provider.tracker(resource).plan)

    def update(self, resource):
        return self._start(resource, "update", self.provider.tracker(resource).plan)

    def delete(self, resource):
        self._start(resource, "delete", Plan())

    def perform(self, ref, tracker, operation):
        """Make the operation's calls to the cloud."""
        action, plan = operation.action, operation.plan
        if action == "update" and not tracker.state:
            # The SDK marks a missing resource's immutable fields as replaced. Upjet sees that; the protocol drops it.
            operation.error = _needs_replacement("any immutable field", "", "its value")
            return
        if plan.replaces:
            path = plan.replaces[0]
            _note(self.provider.refusals, Refusal(ref, path))
            operation.error = _needs_replacement(path, *self._masked(plan.changes)[path])
            return
        try:
            tracker.state = self.terraform.apply(tracker.state, plan)
            tracker.deleted = action == "delete"
        except DiagnosedError as error:
            self._note_panic(error)
            operation.error = f"failed to {action} the resource: {error}"
            if action == "create":
                tracker.state = error.state
        if action == "update":
            update = Update(ref, tuple(plan.changes), operation.error)
            if not (operation.error and update in self.provider.updates):
                self.provider.updates.append(update)

    def _refresh(self, resource, tracker):
        terraform = self.terraform
        arguments = terraform.arguments(resource)
        sends = (resource.may("Create") or resource.may("Update")) and not resource.deleting
        if sends and (objections := terraform.objections(arguments)):
            self.provider.invalid[resource.ref] = objections
        doing = "failed to observe the resource"
        try:
            tracker.state = terraform.read(tracker.state or terraform.rebuilt_state(resource, arguments))
            doing = "cannot compute the instance diff"
            only_observed = resource.policies == {"Observe"}
            tracker.plan = Plan() if only_observed else terraform.plan(resource, tracker.state, arguments)
        except DiagnosedError as error:
            self._note_panic(error)
            raise ProviderError(f"{doing}: {error}") from error

    def _late_patch(self, resource, state):
        unset = self.terraform.late_initialized(resource, state)
        patch = {"spec": {"forProvider": unset}} if unset else {}
        if (name := self.terraform.external_name(state)) != resource.external_name:
            patch["metadata"] = {"annotations": {EXTERNAL_NAME: name}}
        return patch

    def _start(self, resource, action, plan):
        """Start an operation in the background, and raise the error of the one before it."""
        tracker = self.provider.tracker(resource)
        failed = tracker.last if tracker.last and tracker.last.error else None
        if tracker.running:
            pass
        elif not failed or (failed.action, failed.plan) != (action, plan):
            tracker.running = Operation(action, plan)
            self.provider.under_way.append((self, resource.ref, tracker))
            self.provider.say(f"{resource}: {action} {', '.join(plan.changes)}".rstrip())
        elif failed.reported:
            tracker.last = Operation(action, plan)
            self.perform(resource.ref, tracker, tracker.last)
            _show_outcome(resource, tracker.last)
            failed = tracker.last if tracker.last.error else None
            resource.requeue = not failed
        if failed:
            failed.reported = True
            raise ProviderError(_failure(failed))
        return {}

    def _while_running(self, tracker):
        """Upjet reports all as well. But it is not asked while it retries, so the last error stays in the status."""
        if tracker.last and tracker.last.error:
            return Observation(exists=tracker.running.action != "create", up_to_date=False)
        return Observation(exists=True)

    def _masked(self, changes):
        fields = self.terraform.fields
        return {
            path: ("***", "***") if fields[path.partition(".")[0]].sensitive else values
            for path, values in changes.items()
        }

    def _note_panic(self, error):
        if isinstance(error, PanicError):
            self.provider.panics.append(str(error))


def _note(ledger, entry):
    if entry not in ledger:
        ledger.append(entry)


def _needs_replacement(path, old, new):
    return (
        "refuse to update the external resource because the following update requires replacing it: "
        f'cannot change the value of the argument "{path}" from "{old or ""}" to "{new or ""}"'
    )


def _failure(operation):
    return f"async {operation.action} failed: {operation.error}"


def _show_outcome(resource, operation):
    if operation.error:
        reason = f"Async{operation.action.title()}Failure"
        resource.set_condition("LastAsyncOperation", False, reason, _failure(operation))
        resource.set_condition("Synced", False, "ReconcileError", f"{operation.action} failed: {_failure(operation)}")
    else:
        _show_success(resource)


def _show_success(resource):
    resource.set_condition("LastAsyncOperation", True, "Success")
    resource.set_condition("Synced", True, "ReconcileSuccess")

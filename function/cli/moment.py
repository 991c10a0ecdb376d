"""What a user could see of a simulation after one reconcile."""

from dataclasses import dataclass, field

from pydantic import ValidationError

from function.api.status import ConditionType, ConnectionStatus
from function.sandbox.conditions import Condition
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import timestamp
from function.sandbox.providers.cloud import CloudProvider
from function.sandbox.providers.operator import Operator
from function.sandbox.simulation import REQUIRED_KEYS, Pass, Simulation


@dataclass(frozen=True, slots=True)
class Moment:
    """One reconcile, as a user sees it."""

    number: int = 0
    time: str = ""
    events: list[str] = field(default_factory=list)
    created: list[Ref] = field(default_factory=list)
    deleted: list[Ref] = field(default_factory=list)
    keys: dict[Ref, str] = field(default_factory=dict)
    """The key of each resource that the XR has composed."""
    warnings: list[str] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)
    missing: list[str] | None = None
    """None where the XR's status does not say, as with `Publish`."""
    evidence: str | None = None
    conditions: dict[str, Condition] = field(default_factory=dict)
    provider: list[str] = field(default_factory=list)
    secret: dict[str, str] | None = field(default=None, repr=False)
    login_works: bool | None = False
    """None where the server is of a kind that is not simulated."""
    error: str | None = None
    """Why the reconcile ended early."""

    @classmethod
    def of(cls, done: Pass, events: list[str], world: Simulation) -> "Moment":
        connection = _connection_status(done.status)
        # A claim has conditions of its own, and lacks those that are not meant for it.
        conditions = done.conditions | world.conditions()
        if done.reconciliation.error:
            conditions["Synced"] = done.conditions["Synced"]
        return cls(
            number=done.number,
            time=timestamp(done.time),
            events=events,
            created=sorted(done.created, key=lambda ref: (ref.kind, ref.name)),
            deleted=done.deleted,
            keys={Ref.to(obj): key for key, obj in world.resources().items()},
            warnings=[event.message for event in done.reconciliation.events if event.type == "Warning"],
            sources=dict(connection.sources) if connection else {},
            missing=connection.missing if connection else None,
            evidence=connection.evidence if connection else None,
            conditions=conditions,
            provider=done.provider_log,
            secret=done.secret,
            login_works=None if _is_not_tried(done, world) else world.login_works(),
            error=done.reconciliation.fatal or done.reconciliation.error,
        )

    @property
    def complete(self) -> bool:
        return self.secret is not None and all(map(self.secret.get, REQUIRED_KEYS))

    def changed_keys(self, before: "Moment") -> list[str]:
        old, new = before.secret or {}, self.secret or {}
        return sorted(key for key in old.keys() | new.keys() if old.get(key) != new.get(key))

    def why_incomplete(self) -> str:
        """Return the error, or the condition, that best explains a missing Secret."""
        if self.error:
            return self.error
        for name in (ConditionType.CONNECTION_READY, ConditionType.SPEC_APPLIED, "Synced", "Ready"):
            condition = self.conditions.get(name)
            if condition and condition.status == "False":
                return f"{name} is False ({condition.reason}): {condition.message}".removesuffix(": ")
        return "no step of the pipeline published one"


def _is_not_tried(done: Pass, world: Simulation) -> bool:
    if not (done.secret and world.stand_ins.unplayed):
        return False
    return not any(isinstance(each, CloudProvider | Operator) and each.cloud_servers() for each in world.providers)


def _connection_status(status: Object) -> ConnectionStatus | None:
    """Return our `status.connection`. Under `Publish` there is none, or it is another function's."""
    try:
        return ConnectionStatus.model_validate(status.get("connection"), strict=False)
    except ValidationError:
        return None

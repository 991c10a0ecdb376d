"""Works out the state of one database.

It reads no Secrets. It takes providers' errors only from the XR's conditions, where passwords are already masked.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any, NamedTuple

from function import backends
from function.api.scalars import ENGINE_SPELLINGS, seconds
from function.api.status import ConditionType, Reason
from function.backend_api.names import OWNER, SERVER
from function.cli.fleet import environment, stored
from function.cli.fleet.compositions import our_step
from function.cli.fleet.databases import Database
from function.cli.fleet.function import Function, Installed
from function.cli.fleet.observed import Observed, observe
from function.cli.status import support
from function.cli.status.support import Support
from function.core.state.keys import ADMINISTRATOR
from function.sandbox import composed
from function.sandbox.conditions import Condition, conditions_of
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import SECRET, dig, is_paused, timestamp
from function.sandbox.structs import from_struct, to_struct
from function.wire.fields import StructObject

DETAILS = ("server", "rotation", "maintenance")
# Synced comes first, because a failed reconcile leaves the other conditions out of date.
_GRAVEST_FIRST = (
    "Synced",
    ConditionType.DATABASE_AVAILABLE,
    ConditionType.CONNECTION_READY,
    ConditionType.CREDENTIALS_SYNCED,
    ConditionType.SPEC_APPLIED,
)
_ENDS_BY_ITSELF = (
    *(Reason.CREATING, Reason.WAITING_FOR_KEYS, Reason.WAITING_FOR_PASSWORD, Reason.WAITING_FOR_DELETION),
    *(Reason.WAITING_FOR_EXTENSIONS, Reason.ROTATING, Reason.ROTATION_WAITING),
)
_NOT_STARTED = Condition(
    "Synced", "False", "NotReconciled", "Crossplane has not run the function for this XR; see the XR's events"
)
_DELETING = Condition("Ready", "Unknown", "Deleting", "The XR is being deleted")


class State(StrEnum):
    """In the order in which the table lists them."""

    TROUBLED = "troubled"
    CHANGING = "changing"
    HEALTHY = "healthy"


class Resource(NamedTuple):
    """A composed resource that is not ready."""

    key: str
    ref: Ref
    state: str


class Report(NamedTuple):
    owner: Ref
    backend: str
    engine: str
    state: State
    why: Condition | None
    conditions: Sequence[Condition]
    status: Object
    """The XR's status, plus the fields in DETAILS if an older XRD drops them."""
    support: Support | None
    unready: Sequence[Resource] = ()

    @property
    def version(self) -> str:
        return str(dig(self.status, "server", "version") or "")


def report(database: Database, installed: Installed, now: datetime, *, with_resources: bool) -> Report:
    xr = database.xr
    status, said = xr.get("status") or {}, conditions_of(xr)
    lacks_details = "server" not in status and database.input.get("kind") == "Settings"
    observed = observe(xr, installed.live, secrets=False) if lacks_details or with_resources else None
    if observed and lacks_details and not observed.unseen.keys() - _secrets_of(xr):
        status = _details(database, observed, installed, now) | status
    backend = str(database.input.get("backend") or "")
    engine = ENGINE_SPELLINGS.get(str(dig(xr, "spec", "engine")), "") if database.input.get("kind") != "Publish" else ""
    conditions = [said[name] for name in _GRAVEST_FIRST if name in said]
    state, why = _state(xr, conditions)
    ends = support.of(backend, engine, str(dig(status, "server", "version") or ""))
    unready = list(_unready(observed, backend)) if observed and with_resources else []
    return Report(database.owner, backend, engine, state, why, conditions, status, ends, unready)


def order(report: Report, now: datetime) -> tuple[Any, ...]:
    gravity = _GRAVEST_FIRST.index(report.why.type) if report.why and report.why.type in _GRAVEST_FIRST else 0
    ends = report.support.ends if report.support and report.support.warning(now.date()) else None
    return list(State).index(report.state), gravity, not ends, ends or "", report.owner[::-1]


def _state(xr: Object, conditions: Sequence[Condition]) -> tuple[State, Condition | None]:
    failing = [each for each in conditions if each.status != "True"]
    if trouble := next(
        (each for each in failing if each.status == "False" and each.reason not in _ENDS_BY_ITSELF), None
    ):
        return State.TROUBLED, trouble
    if "deletionTimestamp" in xr["metadata"]:
        return State.CHANGING, _DELETING
    if not any(each.type == ConditionType.CONNECTION_READY for each in conditions):
        return State.TROUBLED, _NOT_STARTED
    return (State.CHANGING, failing[0]) if failing else (State.HEALTHY, None)


def _secrets_of(xr: Object) -> set[Ref]:
    return {ref for ref in composed.referenced(xr) if ref[:2] == SECRET}


def _details(database: Database, observed: Observed, installed: Installed, now: datetime) -> Object:
    """Run the function to get the status fields that an older XRD drops."""
    composition = database.composition or {}
    configs = installed.environment_configs if database.input.get("fromEnvironment") else {}
    run = Function(installed).run(
        our_step(composition) or {},
        observed.xr,
        observed.resources,
        {},
        find=lambda ref: None if ref[:2] == SECRET else installed.find(ref),
        context=environment.context(composition, database.xr, configs),
        now=now,
    )
    status = from_struct(run.desired.composite.resource).get("status") or {}
    return {name: status[name] for name in DETAILS if name in status} | _rotation(observed.resources)


def _rotation(resources: dict[str, Object]) -> Object:
    """Read the rotation times from the server's annotation. The function reports none without its Secrets."""
    account = stored.record(None, resources.get(SERVER)).state.accounts.get(ADMINISTRATOR)
    if not (account and account.rotated_at and any(each.evidence and not each.untouched for each in account.logins)):
        return {}
    every = dig(stored.in_force(resources), "spec", "credentials", "rotation", "every")
    times = {"last": account.rotated_at} | ({"next": account.rotated_at + seconds(every)} if every else {})
    return {"rotation": {name: timestamp(datetime.fromtimestamp(time, UTC)) for name, time in times.items()}}


def _unready(observed: Observed, backend: str) -> Iterator[Resource]:
    seen = {Ref.to(each)[1:] for each in observed.resources.values()}
    for ref in composed.referenced(observed.xr):
        if ref[:2] != SECRET and ref[1:] not in seen:
            yield Resource("", ref, "was not read" if ref in observed.unseen else "does not exist")
    for key, obj in observed.resources.items():
        said = conditions_of(obj)
        ready, state = said.get("Ready", Condition("Ready", "True", ""))[1:3]
        is_ready, has_error = ready == "True", "Synced" in said and said["Synced"].status == "False"
        if (
            backend in backends.NAMES
            and dig(obj, "metadata", "annotations", OWNER)
            and obj["kind"] not in ("Usage", "ClusterUsage")
        ):
            is_ready, state, error = backends.load(backend).health(StructObject(to_struct(obj).fields, {}))
            has_error = bool(error)
        if "deletionTimestamp" in obj["metadata"]:
            yield Resource(key, Ref.to(obj), "is being deleted")
        elif is_paused(obj):
            yield Resource(key, Ref.to(obj), "is paused")
        elif has_error or not is_ready:
            yield Resource(
                key,
                Ref.to(obj),
                "has a provider error" if has_error else f"is not ready{state and f' ({state})'}",
            )

"""Tells a simulation's story: what each pass changed, and how it ended."""

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from pydantic import ValidationError

from function.api.status import ConditionType, ConnectionStatus
from function.cli import masking
from function.sandbox.conditions import Condition
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import describe, timestamp
from function.sandbox.simulation import REQUIRED_KEYS, Pass, Simulation

_WIDEST_VALUE = 200


@dataclass(frozen=True, slots=True)
class Moment:
    """One pass, as a user sees it. Its fields are those of the JSON output."""

    number: int = 0
    time: str = ""
    events: list[str] = field(default_factory=list)
    created: list[str] = field(default_factory=list)
    deleted: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    sources: dict[str, str] = field(default_factory=dict)
    missing: list[str] | None = None
    """None where the XR's status does not say, as with `Publish`."""
    evidence: str | None = None
    conditions: dict[str, Condition] = field(default_factory=dict)
    provider: list[str] = field(default_factory=list)
    secret: dict[str, str] | None = None
    login_works: bool = False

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
            created=[_short(ref) for ref in sorted(done.created, key=_short)],
            deleted=[_short(ref) for ref in done.deleted],
            warnings=[event.message for event in done.reconciliation.events if event.type == "Warning"],
            sources=dict(connection.sources) if connection else {},
            missing=connection.missing if connection else None,
            evidence=connection.evidence if connection else None,
            conditions=conditions,
            provider=done.provider_log,
            secret=done.secret,
            login_works=world.login_works(),
        )

    @property
    def complete(self) -> bool:
        return self.secret is not None and all(map(self.secret.get, REQUIRED_KEYS))

    def why_incomplete(self) -> str:
        """Return the message of the condition that best explains a missing Secret."""
        for name in ("Synced", ConditionType.CONNECTION_READY, ConditionType.SPEC_APPLIED, "Ready"):
            condition = self.conditions.get(name)
            if condition and condition.status == "False":
                return f"{name} is False ({condition.reason}): {condition.message}".removesuffix(": ")
        return "no step of the pipeline published one"


class Timeline:
    def __init__(self, world: Simulation, *, show_secrets: bool) -> None:
        self._world = world
        self._show_secrets = show_secrets
        self._events: list[str] = []
        self.moments: list[Moment] = []

    def add(self, happening: Pass | str) -> None:
        if isinstance(happening, str):
            self._events.append(happening)
        else:
            self.moments.append(Moment.of(happening, self._events, self._world))
            self._events = []

    def text(self) -> Iterator[str]:
        yield f"Simulating {describe(self._world.main)}. Passes that change nothing are left out."
        for before, now in itertools.pairwise([Moment(), *self.moments]):
            lines = list(_changes(before, now))
            if lines or now.secret != before.secret or now.login_works != before.login_works:
                yield ""
                for index, (who, what) in enumerate([*lines, ("Secret", _secret_state(before, now))]):
                    yield f"{'' if index else f'pass {now.number}':<9}{who:<12}{what}"
        if self.moments:
            yield from self._ending(self.moments[-1])

    def json(self, error: str | None) -> Object:
        last = self.moments[-1] if self.moments else Moment()
        ref = self._world.published_ref()
        secret = {"name": ref.name, "namespace": ref.namespace, "data": self._shown(last.secret or {})} if ref else None
        pairs = itertools.pairwise([Moment(), *self.moments])
        return {
            "complete": last.complete,
            "loginWorks": last.login_works,
            "error": error,
            "secret": secret,
            "sources": last.sources,
            "conditions": _conditions_json(last),
            "passes": [self._pass_json(before, now) for before, now in pairs],
        }

    def _pass_json(self, before: Moment, now: Moment) -> Object:
        return {
            "pass": now.number,
            "time": now.time,
            "events": now.events,
            "created": now.created,
            "deleted": now.deleted,
            "warnings": now.warnings,
            "sources": now.sources,
            "missing": now.missing,
            "evidence": now.evidence,
            "conditions": _conditions_json(now),
            "provider": now.provider,
            "published": now.secret is not None,
            "changedKeys": _changed_keys(before, now),
            "secret": now.secret and self._shown(now.secret),
            "loginWorks": now.login_works,
        }

    def _ending(self, last: Moment) -> Iterator[str]:
        ref = self._world.published_ref()
        if not ref or not last.secret:
            yield f"\nNo Secret is published after {last.number} passes."
            return
        yield f"\n{describe(ref)} after {last.number} passes:"
        shown, width = self._shown(last.secret), max(map(len, last.secret)) + 2
        for key in [*(key for key in REQUIRED_KEYS if key in shown), *sorted(shown.keys() - REQUIRED_KEYS)]:
            origin = _origin(last, key)
            yield f"  {key:<{width}}{self._one_line(shown[key])}{f'  ({origin})' if origin else ''}"
        yield f"\nThe published login {'works' if last.login_works else 'DOES NOT WORK'} on the simulated server."

    def _shown(self, secret: Mapping[str, str]) -> dict[str, str]:
        return dict(secret) if self._show_secrets else masking.masked(secret)

    def _one_line(self, value: str) -> str:
        if not self._show_secrets and ("\n" in value or len(value) > _WIDEST_VALUE):
            return f"({len(value)} characters)"
        return value if value.isprintable() else repr(value)


def _connection_status(status: Object) -> ConnectionStatus | None:
    """Return our `status.connection`. Under `Publish` there is none, or it is another function's."""
    try:
        return ConnectionStatus.model_validate(status.get("connection"), strict=False)
    except ValidationError:
        return None


def _short(ref: Ref) -> str:
    return f"{ref.kind} {ref.name}"


def _changes(before: Moment, now: Moment) -> Iterator[tuple[str, str]]:
    """Yield who did what, in the order in which it happened."""
    yield from (("event", line) for line in now.events)
    yield from (("Crossplane", f"created {name}") for name in now.created)
    yield from (("cluster", f"deleted {name}") for name in now.deleted)
    for key in REQUIRED_KEYS:
        origin = _origin(now, key)
        if origin and origin != _origin(before, key):
            yield "key", f"{key} now has {origin}" if _origin(before, key) else f"{key} arrived: {origin}"
        elif not origin and _origin(before, key):
            yield "key", f"{key} is no longer known"
    messages = [condition.message for condition in now.conditions.values()]
    yield from (("warning", line) for line in now.warnings if line not in before.warnings and line not in messages)
    for name, condition in now.conditions.items():
        if _is_news(condition, before.conditions.get(name), has_status=now.missing is not None):
            detail = f": {condition.message}" if condition.message and condition.status != "True" else ""
            yield "condition", f"{name} is {condition.status} ({condition.reason}){detail}"
    yield from (("provider", line) for line in now.provider if line not in before.provider)


def _is_news(condition: Condition, before: Condition | None, *, has_status: bool) -> bool:
    """Whether a condition says something that neither an earlier line nor the `Secret` line does."""
    if condition == before or condition.type == "Responsive" or condition.reason == "FatalError":
        return False
    if condition.type == "Ready":
        return (condition.status == "True") != (before is not None and before.status == "True")
    if has_status and condition.reason == "WaitingForKeys":
        return False
    if condition.status == "True":
        return before is not None and before.reason not in ("FatalError", condition.reason)
    return True


def _origin(moment: Moment, key: str) -> str | None:
    """Return where a key came from, or None while it is not known."""
    if moment.missing is None or key in moment.missing:
        return None
    if key == "password" and moment.evidence:
        return f"evidence {moment.evidence}"
    return f"source {moment.sources[key]}" if key in moment.sources else None


def _changed_keys(before: Moment, now: Moment) -> list[str]:
    old, new = before.secret or {}, now.secret or {}
    return sorted(key for key in old.keys() | new.keys() if old.get(key) != new.get(key))


def _secret_state(before: Moment, now: Moment) -> str:
    if now.secret is None:
        return f"not published: waiting for {', '.join(now.missing)}" if now.missing else "not published"
    if not now.complete:
        return f"INCOMPLETE: it lacks {', '.join(key for key in REQUIRED_KEYS if not now.secret.get(key))}"
    login = "the login works" if now.login_works else "the login does not work"
    if before.secret is None:
        return f"PUBLISHED with all of {', '.join(REQUIRED_KEYS)}; {login}"
    changed = _changed_keys(before, now)
    return f"UPDATED {', '.join(changed)}; {login}" if changed else f"unchanged; {login}"


def _conditions_json(moment: Moment) -> list[Object]:
    return [condition._asdict() for condition in moment.conditions.values()]

"""Prints a simulation as text or JSON: what each reconcile changed, and the final state."""

import itertools
from collections.abc import Iterator, Mapping

from function.cli import masking, pass_table, shortfall
from function.cli.expectations import Verdict
from function.cli.moment import Moment
from function.cli.scenario import Happening
from function.sandbox.conditions import conditions_of
from function.sandbox.kube import Object, Ref
from function.sandbox.objects import describe
from function.sandbox.simulation import REQUIRED_KEYS, Simulation

_WIDEST_VALUE = 200


class Timeline:
    def __init__(self, world: Simulation, *, show_secrets: bool) -> None:
        self._world = world
        self._show_secrets = show_secrets
        self._events: list[str] = []
        self._verdicts: list[Verdict] = []
        self.moments: list[Moment] = []

    def add(self, happening: Happening) -> None:
        if isinstance(happening, str):
            self._events.append(happening)
        elif isinstance(happening, Verdict):
            self._verdicts.append(happening)
            line = happening.place.rpartition(":")[2]
            self._events.append(f"the expectation in line {line} {'FAILS' if happening.failures else 'holds'}")
        else:
            self.moments.append(Moment.of(happening, self._events, self._world))
            self._events = []

    def unmet(self) -> list[str]:
        return [f"{verdict.place}: {failure}" for verdict in self._verdicts for failure in verdict.failures]

    def text(self, faults: Mapping[str, str]) -> Iterator[str]:
        """Yield the lines. `faults` describes those that were asked for, by name."""
        yield f"Simulating {describe(self._world.main)}"
        yield from (f"Fault {name}: {description}" for name, description in faults.items())
        if self.moments:
            yield ""
            yield from pass_table.lines(self.moments)
            yield ""
            yield from self._stand_ins()
            yield from self._ending(self.moments[-1])
            yield from map(self._other_line, self._others())

    def json(self, error: str | None) -> Object:
        last = self.moments[-1] if self.moments else Moment()
        pairs = itertools.pairwise([Moment(), *self.moments])
        return {
            "complete": last.complete,
            "loginWorks": last.login_works,
            "error": error,
            "secret": self._secret_json(self._world.main),
            "sources": last.sources,
            "conditions": _conditions_json(last),
            "resources": self._resources_json(self._world.main),
            "others": [self._other_json(ref) for ref in self._others()],
            "expectations": [
                {"place": each.place, "afterPass": each.after_pass, "failures": each.failures}
                for each in self._verdicts
            ],
            "notPlayed": shortfall.not_played(self._world),
            "assumed": self._world.stand_ins.assumed,
            "passes": [self._pass_json(before, now) for before, now in pairs],
        }

    def _others(self) -> list[Ref]:
        return sorted(set(self._world.databases()) - {self._world.main})

    def _other_json(self, ref: Ref) -> Object:
        conditions = conditions_of(self._world.xr(ref)) | self._world.conditions(ref)
        return {
            "kind": ref.kind,
            "name": ref.name,
            "namespace": ref.namespace,
            "loginWorks": self._world.login_works(ref),
            "secret": self._secret_json(ref),
            "conditions": [condition._asdict() for condition in conditions.values()],
            "resources": self._resources_json(ref),
        }

    def _other_line(self, ref: Ref) -> str:
        if secret := self._world.published_ref(ref):
            verdict = "works" if self._world.login_works(ref) else "DOES NOT WORK"
            return f"{describe(ref)} has {describe(secret)}, whose login {verdict}."
        conditions = conditions_of(self._world.xr(ref)) | self._world.conditions(ref)
        return f"{describe(ref)} has no Secret: {Moment(conditions=conditions).why_incomplete()}"

    def _secret_json(self, of: Ref) -> Object | None:
        ref, data = self._world.published_ref(of), self._world.published(of) or {}
        return {"name": ref.name, "namespace": ref.namespace, "data": self._shown(data)} if ref else None

    def _resources_json(self, of: Ref) -> Object:
        shown = masking.decoded if self._show_secrets else masking.Mask(self._world.cluster.objects().values()).resource
        return {key: shown(obj) for key, obj in sorted(self._world.resources(of).items())}

    def _pass_json(self, before: Moment, now: Moment) -> Object:
        return {
            "pass": now.number,
            "time": now.time,
            "events": now.events,
            "created": [f"{ref.kind} {ref.name}" for ref in now.created],
            "deleted": [f"{ref.kind} {ref.name}" for ref in now.deleted],
            "warnings": now.warnings,
            "sources": now.sources,
            "missing": now.missing,
            "evidence": now.evidence,
            "conditions": _conditions_json(now),
            "provider": now.provider,
            "published": now.secret is not None,
            "changedKeys": now.changed_keys(before),
            "secret": now.secret and self._shown(now.secret),
            "loginWorks": now.login_works,
        }

    def _stand_ins(self) -> Iterator[str]:
        lists = {
            "Not simulated, only marked Ready:": shortfall.not_played(self._world),
            "Not in the files, assumed to exist:": self._world.stand_ins.assumed,
        }
        for title, entries in lists.items():
            if entries:
                yield from (title, *(f"  {entry}" for entry in entries), "")

    def _ending(self, last: Moment) -> Iterator[str]:
        ref = self._world.published_ref()
        if not ref or not last.secret:
            is_gone = self._world.cluster.peek(self._world.main) is None
            yield f"{describe(self._world.main)} is deleted." if is_gone else "No Secret is published."
            return
        verdict = f"{'works' if last.login_works else 'DOES NOT WORK'} on the simulated server"
        untried = "was not tried, because its server is not simulated"
        yield f"{describe(ref)}, whose login {untried if last.login_works is None else verdict}:"
        shown, width = self._shown(last.secret), max(map(len, last.secret)) + 2
        for key in [*(key for key in REQUIRED_KEYS if key in shown), *sorted(shown.keys() - REQUIRED_KEYS)]:
            yield f"  {key:<{width}}{self._one_line(shown[key])}"

    def _shown(self, secret: Mapping[str, str]) -> dict[str, str]:
        return dict(secret) if self._show_secrets else masking.masked(secret)

    def _one_line(self, value: str) -> str:
        if not self._show_secrets and ("\n" in value or len(value) > _WIDEST_VALUE):
            return f"({len(value)} characters)"
        return value if value.isprintable() else repr(value)


def _conditions_json(moment: Moment) -> list[Object]:
    return [condition._asdict() for condition in moment.conditions.values()]

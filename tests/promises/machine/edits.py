"""What a team does to its spec: edits, upgrades, second thoughts and mistakes."""

import json
from dataclasses import replace

from function.sandbox.kube import Ref
from function.sandbox.objects import dig
from tests.promises.machine.beginnings import CLOUDS
from tests.promises.machine.life import Life, move, some_faults
from tests.support.promise import promise
from tests.support.watch import said

_EVERYWHERE = (
    {"secret": {"formats": ["database-url"]}},
    {"secret": None},
    {"deletionProtection": True},
    {"deletionProtection": None},
)
_TO_THE_SERVER = (
    *({"size": size} for size in ("large", "small")),
    *({"highAvailability": available} for available in (True, False)),
    *({"readReplicas": count} for count in (1, 0)),
    {"serverParameters": None},
    {"databases": [{"name": "reports"}]},
    {"databases": None},
    {"backup": {"retentionDays": 9}},
)
REFUSED = (
    ("engine", "mariadb"),
    ("engine", "oracle"),
    ("version", "5"),
    ("version", 16.1),
    ("database", "another"),
    ("storageGB", 1),
    ("storageGb", 30),
    ("size", "enormous"),
    ("adopt", {"server": "production"}),
    ("restoreFrom", {"name": "orders", "namespace": "team-b"}),
)


class Edits(Life):
    largest_disk = 0

    def spec(self):
        return self.simulation.cluster.peek(self.simulation.main)["spec"]

    def edit(self, **fields):
        """Return the edit that takes this one back."""
        self.tell(fields)
        undo = {name: _undoing(self.spec().get(name), value) for name, value in fields.items()}
        self.largest_disk = max(self.largest_disk, fields.get("storageGB") or 0)
        self.simulation.edit({"spec": fields})
        return undo

    def some_edit(self, rng):
        backend = self.beginning.backend
        choices = [*_EVERYWHERE]
        if backend != "alibaba-rds":
            parameter = "work_mem" if self.beginning.engine == "postgres" else "wait_timeout"
            choices += [*_TO_THE_SERVER, *({"serverParameters": {parameter: value}} for value in (8192, 16384))]
        if backend not in ("alibaba-rds", "aws-aurora"):
            choices += [{"storageGB": max(size, self.spec().get("storageGB", 0))} for size in (128, 512)]
        if backend in (*CLOUDS, "alibaba-rds"):
            choices += [{"deletionPolicy": "Orphan"}, {"deletionPolicy": None}]
        return rng.choice(choices)

    def upgrade(self):
        fields = {"version": self.beginning.versions[-1]}
        if self.beginning.backend not in CLOUDS and fields["version"] != self.spec()["version"]:
            fields["backup"] = {"generation": (dig(self.spec(), "backup", "generation") or 1) + 1}
        return fields

    @move(12)
    def a_valid_edit(self, rng):
        self.edit(**self.some_edit(rng))

    @move(2, lambda life: len(life.beginning.versions) > 1)
    def an_upgrade(self, rng):
        if not self.watch.passwords:
            return False  # A restore has its source's version.
        self.edit(**self.upgrade())
        return True

    @move(4, lambda life: life.beginning.backend != "alibaba-rds")
    def an_edit_is_taken_back(self, rng):
        """The cloud may refuse it, have begun it, or have finished it by then."""
        if not self.watch.passwords:
            return False
        fields = self.upgrade() if rng.random() < 1 / 2 else self.some_edit(rng)
        if refusal := rng.choice(
            [None, *sorted({"upgrade-refused", "update-refused"} & {*self.provider.known_faults})]
        ):
            self.switch(refusal)
        undo = self.edit(**fields)
        self.watch.may_ask_for_less |= not fields.keys().isdisjoint({"version", "storageGB"})
        self.wait(rng.randrange(5))
        self.edit(**{name: value for name, value in undo.items() if name != "backup"})
        # A stale read would hide the upgrade, and Zalando's operator never says what runs: a documented limit.
        if self.beginning.backend == "zalando" and "version" in fields:
            self.simulation.step(providers=False)
        return True

    @move(4)
    def an_edit_that_must_not_apply(self, rng):
        if not self.simulation.published():
            return False
        field, value = rng.choice(REFUSED)
        if field in ("database", "storageGB", "adopt", "restoreFrom") and self.beginning.origin != "new":
            return False  # These have other rules on a server that was there before.
        faults = some_faults(rng)
        # The last valid spec would come from the cache, and take the last edit back: a documented limit.
        if "spec.version" in said(self.simulation, "SpecApplied")[2] or self._cache_has_other_capacity():
            faults = replace(faults, stale_observations=False)
        undo = self.edit(**{field: value})
        self.simulation.step(faults)
        self.simulation.step()
        status, _, message = said(self.simulation, "SpecApplied")
        promise(6, status == "False" and f"spec.{field}" in message, f"an edit of {field} was met with {message!r}")
        self.edit(**undo)
        return True

    def _cache_has_other_capacity(self):
        live = self.simulation.resources().get("server")
        cached = live and self.objects_in_the_cache.get(Ref.to(live))
        return bool(cached) and _capacity_in_effect(cached) != _capacity_in_effect(live)

    def correct_a_refused_creation(self, rng):
        """Until a server exists anything can be corrected."""
        self.story.append("the cloud refuses to create the server, and the spec is corrected")
        self.switch("create-refused")
        self.wait(6)
        lower = {"version": "15"} if self.beginning.engine == "postgres" else {}
        self.corrected = rng.choice([{"database": "shop"}, {"credentials": {"username": "keeper"}}, lower])
        self.edit(**self.corrected)
        self.wait(2)
        self.switch("create-refused", on=False)

    def rename_the_administrator_early(self, rng):
        self.story.append("the username is edited while the server is being made")
        self.wait(rng.randint(1, 3))
        self.edit(credentials={"username": "keeper"})


def _capacity_in_effect(server):
    spec = json.loads(server["metadata"]["annotations"]["database.fn.crossplane.io/applied"])["spec"]
    return spec.get("version"), spec.get("storageGB")


def _undoing(old, patch):
    if not (isinstance(old, dict) and isinstance(patch, dict)):
        return old
    return {name: _undoing(old.get(name), value) for name, value in patch.items()}

"""Random edits of an XR and its Settings: what `plan` predicts is what then happens to the simulated server.

A long run: python -m tests.plan.random_edits FIRST_SEED COUNT
"""

import random
import sys
from collections import Counter
from datetime import datetime, timedelta

import click

from function.sandbox.objects import SECRET, dig, merge_patch, secret_bytes
from tests.plan import bench
from tests.promises.machine.beginnings import CLOUDS, Beginning
from tests.support import examples
from tests.support.users import user
from tests.support.watch import said

WINDOW = {"start": "sun 04:00", "duration": "1h"}
APPLY_NOW = "database.fn.crossplane.io/apply-now"
_ROWS = {
    "alibaba-rds": [{"instanceClass": "rds.pg.s2.large"}],
    "aws-rds": [{"instanceClass": "db.t4g.medium"}, {"instanceClass": "db.m7g.xlarge"}],
    "aws-aurora": [
        {"instanceClass": None, "minCapacity": 1, "maxCapacity": 8},
        {"instanceClass": "db.r7g.xlarge", "minCapacity": None, "maxCapacity": None},
    ],
    "azure": [{"instanceClass": "GP_Standard_D4ds_v4"}, {"instanceClass": "B_Standard_B2s"}],
    "gcp-cloudsql": [{"instanceClass": "db-custom-4-15360"}],
    "cloudnative-pg": [{"cpu": "2", "memory": "4Gi"}, {"memory": "32Gi"}],
    "zalando": [{"cpu": "2", "memory": "4Gi"}, {"memory": "32Gi"}],
}
_OWN_SETTINGS = {
    "aws-rds": [
        {"aws": {"allowedCIDRs": ["10.1.0.0/16"]}},
        {"overrides": {"server": {"spec": {"forProvider": {"storageType": "gp2"}}}}},
    ],
    "aws-aurora": [{"aws": {"allowedCIDRs": ["10.1.0.0/16"]}}],
    "azure": [{"azure": {"allowedCIDRs": ["198.51.100.0/24"]}}],
    "gcp-cloudsql": [{"gcp": {"labels": {"team": "a"}}}],
    "cloudnative-pg": [{"cloudNativePG": {"backup": {"region": "eu-west-1"}}}],
    "zalando": [{"overrides": {"server": {"spec": {"tolerations": [{"key": "db", "operator": "Exists"}]}}}}],
}


def edit_of_xr(rng, beginning, spec):
    token = {"rotation": {"token": str(rng.randrange(1000))}}
    dynamic = "work_mem" if beginning.engine == "postgres" else "wait_timeout"
    upgrade = {"version": beginning.versions[-1]}
    if beginning.backend not in CLOUDS and upgrade["version"] != spec.get("version"):
        upgrade["backup"] = {"generation": 2}
    users = spec.get("users") or []
    return rng.choice(
        [
            *({"size": size} for size in ("small", "large", "large")),
            upgrade,
            {"storageGB": rng.choice([128, 512, 10])},
            {"highAvailability": not spec.get("highAvailability")},
            {"readReplicas": 0 if spec.get("readReplicas") else 1},
            {"serverParameters": {dynamic: rng.choice([8192, 16384, None])}},
            {"serverParameters": {"max_connections": rng.choice([150, 200, None])}},
            {"backup": rng.choice([{"retentionDays": 9}, {"enabled": False}, {"enabled": True}])},
            {"credentials": token},
            {"users": [merge_patch(users[0], token), *users[1:]] if users else [user("reader", "readOnly")]},
            {"users": users[1:] or None},
            *[{"databases": [{"name": "reports", "drop": bool(spec.get("databases"))}]}] * 3,
            {"pooler": None if "pooler" in spec else {}},
            {"extensions": rng.choice([["pg_trgm"], ["pg_stat_statements"], None])},
            {"secret": {"formats": ["database-url"]}},
            {"deletionProtection": not spec.get("deletionProtection")},
            rng.choice([{"database": "another"}, {"version": "5"}, {"size": "enormous"}, {"storageGb": 30}]),
        ]
    )


def edit_of_settings(rng, backend):
    rows = [{"sizes": {size: rng.choice(_ROWS[backend])}} for size in ("small", "small", "large")]
    others = [{"defaults": {"storageGB": 64}}, {"sslmode": "prefer"}, {"installation": "another"}]
    labels = {"overrides": {"server": {"metadata": {"labels": {"tier": rng.choice(["gold", None])}}}}}
    return rng.choice([*rows, *others, labels, *_OWN_SETTINGS.get(backend, ())])


class Witness:
    """Knows only the servers and the published Secrets."""

    def __init__(self, simulation):
        self.simulation = simulation
        self.restarts = len(simulation.restarts())
        self.passwords = self._passwords()
        self.server = simulation.servers.find(
            *(kind(simulation.published()[key]) for kind, key in ((str, "endpoint"), (int, "port")))
        )
        self.databases = set(self.server.databases())

    def suffered(self):
        now = self._passwords()
        found = {
            "restart": self.new_restarts(),
            "new-password": any(now.get(name, old) != old for name, old in self.passwords.items()),
            "data-loss": self.server in self.simulation.servers.destroyed
            or self.databases - set(self.server.databases()),
        }
        return {effect for effect, happened in found.items() if happened}

    def new_restarts(self):
        return self.simulation.restarts()[self.restarts :]

    def _passwords(self):
        secrets = self.simulation.cluster.peek_all(*SECRET)
        published = {each["metadata"]["name"]: secret_bytes(each) for each in secrets}
        return {name: data["password"] for name, data in published.items() if "uri" in data}


def play(seed, rounds=4, case=None):
    """Return the effects that were foretold."""
    rng, foretold_in_all = random.Random(seed), Counter()
    beginning = Beginning.drawn(rng)
    while case and (beginning.backend, beginning.scope) != case:
        beginning = Beginning.drawn(rng)
    beginning.scheduled = False
    simulation = beginning.simulation(rng)
    simulation.watch.stop()
    simulation.converge(max_passes=200)
    if beginning.backend != "alibaba-rds" and rng.random() < 0.4:
        simulation.edit({"spec": {"maintenanceWindow": WINDOW}})
        simulation.converge(max_passes=200)
    for _ in range(rounds):
        foretold_in_all.update(_round(rng, beginning, simulation, f"seed {seed}, {beginning}"))
    return foretold_in_all


def _round(rng, beginning, simulation, story):
    before, xr, settings, files = bench.xr_file(simulation), bench.xr_file(simulation), {}, []
    for _ in range(rng.choice([1, 1, 2, 3])):
        if rng.random() < 0.3:
            settings = edit_of_settings(rng, beginning.backend) | settings
        else:
            xr = merge_patch(xr, {"spec": edit_of_xr(rng, beginning, xr["spec"])})
    if "maintenanceWindow" in xr["spec"] and rng.random() < 0.2:
        xr["metadata"] = xr["metadata"] | {"annotations": {APPLY_NOW: str(rng.random())}}
    reads_secrets = rng.random() < 0.7
    if beginning.own_login and reads_secrets and rng.random() < 0.2:
        files.append(examples.login_secret(simulation.published()["username"], f"Another-{rng.randrange(10**6)}-pass"))
    composition, old_composition = bench.composition_file(simulation, settings), bench.composition_file(simulation)
    live = bench.objects_of(simulation, without=() if reads_secrets else ["Secret"], managed_fields=rng.random() < 0.5)

    plan = bench.planned(simulation, xr, composition, *files, live=live)

    witness, was_said = Witness(simulation), _refusals(simulation)
    _apply(simulation, xr, composition, *files)
    at_once = witness.new_restarts()
    _through_the_window(simulation)
    story = "\n".join(
        map(str, (story, f"Secrets: {reads_secrets}", before, xr, settings, plan, simulation.conditions()))
    )
    assert plan["error"] is None, story
    foretold = {effect for change in plan["changes"] for effect in change["effects"]}
    # Only the server knows whether a database that is to be dropped exists.
    unverifiable = {"online", "held-back"} | (set() if "reports" in witness.databases else {"data-loss"})
    suffered = witness.suffered()
    assert suffered <= foretold <= suffered | unverifiable, f"{suffered} {witness.new_restarts()}: {story}"
    times = {change["when"] for change in plan["changes"] if "restart" in change["effects"]}
    assert ("now" in times) == bool(at_once), f"restarts at once: {at_once}: {story}"
    for when in times - {"now"}:
        assert any(
            timedelta(0) <= each.time - datetime.fromisoformat(when) < timedelta(hours=1)
            for each in witness.new_restarts()
        ), story
    refusals = _refusals(simulation)
    assert refusals or "held-back" not in foretold, story
    # What a cloud refuses cannot be foreseen.
    is_the_functions = any("as the provider says" not in message for message in refusals)
    assert "held-back" in foretold or was_said or not is_the_functions, story
    if refusals and rng.random() < 0.8:
        _apply(simulation, before, old_composition)
        _through_the_window(simulation)
    return foretold


def _apply(simulation, xr, *others):
    live = bench.xr_file(simulation)
    simulation.edit({"metadata": xr["metadata"], "spec": dict.fromkeys(live["spec"])})
    simulation.edit({"spec": xr["spec"]})
    for obj in others:
        simulation.apply(obj)
    simulation.converge(max_passes=200)


def _through_the_window(simulation):
    """Also through the grace period of a user's earlier login."""
    simulation.now += timedelta(hours=1)
    simulation.converge(max_passes=200)
    if dig(simulation.xr(), "spec", "maintenanceWindow"):
        midnight = simulation.now.replace(hour=0, minute=0, second=0)
        sundays = (midnight + timedelta(days=6 - midnight.weekday() + days, hours=4) for days in (0, 7))
        simulation.now = next(each for each in sundays if each > simulation.now)
        simulation.converge(max_passes=200)
        simulation.now += timedelta(hours=2)


def _refusals(simulation):
    conditions = [said(simulation, name) for name in ("SpecApplied", "CredentialsSynced")]
    return [message for status, reason, message in conditions if status == "False" and not reason.endswith("Stalled")]


if __name__ == "__main__":
    first, count = map(int, sys.argv[1:])
    seen, failed = Counter(), 0
    for number in range(first, first + count):
        try:
            seen += play(number)
        except AssertionError as error:
            failed += 1
            click.echo(f"{error}\n")
    click.echo(f"{count} databases, {failed} failed; rounds that foretold each effect: {dict(seen)}")
    sys.exit(failed > 0)

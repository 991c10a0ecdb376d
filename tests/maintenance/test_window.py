"""Edits that restart the server wait for the maintenance window, and nothing else does."""

from datetime import UTC, datetime, timedelta

import pytest

from function.api.maintenance import MaintenanceWindow
from function.sandbox.objects import clone, dig
from tests.support import existing, xrds
from tests.support.watch import converged, provider_of, said, watched

WINDOW = {"maintenanceWindow": {"start": "sun 04:00", "duration": "1h"}}
POSTGRES = {"engine": "postgres", "version": "16"}
SUNDAY = datetime(2026, 1, 4, 4, tzinfo=UTC)
APPLY_NOW = "database.fn.crossplane.io/apply-now"


def with_window(backend, scope="namespaced", **spec):
    return converged(backend, scope, spec=POSTGRES | WINDOW | spec, objects=[xrds.current(scope)])


def after(simulation, **spec):
    simulation.edit({"spec": spec})
    simulation.converge()
    return waiting(simulation)


def waiting(simulation):
    changes = dig(simulation.xr(), "status", "maintenance", "waiting") or ()
    return {each["field"]: (each.get("from"), each.get("to")) for each in changes}


def reported(simulation, *path, key="server"):
    return dig(simulation.resources()[key], "status", "atProvider", *path)


def specs(simulation):
    return {key: clone(each.get("spec")) for key, each in simulation.resources().items()}


def open_the_window(simulation):
    simulation.now = datetime.fromisoformat(simulation.xr()["status"]["maintenance"]["nextWindow"])
    simulation.converge()
    assert (said(simulation, "SpecApplied")[0], waiting(simulation)) == ("True", {}), said(simulation, "SpecApplied")


@pytest.mark.parametrize(
    ("start", "duration", "now", "opening"),
    [
        ("sun 04:00", "1h", "2026-01-04T03:59:59", "2026-01-04T04:00"),
        ("sun 04:00", "1h", "2026-01-04T04:59:59", "2026-01-04T04:00"),
        ("sun 04:00", "1h", "2026-01-04T05:00:00", "2026-01-11T04:00"),
        ("sun 23:30", "2h30m", "2026-01-05T01:59:00", "2026-01-04T23:30"),
        ("mon 00:00", "30m", "2026-01-04T23:59:00", "2026-01-05T00:00"),
    ],
)
def test_when_a_window_opens(start, duration, now, opening):
    now, opening = (int(datetime.fromisoformat(f"{each}Z").timestamp()) for each in (now, opening))
    assert MaintenanceWindow(start=start, duration=duration).opening(now) == opening


def test_a_restart_waits_while_a_disk_and_a_rotation_do_not():
    simulation = with_window("aws-rds")
    password = simulation.published()["password"]
    simulation.watch.changes_allowed += 1

    held = after(simulation, size="large", version="17", storageGB=50, credentials={"rotation": {"token": "1"}})

    assert held == {"spec.size": ("small", "large"), "spec.version": ("16", "17")}
    status, reason, message = said(simulation, "SpecApplied")
    assert (status, reason) == ("Unknown", "Applying")
    assert "spec.size, spec.version: waits for the maintenance window at 2026-01-04T04:00:00Z" in message
    assert (reported(simulation, "allocatedStorage"), simulation.restarts()) == (50, [])
    assert simulation.published()["password"] != password
    assert simulation.login_works()

    # Days pass, with one quiet call every few minutes, and then the function is woken on time.
    simulation.now, simulation.tick = SUNDAY - timedelta(minutes=20), timedelta()
    calls = 0
    while simulation.now < SUNDAY:
        done = simulation.step()
        assert (len(done.reconciliation.calls), done.writes, said(simulation, "SpecApplied")[1]) == (1, 0, "Applying")
        simulation.advance(timedelta(seconds=done.response.meta.ttl.seconds * 1.1))
        calls += 1
    assert calls < 10
    assert simulation.now < SUNDAY + timedelta(seconds=2)

    simulation.converge()
    assert said(simulation, "SpecApplied")[0] == "True"
    assert (reported(simulation, "instanceClass"), reported(simulation, "engineVersion")) == ("db.m7g.large", "17")


def test_an_edit_that_waits_is_taken_back_without_a_trace():
    simulation = with_window("cloudnative-pg")
    before = specs(simulation)
    assert after(simulation, version="17", backup={"generation": 2}).keys() == {
        "spec.version",
        "spec.backup.generation",
    }

    assert after(simulation, version="16", backup=None) == {}
    open_the_window(simulation)
    assert (specs(simulation), simulation.restarts()) == (before, [])


def test_the_snapshot_before_an_upgrade_is_taken_in_the_window_and_the_upgrade_follows_even_after_it():
    simulation = with_window("aws-rds")
    after(simulation, version="17")
    assert provider_of(simulation).snapshots == {}

    simulation.now = SUNDAY + timedelta(minutes=59, seconds=45)
    simulation.converge()
    assert (len(provider_of(simulation).snapshots), reported(simulation, "engineVersion")) == (1, "17")


def test_the_pass_that_lets_an_edit_through_does_not_call_it_applied():
    simulation = with_window("cloudnative-pg")
    after(simulation, size="large")
    simulation.now = SUNDAY
    simulation.step()
    assert said(simulation, "SpecApplied")[:2] == ("Unknown", "Applying")


def test_a_team_can_ask_for_it_now_once_for_each_value():
    simulation = with_window("gcp-cloudsql", "claim")
    assert after(simulation, size="large")

    simulation.edit({"metadata": {"annotations": {APPLY_NOW: "1"}}})
    assert after(simulation) == {}
    assert len(simulation.restarts()) == 1

    assert after(simulation, size="small")
    simulation.edit({"metadata": {"annotations": {APPLY_NOW: None}}})
    assert after(simulation)
    assert after(simulation, maintenanceWindow=None) == {}
    assert len(simulation.restarts()) == 2


def test_what_has_begun_outlasts_the_window_and_what_was_refused_is_taken_back_at_once():
    simulation = with_window("azure", readReplicas=1)
    after(simulation, size="large")
    simulation.now = SUNDAY + timedelta(minutes=59, seconds=45)
    simulation.converge()
    assert [each.is_replica for each in simulation.restarts()] == [True, False]

    simulation.switch_fault("update-refused")
    simulation.edit({"metadata": {"annotations": {APPLY_NOW: "1"}}})
    after(simulation, size="small")
    assert said(simulation, "SpecApplied")[1] == "EditHeldBack"
    assert after(simulation, size="large") == {}
    assert said(simulation, "SpecApplied")[0] == "True"


def test_another_change_can_stall_beside_one_that_waits():
    simulation = with_window("aws-rds")
    simulation.switch_fault("update-stuck")
    simulation.edit({"spec": {"size": "large", "storageGB": 50}})
    for _ in range(6):
        simulation.step()
    simulation.advance(timedelta(hours=2))
    simulation.step()
    assert said(simulation, "SpecApplied")[1] == "Stalled"


@pytest.mark.parametrize(
    ("backend", "settings", "field"),
    [
        (
            "aws-aurora",
            {"sizes": {"small": {"instanceClass": "db.r7g.large", "minCapacity": None, "maxCapacity": None}}},
            "Settings.sizes.small",
        ),
        (
            "aws-rds",
            {"overrides": {"server": {"spec": {"forProvider": {"storageType": "gp2"}}}}},
            "server: spec.forProvider.storageType",
        ),
        ("zalando", {"zalando": {"nodeAffinity": {"pool": ["data"]}}}, "server: spec.nodeAffinity"),
        (
            "cloudnative-pg",
            {"overrides": {"server": {"spec": {"postgresql": {"parameters": {"wal_buffers": "32MB", "jit": "off"}}}}}},
            "server: spec.postgresql.parameters.wal_buffers",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and " " not in value else "",
)
def test_a_change_of_settings_waits_too(backend, settings, field):
    simulation = with_window(backend, size=None)
    simulation.edit_input(settings)

    assert list(after(simulation)) == [field]
    assert simulation.restarts() == []
    if backend == "cloudnative-pg":
        assert dig(simulation.resources()["server"], "spec", "postgresql", "parameters", "jit") == "off"
    open_the_window(simulation)
    assert simulation.restarts()


def test_a_bucket_that_settings_take_away_is_used_until_the_window():
    simulation = with_window("cloudnative-pg")
    simulation.edit_input({"cloudNativePG": {"backup": None}})

    assert list(after(simulation)) == ["server: spec.plugins"]
    assert (said(simulation, "DatabaseAvailable")[0], simulation.restarts()) == ("True", [])
    simulation.now = SUNDAY
    simulation.converge()
    assert ("backup-store" in simulation.resources(), len(simulation.restarts())) == (False, 1)


@pytest.mark.parametrize("backend", ["azure", "cloudnative-pg"])
def test_only_an_extension_that_is_preloaded_waits(backend):
    settings = {"limits": {"extensions": ["*"]}}
    simulation = converged(backend, spec=POSTGRES | WINDOW, settings=settings, objects=[xrds.current()])
    simulation.edit({"spec": {"extensions": ["pg_trgm", "pgaudit"]}})
    simulation.converge()

    assert (waiting(simulation), simulation.restarts()) == ({"spec.extensions": (None, "pgaudit")}, [])
    open_the_window(simulation)
    assert simulation.restarts()


def test_cloud_sqls_pooler_waits_with_the_size_that_it_needs():
    simulation = with_window("gcp-cloudsql")
    simulation.edit_input({"sizes": {"plus": {"instanceClass": "db-perf-optimized-N-2"}}})

    assert after(simulation, size="plus", pooler={}).keys() == {"spec.size", "spec.pooler.mode"}
    assert (said(simulation, "SpecApplied")[1], simulation.restarts()) == ("Applying", [])
    open_the_window(simulation)


def test_what_is_valid_only_with_a_waiting_change_waits_with_it():
    settings = {"limits": {"serverParameters": ["*"]}}
    simulation = converged("zalando", spec=WINDOW, settings=settings, objects=[xrds.current()])
    held = after(simulation, version="17", backup={"generation": 2}, serverParameters={"transaction_timeout": "1h"})

    assert "spec.serverParameters.transaction_timeout" in held
    assert dig(simulation.resources()["server"], "spec", "postgresql") == {"version": "16"}
    open_the_window(simulation)


def test_the_platforms_default_stays_with_a_database_and_a_later_one_only_makes_edits_wait():
    first, later = (
        converged("aws-rds", settings=each, objects=[xrds.current()]) for each in ({"defaults": WINDOW}, {})
    )
    for simulation, clouds_own, day in ((first, "sun:04:00-sun:05:00", 4), (later, "sun:05:00-sun:05:30", 6)):
        simulation.edit_input({"defaults": {"maintenanceWindow": {"start": "tue 10:00"}}})
        assert after(simulation, size="large")
        assert reported(simulation, "maintenanceWindow") == clouds_own
        open_the_window(simulation)
        assert simulation.restarts()[0].time.day == day


def test_adoption_restarts_nothing_outside_the_window():
    spec = existing.ADOPT | WINDOW | {"version": "16", "size": "large"}
    simulation, _ = existing.beside_old_server("aws-rds", "postgres", spec)
    simulation.apply(xrds.current())

    assert (list(after(simulation)), simulation.restarts()) == (["spec.size"], [])
    assert simulation.login_works()
    open_the_window(simulation)
    assert len(simulation.restarts()) == 1


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])
def test_rds_moves_its_backups_out_of_the_window(backend):
    simulation = converged(backend, spec={"readReplicas": 1})
    prefix = "preferredB" if backend == "aws-aurora" else "b"
    assert reported(simulation, f"{prefix}ackupWindow") == "03:00-03:30"

    after(simulation, maintenanceWindow={"start": "sun 23:30", "duration": "4h"})

    assert said(simulation, "SpecApplied")[0] == "True"
    assert reported(simulation, f"{prefix}ackupWindow") == "03:45-04:15"
    windows = [
        value
        for each in provider_of(simulation).records
        for path, value in each.fields.items()
        if "aintenanceWindow" in path
    ]
    assert windows == ["sun:23:30-mon:03:30"] * (3 if backend == "aws-aurora" else 2)
    assert not any(update.error for update in provider_of(simulation).updates)


@pytest.mark.parametrize(
    ("backend", "spec", "settings", "words"),
    [
        ("gcp-cloudsql", WINDOW | {"backup": {"schedule": "45 3 * * *"}}, {}, "in the half hour from 03:45"),
        ("aws-rds", {"maintenanceWindow": {"start": "Sunday 4:00"}}, {}, "spec.maintenanceWindow.start"),
        ("aws-rds", {"maintenanceWindow": {"start": "sun 04:00", "duration": "10m"}}, {}, "must be from 30m to 23h"),
        ("alibaba-rds", {}, {"defaults": WINDOW}, "Settings.defaults.maintenanceWindow: is not supported"),
    ],
)
def test_a_window_that_cannot_be_had_is_named(backend, spec, settings, words):
    simulation = watched(backend, "claim", spec=spec, settings=settings)
    simulation.step()
    simulation.step()
    assert words in said(simulation, "SpecApplied")[2]

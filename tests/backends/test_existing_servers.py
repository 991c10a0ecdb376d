"""An XR that describes an adopted, restored or orphaned server in part, or wrongly."""

import pytest

from function.sandbox.faults import Faults
from function.sandbox.objects import dig
from tests.support import examples
from tests.support.existing import (
    ADOPT,
    CLOUDS,
    OLD_PASSWORD,
    OLD_USER,
    RESTORE,
    after,
    beside_old_server,
    in_cloud,
    rotate,
)
from tests.support.watch import converged, said

NETWORK = {"ipConfiguration": {"privateNetwork": "projects/p/global/networks/n"}}
LONG_BACKUPS = {
    "aws-rds": {"backupRetentionPeriod": 30},
    "aws-aurora": {"backupRetentionPeriod": 30},
    "azure": {"backupRetentionDays": 30},
    "gcp-cloudsql": {
        "settings": NETWORK
        | {"backupConfiguration": {"enabled": True, "backupRetentionSettings": {"retainedBackups": 30}}}
    },
}
RETENTION = {
    "azure": ("backupRetentionDays",),
    "gcp-cloudsql": ("settings", "backupConfiguration", "backupRetentionSettings", "retainedBackups"),
}
UNENCRYPTED = {"aws": {"storageEncrypted": False}}


def beside(backend, spec, platform=None, **seeded):
    simulation, _ = beside_old_server(backend, "postgres", spec, platform=platform, **(LONG_BACKUPS[backend] | seeded))
    simulation.converge()
    return simulation


@pytest.mark.parametrize("backend", CLOUDS)
def test_an_adopted_server_keeps_its_backups_unless_the_retention_is_written(backend):
    simulation = beside(backend, ADOPT)
    after(simulation, {"credentials": {"rotation": {"token": "ours"}}})
    sent = after(simulation, {"backup": {"enabled": True} if backend == "azure" else {"schedule": "30 1 * * *"}})
    assert dig(in_cloud(simulation), *RETENTION.get(backend, ("backupRetentionPeriod",))) == 30
    assert backend == "azure" or (sent and "01:30" in str(in_cloud(simulation)))
    simulation.watch.check_quiet()


@pytest.mark.parametrize("backend", CLOUDS)
def test_a_restore_from_a_generation_is_refused_where_there_are_none(backend):
    simulation = beside(backend, RESTORE | {"restoreFrom": RESTORE["restoreFrom"] | {"generation": 2}})
    assert "spec.restoreFrom.generation: " in said(simulation, "SpecApplied")[2]
    assert not simulation.resources()


def test_backups_can_be_turned_on_for_an_adopted_instance_that_has_none():
    simulation = beside("aws-rds", ADOPT, backupRetentionPeriod=0)
    after(simulation, {"backup": {"enabled": True}})
    assert in_cloud(simulation)["backupRetentionPeriod"] == 7
    simulation.watch.check_quiet()


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora", "gcp-cloudsql"])
def test_the_secret_is_for_the_engine_that_an_adopted_server_runs(backend):
    simulation = beside(backend, ADOPT | {"engine": "mysql"})
    assert said(simulation, "SpecApplied")[2].count("spec.engine: the server runs postgres, not mysql") == 1
    for done in (simulation.step(), simulation.step(Faults(blank_status=True))):
        assert done.secret["uri"].startswith("postgresql://")


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora", "azure"])
def test_another_users_password_is_not_published_as_the_adopted_administrators(backend):
    simulation, cloud = beside_old_server(backend, "postgres", ADOPT)
    simulation.set_secret("my-login", {"username": "someone", "password": "Their-password-1"})
    simulation.converge()
    assert simulation.published() is None
    assert OLD_USER in said(simulation, "ConnectionReady")[2]

    simulation.set_secret("my-login", {"username": OLD_USER, "password": OLD_PASSWORD})
    simulation.converge()
    assert simulation.login_works()
    assert said(simulation, "SpecApplied")[0] == "True"
    assert not cloud.updates


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora", "azure"])
def test_a_copys_username_can_be_corrected_to_the_one_that_it_has(backend):
    platform = UNENCRYPTED if backend.startswith("aws") else None
    simulation = beside(backend, RESTORE | {"credentials": {"username": "other"}}, platform)
    assert "use that name" in said(simulation, "SpecApplied")[2]
    after(simulation, {"credentials": {"username": OLD_USER}})
    assert said(simulation, "SpecApplied")[0] == "True"
    rotate(simulation)


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])
def test_an_orphan_that_is_taken_up_under_other_names_keeps_its_own_and_says_so(backend):
    names = {"database": "one", "credentials": {"username": "first"}}
    simulation = converged(backend, spec=names | {"deletionPolicy": "Orphan"})
    simulation.watch.stop()
    simulation.delete()
    simulation.converge()
    simulation.apply(examples.xr(backend))
    simulation.converge()
    assert [simulation.published()[key] for key in ("username", "database")] == ["first", "one"]
    assert simulation.login_works()
    after(simulation, {"database": "two", "credentials": {"username": "second"}})
    assert said(simulation, "SpecApplied")[:2] == ("False", "EditHeldBack")
    after(simulation, names)
    assert simulation.login_works()
    assert said(simulation, "SpecApplied")[0] == "True"


@pytest.mark.parametrize("backend", CLOUDS)
def test_an_override_that_cannot_reach_a_watched_server_is_reported(backend):
    labels = {"settings": {"userLabels": {"a": "b"}}} if backend == "gcp-cloudsql" else {"tags": {"a": "b"}}
    patch = {"metadata": {"labels": {"a": "b"}}, "spec": {"forProvider": labels | LONG_BACKUPS[backend]}}
    if backend == "gcp-cloudsql":
        patch["spec"]["forProvider"] = {"settings": labels["settings"] | NETWORK}
    simulation = beside(backend, ADOPT, {"overrides": {"server": patch}})
    status, _, message = said(simulation, "SpecApplied")
    assert (status, message.count("Settings.overrides.server.")) == ("False", 1), message
    assert ".a: is not applied" in message
    simulation.step(Faults(blank_status=True))
    simulation.converge()
    simulation.watch.check_quiet()

"""Edits of the username while a server is being adopted or restored."""

import random

import pytest

from function.sandbox.faults import Faults
from function.sandbox.kube import Ref
from tests.promises.machine.beginnings import Beginning
from tests.support import existing
from tests.support.watch import said, wait


@pytest.mark.parametrize("passes", range(1, 10))
@pytest.mark.parametrize("backend", ["aws-rds", "azure", "gcp-cloudsql", "cloudnative-pg", "zalando"])
def test_a_username_that_is_set_during_a_restore_is_used_or_held_back(backend, passes):
    beginning = Beginning(backend, "namespaced", "postgres", "restored", False, False, False, None, overridden=False)
    simulation = beginning.simulation(random.Random(1))
    wait(simulation, passes)

    simulation.edit({"spec": {"credentials": {"username": existing.OLD_USER}}})
    simulation.converge()

    status, _, message = said(simulation, "SpecApplied")
    is_used = simulation.published()["username"] == existing.OLD_USER
    assert simulation.login_works()
    assert status == "True" if is_used else status == "False" and "spec.credentials.username" in message


@pytest.mark.parametrize(("backend", "passes"), [("aws-rds", 1), ("aws-aurora", 2), ("azure", 1), ("gcp-cloudsql", 2)])
def test_another_users_password_is_not_published_for_an_adopted_server(backend, passes):
    beginning = Beginning(backend, "namespaced", "postgres", "adopted", False, True, False, None, overridden=False)
    simulation = beginning.simulation(random.Random(1))
    simulation.watch.planted.add("Of-another-user-1")
    wait(simulation, passes)

    for login in (("another", "Of-another-user-1"), (existing.OLD_USER, existing.OLD_PASSWORD)):
        assert simulation.published() is None
        simulation.set_secret("my-login", dict(zip(("username", "password"), login, strict=True)))
        simulation.converge()

    assert simulation.login_works()


@pytest.mark.parametrize("passes", [0, 1])
@pytest.mark.parametrize("reference", [{"name": "missing"}, None])
def test_another_users_password_is_not_published_once_its_secret_is_out_of_sight(reference, passes):
    simulation, _ = existing.beside_old_server("aws-rds", "postgres", existing.ADOPT)
    simulation.watch.planted.add("Of-another-user-1")
    wait(simulation, passes)
    simulation.set_secret("my-login", {"username": "another", "password": "Of-another-user-1"})
    simulation.converge()

    existing.after(simulation, {"credentials": {"secretRef": reference}})

    assert simulation.published() is None
    assert said(simulation, "CredentialsSynced")[1] == ("WaitingForUserSecret" if reference else "PasswordUnknown")


@pytest.mark.parametrize("passes", [3, 4, 5, 6, 7, 30])
@pytest.mark.parametrize("backend", ["aws-rds", "azure", "gcp-cloudsql", "cloudnative-pg", "zalando"])
def test_a_restores_wrong_username_can_be_removed_again(backend, passes):
    beginning = Beginning(backend, "namespaced", "postgres", "restored", False, False, False, None, overridden=False)
    simulation = beginning.simulation(random.Random(1))
    wait(simulation, passes)
    existing.after(simulation, {"credentials": {"username": "mistyped"}})
    published = simulation.published()

    existing.after(simulation, {"credentials": {"username": None}})

    assert said(simulation, "SpecApplied")[0] == "True"
    assert simulation.published() == published
    assert simulation.login_works()


GLITCHES = {"stale XR": Faults(stale_xr=True), "blank status": Faults(blank_status=True)}
BACKUP = "1700000000000"


def cloud_sql(spec, **seeded):
    simulation, _ = existing.beside_old_server("gcp-cloudsql", "postgres", spec, **existing.PRIVATE_NETWORK, **seeded)
    simulation.set_secret("other-login", {"username": "another", "password": "Of-another-user-1"})
    return simulation


@pytest.mark.parametrize("glitch", GLITCHES)
@pytest.mark.parametrize("passes", [1, 2])
def test_an_adopted_cloud_sql_user_that_is_out_of_sight_is_not_renamed(passes, glitch):
    simulation = cloud_sql(existing.ADOPT)
    wait(simulation, passes)

    simulation.edit({"spec": {"credentials": {"secretRef": {"name": "other-login"}}}})
    simulation.step(GLITCHES[glitch])
    simulation.converge()
    existing.after(simulation, {"credentials": {"secretRef": {"name": "my-login"}}})

    assert simulation.published()["username"] == existing.OLD_USER
    assert simulation.login_works()


@pytest.mark.parametrize("glitch", GLITCHES)
@pytest.mark.parametrize("passes", range(3, 9))
@pytest.mark.parametrize("snapshot", [None, BACKUP])
def test_a_restored_cloud_sql_user_that_is_out_of_sight_is_not_renamed(snapshot, passes, glitch):
    spec = {"restoreFrom": {"server": existing.OLD_NAME, "snapshot": snapshot}, "version": "16"}
    simulation = cloud_sql(spec | {"credentials": {"username": existing.OLD_USER}}, snapshot=BACKUP)
    wait(simulation, passes)

    simulation.edit({"spec": {"credentials": {"username": "mistyped"}}})
    simulation.step(GLITCHES[glitch])
    simulation.converge()
    existing.after(simulation, {"credentials": {"username": existing.OLD_USER}})

    assert simulation.login_works()


def test_a_cloud_sql_user_that_is_found_just_as_its_name_is_edited_keeps_the_name_that_was_found():
    simulation = cloud_sql(existing.ADOPT | {"credentials": {"secretRef": {"name": "other-login"}}})
    simulation.converge()
    simulation.edit({"spec": {"credentials": {"secretRef": {"name": "my-login"}}}})
    simulation.step()

    simulation.edit({"spec": {"credentials": {"secretRef": {"name": "other-login"}}}})
    simulation.step(Faults(stale_observations=True))
    simulation.converge()
    assert simulation.published() is None

    existing.after(simulation, {"credentials": {"secretRef": {"name": "my-login"}}})
    assert simulation.login_works()
    assert said(simulation, "SpecApplied")[0] == "True"


def test_a_username_in_the_teams_secret_never_renames_the_cloud_sql_user():
    simulation = cloud_sql(existing.ADOPT)
    simulation.converge()
    simulation.watch.stop()
    simulation.set_secret(simulation.published_ref().name, simulation.published() | {"username": "postgres"})
    simulation.cluster.delete(Ref.to(simulation.resources()["record"]))

    simulation.restore()
    simulation.converge()

    assert simulation.published()["username"] == existing.OLD_USER
    assert simulation.login_works()

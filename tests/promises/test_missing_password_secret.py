"""A provider reads a missing Secret as an empty password, so it may not update. MySQL on Cloud SQL would accept it."""

from datetime import timedelta

import pytest

from function.sandbox.faults import Faults
from tests.promises.machine import stories
from tests.support import existing
from tests.support.watch import converged, delete_secrets, provider_of, rotate, said
from tests.support.watch_secrets import is_accepted

MYSQL = {"engine": "mysql", "version": "8.0"}


def has_empty_password(simulation):
    return is_accepted(simulation.watch.last | {"password": ""}, simulation.servers.logins_by_address())


def apply_the_user_before_its_secret(simulation):
    """Crossplane applies resources in any order, and the provider reconciles as soon as its resource changes."""
    simulation.step(Faults(apply_only=["user"]), poll=True)
    for _ in range(3):
        simulation.step(Faults(apply_only=[]))


def test_a_lost_password_is_replaced_without_an_empty_one_in_between():
    simulation = converged("gcp-cloudsql", spec=MYSQL)
    simulation.watch.lost = True
    for ref in simulation.watch.copies(simulation.published()["password"]):
        simulation.cluster.delete(ref)
    simulation.step(providers=False)
    assert said(simulation, "CredentialsSynced")[1] == "PasswordLost"

    rotate(simulation)
    apply_the_user_before_its_secret(simulation)

    assert not has_empty_password(simulation)
    simulation.converge()
    assert simulation.login_works()


def test_the_provider_sends_nothing_until_a_deleted_password_secret_is_back():
    simulation = converged("gcp-cloudsql", spec=MYSQL)

    delete_secrets(simulation, "-password")
    apply_the_user_before_its_secret(simulation)
    simulation.converge()

    assert (provider_of(simulation).updates, simulation.login_works()) == ([], True)
    assert "Update" in simulation.resources()["user"]["spec"]["managementPolicies"]


def test_a_password_that_returns_from_the_providers_copy_is_not_emptied():
    outcome = stories.play(27052769, [5, 7, 11, 15, 17, 18, 19, 21])

    assert not outcome.failure, outcome.summary
    assert not has_empty_password(outcome.life.simulation)


@pytest.mark.parametrize("hourly", [False, True], ids=["a rotation", "verifyLogin.every"])
def test_an_empty_password_whose_update_timed_out_is_put_right_as_the_manual_says(hourly):
    simulation = converged("gcp-cloudsql", spec=MYSQL, settings={"verifyLogin": {"enabled": hourly, "every": "1h"}})
    simulation.switch_fault("update-times-out")
    delete_secrets(simulation, "-password")
    simulation.step(Faults(apply_only=[]), poll=True)  # The provider is quicker than Crossplane.
    simulation.converge()
    simulation.switch_fault("update-times-out", on=False)
    assert has_empty_password(simulation)

    if hourly:
        simulation.advance(timedelta(hours=1))
    else:
        rotate(simulation)
    simulation.converge()

    assert simulation.login_works()


@pytest.mark.parametrize("engine", ["postgres", "mysql"])
@pytest.mark.parametrize(("edit", "field"), [({"size": "large"}, "spec.size"), ({"storageGB": 200}, "spec.storageGB")])
def test_an_edit_to_an_adopted_azure_server_is_pending_while_the_secret_is_missing(engine, edit, field):
    simulation, _ = existing.beside_old_server("azure", engine, existing.ADOPT)
    simulation.converge()
    existing.after(simulation, {"credentials": {"rotation": {"token": "2"}}})

    simulation.edit({"spec": edit})
    delete_secrets(simulation, "-password")
    simulation.step()

    status, _, message = said(simulation, "SpecApplied")
    assert (status, field in message) == ("Unknown", True)
    simulation.converge()
    assert said(simulation, "SpecApplied")[0] == "True"

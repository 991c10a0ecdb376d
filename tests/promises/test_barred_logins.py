"""CredentialsSynced is false while the provider reports something that keeps the published password from working."""

import pytest

from tests.support import existing
from tests.support.watch import after_a_poll, converged, delete_secrets, provider_of, record_of, said


def assert_is_reported_while_it_lasts(simulation, bar, lift, advice):
    published, updates = simulation.published(), len(provider_of(simulation).updates)

    bar()
    status, reason, message = after_a_poll(simulation, "CredentialsSynced")
    assert (status, reason) == ("False", "LoginRefused")
    assert advice in message
    assert simulation.published() == published

    lift()
    assert after_a_poll(simulation, "CredentialsSynced")[0] == "True"
    assert (simulation.published(), len(provider_of(simulation).updates)) == (published, updates)
    assert simulation.login_works()


def hand_to_rds(simulation):
    record = record_of(simulation)
    record.notes["managed_password"] = "Made-by-rds-1"
    record.data.set_admin(simulation.published()["username"], "Made-by-rds-1")


def take_back_from_rds(simulation, password):
    record = record_of(simulation)
    del record.notes["managed_password"]
    record.data.set_admin("app", password)


@pytest.mark.parametrize("verify", [{}, {"enabled": True, "every": "1h"}], ids=["reported", "verified"])
@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])
def test_a_password_that_is_handed_to_secrets_manager_in_the_console(backend, verify):
    simulation = converged(backend, settings={"verifyLogin": verify})
    simulation.watch.stop()

    assert_is_reported_while_it_lasts(
        simulation,
        lambda: hand_to_rds(simulation),
        lambda: take_back_from_rds(simulation, simulation.published()["password"]),
        "self-managed password",
    )


def with_another_password_entered(backend, **settings):
    simulation = converged(backend, settings=settings)
    simulation.watch.stop()
    hand_to_rds(simulation)
    after_a_poll(simulation, "CredentialsSynced")
    take_back_from_rds(simulation, "Entered-by-hand-1")
    return simulation


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])
def test_a_password_that_rds_once_managed_is_unconfirmed_until_it_is_rotated(backend):
    simulation = with_another_password_entered(backend)

    assert after_a_poll(simulation, "CredentialsSynced")[:2] == ("True", "PasswordUnconfirmed")

    existing.rotate(simulation)
    assert said(simulation, "CredentialsSynced")[:2] == ("True", "Synced")


def test_a_password_that_was_lost_while_rds_managed_it_comes_back_unconfirmed():
    simulation = converged("aws-rds")
    simulation.watch.stop()
    backup = simulation.cluster.get(simulation.published_ref())
    hand_to_rds(simulation)
    delete_secrets(simulation, "")
    simulation.restart_providers()
    simulation.step(providers=False)
    assert after_a_poll(simulation, "CredentialsSynced")[1] == "PasswordLost"
    take_back_from_rds(simulation, "Entered-by-hand-1")
    after_a_poll(simulation, "CredentialsSynced")

    simulation.cluster.apply(backup, "restore")

    assert after_a_poll(simulation, "CredentialsSynced")[:2] == ("True", "PasswordUnconfirmed")


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])
def test_a_verified_password_that_rds_once_managed_is_set_again(backend):
    simulation = with_another_password_entered(backend, verifyLogin={"enabled": True})
    published = simulation.published()

    assert after_a_poll(simulation, "CredentialsSynced")[:2] == ("True", "Synced")
    assert simulation.published() == published
    assert simulation.login_works()


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])
def test_an_adopted_server_whose_password_rds_will_replace(backend):
    simulation, _ = existing.beside_old_server(backend, "postgres", existing.ADOPT, manageMasterUserPassword=True)

    simulation.converge()

    assert said(simulation, "CredentialsSynced")[:2] == ("False", "LoginRefused")
    assert simulation.login_works()


def test_a_missing_secret_is_named_before_the_obstacle():
    simulation, _ = existing.beside_old_server("aws-rds", "postgres", existing.ADOPT, manageMasterUserPassword=True)
    simulation.converge()

    existing.after(simulation, {"credentials": {"secretRef": {"name": "missing"}}})

    assert said(simulation, "CredentialsSynced")[1] == "WaitingForUserSecret"


def test_an_azure_server_that_accepts_only_entra_logins():
    simulation = converged("azure", spec=existing.engine_spec("postgres"))
    fields = record_of(simulation).fields

    assert_is_reported_while_it_lasts(
        simulation,
        lambda: fields.update({"authentication.passwordAuthEnabled": False}),
        lambda: fields.update({"authentication.passwordAuthEnabled": True}),
        "PostgreSQL authentication",
    )


def test_a_cloud_sql_user_that_is_locked():
    simulation = converged("gcp-cloudsql", spec=existing.engine_spec("mysql"))
    fields = record_of(simulation, "user").fields

    assert_is_reported_while_it_lasts(
        simulation,
        lambda: fields.update({"passwordPolicy.status": [{"locked": True}]}),
        lambda: fields.update({"passwordPolicy.status": []}),
        "Unlock",
    )


def test_an_adopted_cloud_sql_user_that_is_dropped():
    simulation, cloud = existing.beside_old_server(
        "gcp-cloudsql", "postgres", existing.ADOPT, **existing.PRIVATE_NETWORK
    )
    simulation.converge()
    simulation.watch.stop()
    data = record_of(simulation).data

    def drop():
        data.drop_login(existing.OLD_USER)
        cloud.remove(record_of(simulation, "user"))

    assert_is_reported_while_it_lasts(
        simulation, drop, lambda: data.set_admin(existing.OLD_USER, existing.OLD_PASSWORD), "no longer exists"
    )

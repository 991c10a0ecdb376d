"""CredentialsSynced is false while the provider reports something that keeps the published password from working."""

import pytest

from tests.support import existing
from tests.support.watch import after_a_poll, converged, provider_of, record_of, said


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


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])
def test_a_password_that_is_handed_to_secrets_manager_in_the_console(backend):
    simulation = converged(backend)
    simulation.watch.stop()
    record, login = record_of(simulation), simulation.published()

    def hand_over():
        record.notes["managed_password"] = "Made-by-rds-1"
        record.data.set_admin(login["username"], "Made-by-rds-1")

    def take_back():
        del record.notes["managed_password"]
        record.data.set_admin(login["username"], login["password"])

    assert_is_reported_while_it_lasts(simulation, hand_over, take_back, "self-managed password")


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

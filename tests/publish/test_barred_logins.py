"""ConnectionReady is false while the provider reports something that keeps the published password from working."""

import pytest

from tests.publish.test_known_kinds import NAMESPACED
from tests.publish.worlds import converged, recompose, secret
from tests.support.watch import record_of, said


def after_a_poll(simulation):
    simulation.step(poll=True)
    simulation.converge()
    return said(simulation, "ConnectionReady")


def assert_is_refused(simulation, advice):
    published = simulation.published()
    status, reason, message = after_a_poll(simulation)
    assert (status, reason, said(simulation, "Ready")[0]) == ("False", "LoginRefused", "True")
    assert advice in message
    assert simulation.published() == published


@pytest.mark.parametrize("kind", ["rds", "aurora"])
def test_a_password_that_is_handed_to_secrets_manager_until_a_copy_is_mapped(kind):
    simulation = converged(NAMESPACED[kind])
    record = record_of(simulation, "db")

    record.notes["managed_password"] = "Made-by-rds-1"
    record.data.set_admin(simulation.published()["username"], "Made-by-rds-1")
    assert_is_refused(simulation, "self-managed password")

    simulation.apply(secret("copy", password="Made-by-rds-1"))
    simulation.edit_input({"mapping": {"password": [{"secretKey": {"name": "copy", "key": "password"}}]}}, step=1)
    assert after_a_poll(simulation)[0] == "True"
    assert simulation.login_works()


def test_an_azure_server_whose_composition_turns_passwords_off():
    simulation = converged(NAMESPACED["azure-postgres"])

    def accept_passwords(is_on):
        recompose(simulation, db={"spec": {"forProvider": {"authentication": {"passwordAuthEnabled": is_on}}}})
        simulation.converge()

    accept_passwords(False)
    assert_is_refused(simulation, "PostgreSQL authentication")

    accept_passwords(True)
    assert after_a_poll(simulation)[0] == "True"


def test_a_cloud_sql_user_that_is_locked():
    simulation = converged(NAMESPACED["cloud-sql"])
    fields = record_of(simulation, "user").fields

    fields["passwordPolicy.status"] = [{"locked": True}]
    assert_is_refused(simulation, "Unlock")

    fields["passwordPolicy.status"] = []
    assert after_a_poll(simulation)[0] == "True"

"""ConnectionReady is false while the provider reports something that keeps the published password from working."""

import pytest

from function.sandbox.objects import merge_patch
from tests.publish.test_known_kinds import NAMESPACED
from tests.publish.worlds import converged, rds, recompose, secret
from tests.support.watch import after_a_poll, record_of, said

MAPPED_COPY = {"password": [{"secretKey": {"name": "copy", "key": "password"}}]}


def assert_is_refused(simulation, advice):
    published = simulation.published()
    status, reason, message = after_a_poll(simulation, "ConnectionReady")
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
    simulation.edit_input({"mapping": MAPPED_COPY}, step=1)
    assert after_a_poll(simulation, "ConnectionReady")[0] == "True"
    assert simulation.login_works()


@pytest.mark.parametrize(("kind", "field"), [("rds", "passwordSecretRef"), ("aurora", "masterPasswordSecretRef")])
def test_a_password_that_the_composition_hands_to_secrets_manager(kind, field):
    simulation = converged(NAMESPACED[kind])

    recompose(simulation, db={"spec": {"forProvider": {"manageMasterUserPassword": True, field: None}}})
    simulation.converge()

    assert not simulation.login_works()
    assert_is_refused(simulation, "Publish.mapping.password")


def test_another_servers_obstacle_is_not_reported_while_the_secret_keeps_the_previous_one():
    managed_by_rds = merge_patch(
        rds(manageMasterUserPassword=True), {"spec": {"forProvider": {"passwordSecretRef": None}}}
    )
    simulation = converged({"old": rds(), "new": managed_by_rds}, resource="old")

    simulation.edit_input({"resource": "new"})

    assert after_a_poll(simulation, "ConnectionReady")[:2] == ("True", "PreviousValuesStand")
    assert simulation.login_works()


def test_an_earlier_steps_copy_of_the_managed_password_must_be_mapped_to_be_followed():
    fields = {"manageMasterUserPassword": True, "passwordSecretRef": None}
    server = merge_patch(rds(), {"apiVersion": "rds.aws.upbound.io/v1beta3", "spec": {"forProvider": fields}})
    simulation = converged({"db": server}, claim=True)
    record, status = record_of(simulation, "db"), simulation.resources()["db"]["status"]["atProvider"]
    login = {"username": status["username"], "password": record.notes["managed_password"]}

    simulation.edit_input({"details": login | {"endpoint": status["address"], "port": "5432"}}, step=0)
    simulation.converge()

    assert_is_refused(simulation, "Publish.mapping.password")


def test_a_mapped_password_does_not_help_on_an_azure_server_with_passwords_off():
    entra_only = {"spec": {"forProvider": {"authentication": {"passwordAuthEnabled": False}}}}
    resources = merge_patch(NAMESPACED["azure-postgres"], {"db": entra_only})

    simulation = converged(resources, objects=[secret("copy", password="Another-password-1")], mapping=MAPPED_COPY)

    assert_is_refused(simulation, "authentication.passwordAuthEnabled")


def test_an_azure_server_whose_composition_turns_passwords_off():
    simulation = converged(NAMESPACED["azure-postgres"])

    def accept_passwords(is_on):
        recompose(simulation, db={"spec": {"forProvider": {"authentication": {"passwordAuthEnabled": is_on}}}})
        simulation.converge()

    accept_passwords(False)
    assert_is_refused(simulation, "PostgreSQL authentication")

    accept_passwords(True)
    assert after_a_poll(simulation, "ConnectionReady")[0] == "True"


def test_a_cloud_sql_user_that_is_locked():
    simulation = converged(NAMESPACED["cloud-sql"])
    fields = record_of(simulation, "user").fields

    fields["passwordPolicy.status"] = [{"locked": True}]
    assert_is_refused(simulation, "Unlock")

    fields["passwordPolicy.status"] = []
    assert after_a_poll(simulation, "ConnectionReady")[0] == "True"

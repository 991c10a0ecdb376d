"""Passwords: a team's own, rotated ones, and those of further users."""

import pytest

from function.sandbox.kube import Ref


def test_a_teams_secret_may_arrive_late_and_change(database):
    database.create(credentials={"secretRef": {"name": "my-login"}})
    assert "my-login does not exist" in database.until_reason("ConnectionReady", "WaitingForUserSecret")
    assert (database.secret(), database.cloud.cloud_servers()) == (None, {})

    database.set_secret("my-login", {"username": "shop", "password": "First-pass:word?1"})
    first = database.converge()
    assert (first["username"], first["password"]) == ("shop", "First-pass:word?1")
    assert database.logs_in(first)

    theirs = database.set_secret("my-login", {"username": "shop", "password": "Second-pass:word?2"})
    database.nudge()
    database.until(lambda: database.secret() != first, "the new password")
    assert database.logs_in(database.secret())
    assert database.passwords() == ["First-pass:word?1", "Second-pass:word?2"]

    database.delete()
    assert database.kube.get(Ref.to(theirs)) == theirs


def test_a_new_password_is_published_only_once_the_server_has_it(database):
    first = database.create().converge()
    database.cloud.faults.add("update-stuck")
    database.edit(credentials={"rotation": {"token": "2"}})
    database.until_reason("CredentialsSynced", "Rotating")
    database.until(lambda: database.cloud.updates, "the provider to send the password")
    assert database.converge(["Ready", "ConnectionReady"]) == first
    assert database.logs_in(first)

    database.cloud.faults.clear()
    database.until(lambda: database.secret() != first, "the new password")
    assert database.logs_in(database.secret())
    assert not database.logs_in(first)
    assert database.passwords() == [first["password"], database.converge()["password"]]


@pytest.mark.parametrize(("name", "claim"), [("aws-rds", True), ("cloudnative-pg", False)])
def test_a_further_user_gets_a_secret_and_rotates(prepare, name, claim):
    database = prepare(name, claim=claim, provider_sql=name == "aws-rds")
    user = {"name": "reports", "access": "readOnly", "secretName": "reports"}
    database.create(users=[user])
    administrator = database.until(database.secret, "the administrator's Secret")["username"]
    if name == "aws-rds":
        # What the cloud's own administrator role brings along, and a plain server's does not.
        [server] = database.cloud.cloud_servers().values()
        server.query(f"GRANT pg_read_all_data, pg_write_all_data TO {administrator} WITH ADMIN OPTION")
    first = database.until(lambda: database.secret("reports"), "the user's Secret")
    assert database.logs_in(first)
    database.converge()

    database.edit(users=[user | {"rotation": {"token": "2"}}])
    database.until(lambda: database.secret("reports") != first, "the user's next login")
    assert database.logs_in(database.secret("reports"))
    assert database.logs_in(first) == (name == "aws-rds"), "the old login stays only where two take turns"
    database.converge()
    assert (len(database.passwords("reports")), len(database.passwords())) == (2, 1)
    database.delete()

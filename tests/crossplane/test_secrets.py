"""Secrets that vanish, move, or stand in the way."""

import pytest

from function.sandbox.kube import Ref
from function.sandbox.objects import encode_data


@pytest.mark.parametrize(("name", "claim"), [("alibaba-rds", True), ("aws-rds", False)])
def test_each_secret_may_be_deleted(crossplane, prepare, name, claim):
    database = prepare(name, claim=claim).create()
    secret, refs = database.converge(), database.secret_refs()
    composed = set(map(Ref.to, database.composed().values()))
    assert len(refs) >= 4

    for ref in refs:
        database.kube.delete(ref)
        # Crossplane watches only the Secrets that it composes. The others wait for a TTL or the provider's poll.
        # v2.0 notices no deletion at all.
        if ref not in composed or crossplane.version == (2, 0):
            database.nudge()
            database.step(poll=True)
        database.until(lambda ref=ref: database.kube.get(ref), f"{ref.name} to come back")
        assert database.converge() == secret, ref.name

    assert database.logs_in(secret)
    assert database.passwords() == [secret["password"]]


def test_a_foreign_secret_is_left_alone_and_the_name_is_taken_once_it_is_free(database):
    foreign = database.set_secret("db-conn", {"token": "theirs"})
    database.create()
    database.until(lambda: database.holds("DatabaseAvailable", "CredentialsSynced"), "the server")
    assert "db-conn" in database.until_reason("ConnectionReady", "SecretNameTaken")
    assert database.kube.get(Ref.to(foreign)) == foreign

    database.kube.delete(Ref.to(foreign))
    database.nudge()
    assert database.logs_in(database.converge())


def test_a_renamed_secret_goes_only_after_the_new_one_has_come(crossplane, prepare):
    database = prepare("aws-rds").create()
    secret, mark = database.converge(), crossplane.cluster.audit.mark()
    database.edit(writeConnectionSecretToRef={"name": "moved"})
    database.until(lambda: database.secret() is None, "the old Secret to go")

    assert database.secret("moved") == secret
    writes = [(each.verb, each.name) for each in crossplane.cluster.audit.writes(since=mark, resource="secrets")]
    assert writes.index(("patch", "moved")) < writes.index(("delete", "db-conn"))


def test_a_moved_address_waits_for_a_new_instance_id_and_is_then_published(prepare):
    database = prepare("alibaba-rds", claim=True).create()
    secret = database.converge()
    [providers] = [ref for ref in database.secret_refs() if ref.name.endswith("-provider")]

    database.kube.patch(providers, {"data": encode_data({"endpoint": "moved.example.com"})})
    database.nudge()

    # The reconciles that the function's own writes trigger do not end the wait.
    database.until(lambda: database.condition("ConnectionReady")["reason"] == "PreviousValuesStand", "the wait")
    assert database.converge() == secret
    database.until(lambda: database.secret()["endpoint"] == "moved.example.com", "the new address")
    assert database.passwords() == [secret["password"]]

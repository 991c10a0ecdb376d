"""Deletion, which the function never sees: Kubernetes and Crossplane do all of it."""

import pytest

from function.sandbox.objects import dig
from tests.support.kube_client import ApiError


def is_in_use(database, ref):
    return dig(database.kube.get(ref), "metadata", "labels", "crossplane.io/in-use") == "true"


def test_protection_refuses_deletion_until_it_is_switched_off(database):
    secret = database.create(deletionProtection=True).converge()
    for ref in {database.ref, database.xr_ref}:
        database.until(lambda ref=ref: is_in_use(database, ref), f"a Usage to mark the {ref.kind}")
        with pytest.raises(ApiError, match=r"spec\.deletionProtection is on"):
            database.kube.delete(ref)
    assert database.converge() == secret

    database.edit(deletionProtection=False)
    database.until(lambda: not any(obj["kind"].endswith("Usage") for obj in database.objects()), "the Usages to go")
    database.converge()
    database.delete()
    assert database.cloud.cloud_servers() == {}


@pytest.mark.parametrize(("name", "claim"), [("alibaba-rds", True), ("aws-rds", False)])
def test_deletion_leaves_nothing_behind_also_a_second_time_under_the_same_name(prepare, name, claim):
    database = prepare(name, claim=claim)
    for _ in range(2):
        assert database.logs_in(database.create().converge())
        database.delete()
        assert (database.secret(), database.cloud.records) == (None, [])
    assert len(database.passwords()) == 2


def test_a_namesake_made_at_once_waits_for_the_old_server_to_go(database):
    old = database.create().converge()
    database.kube.delete(database.ref)
    database.kube.wait_until_gone(database.ref)
    database.create()
    database.kube.wait_for(database.ref, lambda _: database.condition("ConnectionReady"), timeout=180)
    assert database.condition("ConnectionReady")["reason"] == "WaitingForDeletion"

    new = database.converge()
    assert database.logs_in(new)
    assert database.passwords() == [old["password"], new["password"]]
    assert len(database.cloud.cloud_servers()) == 1

"""The function, Crossplane and the whole control plane may each be lost at any moment."""

import itertools
from contextlib import ExitStack

import pytest

from function.sandbox.kube import Ref
from function.sandbox.objects import merge_patch
from tests.support.crossplane_function import NAME, FunctionProcess
from tests.support.processes import eventually
from tests.support.stub_function import stub_function

ROTATION = {"rotation": {"token": "2"}}
MOST_STEPS = 60


def assert_one_creation_and_one_rotation(database):
    secret = database.converge()
    assert database.logs_in(secret)
    assert database.passwords()[1:] == [secret["password"]]
    assert (len(database.cloud.cloud_servers()), database.cloud.destroyed) == (1, [])


def test_the_function_may_be_killed_after_every_answer(database, function):
    def limp_until(check):
        for _ in range(MOST_STEPS):
            database.step()
            database.nudge()
            function.start()
            eventually(lambda: '"tag"' in function.server.log.read_text(), "a call", timeout=180)
            function.kill()
            if check():
                return
        pytest.fail(f"no end after {MOST_STEPS} lives")

    function.kill()
    database.create()
    limp_until(database.secret)
    database.edit(credentials=ROTATION)
    limp_until(lambda: len(database.passwords()) > 1)
    function.start()
    assert_one_creation_and_one_rotation(database)


def test_two_replicas_may_take_turns_call_by_call(crossplane, prepare, tmp_path_factory):
    database = prepare("aws-rds")
    with ExitStack() as stack:
        replicas = [FunctionProcess(crossplane, tmp_path_factory.mktemp("replica")) for _ in range(2)]
        for replica in replicas:
            stack.callback(replica.kill)
        turns = itertools.cycle(replicas)

        def balance(req, rsp):
            rsp.CopyFrom(next(turns).call(req))

        port = stack.enter_context(stub_function(balance, certificates=crossplane.function_certificates))
        crossplane.add_function(NAME, port)
        database.create().converge()
        database.edit(credentials=ROTATION)
        database.until(lambda: len(database.passwords()) > 1, "the new password")
        assert_one_creation_and_one_rotation(database)
        assert all('"tag"' in replica.logs() for replica in replicas)


def test_crossplane_may_crash_in_a_creation_and_in_a_rotation(crossplane, prepare):
    database = prepare("aws-rds", claim=True)

    def crash_while_the_provider_finishes():
        crossplane.stop()
        try:
            database.until(lambda: not database.cloud.busy(), "the provider to finish")
        finally:
            crossplane.start()

    database.create()
    database.until(database.cloud.cloud_servers, "the cloud to begin")
    crash_while_the_provider_finishes()
    database.converge()

    database.edit(credentials=ROTATION)
    database.until(lambda: database.cloud.updates, "the provider to send the password")
    crash_while_the_provider_finishes()
    database.until(lambda: len(database.passwords()) > 1, "the new password")
    assert_one_creation_and_one_rotation(database)


def test_an_edit_is_applied_while_crossplanes_circuit_breaker_drops_events(crossplane, prepare):
    if crossplane.version < (2, 1):
        pytest.skip("the circuit breaker came with Crossplane v2.1")
    database = prepare("aws-rds").create()
    database.converge()
    eventually(lambda: database.nudge() or database.condition("Responsive")["status"] == "False", "an open breaker")
    database.converge()
    database.edit(credentials=ROTATION)
    database.until(lambda: len(database.passwords()) > 1, "the new password")
    assert database.condition("Responsive")["status"] == "False"


def restore(database):
    """Lose every object with no finalizer run, and create them again as a backup tool does."""
    kube, backup = database.kube, database.objects()
    database.crossplane.stop()
    try:
        database.remove_by_force()
        forgotten = ("uid", "resourceVersion", "generation", "creationTimestamp", "ownerReferences", "managedFields")
        for obj in backup:
            kube.create(merge_patch(obj, {"status": None, "metadata": dict.fromkeys(forgotten)}))
        database.cloud.restart()
    finally:
        database.crossplane.start()
    return backup


@pytest.mark.parametrize(("name", "claim"), [("alibaba-rds", True), ("aws-rds", False)])
def test_a_restored_control_plane_finds_the_same_database_and_password(prepare, name, claim):
    database = prepare(name, claim=claim).create()
    secret, servers = database.converge(), database.cloud.cloud_servers()

    backup = restore(database)
    assert database.converge() == secret
    assert database.logs_in(secret)
    assert database.passwords() == [secret["password"]]
    assert (database.cloud.cloud_servers(), database.cloud.destroyed) == (servers, [])
    assert sorted(map(Ref.to, database.objects())) == sorted(map(Ref.to, backup))

    # Crossplane and its providers give a connection Secret an owner only when they change it, so one is left behind.
    left = "db-conn" if claim else database.composed()["server"]["spec"]["writeConnectionSecretToRef"]["name"]
    database.kube.delete(database.ref)
    database.until(lambda: [obj["metadata"]["name"] for obj in database.objects()] == [left], "the deletion")
    assert database.cloud.records == []

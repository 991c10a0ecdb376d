"""Waits for a provider. Each write of the record triggers a reconcile, so many can come within a second."""

from datetime import timedelta

import pytest

from function.sandbox.faults import Faults
from tests.promises.machine import stories
from tests.publish import worlds
from tests.support import examples
from tests.support.watch import converged, recreate_the_server, watched


def in_one_second(simulation, *faults, **options):
    usual, simulation.tick = simulation.tick, timedelta(milliseconds=50)
    for _ in range(20):
        simulation.step(*faults, **options)
    simulation.tick = usual


def move_by_hand(simulation, host):
    """Change an Alibaba instance's address in the console, and write it in the provider's Secret."""
    [server] = simulation.servers.running
    simulation.servers.alias(server, host)
    [instance] = [each for each in simulation.resources().values() if each["kind"] == "RDSInstance"]
    where = instance["spec"]["writeConnectionSecretToRef"]
    simulation.set_secret(values=simulation.secret(**where) | {"endpoint": host}, **where)


@pytest.mark.parametrize("moved_before", [False, True])
def test_a_new_servers_address_is_not_published_with_the_old_password_while_its_id_is_late(moved_before):
    simulation = converged("alibaba-rds", "claim")
    if moved_before:
        move_by_hand(simulation, "moved.example.com")
        simulation.converge()
    before = simulation.published()
    simulation.watch.changes_allowed += 1
    recreate_the_server(simulation)

    in_one_second(simulation, Faults(stale_observations=True), providers=False)

    assert simulation.published() == before
    simulation.converge()
    assert simulation.published()["endpoint"] != before["endpoint"]
    assert simulation.login_works()


@pytest.mark.parametrize(("seed", "moves"), [(27017803, [4, 5, 9, 10]), (27022220, [6, 12, 15, 16, 17, 18])])
def test_three_stale_reads_in_a_row_do_not_hide_a_new_server(seed, moves):
    outcome = stories.play(seed, moves)

    assert not outcome.failure, outcome.summary


@pytest.mark.parametrize(
    ("start", "usual_ttl"),
    [
        (lambda: converged("alibaba-rds", "claim"), 300),
        (lambda: worlds.converged({"db": worlds.alibaba()}, claim=True), 60),
    ],
    ids=["Settings", "Publish"],
)
def test_an_address_that_moves_on_the_same_server_is_published_after_the_wait(start, usual_ttl):
    simulation = start()
    before = simulation.published()
    move_by_hand(simulation, "moved.example.com")

    waiting = simulation.step()
    simulation.converge()

    assert (waiting.secret, waiting.response.meta.ttl.seconds) == (before, 5)
    ready = waiting.conditions["ConnectionReady"]
    assert (ready.status, ready.reason) == ("True", "PreviousValuesStand")
    assert "a new address" in ready.message
    assert simulation.conditions()["ConnectionReady"].reason == "Published"
    assert simulation.published()["endpoint"] == "moved.example.com"
    assert simulation.published()["password"] == before["password"]
    assert simulation.step().response.meta.ttl.seconds == usual_ttl


def test_zalandos_operator_gets_time_to_set_a_first_password_that_was_changed():
    own = {"credentials": {"secretRef": {"name": "my-login"}}}
    simulation = watched("zalando", spec=own, objects=[examples.login_secret()])
    simulation.step()
    simulation.watch.planted.add("Another-password-1")
    simulation.set_secret("my-login", simulation.secret("my-login") | {"password": "Another-password-1"})
    while simulation.step().conditions["DatabaseAvailable"].status != "True":
        assert simulation.passes < 30

    in_one_second(simulation)

    assert simulation.published() is None
    simulation.converge()
    assert simulation.published()["password"] == "Another-password-1"
    assert simulation.login_works()

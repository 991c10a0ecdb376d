from datetime import timedelta

import pytest

from function.sandbox.faults import Faults
from function.sandbox.simulation import START, NotConvergedError, Simulation, SimulationError
from tests.support.toy import Scripted, ToyProvider, composition, manifest, secret, step, toy_function
from tests.support.users import World, user

XR = manifest("App", "orders", "team-a")


@pytest.fixture
def simulation():
    return Simulation(toy_function, XR, composition(), providers=[ToyProvider])


def test_convergence_waits_for_a_silent_provider(simulation):
    passes = simulation.converge()
    assert [done.provider_log for done in passes[:4]] == [[], [], ["started server"], []]
    assert [done.secret is not None for done in passes[:4]] == [False, False, False, True]
    assert simulation.login_works()

    simulation.servers.running[0].set_login("app", "another")
    assert not simulation.login_works()


def test_endless_change_is_reported():
    function = Scripted()

    def restless(req):
        function.status = {"calls": len(function.requests)}
        return function(req)

    with pytest.raises(NotConvergedError):
        Simulation(restless, XR, composition(), providers=()).converge(max_passes=10)


@pytest.mark.parametrize(
    ("faults", "name"),
    [
        (Faults(delete_provider_secrets=True, function_down=True), "raw"),
        (Faults(delete_private_secrets=True), "record"),
        (Faults(delete_published_secret=True), "orders-connection"),
    ],
)
def test_each_deletion_fault_hits_its_own_secrets(simulation, faults, name):
    simulation.converge()
    assert [ref.name for ref in simulation.step(faults).deleted] == [name]


def test_provider_faults_are_switched_by_name(simulation):
    simulation.switch_fault("never")
    assert simulation.converge()[-1].secret is None
    simulation.switch_fault("never", on=False)
    assert simulation.converge()[-1].secret
    with pytest.raises(SimulationError, match="no provider has a fault"):
        simulation.switch_fault("nope")


def test_a_restore_restarts_providers_and_keeps_the_cloud(simulation):
    simulation.converge()
    simulation.restore()
    simulation.converge()
    assert (simulation.providers[0].restarts, len(simulation.servers.running)) == (1, 1)
    assert simulation.login_works()


def test_further_xrs_are_reconciled_too(simulation):
    other = simulation.apply(manifest("App", "orders", "team-b"))
    assert set(simulation.converge()[-1].others) == {other}
    assert simulation.published_ref(other).namespace == "team-b"


def test_someone_elses_secret_does_not_count_as_published():
    simulation = Simulation(Scripted(), XR, composition(), objects=[secret("orders-connection")], providers=())
    assert simulation.step().secret is None


def test_edits_of_the_input_and_the_clock_take_effect():
    function = Scripted()
    simulation = Simulation(function, XR, composition("App", step("a", input={"a": "1", "b": "2"})), providers=())
    simulation.edit_input({"b": None})
    simulation.advance(timedelta(days=1))
    assert simulation.step().time == START + timedelta(days=1, seconds=10)
    assert dict(function.requests[0].input.items()) == {"a": "1"}


def test_a_users_secret_is_not_taken_for_the_main_one():
    world = World([user("web")], backend="cloudnative-pg")
    world.converge()
    world.delete_secret("db-conn")

    assert world.secret_of("web")
    assert world.published() is None


def test_a_removed_users_secret_is_not_taken_for_the_main_one():
    world = World([user("web")], backend="cloudnative-pg")
    world.converge()
    world.delete_secret("db-conn")
    world.edit({"spec": {"users": None}})
    world.cluster.set_status(world.xr_ref(), {})

    assert world.secret("web-conn")
    assert world.published() is None

"""The name of a namespaced XR's Secret, where an earlier step has a use for the same one."""

import pytest

from tests.publish import worlds
from tests.publish.worlds import converged, rds, recompose

NAMED = {"writeConnectionSecretToRef": {"name": "db-conn"}}
THEIRS = worlds.secret("db-conn", endpoint="theirs:5432")


def ready(simulation):
    return simulation.conditions()["ConnectionReady"]


@pytest.mark.parametrize(
    "resources",
    [{"db": rds(), "theirs": THEIRS}, {"db": rds() | {"spec": rds()["spec"] | NAMED}}],
    ids=["composed", "the provider's"],
)
def test_a_new_secret_leaves_the_name_to_an_earlier_step_and_says_so(resources):
    simulation = converged(resources, spec=NAMED)
    assert "uri" not in simulation.secret("db-conn")
    assert simulation.published_ref().name == "orders-database"
    assert simulation.login_works()
    assert ready(simulation).message.startswith(
        "The Secret is orders-database, because an earlier step used the name db-conn"
    )
    assert simulation.conditions()["SpecApplied"].status == "True"


@pytest.mark.parametrize("loses_record", [False, True])
def test_it_stays_there_when_the_earlier_step_lets_go_of_the_name(loses_record):
    simulation = converged({"db": rds(), "theirs": THEIRS}, spec=NAMED)
    before = simulation.secret("orders-database")
    recompose(simulation, theirs=None)
    if loses_record:
        simulation.cluster.delete(worlds.ref(simulation, worlds.RECORD))
    assert all(simulation.secret("orders-database") == before for _ in simulation.run())
    assert simulation.secret("db-conn") is None


def test_it_moves_when_the_team_or_the_input_names_another():
    simulation = converged({"db": rds(), "theirs": THEIRS}, spec=NAMED)
    simulation.edit({"spec": {"writeConnectionSecretToRef": {"name": "free"}}})
    simulation.converge()
    assert (simulation.published_ref().name, ready(simulation).message) == ("free", "")
    simulation.edit_input({"secretName": "stated"})
    simulation.converge()
    assert [name for name in ("orders-database", "free", "stated") if simulation.secret(name)] == ["stated"]


def test_a_secret_that_is_published_does_not_move_to_a_name_that_nobody_asked_for():
    simulation = converged({"db": rds(), "theirs": THEIRS})
    simulation.edit({"spec": NAMED})
    simulation.converge()
    assert simulation.secret("orders-connection")["port"] == "5432"
    assert simulation.secret("orders-database") is None
    assert simulation.conditions()["SpecApplied"].reason == "SecretNameTaken"


def test_with_both_names_taken_the_fix_works():
    strangers = worlds.secret("orders-database", a="b")
    simulation = converged({"db": rds(), "theirs": THEIRS}, spec=NAMED, objects=[strangers])
    assert simulation.secret("orders-database") == {"a": "b"}
    simulation.edit_input({"secretName": ready(simulation).message.split('"')[1]})
    simulation.converge()
    assert simulation.login_works()

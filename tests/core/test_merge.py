"""Where each key comes from, on the provider that reports each value only once."""

import pytest

from function.core.connection import addresses
from function.sandbox.faults import Faults
from function.sandbox.kube import Ref
from tests.support.watch import converged, provider_of, said, watched

ALIBABA = "alibaba-rds", "claim"
MEMORY = "database.fn.crossplane.io/memory"


def sources(simulation):
    return simulation.xr()["status"]["connection"]["sources"]


def provider_secret(simulation):
    reference = simulation.resources()["server"]["spec"]["writeConnectionSecretToRef"]
    return reference["name"], reference["namespace"]


def tell(simulation, **details):
    name, namespace = provider_secret(simulation)
    simulation.set_secret(name, simulation.secret(name, namespace) | details, namespace)


@pytest.mark.parametrize(
    ("values", "cleaned"),
    [
        ({"endpoint": "db.example.com:5432"}, {"endpoint": "db.example.com", "port": "5432"}),
        ({"endpoint": "db:5432", "port": "3433"}, {"endpoint": "db", "port": "3433"}),
        ({"endpoint": "[fd00::1]:5432"}, {"endpoint": "fd00::1", "port": "5432"}),
        ({"endpoint": "fd00::1", "port": "0"}, {"endpoint": "fd00::1"}),
        ({"endpoint": "", "port": "", "username": ""}, {}),
        ({"endpoint": "db/../x", "port": "65536"}, {}),
        ({"port": "５４３２"}, {}),
    ],
)
def test_what_is_no_value_is_dropped(values, cleaned):
    assert addresses.clean(values) == cleaned


def test_what_was_told_at_creation_is_remembered():
    simulation = watched(*ALIBABA)
    simulation.step()
    simulation.step(providers=False)

    simulation.step(Faults(delete_provider_secrets=True))
    simulation.converge()

    assert simulation.login_works()
    assert sources(simulation) | {"password": ""} == {
        "endpoint": "remembered",
        "port": "remembered",
        "username": "provider",
        "password": "",
    }


@pytest.mark.parametrize("fault", ["port-never", "port-empty"])
def test_with_no_port_and_no_fallback_nothing_is_published_and_the_remedy_is_given(fault):
    simulation = watched(*ALIBABA, settings={"fallback": None}, faults=[fault])
    simulation.converge()

    assert simulation.published() is None
    assert simulation.xr()["status"]["connection"]["missing"] == ["port"]
    assert said(simulation, "ConnectionReady")[:2] == ("False", "KeyNeverReported")
    assert "fallback.port" in said(simulation, "ConnectionReady")[2]

    simulation.edit_input({"fallback": {"port": 3433}})
    simulation.converge()
    assert simulation.login_works()


def test_an_assumed_port_waits_for_the_database_stays_assumed_and_yields_to_anything_better():
    simulation = watched(*ALIBABA, faults=["port-never"])
    passes = simulation.converge()
    early = [done for done in passes if done.conditions["DatabaseAvailable"].status == "False"]
    assert all("port" not in done.status["connection"]["sources"] for done in early)
    assert "PublishedWithAssumedValue" in [result.reason for done in passes for result in done.response.results]

    simulation.edit_input({"fallback": None})
    simulation.step(Faults(delete_private_secrets=True))
    simulation.converge()
    assert (simulation.published()["port"], sources(simulation)["port"]) == ("3433", "assumed")

    simulation.watch.stop()
    tell(simulation, port="1921")
    simulation.converge()
    assert (simulation.published()["port"], sources(simulation)["port"]) == ("1921", "provider")


def test_a_login_settles_an_assumed_port_and_then_no_more_are_tried():
    simulation = converged(*ALIBABA, faults=["port-never"], settings={"verifyLogin": {"enabled": True}})
    assert (sources(simulation)["port"], said(simulation, "ConnectionReady")[1]) == ("remembered", "Published")

    simulation.servers.find = None
    simulation.watch.check_quiet(3)


def test_a_wrong_fallback_is_not_published_when_logins_are_verified():
    settings = {"verifyLogin": {"enabled": True}, "fallback": {"port": {"postgres": 5432}}}
    simulation = watched(*ALIBABA, faults=["port-never"], settings=settings)
    simulation.converge()

    assert simulation.published() is None
    assert said(simulation, "ConnectionReady")[:2] == ("False", "ServerUnreachable")


@pytest.mark.parametrize("stale_passes", [0, 1, 2])
def test_the_old_set_stands_until_the_new_server_has_a_whole_one(stale_passes):
    simulation = converged(*ALIBABA)
    old = simulation.published()
    simulation.watch.changes_allowed = 1

    provider_of(simulation).trigger("server-recreated")
    passes = [simulation.step(poll=True)]
    passes += [simulation.step(Faults(stale_observations=True)) for _ in range(stale_passes)]
    passes += simulation.converge()

    new = simulation.published()
    assert (new["endpoint"] != old["endpoint"], simulation.login_works()) == (True, True)
    assert all(done.secret in (old, new) for done in passes)
    assert "PreviousValuesStand" in [done.conditions["ConnectionReady"].reason for done in passes]


def test_a_new_password_from_the_provider_is_followed():
    simulation = converged(*ALIBABA, faults=[])
    simulation.watch.changes_allowed = 1

    simulation.switch_fault("account-deleted")
    simulation.converge()

    assert (len(simulation.watch.passwords), simulation.login_works()) == (2, True)


def test_a_new_address_is_doubted_although_the_old_one_was_told_before_the_servers_identity():
    simulation = watched(*ALIBABA)
    simulation.step()
    simulation.step(Faults(blank_status=True))
    simulation.step(Faults(delete_provider_secrets=True))
    simulation.converge()
    old = simulation.published()

    provider_of(simulation).trigger("server-recreated")
    simulation.step(poll=True)

    assert simulation.step(Faults(blank_status=True)).secret == old


def replaced_by_a_server_without_an_account():
    simulation = converged(*ALIBABA)
    simulation.watch.changes_allowed = 1
    simulation.switch_fault("ready-before-account")
    provider_of(simulation).trigger("server-recreated")
    simulation.step(poll=True)
    return simulation


def test_a_blank_status_never_settles_the_doubt_about_a_new_address():
    simulation = replaced_by_a_server_without_an_account()
    old = simulation.published()

    assert [simulation.step(Faults(blank_status=True), providers=False).secret for _ in range(5)] == [old] * 5

    simulation.converge()
    assert simulation.login_works()


def test_the_old_password_in_the_providers_secret_is_not_taken_when_our_own_copies_are_gone():
    simulation = replaced_by_a_server_without_an_account()
    simulation.watch.lost = True

    assert simulation.step(Faults(delete_private_secrets=True, delete_published_secret=True)).secret is None

    simulation.converge()
    assert simulation.login_works()


def test_a_new_address_is_doubted_although_only_the_published_secret_has_the_old_one():
    simulation = converged(*ALIBABA)
    simulation.step(Faults(delete_provider_secrets=True))
    simulation.watch.changes_allowed = 1
    record = simulation.resources()["record"]["metadata"]
    simulation.delete_secret(record["name"], record["namespace"])
    simulation.edit({"metadata": {"annotations": {MEMORY: None}}}, Ref.to(simulation.resources()["server"]))
    old = simulation.step().secret

    provider_of(simulation).trigger("server-recreated")
    simulation.step(poll=True)

    assert simulation.step(Faults(stale_observations=True)).secret == old

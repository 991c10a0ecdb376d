"""Every back end, in every scope, reaches a complete Secret through every fault, and then stays quiet."""

import itertools

import pytest

from function import backends
from function.backend_api.features import Feature
from function.sandbox.faults import Faults
from function.sandbox.kube import Ref
from tests.support import examples
from tests.support.watch import FOUR, converged, provider_of, said, watched

CONDITIONS = ("ConnectionReady", "DatabaseAvailable", "CredentialsSynced", "SpecApplied", "Ready")
CONTROL_PLANE_FAULTS = {
    "status blanked": Faults(blank_status=True),
    "stale XR": Faults(stale_xr=True),
    "lagging XR": Faults(lagging_xr=True),
    "stale observations": Faults(stale_observations=True),
    "half applied": Faults(stop_after=1),
    "private Secrets deleted": Faults(delete_private_secrets=True),
    "published Secret deleted": Faults(delete_published_secret=True),
}


def test_converges_and_stays_quiet(case):
    simulation = converged(*case)

    assert [said(simulation, each)[0] for each in CONDITIONS] == ["True"] * len(CONDITIONS)
    connection, secret = simulation.xr()["status"]["connection"], simulation.published()
    assert (connection["secretName"], connection["missing"]) == (examples.SECRET, [])
    assert (connection["endpoint"], connection["port"]) == (secret["endpoint"], secret["port"])
    assert sorted(connection["sources"]) == sorted(FOUR)
    assert connection["evidence"] in ("acknowledged", "echoed", "unconfirmed")
    secret_type = simulation.cluster.get(simulation.published_ref())["type"]
    assert secret_type == "connection.crossplane.io/v1alpha1"
    simulation.watch.check_quiet()


def test_a_converged_xr_costs_one_call_and_comes_back_rarely(case):
    done = converged(*case).step()

    assert len(done.reconciliation.calls) == 1
    assert done.response.meta.ttl.seconds == 300


def test_the_secret_is_published_by_the_first_pass_that_sees_the_database_ready(case):
    passes = watched(*case).converge()

    first = next(done for done in passes if done.secret)
    before = passes[passes.index(first) - 1]
    waited_on = [before.conditions[each].status for each in ("DatabaseAvailable", "CredentialsSynced")]
    assert "False" in waited_on
    assert before.conditions["Ready"].status == "False"
    assert first.conditions["Ready"].status == "True"


def test_only_a_provider_that_makes_the_password_is_polled_while_it_creates_the_server(case):
    passes = watched(*case).converge()

    waiting = [done for done in passes if not done.secret]
    creating = [done for done in waiting if done.conditions["DatabaseAvailable"].reason == "Creating"]
    is_polled = backends.load(case[0]).logins(None, None).provider_makes_password
    assert creating[-1].response.meta.ttl.seconds == (10 if is_polled else 60)
    assert all(done.response.meta.ttl.seconds <= 10 for done in waiting[len(creating) :])


def test_a_provider_with_a_backlog_is_not_polled_either(case):
    simulation = watched(*case)

    *_, last = (simulation.step(providers=False) for _ in range(6))

    assert not last.secret
    assert last.response.meta.ttl.seconds == (10 if case[0] == "alibaba-rds" else 60)


def test_provider_faults_at_creation(case):
    provider = provider_of(converged(*case))
    events = getattr(provider, "events", ())
    for fault in provider.known_faults.keys() - {
        *events,
        *provider.blocking_faults,
        "password-refused",
        "update-stuck",
    }:
        simulation = watched(*case, faults=[fault])
        simulation.converge()
        assert simulation.login_works(), (fault, simulation.conditions())


def test_a_provider_that_never_delivers_gives_no_secret_and_says_what_is_missing(case):
    # An Aurora cluster has its address from the moment that it exists.
    impossible = {"address-never"} if case[0] == "aws-aurora" else set()
    for fault in provider_of(converged(*case)).blocking_faults - impossible:
        simulation = watched(*case, faults=[fault])
        for _ in range(30):
            simulation.step()
        status, _, message = said(simulation, "ConnectionReady")
        assert (simulation.published(), status) == (None, "False"), fault
        assert any(key in message for key in FOUR), fault


@pytest.mark.parametrize("fault", CONTROL_PLANE_FAULTS)
def test_a_control_plane_fault_in_any_pass(case, fault):
    length = next(done.number for done in watched(*case).run() if done.secret) + 1
    for at in range(length):
        simulation = watched(*case, seed=at)
        for _ in range(at):
            simulation.step()
        simulation.step(CONTROL_PLANE_FAULTS[fault])
        simulation.converge()
        assert simulation.login_works(), (at, simulation.conditions())
        assert len(provider_of(simulation).cloud_servers()) == 1


def test_any_one_copy_heals_all_the_others(case):
    original = converged(*case)
    copies = len(original.watch.copies(original.published()["password"]))
    assert copies >= 3
    for survivor, stale in itertools.product(range(copies), (False, True)):
        simulation = converged(*case)
        before = simulation.published()
        for index, ref in enumerate(sorted(simulation.watch.copies(before["password"]))):
            if index != survivor:
                simulation.cluster.delete(ref)
        simulation.step(Faults(stale_xr=stale))
        simulation.converge()
        assert simulation.published() == before
        assert simulation.login_works()
        simulation.watch.check_quiet(3)


def test_a_restored_control_plane_finds_the_same_database_and_password(case):
    simulation = converged(*case)
    before, names = (
        simulation.published(),
        {key: each["metadata"]["name"] for key, each in simulation.resources().items()},
    )

    simulation.restore()
    simulation.converge()

    assert simulation.published() == before
    assert {key: each["metadata"]["name"] for key, each in simulation.resources().items()} == names
    assert simulation.login_works()
    assert said(simulation, "Ready")[0] == "True"


def test_drift_starts_no_fight(case):
    for event in ("minor-upgrade", "storage-autoscaled", "failover", "rollout"):
        simulation = converged(*case)
        if event in provider_of(simulation).known_faults:
            before = simulation.published()
            simulation.switch_fault(event)
            assert all(done.conditions["Ready"].status == "True" for done in simulation.converge())
            assert simulation.published() == before
            simulation.watch.check_quiet(4)


def test_a_recreated_server_gets_a_whole_new_set(case):
    simulation = converged(*case)
    if "server-recreated" in provider_of(simulation).known_faults:
        simulation.switch_fault("server-recreated")
    else:
        simulation.watch.stop()
        provider = provider_of(simulation)
        simulation.delete(Ref.to(simulation.resources()["server"]))
        provider.step()
    simulation.watch.changes_allowed = not examples.supports(case[0], Feature.OWN_PASSWORD)

    simulation.converge()

    assert simulation.login_works()
    assert said(simulation, "ConnectionReady")[:2] == ("True", "Published")


def test_deletion_leaves_nothing_also_the_second_time(case):
    simulation = converged(*case)
    provider = provider_of(simulation)
    simulation.watch.stop()
    for _ in range(2):
        simulation.delete()
        simulation.converge()
        assert [ref for ref in simulation.cluster.objects() if ref.kind != "Composition"] == []
        assert provider.cloud_servers() == {}
        simulation.apply(examples.xr(*case))
        simulation.converge()
        assert simulation.login_works()

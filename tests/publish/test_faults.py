from hypothesis import given, settings
from hypothesis import strategies as st

from function.sandbox.faults import Faults
from tests.publish.worlds import CORE, alibaba, contrib, core, rds, world

MAPPED = {"mapping": {key: [{"connectionDetail": key}] for key in CORE}}
CASES = st.sampled_from(
    [(alibaba(), {"claim": True}), (alibaba(), {"claim": True, **MAPPED}), (contrib(), {"claim": True}), (rds(), {})]
)
DISTURBANCES = st.sampled_from(
    [
        Faults(),
        Faults(stale_xr=True),
        Faults(lagging_xr=True),
        Faults(stale_observations=True),
        Faults(blank_status=True),
        Faults(function_down=True),
        Faults(stop_after=1),
        Faults(stop_after=2),
        Faults(delete_private_secrets=True),
        Faults(delete_published_secret=True),
        Faults(delete_published_secret=True, stale_xr=True),
        Faults(delete_private_secrets=True, stale_xr=True),
    ]
)


@settings(max_examples=60)
@given(CASES, st.lists(DISTURBANCES, max_size=14), st.integers(0, 99))
def test_whatever_disturbs_the_creation_the_secret_is_absent_or_works(case, disturbances, seed):
    simulation = world({"db": case[0]}, seed=seed, **case[1])
    for faults in disturbances:
        assert simulation.step(faults).secret is None or simulation.login_works()
    simulation.converge()
    assert simulation.login_works()


@settings(max_examples=60)
@given(CASES, st.lists(DISTURBANCES, min_size=1, max_size=5), st.integers(0, 99))
def test_once_the_provider_has_forgotten_no_disturbance_changes_the_secret(case, disturbances, seed):
    simulation = world({"db": case[0]}, seed=seed, **case[1])
    simulation.converge()
    published = core(simulation.published())
    simulation.step(Faults(delete_provider_secrets=True))
    for faults in disturbances:
        if faults.delete_private_secrets and simulation.published() is None:
            continue  # That would take the last copy.
        done = simulation.step(faults)
        # A claim's Secret is copied only while every step finds its resources ready.
        assert core(done.secret) == published if done.secret else done.conditions["Ready"].status == "False"
    simulation.converge()
    assert core(simulation.published()) == published
    assert simulation.conditions()["ConnectionReady"].reason == "Published"


@settings(max_examples=60)
@given(CASES, st.lists(DISTURBANCES, max_size=12), st.integers(0, 99))
def test_whatever_disturbs_a_replacement_the_secret_is_one_servers(case, disturbances, seed):
    simulation = world({"db": case[0]}, seed=seed, **case[1])
    simulation.converge()
    old = core(simulation.published())
    simulation.providers_in_use()[0].trigger("server-recreated")
    simulation.step(poll=True)
    passes = [*map(simulation.step, disturbances), *simulation.converge()]
    assert simulation.login_works()
    assert all(core(done.secret) in (old, core(simulation.published())) for done in passes if done.secret)

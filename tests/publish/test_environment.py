"""Settings.fromEnvironment, after a step that fills the context as function-environment-configs does."""

import pytest

from function.cli import offline
from tests.publish.worlds import EXAMPLES, environment_step, load

PATHS = {"alibaba.securityIPList": "network.egress", "fallback.port": "port"}


def world(environment, paths=PATHS):
    composition = load(EXAMPLES / "alibaba-rds" / "composition.yaml")
    pipeline = composition["spec"]["pipeline"]
    pipeline[0]["input"]["fromEnvironment"] = paths
    pipeline.insert(0, {"step": "environment", "functionRef": {"name": "other"}, "input": environment})
    claim = load(EXAMPLES / "alibaba-rds" / "claim.yaml")
    return offline.simulation(claim, composition, steps={"environment": environment_step})


def test_each_environment_fills_the_same_settings_with_its_own_values():
    for egress in ("198.51.100.0/24", "192.0.2.0/24"):
        simulation = world({"network": {"egress": [egress]}, "port": 3433})
        simulation.switch_fault("port-never")
        done = simulation.converge()[-1]
        assert simulation.resources()["server"]["spec"]["forProvider"]["securityIPList"] == egress
        assert simulation.login_works()
        assert done.response.context["apiextensions.crossplane.io/environment"]["port"] == 3433


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"network": None}, "fromEnvironment.alibaba.securityIPList: the environment has no network.egress"),
        ({"network": "text"}, "the environment has no network.egress"),
        ({"network": {"egress": "192.0.2.0/24"}}, "Settings.alibaba.securityIPList: must be a list"),
    ],
)
def test_an_environment_that_goes_bad_is_named_and_removes_nothing(edit, cause):
    simulation = world({"network": {"egress": ["192.0.2.0/24"]}, "port": 3433})
    simulation.converge()
    before = simulation.resources()
    simulation.edit_input(edit, step=0)
    assert cause in simulation.step().reconciliation.error
    assert simulation.resources() == before


@pytest.mark.parametrize(
    ("paths", "cause"),
    [
        ({"alibaba.securityIpList": "port"}, "did you mean securityIPList?"),
        ({"region": 7}, "Settings.fromEnvironment.region: must be a string"),
        ({"region": ""}, "Settings.fromEnvironment.region: the environment has no"),
        (["region"], "Settings.fromEnvironment: must be a mapping"),
    ],
)
def test_a_bad_entry_is_named(paths, cause):
    assert cause in world({"port": 3433}, paths).step().reconciliation.error

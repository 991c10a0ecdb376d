"""What the page on existing Compositions shows."""

import yaml

from function.api.problems import parse
from function.api.publish import Publish
from function.cli.offline import simulation
from function.core.publish import problems
from function.sandbox.objects import merge_patch
from tests.publish.worlds import EXAMPLES, OURS, environment_step, load
from tests.support import examples, tools
from tests.support.manual import block, blocks_of

PAGE = "existing-compositions.md"


def test_the_added_step_is_the_examples():
    _, first = blocks_of(tools.REPOSITORY / "docs" / PAGE)[0]
    assert yaml.safe_load(first) == load(EXAMPLES / "publish/claim/composition.yaml")["spec"]["pipeline"][1:]


def test_the_mapping_is_valid():
    assert problems(parse(Publish, {"apiVersion": OURS, **yaml.safe_load(block(PAGE, "mapping:"))}, "Publish")) == []


def test_settings_come_from_the_environment():
    steps = yaml.safe_load(block(PAGE, "fromEnvironment:").replace("    ...\n", ""))
    subnets = ["subnet-0aaaaaaaaaaaaaaaa", "subnet-0bbbbbbbbbbbbbbbb"]
    steps[0]["input"] = {"network": {"region": "eu-north-1", "privateSubnets": subnets}}
    others = examples.composition("aws-rds", settings={"region": None, "aws": {"subnetIds": None}})
    steps[1]["input"] |= others["spec"]["pipeline"][0]["input"]
    composition = merge_patch(others, {"spec": {"pipeline": steps}})

    world = simulation(examples.xr("aws-rds"), composition, steps={"environment": environment_step})
    world.converge()

    group = world.resources()["subnet-group"]["spec"]["forProvider"]
    assert (group["region"], group["subnetIds"]) == ("eu-north-1", subnets)

"""The manual's page on operations says what the code does."""

import re

import yaml

from function.cli.serve import serve
from tests.support.tools import REPOSITORY

PAGE = (REPOSITORY / "docs" / "operations.md").read_text()


def test_every_flag_is_listed_with_its_variable():
    listed = dict(re.findall(r"^\| `(--[\w-]+)`.*? \| `(\w+)` \|", PAGE, re.MULTILINE))
    assert listed == {
        option.opts[0]: option.envvar if isinstance(option.envvar, str) else option.envvar[0] for option in serve.params
    }


def test_the_runtime_config_declares_the_ports_that_its_arguments_open():
    config = yaml.safe_load(re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1])
    [container] = config["spec"]["deploymentTemplate"]["spec"]["template"]["spec"]["containers"]
    flags = serve.make_context("serve", container["args"]).params
    assert {port["name"]: port["containerPort"] for port in container["ports"]} == {
        "grpc": flags["address"].port,
        "metrics": flags["metrics_address"].port,
    }

"""The manual's page on operations says what the code does."""

import itertools
import json
import re
import subprocess

import pytest
import urllib3
import yaml

from function.cli.offline import simulation
from function.cli.serve import serve
from tests.server.running import ANY_PORT, Server
from tests.support import examples, tools
from tests.support.manual import block
from tests.support.processes import LOOPBACK, Process, eventually, free_port, listening

PAGE = "operations.md"


def test_every_flag_is_listed_with_its_variable():
    page = (tools.REPOSITORY / "docs" / PAGE).read_text()
    listed = dict(re.findall(r"^\| `(--[\w-]+)`.*? \| `(\w+)` \|", page, re.MULTILINE))
    assert listed == {
        option.opts[0]: option.envvar if isinstance(option.envvar, str) else option.envvar[0] for option in serve.params
    }


def test_the_runtime_config_declares_the_ports_that_its_arguments_open():
    config = yaml.safe_load(block(PAGE, "kind: DeploymentRuntimeConfig"))
    [container] = config["spec"]["deploymentTemplate"]["spec"]["template"]["spec"]["containers"]
    flags = serve.make_context("serve", container["args"]).params
    assert {port["name"]: port["containerPort"] for port in container["ports"]} == {
        "grpc": flags["address"].port,
        "metrics": flags["metrics_address"].port,
    }


def test_the_log_line_is_what_the_server_writes(tmp_path):
    shown = json.loads(block(PAGE, "Not converged"))
    with Server(tmp_path, "--insecure") as server:
        server.call(kind="SQLDatabase", namespace="team-a", name="orders", backend="aws-rds", missing=["port"])
        [line] = server.logged("Not converged")
    assert line | {"ts": 0} == shown | {"ts": 0}


def test_prometheus_finds_an_incomplete_secret_with_the_query(tmp_path):
    program, port = tools.binary("prometheus"), free_port()
    with Server(tmp_path, "--insecure", "--metrics-address", ANY_PORT) as server:
        job = {"job_name": "f", "scrape_interval": "500ms", "static_configs": [{"targets": [server.start["metrics"]]}]}
        (tmp_path / "prometheus.yml").write_text(yaml.safe_dump({"scrape_configs": [job]}))

        def alerts():
            server.call(backend="azure", missing=["port"])
            server.call(backend="zalando")
            query = {"query": block(PAGE, "rate(")}
            answer = urllib3.request("GET", f"http://{LOOPBACK}:{port}/api/v1/query", fields=query)
            return answer.status == 200 and answer.json()["data"]["result"]

        command = [program, f"--web.listen-address={LOOPBACK}:{port}"]
        with Process(command, tmp_path / "prometheus.log", cwd=tmp_path) as prometheus:
            prometheus.wait_until(lambda: listening(port))
            firing = eventually(alerts, "the alert")

    assert [each["metric"] for each in firing] == [{"backend": "azure", "key": "port"}]


def lua_literal(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"[ {lua_literal(key)} ] = {lua_literal(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "{" + ", ".join(map(lua_literal, value)) + "}"
    return f"[==[{value}]==]"


def argo_health(obj):
    [check] = yaml.safe_load(block(PAGE, "resource.customizations.health"))["data"].values()
    script = f"obj = {lua_literal(obj)}\nlocal function check()\n{check}\nend\nprint(check().status)"
    done = subprocess.run([tools.binary("lua"), "-"], input=script, capture_output=True, text=True, timeout=60)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()


@pytest.mark.parametrize("scope", ["namespaced", "claim"])
def test_the_argo_cd_check_follows_a_databases_life(scope):
    world = simulation(examples.xr("aws-rds", scope), examples.composition("aws-rds", scope))

    def healths():
        seen = [argo_health(world.cluster.peek(world.main))]
        seen += [argo_health(world.cluster.peek(world.main)) for _ in world.run()]
        return [health for health, _ in itertools.groupby(seen)]

    assert healths() == ["Progressing", "Healthy"]
    world.edit({"spec": {"credentials": {"rotation": {"token": "next"}}}})
    assert healths() == ["Healthy", "Progressing", "Healthy"]
    world.edit({"spec": {"engine": "mysql"}})
    assert healths() == ["Healthy", "Degraded"]

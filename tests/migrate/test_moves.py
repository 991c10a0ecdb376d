"""The written steps, run whole."""

import base64

import pytest

from function.sandbox.objects import secret_ref
from tests.migrate import fleets
from tests.migrate.bench import MOVED, SECRET, TEAM, Bench

AWS = {"vpcId": "vpc-0abc", "subnetIds": fleets.SUBNETS, "allowedCIDRs": ["10.7.0.0/16"]}
NETWORKS = {
    "aws-rds": ("aws", AWS),
    "aws-aurora": ("aws", AWS),
    "azure": ("azure", {"resourceGroup": "data", "allowedCIDRs": ["203.0.113.0/29", "203.0.113.8/32"]}),
    "gcp-cloudsql": ("gcp", {"address": "private", "privateNetwork": "projects/p/global/networks/n"}),
}


def move(bench, *arguments):
    """Run it all, and assert that only the Secret's owner has changed."""
    simulation, cloud = bench.simulation, bench.cloud
    old = [simulation.main, simulation.xr_ref(), *(ref for ref in bench.cluster.objects() if "upbound" in ref[0])]
    servers, records, updates, writes = (
        cloud.cloud_servers(),
        set(cloud.records),
        len(cloud.updates),
        bench.cluster.writes,
    )
    said = bench.plan(*arguments)
    assert bench.cluster.writes == writes

    bench.succeeds()
    simulation.converge()

    assert bench.gaps == []
    assert (cloud.cloud_servers(), set(cloud.records), cloud.updates[updates:]) == (servers, records, [])
    assert not any(map(bench.cluster.peek, old))
    assert {each.status for each in simulation.conditions(MOVED).values()} == {"True"}, simulation.conditions(MOVED)
    assert simulation.published_ref(MOVED) == secret_ref(SECRET, TEAM)
    assert simulation.login_works(MOVED)
    password = bench.before["password"]
    texts = [said, *bench.arguments, *(path.read_text() for path in bench.folder.rglob("*") if path.is_file())]
    assert not any(each in text for each in (password, base64.b64encode(password.encode()).decode()) for text in texts)
    return said


@pytest.mark.parametrize("backend", NETWORKS)
def test_a_teams_own_claim_moves(backend, tmp_path):
    bench = Bench(fleets.their_claim(backend), tmp_path)
    move(bench)

    settings, (section, network) = bench.settings(), NETWORKS[backend]
    assert settings["access"] == [{"namespaces": [TEAM], "allow": ["adopt"], "servers": ["shop"]}]
    assert network.items() <= settings[section].items()


@pytest.mark.parametrize("backend", ["aws-rds", "azure"])
def test_our_own_claim_moves_and_stays_protected(backend, tmp_path):
    shape = {"keys": {"LOGIN": "{{ username }}:{{ password }}"}}
    bench = Bench(fleets.our_claim(backend, deletionProtection=True, secret=shape), tmp_path)
    move(bench)

    spec = bench.simulation.xr(MOVED)["spec"]
    assert (spec["deletionProtection"], spec["secret"], bench.settings()["installation"]) == (True, shape, "example")
    assert [ref for ref in bench.cluster.objects() if ref.namespace == "crossplane-system"] == []


def test_a_namespaced_xrs_plain_secret_moves_and_its_own_keys_follow_a_rotation(tmp_path, sql_servers):
    simulation = fleets.their_xr(sql_servers)
    bench = Bench(simulation, tmp_path)
    server = bench.cloud.cloud_servers()["shop"]
    server.execute("CREATE TABLE sales AS SELECT 42 AS total", username="app", database="orders")
    assert "Settings.aws.vpcId: is required" in bench.migrate().output
    (tmp_path / "settings.yaml").write_text(f"aws: {AWS}")

    assert "add templates to spec.secret.keys: TEAM" in move(bench, "--settings", tmp_path / "settings.yaml")

    server.execute("SELECT 1 / count(*) FROM sales WHERE total = 42", username="app", database="orders")
    assert simulation.secret("notes") == {"text": "kept"}
    simulation.set_secret("orders-login", {"username": "app", "password": "Another-password-3"})
    simulation.converge()
    assert simulation.login_works(MOVED)
    assert [simulation.secret(SECRET)[key] for key in ("DB_PASS", "TEAM")] == ["Another-password-3", "sales"]

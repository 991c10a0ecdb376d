"""What is particular to Azure's flexible servers."""

import json

import pytest
from click.testing import CliRunner

from function.cli.simulate import simulate
from function.sandbox.faults import Faults
from function.sandbox.kube import Ref
from tests.support.existing import ADOPT, RESTORE, after, beside_old_server, engine_spec, in_cloud, rotate
from tests.support.tools import REPOSITORY
from tests.support.watch import converged, provider_of, said, server_spec, watched

GROUP = "/subscriptions/1/resourceGroups/network/providers/Microsoft.Network"
NETWORK = {
    "delegatedSubnetId": f"{GROUP}/virtualNetworks/main/subnets/data",
    "privateDnsZoneId": f"{GROUP}/privateDnsZones/data.database.azure.com",
}
BURSTABLE = {"sizes": {"tiny": {"instanceClass": "B_Standard_B1ms"}}}
engines = pytest.mark.parametrize("engine", ["postgres", "mysql"])


def private(engine):
    return {"azure": {"allowedCIDRs": None, "privateNetwork": {engine: NETWORK}}}


def firewall(simulation):
    rules = provider_of(simulation).all("FlexibleServerFirewallRule")
    return sorted((rule.fields["startIpAddress"], rule.fields["endIpAddress"]) for rule in rules)


def test_the_shipped_story_waits_for_the_teams_secret_and_follows_it():
    folder = REPOSITORY / "example" / "azure"
    files = [str(folder / name) for name in ("own-login-xr.yaml", "composition.yaml")]

    def play(*arguments):
        result = CliRunner().invoke(simulate, [*files, "--output=json", "--show-secrets", *arguments])
        return result.exit_code, json.loads(result.stdout)

    code, waiting = play()
    assert (code, waiting["secret"]) == (1, None)
    assert "orders-login" in json.dumps(waiting["conditions"])
    assert "FlexibleServer" not in json.dumps(waiting["passes"])

    code, story = play(f"--events={folder / 'own-login-events.yaml'}")
    assert (code, story["loginWorks"]) == (0, True)
    login = [story["secret"]["data"][key] for key in ("username", "password", "port")]
    assert login == ["orders_admin", "Second p@ss/word 2", "3306"]
    assert json.dumps(story["passes"]).count("the server accepted a new password") == 1


def test_the_providers_wrong_username_is_never_published():
    simulation = converged("azure", spec=engine_spec("postgres"))
    details = simulation.secret(server_spec(simulation)["writeConnectionSecretToRef"]["name"])
    assert details["username"].startswith("app@")
    assert simulation.published()["username"] == "app"


def test_two_installations_get_different_hosts():
    hosts = {converged("azure", settings={"installation": name}).published()["endpoint"] for name in ("one", "two")}
    assert len(hosts) == 2


@engines
def test_a_private_server_and_its_replica_have_no_firewall(engine):
    simulation = converged("azure", spec=engine_spec(engine, readReplicas=1), settings=private(engine))
    for key in ("server", "replica-1"):
        assert NETWORK.items() <= in_cloud(simulation, key).items()
        assert not in_cloud(simulation, key).get("publicNetworkAccessEnabled")
    assert firewall(simulation) == []


@engines
def test_firewall_rules_follow_settings_on_replicas_and_orphans_too(engine):
    simulation = converged("azure", spec=engine_spec(engine, readReplicas=1, deletionPolicy="Orphan"))
    assert firewall(simulation) == [("203.0.113.0", "203.0.113.255")] * 2
    simulation.edit_input({"azure": {"allowedCIDRs": ["198.51.100.7"]}})
    simulation.converge()
    assert firewall(simulation) == [("198.51.100.7", "198.51.100.7")] * 2


@pytest.mark.parametrize(
    ("asked", "megabytes"), [(20, 32768), (33, 65536), (2049, 4193280), (4096, 4194304), (32767, 33553408)]
)
def test_postgresql_storage_is_rounded_up_to_a_step(asked, megabytes):
    assert in_cloud(converged("azure", spec=engine_spec("postgres", storageGB=asked)))["storageMb"] == megabytes


def test_an_upgrade_made_outside_blocks_no_update():
    simulation = converged("azure", spec=engine_spec("postgres"))
    simulation.watch.stop()
    provider_of(simulation).all("postgres")[0].fields["version"] = "17"
    simulation.converge()
    assert rotate(simulation) == [("password",)]
    assert in_cloud(simulation)["version"] == "17"


def test_a_burstable_size_gets_no_standby_and_takes_none_away():
    simulation = converged(
        "azure", spec=engine_spec("postgres", size="tiny", highAvailability=True), settings=BURSTABLE
    )
    assert "spec.highAvailability: is not offered for a Burstable size" in said(simulation, "SpecApplied")[2]
    after(simulation, {"size": "small"})
    assert after(simulation, {"size": "tiny"}) == []
    assert "stays on GP_Standard_D2ds_v4" in said(simulation, "SpecApplied")[2]
    assert in_cloud(simulation)["highAvailability"]["mode"] == "ZoneRedundant"


def test_mysql_keeps_the_standby_that_it_was_created_with_and_gets_none_later():
    simulation = converged("azure", spec=engine_spec("mysql", highAvailability=True))
    simulation.step(Faults(blank_status=True))
    assert after(simulation, {}) == []
    after(simulation, {"highAvailability": False})
    assert after(simulation, {"highAvailability": True}) == []
    assert said(simulation, "SpecApplied")[2].startswith("spec.highAvailability: Azure gives a MySQL server a standby")
    simulation.step(Faults(blank_status=True))
    assert rotate(simulation) == [("password",)]


@engines
def test_a_blank_status_moves_no_replica_of_a_private_server_that_was_adopted(engine):
    fields = NETWORK | {"location": "northeurope", "publicNetworkAccessEnabled": False}
    if engine == "mysql":
        del fields["publicNetworkAccessEnabled"]
    simulation, cloud = beside_old_server("azure", engine, ADOPT | {"readReplicas": 1}, **fields)
    simulation.converge()
    before = simulation.resources()["replica-1"]["spec"]
    assert fields.items() <= before["forProvider"].items()
    simulation.step(Faults(blank_status=True))
    assert simulation.resources()["replica-1"]["spec"] == before
    simulation.converge()
    assert (cloud.updates, firewall(simulation)) == ([], [])


@pytest.mark.parametrize("policy", ["Delete", "Orphan"])
def test_a_replica_that_was_refused_in_another_network_is_composed_anew(policy):
    spec = engine_spec("postgres", readReplicas=1, deletionPolicy=policy)
    simulation = converged("azure", spec=spec, settings=private("postgres"), faults=["replica-broken"])
    replica = Ref.to(simulation.resources()["replica-1"])
    simulation.cluster.patch(replica, {"spec": {"forProvider": dict.fromkeys(NETWORK)}})
    simulation.step()
    simulation.switch_fault("replica-broken", on=False)
    simulation.converge()
    assert NETWORK.items() <= in_cloud(simulation, "replica-1").items()


def test_adopted_postgresql_is_not_edited_without_its_password():
    simulation, _ = beside_old_server("azure", "postgres", ADOPT | {"version": "16"})
    simulation.converge()
    assert said(simulation, "SpecApplied")[0] == "True"
    assert after(simulation, {"size": "large"}) == []
    assert said(simulation, "SpecApplied")[2].startswith("spec.size: the provider can update a PostgreSQL server")
    assert after(simulation, {"credentials": {"rotation": {"token": "1"}}}) == [("password", "skuName")]


def test_a_disk_that_waits_for_the_password_does_not_hold_the_password_back():
    simulation, _ = beside_old_server("azure", "postgres", ADOPT | {"storageGB": 64})
    simulation.converge()
    simulation.watch.changes_allowed += 1
    after(simulation, {"credentials": {"secretRef": None, "rotation": {"token": "1"}}})
    assert in_cloud(simulation)["storageMb"] == 65536
    assert simulation.login_works()


def test_an_upgrade_that_is_held_back_does_not_hold_a_rotation_back():
    simulation = converged("azure", spec={"version": "5.7"})
    assert after(simulation, {"version": "8.4"}) == []
    assert rotate(simulation) == [("password",)]


def test_adopted_mysql_is_edited_without_its_password():
    simulation, _ = beside_old_server("azure", "mysql", ADOPT, tags={"team": "a"})
    simulation.converge()
    assert after(simulation, {"size": "large"}) == [("skuName",)]
    assert server_spec(simulation)["managementPolicies"] == ["Observe"]


def test_a_restore_without_a_time_is_of_the_moment_the_xr_was_created():
    simulation, _ = beside_old_server("azure", "mysql", RESTORE)
    simulation.converge()
    created = simulation.xr()["metadata"]["creationTimestamp"]
    assert server_spec(simulation)["forProvider"]["pointInTimeRestoreTimeInUtc"] == created


@pytest.mark.parametrize(
    ("spec", "settings", "complaint"),
    [
        ({}, {"region": None}, "Settings.region: is required"),
        ({}, {"azure": {"allowedCIDRs": None}}, "exactly one of privateNetwork, privateEndpointsOnly and allowedCIDRs"),
        ({}, {"azure": {"allowedCIDRs": ["10.0.0.1/8"]}}, "allowedCIDRs[0]: '10.0.0.1/8' is not an IPv4"),
        ({}, {"sizes": {"small": {"instanceClass": "D2ds_v4"}}}, "Settings.sizes.small: instanceClass must start"),
        ({}, {"azure": {"tags": {"team": "a" * 257}}}, "Settings.azure.tags"),
        ({}, private("postgres"), "to set Settings.azure.privateNetwork.mysql"),
        ({"credentials": {"username": "admin"}}, {}, "spec.credentials.username: 'admin' is reserved"),
        ({"backup": {"enabled": False}}, {}, "spec.backup.enabled: Azure always takes backups"),
        (engine_spec("postgres", backup={"retentionDays": 3}), {}, "use 7 to 35"),
        ({"restoreFrom": {"name": "old", "snapshot": "s"}}, {}, "use restoreFrom.time"),
    ],
)
def test_what_azure_would_refuse_is_named_before_anything_is_made(spec, settings, complaint):
    simulation = watched("azure", spec=spec, settings=settings)
    simulation.step()
    assert complaint in said(simulation, "SpecApplied")[2]
    assert simulation.resources() == {}

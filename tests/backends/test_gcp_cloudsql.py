"""What is particular to Cloud SQL."""

import pytest

from function import manifests
from function.cli import offline
from tests.publish import worlds
from tests.support import clouds
from tests.support.existing import (
    ACCESS,
    ADOPT,
    OLD_NAME,
    OLD_USER,
    RESTORE,
    after,
    beside_old_server,
    engine_spec,
    in_cloud,
)
from tests.support.watch import converged, provider_of, said, watched
from tests.upgrade.record import STATES

BACKEND = "gcp-cloudsql"
PUBLIC = {"gcp": {"address": "public", "allowedCIDRs": ["203.0.113.0/24"]}}
PSC = {"gcp": {"address": "psc", "privateNetwork": None, "pscAllowedProjects": ["apps"]}}
engines = pytest.mark.parametrize("engine", ["postgres", "mysql"])


def overriding(settings):
    return {"overrides": {"server": {"spec": {"forProvider": {"settings": settings}}}}}


@pytest.mark.parametrize(
    ("settings", "field"), [({}, "privateIpAddress"), (PUBLIC, "publicIpAddress"), (PSC, "dnsName")]
)
def test_the_address_is_the_one_that_the_platform_chose(settings, field):
    simulation = converged(BACKEND, spec={"readReplicas": 1}, settings=settings, faults=["address-late"])
    secret, instance = simulation.published(), in_cloud(simulation)
    assert secret["endpoint"] == instance[field].rstrip(".")
    assert secret["reader-endpoint"] == in_cloud(simulation, "replica-1")[field].rstrip(".")
    assert bool(instance.get("publicIpAddress")) is (settings is PUBLIC)
    assert secret["connection-name"] == f"sandbox-project:europe-west1:{instance['id']}"
    assert secret["ca.crt"].startswith("-----BEGIN CERTIFICATE-----")
    assert instance["settings"]["ipConfiguration"]["sslMode"] == "ENCRYPTED_ONLY"


@pytest.mark.parametrize(
    ("network", "chosen", "field"),
    [
        ({}, "", "publicIpAddress"),
        ({"privateNetwork": "projects/p/global/networks/n"}, "", "privateIpAddress"),
        ({"privateNetwork": "projects/p/global/networks/n"}, "public", "publicIpAddress"),
        ({"ipv4Enabled": False, "pscConfig": [{"pscEnabled": True}]}, "", "dnsName"),
    ],
)
def test_publish_infers_the_address_from_the_instance(network, chosen, field):
    settings = {"settings": clouds.CLOUD_SQL_SETTINGS | {"ipConfiguration": network}}
    instance = worlds.managed(clouds.CLOUD_SQL, "DatabaseInstance", clouds.CLOUD_SQL_INSTANCE | settings)
    instance["metadata"] = {"name": "main", "annotations": {"database.fn.crossplane.io/address-type": chosen}}
    login = {"instanceRef": {"name": "main"}, "passwordSecretRef": clouds.PASSWORD_REF}
    user = worlds.managed(clouds.CLOUD_SQL, "User", login) | {"metadata": {"name": "shop"}}
    simulation = worlds.converged({"db": instance, "login": user})
    assert simulation.published()["endpoint"] == in_cloud(simulation, "db")[field].rstrip(".")
    assert simulation.published()["username"] == "shop"
    assert simulation.login_works()


def test_an_adopted_instance_without_the_chosen_address_says_so():
    simulation, _ = beside_old_server(BACKEND, "postgres", ADOPT)
    simulation.converge()
    assert simulation.published() is None
    assert "the instance has no private address" in said(simulation, "ConnectionReady")[2]


def test_an_adopted_user_that_does_not_exist_is_neither_published_nor_made():
    simulation, cloud = beside_old_server(BACKEND, "mysql", ADOPT, platform=PUBLIC)
    simulation.set_secret("my-login", {"username": "typo", "password": "Some-password-1"})
    simulation.converge()
    after(simulation, {"credentials": {"rotation": {"token": "1"}}})
    assert simulation.published() is None
    assert "does not exist" in said(simulation, "ConnectionReady")[2]
    assert list(cloud.cloud_servers()[OLD_NAME].logins()) == [OLD_USER]


def test_an_adopted_instance_keeps_its_other_flags():
    theirs = {"name": "log_connections", "value": "on"}
    simulation, cloud = beside_old_server(BACKEND, "postgres", ADOPT, platform=PUBLIC)
    cloud.records[0].fields["settings.databaseFlags"] = [theirs]
    simulation.converge()
    assert after(simulation, {"serverParameters": {"work_mem": 8192}}) == [("settings.databaseFlags",)]
    assert in_cloud(simulation)["settings"]["databaseFlags"] == [theirs, {"name": "work_mem", "value": "8192"}]


@engines
def test_a_clone_that_lacks_the_user_gets_it_and_never_without_a_password(engine):
    simulation, cloud = beside_old_server(BACKEND, engine, RESTORE)
    for _ in simulation.run():
        assert all(all(server.logins().values()) for server in cloud.cloud_servers().values())
    assert simulation.login_works()
    simulation.edit_input({"defaults": {"username": "other"}})
    simulation.converge()
    assert simulation.published()["username"] == "app"


@engines
def test_a_backup_is_restored_once(engine):
    spec = engine_spec(engine, restoreFrom={"server": OLD_NAME, "snapshot": "1700000000000"})
    spec["credentials"] = {"username": OLD_USER}
    simulation, cloud = beside_old_server(BACKEND, engine, spec, snapshot="1700000000000")
    simulation.converge()
    secret = simulation.published()
    assert simulation.login_works()
    assert "shop" in simulation.servers.find(secret["endpoint"], int(secret["port"])).databases()
    simulation.restore()
    simulation.converge()
    assert after(simulation, {"size": "large"}) == [("settings.tier",)]
    assert cloud.destroyed == []


def test_mysqls_automatic_minor_upgrade_starts_no_fight():
    simulation = converged(BACKEND, spec=engine_spec("mysql", readReplicas=1))
    provider_of(simulation).trigger("minor-upgrade")
    assert after(simulation, {}) == []
    assert in_cloud(simulation)["databaseVersion"] == "MYSQL_8_0_41"
    simulation.watch.check_quiet(4)


def test_the_edition_follows_the_tier():
    simulation = converged(BACKEND, settings={"sizes": {"large": {"instanceClass": "db-perf-optimized-N-2"}}})
    assert after(simulation, {"size": "large"}) == [("settings.edition", "settings.tier")]


@pytest.mark.parametrize(
    ("engine", "logs"), [("postgres", "pointInTimeRecoveryEnabled"), ("mysql", "binaryLogEnabled")]
)
def test_backups_follow_the_spec(engine, logs):
    simulation = converged(BACKEND, spec=engine_spec(engine, backup={"schedule": "5 3 * * *", "retentionDays": 30}))
    assert in_cloud(simulation)["settings"]["backupConfiguration"] == {
        "enabled": True,
        logs: True,
        "startTime": "03:05",
        "backupRetentionSettings": {"retainedBackups": 30, "retentionUnit": "COUNT"},
        "transactionLogRetentionDays": 7,
    }
    after(simulation, {"backup": {"enabled": False}})
    assert not in_cloud(simulation)["settings"]["backupConfiguration"]["enabled"]


@pytest.mark.parametrize("days", [30, 0])
def test_deletion_takes_a_final_backup_unless_told_otherwise(days):
    simulation = converged(BACKEND, settings={"gcp": {"finalBackupDays": days}})
    cloud = provider_of(simulation)
    simulation.watch.stop()
    simulation.delete()
    simulation.converge()
    assert [bool(each.snapshot) for each in cloud.destroyed] == [bool(days)]


@pytest.mark.parametrize(("asked", "status"), [({}, "True"), ({"finalBackupDays": 30}, "False")])
def test_a_provider_without_final_backups_fails_only_those_who_ask_for_one(asked, status):
    simulation = converged(BACKEND, settings={"providerVersion": "2.6.0", "gcp": asked}, capabilities=False)
    assert "finalBackupConfig" not in in_cloud(simulation)["settings"]
    assert said(simulation, "SpecApplied")[0] == status
    assert "cannot take a final backup" in said(simulation, "SpecApplied")[2]


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"sslmode": "disable"}, "Settings.sslmode: the instance accepts only encrypted connections"),
        (
            {"sslmode": "verify-full"},
            "Settings.sslmode: the server's certificate does not include the published IP address",
        ),
        ({"sslmode": "verify-ca"}, ""),
        (overriding({"ipConfiguration": {"sslMode": "ALLOW_UNENCRYPTED_AND_ENCRYPTED"}}) | {"sslmode": "disable"}, ""),
    ],
)
def test_an_sslmode_that_cannot_connect_is_named(settings, complaint):
    status, _, message = said(converged(BACKEND, settings=settings), "SpecApplied")
    assert status == ("False" if complaint else "True")
    assert complaint in message


def test_an_instance_that_demands_a_connector_says_so():
    simulation = converged(BACKEND, settings=overriding({"connectorEnforcement": "REQUIRED"}))
    assert "must use the Secret's key connection-name" in said(simulation, "SpecApplied")[2]


def test_backups_that_another_service_manages_are_named():
    theirs = {"backupConfiguration": {"backupTier": "ENHANCED"}}
    simulation, _ = beside_old_server(BACKEND, "postgres", ADOPT, platform=PUBLIC, settings=theirs)
    simulation.converge()
    assert after(simulation, {"backup": {"retentionDays": 30}}) == []
    assert "the Backup and DR service manages" in said(simulation, "SpecApplied")[2]


def test_a_stopped_instance_is_unavailable_and_keeps_its_secret():
    simulation = converged(BACKEND)
    simulation.edit_input(overriding({"activationPolicy": "NEVER"}))
    simulation.converge()
    assert said(simulation, "DatabaseAvailable") == ("False", "Unavailable", "The provider says: Stopped")
    assert simulation.published()


@pytest.mark.parametrize(
    ("spec", "settings", "complaint"),
    [
        ({}, {"region": None}, "Settings.region: is required"),
        ({}, {"gcp": {"privateNetwork": None}}, "a private address needs privateNetwork"),
        ({}, {"gcp": {"address": "psc"}}, "pscAllowedProjects go together"),
        ({}, {"gcp": {"allowedCIDRs": ["10.0.0.0/8"]}}, "allowedCIDRs applies only with address: public"),
        ({}, {"gcp": {"address": "public", "allowedCIDRs": ["10.1.0.0/16"]}}, "rejects the private block 10.1.0.0/16"),
        ({}, {"gcp": {"allocatedIPRange": "My range"}}, "the name of an allocated range"),
        ({"backup": {"schedule": "0 3 * * 1"}}, {}, "spec.backup.schedule: must run once a day"),
        (engine_spec("mysql", readReplicas=1, backup={"enabled": False}), {}, "MySQL needs backups"),
        ({"adopt": {"server": OLD_NAME}}, ACCESS, "spec.credentials.username: is required"),
        ({"restoreFrom": {"server": OLD_NAME, "snapshot": "last"}}, ACCESS, "must be a backup's number"),
        ({"version": None, "restoreFrom": {"server": OLD_NAME, "snapshot": "1"}}, ACCESS, "spec.version: is required"),
    ],
)
def test_what_cloud_sql_would_refuse_is_named_before_anything_is_made(spec, settings, complaint):
    simulation = watched(BACKEND, spec=spec, settings=settings)
    simulation.step()
    assert complaint in said(simulation, "SpecApplied")[2]
    assert simulation.resources() == {}


@pytest.mark.parametrize(
    ("spec", "settings", "field"),
    [
        ({"serverParameters": None}, {}, "spec.serverParameters"),
        ({"highAvailability": True}, {}, "spec.highAvailability"),
        ({"size": "large"}, {}, "spec.size"),
        ({"backup": {"enabled": False}}, {}, "spec.backup.enabled"),
        ({"backup": {"retentionDays": 30}}, {}, "spec.backup.retentionDays"),
        ({}, {"gcp": {"labels": {"a": "b"}}}, "Settings.gcp.labels"),
        ({}, {"gcp": {"allowedCIDRs": None}}, "Settings.gcp.allowedCIDRs"),
    ],
)
def test_a_change_is_not_called_applied_until_the_instance_shows_it(spec, settings, field):
    simulation = converged(BACKEND, spec={"serverParameters": {"work_mem": 8192}}, settings=PUBLIC)
    simulation.switch_fault("update-stuck")
    simulation.edit_input(settings)
    after(simulation, spec)
    status, _, message = said(simulation, "SpecApplied")
    assert status != "True"
    assert field in message
    simulation.switch_fault("update-stuck", on=False)
    simulation.converge()
    assert said(simulation, "SpecApplied")[0] == "True"


@pytest.mark.parametrize("scope", ["namespaced", "claim"])
def test_an_instance_of_the_first_release_is_asked_for_no_change(scope):
    recorded = manifests.load(STATES / "0.1.0" / f"{BACKEND}-{scope}.yaml")
    state = {each.body["kind"]: each.body for each in recorded}
    main = state.get("SQLDatabaseClaim") or state["SQLDatabase"]
    simulation = offline.simulation(main, state["Composition"], providers=[])
    for each in recorded:
        simulation.cluster.load(each.body)
    simulation.converge()
    assert simulation.resources()["server"]["spec"]["forProvider"] == state["DatabaseInstance"]["spec"]["forProvider"]

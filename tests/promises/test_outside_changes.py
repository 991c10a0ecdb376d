"""A provider starts to undo a difference as it reports it. Copying that report would swap two values forever."""

import pytest

from function.sandbox.kube import Ref
from tests.support import existing
from tests.support.existing import ADOPT, RESTORE, after, beside_old_server, in_cloud
from tests.support.watch import converged, provider_of, record_of, said, server_spec, wait_until

IP, BACKUPS = "settings.ipConfiguration", "settings.backupConfiguration"
MAIN = "projects/example/global/networks/main"
PRIVATE = {"settings": {"ipConfiguration": {"privateNetwork": MAIN, "ipv4Enabled": False}}}
PUBLIC = {"gcp": {"address": "public", "allowedCIDRs": ["203.0.113.0/24"]}}
PLUS = {"sizes": {"plus": {"instanceClass": "db-perf-optimized-N-2"}}}
TAGGED = {"cost-centre": "42"}
EDITED = {"size": "large", "readReplicas": 1, "backup": {"retentionDays": 9}}


def running(backend, spec, platform=None, **seeded):
    simulation, _ = beside_old_server(backend, "postgres", spec, platform=platform, **seeded)
    simulation.converge()
    return simulation


def change_outside(simulation, key, field, value):
    record_of(simulation, key).fields[field] = value
    simulation.step(poll=True)
    simulation.converge(max_passes=40)


def assert_is_undone(simulation, key, field, value):
    before = record_of(simulation, key).fields.get(field)
    assert before != value

    change_outside(simulation, key, field, value)

    assert (record_of(simulation, key).fields.get(field) or None) == (before or None)
    simulation.watch.check_quiet(4)


@pytest.mark.parametrize(
    ("backend", "key", "field", "value"),
    [
        ("aws-rds", "server", "tags", TAGGED),
        ("aws-rds", "server", "enabledCloudwatchLogsExports", ["upgrade"]),
        ("aws-aurora", "server", "tags", TAGGED),
        ("aws-aurora", "instance-adopted-a6574321", "tags", TAGGED),
        ("gcp-cloudsql", "replica-1", "settings.databaseFlags", [{"name": "work_mem", "value": "8192"}]),
        ("gcp-cloudsql", "replica-1", f"{IP}.sslMode", "ENCRYPTED_ONLY"),
    ],
)
def test_a_change_to_an_adopted_database_that_the_provider_may_update_is_undone_once(backend, key, field, value):
    simulation = running(backend, ADOPT | EDITED, **(PRIVATE if backend == "gcp-cloudsql" else {}))

    assert_is_undone(simulation, key, field, value)


@pytest.mark.parametrize(
    ("field", "value"),
    [
        (f"{BACKUPS}.location", "eu"),
        (f"{IP}.ipv4Enabled", False),
        (f"{IP}.pscConfig", [{"pscEnabled": True, "allowedConsumerProjects": ["apps"]}]),
    ],
)
def test_a_change_to_what_a_clone_inherited_is_undone_once(field, value):
    assert_is_undone(running("gcp-cloudsql", RESTORE, PUBLIC), "server", field, value)


def test_a_clone_that_is_moved_to_another_network_is_moved_back_once():
    simulation = running("gcp-cloudsql", RESTORE, **PRIVATE)

    assert_is_undone(simulation, "server", f"{IP}.privateNetwork", f"{MAIN}-2")


def test_another_address_range_for_a_replica_is_undone_once():
    simulation = converged("gcp-cloudsql", spec={"readReplicas": 1}, settings={"gcp": {"allocatedIPRange": "first"}})

    assert_is_undone(simulation, "replica-1", f"{IP}.allocatedIpRange", "second")


def test_a_private_network_that_is_added_to_a_clone_stays():
    simulation = running("gcp-cloudsql", RESTORE, {"gcp": PUBLIC["gcp"] | {"privateNetwork": None}})
    simulation.watch.may_ask_for_less = True  # The provider tries to remove it, which needs a replacement.

    change_outside(simulation, "server", f"{IP}.privateNetwork", MAIN)

    assert in_cloud(simulation)["settings"]["ipConfiguration"]["privateNetwork"] == MAIN
    assert said(simulation, "SpecApplied")[0] == "True"


def test_a_lower_backup_count_is_not_copied():
    simulation = converged("gcp-cloudsql", spec={"backup": {"retentionDays": 7}})
    before = len(provider_of(simulation).updates)

    assert_is_undone(simulation, "server", f"{BACKUPS}.backupRetentionSettings.retainedBackups", 7)

    assert len(provider_of(simulation).updates) == before + 1


def test_the_policy_that_allows_everything_allows_updates():
    everything = {"overrides": {"server": {"spec": {"managementPolicies": ["*"]}}}}

    assert_is_undone(running("aws-rds", ADOPT | EDITED, everything, tags={"team": "a"}), "server", "tags", TAGGED)


def test_a_log_export_is_removed_by_editing_the_managed_resource():
    logs = "enabledCloudwatchLogsExports"
    simulation = running("aws-rds", ADOPT | EDITED, **{logs: ["postgresql", "upgrade"]})

    simulation.edit({"spec": {"forProvider": {logs: ["postgresql"]}}}, Ref.to(simulation.resources()["server"]))
    simulation.converge()

    assert in_cloud(simulation)[logs] == ["postgresql"]


def test_an_override_gives_a_private_sources_clone_a_public_address():
    simulation = running("gcp-cloudsql", RESTORE, PUBLIC, **PRIVATE)
    assert simulation.published() is None

    public = {"spec": {"forProvider": {"settings": {"ipConfiguration": {"ipv4Enabled": True}}}}}
    simulation.edit_input({"overrides": {"server": public}})
    simulation.converge()

    assert simulation.login_works()


def test_a_longer_log_retention_is_undone_once():
    simulation = converged("gcp-cloudsql", spec={"size": "plus", "backup": {"retentionDays": 30}}, settings=PLUS)

    assert_is_undone(simulation, "server", f"{BACKUPS}.transactionLogRetentionDays", 14)


def test_a_change_that_the_provider_fails_to_undo_is_kept():
    simulation = running("aws-rds", ADOPT | EDITED)
    simulation.switch_fault("update-refused")

    change_outside(simulation, "server", "tags", TAGGED)

    assert in_cloud(simulation)["tags"] == TAGGED
    assert said(simulation, "SpecApplied")[0] == "True"


@pytest.mark.parametrize("backend", ["aws-rds", "aws-aurora"])
def test_a_tag_that_is_added_while_the_server_is_only_observed_outlives_an_edit(backend):
    simulation = running(backend, ADOPT)

    change_outside(simulation, "server", "tags", TAGGED)
    after(simulation, {"backup": {"retentionDays": 9}})

    assert in_cloud(simulation)["tags"] == TAGGED


def test_an_override_adds_a_tag_to_an_adopted_server_that_the_provider_may_update():
    simulation = running("aws-rds", ADOPT | EDITED, tags={"team": "a"})

    simulation.edit_input({"overrides": {"server": {"spec": {"forProvider": {"tags": TAGGED}}}}})
    simulation.converge()

    assert in_cloud(simulation)["tags"] == {"team": "a"} | TAGGED


def edit_while_updating(simulation, first, second):
    cloud = provider_of(simulation)
    before = len(cloud.updates)
    simulation.edit({"spec": first})
    wait_until(simulation, lambda: len(cloud.updates) > before)
    simulation.edit({"spec": second})
    simulation.converge(max_passes=60)


def test_a_replicas_parameter_that_is_removed_on_its_way_settles():
    simulation = running("gcp-cloudsql", ADOPT | {"readReplicas": 1}, **PRIVATE)

    edit_while_updating(simulation, {"serverParameters": {"work_mem": 8192}}, {"serverParameters": None})

    flags = [in_cloud(simulation, key)["settings"]["databaseFlags"] for key in ("server", "replica-1")]
    assert flags == [[{"name": "work_mem", "value": "8192"}]] * 2


@pytest.mark.parametrize(
    ("backend", "spec", "classes"),
    [
        ("azure", {"highAvailability": True}, ["GP_Standard_D2ds_v4", "GP_Standard_D8ds_v4", "B_Standard_B2s"]),
        ("gcp-cloudsql", {}, ["db-custom-2-7680", "db-custom-8-30720", "db-c4a-highmem-2"]),
    ],
)
def test_a_size_that_is_held_back_during_a_resize_restarts_the_server_only_once(backend, spec, classes):
    sizes = {"sizes": {name: {"instanceClass": each} for name, each in zip("abc", classes, strict=True)}}
    simulation = converged(backend, spec={"size": "a", **spec}, settings=sizes)
    before = len(provider_of(simulation).updates)

    edit_while_updating(simulation, {"size": "b"}, {"size": "c"})

    assert len(provider_of(simulation).updates) == before + 1
    assert said(simulation, "SpecApplied")[:2] == ("False", "EditHeldBack")


def test_a_size_that_is_already_sent_is_not_called_held_back():
    sizes = {"sizes": {"a": {"instanceClass": "GP_Standard_D2ds_v4"}, "b": {"instanceClass": "B_Standard_B2s"}}}
    simulation = converged("azure", spec={"size": "a"}, settings=sizes)
    simulation.edit({"spec": {"size": "b"}})
    simulation.step(providers=False)

    simulation.edit({"spec": {"highAvailability": True}})
    simulation.step(providers=False)

    message = said(simulation, "SpecApplied")[2]
    assert "spec.highAvailability: is not offered for a Burstable size" in message
    assert "stays on" not in message


@pytest.mark.parametrize(
    ("backend", "engine", "field", "larger"),
    [
        ("aws-rds", "postgres", "instanceClass", "db.r7g.4xlarge"),
        ("azure", "mysql", "skuName", "GP_Standard_D16ds_v4"),
        ("gcp-cloudsql", "postgres", "settings.tier", "db-custom-16-61440"),
    ],
)
def test_a_resize_is_undone_outside_the_window_and_restarts_no_replica(backend, engine, field, larger):
    window = {"maintenanceWindow": {"start": "sun 04:00"}}
    simulation = converged(backend, spec=existing.engine_spec(engine, size="large", readReplicas=1, **window))

    assert_is_undone(simulation, "server", field, larger)

    assert len(simulation.restarts()) == 1


def test_a_resize_of_an_adopted_server_that_was_only_observed_restarts_no_replica():
    simulation, _ = beside_old_server("azure", "mysql", ADOPT | {"size": "large", "readReplicas": 1})
    simulation.converge()
    before = len(simulation.restarts())

    assert_is_undone(simulation, "server", "skuName", "GP_Standard_D16ds_v4")

    assert len(simulation.restarts()) == before + 1


def test_a_replica_follows_a_primary_that_an_override_keeps_larger():
    simulation = converged("azure", spec=existing.engine_spec("mysql", readReplicas=1))
    larger = {"skuName": "GP_Standard_D8ds_v4"}

    simulation.edit_input({"overrides": {"server": {"spec": {"forProvider": larger}}}})
    simulation.converge()

    assert in_cloud(simulation, "replica-1")["skuName"] == larger["skuName"]


def test_backups_that_wait_to_be_turned_off_keep_the_retention_that_is_on_its_way():
    simulation = converged("aws-rds", spec={"readReplicas": 1, "backup": {"retentionDays": 7}})
    cloud = provider_of(simulation)
    simulation.edit({"spec": {"backup": {"retentionDays": 9}}})
    wait_until(simulation, lambda: any("backupRetentionPeriod" in each.fields for each in cloud.updates))

    simulation.edit({"spec": {"readReplicas": 0, "backup": {"enabled": False, "retentionDays": None}}})
    simulation.step()

    assert server_spec(simulation)["forProvider"]["backupRetentionPeriod"] == 9
    simulation.converge()
    assert in_cloud(simulation)["backupRetentionPeriod"] == 0


def test_a_move_out_of_the_platforms_subnet_group_is_undone_once():
    groups = {"subnetGroupName": "shared", "subnetIds": None}

    assert_is_undone(converged("aws-rds", settings={"aws": groups}), "server", "dbSubnetGroupName", "default")


@pytest.mark.parametrize("origin", [{"version": "16"}, ADOPT, RESTORE], ids=["new", "adopted", "restored"])
@pytest.mark.parametrize("backend", existing.CLOUDS)
def test_no_switch_or_number_that_is_changed_outside_starts_a_fight(backend, origin):
    seeded = PRIVATE if backend == "gcp-cloudsql" else {} if backend == "azure" else {"storageEncrypted": True}
    simulation = running(backend, origin | EDITED, **seeded)
    simulation.watch.stop()
    servers = [key for key in simulation.resources() if key.startswith(("server", "instance-")) or key == "replica-1"]
    changed = 0

    for key in servers:
        for field, value in list(record_of(simulation, key).fields.items()):
            if isinstance(value, int) and field != "port":
                change_outside(simulation, key, field, not value if isinstance(value, bool) else value + 1)
                change_outside(simulation, key, field, value)
                changed += 1

    assert changed > 3
    simulation.watch.check_quiet(4)

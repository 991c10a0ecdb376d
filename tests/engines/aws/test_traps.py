"""Requests that RDS refuses or ignores, and that the provider would send if the function did not prevent it.

An override or a patch stands for what release 0.1.0 asked for. It shows that the trap is real on both the engine
and the simulator. Removing it shows that a database which is caught gets out, with no restart.
"""

import pytest

from function.backends.aws_rds import disks
from tests.engines.aws.stories import ADOPT, AURORA, MANAGED, RDS, RESTORES, AwsStory, both, only

NO_OVERRIDES = {"overrides": None}


def asking(key="server", **fields):
    return {"overrides": {key: {"spec": {"forProvider": fields}}}}


@pytest.mark.parametrize(("name", "version"), [("postgres", "17"), ("mysql", "8.0")])
def test_a_cluster_takes_changes_after_a_minor_upgrade(engine, name, version):
    story = AwsStory(engine, AURORA, spec={"engine": name, "version": version}, settings=asking(engineVersion=version))
    story.settle()
    story.trigger("minor-upgrade")
    story.edit({"backup": {"retentionDays": 9}}, failing={"server"})
    assert "Cannot upgrade aurora-" in story.errors()["server"]

    runs = story.server().engine_version
    sent = story.edit_settings(NO_OVERRIDES, refused=True)
    assert only(sent, "ModifyDBCluster").items() >= {"EngineVersion": runs, "BackupRetentionPeriod": "9"}.items()
    if name == "postgres":
        story.trigger("minor-upgrade")
    assert story.modified(story.rotate()).keys() == {"MasterUserPassword"}
    assert not story.troubles()


def test_a_major_upgrade_in_the_console_blocks_no_rotation_and_is_not_repeated_on_an_older_cluster(engine):
    story = AwsStory(engine, AURORA, spec={"version": "16"})
    story.settle()

    def runs(version, family):
        group = ("dbClusterParameterGroupName", f"default.aurora-postgresql{family}")
        story.change_in_aws(engine_version=("engineVersion", version), parameter_group=group)
        story.each(lambda simulation: simulation.step(poll=True))
        story.settle(refused=True)

    runs("17.5", 17)
    assert "the server runs 17" in story.troubles()
    assert story.modified(story.restart() + story.rotate()).keys() == {"MasterUserPassword"}

    runs("16.8", 16)
    assert story.server().engine_version == "16.8"
    assert not story.troubles()


def test_a_minor_version_is_not_sent_once_it_is_reached(engine):
    story = AwsStory(engine, RDS, spec={"engine": "mysql", "version": "8.0.41", "readReplicas": 1})
    story.settle()
    assert story.change(version="8.0.42") == {"EngineVersion": "8.0.42"}
    for key in ("replica-1", "server"):
        story.change_in_aws(key, engine_version=("engineVersion", "8.0.46-rds.20260624"))
    assert story.modified(story.restart() + story.rotate()).keys() == {"MasterUserPassword"}

    story.edit_settings(asking(engineVersion="8.0.42"), failing={"server"})
    assert "Cannot upgrade mysql from 8.0.46-rds" in story.errors()["server"]
    story.edit_settings(NO_OVERRIDES, refused=True)
    assert not story.troubles()


def test_mysql_is_upgraded_one_series_at_a_time(engine):
    story = AwsStory(engine, RDS, spec={"engine": "mysql", "version": "8.0"})
    story.settle()
    assert not story.edit({"version": "9.7"})
    assert "upgrade to 8.4 first" in story.troubles()
    story.rotate()


def test_a_disk_grows_past_400_gb_with_its_replica(engine, monkeypatch):
    story = AwsStory(engine, RDS, spec={"storageGB": 100, "readReplicas": 1})
    story.settle()
    monkeypatch.setattr(disks, "_performance", lambda *_: ())
    story.edit({"storageGB": 400}, failing={"server"})
    assert "Invalid iops value" in story.errors()["server"]

    grown = {"AllocatedStorage": "400", "Iops": "12000", "StorageThroughput": "500"}
    monkeypatch.undo()
    assert story.modified(story.settle(refused=True)) == grown
    assert (story.server("replica-1").allocated_storage, story.server("replica-1").iops) == (400, 12000)

    story.change_in_aws(iops=("iops", 15000))
    assert not story.settle()
    assert story.change(storageGB=1000) == {"AllocatedStorage": "1000", "Iops": "15000", "MaxAllocatedStorage": "1000"}


@pytest.mark.parametrize("moment", ["snapshot", "latest"])
def test_a_copy_may_be_larger_than_the_ceiling(engine, moment):
    story = AwsStory(engine, RDS, spec={"restoreFrom": RESTORES[moment]})
    sent = story.with_legacy(allocatedStorage=1000, storageType="gp3").settle()
    assert not [request for request in sent if "MaxAllocatedStorage" in request.body]
    assert (story.server().allocated_storage, story.troubles()) == (1000, "")


def test_a_smaller_copy_gets_the_ceiling_afterwards(engine):
    story = AwsStory(engine, RDS, spec={"restoreFrom": RESTORES["latest"]})
    assert story.modified(story.with_legacy(allocatedStorage=100).settle())["MaxAllocatedStorage"] == "500"


@both
@pytest.mark.parametrize("at_creation", [False, True], ids=["afterwards", "with the restore"])
def test_a_copy_gets_a_managed_password_although_a_request_fails(engine, backend, at_creation):
    settings = MANAGED | (asking(manageMasterUserPassword=True) if at_creation else {})
    story = AwsStory(engine, backend, spec={"restoreFrom": RESTORES["snapshot"]}, settings=settings, compare=False)
    story.with_legacy().cloud.fail_once = lambda call: call.text("ManageMasterUserPassword") == "true"
    sent = story.settle(refused=True, login=not at_creation)
    assert [request for request in sent if request.refusal]
    if at_creation:
        assert story.simulation.published() is None
        story.edit_settings(NO_OVERRIDES)
    assert not story.troubles()


@both
def test_a_static_parameter_is_said_to_wait_for_a_reboot(engine, backend):
    story = AwsStory(engine, backend, spec={"serverParameters": {"shared_buffers": "1GB"}})
    story.settle()
    assert (story.server().in_force, story.remarks()) == ({"shared_buffers": "131072"}, "")
    story.change(serverParameters={"cron.max_running_jobs": "9", "statement_timeout": "2min"})
    assert story.server().in_force == {"shared_buffers": "131072", "statement_timeout": "120000"}
    assert "cron.max_running_jobs: set while the server was running, so the change takes effect only" in story.remarks()


def test_the_replicas_of_an_upgraded_postgresql_are_said_to_wait_for_a_reboot(engine):
    story = AwsStory(engine, RDS, spec={"readReplicas": 1, "serverParameters": {"work_mem": "64MB"}})
    story.settle()
    story.edit({"version": "17"}, refused=True)
    assert (story.server().in_force, story.server("replica-1").in_force) == ({"work_mem": "65536"}, {})
    assert "work_mem: set while the server was running" in story.remarks()


@both
@pytest.mark.parametrize(("name", "parameter"), [("postgres", "track_io_timing"), ("mysql", "local_infile")])
def test_a_parameter_at_its_default_is_sent_once(engine, backend, name, parameter):
    story = AwsStory(engine, backend, spec={"engine": name, "version": None})
    story.settle()
    story.each(lambda simulation: simulation.edit({"spec": {"serverParameters": {parameter: "1"}}}))
    # The provider sees the difference once, before the function can follow.
    story.simulation.converge()
    story.provider.lasting.clear()
    story.settle()
    assert not story.restart()
    assert not story.troubles()
    story.change(serverParameters={parameter: "0"})
    assert story.server().in_force == {parameter: "0"}


def test_a_parameter_that_aurora_lacks_is_named_and_the_rest_apply(engine):
    story = AwsStory(engine, AURORA, spec={"serverParameters": {"max_wal_size": "4GB", "work_mem": "64MB"}})
    story.settle()
    assert "spec.serverParameters.max_wal_size: Aurora has no such parameter" in story.troubles()
    assert story.server().in_force == {"work_mem": "65536"}


@both
def test_a_backup_in_the_maintenance_window_is_held_back_and_blocks_nothing(engine, backend):
    story = AwsStory(engine, backend, spec={"backup": {"schedule": "0 1 * * *"}})
    story.settle()
    assert not story.edit({"backup": {"schedule": "45 4 * * *"}})
    assert "maintenance window, sun:05:00-sun:05:30 UTC" in story.troubles()
    story.rotate()
    assert story.change(backup={"schedule": "15 4 * * *"}) == {"PreferredBackupWindow": "04:15-04:45"}


def test_backups_and_replicas_come_and_go_in_the_order_that_rds_needs(engine):
    story = AwsStory(engine, RDS, spec={"backup": {"enabled": False}})
    story.settle()
    assert story.change(backup={"enabled": True}, readReplicas=1) == {"BackupRetentionPeriod": "7"}
    assert story.change(backup={"enabled": False}, readReplicas=0) == {"BackupRetentionPeriod": "0"}


def test_an_instance_that_has_failed_can_be_deleted(engine):
    story = AwsStory(engine, RDS, compare=False)
    story.settle()
    story.trigger("instance-failed")
    assert not story.settle()
    deletion = only(story.delete(refused=True), "DeleteDBInstance")
    assert (deletion["SkipFinalSnapshot"], deletion["DeleteAutomatedBackups"]) == ("true", "false")


@both
def test_a_version_that_rds_lacks_is_taken_back(engine, backend):
    story = AwsStory(engine, backend, spec={"version": "16"}, compare=False)
    story.settle()
    story.edit({"version": "17.3"}, failing={"server"})
    assert "Cannot find version 17.3" in story.troubles()
    story.edit({"version": "16"}, refused=True)
    assert story.modified(story.rotate()).keys() == {"MasterUserPassword"}
    assert (story.server().engine_version, story.troubles()) == ("16.8", "")


def test_a_disk_that_rds_refuses_is_taken_back(engine):
    story = AwsStory(engine, RDS, spec=ADOPT).with_legacy(storageType="io1", allocatedStorage=100, iops=1000)
    story.settle()
    story.edit({"storageGB": 3000}, failing={"server"})
    assert "Invalid iops to storage" in story.troubles()
    assert story.modified([each for each in story.edit({"storageGB": 200}, refused=True) if not each.refusal]) == {
        "AllocatedStorage": "200",
        "Iops": "1000",
    }


@both
def test_a_refused_creation_reads_the_same_at_each_retry_and_is_corrected(engine, backend):
    story = AwsStory(engine, backend, spec={"version": "16.7"}, compare=False)
    story.settle(failing={"server", "instance-1"} if backend == AURORA else {"server"}, login=False)
    assert "RequestID" in story.errors()["server"]
    assert "Cannot find version 16.7" in story.troubles()
    assert "RequestID" not in story.troubles()
    story.edit({"version": "16.8"}, refused=True)
    assert not story.troubles()

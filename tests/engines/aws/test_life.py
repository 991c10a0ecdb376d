"""A new database's life on the real AWS provider, with the requests that each event sends."""

import pytest

from tests.engines.aws.cloud import NODES
from tests.engines.aws.stories import AURORA, DECLARED, KEY, MANAGED, RDS, UNSET, AwsStory, both, only, scopes
from tests.support import examples

PLATFORM = {"aws": {"allowedSecurityGroupIds": [NODES], "kmsKeyId": KEY, "tags": {"team": "a b"}}}
NIGHTLY = {"schedule": "45 23 * * *", "retentionDays": 14}


def snapshot_before(sent, kind):
    """Return the name of the one snapshot, which was taken before any request to upgrade."""
    first_upgrade = next(index for index, request in enumerate(sent) if "EngineVersion" in request.body)
    return only(sent[:first_upgrade], f"Create{kind}")[f"{kind}Identifier"]


@scopes
@pytest.mark.parametrize(
    ("name", "old", "new", "port"),
    [("postgres", "17", "18", "5432"), ("mysql", "8.4", "9.7", "3306"), ("mariadb", "11.8", "12.3", "3306")],
)
def test_an_instance(engine, scope, name, old, new, port):
    story = AwsStory(engine, RDS, scope, spec={"engine": name, "version": old}, settings=PLATFORM)
    sent = story.settle()
    assert not story.modified(sent)
    assert (
        only(sent, "CreateDBInstance").items()
        >= {
            "Engine": name,
            "EngineVersion": old,
            "Port": port,
            "MasterUserPassword": story.simulation.published()["password"],
            "PubliclyAccessible": "false",
            "KmsKeyId": KEY,
            "BackupRetentionPeriod": "7",
        }.items()
    )

    assert story.modified(story.rotate()) == {"MasterUserPassword": story.simulation.published()["password"]}
    assert story.change(size="large", highAvailability=True) == {"DBInstanceClass": "db.m7g.large", "MultiAZ": "true"}
    assert story.change(backup=NIGHTLY) == {"BackupRetentionPeriod": "14", "PreferredBackupWindow": "23:45-00:15"}
    assert story.change(storageGB=21) == {"AllocatedStorage": "22"}
    assert not story.change(serverParameters={"max_connections": "200"}, readReplicas=1)
    assert story.simulation.published()["reader-endpoint"] == story.server("replica-1").address
    assert not story.restart()

    before = snapshot_before(story.edit({"version": new}, refused=name == "postgres"), "DBSnapshot")
    assert not story.troubles()
    for key in ("server", "replica-1"):
        assert story.server(key).engine_version.startswith(f"{new}.")
    assert story.server().in_force == {"max_connections": "200"}
    assert len([each for each in story.cloud.rds.db_parameter_groups if not each.startswith("default.")]) == 1

    reverted = story.change(size="small", highAvailability=False, readReplicas=0, serverParameters=None)
    assert reverted == {"DBInstanceClass": "db.t4g.small", "MultiAZ": "false"}
    assert (len(story.cloud.rds.databases), story.server().in_force) == (1, {})
    assert story.change(backup={"enabled": False, "schedule": None, "retentionDays": None}) == {
        "BackupRetentionPeriod": "0"
    }
    assert story.change(deletionProtection=True) == {"DeletionProtection": "true"}
    assert only(story.edit({"deletionProtection": False}), "ModifyDBInstance")["DeletionProtection"] == "false"
    deletion = only(story.delete(refused=True), "DeleteDBInstance")
    assert list(story.cloud.rds.database_snapshots) == [before, deletion["FinalDBSnapshotIdentifier"]]
    assert not story.cloud.rds.databases


@scopes
@pytest.mark.parametrize(("name", "old", "new"), [("postgres", "17", "18"), ("mysql", "8.0", "8.4")])
def test_a_cluster(engine, scope, name, old, new):
    story = AwsStory(engine, AURORA, scope, spec={"engine": name, "version": old}, settings=PLATFORM)
    sent = story.settle()
    assert story.modified(sent) == {"EngineVersion": story.server().engine_version}
    assert (
        only(sent, "CreateDBCluster").items()
        >= {
            "EngineVersion": old,
            "MasterUserPassword": story.simulation.published()["password"],
            "KmsKeyId": KEY,
            "ServerlessV2ScalingConfiguration.MaxCapacity": "4",
        }.items()
    )
    assert (
        only(sent, "CreateDBInstance").items()
        >= {
            "DBInstanceClass": "db.serverless",
            "PubliclyAccessible": "false",
        }.items()
    )

    assert story.modified(story.rotate()) == {"MasterUserPassword": story.simulation.published()["password"]}
    assert story.change(size="large", highAvailability=True) == {"DBInstanceClass": "db.r7g.large"}
    assert story.change(backup=NIGHTLY) == {"BackupRetentionPeriod": "14", "PreferredBackupWindow": "23:45-00:15"}
    dynamic = {"work_mem" if name == "postgres" else "max_allowed_packet": "8192"}
    assert not story.change(serverParameters=dynamic, readReplicas=2)
    assert len(story.server().members) == 3
    assert not story.restart()

    before = snapshot_before(story.edit({"version": new}), "DBClusterSnapshot")
    assert not story.troubles()
    assert story.server().engine_version.startswith(f"{new}.")
    assert story.server().in_force == dynamic
    assert len(story.cloud.rds.db_cluster_parameter_groups) == 1

    reverted = story.change(size="small", highAvailability=False, readReplicas=0, serverParameters=None)
    assert reverted == {"DBInstanceClass": "db.serverless"}
    assert (len(story.server().members), story.server().in_force) == (1, {})
    assert story.change(deletionProtection=True) == {"DeletionProtection": "true"}
    assert story.change(deletionProtection=False) == {"DeletionProtection": "false"}
    deletion = only(story.delete(refused=True), "DeleteDBCluster")
    assert list(story.cloud.rds.cluster_snapshots) == [before, deletion["FinalDBSnapshotIdentifier"]]
    assert not story.cloud.rds.databases


@pytest.mark.parametrize(
    ("backend", "name", "version"),
    [
        (backend, name, version)
        for backend in (RDS, AURORA)
        for name, rules in DECLARED[backend].spec.engines.items()
        for version in rules.versions
    ],
)
def test_every_version_on_offer_is_created(engine, backend, name, version):
    story = AwsStory(engine, backend, spec={"engine": name, "version": version})
    story.settle()
    assert story.server().engine_version.startswith(f"{version}.")


def test_a_capacity_range_that_someone_adds_to_a_provisioned_cluster_stays(engine):
    story = AwsStory(engine, AURORA, spec={"size": "large"}, compare=False)
    story.settle()
    story.server().serverless_v2_scaling_configuration = {"MinCapacity": 1, "MaxCapacity": 8}
    story.simulation.step(poll=True)
    assert not story.settle()

    assert story.change(backup={"retentionDays": 9}) == {"BackupRetentionPeriod": "9"}
    assert story.server().serverless_v2_scaling_configuration == {"MinCapacity": 1, "MaxCapacity": 8}


@both
def test_a_password_that_someone_hands_to_rds_is_reported_until_it_is_taken_back(engine, backend):
    story = AwsStory(engine, backend, compare=False)
    story.settle()
    modify = story.cloud.rds.modify_db_cluster if backend == AURORA else story.cloud.rds.modify_db_instance
    name = story.server().resource_id

    for is_managed, reason in ((True, "LoginRefused"), (False, "PasswordUnconfirmed")):
        change = {"manage_master_user_password": is_managed}
        modify(change | {"db_cluster_identifier": name}) if backend == AURORA else modify(name, change)
        story.simulation.step(poll=True)
        assert not story.settle()
        assert story.simulation.conditions()["CredentialsSynced"].reason == reason


@both
def test_a_password_that_rds_manages_is_followed(engine, backend):
    story = AwsStory(engine, backend, settings=MANAGED)
    assert not [request for request in story.settle() if "MasterUserPassword" in request.body]
    first = story.simulation.published()["password"]
    story.trigger("managed-password-rotated")
    assert not story.settle()
    assert story.simulation.published()["password"] != first


def test_a_source_that_is_no_longer_allowed_loses_its_rule(engine):
    story = AwsStory(engine, RDS)
    story.settle()
    sent = story.edit_settings({"aws": {"allowedCIDRs": ["2001:db8::/56"]}})
    assert only(sent, "AuthorizeSecurityGroupIngress")["IpPermissions.1.Ipv6Ranges.1.CidrIpv6"] == "2001:db8::/56"
    assert only(sent, "RevokeSecurityGroupIngress")


def test_a_disk_that_rds_grew_starts_no_fight(engine):
    story = AwsStory(engine, RDS, spec={"storageGB": 380})
    story.settle()
    story.trigger("storage-autoscaled")
    assert not story.settle()
    assert (story.server().allocated_storage, story.troubles()) == (418, "")


@both
@scopes
@pytest.mark.parametrize("again", [{}, UNSET | {"adopt": {"name": "orders"}}], ids=["applied", "adopted"])
def test_an_orphan_is_left_whole_and_taken_up_again(engine, backend, scope, again):
    spec = {"deletionPolicy": "Orphan", "readReplicas": 1}
    story = AwsStory(engine, backend, scope, spec=spec)
    story.settle()
    server = story.server()
    assert not story.delete()
    reset = {"credentials": {"rotation": {"token": "reset"}}} if again else {}
    story.each(lambda simulation: simulation.apply(examples.xr(backend, scope, spec | again)))
    sent = story.settle(login=not again) + story.edit(reset)
    assert story.server() is server
    assert not [request for request in sent if request.action.startswith(("CreateDB", "Delete"))]
    assert story.modified(sent)["MasterUserPassword"] == story.simulation.published()["password"]


@both
def test_a_restored_control_plane_changes_nothing_but_what_it_must(engine, backend):
    story = AwsStory(engine, backend, spec={"readReplicas": 1})
    story.settle()
    secret, version = story.simulation.published(), story.server().engine_version
    story.each(lambda simulation: simulation.restore())
    sent = story.settle()
    assert story.modified(sent).keys() <= {"MasterUserPassword", "EngineVersion"}
    assert (story.simulation.published(), story.server().engine_version) == (secret, version)


def test_a_promoted_replica_is_left_as_it_is(engine):
    story = AwsStory(engine, RDS, spec={"readReplicas": 1})
    story.settle()
    replica = story.server("replica-1")

    replica.is_replica, replica.source_db_instance_identifier = False, None
    story.server().replicas.clear()

    assert story.give_up_promoted_replica() == []
    assert story.cloud.find(replica.db_instance_identifier)
